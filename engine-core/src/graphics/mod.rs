//! Pictures and colour: palettes, textures, sprites and the tables that light and blend them.
//!
//! [`Assets`] reads the lists and definitions up front, and decodes each picture when it is
//! first drawn. A picture that is missing or damaged gets a generated stand-in and a warning.

mod assets;
mod budget;
mod colour;
mod decode;
mod error;
mod font;
mod hud_assets;
mod parser;
mod patches;
mod picture;
mod remap;
mod roll;
mod sprite;
mod stand_in;
mod texture;
mod translation;
mod warnings;

#[cfg(test)]
mod tests;

pub use assets::Assets;
pub use colour::{
    Blend, BlendMode, BlendTable, Colormap, ColormapFlags, Colours, LightTable, Palette,
};
pub use error::AssetError;
pub use font::{Font, Glyph};
pub use picture::{HOLE, Picture};
use picture::{MAX_PICTURE_AREA, MAX_PICTURE_SIDE};
pub use remap::{IDENTITY, Remap};
pub use roll::PatchRoll;
pub use sprite::{Skin, SpriteFrame, frame_number};
pub use translation::Translation;

crate::table::ids! {
    /// A wall texture or a flat: they share one list.
    ///
    /// It is hashed as a `u128`, so that a hasher can tell it from other numbers and use its name.
    TextureId hashed as u128;
    /// A named set of sprite frames.
    SpriteId;
    /// One picture of a sprite, or a graphic.
    PatchId;
    /// A table that changes a picture's colours.
    RemapId;
    /// A place in [`Assets::translations`].
    TranslationId;
}

impl TextureId {
    /// What a name that starts with `-` stands for. Where it has to be drawn all the same, it
    /// looks like the first texture of the first file.
    pub const NONE: Self = Self(0);
}
