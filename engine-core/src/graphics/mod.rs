//! Pictures and colour: palettes, textures, sprites and the tables that light and blend them.

mod blend;
mod colormap;
mod picture;

pub use blend::{Blend, BlendMode};
pub use colormap::{Colormap, ColormapFlags};
pub use picture::{HOLE, Picture};

crate::table::ids! {
    /// A wall texture or a flat: they share one list.
    TextureId;
    /// A named set of sprite frames.
    SpriteId;
    /// One picture of a sprite, or a graphic.
    PatchId;
}
