//! Textures in true colour, with their bumps and their smaller copies.

use engine_core::graphics::{HOLE, Picture, TextureId};
use engine_core::render::{Frame, RenderError, Scene};
use glam::{IVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::ribbon::{Item, Ribbon};
use crate::QuickMap;
use crate::art::Art;
use crate::gpu::Gpu;
use crate::memory::Mirror;

/// Where a texture has no normal map, white stands this many texels above black.
const RELIEF: f32 = 2.0;
/// The strength of highlights with a normal map, and on the whitest texel without one.
const GLOSS: f32 = 0.3;
const GUESSED_GLOSS: f32 = 0.12;

pub struct Materials {
    /// Each texture row by row, then again at half the size, and so on down to one texel.
    pub texels: Ribbon,
    /// The address of each of [`Art::textures`].
    pub addresses: Mirror<u32>,
    known: QuickMap<TextureId, u32>,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            texels: Ribbon::new(gpu, "texels"),
            addresses: Mirror::new(gpu, "materials"),
            known: QuickMap::default(),
        }
    }

    pub fn update(&mut self, scene: &Scene, art: &Art) {
        let mut missing = Vec::from_iter(art.frames().filter(|id| !self.known.contains_key(id)));
        missing.sort_by_key(|id| id.0);
        missing.dedup();
        let (assets, palette) = (scene.assets, scene.colours().palette(0));
        let chain = |&id: &TextureId| {
            Level::new(assets.texture(id), palette, assets.normal_map(id)).chain()
        };
        for (id, items) in missing.iter().zip(Vec::from_par_iter(missing.par_iter().map(chain))) {
            self.known.insert(*id, self.texels.append(items));
        }
        self.addresses.write(0, &Vec::from_iter(art.frames().map(|id| self.known[&id])));
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.texels.upload(gpu)?;
        self.addresses.upload(gpu)
    }
}

/// One size of a texture. Each texel is a colour times its opacity; then the lean of its normal
/// to the right and upwards, from 0 to 1, and its gloss.
struct Level {
    size: IVec2,
    texels: Vec<[Vec4; 2]>,
}

impl Level {
    fn from_fn(size: IVec2, texel: impl Fn(IVec2) -> [Vec4; 2]) -> Self {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        Self { size, texels: places.map(texel).collect() }
    }

    fn new(picture: &Picture, palette: &[[u8; 3]; 256], normals: Option<Frame>) -> Self {
        let size = IVec2::new(picture.width().into(), picture.height().into());
        let unit = |colour: [u8; 3]| Vec3::from(colour.map(f32::from)) / 255.0;
        let index = |at: IVec2| {
            let at = at.rem_euclid(size);
            picture.column(at.x as u16)[at.y as usize]
        };
        let lightness = palette.map(|colour| unit(colour).dot(Vec3::new(0.3, 0.59, 0.11)));
        Self::from_fn(size, |at| {
            let own = index(at);
            let surface = if let Some(normals) = &normals {
                let theirs =
                    IVec2::new(normals.size().width() as i32, normals.size().height() as i32);
                let there = (at * theirs / size).as_uvec2();
                unit(normals.pixel(there.x, there.y)).with_z(GLOSS)
            } else {
                let height = |step| {
                    lightness[usize::from(
                        Some(index(at + step)).filter(|&other| other != HOLE).unwrap_or(own),
                    )]
                };
                let fall = Vec2::new(
                    height(-IVec2::X) - height(IVec2::X),
                    height(IVec2::Y) - height(-IVec2::Y),
                );
                let normal = (fall * RELIEF / 2.0).extend(1.0).normalize();
                (normal / 2.0 + 0.5).with_z(GUESSED_GLOSS * height(IVec2::ZERO))
            };
            let colour =
                if own == HOLE { Vec4::ZERO } else { unit(palette[usize::from(own)]).extend(1.0) };
            [colour, surface.extend(0.0)]
        })
    }

    fn halved(&self) -> Option<Self> {
        let size = (self.size / 2).max(IVec2::ONE);
        (size != self.size).then(|| {
            Self::from_fn(size, |at| {
                let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| {
                    let there = (at * self.size / size + corner) % self.size;
                    self.texels[(there.y * self.size.x + there.x) as usize]
                });
                [0, 1].map(|part| corners.iter().map(|texel| texel[part]).sum::<Vec4>() / 4.0)
            })
        })
    }

    fn chain(self) -> Vec<Item> {
        let texels = std::iter::successors(Some(self), Self::halved).flat_map(|level| level.texels);
        texels.map(|texel| texel.map(|part| (part * 255.0 + 0.5).as_u8vec4().to_array())).collect()
    }
}
