//! Floor-over-floor blocks.

use bitflags::bitflags;

use super::{LineId, SectorId, Tag};
use crate::graphics::BlendMode;
use crate::math::Fixed;

bitflags! {
    /// How a FOF blocks, draws and shades, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FofFlags: u32 {
        /// Without this the FOF does nothing at all.
        const EXISTS = 1;
        /// Solid to players.
        const BLOCK_PLAYER = 1 << 1;
        /// Solid to everything else.
        const BLOCK_OTHERS = 1 << 2;
        /// The sides are drawn.
        const RENDER_SIDES = 1 << 3;
        /// Its top and bottom are drawn.
        const RENDER_PLANES = 1 << 4;
        /// Water.
        const SWIMMABLE = 1 << 5;
        /// Casts no shadow.
        const NO_SHADE = 1 << 6;
        /// Hides the sides of ordinary FOFs that touch it.
        const CUT_SOLIDS = 1 << 7;
        /// Hides the sides of `EXTRA` FOFs that touch it.
        const CUT_EXTRA = 1 << 8;
        /// Its light splits sprites.
        const CUT_SPRITES = 1 << 9;
        /// Its planes are drawn from inside too.
        const BOTH_PLANES = 1 << 10;
        /// See-through, as far as cutting goes.
        const EXTRA = 1 << 11;
        /// Blends by its alpha.
        const TRANSLUCENT = 1 << 12;
        /// Has no texture, and lights what is behind it again.
        const FOG = 1 << 13;
        /// Its planes are drawn only from inside.
        const INVERT_PLANES = 1 << 14;
        /// Its sides are drawn from inside too.
        const ALL_SIDES = 1 << 15;
        /// Its sides are drawn only from inside.
        const INVERT_SIDES = 1 << 16;
        /// Its shadow ends at its bottom.
        const DOUBLE_SHADOW = 1 << 17;
        /// Floats on water.
        const FLOAT_BOB = 1 << 18;
        /// Does not come back after crumbling.
        const NO_RETURN = 1 << 19;
        /// Falls once stood on.
        const CRUMBLE = 1 << 20;
        /// Water that is goo, or a Mario block that is a brick.
        const GOO = 1 << 21;
        /// A block to hit from below.
        const MARIO = 1 << 22;
        /// Can be broken.
        const BUSTABLE = 1 << 23;
        /// Objects sink into it.
        const QUICKSAND = 1 << 24;
        /// Its bottom is intangible.
        const PLATFORM = 1 << 25;
        /// Its top is intangible.
        const REVERSE_PLATFORM = 1 << 26;
        /// The top and bottom ripple like water.
        const RIPPLE = 1 << 27;
        /// Its shadow changes the colormap but not the light.
        const COLORMAP_ONLY = 1 << 28;
        /// Objects rebound from it.
        const BOUNCY = 1 << 29;
        /// The top and bottom have see-through holes.
        const SPLAT = 1 << 30;

        /// Solid to everything.
        const SOLID = Self::BLOCK_PLAYER.bits() | Self::BLOCK_OTHERS.bits();
        /// Sides and planes are drawn.
        const RENDER_ALL = Self::RENDER_SIDES.bits() | Self::RENDER_PLANES.bits();
        /// Hides the sides of every FOF that touches it.
        const CUT_LEVEL = Self::CUT_SOLIDS.bits() | Self::CUT_EXTRA.bits();
    }
}

/// A block that hangs inside a sector.
///
/// It has no heights of its own. Its top and bottom are the control sector's ceiling and floor,
/// and its sides wear the control line's middle texture.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Fof {
    /// The sector that gives it heights, flats, light and effects.
    pub control: SectorId,
    /// The line whose special made it.
    pub line: LineId,
    /// The sector that it stands in.
    pub target: SectorId,
    /// How it blocks, draws and shades.
    pub flags: FofFlags,
    /// Its opacity, if it is translucent.
    pub alpha: u8,
    /// How it blends, if it is translucent.
    pub blend_mode: BlendMode,
    /// Its flags when the level began, which a fade restores.
    pub spawn_flags: FofFlags,
    /// How it breaks, if it is bustable.
    pub bustable: Bustable,
    /// How far a player sinks in a second, if it is quicksand.
    pub sink_speed: Fixed,
    /// The share of its speed that a player in quicksand keeps each tic.
    pub friction: Fixed,
    /// The share of its speed with which a player rebounds, if it does.
    pub bounce: Option<Fixed>,
}

/// What it takes to break a FOF.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Toughness {
    /// Any contact.
    #[default]
    Touch,
    /// A spin or a jump.
    Spin,
    /// A spin along the ground.
    Regular,
    /// A character who can break walls.
    Strong,
}

/// How a bustable FOF breaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bustable {
    /// What a player needs to break it.
    pub toughness: Toughness,
    /// Whether pushables break it too.
    pub by_pushables: bool,
    /// Whether it breaks only when hit from below.
    pub only_from_below: bool,
    /// The executor tag that breaking it runs.
    pub trigger_tag: Option<Tag>,
}

impl Fof {
    /// Whether it is there at present.
    pub fn exists(&self) -> bool {
        self.flags.contains(FofFlags::EXISTS)
    }
}
