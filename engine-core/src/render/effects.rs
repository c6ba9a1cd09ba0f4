//! Rippling water, and effects on the whole picture.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2, UVec2};

use super::{Camera, Size, View};
use crate::math::{Angle, trig};

/// Radians in one step of SRB2's sine table, in which it states the speeds of waves.
const WAVE_STEP: f64 = TAU / 8192.0;

/// The wobble of a flat that is water. Each screen row slides sideways by its own amount.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ripple {
    /// The angle by which the flat is turned, in radians.
    pub rotation: f64,
}

impl Ripple {
    /// The wave's cycles in each tic.
    pub const TURNS_PER_TIC: f64 = 140.0 * WAVE_STEP / TAU;
    /// Its cycles in each unit of depth.
    pub const TURNS_PER_UNIT: f64 = 128.0 * WAVE_STEP / TAU;
    /// Its height is this, over the sum of the depth and [`Ripple::DAMPING`].
    pub const SIZE: f64 = 2048.0;
    /// The depth at which it has lost half its height.
    pub const DAMPING: f64 = 128.0;

    /// The wave's height in a row where a level plane through the flat, under the eye, is at
    /// `depth`. If the flat blends and has no holes, its background comes from that many rows down.
    pub fn wave(time: f64, depth: f64) -> f64 {
        let turns = Self::TURNS_PER_TIC * time + Self::TURNS_PER_UNIT * depth;
        trig::sin(TAU * turns) * Self::SIZE / (Self::DAMPING + depth)
    }

    /// The shift in texels for each unit of [`Ripple::wave`].
    pub fn direction(self, camera: &Camera) -> DVec2 {
        self.direction_looking(camera.forward)
    }

    /// The same for any camera that looks along `forward`. It turns with the camera.
    pub fn direction_looking(self, forward: DVec2) -> DVec2 {
        trig::direction(self.rotation).rotate(forward).perp()
    }
}

/// Changes to the finished view. The overlay is drawn afterwards, and only the flash tints it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenEffects {
    /// Rows sway, as seen through water.
    pub underwater: bool,
    /// Scattered rows jump sideways.
    pub heat_wave: bool,
    /// The picture is upside down.
    pub flipped: bool,
    /// How far the camera leans to its right, which turns the picture anticlockwise.
    pub roll: Angle,
    /// Which of the game's palettes to show; 0 is the normal one.
    pub flash: u8,
}

impl ScreenEffects {
    /// Whether any pixel moves.
    pub fn distorts(self) -> bool {
        self.underwater || self.heat_wave || self.flipped || self.roll != Angle::ZERO
    }

    /// How many times as wide a picture must be drawn for its corners to stay filled as it rolls.
    fn roll_margin(self, size: Size) -> f64 {
        let lean = trig::direction(self.roll.to_radians()).abs();
        let aspect = f64::from(size.width()) / f64::from(size.height());
        lean.x + lean.y * aspect.max(aspect.recip())
    }

    /// The view to draw, so that things have their usual size once it has been rolled.
    pub fn widened(self, view: &View) -> View {
        if self.roll == Angle::ZERO {
            return *view;
        }
        let slant = trig::tan((view.fov / 2.0).to_radians()) * self.roll_margin(view.size);
        View { fov: 2.0 * trig::atan(slant).to_degrees(), ..*view }
    }

    /// The roll of a picture of that view.
    pub fn rolling(self, size: Size) -> Roll {
        let turn = trig::direction(self.roll.to_radians()) / self.roll_margin(size);
        Roll { turn: (turn * f64::from(1 << Roll::BITS)).round().as_ivec2(), size }
    }

    /// Where row `y` of a picture `height` rows tall is read from: how many columns to the
    /// right, held within the picture, and which row.
    pub fn source(self, y: u32, height: u32, time: u32) -> (i32, u32) {
        let row = if self.flipped { height - 1 - y } else { y };
        let shift = if self.underwater {
            let phase = 128.0 * f64::from(time) + 22.0 * f64::from(y);
            (5.0 * trig::sin(WAVE_STEP * phase)).floor() as i32
        } else if self.heat_wave && scramble(y.wrapping_add(time)).is_multiple_of(8) {
            -(height.div_ceil(200) as i32)
        } else {
            0
        };
        (shift, row)
    }
}

/// A turn of the picture about its middle, in whole numbers so that all renderers agree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Roll {
    /// The cosine and sine, made smaller by the margin, with [`Roll::BITS`] bits of fraction.
    pub turn: IVec2,
    size: Size,
}

impl Roll {
    /// The precision of [`Roll::turn`].
    pub const BITS: u32 = 14;

    /// The pixel of the view that a pixel of the picture shows.
    #[inline]
    pub fn source(self, pixel: UVec2) -> UVec2 {
        let size = UVec2::new(self.size.width(), self.size.height()).as_ivec2();
        let half_pixels = 2 * pixel.as_ivec2() + 1 - size;
        let source = (self.turn.rotate(half_pixels) + (size << Self::BITS)) >> (Self::BITS + 1);
        source.clamp(IVec2::ZERO, size - 1).as_uvec2()
    }
}

/// Stateless noise, so that pictures never depend on the game's random numbers or on each other.
pub(super) fn scramble(seed: u32) -> u32 {
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B1);
    mix(mix(seed.wrapping_add(1))) >> 8
}
