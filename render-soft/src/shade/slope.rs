//! Slopes, and sprites that lie or roll: each pixel has its own texel column and depth.

use super::samples::{RunLight, draw_lit, draw_unlit};
use super::{Scratch, Shader, sprite_light};
use crate::batch::ColumnRun;
use crate::canvas::Strip;
use crate::kernels::{HALF, Perspective, SampleLight};
use crate::lit_cache::LitCopies;
use crate::surface::{Light, Texturing};

impl Shader<'_, '_> {
    pub(super) fn draw_slope(
        &mut self,
        strip: &mut Strip,
        texturing: &Texturing,
        lit: Option<&mut LitCopies>,
        runs: &[ColumnRun],
    ) {
        let (frame, Scratch { samples, ripples, .. }) = (self.frame, &mut *self.scratch);
        let ripple = ripples.apply(frame, strip, (texturing, runs), self.in_portal);
        let mut lit = lit.filter(|_| !texturing.masked && !texturing.lights_last());
        let mut recoloured = None;
        let sprite_light = sprite_light(frame.scene, texturing, &mut recoloured);
        for run in runs {
            let ripple = ripple.map(|(waves, shift)| (&waves[run.rows.top as usize..], shift));
            let start = [run.screen_x(strip), run.rows.top.into()];
            let mut perspective = Perspective::new(&texturing.mapping, start, ripple);
            let pixels = run.pixels(strip);
            let samples = &mut samples[..pixels.len().next_multiple_of(HALF)];

            // Light changes one way along a run, so if its ends agree then all of it does.
            let light_at = |row| texturing.light.row(perspective.inverse_depth_at(row));
            let (first, last) = (light_at(0), light_at(pixels.len() - 1));
            let fade = match texturing.light {
                Light::Fading(shade, falloff) if first != last => Some((shade, falloff)),
                _ => None,
            };
            if let Some(lit) = lit.as_mut().and_then(|lit| lit.has([first, last]).then_some(lit)) {
                perspective.stride = lit.stride;
                perspective.light = match fade {
                    Some((shade, falloff)) => SampleLight::Copies(shade, falloff, lit.starts()),
                    None => SampleLight::Constant(lit.starts()[usize::from(first)]),
                };
                frame.kernels.perspective_samples(samples, &perspective);
                draw_lit(pixels, samples, lit.texels, texturing.blend_op);
                continue;
            }
            let mut light =
                RunLight::Uniform(sprite_light.unwrap_or(&texturing.table[usize::from(first)]));
            if let Some((shade, falloff)) = fade {
                perspective.light = SampleLight::Rows(shade, falloff);
                light = RunLight::PerSample(texturing.table);
            }
            frame.kernels.perspective_samples(samples, &perspective);
            draw_unlit(pixels, samples, texturing, light);
        }
    }
}
