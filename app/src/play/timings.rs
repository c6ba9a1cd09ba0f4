//! The frame-time graph, and where the time goes.

use std::collections::VecDeque;
use std::time::Duration;

use engine_core::graphics::Blend;
use engine_core::render::{Ink, Overlay, Stage};
use glam::IVec2;

use super::hud::{GOLD, Pen, WHITE};

/// The graph has a bar for each of this many frames.
const FRAMES: usize = 160;
/// The height of the graph at scale 1, in pixels.
const HEIGHT: i32 = 48;
/// The share of a stage's figure that comes from the latest frame, so that it can be read.
const SMOOTHING: f64 = 0.1;
/// A stage that has dwindled to less than this many milliseconds is no longer listed.
const NEGLIGIBLE: f64 = 1e-4;
const GREEN: [u8; 3] = [80, 230, 80];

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

    /// Draws the graph with its top right corner at `corner`, and the stages under it.
    pub fn draw(&self, pen: &mut Pen, corner: IVec2, scale: i32) {
        let worst = self.frames.iter().copied().fold(0.0, f64::max);
        let mean = self.frames.iter().sum::<f64>() / self.frames.len().max(1) as f64;
        let top = worst.max(1.0).log2().ceil().exp2();

        let size = IVec2::new(FRAMES as i32, HEIGHT) * scale;
        let left = corner.x - size.x;
        pen.shade(corner.with_x(left), size);
        let [usual, slow] = [GREEN, GOLD].map(|colour| Ink::Colour(pen.colours.nearest(colour)));
        for (&time, place) in self.frames.iter().zip(0..) {
            let height = (time / top * f64::from(size.y)).ceil() as i32;
            let tip = IVec2::new(left + place * scale, corner.y + size.y - height);
            let ink = if time > 2.0 * mean { slow } else { usual };
            pen.overlay.paint(tip, IVec2::new(scale, height).as_uvec2(), ink, Blend::OPAQUE);
        }
        let label = IVec2::new(left, corner.y) + 2 * scale;
        pen.overlay.text(label, scale as u32, pen.colours.nearest(WHITE), &format!("{top} ms"));

        // As wide as the graph, less the panel's padding.
        let name_width = FRAMES / Overlay::GLYPH_SIZE as usize - 8;
        let line = |&(name, time): &(&str, f64)| format!("{name:name_width$}{time:7.2}");
        let totals = [("frame", mean), ("worst", worst)].map(|total| (GOLD, line(&total)));
        let stages = Vec::from_iter(self.stages.iter().map(|stage| (WHITE, line(stage))));
        let lines = totals.iter().chain(&stages).map(|(colour, text)| (*colour, text.as_str()));
        pen.panel(corner + IVec2::Y * size.y, [2, 0], scale, &Vec::from_iter(lines));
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
