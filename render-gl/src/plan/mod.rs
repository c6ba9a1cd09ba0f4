//! All that is particular to one frame: its views, and what is drawn in each.

mod layers;
mod sprites;
mod view;

use std::ops::Range;

use engine_core::level::Portal;
use engine_core::render::{Camera, RenderError, Scene, Size, Surfaces};

use self::layers::LayerBudget;
pub use self::layers::{LAYER_BYTES, REFRACTIONS, Strip};
#[cfg(test)]
pub use self::sprites::SpriteQuad;
use self::sprites::Sprites;
pub use self::sprites::{OverlayRun, SpriteRanges};
pub use self::view::ViewRecord;
use crate::baked::{Baked, DecalRanges};
use crate::buffer::SyncedBuffer;
use crate::camera::{Footprint, PitchedCamera};
use crate::geometry::Rect;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;
use crate::mesh::{Mesh, SurfaceFlags};
use crate::visibility::{Class, Culler, CullingView};

/// One frame, ready to be recorded. Its memory is used again for the next.
pub struct FramePlan {
    pub views: SyncedBuffer<ViewRecord>,
    /// The corners of the primitives in each view.
    pub indices: SyncedBuffer<u32>,
    pub sprites: Sprites,
    /// For each row of the picture, the shift and the row that screen effects read it from.
    pub row_sources: SyncedBuffer<[i32; 2]>,
    /// The most layers that any strip may have, and the most pixels.
    pub most_layers: usize,
    pub most_lists: usize,
    /// Unless it is none, the area of the level and the sprites in each view is added to it.
    pub drawn_area: Option<f32>,
    culler: Culler,
    budget: LayerBudget,
}

/// What a frame draws.
pub struct FrameDraws {
    pub size: Size,
    /// The colour of a pixel that nothing covers.
    pub void: [u8; 4],
    pub main: ViewDraws,
    pub distorts: bool,
    pub overlay: OverlayDraws,
    pub flashes: bool,
}

/// What a view draws. Ranges of the level are in [`FramePlan::indices`].
pub struct ViewDraws {
    /// Its place in [`FramePlan::views`].
    pub record: u32,
    pub rect: Rect,
    pub opaque: Range<u32>,
    pub styled: Range<u32>,
    pub masked: Range<u32>,
    pub blended: Range<u32>,
    pub blended_lit: Range<u32>,
    pub sky: Range<u32>,
    /// What has nothing to show, and the portals that have views.
    pub blank: Range<u32>,
    pub all: Range<u32>,
    pub sprites: SpriteRanges,
    pub decals: DecalRanges,
    /// The parts of the screen in which layers are collected, one after another.
    pub strips: Vec<Strip>,
    /// Each portal's primitives, and the view through it.
    pub portals: Vec<(Range<u32>, ViewDraws)>,
}

pub struct OverlayDraws {
    pub record: u32,
    pub painted: Vec<OverlayRun>,
    /// The quads that go through the lists of layers.
    pub layered: Range<u32>,
    pub strips: Vec<Strip>,
}

/// What a [`FramePlan`] is made from.
pub struct Sources<'a> {
    pub scene: &'a Scene<'a>,
    pub surfaces: &'a Surfaces,
    pub mesh: &'a mut Mesh,
    pub store: &'a mut IndexedStore,
    pub baked: Option<&'a mut Baked>,
    /// The most bytes that a strip's layers may take.
    pub layer_room: usize,
}

/// How a view is reached from the main one.
#[derive(Clone, Copy, Default)]
struct PortalPath {
    depth: usize,
    in_skybox: bool,
}

/// A portal that is in sight, and has a view of its own.
struct VisiblePortal {
    primitives: Range<u32>,
    camera: PitchedCamera,
    rect: Rect,
    path: PortalPath,
}

