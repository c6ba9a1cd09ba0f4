//! Floors, ceilings, and the tops and bottoms of FOFs and polyobjects.

use std::hash::{BuildHasher, Hash, Hasher};

use glam::{DAffine2, DVec2, DVec3};

use crate::graphics::{Blend, TextureId};
use crate::level::{FofId, Level, Plane, PlaneKind, Portal};
use crate::math::trig;
use crate::render::{Falloff, Field, Ripple, Scene, Shade};

/// The height of a plane everywhere on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Height {
    /// The rise per unit east and north.
    pub slope: DVec2,
    /// The height at the origin of the map.
    pub base: f64,
}

impl Height {
    /// A level plane.
    pub(crate) const fn level(base: f64) -> Self {
        Self { slope: DVec2::ZERO, base }
    }

    /// The height of one of a level's planes.
    pub fn of(plane: &Plane, level: &Level) -> Self {
        plane.slope.map_or(Self::level(plane.height.to_f64()), |slope| {
            let equation = level.slopes[slope].equation;
            Self { slope: equation.truncate(), base: equation.z }
        })
    }

    /// The height at `point`.
    #[inline]
    pub fn at(self, point: DVec2) -> f64 {
        self.slope.dot(point) + self.base
    }

    /// Whether it is the same everywhere.
    #[inline]
    pub fn is_level(self) -> bool {
        self.slope == DVec2::ZERO
    }

    /// How far above the plane each point is.
    #[inline]
    pub fn clearance(self) -> Field {
        Field { slope: (-self.slope).extend(1.0), base: -self.base }
    }
}

/// The side from which a flat is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Facing {
    /// From above, like a floor.
    #[default]
    Up,
    /// From below, like a ceiling.
    Down,
}

/// What a flat shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    /// A texture, before animation.
    Texture(TextureId),
    /// Another view. A sky is [`Portal::Skybox`], whether or not the level has a skybox.
    Portal(Portal),
}

impl Fill {
    /// What a sky plane shows.
    pub const SKY: Self = Self::Portal(Portal::Skybox);
}

impl Default for Fill {
    fn default() -> Self {
        Self::SKY
    }
}

/// One face of a plane, with everything needed to colour it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flat {
    /// Where it is.
    pub height: Height,
    /// The side from which it is seen.
    pub facing: Facing,
    /// What it shows.
    pub fill: Fill,
    /// From a point on the map to a texel. Both coordinates wrap.
    pub mapping: DAffine2,
    /// The light level and colormap that the surface is drawn with.
    pub shade: Shade,
    /// Whether the level gave it a slope, even a level one. Light fades differently on those.
    pub sloped: bool,
    /// How it mixes with its background.
    pub blend: Blend,
    /// Whether holes in the texture are left out.
    pub masked: bool,
    /// Its wobble, if it is water.
    pub ripple: Option<Ripple>,
    /// Whether it passes through another flat within its sector, so that no one order of
    /// drawing is right for the two.
    pub tangled: bool,
    /// The FOF that it is a face of, and which of the control sector's planes it is.
    pub block: Option<(FofId, PlaneKind)>,
    /// A hash of its looks, by which a flat that spans many sectors is known again.
    pub key: u64,
}

impl Flat {
    /// An opaque face of `plane`. [`Flat::sealed`] finishes it.
    pub(super) fn new(scene: &Scene, plane: &Plane, facing: Facing, shade: Shade) -> Self {
        let fill = match plane.portal {
            Some(portal) => Fill::Portal(portal),
            None if scene.assets.is_sky(plane.texture) => Fill::SKY,
            None => Fill::Texture(plane.texture),
        };
        let scale = plane.scale.to_f64();
        let slide = (plane.offset.to_f64() / scale).map(|n| if n.is_finite() { n } else { 0.0 });
        let mapping = DAffine2::from_scale(scale)
            * trig::rotation(-plane.rotation.to_radians())
            * DAffine2::from_scale_angle_translation(DVec2::new(1.0, -1.0), 0.0, slide);
        let (height, sloped) = (Height::of(plane, scene.level), plane.slope.is_some());
        Self { height, facing, fill, mapping, shade, sloped, ..Self::default() }
    }

    /// The same flat with its key worked out.
    pub(super) fn sealed(self) -> Self {
        let Height { slope, base } = self.height;
        let ripple = self.ripple.map_or(f64::NAN, |ripple| ripple.rotation);
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        [slope.x, slope.y, base, ripple].map(f64::to_bits).hash(&mut hasher);
        self.mapping.to_cols_array().map(f64::to_bits).hash(&mut hasher);
        (self.facing, self.fill, self.shade, self.blend).hash(&mut hasher);
        [self.sloped, self.masked, self.tangled].hash(&mut hasher);
        Self { key: hasher.finish(), ..self }
    }

    /// Whether an eye there sees this face.
    #[inline]
    pub fn faces(&self, eye: DVec3) -> bool {
        let height = self.height.at(eye.truncate());
        match self.facing {
            Facing::Up => eye.z > height,
            Facing::Down => eye.z < height,
        }
    }

    /// How its light fades.
    pub fn falloff(&self) -> Falloff {
        if self.sloped { Falloff::SLOPE } else { Falloff::Stepped }
    }

    /// The texel column and row at each point.
    pub fn texel_fields(&self) -> [Field; 2] {
        [0, 1].map(|axis| Field {
            slope: self.mapping.matrix2.row(axis).extend(0.0),
            base: self.mapping.translation[axis],
        })
    }
}
