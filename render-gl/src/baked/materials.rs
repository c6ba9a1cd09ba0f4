//! Textures in true colour, with their normal maps and mipmaps, in an atlas.
//!
//! A texture's cell is its own picture repeated, so that the border filters as the texture wraps.

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::{Assets, HOLE, Palette, Picture, TextureId};
use engine_core::render::{Frame, RenderError, Scene};
use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::atlas::{AtlasPair, Place, ShelfPacker};
use crate::QuickMap;
use crate::buffer::SyncedBuffer;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;

const MIP_LEVELS: u32 = 5;
/// A texel of the smallest mip level is this many wide. Cells are whole numbers of those, and have
/// half of one as a border.
const BLOCK: u32 = 1 << (MIP_LEVELS - 1);
/// Pages are at least this wide, which fits four textures of 256.
const LEAST_SIDE: u32 = 4 * (256 + BLOCK);

/// Where a texture has no normal map, white stands this many texels above black.
const RELIEF: f32 = 2.0;
/// The strength of highlights with a normal map, and on the whitest texel without one.
const GLOSS: f32 = 0.3;
const GUESSED_GLOSS: f32 = 0.12;

/// Where a texture is in the atlas.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Material {
    corner: Vec2,
    size: Vec2,
    /// Palette indices that stand for it, from the darkest.
    swatches: [u8; 8],
    page: u32,
    padding: u32,
}

pub struct Materials {
    /// What each of [`IndexedStore::textures`] shows at present.
    pub slots: SyncedBuffer<Material>,
    /// Colours times their opacity; then the normals' lean to the right and upwards, and the gloss.
    pub atlas: AtlasPair,
    packer: ShelfPacker,
    known: QuickMap<TextureId, Material>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        Ok(Self {
            slots: SyncedBuffer::storage(gpu, "materials"),
            atlas: Self::atlas(gpu, BLOCK, 0)?,
            packer: ShelfPacker::new(BLOCK),
            known: QuickMap::default(),
        })
    }

    fn atlas(gpu: &Gpu, side: u32, pages: u32) -> Result<AtlasPair, RenderError> {
        AtlasPair::new(gpu, ["textures", "normal maps"], side, pages, MIP_LEVELS)
    }

    pub fn update(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        store: &IndexedStore,
    ) -> Result<(), RenderError> {
        let textures = store.slot_textures();
        let mut new_slots = self.slots.len() as u32..textures.len() as u32;
        if !self.add(gpu, scene, &textures[new_slots.start as usize..]) {
            self.rebuild(gpu, scene, textures)?;
            new_slots.start = 0;
        }
        for slot in new_slots.chain(store.animated_slots().iter().copied()) {
            let frame = scene.assets.animated(textures[slot as usize], scene.time);
            self.slots.write(slot as usize, &[self.known[&frame]]);
        }
        self.slots.upload(gpu)
    }

    /// Starts again with an atlas that has room for `textures`, and some to spare.
    fn rebuild(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        textures: &[TextureId],
    ) -> Result<(), RenderError> {
        self.known.clear();
        let missing = self.missing(gpu, scene.assets, textures);
        let cells = missing.iter().map(|&(_, size)| cell_size(size));
        let side = cells.clone().map(UVec2::max_element).fold(LEAST_SIDE, u32::max);
        let mut trial = ShelfPacker::new(side);
        let spare = UVec2::new(side, LEAST_SIDE / 2);
        cells.chain([spare]).for_each(|size| _ = trial.allocate(size));

        (self.atlas, self.packer) =
            (Self::atlas(gpu, side, trial.pages())?, ShelfPacker::new(side));
        self.add(gpu, scene, textures);
        Ok(())
    }

    /// The frames of `textures` that the atlas lacks, from the tallest, with their sizes in it.
    fn missing(
        &self,
        gpu: &Gpu,
        assets: &Assets,
        textures: &[TextureId],
    ) -> Vec<(TextureId, UVec2)> {
        let frames = textures.iter().flat_map(|&id| assets.animation_frames(id));
        let mut missing =
            Vec::from_iter(frames.filter(|id| !self.known.contains_key(id)).map(|id| {
                (
                    id,
                    size_of_picture(assets.texture(id))
                        .min(UVec2::splat(gpu.longest_texture() - BLOCK)),
                )
            }));
        missing.sort_by_key(|&(id, size)| (std::cmp::Reverse(size.y), id.0));
        missing.dedup();
        missing
    }

    /// Returns whether there was room.
    fn add(&mut self, gpu: &Gpu, scene: &Scene, textures: &[TextureId]) -> bool {
        let mut placed = Vec::new();
        for (id, size) in self.missing(gpu, scene.assets, textures) {
            let fits = cell_size(size).max_element() <= self.packer.side();
            match fits.then(|| self.packer.allocate(cell_size(size))) {
                Some(place) if place.page < self.atlas.pages() => placed.push((id, size, place)),
                _ => return false,
            }
        }
        let (assets, palette) = (scene.assets, scene.colours().palette(0));
        let cell = |&(id, size, _): &(TextureId, UVec2, Place)| {
            let whole =
                MipLevel::new(assets.texture(id), palette, assets.normal_map(id)).cell(size);
            let levels = std::iter::successors(Some(whole), |level| Some(level.halved()));
            Vec::from_iter(levels.take(MIP_LEVELS as usize))
        };
        for (&(id, size, place), levels) in
            placed.iter().zip(Vec::from_par_iter(placed.par_iter().map(cell)))
        {
            for (number, MipLevel { size, texels: [colours, normals] }) in (0..).zip(&levels) {
                self.atlas.write(gpu, place, number, *size, [colours, normals]);
            }
            let (corner, size) = ((place.corner + BLOCK / 2).as_vec2(), size.as_vec2());
            let swatches = swatches(assets.texture(id), palette);
            self.known
                .insert(id, Material { corner, size, swatches, page: place.page, padding: 0 });
        }
        true
    }
}

