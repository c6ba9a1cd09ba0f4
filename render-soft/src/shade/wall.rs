//! Walls, the sky and most sprites: in each column, one column of a picture in one light.

use engine_core::render::TEXEL_BIAS;

use super::{Scratch, Shader, light_row};
use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::kernels::{Source, TextureColumn, blend, copy_masked, fill};
use crate::lit_cache::LitCopies;
use crate::surface::{BlendOp, Mapping, Texturing};

impl Shader<'_, '_> {
    pub(super) fn draw_sky(&mut self, strip: &mut Strip, runs: &[ColumnRun]) {
        let (picture, light) = (self.sky_picture, &self.frame.light_table(None)[0]);
        for run in runs {
            let (u, v, step) = self.sky.column(run.screen_x(strip));
            let u = (f64::from(u) + 0.5) / f64::from(picture.width());
            let [v, step] = [v + step * f64::from(run.rows.top) + TEXEL_BIAS, step]
                .map(|texels| texels / f64::from(picture.height()));
            let column = TextureColumn::new(picture, u, v, step);
            self.frame.kernels.column(
                run.pixels(strip),
                &column,
                Source::Light(light),
                &mut self.scratch.buffer,
            );
        }
    }

    pub(super) fn draw_wall(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        mut lit: Option<&mut LitCopies>,
        runs: &[ColumnRun],
    ) {
        let (frame, Scratch { texels, colours, buffer, .. }) = (self.frame, &mut *self.scratch);
        let mut recoloured = None;
        for run in runs {
            let (column, row) = locate(texturing, run.screen_x(strip), run.rows.top);
            let source = match lit.as_mut().and_then(|lit| lit.column(row, column.column)) {
                Some(column) => Source::Lit(column),
                None => Source::Light(light_row(frame.scene, texturing, row, &mut recoloured)),
            };
            let pixels = run.pixels(strip);
            let (colours, texels) = (&mut colours[..pixels.len()], &mut texels[..pixels.len()]);
            let mut column =
                |to: &mut [u8], source| frame.kernels.column(to, &column, source, buffer);
            match (texturing.blend_op, texturing.masked) {
                (BlendOp::Replace, false) => column(pixels, source),
                (BlendOp::Fog, _) => {
                    let light = light_row(frame.scene, texturing, row, &mut recoloured);
                    pixels.iter_mut().for_each(|pixel| *pixel = light[usize::from(*pixel)]);
                }
                (BlendOp::Blend(table), false) => {
                    column(colours, source);
                    fill(pixels, colours, |colour, behind| blend(table, colour, behind));
                }
                (blend_op, true) => {
                    column(colours, source);
                    column(texels, Source::Unlit);
                    if let BlendOp::Blend(table) = blend_op {
                        fill(colours, pixels, |behind, colour| blend(table, colour, behind));
                    }
                    copy_masked(pixels, colours, texels);
                }
            }
        }
    }
}

/// The texels of screen column `x` from row `top` down, and their row of the light table.
#[inline]
fn locate<'a>(texturing: &Texturing<'a>, x: f64, top: i32) -> (TextureColumn<'a>, u8) {
    let Mapping { picture, inverse_depth, u, v } = &texturing.mapping;
    let inverse_depth = inverse_depth.at(x, 0.0);
    let depth = inverse_depth.recip();
    let [u, v, step] = [u.at(x, 0.0), v.at(x, top.into()), v.per_y].map(|value| value * depth);
    (TextureColumn::new(picture, u, v, step), texturing.light.row(inverse_depth as f32))
}
