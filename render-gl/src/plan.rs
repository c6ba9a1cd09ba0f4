//! All that is particular to one frame: its views, and what is placed in each.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use engine_core::level::Portal;
use engine_core::render::{
    Camera, Cutouts, Field, Outlook, RenderError, Ripple, Scene, Size, Sky, Surfaces, VOID,
};
use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::art::{Art, Picture};
use crate::baked::Baked;
use crate::cutouts::{Cutout, centred};
use crate::gpu::Gpu;
use crate::memory::Mirror;
use crate::portals::Portals;
use crate::tilt::Tilt;

/// The line that a view looks out of is itself behind the threshold, by this many map units.
const THRESHOLD_MARGIN: f64 = 1.0 / 32.0;
/// A cutout's rank starts above those of the level, so that it wins a tie with a wall.
const FIRST_CUTOUT_RANK: u32 = 256;
const WIRE_COLOUR: [u8; 3] = [255; 3];

/// A camera as shaders read it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct View {
    eye: Vec3,
    focal: f32,
    forward: Vec2,
    centre: Vec2,
    /// The camera's threshold: its growth along each ray, and its value at the eye.
    threshold: Vec3,
    threshold_at_eye: f32,
    size: Vec2,
    /// The range of columns that are drawn.
    columns: [f32; 2],
    sky: Picture,
    first_sky_column: u32,
    /// What stands for this view in the backdrop of the one it is seen from, or zero.
    mark: u32,
    /// How many rows lower the horizon is than that of flats.
    flat_shift: f32,
    /// In tics, within one period of the ripples.
    time: f32,
    /// Whether portals can nest no further.
    deepest: u32,
    wire_colour: u32,
    /// The cosine and sine of a true pitch: see [`Tilt`].
    tilt: Vec2,
    /// The slice of the outlook that is straight ahead, and how many there are to a unit of slant.
    slicing: [f32; 2],
    depths: [f32; Outlook::SLICES],
    /// Uniforms start at multiples of 256 bytes.
    padding: [[u32; 4]; 9],
}

/// The sky in one column of the screen: see [`Sky::column`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SkyColumn {
    u: f32,
    top: f32,
    step: f32,
}

/// A view to draw.
pub struct Shot {
    /// Its place in [`Plan::views`].
    pub view: usize,
    pub columns: Range<u32>,
    pub solid_cutouts: Range<u32>,
    pub blended_cutouts: Range<u32>,
    /// The views through its portals.
    pub inner: Vec<Shot>,
}

/// One frame, ready to be recorded.
pub struct Plan {
    pub size: Size,
    /// The palette index of a pixel that nothing covers.
    pub void: u8,
    pub main: Option<Shot>,
    pub overlay: Range<u32>,
    /// The main view again, but never tilted.
    pub overlay_view: usize,
    pub views: Mirror<View>,
    pub cutouts: Mirror<Cutout>,
    pub sky_columns: Mirror<SkyColumn>,
    /// For each row of the picture, the shift and the row that screen effects read it from.
    pub row_sources: Mirror<[i32; 2]>,
    pub palette: Mirror<[[f32; 4]; 256]>,
    placed: Cutouts,
}

/// What a [`Plan`] is made from.
pub struct Sources<'a> {
    pub scene: &'a Scene<'a>,
    pub surfaces: &'a Surfaces,
    pub portals: &'a Portals,
    pub art: &'a mut Art,
    pub baked: Option<(&'a Baked, &'a Tilt)>,
}

impl Sources<'_> {
    fn outlook(&self, camera: &Camera) -> Outlook {
        match self.baked {
            None => self.surfaces.outlook(self.scene.level, camera),
            Some((_, tilt)) if tilt.enclosing().is_none() => Outlook::open(&tilt.widened(*camera)),
            Some((_, tilt)) => self.surfaces.outlook(self.scene.level, &tilt.widened(*camera)),
        }
    }
}

/// How a view is reached from the main one.
#[derive(Clone, Copy, Default)]
struct Route {
    mark: u32,
    depth: usize,
    in_skybox: bool,
}

