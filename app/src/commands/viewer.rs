//! What `shot`, `compare` and `bench` draw: a game, seen as their options ask.

use clap::Args;
use engine_core::level::Weather;
use engine_core::render::{Overlay, Renderer, Scene, Size, View};
use game_sim::{Stage, Viewpoint};
use glam::DVec3;

use super::playback::Playback;
use crate::cli::{self, Content, Start};
use crate::game::{self, PLAYER};
use crate::lighting::{Lighting, LightingOptions, Subject};
use crate::output::Outputs;
use crate::play::{Font, LampEditor, Pen, hitboxes, hud, markers};
use crate::terminal;
use crate::variables::{self, Settings};

#[derive(Debug, Args)]
pub struct ViewOptions {
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    pub start: Start,
    /// The eye, in map units; the player is then not drawn [default: the player's camera]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = cli::point)]
    eye: Option<DVec3>,
    /// Degrees anticlockwise from east [default: the player's]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    angle: Option<f64>,
    /// Degrees up from level [default: 0, or the camera's in a replay]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    pitch: Option<f64>,
    /// The size of the picture [default: 1280x800]
    #[arg(long, value_name = "WxH", value_parser = cli::picture_size)]
    pub size: Option<Size>,
    /// The horizontal field of view [default: 90]
    #[arg(long, value_name = "DEG")]
    #[arg(value_parser = |text: &str| variables::number(text, variables::FOV))]
    fov: Option<f64>,
    /// Simulates this many tics first [default: 0, or all of a replay for a single picture]
    #[arg(long, value_name = "N")]
    pub tic: Option<u32>,
    /// Draws no objects
    #[arg(long)]
    no_things: bool,
    /// Draws the counters, the title card and scripts' HUDs
    #[arg(long)]
    hud: bool,
    #[command(flatten)]
    lighting: LightingOptions,
}

impl ViewOptions {
    fn size(&self) -> Size {
        self.size.unwrap_or(Size::new(1280, 800))
    }
}

pub struct Viewer {
    options: ViewOptions,
    pub playback: Playback,
    pub settings: Settings,
    stage: Stage,
    lighting: Lighting,
    is_lighting_wanted: bool,
    lamps: LampEditor,
    font: Font,
    overlay: Overlay,
}

impl Viewer {
    /// Loads the game, and runs none of it.
    pub fn new(options: ViewOptions) -> anyhow::Result<Self> {
        let ViewOptions { content, start, .. } = &options;
        let mut settings = Settings::new(&content.assignments)?;
        let lighting = Lighting::new(&options.lighting, &mut settings)?;
        let playback = Playback::new(content, start, start.open_replay()?, &mut settings)?;
        playback.ensure_reaches(options.tic.unwrap_or(0))?;
        let (stage, lamps, font, overlay) = Default::default();
        Ok(Self {
            options,
            playback,
            settings,
            stage,
            lighting,
            is_lighting_wanted: false,
            lamps,
            font,
            overlay,
        })
    }

    /// Loads the game afresh, before its first tic. The lightmap is kept.
    pub fn rewind(&mut self) -> anyhow::Result<()> {
        let ViewOptions { content, start, .. } = &self.options;
        let (replay, settings) =
            (self.playback.replay.clone(), &mut Settings::new(&content.assignments)?);
        (self.playback, self.stage) =
            (Playback::new(content, start, replay, settings)?, Stage::default());
        Ok(())
    }

