//! A game being played: the game itself, its camera, and its timeline.

mod camera;
mod loaded;

use engine_core::archive::MapName;
use game_sim::player::Life;
use game_sim::script::{self, Request};
use game_sim::{Game, GamePhase, Stage};

use self::camera::{Camera, usual_camera};
pub use self::loaded::Loaded;
use super::controls::Controls;
use super::devices::{ReportedInput, srb2_name};
use crate::game::{self, PLAYER, Setup};
use crate::output::Destination;
use crate::replay::{Command, QuickSave, Replay, Timeline};
use crate::storage::StorageWriter;
use crate::terminal;
use crate::variables::{Action, Key, Settings};

/// Where each tic's input comes from.
enum ReplayMode {
    Live,
    Playing(Replay),
    /// The replay is over. Going back plays it again, and playing on leaves it.
    Played(Replay),
}

pub struct Session {
    pub game: Game,
    /// How the game began, but with the present map and variables.
    pub setup: Setup,
    /// The scripts and pictures that failed to load.
    pub faults: Vec<String>,
    /// Whether the sidecar's is among them.
    pub has_light_fault: bool,
    stage: Stage,
    camera: Camera,
    timeline: Timeline,
    /// The map that the timeline starts on.
    first_map: MapName,
    mode: ReplayMode,
    quick_save: Option<QuickSave>,
    /// Whether the game has gone to another time since the last new tic.
    has_jumped: bool,
    reported: ReportedInput,
    storage_writer: StorageWriter,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.storage_writer.finish(&mut self.game);
    }
}

impl Session {
    pub fn new(mut loaded: Loaded) -> anyhow::Result<Self> {
        terminal::warn(loaded.setup.start(&mut loaded.game)?);
        Ok(Self::of(loaded))
    }

    /// Starts the setup's map as the backdrop of the title, with no player.
    pub fn title_map(mut loaded: Loaded) -> anyhow::Result<Self> {
        terminal::warn(loaded.setup.prepare(&mut loaded.game));
        terminal::warn(loaded.game.start_title_map(loaded.setup.map)?);
        let mut session = Self::of(loaded);
        session.camera = Camera::Title;
        Ok(session)
    }

    fn of(Loaded { game, setup, errors, .. }: Loaded) -> Self {
        game.assets().decode_used_textures();
        terminal::warn(game.assets().take_warnings());

        let mut faults = errors.take();
        faults.extend(game.assets().damage());
        let (stage, camera) = (Stage::default(), usual_camera(&game));
        let (timeline, first_map) = (Timeline::new(None).keeping_history(&game), setup.map);
        let (mode, quick_save, has_jumped) = (ReplayMode::Live, None, false);
        Self {
            storage_writer: StorageWriter::new(&setup.storage, &game),
            reported: ReportedInput::default(),
            game,
            setup,
            faults,
            has_light_fault: false,
            stage,
            camera,
            timeline,
            first_map,
            mode,
            quick_save,
            has_jumped,
        }
    }

    pub fn title(&self) -> String {
        game::title(&self.game, self.setup.map)
    }

    /// Goes to the start of a map, with the same score and lives.
    pub fn enter(&mut self, map: MapName, controls: &mut Controls) -> anyhow::Result<()> {
        self.perform(Command::Map(map))?;
        (self.setup.map, self.camera) = (map, usual_camera(&self.game));
        self.align(controls);
        Ok(())
    }

    /// Changes the game between tics, which ends any playback. Says whether a key was swallowed.
    pub fn perform(&mut self, command: Command) -> anyhow::Result<bool> {
        self.mode = ReplayMode::Live;
        let outcome = self.timeline.perform(&mut self.game, command)?;
        terminal::warn(outcome.warnings);
        Ok(outcome.is_swallowed)
    }

    /// The variables that the player has set, as they are now: a rewind may have undone some.
    pub fn chosen_variables(&self) -> Vec<(String, String)> {
        let live = [script::variables(&self.game), script::built_in_variables(&self.game)].concat();
        let present = |(name, typed): &(String, String)| {
            let value = match live.iter().find(|it| it.name.eq_ignore_ascii_case(name)) {
                Some(it) if it.value == it.default => return None,
                Some(it) => &it.value,
                None => typed,
            };
            Some((name.clone(), value.clone()))
        };
        self.setup.variables.iter().filter_map(present).collect()
    }

    /// Whether records would be unearned, after a cheat or a start with `--warp`.
    pub fn has_cheated(&self) -> bool {
        self.game.has_cheated() || self.setup.warp.is_some()
    }

    /// Takes the player's place and progress from a game of the same map.
    pub fn take_over(&mut self, old: &Self) {
        let (player, body) = (&old.game[PLAYER], old.game.body(PLAYER));
        if player.life == Life::Alive {
            self.game.turn_player(PLAYER, body.angle);
            game::warp(&mut self.game, body.position.to_f64().into());
        }
        let new = &mut self.game[PLAYER];
        (new.rings, new.score, new.lives) = (player.rings, player.score, player.lives.max(1));
        (new.time, new.checkpoint) = (player.time, player.checkpoint);
        if old.has_cheated() {
            self.game.mark_cheated();
        }
        self.camera = old.camera;
        self.timeline = Timeline::new(None).keeping_history(&self.game);
    }

    pub fn record(&mut self, output: Destination) {
        self.timeline.record(self.setup.clone(), &self.game, output);
    }

