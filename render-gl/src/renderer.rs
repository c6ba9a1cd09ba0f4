//! The [`Renderer`] itself.

use std::sync::Arc;

use engine_core::render::{
    Camera, Frame, RenderError, Renderer, Scene, SharedWindow, Size, Stage, Surfaces, Switch, View,
};
use wgpu::InstanceDescriptor;

use crate::art::Art;
use crate::baked::Baked;
use crate::gpu::{Gpu, guarded, no_adapter};
use crate::lighting::BakedLighting;
use crate::mesh::Mesh;
use crate::output::{self, Display, Screen};
use crate::passes::Passes;
use crate::plan::{Plan, Sources};
use crate::tilt::Tilt;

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
}

/// Draws with the graphics adapter.
///
/// Unless one is named, it takes the best interface that the machine has, or the one in the
/// environment variable `WGPU_BACKEND`. After a [`RenderError::Backend`], such as a lost device,
/// make a new one.
pub struct HardwareRenderer {
    screen: Option<Screen>,
    passes: Passes,
    plan: Plan,
    loaded: Option<Loaded>,
    surfaces: Surfaces,
    gpu: Gpu,
}

/// The level that is on the adapter.
struct Loaded {
    mesh: Mesh,
    art: Art,
    baked: Option<Baked>,
    /// The identity of the assets, and the palette, that its art came from.
    colours: (u64, Option<u16>),
}

impl HardwareRenderer {
    /// A renderer that draws to memory. It needs no display.
    pub fn offscreen() -> Result<Self, RenderError> {
        let instance = Gpu::instance(InstanceDescriptor::new_without_display_handle_from_env());
        guarded(|| Self::on(Gpu::open(instance, None)?, None))
    }

    /// A renderer that draws to memory through `api` and no other.
    pub fn offscreen_on(api: Api) -> Result<Self, RenderError> {
        let backends = match api {
            Api::Vulkan => wgpu::Backends::VULKAN,
            Api::Gl => wgpu::Backends::GL,
        };
        let usual = InstanceDescriptor::new_without_display_handle_from_env();
        let instance = Gpu::instance(InstanceDescriptor { backends, ..usual });
        guarded(|| Self::on(Gpu::open(instance, None)?, None))
    }

    /// A renderer that presents to `window`. Nothing else may draw there until it is dropped.
    pub fn in_window(window: SharedWindow) -> Result<Self, RenderError> {
        let display = Box::new(Display(window.clone()));
        let instance = Gpu::instance(InstanceDescriptor::new_with_display_handle_from_env(display));
        guarded(|| {
            let surface = instance.create_surface(window.clone()).map_err(no_adapter)?;
            let gpu = Gpu::open(instance, Some(&surface))?;
            let screen = Screen::new(&gpu, window, surface)?;
            Self::on(gpu, Some(screen))
        })
    }

    /// The number of draw calls in the last picture.
    pub fn draw_calls(&self) -> u32 {
        self.passes.draw_calls()
    }

    fn on(gpu: Gpu, screen: Option<Screen>) -> Result<Self, RenderError> {
        let (passes, plan) = (Passes::new(&gpu), Plan::new(&gpu));
        gpu.check()?;
        Ok(Self { screen, passes, plan, loaded: None, surfaces: Surfaces::default(), gpu })
    }

    /// Brings the adapter's copy of the level up to date, and plans the frame.
    fn prepare(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError> {
        let Self { gpu, surfaces, plan, .. } = self;
        let colours = (scene.assets.identity(), scene.level.header.palette);
        let (lightmap, tilt) =
            (BakedLighting::of(scene).map(|baked| &baked.lightmap), Tilt::new(view));
        let camera = &if lightmap.is_some() { tilt.level } else { Camera::new(view) };
        // If anything fails, the level stays taken and the next frame starts afresh.
        let kept = self.loaded.take().filter(|loaded| {
            let lit_by = loaded.baked.as_ref().map(|baked| Arc::as_ptr(&baked.lightmap));
            loaded.colours == colours && lit_by == lightmap.map(Arc::as_ptr)
        });
        if kept.is_none() {
            *surfaces = Surfaces::default();
        }
        match if lightmap.is_some() { tilt.enclosing() } else { Some(*camera) } {
            Some(widest) => surfaces.update_in_view(scene, &widest),
            None => surfaces.update(scene, camera),
        }
        let Loaded { mut mesh, mut art, mut baked, .. } =
            kept.filter(|_| !surfaces.changes().new_level).unwrap_or_else(|| {
                let baked = lightmap.map(|lightmap| Baked::new(gpu, lightmap.clone()));
                Loaded { mesh: Mesh::new(gpu, scene), art: Art::new(gpu), baked, colours }
            });

        art.update(scene);
        mesh.update(&mut art, scene, surfaces);
        if let Some(baked) = &mut baked {
            baked.update(scene, surfaces, &mesh, &mut art, &tilt);
            baked.upload(gpu)?;
        }
        let (portals, lit) = (&mesh.portals, baked.as_ref().map(|baked| (baked, &tilt)));
        plan.make(&mut Sources { scene, surfaces, portals, art: &mut art, baked: lit }, camera);
        mesh.upload(gpu)?;
        art.upload(gpu)?;
        plan.upload(gpu)?;
        self.loaded = Some(Loaded { mesh, art, baked, colours });
        Ok(())
    }

    fn submit(&mut self) -> Result<(), RenderError> {
        if let Some(Loaded { mesh, art, baked, .. }) = &self.loaded {
            self.passes.submit(&self.gpu, &self.plan, mesh, art, baked.as_ref());
        }
        self.gpu.check()
    }
}

impl Renderer for HardwareRenderer {
    fn adapter(&self) -> String {
        let info = self.gpu.adapter.get_info();
        format!("{} on {:?}", info.name, info.backend)
    }

    fn takes_lighting(&self) -> bool {
        true
    }

    fn draw(&mut self, scene: &Scene, view: &View) -> Result<(), RenderError> {
        self.gpu.check_size(view.size)?;
        guarded(|| {
            self.prepare(scene, view)?;
            self.passes.settle(&self.gpu)?;
            self.submit()
        })
    }

    fn finish(&mut self) -> Result<(), RenderError> {
        guarded(|| {
            while self.passes.settle(&self.gpu)? {
                self.submit()?;
            }
            Ok(())
        })
    }

    fn fit_window(&mut self, size: Size, vsync: bool) {
        self.screen.iter_mut().for_each(|screen| screen.fit(size, vsync));
    }

    fn present(&mut self) -> Result<(), RenderError> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        guarded(|| screen.show(&self.gpu, self.passes.picture(), self.passes.size()))
    }

    fn read_frame(&mut self) -> Result<Frame, RenderError> {
        self.finish()?;
        guarded(|| output::read_back(&self.gpu, self.passes.picture(), self.passes.size()))
    }

    fn stages(&self) -> &[Stage] {
        self.passes.stages()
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
