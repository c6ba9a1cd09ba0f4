//! Drawing frames against the clock.

use std::collections::BTreeMap;
use std::time::Instant;

use engine_core::render::{RenderError, Renderer, Scene, Stage, View};

use super::spread::Spread;
use super::trace_events::TraceEvents;

#[derive(Default)]
pub struct Timings {
    frames: u32,
    /// The milliseconds of each part of each frame, such as `render`.
    parts: BTreeMap<&'static str, Vec<f64>>,
    /// The milliseconds of each of the renderer's stages, in all.
    stages: BTreeMap<&'static str, f64>,
    pub trace_events: TraceEvents,
}

impl Timings {
    /// Times one frame. `earlier` are the parts of it that came before drawing.
    pub fn draw(
        &mut self,
        renderer: &mut dyn Renderer,
        scene: &Scene,
        view: &View,
        earlier: &[Stage],
    ) -> Result<(), RenderError> {
        let start = Instant::now();
        renderer.draw(scene, view)?;
        let cpu = Stage::since(start, "cpu", 0);
        // With frames in flight, `stages` would otherwise be those of an earlier one.
        renderer.finish()?;
        let render = Stage::since(start, "render", 0);
        renderer.present()?;
        renderer.finish()?;
        let present = Stage::since(render.end(), "present", 0);

        let milliseconds = |stage: &Stage| 1000.0 * stage.time.as_secs_f64();
        let parts = [earlier, &[render, cpu, present]].concat();
        self.frames += 1;
        for part in &parts {
            self.parts.entry(part.name).or_default().push(milliseconds(part));
        }
        for stage in renderer.stages() {
            *self.stages.entry(stage.name).or_default() += milliseconds(stage);
        }
        self.trace_events.add_frame(parts.iter().chain(renderer.stages()));
        Ok(())
    }

    /// The times of a part, if the frames had it.
    pub fn spread(&self, part: &str) -> Option<Spread> {
        self.parts.get(part).cloned().map(Spread::of)
    }

    pub fn stage_means(mut self) -> BTreeMap<&'static str, f64> {
        self.stages.values_mut().for_each(|total| *total /= f64::from(self.frames));
        self.stages
    }
}
