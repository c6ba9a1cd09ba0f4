//! Work on the finished view: screen effects, then the overlay.

use std::ops::Range;

use engine_core::graphics::{HOLE, IDENTITY, Remap};
use engine_core::math::Angle;
use engine_core::render::{Ink, Quad, Roll, Scene, Size, Stamp};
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
            Ink::Stamp(stamp) => draw_stamp(scene, strip, quad, &stamp),
            Ink::Fade { remap, .. } => remap_area(strip, quad, scene.assets.remap(remap)),
            _ => {}
        }
    }
}

/// The pixels that a quad covers along one axis, of the `count` from `first`, and counted from it.
fn covered(quad: &Quad, axis: usize, first: usize, count: usize) -> Range<usize> {
    let start = i64::from(quad.corner[axis]) - first as i64;
    let [start, end] =
        [start, start + i64::from(quad.size[axis])].map(|at| at.clamp(0, count as i64));
    start as usize..end as usize
}

/// Panels and large letters are all plain colour, and need no texel for each pixel.
fn fill(scene: &Scene, strip: &mut Strip, quad: &Quad, colour: u8) {
    match BlendOp::new(quad.blend, |blend| scene.colours().blend_table(blend)) {
        BlendOp::Fog => {}
        BlendOp::Replace => each_column(strip, quad, |pixels| pixels.fill(colour)),
        BlendOp::Blend(table) => remap_area(strip, quad, &table[usize::from(colour)]),
    }
}

fn remap_area(strip: &mut Strip, quad: &Quad, table: &Remap) {
    each_column(strip, quad, |pixels| {
        pixels.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
    });
}

fn each_column(strip: &mut Strip, quad: &Quad, paint: impl Fn(&mut [u8])) {
    for x in covered(quad, 0, strip.left, strip.width()) {
        let column = strip.column(x);
        let rows = covered(quad, 1, 0, column.len());
        paint(&mut column[rows]);
    }
}

/// As in SRB2, each run of texels between holes starts on a whole pixel.
fn draw_stamp(scene: &Scene, strip: &mut Strip, quad: &Quad, stamp: &Stamp) {
    let (picture, [across, down]) = (scene.assets.patch(stamp.patch), stamp.steps());
    let remap = stamp.remap.map_or(&IDENTITY, |id| scene.assets.remap(id));
    let blend_op = BlendOp::new(quad.blend, |blend| scene.colours().blend_table(blend));
    let [first_x, first_y] = [stamp.first.x, stamp.first.y].map(|it| i64::from(it.raw()));
    for x in covered(quad, 0, strip.left, strip.width()) {
        let along = (strip.left + x) as i64 - i64::from(quad.corner.x);
        let along = if stamp.is_mirrored { i64::from(quad.size.x) - 1 - along } else { along };
        let u = ((first_x + along * across) >> 16).min(i64::from(picture.width()) - 1);
        let column = strip.column(x);
        let rows = covered(quad, 1, 0, column.len());
        for (top, post) in posts(picture.column(u as u16)) {
            let below = (top << 16) - first_y;
            let drop = (below.max(0) * i64::from(stamp.zoom.y.raw())) >> 32;
            let start = i64::from(quad.corner.y) + drop;
            let y = start.clamp(rows.start as i64, rows.end as i64);
            let mut v = (-below).max(0) + (y - start).max(0) * down;
            let end = i64::from(stamp.extent.y.raw()) - below;
            for pixel in &mut column[y as usize..rows.end] {
                let Some(&texel) = post.get((v >> 16) as usize).filter(|_| v < end) else { break };
                let colour = remap[usize::from(texel)];
                *pixel = match blend_op {
                    BlendOp::Blend(table) => table[usize::from(colour)][usize::from(*pixel)],
                    _ => colour,
                };
                v += down;
            }
        }
    }
}

/// The runs of a column that have no holes, each after its first row.
fn posts(column: &[u8]) -> impl Iterator<Item = (i64, &[u8])> {
    let runs = column.split(|&texel| texel == HOLE);
    runs.scan(0, |top, run| Some((std::mem::replace(top, *top + run.len() as i64 + 1), run)))
        .filter(|(_, run)| !run.is_empty())
}

fn stretch(
    scene: &Scene,
    strip: &mut Strip,
    quad: &Quad,
    texels: [u16; 2],
    texel: impl Fn(usize, usize) -> u8,
) {
    // The pixels of `visible` that the quad has along one axis, each with its texel.
    let along = |axis: usize, visible: Range<usize>| {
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
