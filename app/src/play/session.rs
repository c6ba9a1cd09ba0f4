//! A game being played: the game itself, the controls, the camera and the HUD.

use engine_core::archive::MapName;
use engine_core::math::Angle;
use engine_core::render::{Overlay, RenderError, Renderer, Size, View};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::{Event, Game, Options, Stage, Viewpoint};
use glam::DVec3;
use winit::keyboard::KeyCode;

use super::controls::{self, Controls};
use super::hud::Hud;
use super::timings::Timings;
use crate::cli::Content;
use crate::game::{self, PLAYER};
use crate::lighting::{Lighting, LightingOptions};
use crate::terminal;
use crate::variables::Settings;

/// In map units per tic.
const FLYING_SPEED: f64 = 32.0;
const BANNER_TICS: u32 = 2 * TICS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
enum Camera {
    Chase,
    FirstPerson,
    /// The controls fly the eye, and the player stands still.
    Free(DVec3),
}

pub struct Session {
    pub controls: Controls,
    pub settings: Settings,
    pub timings: Timings,
    game: Game,
    map: MapName,
    stage: Stage,
    lighting: Lighting,
    overlay: Overlay,
    camera: Camera,
    /// Words in the middle of the screen, and for how many more tics.
    banner: (String, u32),
    show_hints: bool,
}

impl Session {
    pub fn new(content: &Content, lighting: LightingOptions) -> anyhow::Result<Self> {
        let mut settings = Settings::new(&content.assignments)?;
        let mut options = Options::default();
        options.auto_brake = true;
        let (game, map) = game::start(content, &options, &mut settings)?;
        let mut session = Self {
            controls: Controls::default(),
            lighting: Lighting::new(lighting, settings.baked)?,
            settings,
            timings: Timings::default(),
            camera: if game::is_first_person(&game) { Camera::FirstPerson } else { Camera::Chase },
            game,
            map,
            stage: Stage::default(),
            overlay: Overlay::default(),
            banner: (String::new(), 0),
            show_hints: true,
        };
        session.follow_events();
        Ok(session)
    }

    /// The level's title, or else its name.
    pub fn title(&self) -> String {
        let title = self.game.world.level.header.title.replace(char::is_control, "");
        if title.is_empty() { self.map.to_string() } else { title }
    }

    pub fn announce(&mut self, words: impl Into<String>) {
        self.banner = (words.into(), BANNER_TICS);
    }

    /// Tells the scripts of a key, and says whether one has swallowed it.
    pub fn offer_key(&mut self, key: KeyCode, is_down: bool, is_repeat: bool) -> bool {
        let name = controls::script_name(key);
        let scripts = self.game.scripts();
        scripts.is_some_and(|scripts| scripts.key(&mut self.game, &name, is_down, is_repeat))
    }

    pub fn quit(&mut self) {
        if let Some(scripts) = self.game.scripts() {
            scripts.quit(&mut self.game);
        }
    }

    pub fn toggle_hints(&mut self) {
        self.show_hints = !self.show_hints;
    }

    pub fn next_camera(&mut self) {
        let name;
        (self.camera, name) = match self.camera {
            Camera::Chase => (Camera::FirstPerson, "First person"),
            Camera::FirstPerson => {
                let (_, view) = self.stage.present(&self.game, Viewpoint::Chase(PLAYER), 1.0);
                (Camera::Free(view.eye), "Free camera")
            }
            Camera::Free(_) => {
                self.face(self.game.body(PLAYER).angle);
                (Camera::Chase, "Chase camera")
            }
        };
        self.announce(name);
    }

    pub fn restart(&mut self) -> anyhow::Result<()> {
        game::enter(&mut self.game, self.map)?;
        self.follow_events();
        Ok(())
    }

    /// Moves what follows real time and not the game's: `tics` is the length of this frame.
    pub fn steer(&mut self, tics: f64) {
        self.controls.turn(tics);
        if let Camera::Free(eye) = &mut self.camera {
            *eye += self.controls.flight() * FLYING_SPEED * tics;
            *eye = eye.clamp(DVec3::splat(i16::MIN.into()), DVec3::splat(i16::MAX.into()));
        }
    }

    pub fn tick(&mut self) -> anyhow::Result<()> {
        let mut input = [self.controls.take_input()];
        if let Some(scripts) = self.game.scripts() {
            input[0] = scripts.edit_input(&mut self.game, input[0]);
        }
        self.game.tick(if matches!(self.camera, Camera::Free(_)) { &[] } else { &input });
        self.banner.1 = self.banner.1.saturating_sub(1);
        self.follow_events();
        if self.game.has_exited() {
            self.map = self.game.next_map().unwrap_or(self.map);
            self.restart()?;
        } else if self.game[PLAYER].exiting > 0 {
            self.announce("Level complete!");
        }
        Ok(())
    }

    /// Keeps the lighting up with the map, if `renderer` has a use for it.
    pub fn light(&mut self, renderer: &dyn Renderer) -> anyhow::Result<&mut Lighting> {
        if renderer.takes_lighting() {
            self.lighting.follow(&self.game, self.map)?;
        }
        Ok(&mut self.lighting)
    }

    /// Draws the game `fraction` of the way through the last tic, with `status` in a corner.
    pub fn draw(
        &mut self,
        renderer: &mut dyn Renderer,
        size: Size,
        fraction: f64,
        status: &str,
    ) -> Result<(), RenderError> {
        let Controls { angle, pitch, .. } = self.controls;
        let viewpoint = match self.camera {
            Camera::Chase => Viewpoint::Chase(PLAYER),
            Camera::FirstPerson => Viewpoint::FirstPerson(PLAYER),
            Camera::Free(eye) => Viewpoint::Free(View::new(eye, angle).with_pitch(pitch)),
        };
        self.overlay.clear();
        let scripts = self.game.scripts();
        if let Some(scripts) = scripts.as_ref().filter(|_| self.settings.show_hud) {
            scripts.draw_hud(&mut self.game, size, &mut self.overlay);
        }
        let (mut scene, mut view) = self.stage.present(&self.game, viewpoint, fraction);
        (view.size, view.fov) = (size, self.settings.fov);
        let player = &self.game[PLAYER];
        if matches!(self.camera, Camera::FirstPerson) && !player.is_watching_cut_away() {
            // The mouse turns the view at once, without waiting for the next tic.
            (view.angle, view.pitch) = (angle, pitch);
        }

        if self.settings.show_hud {
            let banner = (self.banner.1 > 0).then_some(self.banner.0.as_str());
            let shows = |item| scripts.as_ref().is_none_or(|scripts| scripts.shows_hud_item(item));
            let (rings, tics) =
                (shows("rings").then_some(player.rings), shows("time").then_some(player.time));
            let show_hints = self.show_hints;
            let timings = self.settings.show_timings.then_some(&self.timings);
            let hud = Hud { rings, tics, status, banner, show_hints, timings };
            hud.draw(&mut self.overlay, size, scene.colours());
        }
        scene.overlay = self.overlay.quads();
        self.lighting.apply(&mut scene);
        renderer.draw(&scene, &view)?;
        terminal::warn(scene.assets.take_warnings());
        Ok(())
    }

    fn follow_events(&mut self) {
        for event in self.game.events().to_vec() {
            match event {
                Event::Turned(_, angle) => self.face(angle),
                Event::LevelStarted => {
                    self.face(self.game.body(PLAYER).angle);
                    self.controls.pitch = 0.0;
                    self.announce(self.title());
                }
                _ => {}
            }
        }
    }

    fn face(&mut self, angle: Angle) {
        self.controls.angle = angle.to_degrees();
    }
}
