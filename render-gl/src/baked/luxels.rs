//! A lightmap's luxels in an atlas, and the table that says where each tile is.

use bytemuck::{Pod, Zeroable};
use engine_core::lit2::{self, NO_STYLE};
use engine_core::render::RenderError;
use glam::{UVec2, Vec3, Vec4};
use smallvec::SmallVec;

use super::atlas::{AtlasPair, Place, ShelfPacker};
use super::table::TableTexture;
use crate::gpu::Gpu;
use crate::lightmap::Lightmap;
use crate::lightmap::layout::TILE_CELLS;

/// The least side of a page, which has room for the four styles of a whole tile, and the greatest.
const PAGE_SIDES: [u32; 2] = [4 * (TILE_CELLS as u32 + 1), 2048];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TileRecord {
    /// Where its first style is in the atlas. The others follow to the right.
    corner: [u16; 2],
    page: u32,
    /// Where its first luxel is within its cell, and then its width and height.
    rect: [u8; 4],
    styles: [u8; 4],
}

impl TileRecord {
    /// A cell that has no tile, and takes sector light.
    const MISSING: Self = Self { corner: [0; 2], page: 0, rect: [0; 4], styles: [NO_STYLE; 4] };
}

pub struct Luxels {
    /// A missing tile, and then each chart's cells row by row.
    pub tiles: TableTexture,
    /// The colours, and the directions towards the light as they were in the level.
    pub atlas: AtlasPair,
    /// Where each chart's cells start.
    pub first_tiles: Vec<u32>,
}

impl Luxels {
    pub fn new(gpu: &Gpu, lightmap: &Lightmap) -> Result<Self, RenderError> {
        let (layout, surfaces) = (&lightmap.layout, lightmap.lit2().surfaces());
        let (packer, places) = pack(lightmap.lit2());
        let (mut records, mut first_tiles) = (vec![TileRecord::MISSING], Vec::new());
        for grid in &layout.grids {
            let (first, cells) = (records.len(), grid.cells());
            first_tiles.push(first as u32);
            records.resize(first + cells.element_product() as usize, TileRecord::MISSING);
            for index in grid.tiles.clone() {
                let (tile, place) = (layout.tiles[index], places[index]);
                let inset =
                    (tile.first - grid.origin - tile.cell.as_ivec2() * TILE_CELLS).as_u8vec2();
                let (size, styles) = match surfaces[index].slots().next() {
                    Some(_) => (tile.extents.as_u8vec2(), surfaces[index].styles),
                    None => (glam::U8Vec2::ONE, [NO_STYLE; 4]),
                };
                records[first + (tile.cell.y * cells.x + tile.cell.x) as usize] = TileRecord {
                    corner: place.corner.as_u16vec2().into(),
                    page: place.page,
                    rect: [inset.x, inset.y, size.x, size.y],
                    styles,
                };
            }
        }
        let mut tiles = TableTexture::new(gpu, "lightmap tiles");
        tiles.write(gpu, &records)?;

        let (side, labels) = (packer.side(), ["lightmap colours", "lightmap directions"]);
        let atlas = AtlasPair::new(gpu, labels, side, packer.pages(), 1)?;
        for page in 0..packer.pages() {
            let [colours, directions] = page_texels(lightmap, &places, page, side);
            let place = Place { page, corner: UVec2::ZERO };
            atlas.write(gpu, place, 0, UVec2::splat(side), [&colours, &directions]);
        }
        Ok(Self { tiles, atlas, first_tiles })
    }
}

/// Finds a place for each surface. Those that no light reaches share one black luxel.
fn pack(lit2: &lit2::Lit2) -> (ShelfPacker, Vec<Place>) {
    let side = (lit2.points().len() as u32).isqrt().next_power_of_two();
    let mut packer = ShelfPacker::new(side.clamp(PAGE_SIDES[0], PAGE_SIDES[1]));
    let mut places = vec![packer.allocate(UVec2::ONE); lit2.surfaces().len()];
    let mut order = Vec::from_iter(lit2.surfaces().iter().zip(&mut places));
    order.sort_by_key(|(surface, _)| std::cmp::Reverse(surface.extents[1]));
    for (surface, place) in order {
        let ([width, height], slots) = (surface.extents.map(u32::from), surface.slots().count());
        if slots > 0 {
            *place = packer.allocate(UVec2::new(width * slots as u32, height));
        }
    }
    (packer, places)
}

fn page_texels(lightmap: &Lightmap, places: &[Place], page: u32, side: u32) -> [Vec<[u8; 4]>; 2] {
    const NO_DIRECTION: [u8; 4] = [128; 4];

    let (lit2, side) = (lightmap.lit2(), side as usize);
    let [mut colours, mut directions] = [[0; 4], NO_DIRECTION].map(|fill| vec![fill; side * side]);
    let tiles = lit2.surfaces().iter().zip(&lightmap.layout.tiles).zip(places);
    for ((surface, tile), place) in tiles.filter(|(_, place)| place.page == page) {
        let from_lux = lightmap.survey.charts[tile.chart].axes.to_lux().inverse();
        let (width, corner) = (usize::from(surface.extents[0]), place.corner.as_usizevec2());
        let slots: SmallVec<[_; 4]> = surface.slots().map(|slot| &lit2.points()[slot.1]).collect();
        for index in 0..slots.first().map_or(0, |luxels| luxels.len()) {
            let at = (corner.y + index / width) * side + corner.x + index % width;
            let luxels = slots.iter().map(|luxels| luxels[index]);
            directions[at] =
                (from_lux * mean_direction(luxels.clone()) + 128.5).extend(0.0).as_u8vec4().into();
            for (slot, luxel) in luxels.enumerate() {
                colours[at + slot * width][..3].copy_from_slice(&luxel.rgb);
            }
        }
    }
    [colours, directions]
}

/// One direction serves all the styles of a luxel, which saves the shader a look-up for each.
fn mean_direction(luxels: impl Iterator<Item = lit2::Luxel>) -> Vec3 {
    let weighted = luxels.map(|luxel| {
        let weight = Vec3::from(luxel.rgb.map(f32::from)).element_sum() + 1.0;
        // Bytes were rounded down, so each stands for the middle of its step.
        (Vec3::from(luxel.lux.map(f32::from)) - 127.5).extend(1.0) * weight
    });
    weighted.sum::<Vec4>().project()
}
