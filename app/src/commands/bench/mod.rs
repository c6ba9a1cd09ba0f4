//! `overhang bench`.

mod timeline;

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use engine_core::render::{RenderError, Renderer, Scene, Stage, View};
use serde::Serialize;

use self::timeline::Timeline;
use super::still::{Still, ViewOptions};
use crate::backend::Backend;
use crate::output::Kind;
use crate::terminal;

/// The most frames drawn before timing starts, spread over the same turn.
const WARM_UP_FRAMES: u32 = 24;

/// Times a full turn on the spot, with the world frozen
#[derive(Debug, Args)]
pub struct Bench {
    #[command(flatten)]
    view: ViewOptions,
    /// The renderer [default: soft]
    #[arg(long, value_enum)]
    renderer: Option<Backend>,
    /// The frames in the turn; 1 repeats the one view
    #[arg(long, value_name = "N", default_value_t = 360)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// The threads that the software renderer draws on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Writes a trace of the first 1,000 frames, which Perfetto opens
    #[arg(long, value_name = "OUT.json")]
    trace: Option<PathBuf>,
    /// Prints the result as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<()> {
        /// How often a single view is drawn, since one timing says little.
        const REPEATS: usize = 32;

        let mut still = Still::new(self.view)?;
        let trace = still.outputs().claim_any(self.trace.as_deref(), Kind::Timeline)?;
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let mut renderer = self.renderer.unwrap_or(still.settings.renderer).start(None, threads)?;
        still.settings.configure(&mut [&mut *renderer])?;
        still.light(Some(&*renderer))?;
        let (scene, view) = still.picture();
        let repeats = if self.frames == 1 { REPEATS } else { 1 };

        let warm_up = turn(view, self.frames.min(WARM_UP_FRAMES));
        Timings::take(&mut *renderer, &scene, warm_up.cycle().take(WARM_UP_FRAMES as usize))?;
        let views = turn(view, self.frames).flat_map(|view| vec![view; repeats]);
        let timings = Timings::take(&mut *renderer, &scene, views)?;
        still.report_art();
        if let Some(trace) = trace {
            trace.save(timings.timeline.to_json().as_bytes())?;
        }

        let report = timings.report(self.frames, &*renderer);
        let text = if self.json { serde_json::to_string(&report)? } else { report.to_string() };
        Ok(terminal::print(text)?)
    }
}

fn turn(start: View, frames: u32) -> impl Iterator<Item = View> + Clone {
    (0..frames).map(move |frame| {
        let mut view = start;
        view.angle += 360.0 * f64::from(frame) / f64::from(frames);
        view
    })
}

/// Milliseconds for each frame, and for each stage in all.
#[derive(Default)]
struct Timings {
    submitted: Vec<f64>,
    finished: Vec<f64>,
    presenting: Vec<f64>,
    stages: BTreeMap<&'static str, f64>,
    timeline: Timeline,
}

impl Timings {
    fn take(
        renderer: &mut dyn Renderer,
        scene: &Scene,
        views: impl Iterator<Item = View>,
    ) -> Result<Self, RenderError> {
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f64();
        let mut timings = Self::default();
        for view in views {
            let start = Instant::now();
            renderer.draw(scene, &view)?;
            let cpu = Stage::since(start, "cpu", 0);
            renderer.finish()?;
            let render = Stage::since(start, "render", 0);
            renderer.present()?;
            renderer.finish()?;
            let present = Stage::since(render.end(), "present", 0);

            timings.submitted.push(milliseconds(cpu.time));
            timings.finished.push(milliseconds(render.time));
            timings.presenting.push(milliseconds(present.time));
            for stage in renderer.stages() {
                *timings.stages.entry(stage.name).or_default() += milliseconds(stage.time);
            }
            timings.timeline.add_frame([render, cpu, present].iter().chain(renderer.stages()));
        }
        Ok(timings)
    }

    fn report(mut self, frames: u32, renderer: &dyn Renderer) -> Report {
        self.stages.values_mut().for_each(|total| *total /= self.finished.len() as f64);
        Report {
            frames,
            threads: renderer.threads(),
            adapter: renderer.adapter(),
            render_ms: Spread::of(self.finished),
            cpu_ms: Spread::of(self.submitted),
            present_ms: Spread::of(self.presenting),
            stages: self.stages,
        }
    }
}

#[derive(Serialize)]
struct Report {
    frames: u32,
    threads: usize,
    adapter: String,
    render_ms: Spread,
    cpu_ms: Spread,
    present_ms: Spread,
    stages: BTreeMap<&'static str, f64>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}; threads: {}; frames: {}", self.adapter, self.threads, self.frames)?;
        write!(f, "{:<16}{:>9}{:>9}{:>9}", "ms", "mean", "p50", "p99")?;
        let rows = [("render", self.render_ms), ("cpu", self.cpu_ms), ("present", self.present_ms)];
        for (name, Spread { mean, p50, p99 }) in rows {
            write!(f, "\n{name:<16}{mean:>9.3}{p50:>9.3}{p99:>9.3}")?;
        }
        self.stages.iter().try_for_each(|(name, mean)| write!(f, "\n  {name:<14}{mean:>9.3}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Spread {
    mean: f64,
    p50: f64,
    p99: f64,
}

impl Spread {
    /// There must be at least one sample. Percentiles are by nearest rank.
    fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let percentile = |percent: usize| samples[(percent * samples.len()).div_ceil(100) - 1];
        let mean = samples.iter().sum::<f64>() / samples.len() as f64;
        Self { mean, p50: percentile(50), p99: percentile(99) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_samples_that_occurred() {
        let spread = Spread::of((1..=200).rev().map(f64::from).collect());
        assert_eq!(spread, Spread { mean: 100.5, p50: 100.0, p99: 198.0 });
        assert_eq!(Spread::of(vec![3.0]), Spread { mean: 3.0, p50: 3.0, p99: 3.0 });
    }
}
