//! The frozen moment that `shot`, `compare` and `bench` draw.

use std::path::PathBuf;

use anyhow::ensure;
use clap::{Args, ValueEnum};
use engine_core::level::Weather;
use engine_core::render::{Scene, Size, View};
use game_sim::{Game, Options, Stage, Viewpoint};
use glam::DVec3;

use crate::cli::{self, Content};
use crate::game::{self, PLAYER};
use crate::terminal;
use crate::variables::{self, Settings};

#[derive(Debug, Args)]
pub struct ViewOptions {
    #[command(flatten)]
    content: Content,
    /// The eye, in map units; the player is then not drawn [default: the player's camera]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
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
    /// How the GPU renderer lights the level
    #[arg(long, value_enum, default_value_t)]
    lighting: Lighting,
    /// A lightmap for baked lighting (not supported yet)
    #[arg(long, value_name = "FILE")]
    lit2: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Lighting {
    /// Palette and colormaps, as in the software renderer
    #[default]
    Classic,
    /// Lightmaps and shadows (not supported yet)
    Baked,
}

/// The options, and the game at the moment that they ask for.
pub struct Still {
    options: ViewOptions,
    game: Game,
    stage: Stage,
    pub settings: Settings,
}

impl Still {
    pub fn new(options: ViewOptions) -> anyhow::Result<Self> {
        let is_classic = options.lighting == Lighting::Classic && options.lit2.is_none();
        ensure!(is_classic, "baked lighting is not supported yet");
        let settings = Settings::new(&options.content.assignments)?;
        let (mut game, _) = game::start(&options.content, &Options::default())?;
        (0..options.tic).for_each(|_| game.tick(&[]));
        Ok(Self { options, game, stage: Stage::default(), settings })
    }

    pub fn picture(&mut self) -> (Scene<'_>, View) {
        let Self { options, game, stage, settings } = self;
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

fn point(text: &str) -> Result<DVec3, String> {
    let coordinate = |text| variables::number(text, -32768.0..=32767.0);
    match Vec::from_iter(text.split(','))[..] {
        [x, y, z] => Ok(DVec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?)),
        _ => Err("expected three numbers, as X,Y,Z".to_owned()),
    }
}
