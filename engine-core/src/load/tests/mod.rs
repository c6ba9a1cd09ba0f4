//! Whole maps, through the loader.

mod binary;
mod damage;
mod nodes;
mod set_up;

use super::{LoadError, Loaded, MapBuilder};
use crate::archive::{Files, write_wad};
use crate::graphics::Assets;
use crate::math::FixedVec2;

const ROOM: crate::level::SectorId = MapBuilder::ROOM;

fn at(x: i32, y: i32) -> FixedVec2 {
    FixedVec2::from_int(x, y)
}

/// Loads a map that consists of these lumps.
fn load_lumps(map: &str, lumps: &[(&str, Vec<u8>)]) -> Result<Loaded, LoadError> {
    let mut files = Files::new();
    files.add_bytes("test.wad", write_wad([&[(map, Vec::new())], lumps].concat()))?;
    super::level(&mut Assets::new(files).unwrap(), map.parse().unwrap())
}
