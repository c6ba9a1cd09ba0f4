//! Drawing one view into one strip.

mod bsp;
mod flat;
mod loose;
mod side;
mod sight;

use std::collections::HashMap;
use std::time::Instant;

use engine_core::level::{Child, Portal};
use engine_core::render::{Camera, Crowd, Cutouts, Gradient, Sky, Stage};
use glam::DVec2;

use crate::batch::Batches;
use crate::canvas::{STRIP_WIDTH, Strip};
use crate::clip::Span;
use crate::coverage::Coverage;
use crate::job::Job;
use crate::layers::Stack;
use crate::lit::Wishes;
use crate::paint::{Look, Paint, PaintId, Role};
use crate::shade::{Brush, Shader};

/// Nearer than anything that can be drawn.
const AT_THE_EYE: f64 = 1e6;

/// All the memory that a thread draws with. It grows to fit and is then used again.
#[derive(Default)]
pub struct Workspace {
    /// For the main view and each depth of portal.
    passes: [PassMemory; 1 + Camera::MAX_PORTAL_DEPTH],
    brush: Brush,
    /// The steps of each strip so far. Portals count as one step of the main view.
    pub stages: Vec<Stage>,
}

#[derive(Default)]
struct PassMemory {
    lists: Lists,
    paints: Vec<Paint<'static>>,
    /// What a portal shows. The main view's are shared between the threads.
    crowd: Crowd,
    cutouts: Cutouts,
}

#[derive(Default)]
struct Lists {
    coverage: Coverage,
    /// The paint and role of each flat met so far, by its key.
    flats: HashMap<u64, (PaintId, Role), flat::KeyHasher>,
    portals: Vec<Portal>,
    /// The branches of the tree still to walk, each with its box.
    branches: Vec<(Child, [DVec2; 2])>,
    crossings: Vec<(usize, f64, bool)>,
    stack: Stack,
    batches: Batches,
}

impl Workspace {
    pub fn start_picture(&mut self) {
        self.stages.clear();
        self.brush.waves.clear();
        self.passes.iter_mut().for_each(|memory| memory.crowd.clear());
    }

    pub fn wishes(&mut self) -> &mut Wishes {
        &mut self.brush.wishes
    }

    pub fn draw(&mut self, job: &Job, thread: usize, strip: &mut Strip) {
        let [memory, deeper @ ..] = &mut self.passes;
        let viewpoint =
            Viewpoint { camera: job.camera, portal: None, in_skybox: false, last: false };
        let mut pass = Pass::new(
            job,
            viewpoint,
            strip,
            &mut memory.lists,
            recycled(std::mem::take(&mut memory.paints)),
        );

        let mut clock = Instant::now();
        let mut lap = |name| {
            let stage = Stage::since(clock, name, thread);
            clock = stage.end();
            self.stages.push(stage);
        };
        pass.find_visible(job.crowd, &mut memory.cutouts);
        lap("visibility");
        pass.draw_opaque(strip, &mut self.brush);
        lap("opaque");
        pass.draw_portals(strip, &mut self.brush, deeper);
        lap("portals");
        pass.draw_layers(strip, &mut self.brush);
        lap("layers");
        memory.paints = recycled(pass.paints);
    }
}

/// The memory of `paints` without their borrows. Collecting in place keeps the allocation.
fn recycled<'a>(paints: Vec<Paint<'_>>) -> Vec<Paint<'a>> {
    paints.into_iter().map_while(|_| None).collect()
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
    job: &'a Job<'a>,
    view: Viewpoint,
    /// The screen column of the strip's first, and the number of columns.
    left: f64,
    width: usize,
    /// For each column, the nearness of the last side that the walk has crossed.
    reached: [f64; STRIP_WIDTH],
    paints: Vec<Paint<'a>>,
    lists: &'m mut Lists,
}

impl<'a, 'm> Pass<'a, 'm> {
    fn new(
        job: &'a Job,
        view: Viewpoint,
        strip: &Strip,
        lists: &'m mut Lists,
        paints: Vec<Paint<'a>>,
    ) -> Self {
        lists.coverage.reset(strip.width(), strip.height);
        lists.flats.clear();
        lists.portals.clear();
        let (left, width) = (strip.left as f64, strip.width());
        Self { job, view, left, width, reached: [AT_THE_EYE; _], paints, lists }
    }

