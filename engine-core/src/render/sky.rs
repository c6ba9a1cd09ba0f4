//! The sky.

use std::f64::consts::TAU;

use super::{Camera, Scene};
use crate::graphics::TextureId;
use crate::level::Game;
use crate::math::trig;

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
        let heading = trig::heading(camera.forward).rem_euclid(TAU);
        Self { texture, camera: *camera, heading, horizon_texel: horizon_texel.into() }
    }

    /// For screen column `x`: the texture's column, its row at the top of the screen, and its
    /// rows per pixel. Both coordinates wrap.
    pub fn column(&self, x: f64) -> (i32, f64, f64) {
        let Camera { centre, focal, .. } = self.camera;
        let across = (centre.x - x) / focal;
        let turns = ((self.heading + trig::atan(across)) / TAU).rem_euclid(1.0);
        let step = Self::NATIVE_FOCAL / (focal * (1.0 + across * across).sqrt());
        (-((turns * Self::TEXELS_PER_TURN) as i32), self.horizon_texel - centre.y * step, step)
    }
}
