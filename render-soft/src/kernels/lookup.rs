//! The loops that look things up pixel by pixel. No vector instruction does that faster.

use engine_core::graphics::{BlendTable, HOLE};

use crate::surface::BlendOp;

/// The inputs of a [`fill`] that needs none.
pub const NO_INPUTS: &[()] = &[(); usize::MAX];

/// Sets each pixel to what `colour` makes of its input and its old value.
///
/// The compiler does not unroll a loop that checks bounds, and these are all loads. Storing four
/// pixels at once leaves more of the processor's memory ports for them.
#[inline(always)]
pub fn fill<T: Copy>(pixels: &mut [u8], inputs: &[T], mut colour: impl FnMut(T, u8) -> u8) {
    const UNROLL: usize = 8;
    let (input_chunks, last_inputs) = inputs[..pixels.len()].as_chunks::<UNROLL>();
    let (chunks, last) = pixels.as_chunks_mut::<UNROLL>();
    for (chunk, inputs) in chunks.iter_mut().zip(input_chunks) {
        for (word, inputs) in chunk.as_chunks_mut::<4>().0.iter_mut().zip(inputs.as_chunks::<4>().0)
        {
            let byte = |lane: usize| u32::from(colour(inputs[lane], word[lane])) << (8 * lane);
            *word = (0..4).map(byte).sum::<u32>().to_le_bytes();
        }
    }
    for (pixel, &input) in last.iter_mut().zip(last_inputs) {
        *pixel = colour(input, *pixel);
    }
}

/// What `colour` makes of the pixel `behind` it.
#[inline(always)]
pub fn blend(table: &BlendTable, colour: u8, behind: u8) -> u8 {
    table[usize::from(colour)][usize::from(behind)]
}

/// Finds each input's texel, lights it, and mixes it into its pixel.
#[inline(always)]
pub fn composite<T: Copy>(
    pixels: &mut [u8],
    inputs: &[T],
    (blend_op, masked): (BlendOp, bool),
    texel: impl Fn(T) -> u8,
    light: impl Fn(T, u8) -> u8,
) {
    let lit = |input| light(input, texel(input));
    match (blend_op, masked) {
        (BlendOp::Replace, false) => fill(pixels, inputs, |input, _| lit(input)),
        (BlendOp::Replace, true) => {
            fill(
                pixels,
                inputs,
                |input, behind| {
                    if texel(input) == HOLE { behind } else { lit(input) }
                },
            )
        }
        (BlendOp::Blend(table), _) => fill(pixels, inputs, |input, behind| {
            let skipped = masked && texel(input) == HOLE;
            if skipped { behind } else { blend(table, lit(input), behind) }
        }),
        (BlendOp::Fog, _) => fill(pixels, inputs, light),
    }
}
