//! Walls, the sky and most sprites: in each column, one column of a picture in one light.

use engine_core::render::TEXEL_BIAS;

use super::{Brush, Shader, light_row};
use crate::batch::Stroke;
use crate::canvas::Strip;
use crate::draw::{Source, Stretch, blend, fill, stamp};
use crate::lit::Lit;
use crate::paint::{Mapping, Mix, Texturing};

impl Shader<'_, '_> {
    pub(super) fn draw_sky(&mut self, strip: &mut Strip, strokes: &[Stroke]) {
        let (picture, light) = (self.sky_picture, &self.job.light_table(None)[0]);
        for stroke in strokes {
            let (u, v, step) = self.sky.column(stroke.screen_x(strip));
            let u = (f64::from(u) + 0.5) / f64::from(picture.width());
            let [v, step] = [v + step * f64::from(stroke.rows.top) + TEXEL_BIAS, step]
                .map(|texels| texels / f64::from(picture.height()));
            let stretch = Stretch::new(picture, u, v, step);
            self.job.loops.column(
                stroke.pixels(strip),
                &stretch,
                Source::Light(light),
                &mut self.brush.spare,
            );
        }
    }

    pub(super) fn draw_upright(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        mut lit: Option<&mut Lit>,
        strokes: &[Stroke],
    ) {
        let (job, Brush { texels, colours, spare, .. }) = (self.job, &mut *self.brush);
        let mut recoloured = None;
        for stroke in strokes {
            let (stretch, row) = locate(texturing, stroke.screen_x(strip), stroke.rows.top);
            let source = match lit.as_mut().and_then(|lit| lit.column(row, stretch.column)) {
                Some(column) => Source::Lit(column),
                None => Source::Light(light_row(job.scene, texturing, row, &mut recoloured)),
            };
            let pixels = stroke.pixels(strip);
            let (colours, texels) = (&mut colours[..pixels.len()], &mut texels[..pixels.len()]);
            let mut column = |to: &mut [u8], source| job.loops.column(to, &stretch, source, spare);
            match (texturing.mix, texturing.masked) {
                (Mix::Replace, false) => column(pixels, source),
                (Mix::Fog, _) => {
                    let light = light_row(job.scene, texturing, row, &mut recoloured);
                    pixels.iter_mut().for_each(|pixel| *pixel = light[usize::from(*pixel)]);
                }
                (Mix::Blend(table), false) => {
                    column(colours, source);
                    fill(pixels, colours, |colour, behind| blend(table, colour, behind));
                }
                (mix, true) => {
                    column(colours, source);
                    column(texels, Source::Unlit);
                    if let Mix::Blend(table) = mix {
                        fill(colours, pixels, |behind, colour| blend(table, colour, behind));
                    }
                    stamp(pixels, colours, texels);
                }
            }
        }
    }
}

/// The texels of screen column `x` from row `top` down, and their row of the light table.
#[inline]
fn locate<'a>(texturing: &Texturing<'a>, x: f64, top: i32) -> (Stretch<'a>, u8) {
    let Mapping { picture, nearness, u, v } = &texturing.mapping;
    let nearness = nearness.at(x, 0.0);
    let depth = nearness.recip();
    let [u, v, step] = [u.at(x, 0.0), v.at(x, top.into()), v.per_y].map(|value| value * depth);
    (Stretch::new(picture, u, v, step), texturing.light.row(nearness as f32))
}
