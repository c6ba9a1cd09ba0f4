//! Turns a map's lumps into a [`Level`].
//!
//! Binary and UDMF maps give the same result: a binary map's specials are converted to their
//! UDMF form. Every index is checked here, so nothing later needs to. The level comes out with
//! all that a picture needs, such as slopes, FOFs and polyobjects; what moves is left to the game.

mod binary;
mod blockmap;
mod builder;
mod convert;
mod doom;
mod error;
mod header;
mod limits;
mod link;
mod nodes;
mod records;
mod setup;
#[doc(hidden)]
pub mod soc;
mod textures;
mod udmf;

#[cfg(test)]
mod tests;

pub use builder::{Edit, MapBuilder, Value};
pub use error::{LoadError, MapError};
pub use header::headers;
#[doc(hidden)]
pub use header::{header_number, read_header, set_level_type};

use self::error::Warnings;
use self::textures::Textures;
use crate::archive::{MapLumps, MapName};
use crate::graphics::Assets;
use crate::level::{Game, Level, LevelHeader, Reject};

/// A level, and what was odd about its map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The level, as it is before any object spawns.
    pub level: Level,
    /// The faults that were worked around, in words for the mapper.
    pub warnings: Vec<String>,
}

/// Loads a map for a single-player game.
pub fn level(assets: &mut Assets, name: MapName) -> Result<Loaded, LoadError> {
    let lumps = assets.files().map(name)?;
    read(assets, &lumps, None, true)
}

/// Loads a map as [`level`] does, with a header that the caller has read.
pub fn level_with_header(
    assets: &mut Assets,
    name: MapName,
    header: LevelHeader,
) -> Result<Loaded, LoadError> {
    let lumps = assets.files().map(name)?;
    read(assets, &lumps, Some(header), true)
}

/// Loads a map as [`level`] does, but builds its nodes afresh even if it has some.
pub fn level_with_new_nodes(assets: &mut Assets, name: MapName) -> Result<Loaded, LoadError> {
    let lumps = assets.files().map(name)?;
    read(assets, &lumps, None, false)
}

fn read(
    assets: &mut Assets,
    lumps: &MapLumps,
    header: Option<LevelHeader>,
    keep_nodes: bool,
) -> Result<Loaded, LoadError> {
    let mut warnings = Warnings::default();
    let mut level = Level::default();
    level.name = lumps.name().to_string();
    level.game = if lumps.is_doom() { Game::Doom } else { Game::Srb2 };
    level.header =
        header.unwrap_or_else(|| header::find(assets.files(), lumps.name(), &mut warnings));
    level.sky = assets.wall_texture(&match level.game {
        Game::Doom => doom::sky(lumps.name()),
        Game::Srb2 => format!("SKY{}", level.header.sky_number),
    });
    match fill(&mut level, Textures::new(assets), lumps, keep_nodes, &mut warnings) {
        Ok(()) => {
            Ok(Loaded { level, warnings: [lumps.take_warnings(), warnings.into_list()].concat() })
        }
        Err(MapError::Archive(error)) => Err(error.into()),
        Err(fault) => Err(LoadError::BadMap { place: lumps.to_string(), fault }),
    }
}

fn fill(
    level: &mut Level,
    mut textures: Textures,
    lumps: &MapLumps,
    keep_nodes: bool,
    warnings: &mut Warnings,
) -> Result<(), MapError> {
    let side_names = match lumps.read("TEXTMAP")? {
        Some(text) => udmf::read(level, &text, &mut textures, warnings)?,
        None => binary::read(level, lumps, &mut textures, warnings)?,
    };
    link::link(level, warnings)?;
    textures.dress_sides(level, &side_names, convert::names_are_text);

    if !(keep_nodes && nodes::read(level, lumps, warnings)?) {
        nodes::build(level)?;
    }
    level.blockmap = blockmap::load(level, lumps, warnings)?;
    level.reject = Reject::new(&lumps.read("REJECT")?.unwrap_or_default(), level.sectors.len());

    if level.binary && level.game == Game::Srb2 {
        convert::convert(level, &side_names)?;
    } else {
        level.index_tags();
    }
    match level.game {
        Game::Srb2 => setup::set_up(level, warnings),
        Game::Doom => Ok(()),
    }
}

/// Maps give a colormap's alpha in steps from 0 to 25.
fn colormap_alpha(steps: i32) -> u8 {
    (steps.wrapping_mul(102) / 10) as u8
}