impl Plan {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            size: Size::new(1, 1),
            void: 0,
            main: None,
            overlay: 0..0,
            overlay_view: 0,
            views: Mirror::new(gpu, "views"),
            cutouts: Mirror::new(gpu, "cutouts"),
            sky_columns: Mirror::new(gpu, "sky columns"),
            row_sources: Mirror::new(gpu, "row sources"),
            palette: Mirror::new(gpu, "palette"),
            placed: Cutouts::default(),
        }
    }

    /// Replaces the plan with that for the picture from `camera`.
    pub fn make(&mut self, sources: &mut Sources, camera: &Camera) {
        self.views.clear();
        self.cutouts.clear();
        self.sky_columns.clear();
        self.size = camera.size;
        self.void = sources.scene.colours().nearest(VOID);
        self.main = Some(self.shot(sources, camera, 0..camera.size.width(), Route::default()));

        let scene = sources.scene;
        let start = self.cutouts.len() as u32;
        for (rank, quad) in (0..).zip(scene.overlay) {
            self.cutouts.push(Cutout::of_quad(sources.art, scene, camera, quad, rank));
        }
        self.overlay = start..self.cutouts.len() as u32;
        self.overlay_view = self.add_view(
            sources,
            camera,
            &Outlook::open(camera),
            &(0..0),
            Route::default(),
            DVec2::X,
        );

        self.row_sources.clear();
        for y in 0..self.size.height() {
            let (shift, row) = scene.effects.source(y, self.size.height(), scene.time);
            self.row_sources.push([shift, row as i32]);
        }
        let palette = scene.colours().palette(scene.effects.flash.into());
        let colour = |[r, g, b]: [u8; 3]| [r, g, b, u8::MAX].map(|part| f32::from(part) / 255.0);
        self.palette.write(0, &[palette.map(colour)]);
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.views.upload(gpu)?;
        self.cutouts.upload(gpu)?;
        self.sky_columns.upload(gpu)?;
        self.row_sources.upload(gpu)?;
        self.palette.upload(gpu)
    }

    fn shot(
        &mut self,
        sources: &mut Sources,
        camera: &Camera,
        columns: Range<u32>,
        route: Route,
    ) -> Shot {
        let tilt = sources.baked.map_or(DVec2::X, |(_, tilt)| tilt.turn);
        let outlook = sources.outlook(camera);
        let view = self.add_view(sources, camera, &outlook, &columns, route, tilt);
        let [solid_cutouts, blended_cutouts] = self.place_cutouts(sources, camera, &outlook);

        let mut inner = Vec::new();
        for opening in sources.portals.openings() {
            let is_skybox = opening.portal == Portal::Skybox;
            if route.depth == Camera::MAX_PORTAL_DEPTH || (is_skybox && route.in_skybox) {
                continue;
            }
            let columns = match sources.baked {
                Some((_, tilt))
                    if opening.columns(&tilt.widened(*camera), &(0..u32::MAX)).is_empty() =>
                {
                    continue;
                }
                Some(_) => columns.clone(),
                None => opening.columns(camera, &columns),
            };
            let beyond = camera.through(opening.portal, sources.scene.level);
            if let Some(beyond) = beyond.filter(|_| !columns.is_empty()) {
                let in_skybox = route.in_skybox || is_skybox;
                let route = Route { mark: opening.mark, depth: route.depth + 1, in_skybox };
                inner.push(self.shot(sources, &beyond, columns, route));
            }
        }
        Shot { view, columns, solid_cutouts, blended_cutouts, inner }
    }

    /// Adds the opaque cutouts that `camera` sees, and then the others.
    fn place_cutouts(
        &mut self,
        sources: &mut Sources,
        camera: &Camera,
        outlook: &Outlook,
    ) -> [Range<u32>; 2] {
        let (mut scene, mut placer) = (*sources.scene, *camera);
        if let Some((baked, tilt)) = sources.baked {
            (scene.sprites, placer) = (baked.sprites(), tilt.widened(placer));
        }
        self.placed.place(&scene, sources.surfaces, outlook);
        [true, false].map(|opaque| {
            let start = self.cutouts.len() as u32;
            let ranked = (FIRST_CUTOUT_RANK..).zip(self.placed.iter());
            for (rank, source) in ranked.filter(|(_, source)| source.blend.is_opaque() == opaque) {
                let cutout = Cutout::new(sources.art, &scene, &placer, source, rank);
                let baked = |(baked, _)| cutout.baked(source, baked, placer.centre - camera.centre);
                self.cutouts.push(sources.baked.map_or(cutout, baked));
            }
            start..self.cutouts.len() as u32
        })
    }

    fn add_view(
        &mut self,
        sources: &mut Sources,
        camera: &Camera,
        outlook: &Outlook,
        columns: &Range<u32>,
        route: Route,
        tilt: DVec2,
    ) -> usize {
        let scene = sources.scene;
        let sky = Sky::new(scene, camera);
        let first_sky_column = (self.sky_columns.len() as u32).wrapping_sub(columns.start);
        for x in columns.clone() {
            let (u, top, step) = sky.column(x.into());
            self.sky_columns.push(SkyColumn { u: u as f32, top: top as f32, step: step as f32 });
        }
        let threshold = camera.threshold.unwrap_or(Field { slope: DVec3::ZERO, base: 1.0 });
        self.views.push(View {
            eye: camera.eye.as_vec3(),
            focal: camera.focal as f32,
            forward: camera.forward.as_vec2(),
            centre: camera.centre.as_vec2(),
            threshold: centred(camera, camera.along_rays(threshold.slope)),
            threshold_at_eye: (threshold.at(camera.eye) - THRESHOLD_MARGIN) as f32,
            size: Vec2::new(camera.size.width() as f32, camera.size.height() as f32),
            columns: [columns.start as f32, columns.end as f32],
            sky: sources.art.still(scene, sky.texture),
            first_sky_column,
            mark: route.mark,
            flat_shift: (camera.centre.y - camera.for_flats().centre.y) as f32,
            time: (scene.smooth_time() % Ripple::TURNS_PER_TIC.recip()) as f32,
            deepest: u32::from(route.depth == Camera::MAX_PORTAL_DEPTH),
            wire_colour: scene.colours().nearest(WIRE_COLOUR).into(),
            tilt: tilt.as_vec2(),
            slicing: [outlook.slice_at(0.0), outlook.slice_at(1.0) - outlook.slice_at(0.0)]
                .map(|slices| slices as f32),
            depths: outlook.depths(),
            padding: Zeroable::zeroed(),
        });
        self.views.len() - 1
    }
}
