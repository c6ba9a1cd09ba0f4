//! A game being played: the game itself, its camera, and any replay that it makes or follows.

use std::rc::Rc;

use engine_core::archive::MapName;
use engine_core::graphics::Assets;
use engine_core::render::{Scene, View};
use game_sim::player::Life;
use game_sim::script::{Message, ScriptOptions};
use game_sim::{Event, Game, Stage, Viewpoint};
use glam::DVec3;

use super::controls::Controls;
use crate::game::{self, PLAYER, Setup};
use crate::output::Destination;
use crate::replay::{Recorder, Replay};
use crate::scripts::{self, Lines};
use crate::terminal;
use crate::variables::Settings;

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
}

enum Tape {
    Recording(Recorder),
    /// With the number of tics played.
    Playing(Replay, u32),
}

/// Why a game cannot simply go on to its next tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Exit,
    OutOfLives,
    EndOfReplay,
}

pub struct Session {
    pub game: Game,
    /// How the game began, but with the present map and variables.
    pub setup: Setup,
    /// The scripts and pictures that failed to load.
    pub faults: Vec<String>,
    /// Tics since the level last began.
    pub age: u32,
    stage: Stage,
    camera: Camera,
    tape: Option<Tape>,
}

impl Session {
    pub fn new(assets: Assets, mut setup: Setup, settings: &mut Settings) -> anyhow::Result<Self> {
        let mut game = Game::new(assets, &setup.options())?;
        let errors = Lines::default();
        let while_loading = Rc::downgrade(&errors);
        game.load_scripts(ScriptOptions::new(move |message| {
            if let (Message::Error(text), Some(errors)) = (message, while_loading.upgrade()) {
                errors.borrow_mut().push(text.to_owned());
            }
            scripts::show(message);
        }));
        setup.variables.extend(settings.offer_to_scripts(&mut game)?);
        terminal::warn(setup.start(&mut game)?);
        game.assets().decode_used_textures();
        terminal::warn(game.assets().take_warnings());

        let mut faults = errors.take();
        faults.extend(game.assets().damage());
        let (stage, camera) = (Stage::default(), usual_camera(&game));
        Ok(Self { game, setup, faults, age: 0, stage, camera, tape: None })
    }

    pub fn title(&self) -> String {
        game::title(&self.game, self.setup.map)
    }

    /// Goes to the start of a map, with the same score and lives.
    pub fn enter(&mut self, map: MapName, controls: &mut Controls) -> anyhow::Result<()> {
        self.stop_tape()?;
        game::enter(&mut self.game, map)?;
        (self.setup.map, self.camera) = (map, usual_camera(&self.game));
        self.follow_events(controls);
        Ok(())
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
        (self.camera, self.age) = (old.camera, old.age);
    }

    pub fn record(&mut self, output: Destination) {
        self.tape = Some(Tape::Recording(Recorder::new(self.setup.clone(), &self.game, output)));
    }

    /// Saves the recording so far, now and then. Call it in every frame.
    pub fn checkpoint(&mut self) {
        if let Some(Tape::Recording(recorder)) = &mut self.tape {
            recorder.checkpoint(&self.game);
        }
    }

    pub fn play(&mut self, replay: Replay) {
        self.tape = Some(Tape::Playing(replay, 0));
    }

    /// Ends playback, or saves the recording. Call it before anything but input changes the game.
    pub fn stop_tape(&mut self) -> anyhow::Result<()> {
        if let Some(Tape::Recording(recorder)) = self.tape.take() {
            let saved = format!("The replay is saved as {}", recorder.path().display());
            recorder.finish(&self.game)?;
            terminal::note(saved);
        }
        Ok(())
    }