fn size_of_picture(picture: &Picture) -> UVec2 {
    UVec2::new(picture.width().into(), picture.height().into())
}

fn swatches(picture: &Picture, palette: &Palette) -> [u8; 8] {
    let texels = picture.pixels().iter().copied().step_by((picture.pixels().len() / 512) | 1);
    let mut texels = Vec::from_iter(texels.filter(|&index| index != HOLE));
    texels.sort_by_key(|&index| palette[usize::from(index)].map(u16::from).iter().sum::<u16>());
    std::array::from_fn(|at| texels.get((2 * at + 1) * texels.len() / 16).copied().unwrap_or(0))
}

fn cell_size(size: UVec2) -> UVec2 {
    size.map(|side| side.next_multiple_of(BLOCK) + BLOCK)
}

/// One size of a texture and of its normal map, row by row.
struct MipLevel {
    size: UVec2,
    texels: [Vec<[u8; 4]>; 2],
}

impl MipLevel {
    fn from_fn(size: UVec2, texel: impl Fn(UVec2) -> [[u8; 4]; 2]) -> Self {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        let (colours, normals) = places.map(texel).map(|[colour, normal]| (colour, normal)).unzip();
        Self { size, texels: [colours, normals] }
    }

    fn at(&self, at: UVec2) -> [[u8; 4]; 2] {
        self.texels.each_ref().map(|texels| texels[(at.y * self.size.x + at.x) as usize])
    }

    fn new(picture: &Picture, palette: &Palette, normals: Option<Frame>) -> Self {
        let size = size_of_picture(picture);
        let unit = |colour: [u8; 3]| Vec3::from(colour.map(f32::from)) / 255.0;
        let index = |at: IVec2| {
            let at = at.rem_euclid(size.as_ivec2());
            picture.column(at.x as u16)[at.y as usize]
        };
        let lightness = palette.map(|colour| unit(colour).dot(Vec3::new(0.3, 0.59, 0.11)));
        Self::from_fn(size, |at| {
            let own = index(at.as_ivec2());
            let normal = if let Some(normals) = &normals {
                let there = at * UVec2::new(normals.size().width(), normals.size().height()) / size;
                unit(normals.pixel(there.x, there.y)).with_z(GLOSS)
            } else {
                let height = |step| match index(at.as_ivec2() + step) {
                    HOLE => lightness[usize::from(own)],
                    other => lightness[usize::from(other)],
                };
                let fall = Vec2::new(
                    height(-IVec2::X) - height(IVec2::X),
                    height(IVec2::Y) - height(-IVec2::Y),
                );
                let normal = (fall * RELIEF / 2.0).extend(1.0).normalize();
                (normal / 2.0 + 0.5).with_z(GUESSED_GLOSS * height(IVec2::ZERO))
            };
            let [red, green, blue] = palette[usize::from(own)];
            let colour = if own == HOLE { [0; 4] } else { [red, green, blue, u8::MAX] };
            [colour, (normal * 255.0 + 0.5).extend(0.0).as_u8vec4().into()]
        })
    }

    /// The cell for this picture at `size`, which is its own unless that is too large for a page.
    fn cell(&self, size: UVec2) -> Self {
        Self::from_fn(cell_size(size), |at| {
            let wrapped = (at.as_ivec2() - (BLOCK / 2) as i32).rem_euclid(size.as_ivec2());
            self.at(wrapped.as_uvec2() * self.size / size)
        })
    }

    fn halved(&self) -> Self {
        Self::from_fn(self.size / 2, |at| {
            let corners =
                [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|it| self.at(2 * at + it));
            let sum = |part: usize, byte: usize| {
                corners.iter().map(|it| u16::from(it[part][byte])).sum::<u16>()
            };
            [0, 1].map(|part| std::array::from_fn(|byte| ((sum(part, byte) + 2) / 4) as u8))
        })
    }
}
