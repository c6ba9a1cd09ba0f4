//! The [`Renderer`] itself.

use std::sync::Arc;

use engine_core::render::{
    Counter, Frame, RenderError, Renderer, Scene, SharedWindow, Size, Stage, Surfaces, Switch, View,
};
use wgpu::Backends;

use crate::adapter;
use crate::baked::Baked;
use crate::camera::PitchedCamera;
use crate::device::{Device, Shared};
use crate::gpu::{Gpu, guarded, no_adapter};
use crate::indexed::IndexedStore;
use crate::lighting::BakedLighting;
use crate::mesh::Mesh;
use crate::output::{self, Screen};
use crate::passes::{FrameData, Passes, Shading};
use crate::plan::{FramePlan, Sources};

const WIREFRAME: Switch =
    Switch { name: "wireframe", help: "Outline the triangles and trapezoids of the level" };

/// A graphics interface that the renderer can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Api {
    /// Vulkan.
    Vulkan,
    /// OpenGL 4.3 or OpenGL ES 3.1, or later.
    Gl,
    /// Direct3D 12, on Windows.
    Dx12,
    /// Metal, on macOS.
    Metal,
}

impl Api {
    fn backends(self) -> Backends {
        match self {
            Self::Vulkan => Backends::VULKAN,
            Self::Gl => Backends::GL,
            Self::Dx12 => Backends::DX12,
            Self::Metal => Backends::METAL,
        }
    }
}

/// Draws with the graphics adapter.
///
/// Unless one is named, it takes the best interface that the machine has, or the one in the
/// environment variable `WGPU_BACKEND`. After a [`RenderError::Backend`], such as a lost device,
/// make a new one.
pub struct HardwareRenderer {
    screen: Option<Screen>,
    passes: Passes,
    plan: FramePlan,
    loaded: Option<Loaded>,
    surfaces: Surfaces,
    /// The most bytes that a strip's layers may take.
    layer_room: usize,
    device: Device,
}

/// The level that is on the adapter.
struct Loaded {
    mesh: Mesh,
    store: IndexedStore,
    baked: Option<Baked>,
    /// The identity of the assets, and the palette, that its pictures came from.
    colours: (u64, Option<u16>),
}

impl HardwareRenderer {
    /// A renderer that draws to memory. It needs no display.
    pub fn offscreen() -> Result<Self, RenderError> {
        Self::open(Backends::all().with_env(), None)
    }

    /// A renderer that draws to memory through `api` and no other.
    pub fn offscreen_on(api: Api) -> Result<Self, RenderError> {
        Self::open(api.backends(), None)
    }

    /// A renderer that presents to `window`. Nothing else may draw there until it is dropped.
    ///
    /// Except on GL, its shaders are compiled on another thread. Until those of baked lighting are
    /// ready, it draws every scene in classic lighting.
    pub fn in_window(window: SharedWindow) -> Result<Self, RenderError> {
        Self::open(Backends::all().with_env(), Some(window))
    }

    /// The same, through `api` and no other.
    pub fn in_window_through(api: Api, window: SharedWindow) -> Result<Self, RenderError> {
        Self::open(api.backends(), Some(window))
    }

    /// The same, on the [device](HardwareRenderer::device) of an earlier renderer on that display.
    pub fn in_window_on(device: Device, window: SharedWindow) -> Result<Self, RenderError> {
        guarded(|| {
            let gpu = &device.shared.gpu;
            let surface = gpu.instance.create_surface(window.clone()).map_err(no_adapter)?;
            let screen = Screen::new(gpu, window, surface)?;
            Self::on(device, Some(screen))
        })
    }

    /// The device that it draws on.
    pub fn device(&self) -> Device {
        self.device.clone()
    }

    /// The number of draw calls in the last picture.
    pub fn draw_calls(&self) -> u32 {
        self.passes.counts.draw_calls
    }

    fn open(allowed: Backends, window: Option<SharedWindow>) -> Result<Self, RenderError> {
        guarded(|| {
            let (gpu, surface) = adapter::open_best(allowed, window.as_ref())?;
            let Some((window, surface)) = window.zip(surface) else {
                return Self::on(Device::new(gpu), None);
            };
            let device = Device::new(gpu).compiling_ahead()?;
            let screen = Screen::new(&device.shared.gpu, window, surface)?;
            Self::on(device, Some(screen))
        })
    }

    fn on(device: Device, screen: Option<Screen>) -> Result<Self, RenderError> {
        let gpu = &device.shared.gpu;
        let (passes, plan, layer_room) =
            (Passes::new(gpu), FramePlan::new(gpu), gpu.largest_buffer);
        gpu.check()?;
        Ok(Self {
            screen,
            passes,
            plan,
            loaded: None,
            surfaces: Surfaces::default(),
            layer_room,
            device,
        })
    }

    fn gpu(&self) -> &Gpu {
        &self.device.shared.gpu
    }

