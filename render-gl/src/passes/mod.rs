//! The passes that turn a [`Plan`] into a picture.

mod bind;
mod pipelines;
mod record;
mod report;
mod shader;
mod targets;

use engine_core::render::{RenderError, Size, Stage};
use wgpu::TextureUsages;

use self::bind::Resources;
use self::pipelines::{PICTURE_FORMAT, Pipelines};
use self::record::Recorder;
use self::report::Report;
use self::shader::Look;
use self::targets::{Canvas, Layers};
use crate::art::Art;
use crate::baked::Baked;
use crate::gpu::Gpu;
use crate::mesh::{Mesh, Piece};
use crate::plan::{Plan, Shot};

/// The pipelines, and all the memory that they work in.
pub struct Passes {
    /// Those of each look, once it has been used.
    pipelines: [Option<Pipelines>; 2],
    look: Look,
    /// One for each depth of portals that has been needed.
    canvases: Vec<Canvas>,
    layers: Layers,
    report: Report,
    size: Size,
    picture: wgpu::TextureView,
    pub wireframe: bool,
}

impl Passes {
    pub fn new(gpu: &Gpu) -> Self {
        let size = Size::new(1, 1);
        Self {
            pipelines: [Some(Pipelines::new(gpu, Look::Classic)), None],
            look: Look::Classic,
            canvases: Vec::new(),
            layers: Layers::new(gpu, size),
            report: Report::new(gpu),
            size,
            picture: Self::blank_picture(gpu, size),
            wireframe: false,
        }
    }

    /// The last picture, in red, green, blue and alpha bytes.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.picture
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[cfg(test)]
    pub fn strips(&self) -> usize {
        self.layers.strips().count()
    }

    pub fn draw_calls(&self) -> u32 {
        self.report.draw_calls
    }

    pub fn stages(&self) -> &[Stage] {
        &self.report.stages
    }

    /// Starts to draw. The frame before must have been [settled](Passes::settle).
    pub fn submit(
        &mut self,
        gpu: &Gpu,
        plan: &Plan,
        mesh: &Mesh,
        art: &Art,
        baked: Option<&Baked>,
    ) {
        let Some(main) = &plan.main else { return };
        let look = if baked.is_some() { Look::Baked } else { Look::Classic };
        if std::mem::replace(&mut self.look, look) != look {
            self.canvases.clear();
        }
        let pieces = mesh.pieces.buffer().size() as usize / size_of::<Piece>();
        self.make_room(gpu, plan.size, pieces, nesting(main));

        let Self { pipelines, canvases, layers, report, picture, wireframe, .. } = self;
        let pipelines = pipelines[look as usize].get_or_insert_with(|| Pipelines::new(gpu, look));
        let resources = Resources { gpu, plan, mesh, art, baked, canvases, layers };
        let encoder = gpu.encoder("frame");
        let recorder = Recorder { encoder, resources, pipelines, report, wireframe: *wireframe };
        gpu.queue.submit([recorder.frame(main, picture)]);
    }

    /// Waits for the last frame. Returns whether it lost layers that a second try has room for.
    pub fn settle(&mut self, gpu: &Gpu) -> Result<bool, RenderError> {
        Ok(self.report.receive(gpu)?.is_some_and(|wanted| self.layers.grow(gpu, wanted)))
    }

    fn make_room(&mut self, gpu: &Gpu, size: Size, pieces: usize, depths: usize) {
        if std::mem::replace(&mut self.size, size) != size {
            self.canvases.clear();
            self.layers = Layers::new(gpu, size);
            self.picture = Self::blank_picture(gpu, size);
        }
        self.canvases.retain(|canvas| canvas.has_room_for(pieces));
        let depths = depths.max(self.canvases.len());
        self.canvases.resize_with(depths, || Canvas::new(gpu, size, pieces, self.look));
    }

    fn blank_picture(gpu: &Gpu, size: Size) -> wgpu::TextureView {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        gpu.texture("picture", size, PICTURE_FORMAT, usage)
    }
}

/// The number of views in the longest chain that starts with `shot`.
fn nesting(shot: &Shot) -> usize {
    1 + shot.inner.iter().map(nesting).max().unwrap_or(0)
}
