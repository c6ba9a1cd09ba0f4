//! An object as a renderer sees it.

use bitflags::bitflags;
use glam::{DVec2, DVec3};

use crate::graphics::{Blend, SpriteId};
use crate::level::SectorId;
use crate::math::Angle;

/// How a sprite's picture is placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteShape {
    /// Parallel to the screen.
    #[default]
    Upright,
    /// A vertical sheet along the object's angle.
    Paper,
    /// Lying level.
    Floor,
}

/// How a sprite answers to light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brightness {
    /// Lit by its sector.
    #[default]
    Lit,
    /// Lit, but at least half bright.
    Semi,
    /// Always bright.
    Full,
    /// Always dark.
    Dark,
}

/// Replaces a run of palette colours before lighting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recolour {
    /// The first index replaced; usually 96.
    pub start: u8,
    /// The colours that take the place of that index and the next fifteen.
    pub ramp: [u8; 16],
}

impl Recolour {
    /// The colour that `index` becomes.
    #[inline]
    pub fn apply(&self, index: u8) -> u8 {
        *self.ramp.get(usize::from(index.wrapping_sub(self.start))).unwrap_or(&index)
    }
}

bitflags! {
    /// Options of a sprite.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct SpriteFlags: u16 {
        /// The picture is flipped left to right.
        const FLIP_X = 1;
        /// The picture is upside down, and hangs from the object's head.
        const FLIP_Y = 1 << 1;
        /// The whole object is mirrored: its rotations run the other way and are flipped.
        const MIRRORED = 1 << 2;
        /// The sprite's offset replaces the picture's own.
        const ABSOLUTE_OFFSET = 1 << 3;
        /// The sprite's offset is negated along with a flip.
        const FLIP_OFFSET = 1 << 4;
        /// Sectors' colormaps do not tint it.
        const NO_COLORMAP = 1 << 5;
        /// A floor sprite keeps the object's angle instead of turning with the view.
        const FIXED_ANGLE = 1 << 6;
    }
}

/// One visible object.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The middle of the object's underside.
    pub position: DVec3,
    /// The sector under that point.
    pub sector: SectorId,
    /// The way the object faces.
    pub angle: Angle,
    /// The object's radius, which sizes its shadow.
    pub radius: f64,
    /// The object's height.
    pub height: f64,
    /// The set of frames.
    pub sprite: SpriteId,
    /// Which of them.
    pub frame: u8,
    /// How the picture is placed.
    pub shape: SpriteShape,
    /// Flips and other options.
    pub flags: SpriteFlags,
    /// Map units per texel.
    pub scale: DVec2,
    /// Texels added to the picture's origin.
    pub offset: DVec2,
    /// The picture's turn, anticlockwise.
    pub roll: Angle,
    /// How it answers to light.
    pub brightness: Brightness,
    /// How it mixes with its background.
    pub blend: Blend,
    /// The object's colour.
    pub recolour: Option<Recolour>,
    /// Of sprites at one depth, the higher priority is in front.
    pub priority: i32,
    /// The size of its drop shadow against its radius; 0 is none.
    pub shadow_scale: f64,
}

impl Sprite {
    /// A plain upright sprite for an object the size of a player.
    pub fn new(position: DVec3, sector: SectorId, sprite: SpriteId, frame: u8) -> Self {
        Self {
            position,
            sector,
            angle: Angle::ZERO,
            radius: 16.0,
            height: 48.0,
            sprite,
            frame,
            shape: SpriteShape::Upright,
            flags: SpriteFlags::empty(),
            scale: DVec2::ONE,
            offset: DVec2::ZERO,
            roll: Angle::ZERO,
            brightness: Brightness::Lit,
            blend: Blend::OPAQUE,
            recolour: None,
            priority: 0,
            shadow_scale: 0.0,
        }
    }
}
