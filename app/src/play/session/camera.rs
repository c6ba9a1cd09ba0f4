//! Where a session is seen from.

use engine_core::render::{Scene, View};
use game_sim::{Event, Game, Viewpoint, script};
use glam::DVec3;

use super::Session;
use crate::game::{self, PLAYER};
use crate::play::controls::Controls;
use crate::replay::Command;
use crate::variables::Settings;

/// In map units per tic.
const FLYING_SPEED: f64 = 32.0;
/// How the title screen's camera turns, in degrees per tic, and its height over the player's feet.
const PANNING_SPEED: f64 = 0.2;
const PANNING_HEIGHT: f64 = 48.0;

#[derive(Clone, Copy, Debug)]
pub enum Camera {
    Chase,
    FirstPerson,
    /// The controls fly the eye, and the player stands still.
    Free(DVec3),
    /// The eye turns slowly by itself, and there is no player to be seen.
    Panning(View),
    /// A title map's own.
    Title,
}

impl Session {
    /// Moves the chase camera to where the settings want it.
    pub fn place_camera(&mut self, settings: &Settings) -> anyhow::Result<()> {
        for (name, value) in settings.camera_variables() {
            self.setup.variables.retain(|(other, _)| *other != name);
            self.setup.variables.push((name.clone(), value.clone()));
            self.perform(Command::Set(name, value))?;
        }
        Ok(())
    }

    /// The player and scripts both choose between chase and first person. The later choice holds.
    pub(super) fn agree_on_camera(&mut self) -> anyhow::Result<()> {
        let is_first_person = matches!(self.camera, Camera::FirstPerson);
        if is_first_person != self.reported.is_first_person {
            let value = u8::from(!is_first_person).to_string();
            self.perform(Command::Set("chasecam".to_owned(), value))?;
        } else if self.is_steered() {
            let is_wanted = self.game[PLAYER].is_in_first_person();
            self.camera = if is_wanted { Camera::FirstPerson } else { Camera::Chase };
        }
        self.reported.is_first_person = matches!(self.camera, Camera::FirstPerson);
        Ok(())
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
        controls.strafing_turns = self.is_steered() && self.game.strafing_turns(PLAYER);
        let speed = if self.is_steered() { script::turning_speed(&self.game) } else { 1.0 };
        controls.turn(tics * speed, settings);
        if self.is_steered() && !script::allows_pitch(&self.game) {
            controls.pitch = 0.0;
        }
        match &mut self.camera {
            Camera::Free(eye) => {
                *eye += controls.flight(&settings.bindings) * FLYING_SPEED * tics;
                *eye = eye.clamp(DVec3::splat(i16::MIN.into()), DVec3::splat(i16::MAX.into()));
            }
            Camera::Panning(view) => view.angle += PANNING_SPEED * tics,
            _ => {}
        }
    }

    pub(super) fn is_steered(&self) -> bool {
        matches!(self.camera, Camera::Chase | Camera::FirstPerson)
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

    pub(super) fn follow_events(&mut self, controls: &mut Controls) {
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

pub fn usual_camera(game: &Game) -> Camera {
    if game::is_first_person(game) { Camera::FirstPerson } else { Camera::Chase }
}