    /// Takes the adapter's copy of the level, brought up to date for `camera`. If the frame then
    /// fails, the next starts afresh.
    fn take_level(&mut self, scene: &Scene, camera: &PitchedCamera) -> Result<Loaded, RenderError> {
        let (gpu, surfaces) = (&self.device.shared.gpu, &mut self.surfaces);
        let colours = (scene.assets.identity(), scene.level.header.palette);
        let lightmap = BakedLighting::of(scene).map(|baked| &baked.lightmap);
        let mut kept = self.loaded.take().filter(|loaded| loaded.colours == colours);
        let fits = match (kept.as_mut().and_then(|loaded| loaded.baked.as_mut()), lightmap) {
            (Some(baked), Some(new)) if Arc::ptr_eq(&baked.lightmap, new) => true,
            (Some(baked), Some(new)) if new.has_layout_of(&baked.lightmap) => {
                baked.relight(gpu, new.clone())?;
                true
            }
            (baked, new) => baked.is_none() && new.is_none(),
        };
        kept.take_if(|_| !fits);
        if kept.is_none() {
            *surfaces = Surfaces::default();
        }
        match camera.enclosing() {
            Some(widest) => surfaces.update_in_view(scene, &widest),
            None => surfaces.update(scene, &camera.level),
        }
        let mut loaded = match kept.filter(|_| !surfaces.changes().new_level) {
            Some(loaded) => loaded,
            None => Loaded {
                mesh: Mesh::new(gpu, scene),
                store: IndexedStore::new(gpu, scene.colours()),
                baked: lightmap
                    .map(|lightmap| Baked::new(gpu, scene.colours(), lightmap.clone()))
                    .transpose()?,
                colours,
            },
        };
        loaded.store.update(scene);
        loaded.mesh.update(&mut loaded.store, scene, surfaces);
        Ok(loaded)
    }

    fn draw_frame(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError> {
        let is_baked = BakedLighting::of(scene).is_some();
        let camera =
            if is_baked { PitchedCamera::turned(view) } else { PitchedCamera::sheared(view) };
        let mut loaded = self.take_level(scene, &camera)?;
        let Self { plan, surfaces, layer_room, .. } = self;
        let (Loaded { mesh, store, baked, .. }, Shared { gpu, pipelines, .. }) =
            (&mut loaded, &*self.device.shared);

        let mut sources = Sources {
            scene,
            surfaces,
            mesh,
            store,
            baked: baked.as_mut(),
            layer_room: *layer_room,
        };
        let draws = plan.make(&mut sources, &camera)?;
        mesh.upload(gpu)?;
        store.upload(gpu)?;
        plan.upload(gpu)?;
        baked.as_mut().map(|baked| baked.upload(gpu, scene, surfaces, mesh, store)).transpose()?;
        let data = FrameData { gpu, pipelines, plan, mesh, store, baked: baked.as_ref() };
        self.passes.submit(data, &draws)?;
        self.loaded = Some(loaded);
        Ok(())
    }
}

impl Renderer for HardwareRenderer {
    fn adapter(&self) -> String {
        let info = self.gpu().adapter.get_info();
        format!("{} on {:?}", info.name, info.backend)
    }

    fn takes_lighting(&self) -> bool {
        true
    }

    fn is_compiling(&self) -> bool {
        self.device.is_compiling(Shading::Baked)
    }

    fn draw(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError> {
        self.gpu().check_size(view.size)?;
        let mut scene = *scene;
        scene.lighting.take_if(|_| self.is_compiling());
        guarded(|| self.draw_frame(&scene, &scene.effects.widened(view)))
    }

    fn finish(&mut self) -> Result<(), RenderError> {
        guarded(|| self.passes.timer.wait_until(&self.device.shared.gpu, 0))
    }

    fn fit_window(&mut self, size: Size, vsync: bool) {
        self.screen.iter_mut().for_each(|screen| screen.fit(size, vsync));
    }

    fn present(&mut self) -> Result<(), RenderError> {
        let (Some(screen), targets) = (&mut self.screen, &self.passes.targets) else {
            return Ok(());
        };
        guarded(|| screen.show(&self.device.shared.gpu, &targets.picture, targets.size))
    }

    fn read_frame(&mut self) -> Result<Frame, RenderError> {
        self.finish()?;
        let targets = &self.passes.targets;
        guarded(|| output::read_back(self.gpu(), &targets.picture, targets.size))
    }

    fn stages(&self) -> &[Stage] {
        &self.passes.timer.stages
    }

    fn count(&mut self, scene: &Scene, view: &View) -> Result<Vec<Counter>, RenderError> {
        let uploaded_before = self.gpu().uploaded_bytes();
        self.plan.drawn_area = Some(0.0);
        let outcome = self.draw(scene, view).and_then(|()| self.finish());
        let area = self.plan.drawn_area.take().unwrap_or_default();
        outcome?;
        let memory = self.gpu().device.generate_allocator_report();
        let counts = [
            ("draw_calls", Some(self.passes.counts.draw_calls.into())),
            ("triangles", Some(self.passes.counts.triangles.into())),
            ("sprites", Some(self.plan.sprites.objects as f64)),
            ("overdraw", Some(f64::from(area) / view.size.area() as f64)),
            ("uploaded_bytes", Some((self.gpu().uploaded_bytes() - uploaded_before) as f64)),
            ("memory_bytes", memory.map(|report| report.total_allocated_bytes as f64)),
        ];
        Ok(counts
            .into_iter()
            .filter_map(|(name, value)| Some(Counter { name, value: value? }))
            .collect())
    }

    fn switches(&self) -> &'static [Switch] {
        &[WIREFRAME]
    }

    fn set_switch(&mut self, name: &str, on: bool) {
        if name == WIREFRAME.name {
            self.passes.wireframe = on;
        }
    }
}

#[cfg(test)]
mod tests;
