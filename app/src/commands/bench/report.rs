//! The result of a benchmark, as JSON and as a table.

use std::collections::BTreeMap;
use std::fmt;

use engine_core::render::Renderer;
use serde::Serialize;

use super::counts::Counts;
use super::spread::Spread;
use super::timings::Timings;

#[derive(Serialize)]
pub struct Report {
    frames: u32,
    threads: usize,
    adapter: String,
    render_ms: Spread,
    cpu_ms: Spread,
    present_ms: Spread,
    #[serde(flatten)]
    timedemo: Option<Timedemo>,
    stages: BTreeMap<&'static str, f64>,
    counted_frames: u32,
    counters: BTreeMap<&'static str, f64>,
}

/// What a running world adds.
#[derive(Serialize)]
struct Timedemo {
    tic_ms: Spread,
    scene_ms: Spread,
    fps: f64,
}

impl Report {
    pub fn new(frames: u32, renderer: &dyn Renderer, timings: Timings, counts: Counts) -> Self {
        let [render_ms, cpu_ms, present_ms] =
            ["render", "cpu", "present"].map(|part| timings.spread(part).unwrap_or_default());
        let timedemo =
            timings.spread("tic").zip(timings.spread("scene")).map(|(tic_ms, scene_ms)| {
                let frame_ms = tic_ms.mean + scene_ms.mean + render_ms.mean + present_ms.mean;
                Timedemo { tic_ms, scene_ms, fps: 1000.0 / frame_ms }
            });
        Self {
            frames,
            threads: renderer.threads(),
            adapter: renderer.adapter(),
            render_ms,
            cpu_ms,
            present_ms,
            timedemo,
            stages: timings.stage_means(),
            counted_frames: counts.frames,
            counters: counts.means(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; threads: {}; frames: {}", self.adapter, self.threads, self.frames)?;
        let mut rows =
            vec![("render", self.render_ms), ("cpu", self.cpu_ms), ("present", self.present_ms)];
        if let Some(Timedemo { tic_ms, scene_ms, fps }) = self.timedemo {
            write!(f, "; fps: {fps:.1}")?;
            rows.splice(..0, [("tic", tic_ms), ("scene", scene_ms)]);
        }
        write!(f, "\n{:<16}{:>9}{:>9}{:>9}", "ms", "mean", "p50", "p99")?;
        for (name, Spread { mean, p50, p99 }) in rows {
            write!(f, "\n{name:<16}{mean:>9.3}{p50:>9.3}{p99:>9.3}")?;
        }
        for (name, mean) in &self.stages {
            write!(f, "\n  {name:<14}{mean:>9.3}")?;
        }
        if !self.counters.is_empty() {
            write!(f, "\n{:<16}{:>18}", "in a frame", "mean")?;
        }
        self.counters.iter().try_for_each(|(name, mean)| write!(f, "\n{name:<16}{mean:>18.2}"))
    }
}
