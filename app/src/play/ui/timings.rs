//! The frame-time graph, and where the time goes.

use std::collections::VecDeque;
use std::time::Duration;

use engine_core::render::Stage;
use glam::{Vec2, vec2};

use super::theme::{BLACK, GREEN, WHITE, YELLOW};
use super::{Align, Pen, hud};

/// The graph has a bar for each of this many frames.
const FRAMES: usize = 160;
/// The graph's height on the page, and its width in letters.
const HEIGHT: f32 = 48.0;
const COLUMNS: usize = 19;
/// The share of a stage's figure that comes from the latest frame, so that it can be read.
const SMOOTHING: f64 = 0.1;
/// A stage that has dwindled to less than this many milliseconds is no longer listed.
const NEGLIGIBLE: f64 = 1e-4;

/// The cost of recent frames, in milliseconds.
#[derive(Default)]
pub struct Timings {
    frames: VecDeque<f64>,
    stages: Vec<(&'static str, f64)>,
}

impl Timings {
    /// Notes a frame that took `work` in all, not counting the wait for the next.
    pub fn record<'a>(&mut self, work: Duration, stages: impl IntoIterator<Item = &'a Stage>) {
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f64();
        if self.frames.len() == FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back(milliseconds(work));

        self.stages.retain(|&(_, time)| time > NEGLIGIBLE);
        self.stages.iter_mut().for_each(|(_, time)| *time *= 1.0 - SMOOTHING);
        for stage in stages {
            let share = milliseconds(stage.time) * SMOOTHING;
            match self.stages.iter_mut().find(|(name, _)| *name == stage.name) {
                Some((_, time)) => *time += share,
                None => self.stages.push((stage.name, share)),
            }
        }
    }

    /// Draws `status`, the graph and the stages, in the top right corner.
    pub fn draw(&self, pen: &mut Pen, status: &str) {
        let worst = self.frames.iter().copied().fold(0.0, f64::max);
        let mean = self.frames.iter().sum::<f64>() / self.frames.len().max(1) as f64;
        let top = worst.max(1.0).log2().ceil().exp2();

        let size = vec2((COLUMNS + 1) as f32 * pen.cell().x, HEIGHT);
        let (corner, bar) = (vec2(pen.page.x - 8.0 - size.x, 8.0), size.x / FRAMES as f32);
        pen.tint(corner, size, BLACK, 3);
        for (place, &time) in self.frames.iter().enumerate() {
            let height = ((time / top) as f32 * HEIGHT).max(1.0);
            let colour = if time > 2.0 * mean { YELLOW } else { GREEN };
            pen.fill(corner + vec2(bar * place as f32, HEIGHT - height), vec2(bar, height), colour);
        }
        pen.print(corner + 2.0, Align::Left, WHITE, &format!("{top} ms"));

        let line = |&(name, time): &(&str, f64)| format!("{name:0$}{time:7.2}", COLUMNS - 7);
        let mut lines = vec![(YELLOW, status.to_owned())];
        lines.extend([("frame", mean), ("worst", worst)].map(|total| (YELLOW, line(&total))));
        lines.extend(self.stages.iter().map(|stage| (WHITE, line(stage))));
        hud::panel(pen, corner + size, Vec2::X, &lines);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    #[test]
    fn the_stages_settle_on_the_sums_of_the_renderer_in_use() {
        let time = Duration::from_millis(2);
        let stage = |name| Stage { time, ..Stage::since(Instant::now(), name, 0) };
        let mut timings = Timings::default();

        timings.record(time, &[stage("solids")]);
        (0..200).for_each(|_| timings.record(time, &[stage("opaque"), stage("opaque")]));

        let [("opaque", sum)] = timings.stages[..] else { panic!("{:?}", timings.stages) };
        assert!((sum - 4.0).abs() < 1e-3, "{sum}");
        assert_eq!(timings.frames.len(), FRAMES);
    }
}
