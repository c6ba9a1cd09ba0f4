//! Everything that a renderer may draw.

use std::any::Any;

use glam::DVec3;

use super::{Quad, ScreenEffects, Sprite, SpriteList};
use crate::graphics::{Assets, Blend, Colours, PatchId};
use crate::level::{Face, Level, LineId, SectorId, Weather};

/// One moment of a level, ready to draw.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The geometry as it stands at this moment.
    pub level: &'a Level,
    /// The pictures and colour tables that the level was loaded with.
    pub assets: &'a Assets,
    /// Tics since the level began.
    pub time: u32,
    /// How far the moment is into the next tic, from 0 to 1.
    pub fraction: f64,
    /// The objects.
    pub sprites: &'a [Sprite],
    /// Marks on walls and floors.
    pub splats: &'a [Splat],
    /// What falls from the sky.
    pub weather: Weather,
    /// Changes to the finished view.
    pub effects: ScreenEffects,
    /// Flat drawing on top.
    pub overlay: &'a [Quad],
    /// Light that a backend has prepared for this level. Other backends ignore it.
    pub lighting: Option<&'a (dyn Any + Send + Sync)>,
    /// The list that `sprites` came from.
    pub(super) sprite_list: Option<&'a SpriteList>,
}

impl<'a> Scene<'a> {
    /// The bare level at its start: no objects, weather or effects.
    pub fn new(level: &'a Level, assets: &'a Assets) -> Self {
        Self {
            level,
            assets,
            time: 0,
            fraction: 0.0,
            sprites: &[],
            splats: &[],
            weather: Weather::Clear,
            effects: ScreenEffects::default(),
            overlay: &[],
            lighting: None,
            sprite_list: None,
        }
    }

    /// The palettes and tables that this level uses.
    pub fn colours(&self) -> &'a Colours {
        self.assets.colours(self.level.header.palette)
    }

    /// Tics since the level began, with the fraction.
    pub fn smooth_time(&self) -> f64 {
        f64::from(self.time) + self.fraction
    }
}

/// A decal: a picture that lies on a wall or a floor, one texel to the map unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Splat {
    /// The middle of the picture, which is moved onto the surface.
    pub position: DVec3,
    /// What it lies on.
    pub surface: SplatSurface,
    /// The picture.
    pub patch: PatchId,
    /// How it mixes with the surface.
    pub blend: Blend,
}

impl Splat {
    /// An opaque splat.
    pub fn new(position: DVec3, surface: SplatSurface, patch: PatchId) -> Self {
        Self { position, surface, patch, blend: Blend::OPAQUE }
    }
}

/// What a [`Splat`] lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplatSurface {
    /// One side of a line. The splat is cut off at the line's ends.
    Wall(LineId, Face),
    /// A sector's floor, slope included.
    Floor(SectorId),
}
