//! Flats, and sprites that lie or roll: each pixel has its own texel column and depth.

use engine_core::render::Scene;

use super::level::LevelFlat;
use super::waves::Swell;
use super::{Brush, Shader, light_row};
use crate::batch::Stroke;
use crate::canvas::Strip;
use crate::clip::Span;
use crate::draw::{
    BLOCK, Extras, Perspective, SMALL_PICTURE, Sample, blend, composite, fill, in_light_of,
    in_light_of_small, texel_of,
};
use crate::lit::Lit;
use crate::paint::{Light, Mix, Texturing};

impl Shader<'_, '_> {
    pub(super) fn draw_level(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        lit: Option<&mut Lit>,
        strokes: &[Stroke],
    ) {
        let (job, Brush { samples, spare, waves, level_rows, .. }) = (self.job, &mut *self.brush);
        let all = strokes.iter().fold(strokes[0].rows, |all, stroke| all.hull(stroke.rows));
        let mut flat = LevelFlat::measure(job.loops, texturing, all, level_rows);
        let lit = lit.filter(|_| !texturing.masked && !texturing.lights_last());
        let lit = lit.and_then(|lit| lit.has(flat.light_rows(all)).then_some(&*lit));
        if let Some(lit) = lit {
            flat.aim_at(lit, all);
        }
        let swell = texturing
            .sway
            .map(|sway| waves.on(sway.clearance, &job.camera, job.scene.smooth_time()));
        for stroke in strokes {
            let (rows, swell) = (stroke.rows, swell.map(|swell| swell.below(stroke.rows.top)));
            let samples = &mut samples[..rows.rows().len().next_multiple_of(BLOCK)];
            let (track, measured) = flat.follow(stroke.screen_x(strip), rows);
            job.loops.track(samples, track, measured, swell.map(|swell| swell.heights));

            let pixels = refracted(strip, stroke, texturing, swell, self.in_portal, spare);
            match lit {
                Some(&Lit { texels, .. }) => {
                    let texel = |sample| texels[sample as usize];
                    composite(pixels, samples, (texturing.mix, false), texel, |_, colour| colour);
                }
                None => light_and_mix(pixels, samples, job.scene, texturing, flat.light_rows(rows)),
            }
        }
    }

    pub(super) fn draw_sloped(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        strokes: &[Stroke],
    ) {
        let (job, Brush { samples, spare, waves, .. }) = (self.job, &mut *self.brush);
        let &Texturing { ref mapping, light, sway, .. } = texturing;
        let swell = sway.map(|sway| waves.on(sway.clearance, &job.camera, job.scene.smooth_time()));
        let sway = sway.map_or([0.0; 2], |sway| sway.direction);
        for stroke in strokes {
            let (count, swell) =
                (stroke.rows.rows().len(), swell.map(|swell| swell.below(stroke.rows.top)));
            let samples = &mut samples[..count.next_multiple_of(BLOCK)];
            let perspective =
                Perspective::new(mapping, stroke.screen_x(strip), stroke.rows.top, sway);
            let [first, last] = [0, count - 1].map(|row| light.row(perspective.nearness_at(row)));
            let fade = match light {
                Light::Fading(shade, falloff) if first != last => Some((shade, falloff)),
                _ => None,
            };
            let extras = Extras { waves: swell.map(|swell| swell.heights), fade };
            job.loops.locate(samples, perspective, extras);

            let pixels = refracted(strip, stroke, texturing, swell, self.in_portal, spare);
            light_and_mix(pixels, samples, job.scene, texturing, [first, last]);
        }
    }
}

/// A stroke's pixels, once any see-through water has bent what is under it.
#[inline]
fn refracted<'s>(
    strip: &'s mut Strip,
    stroke: &Stroke,
    texturing: &Texturing,
    swell: Option<Swell>,
    in_portal: bool,
    spare: &mut [u8],
) -> &'s mut [u8] {
    if let Some(swell) = swell.filter(|_| texturing.refracts()) {
        let readable = if in_portal { stroke.rows } else { Span::new(0, strip.height as i32) };
        swell.refract(strip.column(stroke.x as usize), stroke.rows, readable, spare);
    }
    stroke.pixels(strip)
}

/// Light changes one way along a run, so if its `first` and `last` rows agree then all of it does.
fn light_and_mix(
    pixels: &mut [u8],
    samples: &[Sample],
    scene: &Scene,
    texturing: &Texturing,
    [first, last]: [u8; 2],
) {
    let (table, texels) = (texturing.table, texturing.mapping.picture.pixels());
    let style = (texturing.mix, texturing.masked);
    let run = TiltedRun { pixels, style, light_last: texturing.lights_last() };
    if first != last && texels.len() <= SMALL_PICTURE {
        run.draw(samples, texels, move |sample, colour| in_light_of_small(sample, table, colour));
    } else if first != last {
        run.draw(samples, texels, move |sample, colour| in_light_of(sample, table, colour));
    } else {
        let mut recoloured = None;
        let light = light_row(scene, texturing, first, &mut recoloured);
        run.draw(samples, texels, move |_, colour| light[usize::from(colour)]);
    }
}

struct TiltedRun<'a> {
    pixels: &'a mut [u8],
    style: (Mix<'a>, bool),
    light_last: bool,
}

impl TiltedRun<'_> {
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
            (Mix::Blend(table), _) if self.light_last => {
                fill(self.pixels, samples, |sample, behind| {
                    light(sample, blend(table, texel(sample), behind))
                })
            }
            style => composite(self.pixels, samples, style, texel, light),
        }
    }
}
