//! The texture that silhouettes are rendered into.
//!
//! A projector always faces its light, so a silhouette depends only on the picture. Casters that show
//! the same picture share a cell, which is drawn once. All cells are one size, so a shadow never
//! changes its sharpness as the eye comes closer.

use bytemuck::{Pod, Zeroable};
use engine_core::graphics::PatchId;
use engine_core::render::{Scene, Size};
use glam::{UVec2, Vec2};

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

pub struct Atlas {
    pub texture: wgpu::TextureView,
    /// The cells that have a new picture in this frame.
    pub redrawn: SyncedBuffer<Silhouette>,
    /// What each cell holds, and the last frame that used it.
    cells: Vec<(Option<PatchId>, u64)>,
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
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            ),
            redrawn: SyncedBuffer::new(gpu, "redrawn silhouettes", wgpu::BufferUsages::VERTEX),
            cells: vec![(None, 0); (COLUMNS * COLUMNS) as usize],
            frame: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.redrawn.clear();
    }

    /// The corner of the cell that has `patch`. If none has, the one that has gone unused for
    /// longest is drawn again.
    pub fn cell(
        &mut self,
        store: &mut IndexedStore,
        scene: &Scene,
        patch: PatchId,
    ) -> Option<Vec2> {
        let cells = (0..)
            .zip(&mut self.cells)
            .filter(|(_, cell)| cell.0 == Some(patch) || cell.1 < self.frame);
        let (number, cell) = cells.min_by_key(|(_, cell)| (cell.0 != Some(patch), cell.1))?;
        let corner = (UVec2::new(number % COLUMNS, number / COLUMNS) * CELL_SIDE).as_vec2();
        if std::mem::replace(cell, (Some(patch), self.frame)).0 != Some(patch) {
            self.redrawn.push(Silhouette { corner, picture: store.patch(scene, patch) });
        }
        Some(corner)
    }
}