    pub fn outputs(&self) -> Outputs<'_> {
        Outputs::beside(self.playback.game.assets().files())
            .reading(self.options.start.replay.as_deref())
    }

    /// Hands the renderers their switches, and gets the lighting that all of them can draw, which
    /// may mean waiting for a bake.
    pub fn prepare(&mut self, renderers: &mut [&mut dyn Renderer]) -> anyhow::Result<()> {
        self.settings.configure(renderers)?;
        if renderers.iter().any(|renderer| !renderer.takes_lighting()) {
            let warning = "only hw has baked lighting, so this is drawn in classic lighting";
            terminal::warn(self.lighting.is_demanded().then_some(warning));
        } else if !renderers.is_empty() {
            self.is_lighting_wanted = true;
            self.lighting.follow(&self.playback.game, self.playback.map, None)?;
            self.lighting.wait();
        }
        Ok(())
    }

    /// Runs the game up to `tic`, and says whether it got there before the replay ended.
    pub fn run_to(&mut self, tic: u32) -> bool {
        while self.playback.tic() < tic && !self.playback.is_over() {
            // HUD hooks may keep state of their own, so they run in every tic, as in the window.
            self.draw_hud();
            self.playback.tick();
        }
        self.playback.tic() >= tic
    }

    /// Runs the game up to `tic`, which a replay must reach.
    pub fn seek(&mut self, tic: u32) -> anyhow::Result<()> {
        self.playback.ensure_reaches(tic)?;
        self.run_to(tic);
        self.playback.ensure_reaches(tic)
    }

    /// Runs the game to the moment of a single picture: `--tic`, or else the end of any replay.
    pub fn seek_still(&mut self) -> anyhow::Result<()> {
        if self.options.tic.is_none() && self.playback.replay.is_some() {
            self.run_to(u32::MAX);
        }
        self.seek(self.options.tic.unwrap_or(0))
    }

    /// The game as the latest tic has left it.
    pub fn picture(&mut self) -> (Scene<'_>, View) {
        self.draw_hud();
        // A replay may have gone on to another map.
        if self.is_lighting_wanted {
            terminal::warn(
                self.lighting.follow(&self.playback.game, self.playback.map, None).err(),
            );
            self.lighting.wait();
        }
        let Self { options, playback: Playback { game, replay, map, .. }, .. } = self;
        let facing = game.body(PLAYER).angle.to_degrees();
        let viewpoint = match options.eye {
            Some(eye) => Viewpoint::Eye(View::new(eye, facing)),
            None if game::is_first_person(game) => Viewpoint::FirstPerson(PLAYER),
            None => Viewpoint::Chase(PLAYER),
        };
        let (mut scene, mut view) = self.stage.present(game, viewpoint, 1.0);
        view.angle = options.angle.unwrap_or(view.angle);
        view.pitch = options.pitch.unwrap_or(if replay.is_some() { view.pitch } else { 0.0 });
        (view.fov, view.size) = (options.fov.unwrap_or(self.settings.fov), options.size());
        if options.no_things {
            (scene.sprites, scene.weather) = (&[], Weather::Clear);
        }
        if self.settings.show_hitboxes {
            let (hud, is_pitched) = (std::mem::take(&mut self.overlay), self.lighting.is_lit());
            hitboxes::draw(&mut self.overlay, (game, 1.0), (&scene, &view), is_pitched);
            self.overlay.append(&hud);
        }
        if self.settings.show_lamps {
            let pen = &mut Pen::new(&mut self.overlay, scene.colours(), &mut self.font, view.size);
            markers::draw(
                pen,
                self.lamps.lamps(Subject::of(game, *map)),
                &view,
                self.lighting.is_lit(),
            );
        }
        scene.overlay = self.overlay.quads();
        self.lighting.apply(&mut scene);
        (scene, view)
    }

    /// Warns of missing and damaged art, some of which is only met while drawing, and of a replay
    /// that has gone astray.
    pub fn report(&self) {
        terminal::warn(self.playback.game.assets().take_warnings());
        terminal::warn(self.playback.compare_outcome());
    }

    fn draw_hud(&mut self) {
        self.overlay.clear();
        if self.options.hud {
            let Playback { game, map, .. } = &mut self.playback;
            let (title, age) = (game::title(game, *map), game.level_tics());
            hud::draw(&mut self.overlay, &mut self.font, game, &title, age, self.options.size());
        }
    }
}

fn degrees(text: &str) -> Result<f64, String> {
    variables::number(text, -1e6..=1e6)
}
