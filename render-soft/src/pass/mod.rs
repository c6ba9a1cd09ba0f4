//! Drawing one view into one strip.

mod bsp;
mod flat;
mod projection;
mod side;
mod sprite;

use std::collections::HashMap;
use std::time::Instant;

use engine_core::level::Portal;
use engine_core::render::{Camera, Cutouts, Gradient, Sky, SpriteBins, Stage};

use crate::batch::Batches;
use crate::bsp_tree::Branch;
use crate::canvas::{STRIP_WIDTH, Strip};
use crate::clip::Span;
use crate::counts::Counts;
use crate::coverage::Coverage;
use crate::frame_context::FrameContext;
use crate::layers::LayerSorter;
use crate::lit_cache::CacheMisses;
use crate::shade::{Scratch, Shader};
use crate::surface::{DepthMode, DrawSurface, Material, SurfaceId};

/// Nearer than anything that can be drawn.
const MAX_INVERSE_DEPTH: f64 = 1e6;

/// All the memory that a thread draws with. It grows to fit and is then used again.
#[derive(Default)]
pub struct Worker {
    /// For the main view and each depth of portal.
    passes: [PassMemory; 1 + Camera::MAX_PORTAL_DEPTH],
    scratch: Scratch,
    /// The steps of each strip so far. Portals count as one step of the main view.
    pub stages: Vec<Stage>,
}

#[derive(Default)]
struct PassMemory {
    lists: Lists,
    surfaces: Vec<DrawSurface<'static>>,
    /// What a portal shows. The main view's are shared between the threads.
    sprite_bins: SpriteBins,
    cutouts: Cutouts,
}

#[derive(Default)]
struct Lists {
    coverage: Coverage,
    /// The surface and depth mode of each flat met so far, by its key.
    flats: HashMap<u64, (SurfaceId, DepthMode), flat::KeyHasher>,
    portals: Vec<Portal>,
    /// The branches of the tree still to walk.
    branches: Vec<Branch>,
    crossings: Vec<(usize, f64, bool)>,
    sorter: LayerSorter,
    batches: Batches,
}

impl Worker {
    pub fn start_frame(&mut self) {
        self.stages.clear();
        self.scratch.ripples.clear();
        self.passes.iter_mut().for_each(|memory| memory.sprite_bins.clear());
    }

    pub fn misses(&mut self) -> &mut CacheMisses {
        &mut self.scratch.misses
    }

    pub fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.scratch.counts)
    }

    pub fn memory_bytes(&self) -> usize {
        let of_pass = |PassMemory { lists, surfaces, .. }: &PassMemory| {
            let surfaces = surfaces.capacity() * size_of::<DrawSurface>();
            surfaces + lists.coverage.memory_bytes() + lists.batches.memory_bytes()
        };
        size_of::<Self>()
            + self.scratch.memory_bytes()
            + self.passes.iter().map(of_pass).sum::<usize>()
    }

    pub fn draw(&mut self, frame: &FrameContext, thread: usize, strip: &mut Strip) {
        let [memory, deeper @ ..] = &mut self.passes;
        let viewpoint =
            Viewpoint { camera: frame.camera, portal: None, in_skybox: false, last: false };
        let mut pass = Pass::new(
            frame,
            viewpoint,
            strip,
            &mut memory.lists,
            reuse_allocation(std::mem::take(&mut memory.surfaces)),
        );

        let mut clock = Instant::now();
        let mut end_stage = |name| {
            let stage = Stage::since(clock, name, thread);
            clock = stage.end();
            self.stages.push(stage);
        };
        pass.find_visible(frame.sprite_bins, &mut memory.cutouts);
        end_stage("visibility");
        pass.draw_opaque(strip, &mut self.scratch);
        end_stage("opaque");
        pass.draw_portals(strip, &mut self.scratch, deeper);
        end_stage("portals");
        pass.draw_layers(strip, &mut self.scratch);
        end_stage("layers");
        memory.surfaces = reuse_allocation(pass.surfaces);
    }
}

/// The memory of `surfaces` without their borrows. Collecting in place keeps the allocation.
fn reuse_allocation<'a>(surfaces: Vec<DrawSurface<'_>>) -> Vec<DrawSurface<'a>> {
    surfaces.into_iter().map_while(|_| None).collect()
}

#[derive(Clone, Copy)]
struct Viewpoint {
    camera: Camera,
    /// The portal that this view is seen through.
    portal: Option<Portal>,
    in_skybox: bool,
    /// Whether portals go no deeper.
    last: bool,
}

struct Pass<'a, 'm> {
    frame: &'a FrameContext<'a>,
    view: Viewpoint,
    /// The screen column of the strip's first, and the number of columns.
    left: f64,
    width: usize,
    /// For each column, the inverse depth of the last side that the walk has crossed.
    last_side: [f64; STRIP_WIDTH],
    surfaces: Vec<DrawSurface<'a>>,
    lists: &'m mut Lists,
}

impl<'a, 'm> Pass<'a, 'm> {
    fn new(
        frame: &'a FrameContext,
        view: Viewpoint,
        strip: &Strip,
        lists: &'m mut Lists,
        surfaces: Vec<DrawSurface<'a>>,
    ) -> Self {
        lists.coverage.reset(strip.width(), strip.height);
        lists.flats.clear();
        lists.portals.clear();
        let (left, width) = (strip.left as f64, strip.width());
        Self { frame, view, left, width, last_side: [MAX_INVERSE_DEPTH; _], surfaces, lists }
    }

