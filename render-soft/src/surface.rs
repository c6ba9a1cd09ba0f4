//! How to colour a surface, in terms of the screen.

use engine_core::graphics::{Blend, BlendMode, BlendTable, LightTable, Picture, TextureId};
use engine_core::level::{ColormapId, Portal};
use engine_core::render::{Cutout, Falloff, Gradient, Shade, TEXEL_BIAS};

/// How a surface takes part in visibility.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DepthMode {
    /// It hides whatever comes later.
    Opaque,
    /// It is painted over whatever comes later.
    Layer,
    /// It may be behind things that come later, so its depth decides.
    Sorted,
}

/// The position of a [`DrawSurface`] in its pass's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurfaceId(pub u32);

#[derive(Clone, Copy)]
pub struct DrawSurface<'a> {
    /// The inverse depth by which it is sorted against sprites and other depth-sorted surfaces.
    pub sort_key: Gradient,
    pub material: Material<'a>,
}

#[derive(Clone, Copy)]
pub enum Material<'a> {
    /// Rows outside the portal that the pass is drawing.
    Outside,
    /// Rows where the level has nothing at all.
    Void,
    Sky,
    /// Rows that another pass draws.
    Portal(Portal),
    Textured(Texturing<'a>),
}

#[derive(Clone, Copy)]
pub struct Texturing<'a> {
    pub mapping: Mapping<'a>,
    pub table: &'a LightTable,
    pub light: Light,
    /// Whether it has holes that are left out.
    pub masked: bool,
    pub blend_op: BlendOp<'a>,
    /// The sprite, shadow or splat that it is, if it is not part of the level.
    pub cutout: Option<&'a Cutout>,
    pub ripple: Option<RippleMapping>,
    /// What its lit copies are kept under, if it may have any.
    pub lit_key: Option<LitKey>,
}

impl Texturing<'_> {
    /// Whether it is a level flat whose picture's sides are powers of two.
    #[inline]
    pub fn is_level(&self) -> bool {
        let Mapping { picture, inverse_depth, .. } = &self.mapping;
        inverse_depth.per_x == 0.0
            && self.cutout.is_none()
            && picture.pixels().len().is_power_of_two()
    }

    /// Whether it is water that bends what is under it.
    #[inline]
    pub fn refracts(&self) -> bool {
        self.ripple.is_some() && matches!(self.blend_op, BlendOp::Blend(_)) && !self.masked
    }

    /// On level, rippling water SRB2 lights the blend instead of the texel.
    #[inline]
    pub fn lights_last(&self) -> bool {
        self.refracts() && self.ripple.is_some_and(|ripple| ripple.level)
    }

    pub fn depth_mode(&self) -> DepthMode {
        if self.masked || !matches!(self.blend_op, BlendOp::Replace) {
            DepthMode::Layer
        } else {
            DepthMode::Opaque
        }
    }
}

/// A texture, and the light table that it is under.
pub type LitKey = (TextureId, Option<ColormapId>);

/// Where a picture lies on the screen. It repeats.
#[derive(Clone, Copy)]
pub struct Mapping<'a> {
    pub picture: &'a Picture,
    /// One over the depth.
    pub inverse_depth: Gradient,
    /// The position across the picture over the depth, in whole pictures.
    pub u: Gradient,
    /// The position down it, likewise.
    pub v: Gradient,
}

impl<'a> Mapping<'a> {
    /// `u` and `v` are texels over the depth.
    #[inline]
    pub fn new(picture: &'a Picture, inverse_depth: Gradient, u: Gradient, v: Gradient) -> Self {
        let scaled = |texel: Gradient, size: u16| {
            (texel + inverse_depth * TEXEL_BIAS) * f64::from(size).recip()
        };
        Self {
            picture,
            inverse_depth,
            u: scaled(u, picture.width()),
            v: scaled(v, picture.height()),
        }
    }

    /// Whether each screen column shows one texel column at one depth.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.inverse_depth.per_y == 0.0 && self.u.per_y == 0.0
    }
}

/// Which row of the light table to use.
#[derive(Clone, Copy)]
pub enum Light {
    Row(u8),
    Fading(Shade, Falloff),
}

impl Light {
    #[inline]
    pub fn row(self, inverse_depth: f32) -> u8 {
        match self {
            Self::Row(row) => row,
            Self::Fading(shade, falloff) => shade.row(falloff, inverse_depth),
        }
    }

    pub fn fading(shade: Shade, falloff: Falloff) -> Self {
        if shade.darkness == 0 { Self::Row(0) } else { Self::Fading(shade, falloff) }
    }
}

/// What happens to the pixel that is already there.
#[derive(Clone, Copy)]
pub enum BlendOp<'a> {
    Replace,
    Blend(&'a BlendTable),
    /// It is lit again, and the texture plays no part.
    Fog,
}

impl<'a> BlendOp<'a> {
    pub fn new(blend: Blend, table: impl FnOnce(Blend) -> &'a BlendTable) -> Self {
        match blend.mode {
            _ if blend.is_opaque() => Self::Replace,
            BlendMode::Fog => Self::Fog,
            _ => Self::Blend(table(blend)),
        }
    }
}

/// How a flat ripples.
#[derive(Clone, Copy)]
pub struct RippleMapping {
    /// The eye's height over the flat.
    pub clearance: f64,
    /// The shift across and down per unit of the wave, in whole pictures.
    pub direction: [f32; 2],
    /// Whether the flat has no slope.
    pub level: bool,
}
