//! The passes that turn a [`FramePlan`] into a picture.

mod bind;
mod encode;
mod layouts;
mod pipelines;
mod programs;
mod record;
mod shader;
mod targets;
mod timer;

use engine_core::render::{RenderError, Size};

use self::bind::BindGroups;
use self::encode::Encoder;
pub use self::encode::{DrawCounts, FrameData};
pub use self::pipelines::Pipelines;
pub use self::programs::Shading;
pub use self::shader::PRESENT;
use self::targets::Targets;
use self::timer::Timer;
use crate::gpu::Gpu;
use crate::plan::FrameDraws;

/// All the memory that passes work in.
pub struct Passes {
    pub targets: Targets,
    pub timer: Timer,
    /// Those of the last picture.
    pub counts: DrawCounts,
    pub wireframe: bool,
    groups: BindGroups,
}

impl Passes {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            targets: Targets::new(gpu, Size::new(1, 1)),
            timer: Timer::new(),
            counts: DrawCounts::default(),
            wireframe: false,
            groups: BindGroups::default(),
        }
    }

    /// Starts to draw, once no more than one earlier frame is still being drawn.
    pub fn submit(&mut self, data: FrameData, draws: &FrameDraws) -> Result<(), RenderError> {
        let FrameData { gpu, plan, .. } = data;
        if self.targets.size != draws.size {
            self.targets = Targets::new(gpu, draws.size);
        }
        self.targets.reserve(gpu, plan.most_lists, plan.most_layers);
        self.groups.begin_frame();

        let timestamps = self.timer.begin_frame(gpu)?;
        let mut encoder = Encoder::new(data, &self.targets, &mut self.groups, timestamps);
        record::frame(&mut encoder, draws, self.wireframe);
        self.counts = encoder.counts;
        self.timer.submit(gpu, encoder.commands, encoder.timestamps);
        gpu.check()
    }
}
