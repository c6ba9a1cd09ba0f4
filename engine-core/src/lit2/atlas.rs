//! A picture of a whole lightmap file.

use std::cmp::Reverse;

use super::{Lit2, LitFile, MAX_EXTENT};
use crate::frame::{Frame, Size};

const BACKGROUND: [u8; 3] = [32, 0, 48];

impl LitFile {
    /// Every grid of luxels, a pixel to each: colours on the left and directions on the right.
    /// Version 1 has no grids, so its colours just fill the rows of a square.
    ///
    /// Gives nothing if grids share points to such a degree that the picture would be far larger
    /// than the file.
    pub fn atlas(&self) -> Option<Frame> {
        match self {
            Self::Lit2(lit2) => packed(lit2),
            Self::Lit(colours) => {
                let side = colours.len().isqrt() as u32 + 1;
                let colour = |x, y| *colours.get((y * side + x) as usize).unwrap_or(&BACKGROUND);
                Some(Frame::from_fn(Size::new(side, side), colour))
            }
        }
    }
}

/// Puts the grids on shelves, tallest first, with a pixel between them.
fn packed(lit2: &Lit2) -> Option<Frame> {
    let slots = lit2.surfaces.iter().flat_map(|surface| {
        surface.slots().map(|(_, points)| (surface.extents.map(usize::from), points))
    });
    let mut grids = Vec::from_iter(slots);
    grids.sort_by_key(|&([_, height], _)| Reverse(height));
    let area: usize = grids.iter().map(|([width, height], _)| (width + 1) * (height + 1)).sum();
    if area > 4 * lit2.points.len() + (1 << 20) {
        return None;
    }
    let widest = grids.iter().map(|([width, _], _)| width + 1).max().unwrap_or(1);
    let half = (area / 2).isqrt().max(widest).max(usize::from(MAX_EXTENT) / 4);

    let (mut pixels, mut left, mut top) = (vec![BACKGROUND; 2 * half], half, 0);
    for ([width, height], points) in grids {
        if left + width >= half {
            (left, top) = (0, pixels.len() / (2 * half));
            pixels.resize(2 * half * (top + height + 1), BACKGROUND);
        }
        for (index, luxel) in lit2.points[points].iter().enumerate() {
            let place = 2 * half * (top + index / width) + left + index % width;
            (pixels[place], pixels[place + half]) = (luxel.rgb, luxel.lux);
        }
        left += width + 1;
    }
    let size = Size::new(2 * half as u32, (pixels.len() / (2 * half)) as u32);
    Some(Frame::from_fn(size, |x, y| pixels[2 * half * y as usize + x as usize]))
}