impl FramePlan {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            views: SyncedBuffer::uniform(gpu, "views"),
            indices: SyncedBuffer::new(gpu, "indices", wgpu::BufferUsages::INDEX),
            sprites: Sprites::new(gpu),
            row_sources: SyncedBuffer::storage(gpu, "row sources"),
            most_layers: 0,
            most_lists: 0,
            drawn_area: None,
            culler: Culler::new(),
            budget: LayerBudget::default(),
        }
    }

    /// Replaces the plan with that for the picture from `camera`.
    pub fn make(
        &mut self,
        sources: &mut Sources,
        camera: &PitchedCamera,
    ) -> Result<FrameDraws, RenderError> {
        let (scene, size) = (sources.scene, camera.level.size);
        self.views.clear();
        self.indices.clear();
        self.sprites.clear();
        (self.most_layers, self.most_lists) = (0, 0);
        let main = self.view(sources, camera, Rect::of(size), PortalPath::default())?;

        let distorts = scene.effects.distorts();
        if distorts {
            self.row_sources.clear();
            self.row_sources.extend((0..size.height()).map(|y| {
                let (shift, row) = scene.effects.source(y, size.height(), scene.time);
                [shift, row as i32]
            }));
        }
        let void = self.views[main.record].void_colour;
        let overlay = self.overlay(sources, &camera.level)?;
        Ok(FrameDraws { size, void, main, distorts, overlay, flashes: scene.effects.flash != 0 })
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.views.upload(gpu)?;
        self.indices.upload(gpu)?;
        self.sprites.quads.upload(gpu)?;
        self.row_sources.upload(gpu)
    }

    fn view(
        &mut self,
        sources: &mut Sources,
        camera: &PitchedCamera,
        rect: Rect,
        path: PortalPath,
    ) -> Result<ViewDraws, RenderError> {
        let is_deepest = path.depth == Camera::MAX_PORTAL_DEPTH;
        self.cull(sources, &CullingView { camera, rect, is_deepest });
        let (scene, surfaces, mesh) = (sources.scene, sources.surfaces, &*sources.mesh);

        let first_index = self.indices.len() as u32;
        let [mut opaque, mut styled, mut masked, blended, blended_lit] =
            [Class::Opaque, Class::Styled, Class::Masked, Class::Blended, Class::BlendedLit]
                .map(|class| self.indices.extend(self.culler.indices(class).iter().copied()));
        if camera.level.threshold.is_some() {
            // Only the masked pipeline tests the portal's clip plane.
            (masked.start, opaque, styled) = (opaque.start, 0..0, 0..0);
        }
        let (sky, visible) = self.portals(sources, camera, rect, path);
        let blank =
            sky.end..self.indices.extend(self.culler.indices(Class::Blank).iter().copied()).end;

        self.budget.clear();
        let see_through = [Class::Blended, Class::BlendedLit].map(|it| self.culler.primitives(it));
        for &number in see_through.into_iter().flatten() {
            let flags = mesh.surfaces[mesh.primitives[number].surface].flags;
            let refracts = flags.contains(SurfaceFlags::REFRACTS);
            self.budget.add(footprint(mesh, camera, rect, number), refracts);
        }
        let mut decals = DecalRanges::default();
        if let Some(baked) = sources.baked.as_mut().filter(|_| path.depth == 0) {
            decals = baked.light_frame(scene, surfaces, mesh, sources.store, camera, &self.culler);
            baked.decals.layer_footprints().for_each(|it| self.budget.add(Some(it), false));
        }
        let sprites = self.sprites.place(sources, camera, rect, &self.culler, &mut self.budget);
        let all = first_index..blank.end;
        if let Some(area) = &mut self.drawn_area {
            let corners = self.indices.slice(all.clone()).chunk_by(|a, b| a / 4 == b / 4);
            let level = corners.filter_map(|it| footprint(sources.mesh, camera, rect, it[0] / 4));
            *area +=
                level.map(|it| it.area).sum::<f32>() + self.sprites.area(&sprites, camera, rect);
        }

        let record = ViewRecord::new(scene, sources.store, camera, sprites.layered.start);
        let strips = self.strips(sources, record, rect)?;
        let record = self.views.push(record);
        let portals =
            visible.into_iter().map(|VisiblePortal { primitives, camera, rect, path }| {
                Ok((primitives, self.view(sources, &camera, rect, path)?))
            });
        let portals = portals.collect::<Result<_, _>>()?;
        Ok(ViewDraws {
            record,
            rect,
            opaque,
            styled,
            masked,
            blended,
            blended_lit,
            sky,
            blank,
            all,
            sprites,
            decals,
            strips,
            portals,
        })
    }

    fn cull(
        &mut self,
        Sources { scene, surfaces, mesh, store, .. }: &mut Sources,
        view: &CullingView,
    ) {
        self.culler.cull(scene, surfaces, mesh, view);
        mesh.build_sides(store, scene, surfaces, &self.culler.stale_sides);
        self.culler.add_stale_sides(mesh, view);
    }

    /// Adds the portals' primitives that show the sky, and then those that have views.
    fn portals(
        &mut self,
        sources: &Sources,
        camera: &PitchedCamera,
        rect: Rect,
        path: PortalPath,
    ) -> (Range<u32>, Vec<VisiblePortal>) {
        let (scene, mesh) = (sources.scene, &*sources.mesh);
        let portal_of = |number: u32| mesh.surfaces[mesh.primitives[number].surface].texture;
        let mut numbers = self.culler.primitives(Class::Portal).to_vec();
        if mesh.portals.len() > 1 {
            numbers.sort_by_key(|&number| portal_of(number));
        }

        let (start, mut seen) = (self.indices.len() as u32, Vec::new());
        for group in numbers.chunk_by(|&a, &b| portal_of(a) == portal_of(b)) {
            let portal = mesh.portals[portal_of(group[0]) as usize];
            let is_skybox = portal == Portal::Skybox;
            let can_nest = path.depth < Camera::MAX_PORTAL_DEPTH && !(is_skybox && path.in_skybox);
            match camera.through(portal, scene.level).filter(|_| can_nest) {
                Some(beyond) => seen.push((group, beyond, path.in_skybox || is_skybox)),
                None => drop(add_indices(&mut self.indices, mesh, group)),
            }
        }
        let sky = start..self.indices.len() as u32;
        let visible = seen.into_iter().filter_map(|(group, beyond, in_skybox)| {
            let footprints = group.iter().filter_map(|&it| footprint(mesh, camera, rect, it));
            let rect = footprints.map(|it| it.rect).reduce(Rect::union)?;
            let primitives = add_indices(&mut self.indices, mesh, group);
            let path = PortalPath { depth: path.depth + 1, in_skybox };
            Some(VisiblePortal { primitives, camera: beyond, rect, path })
        });
        (sky, visible.collect())
    }

    fn overlay(
        &mut self,
        sources: &mut Sources,
        camera: &Camera,
    ) -> Result<OverlayDraws, RenderError> {
        self.budget.clear();
        let (painted, layered) = self.sprites.place_overlay(sources, camera, &mut self.budget);
        let level = PitchedCamera::new(*camera, glam::DVec2::X);
        let record = ViewRecord::new(sources.scene, sources.store, &level, layered.start);
        let strips = self.strips(sources, record, Rect::of(camera.size))?;
        Ok(OverlayDraws { record: self.views.push(record), painted, layered, strips })
    }

    /// Shares out the layers in the budget. Each strip gets its own copy of the view's record.
    fn strips(
        &mut self,
        sources: &Sources,
        record: ViewRecord,
        rect: Rect,
    ) -> Result<Vec<Strip>, RenderError> {
        let parts = self.budget.split(rect, sources.layer_room)?;
        let strips = parts.into_iter().map(|(rect, layers)| {
            self.most_layers = self.most_layers.max(layers);
            self.most_lists = self.most_lists.max(rect.area());
            Strip { record: self.views.push(record.with_layers_in(rect)), rect }
        });
        Ok(strips.collect())
    }
}

fn footprint(mesh: &Mesh, camera: &PitchedCamera, rect: Rect, primitive: u32) -> Option<Footprint> {
    let corners = mesh.primitives[primitive].corners(&mesh.surfaces);
    Footprint::of_quad(corners.map(|corner| camera.project(corner)), rect)
}

fn add_indices(indices: &mut SyncedBuffer<u32>, mesh: &Mesh, primitives: &[u32]) -> Range<u32> {
    indices.append(|indices| {
        for &number in primitives {
            mesh.primitives[number].add_indices(number..number + 1, indices);
        }
    })
}
