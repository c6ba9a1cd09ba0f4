//! A game being played: the game itself, its camera, and its timeline.

use engine_core::archive::MapName;
use engine_core::render::{Scene, View};
use game_sim::player::Life;
use game_sim::script::{self, Request};
use game_sim::{Event, Game, GamePhase, Stage, Viewpoint};
use glam::DVec3;

use super::controls::Controls;
use super::devices::{Told, srb2_name};
use super::loaded::Loaded;
use crate::game::{self, PLAYER, Setup};
use crate::output::Destination;
use crate::replay::{Command, Replay, SavedGame, Timeline};
use crate::storage::Keeper;
use crate::terminal;
use crate::variables::{Key, Settings};

/// In map units per tic.
const FLYING_SPEED: f64 = 32.0;
/// How the title screen's camera turns, in degrees per tic, and its height over the player's feet.
const PANNING_SPEED: f64 = 0.2;
const PANNING_HEIGHT: f64 = 48.0;

#[derive(Clone, Copy, Debug)]
enum Camera {
    Chase,
    FirstPerson,
    /// The controls fly the eye, and the player stands still.
    Free(DVec3),
    /// The eye turns slowly by itself, and there is no player to be seen.
    Panning(View),
    /// A title map's own.
    Title,
}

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
    stage: Stage,
    camera: Camera,
    timeline: Timeline,
    /// The map that the timeline starts on.
    first_map: MapName,
    mode: ReplayMode,
    quick_save: Option<SavedGame>,
    /// Whether the game has gone to another time since the last new tic.
    has_jumped: bool,
    told: Told,
    keeper: Keeper,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.keeper.finish(&mut self.game);
    }
}

impl Session {
    pub fn new(mut loaded: Loaded) -> anyhow::Result<Self> {
        terminal::warn(loaded.setup.start(&mut loaded.game)?);
        Ok(Self::of(loaded))
    }

