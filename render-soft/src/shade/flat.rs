//! Flats, and sprites that lie or roll: each pixel has its own texel column and depth.

use engine_core::render::Scene;

use super::plane_rows::LevelPlane;
use super::ripple::RippleRows;
use super::{Scratch, Shader, light_row};
use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::clip::Span;
use crate::kernels::{
    BLOCK, Perspective, PerspectiveOptions, SMALL_PICTURE, Sample, apply_light, apply_light_small,
    blend, composite, fill, texel_of,
};
use crate::lit_cache::LitCopies;
use crate::surface::{BlendOp, Light, Texturing};

impl Shader<'_, '_> {
    pub(super) fn draw_level(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        lit: Option<&mut LitCopies>,
        runs: &[ColumnRun],
    ) {
        let (frame, Scratch { samples, buffer, waves, plane_rows, .. }) =
            (self.frame, &mut *self.scratch);
        let all = runs.iter().fold(runs[0].rows, |all, run| all.hull(run.rows));
        let mut flat = LevelPlane::measure(frame.kernels, texturing, all, plane_rows);
        let lit = lit.filter(|_| !texturing.masked && !texturing.lights_last());
        let lit = lit.and_then(|lit| lit.has(flat.light_rows(all)).then_some(&*lit));
        if let Some(lit) = lit {
            flat.use_copies(lit, all);
        }
        let ripple_rows = texturing
            .ripple
            .map(|ripple| waves.on(ripple.clearance, &frame.camera, frame.scene.smooth_time()));
        for run in runs {
            let (rows, ripple_rows) =
                (run.rows, ripple_rows.map(|ripple_rows| ripple_rows.below(run.rows.top)));
            let samples = &mut samples[..rows.rows().len().next_multiple_of(BLOCK)];
            let (ray, measured) = flat.follow(run.screen_x(strip), rows);
            frame.kernels.plane_texels(
                samples,
                ray,
                measured,
                ripple_rows.map(|ripple_rows| ripple_rows.heights),
            );

            let pixels = refracted(strip, run, texturing, ripple_rows, self.in_portal, buffer);
            match lit {
                Some(&LitCopies { texels, .. }) => {
                    let texel = |sample| texels[sample as usize];
                    composite(pixels, samples, (texturing.blend_op, false), texel, |_, colour| {
                        colour
                    });
                }
                None => {
                    light_and_blend(pixels, samples, frame.scene, texturing, flat.light_rows(rows))
                }
            }
        }
    }

    pub(super) fn draw_sloped(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        runs: &[ColumnRun],
    ) {
        let (frame, Scratch { samples, buffer, waves, .. }) = (self.frame, &mut *self.scratch);
        let &Texturing { ref mapping, light, ripple, .. } = texturing;
        let ripple_rows = ripple
            .map(|ripple| waves.on(ripple.clearance, &frame.camera, frame.scene.smooth_time()));
        let ripple = ripple.map_or([0.0; 2], |ripple| ripple.direction);
        for run in runs {
            let (count, ripple_rows) = (
                run.rows.rows().len(),
                ripple_rows.map(|ripple_rows| ripple_rows.below(run.rows.top)),
            );
            let samples = &mut samples[..count.next_multiple_of(BLOCK)];
            let perspective = Perspective::new(mapping, run.screen_x(strip), run.rows.top, ripple);
            let [first, last] =
                [0, count - 1].map(|row| light.row(perspective.inverse_depth_at(row)));
            let fade = match light {
                Light::Fading(shade, falloff) if first != last => Some((shade, falloff)),
                _ => None,
            };
            let options = PerspectiveOptions {
                waves: ripple_rows.map(|ripple_rows| ripple_rows.heights),
                fade,
            };
            frame.kernels.perspective_texels(samples, perspective, options);

            let pixels = refracted(strip, run, texturing, ripple_rows, self.in_portal, buffer);
            light_and_blend(pixels, samples, frame.scene, texturing, [first, last]);
        }
    }
}

/// A run's pixels, once any see-through water has bent what is under it.
#[inline]
fn refracted<'s>(
    strip: &'s mut Strip,
    run: &ColumnRun,
    texturing: &Texturing,
    ripple_rows: Option<RippleRows>,
    in_portal: bool,
    buffer: &mut [u8],
) -> &'s mut [u8] {
    if let Some(ripple_rows) = ripple_rows.filter(|_| texturing.refracts()) {
        let readable = if in_portal { run.rows } else { Span::new(0, strip.height as i32) };
        ripple_rows.refract(strip.column(run.x as usize), run.rows, readable, buffer);
    }
    run.pixels(strip)
}

/// Light changes one way along a run, so if its `first` and `last` rows agree then all of it does.
fn light_and_blend(
    pixels: &mut [u8],
    samples: &[Sample],
    scene: &Scene,
    texturing: &Texturing,
    [first, last]: [u8; 2],
) {
    let (table, texels) = (texturing.table, texturing.mapping.picture.pixels());
    let style = (texturing.blend_op, texturing.masked);
    let run = FlatRun { pixels, style, light_last: texturing.lights_last() };
    if first != last && texels.len() <= SMALL_PICTURE {
        run.draw(samples, texels, move |sample, colour| apply_light_small(sample, table, colour));
    } else if first != last {
        run.draw(samples, texels, move |sample, colour| apply_light(sample, table, colour));
    } else {
        let mut recoloured = None;
        let light = light_row(scene, texturing, first, &mut recoloured);
        run.draw(samples, texels, move |_, colour| light[usize::from(colour)]);
    }
}

struct FlatRun<'a> {
    pixels: &'a mut [u8],
    style: (BlendOp<'a>, bool),
    light_last: bool,
}

impl FlatRun<'_> {
    #[inline(never)]
    fn draw(self, samples: &[Sample], texels: &[u8], light: impl Fn(Sample, u8) -> u8) {
        if texels.len().is_power_of_two() {
            // The mask both drops the light and stands in for a bounds check.
            let mask = texels.len() - 1;
            let texels = &texels[..=mask];
            self.draw_with(samples, |sample| texels[sample as usize & mask], light);
        } else {
            self.draw_with(samples, |sample| texel_of(sample, texels), light);
        }
    }

    #[inline(always)]
    fn draw_with(
        self,
        samples: &[Sample],
        texel: impl Fn(Sample) -> u8,
        light: impl Fn(Sample, u8) -> u8,
    ) {
        match self.style {
            (BlendOp::Blend(table), _) if self.light_last => {
                fill(self.pixels, samples, |sample, behind| {
                    light(sample, blend(table, texel(sample), behind))
                })
            }
            style => composite(self.pixels, samples, style, texel, light),
        }
    }
}
