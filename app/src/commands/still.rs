//! The frozen moment that `shot`, `compare` and `bench` draw.

use std::path::PathBuf;

use anyhow::ensure;
use clap::{Args, ValueEnum};
use engine_core::graphics::Assets;
use engine_core::level::Level;
use engine_core::load;
use engine_core::render::{Scene, Size, View};
use glam::DVec3;

use crate::cli::{self, Content};
use crate::variables::{self, Settings};
use crate::{files, terminal};

#[derive(Debug, Args)]
pub struct ViewOptions {
    #[command(flatten)]
    content: Content,
    /// The eye, in map units
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    eye: DVec3,
    /// Degrees anticlockwise from east
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    angle: Option<f64>,
    /// Degrees up from level [default: 0]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = degrees)]
    pitch: Option<f64>,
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

pub struct Still {
    assets: Assets,
    level: Level,
    tic: u32,
    pub view: View,
    pub settings: Settings,
}

impl ViewOptions {
    pub fn load(&self) -> anyhow::Result<Still> {
        let is_classic = self.lighting == Lighting::Classic && self.lit2.is_none();
        ensure!(is_classic, "baked lighting is not supported yet");
        let settings = Settings::new(&self.content.assignments)?;
        let mut assets = files::open(&self.content.files)?;
        let map = files::choose_map(&assets, self.content.map)?;
        let loaded = load::level(&mut assets, map)?;
        terminal::warn(&loaded.warnings);
        assets.decode_used_textures();

        let mut view = View::new(self.eye, self.angle.unwrap_or(0.0)).with_size(self.size);
        view.pitch = self.pitch.unwrap_or(0.0);
        view.fov = self.fov.unwrap_or(settings.fov);
        Ok(Still { assets, level: loaded.level, tic: self.tic, view, settings })
    }
}

impl Still {
    pub fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(&self.level, &self.assets);
        scene.time = self.tic;
        scene
    }

    /// Warns of missing and damaged art. Some of it is only met while drawing.
    pub fn report_art(&self) {
        terminal::warn(self.assets.take_warnings());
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