    fn surface(&self, id: SurfaceId) -> &DrawSurface<'a> {
        &self.surfaces[id.0 as usize]
    }

    fn add_surface(&mut self, sort_key: Gradient, material: Material<'a>) -> SurfaceId {
        self.surfaces.push(DrawSurface { sort_key, material });
        SurfaceId(self.surfaces.len() as u32 - 1)
    }

    /// What `portal` shows from here, unless portals go no deeper.
    fn portal_material(&mut self, portal: Portal) -> Option<Material<'a>> {
        let no_skybox =
            self.view.in_skybox || self.view.last || self.frame.scene.level.skybox.is_none();
        if portal == Portal::Skybox && no_skybox {
            return Some(Material::Sky);
        }
        if !self.view.last && !self.lists.portals.contains(&portal) {
            self.lists.portals.push(portal);
        }
        (!self.view.last).then_some(Material::Portal(portal))
    }

    fn find_visible(&mut self, sprite_bins: &SpriteBins, cutouts: &'a mut Cutouts) {
        if let Some(Portal::Horizon(sector)) = self.view.portal {
            self.add_horizon_planes(self.frame.surfaces.sector(sector), 0..self.width);
            return self.fill_void();
        }
        self.walk_tree();
        self.fill_void();
        self.add_polyobjects();
        self.add_sprites(sprite_bins, cutouts);
    }

    /// Only an eye outside the level, or a broken level, leaves anything open.
    fn fill_void(&mut self) {
        if let Some(columns) = self.lists.coverage.open_spans.trim(0..self.width) {
            let void = self.add_surface(Gradient::constant(0.0), Material::Void);
            self.lists.coverage.add(DepthMode::Opaque, void, columns, |x| {
                self.last_side[x] = 0.0;
                Span::EVERYTHING
            });
        }
        self.lists.coverage.finish();
    }

    /// Opaque runs never overlap, so each surface's can go in a batch of their own.
    fn draw_opaque(&mut self, strip: &mut Strip, scratch: &mut Scratch) {
        let Lists { coverage, batches, .. } = &mut *self.lists;
        for x in 0..self.width {
            coverage.runs(x).iter().for_each(|&run| batches.add(run.surface.0 as usize, x, run));
        }
        self.draw_batches(strip, scratch);
    }

    fn draw_portals(&self, strip: &mut Strip, scratch: &mut Scratch, deeper: &mut [PassMemory]) {
        let [memory, deeper @ ..] = deeper else { return };
        let (frame, level) = (self.frame, self.frame.scene.level);
        for &portal in &self.lists.portals {
            let Some(camera) = self.view.camera.through(portal, level) else { continue };
            let in_skybox = self.view.in_skybox || portal == Portal::Skybox;
            let view =
                Viewpoint { camera, portal: Some(portal), in_skybox, last: deeper.is_empty() };
            let surfaces = reuse_allocation(std::mem::take(&mut memory.surfaces));
            let mut pass = Pass::new(frame, view, strip, &mut memory.lists, surfaces);
            pass.clip_to_portal(self, portal);
            if !pass.lists.coverage.open_spans.all_closed() {
                memory.sprite_bins.gather(frame.scene, frame.surfaces, &camera);
                pass.find_visible(&memory.sprite_bins, &mut memory.cutouts);
                pass.draw_opaque(strip, scratch);
                pass.draw_portals(strip, scratch, deeper);
                pass.draw_layers(strip, scratch);
            }
            memory.surfaces = reuse_allocation(pass.surfaces);
        }
    }

    /// Closes all but the rows in which `outer` sees `portal`.
    fn clip_to_portal(&mut self, outer: &Pass, portal: Portal) {
        let outside = self.add_surface(Gradient::constant(MAX_INVERSE_DEPTH), Material::Outside);
        for x in 0..self.width {
            let mut top = 0;
            let mut close =
                |rows| self.lists.coverage.add(DepthMode::Opaque, outside, x..x + 1, |_| rows);
            for run in outer.lists.coverage.runs(x) {
                let surface = outer.surface(run.surface);
                if matches!(surface.material, Material::Portal(seen) if seen == portal) {
                    close(Span::new(std::mem::replace(&mut top, run.rows.bottom), run.rows.top));
                    if self.view.camera.threshold.is_some() {
                        self.last_side[x] = surface.sort_key.at(self.left + x as f64, 0.0);
                    }
                }
            }
            close(Span::new(top, i32::MAX));
        }
    }

    /// The farthest layer of every column is painted first, then the next.
    fn draw_layers(&mut self, strip: &mut Strip, scratch: &mut Scratch) {
        let Lists { coverage, sorter, batches, .. } = &mut *self.lists;
        let sort_key = |id: SurfaceId| self.surfaces[id.0 as usize].sort_key;
        for x in 0..self.width {
            let (opaque, layers, sorted) =
                (coverage.runs(x), &coverage.layers[x], &coverage.sorted[x]);
            if sorted.is_empty() {
                layers
                    .iter()
                    .rev()
                    .enumerate()
                    .for_each(|(batch, &run)| batches.add(batch, x, run));
                continue;
            }
            let runs = sorter.order(self.left + x as f64, opaque, layers, sorted, sort_key);
            runs.iter().enumerate().for_each(|(batch, &run)| batches.add(batch, x, run));
        }
        self.draw_batches(strip, scratch);
    }

    fn draw_batches(&mut self, strip: &mut Strip, scratch: &mut Scratch) {
        let sky = Sky::new(self.frame.scene, &self.view.camera);
        let mut shader = Shader::new(self.frame, sky, self.view.portal.is_some(), scratch);
        let material = |id: SurfaceId| &self.surfaces[id.0 as usize].material;
        self.lists.batches.drain(|surface, runs| shader.draw(strip, material(surface), runs));
    }
}
