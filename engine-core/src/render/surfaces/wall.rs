//! Upright surfaces.

use std::ops::Range;

use super::{Edge, Trapezoid};
use crate::graphics::{Blend, TextureId};
use crate::level::SectorId;
use crate::render::{Falloff, Shade};

/// Where a texture lies on a side. Both coordinates wrap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallMapping {
    /// The texel column along the side.
    pub u: Edge,
    /// The texel row at height zero along the side.
    pub v: Edge,
    /// The texel rows gained per unit of descent.
    pub v_scale: f64,
}

/// What a wall is a piece of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallPart {
    /// The whole of a one-sided line.
    Solid,
    /// The step up to a lower ceiling.
    Upper,
    /// The step down from a higher floor.
    Lower,
    /// The texture that hangs in a two-sided line's opening.
    Middle,
    /// A side of the FOFs of this control sector.
    Fof(SectorId),
}

/// A textured piece of a side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// What it is a piece of.
    pub part: WallPart,
    /// The outline of the wall piece.
    pub shape: Trapezoid,
    /// Its texture, before animation.
    pub texture: TextureId,
    /// Where the texture lies.
    pub mapping: WallMapping,
    /// Whether holes in the texture are left out.
    pub masked: bool,
    /// How it mixes with its background.
    pub blend: Blend,
    /// How its light fades.
    pub falloff: Falloff,
    /// Its entries in the side's bands. There is at least one.
    pub bands: Range<u32>,
}

/// A stripe of a wall in one light. A point takes the first of its wall's bands that it is over
/// the bottom of; the last band's bottom is the wall's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallBand {
    /// Where the stripe ends.
    pub bottom: Edge,
    /// The light level and colormap that the surface is drawn with.
    pub shade: Shade,
}
