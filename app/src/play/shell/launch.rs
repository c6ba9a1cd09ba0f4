//! Turning the command line and the settings into the first screen.

use std::path::PathBuf;

use super::games::{Campaign, backdrop};
use super::{Screen, Shell, UiCommand};
use crate::game::Setup;
use crate::lighting::Lighting;
use crate::output::{Kind, Outputs};
use crate::play::Play;
use crate::play::console::Console;
use crate::play::library::{Library, UserDirs};
use crate::play::session::Loaded;
use crate::play::session::Session;
use crate::play::watch::Watcher;
use crate::replay::Replay;
use crate::storage::Storage;
use crate::variables::{Settings, SettingsFile, spell_folder};
use crate::{files, terminal};

/// The height of the overhead map at first, in map units.
const USUAL_MAP_SPAN: f64 = 4096.0;

/// What has to be loaded before there can be a shell.
struct FirstGame {
    library: Library,
    campaign: Campaign,
    session: Session,
    /// How later games start.
    opening: Setup,
    replay: Option<Replay>,
    /// Whether the session is only the backdrop of the title.
    has_title: bool,
}

impl Shell {
    /// With no `home`, nothing is read from earlier launches or kept for later ones.
    pub fn new(play: Play, home: Option<UserDirs>) -> anyhow::Result<Self> {
        let console = Console::new();
        let (settings_path, data_folder) = home.map(|home| (home.settings, home.data)).unzip();
        let stored = SettingsFile::new(settings_path);
        let (mut settings, damage) = settings(&play, &stored)?;
        let mut lighting = Lighting::new(&play.lighting, &mut settings)?;
        lighting.replaces_stale = play.watch;
        let FirstGame { library, campaign, session, opening, replay, has_title } =
            FirstGame::load(&play, data_folder.as_ref(), &mut settings)?;

        let mut shell = Self {
            settings,
            timings: Default::default(),
            switches: &[],
            has_new_switches: true,
            is_done: false,
            stored,
            health: Default::default(),
            data_folder,
            watcher: play.watch.then(|| Watcher::new(library.add_ons.clone())),
            library,
            browsed: PathBuf::new(),
            dropped: Vec::new(),
            campaign,
            team: None,
            opening,
            session,
            lighting,
            pace: Default::default(),
            screen: Screen::Level.into(),
            menus: Vec::new(),
            menu_path: Default::default(),
            wipes: Default::default(),
            console,
            notice: None,
            awards: Default::default(),
            problem: damage.map(|damage| ("The settings are damaged", damage)),
            time_played: 0.0,
            map_span: USUAL_MAP_SPAN,
            wants_screenshot: false,
            movie: None,
            script_captures: 0,
            controls: Default::default(),
            devices: Default::default(),
            sound: None,
            inspector: Default::default(),
            lamps: Default::default(),
            font: Default::default(),
            overlay: Default::default(),
        };
        shell.begin(&play, replay, has_title)?;
        Ok(shell)
    }

    fn begin(
        &mut self,
        play: &Play,
        replay: Option<Replay>,
        has_title: bool,
    ) -> anyhow::Result<()> {
        if let Some(folder) = &play.content.srb2 {
            self.run_ui_command(UiCommand::Set("srb2_folder", spell_folder(folder)))?;
        }
        self.session.align(&mut self.controls);
        self.report_faults();
        self.report_saves();
        if play.continues {
            self.continue_game(0)?;
        }
        let outputs = &mut Outputs::beside(self.session.game.assets().files());
        if let Some(output) = outputs.claim_any(play.record.as_deref(), Kind::Replay)? {
            self.session.record(output);
        } else if let Some(replay) = replay {
            let difference = replay.compare_files(&self.session.game);
            terminal::warn(&difference);
            let problem = difference.map(|text| ("The replay may go astray", text));
            self.problem = problem.or(self.problem.take());
            self.session.play(replay);
        } else if has_title && !play.continues {
            self.show_opening()?;
        }
        Ok(())
    }
}

/// The stored settings as the command line changes them, and what is wrong with their file.
fn settings(play: &Play, stored: &SettingsFile) -> anyhow::Result<(Settings, Option<String>)> {
    let (settings, damage) = stored.load();
    terminal::warn(&damage);
    let mut settings = settings.with(&play.content.assignments)?;
    settings.renderer = play.renderer.unwrap_or(settings.renderer);
    Ok((settings, damage))
}

impl FirstGame {
    fn load(play: &Play, data: Option<&PathBuf>, settings: &mut Settings) -> anyhow::Result<Self> {
        let (replay, library) = (play.start.open_replay()?, Library::new(play, settings)?);
        let assets = library.open()?;
        let wanted = play.content.wanted_map(assets.files())?;
        let storage = data.cloned().map(Storage::User).unwrap_or_default();
        let usual = Setup { storage, ..play.start.setup(files::choose_map(&assets, wanted)?) };
        let setup = match &replay {
            Some(replay) => replay.setup_for(wanted)?,
            None => usual.clone().with_controls(settings),
        };
        let mut loaded = Loaded::new(assets, setup, settings)?;
        let opening = Setup { warp: None, variables: loaded.given.clone(), ..usual };
        let data = data.filter(|_| replay.is_none() && !play.watch);
        let mut campaign = Campaign::of(&mut loaded, data.map(PathBuf::as_path))?;
        let has_title = !play.wants_level() && (campaign.is_pack || library.add_ons.is_empty());
        if replay.is_none() {
            loaded.setup.map = wanted.unwrap_or(campaign.first_map);
        }
        let session = match has_title {
            true => backdrop(loaded, &library)?,
            false => Session::new(loaded)?,
        };
        campaign.is_live = !has_title;
        Ok(Self { library, campaign, session, opening, replay, has_title })
    }
}
