//! The options that several commands share.

use std::path::PathBuf;

use clap::Args;
use engine_core::archive::{Files, MapName};
use engine_core::graphics::Assets;
use engine_core::render::Size;
use glam::DVec3;

use crate::game::Setup;
use crate::replay::Replay;
use crate::variables::{self, Assignment};
use crate::{files, installation};

/// What every command loads.
#[derive(Debug, Args)]
pub struct Content {
    /// WADs, PK3s, folders, .lua and .soc files in load order [default: the built-in game]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Loads the data of the SRB2 in this folder first. Playing remembers the folder
    #[arg(long, value_name = "DIR")]
    pub srb2: Option<PathBuf>,
    /// The map, as MAP01, 01, G8 or E1M1 [default: the first of the last file that has one]
    #[arg(long)]
    pub map: Option<String>,
    /// Sets a console variable; `overhang --help` lists them
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub assignments: Vec<Assignment>,
}

impl Content {
    /// Opens the files, over SRB2's data if `--srb2` is given.
    pub fn open(&self) -> anyhow::Result<Assets> {
        let data = self.srb2.as_deref().map(installation::data_files).transpose()?;
        files::open(&[data.unwrap_or_default(), self.files.clone()].concat())
    }

    /// The map that `--map` names, which these files must have.
    pub fn wanted_map(&self, files: &Files) -> anyhow::Result<Option<MapName>> {
        self.map.as_deref().map(|name| files::find_map(files, name)).transpose()
    }

    /// That map, or else the usual one.
    pub fn choose_map(&self, assets: &Assets) -> anyhow::Result<MapName> {
        files::choose_map(assets, self.wanted_map(assets.files())?)
    }
}

/// How the player starts: as a replay says, or else as the command line does.
#[derive(Debug, Args)]
pub struct Start {
    /// The character to play [default: the first that the files have]
    #[arg(long, value_name = "NAME")]
    pub skin: Option<String>,
    /// A second character, who follows the player
    #[arg(long, value_name = "NAME")]
    pub bot: Option<String>,
    /// Starts the player's feet there
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub warp: Option<DVec3>,
    /// Plays a recording or one of SRB2's .lmp demos, on the map and with the options that it was made with
    #[arg(long, value_name = "FILE.replay", conflicts_with_all = ["skin", "bot", "warp"])]
    pub replay: Option<PathBuf>,
}

impl Start {
    pub fn open_replay(&self) -> anyhow::Result<Option<Replay>> {
        self.replay.as_deref().map(Replay::open).transpose()
    }

    /// The setup for a game that follows no replay.
    pub fn setup(&self, map: MapName) -> Setup {
        Setup {
            skin: self.skin.clone(),
            bot: self.bot.clone(),
            warp: self.warp.map(Into::into),
            ..Setup::new(map)
        }
    }
}

/// Parses `WxH`.
pub fn picture_size(text: &str) -> Result<Size, String> {
    const MAX_SIDE: u32 = 16384;
    let size: Size = text.parse()?;
    let fits = size.width().max(size.height()) <= MAX_SIDE;
    fits.then_some(size).ok_or_else(|| format!("the limit is {MAX_SIDE} pixels each way"))
}

/// Parses `X,Y,Z`.
pub fn point(text: &str) -> Result<DVec3, String> {
    let coordinate = |text| variables::number(text, -32768.0..=32767.0);
    match Vec::from_iter(text.split(','))[..] {
        [x, y, z] => Ok(DVec3::new(coordinate(x)?, coordinate(y)?, coordinate(z)?)),
        _ => Err("expected three numbers, as X,Y,Z".to_owned()),
    }
}