    fn paint(&self, id: PaintId) -> &Paint<'a> {
        &self.paints[id.0 as usize]
    }

    fn add_paint(&mut self, precedence: Gradient, look: Look<'a>) -> PaintId {
        self.paints.push(Paint { precedence, look });
        PaintId(self.paints.len() as u32 - 1)
    }

    /// What `portal` shows from here, unless portals go no deeper.
    fn look_through(&mut self, portal: Portal) -> Option<Look<'a>> {
        let no_skybox =
            self.view.in_skybox || self.view.last || self.job.scene.level.skybox.is_none();
        if portal == Portal::Skybox && no_skybox {
            return Some(Look::Sky);
        }
        if !self.view.last && !self.lists.portals.contains(&portal) {
            self.lists.portals.push(portal);
        }
        (!self.view.last).then_some(Look::Portal(portal))
    }

    fn find_visible(&mut self, crowd: &Crowd, cutouts: &'a mut Cutouts) {
        if let Some(Portal::Horizon(sector)) = self.view.portal {
            self.add_endless_planes(self.job.surfaces.sector(sector), 0..self.width);
            return self.close_the_rest();
        }
        self.walk_tree();
        self.close_the_rest();
        self.add_polyobjects();
        self.add_cutouts(crowd, cutouts);
    }

    /// Only an eye outside the level, or a broken level, leaves anything open.
    fn close_the_rest(&mut self) {
        if let Some(columns) = self.lists.coverage.openings.trim(0..self.width) {
            let void = self.add_paint(Gradient::constant(0.0), Look::Void);
            self.lists.coverage.add(Role::Opaque, void, columns, |x| {
                self.reached[x] = 0.0;
                Span::EVERYTHING
            });
        }
        self.lists.coverage.finish();
    }

    /// Opaque runs never overlap, so each paint's can go in a round of their own.
    fn draw_opaque(&mut self, strip: &mut Strip, brush: &mut Brush) {
        let Lists { coverage, batches, .. } = &mut *self.lists;
        for x in 0..self.width {
            coverage.runs(x).iter().for_each(|&run| batches.add(run.paint.0 as usize, x, run));
        }
        self.draw_batches(strip, brush);
    }

    fn draw_portals(&self, strip: &mut Strip, brush: &mut Brush, deeper: &mut [PassMemory]) {
        let [memory, deeper @ ..] = deeper else { return };
        let (job, level) = (self.job, self.job.scene.level);
        for &portal in &self.lists.portals {
            let Some(camera) = self.view.camera.through(portal, level) else { continue };
            let in_skybox = self.view.in_skybox || portal == Portal::Skybox;
            let view =
                Viewpoint { camera, portal: Some(portal), in_skybox, last: deeper.is_empty() };
            let paints = recycled(std::mem::take(&mut memory.paints));
            let mut pass = Pass::new(job, view, strip, &mut memory.lists, paints);
            pass.keep_to_window(self, portal);
            if !pass.lists.coverage.openings.all_closed() {
                memory.crowd.gather(job.scene, job.surfaces, &camera);
                pass.find_visible(&memory.crowd, &mut memory.cutouts);
                pass.draw_opaque(strip, brush);
                pass.draw_portals(strip, brush, deeper);
                pass.draw_layers(strip, brush);
            }
            memory.paints = recycled(pass.paints);
        }
    }

    /// Closes all but the rows in which `outer` sees `portal`.
    fn keep_to_window(&mut self, outer: &Pass, portal: Portal) {
        let outside = self.add_paint(Gradient::constant(AT_THE_EYE), Look::Outside);
        for x in 0..self.width {
            let mut top = 0;
            let mut close =
                |rows| self.lists.coverage.add(Role::Opaque, outside, x..x + 1, |_| rows);
            for run in outer.lists.coverage.runs(x) {
                let paint = outer.paint(run.paint);
                if matches!(paint.look, Look::Portal(seen) if seen == portal) {
                    close(Span::new(std::mem::replace(&mut top, run.rows.bottom), run.rows.top));
                    if self.view.camera.threshold.is_some() {
                        self.reached[x] = paint.precedence.at(self.left + x as f64, 0.0);
                    }
                }
            }
            close(Span::new(top, i32::MAX));
        }
    }

    /// The farthest layer of every column is painted first, then the next.
    fn draw_layers(&mut self, strip: &mut Strip, brush: &mut Brush) {
        let Lists { coverage, stack, batches, .. } = &mut *self.lists;
        let precedence = |id: PaintId| self.paints[id.0 as usize].precedence;
        for x in 0..self.width {
            let (opaque, layers, loose) =
                (coverage.runs(x), &coverage.layers[x], &coverage.loose[x]);
            let runs = stack.order(self.left + x as f64, opaque, layers, loose, precedence);
            runs.iter().enumerate().for_each(|(round, &run)| batches.add(round, x, run));
        }
        self.draw_batches(strip, brush);
    }

    fn draw_batches(&mut self, strip: &mut Strip, brush: &mut Brush) {
        let sky = Sky::new(self.job.scene, &self.view.camera);
        let mut shader = Shader::new(self.job, sky, self.view.portal.is_some(), brush);
        let look = |id: PaintId| &self.paints[id.0 as usize].look;
        self.lists.batches.drain(|paint, strokes| shader.draw(strip, look(paint), strokes));
    }
}
