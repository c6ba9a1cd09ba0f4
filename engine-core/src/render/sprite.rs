//! An object as a renderer sees it.

use bitflags::bitflags;
use glam::{DVec2, DVec3};

use super::cutout::Circle;
use crate::graphics::{Assets, Blend, RemapId, SpriteId};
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
        /// The sprite's offset is negated when the picture is flipped left to right.
        const FLIP_OFFSET = 1 << 4;
        /// Sectors' colormaps do not tint it.
        const NO_COLORMAP = 1 << 5;
        /// A floor sprite keeps the object's angle instead of turning with the view.
        const FIXED_ANGLE = 1 << 6;
        /// In the air it keeps its drop shadow under any lighting, to show what it is over.
        const MARKS_LANDING = 1 << 7;
        /// It casts a shadow in baked lighting, whether or not it has a drop shadow.
        const CASTS_SHADOW = 1 << 8;
        /// It casts none, even if it has a drop shadow.
        const CASTS_NO_SHADOW = 1 << 9;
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
    /// The texel that it turns about, in place of the frame's own.
    pub pivot: Option<[i16; 2]>,
    /// How much a sprite that lies level rises for each unit east, and for each unit north.
    pub tilt: DVec2,
    /// How it answers to light.
    pub brightness: Brightness,
    /// How it mixes with its background.
    pub blend: Blend,
    /// The object's colour, or any other change to its colours before they are lit.
    pub recolour: Option<RemapId>,
    /// Of sprites at one depth, the higher priority is in front.
    pub priority: i32,
    /// The size of its drop shadow against its radius; 0 is none.
    pub shadow_scale: f64,
    /// The way that its cast shadow falls, whatever the lights say.
    pub shadow_direction: Option<DVec3>,
    /// The light that it carries.
    pub glow: Option<Glow>,
    /// A number that stays with the object from frame to frame, so that its light and shadow can
    /// change smoothly. Zero is an object with no past.
    pub identity: u64,
}

/// A light that moves with an object. Only baked lighting shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glow {
    /// How far it is to the right of the object's middle, as seen, and how far above.
    pub offset: DVec2,
    /// The colour that it throws on its surroundings.
    pub colour: [u8; 3],
    /// How far it reaches; 0 lights nothing.
    pub radius: f64,
    /// The colour of the halo around it.
    pub corona_colour: [u8; 3],
    /// The radius of that halo; 0 is none.
    pub corona_radius: f64,
    /// Whether it is the engine's guess, which a map that is lit by its own lights alone leaves out.
    pub is_automatic: bool,
}

/// An object that stays where its map puts it, so that its shadow and its light can be baked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// The editor number of its thing.
    pub kind: u16,
    /// How it looks at first.
    pub sprite: Sprite,
}

/// What holds a sprite's picture, its drop shadow, and any part that leans towards the eye.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub circle: Circle,
    /// The shadow may be any distance below.
    pub heights: [f64; 2],
}

impl Prop {
    /// A prop for a thing of this editor number.
    pub fn new(kind: u16, sprite: Sprite) -> Self {
        Self { kind, sprite }
    }
}

impl Glow {
    /// A light in the middle of its object, with a small halo of its own colour.
    pub fn new(colour: [u8; 3], radius: f64) -> Self {
        let (offset, corona_radius) = (DVec2::ZERO, radius / 6.0);
        Self { offset, colour, radius, corona_colour: colour, corona_radius, is_automatic: false }
    }
}

impl Sprite {
    /// SRB2 raises every sprite by this many texels.
    pub(super) const LIFT: f64 = 4.0;
    /// How far a buried part may lean towards the eye, in radii. Further and it could show under
    /// walls.
    pub(super) const LEAN: f64 = 3.0;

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
            pivot: None,
            tilt: DVec2::ZERO,
            brightness: Brightness::Lit,
            blend: Blend::OPAQUE,
            recolour: None,
            priority: 0,
            shadow_scale: 0.0,
            shadow_direction: None,
            glow: None,
            identity: 0,
        }
    }

    #[inline]
    pub(super) fn extent(&self, assets: &Assets) -> Extent {
        let picture = self.picture_reach(assets);
        let ground = self.radius.abs() * (Self::LEAN + self.shadow_scale.abs());
        let circle = Circle { centre: self.position.truncate(), radius: picture.max(ground) };
        Extent { circle, heights: self.heights(picture) }
    }

    #[inline]
    fn heights(&self, picture_reach: f64) -> [f64; 2] {
        let steepness = if self.shape == SpriteShape::Floor { self.tilt.length() } else { 0.0 };
        let reach = picture_reach * (1.0 + 2.0 * steepness);
        let hang = if self.flags.contains(SpriteFlags::FLIP_Y) { self.height } else { 0.0 };
        let [bottom, top] = [-reach, reach].map(|reach| self.position.z + hang + reach);
        if self.shadow_scale == 0.0 {
            return [bottom.min(self.position.z - reach), top.max(self.position.z + reach)];
        }
        let shadow = self.height.abs() / 2.0 + 2.0 * (self.radius * self.shadow_scale).abs();
        [f64::NEG_INFINITY, top.max(self.position.z + shadow.max(reach))]
    }

    #[inline]
    fn picture_reach(&self, assets: &Assets) -> f64 {
        // Another origin, or a roll about a pivot, moves a texel by at most twice the reach.
        let is_plain =
            self.roll == Angle::ZERO && !self.flags.contains(SpriteFlags::ABSOLUTE_OFFSET);
        let reach = assets.sprite_frame(self.sprite, self.frame).reach(|id| assets.patch(id));
        let pivot = self.pivot.map_or(0.0, |pivot| DVec2::from(pivot.map(f64::from)).length());
        let texels = if is_plain { reach } else { 4.0 * (reach + pivot) }
            + Self::LIFT
            + self.offset.abs().element_sum();
        texels * self.scale.abs().max_element()
    }
}
