//! The sky, rippling water, and effects on the whole picture.

use std::f64::consts::TAU;

use glam::DVec2;

use super::{Camera, Scene};
use crate::graphics::TextureId;
use crate::level::Game;

/// Radians in one step of SRB2's sine table, in which it states the speeds of waves.
const WAVE_STEP: f64 = TAU / 8192.0;

/// How the sky texture wraps around a camera. It is never lit.
#[derive(Clone, Copy, Debug)]
pub struct Sky {
    /// The texture, with animation applied.
    pub texture: TextureId,
    camera: Camera,
    heading: f64,
    horizon_texel: f64,
}

impl Sky {
    /// The columns of the texture that go once around the horizon.
    pub const TEXELS_PER_TURN: f64 = 1024.0;
    /// A texel is one pixel tall in the middle of a screen with this focal length.
    const NATIVE_FOCAL: f64 = 160.0;
    const DOOM_HORIZON_TEXEL: u16 = 100;

    /// The sky of `scene` as `camera` sees it.
    pub fn new(scene: &Scene, camera: &Camera) -> Self {
        let texture = scene.assets.animated(scene.level.sky, scene.time);
        let horizon_texel = match scene.level.game {
            Game::Doom => Self::DOOM_HORIZON_TEXEL,
            Game::Srb2 => scene.assets.texture(texture).height() / 2,
        };
        let heading = camera.forward.to_angle().rem_euclid(TAU);
        Self { texture, camera: *camera, heading, horizon_texel: horizon_texel.into() }
    }

    /// For screen column `x`: the texture's column, its row at the top of the screen, and its
    /// rows per pixel. Both coordinates wrap.
    pub fn column(&self, x: f64) -> (i32, f64, f64) {
        let Camera { centre, focal, .. } = self.camera;
        let across = (centre.x - x) / focal;
        let turns = ((self.heading + across.atan()) / TAU).rem_euclid(1.0);
        let step = Self::NATIVE_FOCAL / (focal * (1.0 + across * across).sqrt());
        (-((turns * Self::TEXELS_PER_TURN) as i32), self.horizon_texel - centre.y * step, step)
    }
}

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
        (TAU * turns).sin() * Self::SIZE / (Self::DAMPING + depth)
    }

    /// The shift in texels for each unit of [`Ripple::wave`].
    pub fn direction(self, camera: &Camera) -> DVec2 {
        self.direction_looking(camera.forward)
    }

    /// The same for any camera that looks along `forward`. It turns with the camera.
    pub fn direction_looking(self, forward: DVec2) -> DVec2 {
        DVec2::from_angle(self.rotation).rotate(forward).perp()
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
    /// Which of the game's palettes to show; 0 is the normal one.
    pub flash: u8,
}

impl ScreenEffects {
    /// Whether any pixel moves.
    pub fn distorts(self) -> bool {
        self.underwater || self.heat_wave || self.flipped
    }

    /// Where row `y` of a picture `height` rows tall is read from: how many columns to the
    /// right, held within the picture, and which row.
    pub fn source(self, y: u32, height: u32, time: u32) -> (i32, u32) {
        let row = if self.flipped { height - 1 - y } else { y };
        let shift = if self.underwater {
            let phase = 128.0 * f64::from(time) + 22.0 * f64::from(y);
            (5.0 * (WAVE_STEP * phase).sin()).floor() as i32
        } else if self.heat_wave && scramble(y.wrapping_add(time)).is_multiple_of(8) {
            -(height.div_ceil(200) as i32)
        } else {
            0
        };
        (shift, row)
    }
}

/// Stateless noise, so that pictures never depend on the game's random numbers or on each other.
pub(super) fn scramble(seed: u32) -> u32 {
    let mix = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B1);
    mix(mix(seed.wrapping_add(1))) >> 8
}
