//! Lightmap files: `.lit2`, the older `.lit`, and the `.ent` text that lists a map's lights.
//!
//! A `.lit2` is a list of surfaces, each a grid of *luxels* in up to four light styles, and two
//! arrays of points that the grids index: colour, and the direction that the light comes from.
//! It holds no geometry. Whoever reads it must number the surfaces as its writer did.

mod atlas;
mod codec;
mod entity;
mod entity_file;

#[cfg(test)]
mod tests;

use std::ops::Range;

pub use codec::{LitError, LitFile, bsp_face_count};
pub use entity::Entity;
pub use entity_file::{EntityBlock, EntityError, EntityFile};

/// The most luxels along either axis of a surface.
pub(crate) const MAX_EXTENT: u16 = 256;
/// The coarsest luxel spans two to this power of texels.
pub const MAX_SHIFT: u8 = 8;
/// The style of a slot that is not in use.
pub const NO_STYLE: u8 = 255;

/// The lightmap of one surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// Its first point, or none if no light reaches it.
    pub offset: Option<u32>,
    /// Its width and height in luxels.
    pub extents: [u16; 2],
    /// The style of each slot: those in use, and then [`NO_STYLE`].
    pub styles: [u8; 4],
    /// A luxel spans two to this power of texels.
    pub shift: u8,
}

impl Surface {
    /// The style of each slot in use, with its points, which run row by row.
    pub fn slots(&self) -> impl Iterator<Item = (u8, Range<usize>)> + use<> {
        let area = usize::from(self.extents[0]) * usize::from(self.extents[1]);
        let starts = self
            .offset
            .into_iter()
            .flat_map(move |first| (0..).map(move |slot: usize| first as usize + slot * area));
        let styles = self.styles.into_iter().take_while(|&style| style != NO_STYLE);
        styles.zip(starts.map(move |start| start..start + area))
    }
}

/// One sample of light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Luxel {
    /// Its colour. 128 leaves a texture as it is, and 255 doubles it.
    pub rgb: [u8; 3],
    /// The direction towards the light along S, against T and along the normal. 128 is zero.
    pub lux: [u8; 3],
}

/// The content of a `.lit2` file. The points of every surface are within it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lit2 {
    surfaces: Vec<Surface>,
    points: Vec<Luxel>,
}

impl Lit2 {
    /// The surfaces, in order.
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// The points of all surfaces, with the padding between them.
    pub fn points(&self) -> &[Luxel] {
        &self.points
    }

    /// Adds a surface with a grid of luxels for each of its styles.
    ///
    /// # Panics
    /// If a grid does not have the size of `extents`, or anything is past the format's limits.
    pub fn push(&mut self, extents: [u16; 2], shift: u8, slots: &[(u8, Vec<Luxel>)]) {
        assert!(shift <= MAX_SHIFT && extents.iter().all(|side| (1..=MAX_EXTENT).contains(side)));
        let mut surface = Surface { offset: None, extents, styles: [NO_STYLE; 4], shift };
        if !slots.is_empty() {
            self.points.resize(self.points.len().next_multiple_of(4), Luxel::default());
            surface.offset = Some(self.points.len().try_into().expect("the points can be counted"));
        }
        for (slot, (style, grid)) in slots.iter().enumerate() {
            assert_eq!(grid.len(), usize::from(extents[0]) * usize::from(extents[1]));
            surface.styles[slot] = *style;
            self.points.extend(grid);
        }
        self.surfaces.push(surface);
    }
}
