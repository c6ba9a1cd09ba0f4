//! Animated textures: `ANIMDEFS`, and the ranges that Doom has built in.

use crate::archive::Lump;
use crate::graphics::parser::Parser;
use crate::graphics::{AssetError, TextureId};

/// A run of the texture list whose entries take each other's places in turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Animation {
    pub first: u32,
    pub frames: u32,
    pub tics_per_frame: u32,
}

impl Animation {
    pub fn ids(self) -> std::ops::Range<u32> {
        self.first..self.first + self.frames
    }

    pub fn frame(self, texture: TextureId, level_time: u32) -> TextureId {
        // The frame is picked during the tic, before the level's clock goes up.
        let step = level_time.saturating_sub(1) / self.tics_per_frame % self.frames;
        TextureId(self.first + (texture.0 - self.first + step) % self.frames)
    }
}

/// An animation as it is written, by the names of its ends.
pub(super) struct Range {
    pub is_flat: bool,
    pub first: String,
    pub last: String,
    pub tics_per_frame: u32,
    /// Where it was written, for messages.
    pub place: String,
}

pub(super) fn parse(lump: Lump) -> Result<Vec<Range>, AssetError> {
    let text = lump.read()?;
    let mut parser = Parser::new(lump, &text);
    let mut ranges = Vec::new();
    while !parser.is_finished() {
        let is_flat = parser.keyword(&["Texture", "Flat"])? == "Flat";
        parser.accept("Optional");
        let first = parser.name()?;
        parser.accept("AllowDecals");
        parser.keyword(&["Range"])?;
        let last = parser.name()?;
        parser.keyword(&["Tics"])?;
        let tics_per_frame = parser.integer(0..=i32::MAX)? as u32;
        ranges.push(Range { is_flat, first, last, tics_per_frame, place: parser.place() });
    }
    Ok(ranges)
}

const DOOM_TICS_PER_FRAME: u32 = 8;
const DOOM_FLATS: [(&str, &str); 9] = [
    ("NUKAGE1", "NUKAGE3"),
    ("FWATER1", "FWATER4"),
    ("SWATER1", "SWATER4"),
    ("LAVA1", "LAVA4"),
    ("BLOOD1", "BLOOD3"),
    ("RROCK05", "RROCK08"),
    ("SLIME01", "SLIME04"),
    ("SLIME05", "SLIME08"),
    ("SLIME09", "SLIME12"),
];
const DOOM_WALLS: [(&str, &str); 13] = [
    ("BLODGR1", "BLODGR4"),
    ("SLADRIP1", "SLADRIP3"),
    ("BLODRIP1", "BLODRIP4"),
    ("FIREWALA", "FIREWALL"),
    ("GSTFONT1", "GSTFONT3"),
    ("FIRELAV3", "FIRELAVA"),
    ("FIREMAG1", "FIREMAG3"),
    ("FIREBLU1", "FIREBLU2"),
    ("ROCKRED1", "ROCKRED3"),
    ("BFALL1", "BFALL4"),
    ("SFALL1", "SFALL4"),
    ("WFALL1", "WFALL4"),
    ("DBRAIN1", "DBRAIN4"),
];

pub(super) fn doom_ranges() -> impl Iterator<Item = Range> {
    let range = |is_flat: bool| {
        move |(first, last): (&str, &str)| Range {
            is_flat,
            first: first.to_owned(),
            last: last.to_owned(),
            tics_per_frame: DOOM_TICS_PER_FRAME,
            place: "Doom's animations".to_owned(),
        }
    };
    DOOM_FLATS.into_iter().map(range(true)).chain(DOOM_WALLS.into_iter().map(range(false)))
}
