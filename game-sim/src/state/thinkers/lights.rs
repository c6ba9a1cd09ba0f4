//! Thinkers that change light and colour.

use std::hash::Hash;

use engine_core::graphics::Colormap;
use engine_core::level::SectorId;
use engine_core::math::Fixed;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Range {
    pub low: i32,
    pub high: i32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) enum Pattern {
    Glow { step: i32 },
    Flicker { period: i32, wait: i32 },
    Strobe { tics: [i32; 2], wait: i32 },
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Pulse {
    pub sector: SectorId,
    pub range: Range,
    pub pattern: Pattern,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct LightFade {
    pub sector: SectorId,
    pub light: Fixed,
    pub step: Fixed,
    pub goal: i16,
    pub tics_left: i32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct ColormapFade {
    pub sector: SectorId,
    pub from: Colormap,
    pub to: Colormap,
    pub tics: i32,
    pub age: i32,
}
