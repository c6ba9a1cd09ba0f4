//! Packing rectangles into the pages of a texture array.

use engine_core::render::{RenderError, Size};
use glam::UVec2;

use crate::gpu::Gpu;

/// Where a rectangle's top left corner is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub page: u32,
    pub corner: UVec2,
}

/// Fills square pages with rows of rectangles. It wastes least when the tallest come first.
pub struct ShelfPacker {
    side: u32,
    /// The next free place of each row, and the row's height.
    shelves: Vec<(Place, u32)>,
}

impl ShelfPacker {
    pub fn new(side: u32) -> Self {
        Self { side, shelves: Vec::new() }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn pages(&self) -> u32 {
        self.shelves.last().map_or(0, |(place, _)| place.page + 1)
    }

    /// `size` must fit in a page.
    pub fn allocate(&mut self, size: UVec2) -> Place {
        let fits = |&(next, height): &(Place, u32)| {
            (size.y..=2 * size.y).contains(&height) && next.corner.x + size.x <= self.side
        };
        let shelf = self.shelves.iter().rposition(fits).unwrap_or_else(|| {
            let (last, height) = self.shelves.last().copied().unwrap_or_default();
            let below = Place { corner: UVec2::Y * (last.corner.y + height), ..last };
            let new_page = Place { page: last.page + 1, corner: UVec2::ZERO };
            let has_room = below.corner.y + size.y <= self.side;
            self.shelves.push((if has_room { below } else { new_page }, size.y));
            self.shelves.len() - 1
        });
        let (next, _) = &mut self.shelves[shelf];
        let place = *next;
        next.corner.x += size.x;
        place
    }
}

/// Two texture arrays with the same layout, whose texels have four bytes each.
pub struct AtlasPair(pub [wgpu::TextureView; 2]);

impl AtlasPair {
    pub fn new(
        gpu: &Gpu,
        labels: [&str; 2],
        side: u32,
        pages: u32,
        mip_levels: u32,
    ) -> Result<Self, RenderError> {
        let [bytes, limit] = [pages, gpu.device.limits().max_texture_array_layers]
            .map(|pages| 4 * (side * side) as usize * pages as usize);
        Gpu::check_room(labels[0], bytes, limit)?;
        let size = Size::new(side, side);
        Ok(Self(labels.map(|label| gpu.texture_array(label, size, pages.max(1), mip_levels))))
    }

    pub fn pages(&self) -> u32 {
        self.0[0].texture().depth_or_array_layers()
    }

    /// Writes a rectangle of each array, row by row. `place` is that in the largest mip level.
    pub fn write(&self, gpu: &Gpu, place: Place, level: u32, size: UVec2, texels: [&[[u8; 4]]; 2]) {
        let corner = place.corner >> level;
        for (view, texels) in self.0.iter().zip(texels) {
            let target = wgpu::TexelCopyTextureInfo {
                mip_level: level,
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: place.page },
                ..view.texture().as_image_copy()
            };
            gpu.write_texture(target, Size::new(size.x, size.y), texels.as_flattened());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Rect;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn rectangles_stay_on_their_pages_and_apart(sizes in prop::collection::vec([1..=64_u32, 1..=64], 1..60)) {
            let (mut packer, mut placed) = (ShelfPacker::new(64), Vec::<(u32, Rect)>::new());
            for size in sizes.into_iter().map(UVec2::from) {
                let Place { page, corner } = packer.allocate(size);
                let rect = Rect { min: corner, max: corner + size };
                prop_assert!(page < packer.pages() && rect.max.max_element() <= 64);
                prop_assert!(placed.iter().all(|&(theirs, other)| theirs != page || other.intersection(rect).is_empty()));
                placed.push((page, rect));
            }
        }
    }
}
