//! The order of the passes in a frame.

use std::ops::Range;

use wgpu::{LoadOp, RenderPass};

use super::bind::{Easel, Resources};
use super::pipelines::{Pipeline, Pipelines};
use super::report::Report;
use super::shader::CULL_GROUP_SIZE;
use super::targets::DRAW_BYTES;
use crate::plan::Shot;
use crate::portals::SKY_MARK;
use crate::shadow::ATLAS_SIDE;

/// The two lists that culling sorts pieces into.
#[derive(Clone, Copy)]
enum List {
    Solid,
    Blended,
}

/// Where a pass draws.
#[derive(Clone)]
struct Target<'a> {
    colour: &'a wgpu::TextureView,
    /// The value to fill it with first.
    fill: Option<u32>,
    depth: Option<&'a wgpu::TextureView>,
    keeps_depth: bool,
    columns: Range<u32>,
    rows: Range<u32>,
}

pub struct Recorder<'a> {
    pub encoder: wgpu::CommandEncoder,
    pub resources: Resources<'a>,
    pub pipelines: &'a Pipelines,
    pub report: &'a mut Report,
    pub wireframe: bool,
}

impl<'a> Recorder<'a> {
    pub fn frame(mut self, main: &Shot, picture: &'a wgpu::TextureView) -> wgpu::CommandBuffer {
        let layer_count = &self.resources.layers.count;
        self.encoder.clear_buffer(layer_count, 0, None);
        self.report.draw_calls = 0;
        self.silhouettes();
        let (easel, view) = (self.view(main, 0), self.resources.plan.overlay_view);
        self.develop(main, Easel { view, inner_views: &easel.canvas.views, ..easel }, picture);
        self.report.request(&mut self.encoder, layer_count);
        self.encoder.finish()
    }

    /// Draws the cells of the shadow atlas that have a new picture.
    fn silhouettes(&mut self) {
        let Some((baked, pipeline)) = self.resources.baked.zip(self.pipelines.silhouette.as_ref())
        else {
            return;
        };
        let (atlas, canvas) = (&baked.shadows.atlas, &self.resources.canvases[0]);
        if atlas.redrawn.len() > 0 {
            let easel = Easel {
                view: 0,
                canvas,
                outer_backdrop: &canvas.backdrop,
                inner_views: &canvas.backdrop,
            };
            let (columns, rows) = (0..ATLAS_SIDE, 0..ATLAS_SIDE);
            let target = Target {
                colour: &atlas.texture,
                fill: None,
                depth: None,
                keeps_depth: true,
                columns,
                rows,
            };
            self.begin("silhouettes", easel, target)
                .cutouts(pipeline, &(0..atlas.redrawn.len() as u32));
        }
    }

    /// Draws a view that is seen through `depth` portals, and those that are seen through it.
    fn view(&mut self, shot: &Shot, depth: usize) -> Easel<'a> {
        let canvases = self.resources.canvases;
        let canvas = &canvases[depth];
        // Where there is no other view, its own backdrop changes nothing.
        let outer_backdrop = &canvases[depth.saturating_sub(1)].backdrop;
        let mut easel =
            Easel { view: shot.view, canvas, outer_backdrop, inner_views: &canvas.backdrop };