    /// What is being done with a replay, in a word.
    pub fn tape_status(&self) -> Option<&'static str> {
        self.tape.as_ref().map(|_| if self.is_playing_back() { "Replay" } else { "Recording" })
    }

    pub fn is_playing_back(&self) -> bool {
        matches!(self.tape, Some(Tape::Playing(..)))
    }

    /// Warns if playback, which has come to its end, has gone astray.
    pub fn check_playback(&self) {
        if let Some(Tape::Playing(replay, _)) = &self.tape {
            terminal::warn(replay.compare_outcome(&self.game));
        }
    }

    /// Tells the scripts of a key, and says whether one has swallowed it. A replay holds no keys,
    /// so scripts hear of none while one runs.
    pub fn offer_key(&mut self, name: &str, is_down: bool, is_repeat: bool) -> bool {
        let is_arrow = ["up", "down", "left", "right"].contains(&name);
        let name = if is_arrow { format!("{name} arrow") } else { name.to_owned() };
        let scripts = self.game.scripts().filter(|_| self.tape.is_none());
        scripts.is_some_and(|scripts| scripts.key(&mut self.game, &name, is_down, is_repeat))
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
            Camera::Free(_) | Camera::Panning(_) => {
                self.align(controls);
                (Camera::Chase, "Chase camera")
            }
        };
        name
    }

    /// Where the camera is, if it has left the player.
    pub fn free_eye(&self) -> Option<DVec3> {
        if let Camera::Free(eye) = self.camera { Some(eye) } else { None }
    }

    /// Points the controls the way that the player faces.
    pub fn align(&self, controls: &mut Controls) {
        (controls.angle, controls.pitch) = (self.game.body(PLAYER).angle.to_degrees(), 0.0);
    }

    /// Moves what follows real time and not the game's: `tics` is the length of this frame.
    pub fn steer(&mut self, tics: f64, controls: &mut Controls, settings: &Settings) {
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

    pub fn stop(&self) -> Option<Stop> {
        let player = &self.game[PLAYER];
        match &self.tape {
            _ if self.game.has_exited() => Some(Stop::Exit),
            Some(Tape::Playing(replay, tics)) => {
                (*tics >= replay.tics()).then_some(Stop::EndOfReplay)
            }
            _ => (player.life == Life::Reborn && player.lives <= 0).then_some(Stop::OutOfLives),
        }
    }

    pub fn tick(&mut self, controls: &mut Controls, settings: &Settings) -> anyhow::Result<()> {
        let pressed = controls.take_input(&settings.bindings);
        let is_steered = matches!(self.camera, Camera::Chase | Camera::FirstPerson);
        let input = (is_steered && !self.is_playing_back()).then(|| match self.game.scripts() {
            Some(scripts) => scripts.edit_input(&mut self.game, pressed),
            None => pressed,
        });
        let input = match &mut self.tape {
            None => input,
            Some(Tape::Recording(recorder)) => recorder.push(&self.game, input),
            Some(Tape::Playing(replay, tics)) => {
                *tics += 1;
                replay.play(&mut self.game, *tics)
            }
        };
        self.game.tick(input.as_slice());
        self.age += 1;
        self.follow_events(controls);
        if self.is_playing_back() && is_steered {
            self.align(controls);
        }
        match &self.tape {
            Some(Tape::Recording(recorder)) if recorder.is_full() => self.stop_tape(),
            _ => Ok(()),
        }
    }

    /// The view when the latest tic has ended.
    pub fn view(&mut self, controls: &Controls) -> View {
        self.present(controls, 1.0).2
    }

    /// The game `fraction` of the way through the latest tic.
    pub fn present(&mut self, controls: &Controls, fraction: f64) -> (&Game, Scene<'_>, View) {
        let Controls { angle, pitch, .. } = *controls;
        let viewpoint = match self.camera {
            Camera::Chase => Viewpoint::Chase(PLAYER),
            Camera::FirstPerson => Viewpoint::FirstPerson(PLAYER),
            Camera::Free(eye) => Viewpoint::Free(View::new(eye, angle).with_pitch(pitch)),
            Camera::Panning(view) => Viewpoint::Eye(view),
        };
        let is_direct = matches!(self.camera, Camera::FirstPerson)
            && !self.is_playing_back()
            && !self.game[PLAYER].is_watching_cut_away();
        let (scene, mut view) = self.stage.present(&self.game, viewpoint, fraction);
        if is_direct {
            // The mouse turns the view at once, without waiting for the next tic.
            (view.angle, view.pitch) = (angle, pitch);
        }
        (&self.game, scene, view)
    }

    fn follow_events(&mut self, controls: &mut Controls) {
        for &event in self.game.events() {
            match event {
                Event::Turned(_, angle) => controls.angle = angle.to_degrees(),
                Event::LevelStarted => {
                    self.align(controls);
                    self.age = 0;
                }
                _ => {}
            }
        }
    }
}

fn usual_camera(game: &Game) -> Camera {
    if game::is_first_person(game) { Camera::FirstPerson } else { Camera::Chase }
}