    /// Saves the recording so far and what scripts store, now and then. Call it in every frame.
    pub fn checkpoint(&mut self) {
        self.timeline.checkpoint(&self.game);
        self.storage_writer.checkpoint(&mut self.game);
    }

    /// Stores what scripts have changed, so that the next game finds it.
    pub fn store(&mut self) {
        self.storage_writer.finish(&mut self.game);
    }

    /// What scripts have asked of the program. A replay has its own record of what came of that.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let requests = script::take_requests(&mut self.game);
        if matches!(self.mode, ReplayMode::Live) { requests } else { Vec::new() }
    }

    /// Lets the scripts know that the game is ending, and stores what they then write.
    pub fn quit(&mut self) {
        script::quit(&mut self.game);
        self.store();
    }

    pub fn stop_recording(&mut self) -> anyhow::Result<()> {
        let path = self.timeline.recording().map(|path| path.display().to_string());
        self.timeline.stop_recording(&self.game)?;
        path.inspect(|path| terminal::note(format_args!("The replay is saved as {path}")));
        Ok(())
    }

    /// Plays a replay, in a game that has just been started with its setup.
    pub fn play(&mut self, replay: Replay) {
        self.timeline = Timeline::new(Some(&replay)).keeping_history(&self.game);
        self.mode = ReplayMode::Playing(replay);
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn is_playing_back(&self) -> bool {
        matches!(self.mode, ReplayMode::Playing(_))
    }

    pub fn is_at_end_of_replay(&self) -> bool {
        self.is_playing_back() && self.timeline.now() == self.timeline.end()
    }

    /// Hands the game to the player, with a warning if playback has gone astray.
    pub fn end_playback(&mut self) {
        if let ReplayMode::Playing(replay) = std::mem::replace(&mut self.mode, ReplayMode::Live) {
            terminal::warn(replay.compare_outcome(&self.game));
            self.mode = ReplayMode::Played(replay);
        }
    }

    /// Goes to the end of a tic, or as near as the timeline reaches.
    pub fn seek(&mut self, tic: u32, controls: &mut Controls) {
        self.timeline.seek(&mut self.game, tic);
        self.follow_jump(controls);
    }

    pub fn quick_save(&mut self) {
        self.quick_save = Some(self.timeline.save(&self.game));
    }

    /// Goes to the quick save, and says whether there is one.
    pub fn quick_load(&mut self, controls: &mut Controls) -> bool {
        let Some(saved) = &self.quick_save else { return false };
        self.timeline.load(&mut self.game, saved);
        self.follow_jump(controls);
        true
    }

    fn follow_jump(&mut self, controls: &mut Controls) {
        let has_future = self.timeline.now() < self.timeline.end();
        self.mode = match std::mem::replace(&mut self.mode, ReplayMode::Live) {
            ReplayMode::Played(replay) if has_future => ReplayMode::Playing(replay),
            mode => mode,
        };
        (self.setup.map, self.has_jumped) = (self.timeline.map().unwrap_or(self.first_map), true);
        if self.is_steered() {
            self.align(controls);
        }
    }

    /// Tells the scripts of a key, and says whether one has swallowed it.
    pub fn offer_key(&mut self, key: Key, is_down: bool, is_repeat: bool) -> bool {
        let name = srb2_name(key);
        // A key would cut off the future that a player may be about to look at.
        let is_live =
            matches!(self.mode, ReplayMode::Live) && !self.has_jumped && !self.game.is_title_map();
        (is_live && script::hears_key(&self.game, &name))
            && self.perform(Command::Key(name, is_down, is_repeat)).unwrap_or_default()
    }

    /// Runs the replay's next tic, which there must be, or else a new one.
    pub fn tick(&mut self, controls: &mut Controls, settings: &Settings) -> anyhow::Result<()> {
        if self.game.is_title_map() {
            self.game.tick(&[]);
            return Ok(());
        }
        let is_told = script::has_lua(&self.game) && !self.is_playing_back();
        self.reported = if self.has_jumped {
            ReportedInput::default()
        } else {
            std::mem::take(&mut self.reported)
        };
        if is_told {
            for command in self.reported.news(&self.game, controls, settings) {
                self.perform(command)?;
            }
            self.agree_on_camera()?;
        }
        let centres = self.is_steered() && controls.is_down(&settings.bindings, Action::CentreView);
        let pressed = self.game.limit_diagonal(PLAYER, controls.take_input(&settings.bindings));
        if self.is_playing_back() {
            terminal::warn(self.timeline.play(&mut self.game));
            self.follow_jump(controls);
            return Ok(());
        }
        // The keys that were held at that other time have been let go of since.
        if std::mem::take(&mut self.has_jumped) {
            for name in script::held_keys(&self.game) {
                self.perform(Command::Key(name, false, false))?;
            }
        }
        if centres != self.game[PLAYER].camera.is_centre_button_down() {
            self.perform(Command::Centre(centres))?;
        }
        let input = self.is_steered().then(|| match self.game.phase() {
            GamePhase::Results => pressed,
            _ => script::edit_input(&mut self.game, pressed),
        });
        if let Some(edited) =
            input.filter(|it| (it.angle, it.pitch) != (pressed.angle, pressed.pitch))
        {
            controls.angle = edited.angle.to_degrees();
            controls.aim(edited.pitch);
        }
        self.mode = ReplayMode::Live;
        self.timeline.tick(&mut self.game, input);
        self.follow_events(controls);
        if self.timeline.is_recording_full() { self.stop_recording() } else { Ok(()) }
    }
}
