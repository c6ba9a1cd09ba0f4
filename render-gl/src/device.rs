//! An open graphics device with its pipelines, which can outlive the renderers that use it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use engine_core::panics;
use engine_core::render::RenderError;

use crate::gpu::{Gpu, failure};
use crate::passes::{Pipelines, Shading};

/// A graphics device, and the shaders that have been compiled for it.
///
/// Keep one while a window uses another renderer, and
/// [`HardwareRenderer::in_window_on`](crate::HardwareRenderer::in_window_on) starts at once.
#[derive(Clone)]
pub struct Device {
    pub(crate) shared: Arc<Shared>,
    compiler: Option<Arc<Compiler>>,
}

pub(crate) struct Shared {
    pub gpu: Gpu,
    pub pipelines: Pipelines,
    is_closing: AtomicBool,
}

/// The thread that compiles pipelines ahead of their use.
struct Compiler {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    /// Pipelines are compiled as frames need them.
    pub(crate) fn new(gpu: Gpu) -> Self {
        let (pipelines, is_closing) = (Pipelines::new(&gpu), AtomicBool::new(false));
        Self { shared: Arc::new(Shared { gpu, pipelines, is_closing }), compiler: None }
    }

    /// Starts to compile every pipeline on another thread, so that no frame of play stalls.
    pub(crate) fn compiling_ahead(self) -> Result<Self, RenderError> {
        // GL's one context would be locked for as long as each takes.
        if self.shared.gpu.adapter.get_info().backend == wgpu::Backend::Gl {
            return Ok(self);
        }
        let shared = self.shared.clone();
        let compile = move || {
            // A pipeline that the driver rejects must fail only the frames that use it.
            let _invalid = shared.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
            let _internal = shared.gpu.device.push_error_scope(wgpu::ErrorFilter::Internal);
            let wanted =
                Pipelines::all().take_while(|_| !shared.is_closing.load(Ordering::Relaxed));
            // A lost device is reported by the next frame.
            let outcome = panics::catch(|| {
                wanted.for_each(|(shading, it)| _ = shared.pipelines.get(&shared.gpu, shading, it));
            });
            drop(outcome);
        };
        let thread = std::thread::Builder::new().name("shader compiler".into()).spawn(compile);
        let compiler =
            Compiler { shared: self.shared.clone(), thread: Some(thread.map_err(failure)?) };
        Ok(Self { compiler: Some(Arc::new(compiler)), ..self })
    }

    /// Whether a frame in that lighting might have to wait for the other thread.
    pub(crate) fn is_compiling(&self, shading: Shading) -> bool {
        let thread = self.compiler.as_ref().and_then(|compiler| compiler.thread.as_ref());
        thread.is_some_and(|it| !it.is_finished()) && !self.shared.pipelines.are_compiled(shading)
    }
}

impl Drop for Compiler {
    /// A driver can crash if the program ends while a thread is inside it.
    fn drop(&mut self) {
        self.shared.is_closing.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}