        self.cull(easel);
        self.solids(shot, easel);
        if !shot.inner.is_empty() {
            easel.inner_views = &canvases[depth + 1].views;
            let target = self.target(shot, easel.inner_views);
            self.begin("portals", easel, Target { fill: Some(SKY_MARK), ..target });
        }
        for inner in &shot.inner {
            self.view(inner, depth + 1);
        }
        self.resolve(shot, easel, depth > 0);
        easel
    }

    fn cull(&mut self, easel: Easel<'a>) {
        for list in [List::Solid, List::Blended] {
            self.encoder.clear_buffer(&easel.canvas.draws, list as u64 * DRAW_BYTES, Some(4));
        }
        let timestamp_writes = self.report.time("cull").map(|(query_set, start, end)| {
            wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(start),
                end_of_pass_write_index: Some(end),
            }
        });
        let descriptor = wgpu::ComputePassDescriptor { label: Some("cull"), timestamp_writes };
        let mut pass = self.encoder.begin_compute_pass(&descriptor);
        pass.set_pipeline(&self.pipelines.cull.pipeline);
        pass.set_bind_group(0, &self.resources.bind(&self.pipelines.cull, easel), &[]);
        let pieces = self.resources.mesh.pieces.len() as u32;
        pass.dispatch_workgroups(pieces.div_ceil(CULL_GROUP_SIZE), 1, 1);
    }

    fn solids(&mut self, shot: &Shot, easel: Easel<'a>) {
        let Self { resources, pipelines, wireframe, .. } = *self;
        let target = Target {
            fill: Some(resources.plan.void.into()),
            depth: Some(&easel.canvas.depth),
            keeps_depth: false,
            ..self.target(shot, &easel.canvas.backdrop)
        };
        let mut brush = self.begin("solids", easel, target);
        brush.pieces(&pipelines.level_solid, List::Solid);
        brush.cutouts(&pipelines.cutout_solid, &shot.solid_cutouts);
        if wireframe {
            brush.pieces(&pipelines.level_wire, List::Solid);
            brush.pieces(&pipelines.level_wire, List::Blended);
        }
    }

    fn resolve(&mut self, shot: &Shot, easel: Easel<'a>, in_portal: bool) {
        let (pipelines, layers) = (self.pipelines, self.resources.layers);
        for rows in layers.strips() {
            self.layers(shot, easel, layers.reach(&rows), |brush| {
                brush.pieces(&pipelines.level_blended, List::Blended);
                brush.cutouts(&pipelines.cutout_blended, &shot.blended_cutouts);
                if in_portal {
                    brush.whole_screen(std::slice::from_ref(&pipelines.mask_window));
                }
            });
            let target = Target { rows, ..self.target(shot, &easel.canvas.views) };
            self.begin("resolve", easel, target).whole_screen(&pipelines.resolve);
        }
    }

    fn develop(&mut self, main: &Shot, easel: Easel<'a>, picture: &'a wgpu::TextureView) {
        let (pipelines, Resources { plan, layers, .. }) = (self.pipelines, self.resources);
        let has_overlay = !plan.overlay.is_empty();
        for rows in layers.strips() {
            if has_overlay {
                self.layers(main, easel, rows.clone(), |brush| {
                    brush.cutouts(&pipelines.cutout_overlaid, &plan.overlay);
                });
            }
            let target = Target { rows, keeps_depth: has_overlay, ..self.target(main, picture) };
            self.begin("develop", easel, target).whole_screen(&pipelines.develop);
        }
    }

    /// Fills the lists of `rows` with what `paint` draws, and sorts them.
    fn layers(
        &mut self,
        shot: &Shot,
        easel: Easel<'a>,
        rows: Range<u32>,
        paint: impl Fn(&mut Brush),
    ) {
        let sort = std::slice::from_ref(&self.pipelines.sort);
        let target = Target { rows, ..self.target(shot, &easel.canvas.views) };
        self.resources.layers.clear(&mut self.encoder);
        paint(&mut self.begin("layers", easel, Target { keeps_depth: false, ..target.clone() }));
        self.begin("sort", easel, target).whole_screen(sort);
    }

    /// All of a view's columns in `colour`, with the layer mask as it stands.
    fn target(&self, shot: &Shot, colour: &'a wgpu::TextureView) -> Target<'a> {
        let Resources { plan, layers, .. } = self.resources;
        let (columns, rows) = (shot.columns.clone(), 0..plan.size.height());
        Target { colour, fill: None, depth: Some(&layers.mask), keeps_depth: true, columns, rows }
    }

    fn begin(&mut self, stage: &'static str, easel: Easel<'a>, target: Target) -> Brush<'_> {
        let fill = |value| LoadOp::Clear(wgpu::Color { r: f64::from(value), ..wgpu::Color::BLACK });
        let depth_load = if target.keeps_depth { LoadOp::Load } else { LoadOp::Clear(0.0) };
        let store = wgpu::StoreOp::Store;
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(stage),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.colour,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: target.fill.map_or(LoadOp::Load, fill), store },
            })],
            depth_stencil_attachment: target.depth.map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations { load: depth_load, store }),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: self.report.time(stage).map(|(query_set, start, end)| {
                wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(start),
                    end_of_pass_write_index: Some(end),
                }
            }),
            ..Default::default()
        });
        let Target { columns, rows, .. } = target;
        pass.set_scissor_rect(columns.start, rows.start, columns.len() as u32, rows.len() as u32);
        Brush { pass, resources: self.resources, easel, draw_calls: &mut self.report.draw_calls }
    }
}

/// A pass under way.
struct Brush<'a> {
    pass: RenderPass<'a>,
    resources: Resources<'a>,
    easel: Easel<'a>,
    draw_calls: &'a mut u32,
}

impl Brush<'_> {
    /// Gets ready for one draw call.
    fn choose(&mut self, pipeline: &Pipeline) {
        *self.draw_calls += 1;
        self.pass.set_pipeline(&pipeline.pipeline);
        self.pass.set_bind_group(0, &self.resources.bind(pipeline, self.easel), &[]);
    }

    fn pieces(&mut self, pipeline: &Pipeline, list: List) {
        let canvas = self.easel.canvas;
        self.choose(pipeline);
        self.pass
            .set_index_buffer(canvas.indices[list as usize].slice(..), wgpu::IndexFormat::Uint32);
        self.pass.draw_indexed_indirect(&canvas.draws, list as u64 * DRAW_BYTES);
    }

    fn whole_screen(&mut self, pipelines: &[Pipeline]) {
        for pipeline in pipelines {
            self.choose(pipeline);
            self.pass.draw(0..3, 0..1);
        }
    }

    fn cutouts(&mut self, pipeline: &Pipeline, cutouts: &Range<u32>) {
        if !cutouts.is_empty() {
            self.choose(pipeline);
            self.pass.draw(6 * cutouts.start..6 * cutouts.end, 0..1);
        }
    }
}
