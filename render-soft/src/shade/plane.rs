//! Level floors, ceilings and water.

use engine_core::render::Size;

use super::samples::{RunLight, draw_lit, draw_unlit};
use super::{Scratch, Shader};
use crate::batch::ColumnRun;
use crate::canvas::{Canvas, STRIP_WIDTH, Strip};
use crate::clip::Span;
use crate::kernels::{BLOCK, Kernels, Plane, PlaneRows, TexelQuads, blend, fill};
use crate::lit_cache::{LitCopies, UNLIT};
use crate::surface::{BlendOp, Texturing};

#[derive(Default)]
pub struct PlaneScratch {
    rows: PlaneRows,
    quads: Box<TexelQuads>,
    /// One strip, for the texels of the magnified part of a plane.
    magnified: Canvas,
}

impl PlaneScratch {
    pub fn memory_bytes(&self) -> usize {
        self.rows.memory_bytes() + size_of::<TexelQuads>() + self.magnified.memory_bytes()
    }

    /// Magnifies the blocks of `span` that are near enough, and returns their rows.
    fn magnify(
        &mut self,
        kernels: Kernels,
        (runs, span): (&[ColumnRun], Span),
        screen_height: usize,
        texels: &[u8],
    ) -> Span {
        let mut done = Span::NOTHING;
        self.magnified.resize(Size::new(STRIP_WIDTH as u32, screen_height as u32));
        let Some(mut strip) = self.magnified.strips().next().filter(|_| is_dense(runs, span))
        else {
            return done;
        };
        for top in span.blocks().filter(|&top| self.rows.is_magnified(top)) {
            let block = Span::new(top as i32, (top + BLOCK) as i32);
            let touches = |run: &&ColumnRun| !run.rows.overlap(block).is_empty();
            if let (Some(first), Some(last)) =
                (runs.iter().find(touches), runs.iter().rfind(touches))
            {
                let area = (first.x..last.x + 1, top);
                kernels.magnify(&mut strip, area, (&self.rows, texels), &mut self.quads);
            }
            done = done.hull(block);
        }
        done
    }
}

impl Shader<'_, '_> {
    pub(super) fn draw_plane(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        lit: Option<&mut LitCopies>,
        runs: &[ColumnRun],
    ) {
        let (frame, Scratch { samples, ripples, plane: scratch, .. }) =
            (self.frame, &mut *self.scratch);
        let (kernels, table) = (frame.kernels, texturing.table);
        let ripple = ripples.apply(frame, strip, (texturing, runs), self.in_portal);
        let span = runs.iter().fold(Span::NOTHING, |all, run| all.hull(run.rows));
        let mut plane = Plane::new(&texturing.mapping, texturing.light, (strip.left, span), ripple);
        let [first, last] = plane.light_range();

        // Light that comes after blending cannot be in a copy.
        let (mut unlit_starts, mut light_after) = ([0; UNLIT as usize], None);
        let copies = lit.filter(|_| !texturing.masked).and_then(|lit| {
            if !texturing.lights_last() {
                return lit.has([first, last]).then(|| (lit.starts(), &*lit));
            }
            unlit_starts.fill(lit.start(UNLIT).filter(|_| first == last)?);
            let light = &table[usize::from(first)];
            light_after = Some(light).filter(|light| !is_identity(light));
            Some((&unlit_starts[..], &*lit))
        });
        if let Some((starts, lit)) = copies {
            (plane.starts, plane.stride) = (Some(starts), lit.stride);
        }
        kernels.plane_rows(&mut scratch.rows, &plane);

        let Some((_, &LitCopies { texels, .. })) = copies else {
            let light = match first == last {
                true => RunLight::Uniform(&table[usize::from(first)]),
                false => RunLight::PerSample(table),
            };
            return kernels.plane_samples((runs, span), &scratch.rows, samples, |run, samples| {
                draw_unlit(run.pixels(strip), samples, texturing, light);
            });
        };

        let magnified = scratch.magnify(kernels, (runs, span), strip.height, texels);
        // The magnified rows are at one end of the plane.
        let far = match magnified {
            Span::NOTHING => span,
            _ if magnified.top > span.top => Span::new(span.top, magnified.top),
            _ => Span::new(magnified.bottom, span.bottom),
        };
        if !far.is_empty() {
            kernels.plane_samples((runs, far), &scratch.rows, samples, |run, samples| {
                draw_lit(run.pixels(strip), samples, texels, texturing.blend_op);
            });
        }
        match texturing.blend_op {
            _ if magnified.is_empty() => {}
            BlendOp::Blend(table) => {
                for run in runs.iter().filter_map(|run| run.within(magnified)) {
                    let colours = &scratch.magnified.column(run.x as usize)[run.rows.rows()];
                    fill(run.pixels(strip), colours, |it, behind| blend(table, it, behind));
                }
            }
            _ => kernels.copy_runs(strip, runs, magnified, &scratch.magnified),
        }
        if let Some(light) = light_after {
            runs.iter().for_each(|run| kernels.translate(run.blocks(strip), light));
        }
    }
}

fn is_identity(light: &[u8; 256]) -> bool {
    *light == std::array::from_fn(|index| index as u8)
}

/// Whether `runs` fill enough of their bounding box. Magnifying also draws the gaps between runs.
fn is_dense(runs: &[ColumnRun], span: Span) -> bool {
    let pixels: usize = runs.iter().map(|run| run.rows.rows().len()).sum();
    let columns = (runs[runs.len() - 1].x + 1 - runs[0].x) as usize;
    3 * pixels > columns * span.blocks().len() * BLOCK
}
