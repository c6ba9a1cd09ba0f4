//! Work on the finished view: screen effects, then the overlay.

use engine_core::graphics::HOLE;
use engine_core::math::Angle;
use engine_core::render::{Ink, Quad, Roll, Scene, Size};
use glam::UVec2;

use crate::canvas::{Canvas, Strip};
use crate::clip::Span;
use crate::surface::BlendOp;

/// Which pixels of the view each row of the picture shows.
#[derive(Default)]
pub struct Distortion {
    /// Rows that are shifted alike: how far, and the row of the view that the first shows.
    groups: Vec<(Span, i32, usize)>,
    roll: Option<Roll>,
}

impl Distortion {
    pub fn plan(&mut self, scene: &Scene, size: Size) {
        let (effects, height) = (scene.effects, size.height());
        self.roll = (effects.roll != Angle::ZERO).then(|| effects.rolling(size));
        self.groups.clear();
        let mut next_source = 0;
        for y in 0..height {
            let (shift, source) = effects.source(y, height, scene.time);
            match self.groups.last_mut() {
                Some((rows, same, _)) if *same == shift && source == next_source => {
                    rows.bottom += 1
                }
                _ => self.groups.push((Span::new(y as i32, y as i32 + 1), shift, source as usize)),
            }
            next_source = source + 1;
        }
    }

    pub fn apply(&self, view: &Canvas, strip: &mut Strip) {
        let last = view.size().width() as usize - 1;
        for x in 0..strip.width() {
            let (screen_x, column) = (strip.left + x, strip.column(x));
            for &(rows, shift, source) in &self.groups {
                let shifted = screen_x.saturating_add_signed(shift as isize).min(last);
                let pixels = &mut column[rows.rows()];
                let Some(roll) = self.roll else {
                    pixels.copy_from_slice(&view.column(shifted)[source..][..pixels.len()]);
                    continue;
                };
                for (pixel, row) in pixels.iter_mut().zip(source as u32..) {
                    let from = roll.source(UVec2::new(shifted as u32, row));
                    *pixel = view.column(from.x as usize)[from.y as usize];
                }
            }
        }
    }
}

pub fn draw_overlay(scene: &Scene, strip: &mut Strip) {
    let (left, right) = (strip.left as i64, (strip.left + strip.width()) as i64);
    let is_here = |quad: &&Quad| {
        let start = i64::from(quad.corner.x);
        start < right && start + i64::from(quad.size.x) > left
    };
    for quad in scene.overlay.iter().filter(is_here) {
        match quad.ink {
            Ink::Colour(colour) => fill(scene, strip, quad, colour),
            Ink::Patch(patch) => {
                let picture = scene.assets.patch(patch);
                let size = [picture.width(), picture.height()];
                stretch(scene, strip, quad, size, |x, y| picture.column(x as u16)[y]);
            }
            Ink::Glyph { rows, colour } => {
                stretch(scene, strip, quad, [8, 8], |x, y| {
                    if rows[y] >> x & 1 == 1 { colour } else { HOLE }
                });
            }
            _ => {}
        }
    }
}

/// Panels and large letters are all plain colour, and need no texel for each pixel.
fn fill(scene: &Scene, strip: &mut Strip, quad: &Quad, colour: u8) {
    let along = |axis: usize, first: usize, count: usize| {
        let start = i64::from(quad.corner[axis]) - first as i64;
        let [start, end] =
            [start, start + i64::from(quad.size[axis])].map(|at| at.clamp(0, count as i64));
        start as usize..end as usize
    };
    let blend_op = BlendOp::new(quad.blend, |blend| scene.colours().blend_table(blend));
    for x in along(0, strip.left, strip.width()) {
        let column = strip.column(x);
        let rows = along(1, 0, column.len());
        match (colour, blend_op) {
            (HOLE, _) | (_, BlendOp::Fog) => {}
            (_, BlendOp::Replace) => column[rows].fill(colour),
            (_, BlendOp::Blend(table)) => {
                let blended = &table[usize::from(colour)];
                column[rows].iter_mut().for_each(|pixel| *pixel = blended[usize::from(*pixel)]);
            }
        }
    }
}

fn stretch(
    scene: &Scene,
    strip: &mut Strip,
    quad: &Quad,
    texels: [u16; 2],
    texel: impl Fn(usize, usize) -> u8,
) {
    // The pixels of `visible` that the quad has along one axis, each with its texel.
    let along = |axis: usize, visible: std::ops::Range<usize>| {
        let (start, length) = (i64::from(quad.corner[axis]), i64::from(quad.size[axis]));
        let pixels = start.max(visible.start as i64)..(start + length).min(visible.end as i64);
        pixels.map(move |at| {
            (
                at as usize - visible.start,
                ((at - start) * i64::from(texels[axis]) / length) as usize,
            )
        })
    };
    let blend_op = BlendOp::new(quad.blend, |blend| scene.colours().blend_table(blend));
    for (x, u) in along(0, strip.left..strip.left + strip.width()) {
        let column = strip.column(x);
        for (y, v) in along(1, 0..column.len()) {
            column[y] = match (texel(u, v), blend_op) {
                (HOLE, _) | (_, BlendOp::Fog) => continue,
                (colour, BlendOp::Replace) => colour,
                (colour, BlendOp::Blend(table)) => {
                    table[usize::from(colour)][usize::from(column[y])]
                }
            };
        }
    }
}
