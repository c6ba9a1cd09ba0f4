//! Starting, continuing and saving games.

use std::path::Path;

use anyhow::Context;
use engine_core::archive::MapName;
use game_sim::{Event, GamePhase, Progress};

use super::time::Pace;
use super::{Screen, Shell, UiCommand};
use crate::game::Setup;
use crate::play::library::Library;
use crate::play::menu::{self, Page, Team};
use crate::play::pack;
use crate::play::session::Loaded;
use crate::play::session::Session;
use crate::replay::Replay;
use crate::saves::Saves;
use crate::{files, terminal};

/// The whole game that the session is part of.
pub struct Campaign {
    /// Whether it has a title and a route of its own.
    pub is_pack: bool,
    pub first_map: MapName,
    /// Whether the session is a game, and not the backdrop of the title.
    pub is_live: bool,
    pub saves: Saves,
    /// What is wrong with their file.
    fault: Option<String>,
}

impl Campaign {
    /// Reads the saves in the user's `data` folder, and gives the game their progress.
    pub fn of(loaded: &mut Loaded, data: Option<&Path>) -> anyhow::Result<Self> {
        let files = loaded.game.assets().files();
        let is_pack = pack::is_pack(files);
        let first_map = if is_pack { loaded.game.first_level() } else { files.default_map() };
        let first_map = first_map.context("no loaded file has a map")?;
        let saves = data.map(|data| Saves::of(&loaded.game, &data.join("saves")));
        let (saves, fault) = saves.unwrap_or_default();
        if *saves.progress() != Progress::default() {
            loaded.setup.progress = Some(saves.progress().clone());
        }
        Ok(Self { is_pack, first_map, is_live: false, saves, fault })
    }
}

/// A pack's title map, the built-in game's replay, or else a slow look round the setup's map.
pub fn backdrop(mut loaded: Loaded, library: &Library) -> anyhow::Result<Session> {
    if let Some(map) = pack::find_map(&loaded.game, loaded.game.config().title_map) {
        loaded.setup.map = map;
        return Session::title_map(loaded);
    }
    let stored = files::built_in(&format!("Replays/{}.replay", loaded.setup.map));
    match stored.filter(|_| library.is_empty()).and_then(|bytes| Replay::parse(bytes).ok()) {
        Some(replay) => {
            let setup = Setup { progress: loaded.setup.progress, ..replay.setup.clone() };
            let mut session =
                Session::new(Loaded::new(library.open()?, setup, &mut Default::default())?)?;
            session.play(replay);
            Ok(session)
        }
        None => Session::new(loaded).map(|mut session| {
            session.pan();
            session
        }),
    }
}

impl Shell {
    /// Opens the character select, unless there is no choice to make.
    pub(super) fn choose_character(&mut self, map: Option<MapName>) -> anyhow::Result<()> {
        let mut teams = menu::teams(&self.session.game, map.unwrap_or(self.campaign.first_map));
        if self.opening.skin.is_none() && teams.len() > 1 {
            self.open(Page::Characters(map));
            return Ok(());
        }
        self.team = teams.pop().filter(|_| self.opening.skin.is_none()).map(Team::from);
        self.wipe_before(UiCommand::NewGame(map))
            .map_or(Ok(()), |command| self.run_ui_command(command))
    }

    pub(super) fn play_as(&mut self, team: Team, map: Option<MapName>) -> anyhow::Result<()> {
        self.team = Some(team);
        self.start_new_game(map)
    }

    /// Only a game from the first map can be continued.
    pub(super) fn start_new_game(&mut self, map: Option<MapName>) -> anyhow::Result<()> {
        let mut setup = Setup { is_saved: map.is_none(), ..self.opening.clone() };
        if let Some(Team { skin, bot }) = self.team.clone() {
            (setup.skin, setup.bot) = (Some(skin), bot.or(setup.bot));
        }
        self.start_game(setup, map)
    }

