//! Thinkers that work on FOFs.

use std::hash::Hash;

use engine_core::level::{FofId, LineId, SectorId, Tag};
use engine_core::math::Fixed;

use crate::definitions::SoundId;

/// How an executor names FOFs: by the tags of their sectors and of their control sectors.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct FofTags {
    pub targets: Tag,
    pub controls: Tag,
}

/// Sets a block bobbing whenever it is not where the water would have it.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Float(pub FofId);

#[derive(Clone, Debug, Hash)]
pub(crate) struct Bob {
    pub control: SectorId,
    pub targets: Vec<SectorId>,
    /// Twice its speed downwards.
    pub sinking: Fixed,
    pub buoyancy: Fixed,
    /// Whether it was last seen under its resting height.
    pub is_low: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Riser {
    pub line: LineId,
    pub control: SectorId,
    /// The range of its top.
    pub lowest: Fixed,
    pub highest: Fixed,
    pub speed: Fixed,
    pub sinks: bool,
    pub needs_spin_dash: bool,
    pub spring: Option<RiserSpring>,
}

/// The give of a block that shakes when landed on, and then sinks ever faster.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct RiserSpring {
    pub tics_shaken: i32,
    pub extra_speed: Fixed,
}

/// Shows whether a block is full or empty.
#[derive(Clone, Debug, Hash)]
pub(crate) struct MarioFace(pub FofId);

#[derive(Clone, Debug, Hash)]
pub(crate) struct MarioHop {
    pub control: SectorId,
    pub home: [Fixed; 2],
    pub up: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum ThwompPhase {
    Watching,
    Falling,
    Rising,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Thwomp {
    pub line: LineId,
    pub control: SectorId,
    /// The heights of its bottom and top when it is up.
    pub home: [Fixed; 2],
    pub fall_speed: Fixed,
    pub rise_speed: Fixed,
    pub sound: Option<SoundId>,
    pub phase: ThwompPhase,
    pub wait: i32,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct FofFade {
    pub fofs: FofTags,
    pub alpha: i32,
    pub relative: bool,
    pub overrides: bool,
    /// Steps of alpha per tic, or the number of tics.
    pub pace: i32,
    pub pace_is_tics: bool,
    pub changes_collision: bool,
    pub is_ghost: bool,
    pub changes_translucency: bool,
    pub changes_existence: bool,
    pub changes_light: bool,
    pub changes_colormap: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct FofFader {
    pub plan: FofFade,
    pub fof: FofId,
    pub from: i32,
    pub to: i32,
    pub tics: i32,
    pub age: i32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Blinker {
    pub fofs: Vec<FofId>,
    pub tics_on: i32,
    pub tics_off: i32,
    /// Added to the first time that it is off.
    pub delay: i32,
    pub sound: Option<SoundId>,
    pub is_on: bool,
    pub wait: i32,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Laser {
    pub line: LineId,
    pub spares_bosses: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Crumbler {
    pub line: LineId,
    pub control: SectorId,
    pub home: [Fixed; 2],
    pub alpha: u8,
    pub falls_up: bool,
    pub floats: bool,
    pub returns: bool,
    pub speed: Fixed,
    pub age: u32,
}
