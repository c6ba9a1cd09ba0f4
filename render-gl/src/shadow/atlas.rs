//! The texture that silhouettes are rendered into.
//!
//! A projector always faces its light, so a silhouette depends only on the picture. Casters that show
//! the same picture share a cell, which is drawn once. All cells are one size, so a shadow never
//! changes its sharpness as the eye comes closer. Those of FOFs and polyobjects arrive ready drawn.

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::PatchId;
use engine_core::render::{RenderError, Scene, Size};
use glam::{UVec2, Vec2};

use super::stencil::Stencil;
use crate::buffer::SyncedBuffer;
use crate::gpu::Gpu;
use crate::indexed::{IndexedStore, Picture};

pub const SILHOUETTE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
/// These are in pixels.
pub const SILHOUETTE_ATLAS_SIDE: u32 = 1024;
pub const CELL_SIDE: u32 = 64;
/// The empty border of a cell, which the blur spreads into.
pub const CELL_MARGIN: u32 = 4;
const COLUMNS: u32 = SILHOUETTE_ATLAS_SIDE / CELL_SIDE;

/// A cell to be drawn.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Silhouette {
    corner: Vec2,
    picture: Picture,
}

impl Silhouette {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 2] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x2];
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Picture(PatchId),
    Solid(Box<Stencil>),
}

pub struct Atlas {
    pub texture: wgpu::TextureView,
    /// The cells that have a new picture in this frame.
    pub redrawn: SyncedBuffer<Silhouette>,
    /// What each cell holds, and the last frame that used it.
    cells: Vec<(Option<Shape>, u64)>,
    /// The corner and the pixels of each cell that has a new solid in this frame.
    unsent: Vec<(UVec2, Vec<u8>)>,
    frame: u64,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let size = Size::new(SILHOUETTE_ATLAS_SIDE, SILHOUETTE_ATLAS_SIDE);
        Self {
            texture: gpu.texture(
                "silhouettes",
                size,
                SILHOUETTE_FORMAT,
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST,
            ),
            redrawn: SyncedBuffer::new(gpu, "redrawn silhouettes", wgpu::BufferUsages::VERTEX),
            cells: vec![(None, 0); (COLUMNS * COLUMNS) as usize],
            unsent: Vec::new(),
            frame: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.redrawn.clear();
    }

    /// The corner of the cell that has `shape`. If none has, the one that has gone unused for
    /// longest is drawn again.
    pub fn cell(&mut self, store: &mut IndexedStore, scene: &Scene, shape: Shape) -> Option<Vec2> {
        let known = self.cells.iter().position(|cell| cell.0.as_ref() == Some(&shape));
        let unused = self.cells.iter().enumerate().filter(|(_, cell)| cell.1 < self.frame);
        let number = known.or_else(|| Some(unused.min_by_key(|(_, cell)| cell.1)?.0))?;
        let corner = UVec2::new(number as u32 % COLUMNS, number as u32 / COLUMNS) * CELL_SIDE;
        match &shape {
            _ if known.is_some() => {}
            Shape::Picture(patch) => {
                let (corner, picture) = (corner.as_vec2(), store.patch(scene, *patch));
                self.redrawn.push(Silhouette { corner, picture });
            }
            Shape::Solid(stencil) => self.unsent.push((corner, stencil.coverage())),
        }
        self.cells[number] = (Some(shape), self.frame);
        Some(corner.as_vec2())
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        for (corner, pixels) in self.unsent.drain(..) {
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
            let target =
                wgpu::TexelCopyTextureInfo { origin, ..self.texture.texture().as_image_copy() };
            gpu.write_texture(target, Size::new(CELL_SIDE, CELL_SIDE), &pixels);
        }
        self.redrawn.upload(gpu)
    }
}