    pub(super) fn continue_game(&mut self, number: usize) -> anyhow::Result<()> {
        let saved = self
            .campaign
            .saves
            .games()
            .get(number)
            .context("these files have no saved game")?
            .clone();
        let map = pack::find_map(&self.session.game, saved.map)
            .context("the saved game's map is not loaded")?;
        let setup = Setup { skin: None, bot: None, is_saved: true, ..self.opening.clone() };
        self.start_game(Setup { saved_game: Some(saved.clone()), ..setup }, Some(map))?;
        self.campaign.saves.take_up(saved);
        Ok(())
    }

    fn start_game(&mut self, setup: Setup, map: Option<MapName>) -> anyhow::Result<()> {
        let (mut loaded, campaign) = self.load(setup.with_controls(&self.settings))?;
        loaded.setup.map = map.unwrap_or(campaign.first_map);
        self.switch_to(Session::new(loaded)?, Campaign { is_live: true, ..campaign })?;
        self.save_progress();
        self.show_level()
    }

    pub(super) fn start_backdrop(&mut self) -> anyhow::Result<()> {
        let (loaded, campaign) = self.load(self.opening.clone())?;
        self.switch_to(backdrop(loaded, &self.library)?, campaign)
    }

    /// Saves first, so that the next game has all that this one has earned.
    pub(super) fn load(&mut self, setup: Setup) -> anyhow::Result<(Loaded, Campaign)> {
        self.save_progress();
        self.session.store();
        let mut loaded = Loaded::new(self.library.open()?, setup, &mut self.settings)?;
        let campaign = Campaign::of(
            &mut loaded,
            self.data_folder.as_deref().filter(|_| self.watcher.is_none()),
        )?;
        loaded.setup.map = campaign.first_map;
        Ok((loaded, campaign))
    }

    fn switch_to(&mut self, session: Session, campaign: Campaign) -> anyhow::Result<()> {
        self.session.stop_recording()?;
        // A bake can go on from the title screen, whose game has loaded just the same things.
        if !(matches!(self.screen.it, Screen::Title) && self.library.is_empty()) {
            self.lighting.forget();
            self.lamps.forget();
        }
        let old = std::mem::replace(&mut self.campaign, campaign);
        (self.session, self.pace) = (session, Pace::Forwards);
        self.session.align(&mut self.controls);
        if old.fault != self.campaign.fault {
            self.report_saves();
        }
        Ok(())
    }

    pub(super) fn is_in_live_game(&self) -> bool {
        self.campaign.is_live && !self.session.is_playing_back()
    }

    /// Announces what the latest tic has earned, and saves it. `phase` is the one before that tic.
    pub(super) fn follow_progress(&mut self, phase: GamePhase) {
        let game = &self.session.game;
        self.awards.note(game);
        let is_news = |event: &Event| matches!(event, Event::ProgressChanged | Event::LevelStarted);
        if game.phase() != phase || game.events().iter().any(is_news) {
            if self.session.has_cheated() && self.is_in_live_game() {
                self.announce("Nothing is saved after a cheat");
            }
            self.save_progress();
        }
    }

    /// A new game is not worth continuing until its first level is finished.
    pub(super) fn save_progress(&mut self) {
        let (game, is_live) = (&self.session.game, self.is_in_live_game());
        let saves = &mut self.campaign.saves;
        let has_begun = saves.has_own_game() || !game.results().is_empty();
        let place = game.saved_game().filter(|_| self.session.setup.is_saved && has_begun);
        if !is_live || self.session.has_cheated() {
            return;
        }
        let text = match saves.save(&game.progress, place) {
            Ok(None) => return,
            Ok(Some(copy)) => format!("what could not be read is kept as {}", copy.display()),
            Err(error) => format!("{error:#}"),
        };
        if self.campaign.fault.replace(text.clone()) != Some(text) {
            self.report_saves();
        }
    }

    pub(super) fn report_saves(&mut self) {
        if let Some(fault) = &self.campaign.fault {
            terminal::warn([fault]);
            self.problem = Some(("There is trouble with the saved games", fault.clone()));
        }
    }
}
