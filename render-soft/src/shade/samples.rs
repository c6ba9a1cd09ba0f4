//! From the samples of a flat to its pixels.

use engine_core::graphics::LightTable;

use crate::kernels::{
    LitTexels, SMALL_PICTURE, Sample, apply_light, apply_light_small, blend, composite, fill,
    texel_of,
};
use crate::surface::{BlendOp, Texturing};

/// Draws samples that are positions in lit copies.
#[inline(never)]
pub fn draw_lit(pixels: &mut [u8], samples: &[Sample], copies: &[u8], blend_op: BlendOp) {
    let copies = LitTexels::new(copies);
    let texel = |sample| copies.texel(sample);
    match blend_op {
        BlendOp::Blend(table) => {
            fill(pixels, samples, |it, behind| blend(table, texel(it), behind))
        }
        _ => fill(pixels, samples, |sample, _| texel(sample)),
    }
}

/// The light of samples that are positions in the picture itself.
#[derive(Clone, Copy)]
pub enum RunLight<'a> {
    Uniform(&'a [u8; 256]),
    /// Each sample has its row of the table.
    PerSample(&'a LightTable),
}

/// Draws samples that are positions in the picture itself.
pub fn draw_unlit(pixels: &mut [u8], samples: &[Sample], texturing: &Texturing, light: RunLight) {
    let texels = texturing.mapping.picture.pixels();
    let style = (texturing.blend_op, texturing.masked);
    let run = FlatRun { pixels, style, light_last: texturing.lights_last() };
    match light {
        RunLight::Uniform(light) => {
            run.draw(samples, texels, move |_, colour| light[usize::from(colour)]);
        }
        RunLight::PerSample(table) if texels.len() <= SMALL_PICTURE => {
            run.draw(samples, texels, move |it, colour| apply_light_small(it, table, colour));
        }
        RunLight::PerSample(table) => {
            run.draw(samples, texels, move |it, colour| apply_light(it, table, colour));
        }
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
