//! Extra colormaps: the tint and fog of a sector.

use bitflags::bitflags;

bitflags! {
    /// How a colormap treats surfaces that are normally at full brightness.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ColormapFlags: u8 {
        /// Full-bright sprites fade with distance too.
        const FADE_SPRITES = 1;
        /// Translucent surfaces keep their light, and walls have no fake contrast.
        const FOG = 4;
    }
}

/// The recipe for a light table. The default stands for the game's own `COLORMAP`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Colormap {
    /// The colour that everything is tinted with, and how strongly (RGBA).
    pub tint: [u8; 4],
    /// The colour that darkness fades to (RGBA; the alpha has no effect on the picture).
    pub fade: [u8; 4],
    /// The row at which the fade begins.
    pub fade_start: u8,
    /// The row at which the fade is complete.
    pub fade_end: u8,
    /// Changes to the lighting rules.
    pub flags: ColormapFlags,
    /// A ready-made table from a lump, by its number in the assets, in place of the recipe.
    pub lump: Option<u16>,
}

impl Default for Colormap {
    fn default() -> Self {
        Self {
            tint: [0; 4],
            fade: [0, 0, 0, 255],
            fade_start: 0,
            fade_end: 31,
            flags: ColormapFlags::empty(),
            lump: None,
        }
    }
}
