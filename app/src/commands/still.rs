//! The frozen moment that `shot`, `compare` and `bench` draw.

use clap::Args;
use engine_core::archive::MapName;
use engine_core::level::Weather;
use engine_core::render::{Renderer, Scene, Size, View};
use game_sim::{Game, Options, Stage, Viewpoint};
use glam::DVec3;

use crate::cli::{self, Content};
use crate::game::{self, PLAYER};
use crate::lighting::{Lighting, LightingOptions};
use crate::output::Outputs;
use crate::terminal;
use crate::variables::{self, Settings};

#[derive(Debug, Args)]
pub struct ViewOptions {
    #[command(flatten)]
    content: Content,
    /// The eye, in map units; the player is then not drawn [default: the player's camera]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = cli::point)]
    eye: Option<DVec3>,
    /// Degrees anticlockwise from east [default: the player's]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    angle: Option<f64>,
    /// Degrees up from level
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    #[arg(default_value_t = 0.0)]
    pitch: f64,
    /// The size of the picture
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = cli::picture_size)]
    size: Size,
    /// The horizontal field of view [default: 90]
    #[arg(long, value_name = "DEG")]
    #[arg(value_parser = |text: &str| variables::number(text, variables::FOV))]
    fov: Option<f64>,
    /// Simulates this many tics first
    #[arg(long, value_name = "N", default_value_t = 0)]
    tic: u32,
    /// Draws no objects
    #[arg(long)]
    no_things: bool,
    #[command(flatten)]
    lighting: LightingOptions,
}

/// The options, and the game at the moment that they ask for.
pub struct Still {
    options: ViewOptions,
    game: Game,
    map: MapName,
    stage: Stage,
    lighting: Lighting,
    pub settings: Settings,
}

impl Still {
    pub fn new(options: ViewOptions) -> anyhow::Result<Self> {
        let mut settings = Settings::new(&options.content.assignments)?;
        let lighting = Lighting::new(&options.lighting, &mut settings)?;
        let (mut game, map) = game::start(&options.content, &Options::default(), &mut settings)?;
        (0..options.tic).for_each(|_| game.tick(&[]));
        Ok(Self { options, game, map, stage: Stage::default(), lighting, settings })
    }

    pub fn outputs(&self) -> Outputs<'_> {
        Outputs::beside(self.game.assets().files())
    }

    /// Gets the lighting that `renderer` is to draw with, which may mean waiting for a bake.
    /// Without a renderer the lighting stays classic.
    pub fn light(&mut self, renderer: Option<&dyn Renderer>) -> anyhow::Result<()> {
        if renderer.is_some_and(Renderer::takes_lighting) {
            self.lighting.follow(&self.game, self.map)?;
            self.lighting.wait();
        } else if self.lighting.is_demanded() {
            terminal::warn([
                "only `--renderer hw` has baked lighting, so this is drawn in classic lighting",
            ]);
        }
        Ok(())
    }

    pub fn picture(&mut self) -> (Scene<'_>, View) {
        let Self { options, game, stage, lighting, settings, .. } = self;
        let facing = game.body(PLAYER).angle.to_degrees();
        let viewpoint = match options.eye {
            Some(eye) => Viewpoint::Eye(View::new(eye, facing)),
            None if game::is_first_person(game) => Viewpoint::FirstPerson(PLAYER),
            None => Viewpoint::Chase(PLAYER),
        };
        let (mut scene, mut view) = stage.present(game, viewpoint, 1.0);
        view.angle = options.angle.unwrap_or(view.angle);
        view.fov = options.fov.unwrap_or(settings.fov);
        (view.pitch, view.size) = (options.pitch, options.size);
        if options.no_things {
            (scene.sprites, scene.weather) = (&[], Weather::Clear);
        }
        lighting.apply(&mut scene);
        (scene, view)
    }

    /// Warns of missing and damaged art. Some of it is only met while drawing.
    pub fn report_art(&self) {
        terminal::warn(self.game.assets().take_warnings());
    }
}

fn degrees(text: &str) -> Result<f64, String> {
    variables::number(text, -1e6..=1e6)
}
