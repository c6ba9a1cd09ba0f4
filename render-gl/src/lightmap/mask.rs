//! How much light passes through each part of a picture that has holes.

use std::sync::Arc;

use engine_core::graphics::{HOLE, Picture};
use glam::{IVec2, UVec2, Vec2, Vec3A, Vec4};

use crate::geometry::clearance;

/// Each texel is averaged with this many on every side. Samples of light are about twice that far
/// apart, so finer patterns would only give them noise.
const BLUR: i32 = 3;
/// A longer side than this is read at a lower resolution.
const LONGEST_SIDE: u32 = 512;

/// The share of light that passes each texel of a picture, out of 255.
#[derive(Debug)]
pub struct Transparency {
    size: IVec2,
    /// The cells in each of the picture's texels.
    scale: Vec2,
    cells: Vec<u8>,
    checksum: u32,
}

impl Transparency {
    pub fn of(picture: &Picture) -> Self {
        let texels = UVec2::new(picture.width().into(), picture.height().into());
        let size = texels.min(UVec2::splat(LONGEST_SIDE));
        let sharp = Self::from_fn(size.as_ivec2(), |at| {
            let at = at.as_uvec2() * texels / size;
            u8::MAX * u8::from(picture.column(at.x as u16)[at.y as usize] == HOLE)
        });
        Self {
            scale: size.as_vec2() / texels.as_vec2(),
            ..sharp.blurred(IVec2::X).blurred(IVec2::Y)
        }
    }

    /// A round shape with a soft edge, in a picture that is one texel each way.
    pub fn disc() -> Self {
        const SIDE: i32 = 16;

        let disc = Self::from_fn(IVec2::splat(SIDE), |at| {
            let distance = ((at.as_vec2() + 0.5) * 2.0 / SIDE as f32 - 1.0).length();
            (255.0 * (3.0 * distance - 2.0)) as u8
        });
        Self { scale: Vec2::splat(SIDE as f32), ..disc }
    }

    fn from_fn(size: IVec2, cell: impl Fn(IVec2) -> u8) -> Self {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let cells = Vec::from_iter(places.map(cell));
        Self { size, scale: Vec2::ONE, checksum: crc32fast::hash(&cells), cells }
    }

    fn blurred(&self, axis: IVec2) -> Self {
        Self::from_fn(self.size, |at| {
            let sum: i32 = (-BLUR..=BLUR).map(|step| i32::from(self.cell(at + axis * step))).sum();
            (sum / (2 * BLUR + 1)) as u8
        })
    }

    #[inline]
    fn cell(&self, at: IVec2) -> u8 {
        let at = at.rem_euclid(self.size);
        self.cells[(at.y * self.size.x + at.x) as usize]
    }
}

/// A picture's holes, where they lie in the level.
#[derive(Debug)]
pub struct Mask {
    /// The products of these with a point are its texel's column and row.
    pub axes: [Vec4; 2],
    pub transparency: Arc<Transparency>,
}

impl Mask {
    pub fn hash(&self, hasher: &mut crc32fast::Hasher) {
        hasher.update(bytemuck::bytes_of(&self.axes));
        hasher.update(&self.transparency.checksum.to_le_bytes());
    }

    /// The share of light that passes at `point`.
    #[inline]
    pub fn at(&self, point: Vec3A) -> f32 {
        let texel = Vec2::from(self.axes.map(|axis| clearance(axis, point)));
        let cell = (texel * self.transparency.scale).floor().as_ivec2();
        f32::from(self.transparency.cell(cell)) / 255.0
    }
}