    /// Starts the setup's map as the backdrop of the title, with no player.
    pub fn title_map(mut loaded: Loaded) -> anyhow::Result<Self> {
        loaded.game.set_progress(loaded.setup.progress.clone().unwrap_or_default());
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
            keeper: Keeper::new(&setup.storage, &game),
            told: Told::default(),
            game,
            setup,
            faults,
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

    /// Moves the chase camera to where the settings want it.
    pub fn place_camera(&mut self, settings: &Settings) -> anyhow::Result<()> {
        for (name, value) in settings.camera_variables() {
            self.setup.variables.retain(|(other, _)| *other != name);
            self.setup.variables.push((name.clone(), value.clone()));
            self.perform(Command::Set(name, value))?;
        }
        Ok(())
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
        self.camera = old.camera;
        self.timeline = Timeline::new(None).keeping_history(&self.game);
    }

    pub fn record(&mut self, output: Destination) {
        self.timeline.record(self.setup.clone(), &self.game, output);
    }

    /// Saves the recording so far and what scripts store, now and then. Call it in every frame.
    pub fn checkpoint(&mut self) {
        self.timeline.checkpoint(&self.game);
        self.keeper.checkpoint(&mut self.game);
    }

    /// Stores what scripts have changed, so that the next game finds it.
    pub fn store(&mut self) {
        self.keeper.finish(&mut self.game);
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

    pub fn pan(&mut self) {
        let body = self.game.body(PLAYER);
        let eye = body.position.to_f64() + DVec3::Z * PANNING_HEIGHT;
        self.camera = Camera::Panning(View::new(eye, body.angle.to_degrees()));
    }

    /// Changes the camera, and names the new one.
    pub fn next_camera(&mut self, controls: &mut Controls) -> &'static str {
        let name;
        (self.camera, name) = match self.camera {
            Camera::Chase => (Camera::FirstPerson, "First person"),
            Camera::FirstPerson => (Camera::Free(self.view(controls).eye), "Free camera"),
            Camera::Free(_) | Camera::Panning(_) | Camera::Title => {
                self.align(controls);
                (Camera::Chase, "Chase camera")
            }
        };
        name
    }

    /// Where the camera is, if it has left the player.
    pub fn free_eye(&self) -> Option<DVec3> {
        match self.camera {
            Camera::Free(eye) => Some(eye),
            Camera::Title => Some(self.game.title_view(1.0).eye),
            _ => None,
        }
    }

    /// Points the controls the way that the player faces.
    pub fn align(&self, controls: &mut Controls) {
        if !self.game.is_title_map() {
            (controls.angle, controls.pitch) = (self.game.body(PLAYER).angle.to_degrees(), 0.0);
        }
    }

    /// Moves what follows real time and not the game's: `tics` is the length of this frame.
    pub fn steer(&mut self, tics: f64, controls: &mut Controls, settings: &Settings) {
        controls.turning_strafes = self.is_steered() && self.game.turning_strafes(PLAYER);
        controls.turn(tics, settings);
        match &mut self.camera {
            Camera::Free(eye) => {
                *eye += controls.flight(&settings.bindings) * FLYING_SPEED * tics;
                *eye = eye.clamp(DVec3::splat(i16::MIN.into()), DVec3::splat(i16::MAX.into()));
            }
            Camera::Panning(view) => view.angle += PANNING_SPEED * tics,
            _ => {}
        }
    }

    fn is_steered(&self) -> bool {
        matches!(self.camera, Camera::Chase | Camera::FirstPerson)
    }

    /// Runs the replay's next tic, which there must be, or else a new one.
    pub fn tick(&mut self, controls: &mut Controls, settings: &Settings) -> anyhow::Result<()> {
        if self.game.is_title_map() {
            self.game.tick(&[]);
            return Ok(());
        }
        let is_told = script::has_lua(&self.game) && !self.is_playing_back();
        self.told = if self.has_jumped { Told::default() } else { std::mem::take(&mut self.told) };
        let is_chasing = !matches!(self.camera, Camera::FirstPerson);
        let news = is_told.then(|| self.told.news(&self.game, controls, settings, is_chasing));
        news.into_iter().flatten().try_for_each(|command| self.perform(command).map(drop))?;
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
        let is_heard = self.is_steered() && self.game.phase() != GamePhase::Results;
        let input = is_heard.then(|| script::edit_input(&mut self.game, pressed));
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

    /// The view when the latest tic has ended.
    pub fn view(&mut self, controls: &Controls) -> View {
        self.present(controls, 1.0).2
    }

    /// The game `fraction` of the way through the latest tic.
    pub fn present(&mut self, controls: &Controls, fraction: f64) -> (&Game, Scene<'_>, View) {
        let Controls { angle, pitch, .. } = *controls;
        let viewpoint = match self.camera {
            Camera::Chase => Viewpoint::Chase(script::display_player(&self.game)),
            Camera::FirstPerson => Viewpoint::FirstPerson(PLAYER),
            Camera::Free(eye) => Viewpoint::Free(View::new(eye, angle).with_pitch(pitch)),
            Camera::Panning(view) => Viewpoint::Eye(view),
            Camera::Title => Viewpoint::Eye(self.game.title_view(fraction)),
        };
        let is_direct = matches!(self.camera, Camera::FirstPerson)
            && !self.is_playing_back()
            && !self.game[PLAYER].is_watching_cut_away();
        let (scene, mut view) = self.stage.present(&self.game, viewpoint, fraction);
        if is_direct {
            // The mouse turns the view at once, without waiting for the next tic.
            (view.angle, view.pitch) = (angle, if scene.effects.flipped { -pitch } else { pitch });
        }
        (&self.game, scene, view)
    }

    fn follow_events(&mut self, controls: &mut Controls) {
        for &event in self.game.events() {
            match event {
                Event::Turned(PLAYER, angle) => controls.angle = angle.to_degrees(),
                Event::Swung(_, angle) if matches!(self.camera, Camera::Chase) => {
                    controls.angle = angle.to_degrees();
                }
                Event::Aimed(PLAYER, pitch) => controls.aim(pitch),
                Event::LevelStarted => self.align(controls),
                _ => {}
            }
        }
    }
}

fn usual_camera(game: &Game) -> Camera {
    if game::is_first_person(game) { Camera::FirstPerson } else { Camera::Chase }
}
