//! Thinkers that move floors and ceilings.

use std::hash::Hash;

use engine_core::graphics::TextureId;
use engine_core::level::{PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;

/// How a plane is to move.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Step {
    pub speed: Fixed,
    pub goal: Fixed,
    /// A goal that lies the other way is reached at once.
    pub up: bool,
    pub squeeze: Squeeze,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct PlaneMover {
    pub sector: SectorId,
    pub plane: PlaneKind,
    pub step: Step,
    pub flat: Option<TextureId>,
    pub then: Tag,
    /// Whether it keeps other movers off the plane even after arriving.
    pub stays: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct StartShuttles {
    pub tag: Tag,
    pub planes: &'static [PlaneKind],
    /// The two ends of the way, each with the speed towards it. The first is first.
    pub ends: [(SectorId, Fixed); 2],
    /// Whether it slows down near the ends.
    pub eases: bool,
    pub first_wait: i32,
    pub wait: i32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Shuttle {
    pub plan: StartShuttles,
    pub sector: SectorId,
    pub plane: PlaneKind,
    pub step: Step,
    pub base_speed: Fixed,
    pub wait: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Jaws {
    Ceiling,
    /// A ceiling that first opens to its highest neighbour, at this speed.
    RisingCeiling(Fixed),
    /// A floor that rises to this sector's ceiling, and sinks to its floor.
    Floor(SectorId),
    Both,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Crush {
    pub tag: Tag,
    pub jaws: Jaws,
    pub closing_speed: Fixed,
    pub opening_speed: Fixed,
    pub repeats: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Crusher {
    pub plan: Crush,
    pub sector: SectorId,
    pub open: Fixed,
    pub shut: Fixed,
    pub speed: Fixed,
    pub closing: bool,
    /// False for a floor that starts above its goal, and so only sinks to it.
    pub reopens: bool,
}

/// Makes planes move whenever a control sector's floor does.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Follow {
    pub tag: Tag,
    pub planes: &'static [PlaneKind],
    pub control: SectorId,
    pub ratio: Fixed,
    pub reversed: bool,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Follower {
    pub plan: Follow,
    pub sector: SectorId,
    pub seen: Fixed,
}

/// A sector that falls or rises for ever, starting again each time it has passed a limit.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Cascade {
    pub sector: SectorId,
    pub start: [Fixed; 2],
    pub speed: Fixed,
    pub up: bool,
    pub limit: Fixed,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Platform {
    pub sector: SectorId,
    pub top_speed: Fixed,
    pub up: bool,
    /// The floor and ceiling heights at the start of this leg, and at its end.
    pub from: [Fixed; 2],
    pub to: [Fixed; 2],
    pub wait: i32,
    /// How long it rests at each end, if it goes more than one way.
    pub turn_wait: Option<i32>,
}

/// What a moving plane does to objects that no longer fit, beyond crushing those under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Squeeze {
    /// Nothing more.
    Harmless,
    /// It hurts them, as a crusher does.
    Hurts,
}
