//! `overhang bench`.

mod counts;
mod report;
mod spread;
#[cfg(test)]
mod tests;
mod timedemo;
mod timings;
mod trace_events;
mod turn;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Command, FromArgMatches, value_parser};
use engine_core::render::Renderer;

use self::report::Report;
use self::trace_events::TraceEvents;
use super::viewer::{ViewOptions, Viewer};
use crate::backend::Backend;
use crate::output::Kind;
use crate::terminal;

/// Times a replay, or else a full turn on the spot with the world frozen
#[derive(Debug, Args)]
pub struct Bench {
    #[command(flatten)]
    view: ViewOptions,
    /// The renderer [default: soft]
    #[arg(long, value_enum)]
    renderer: Option<Backend>,
    /// The frames in the turn, where 1 repeats the one view, or the most tics of a replay
    /// [default: 360, or all of a replay]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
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
        let (json, report) = (self.json, self.report()?);
        let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
        Ok(terminal::print(text)?)
    }

    fn report(self) -> anyhow::Result<Report> {
        let first_tic = self.view.tic.unwrap_or(0);
        let mut viewer = Viewer::new(self.view)?;
        let trace = viewer.outputs().claim_any(self.trace.as_deref(), Kind::Timeline)?;
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let backend = self.renderer.unwrap_or(viewer.settings.renderer);
        let mut renderer = backend.offscreen(threads)?;
        viewer.prepare(&mut [&mut *renderer])?;

        let (report, trace_events) = measure(&mut viewer, &mut *renderer, first_tic, self.frames)?;
        if let Some(trace) = trace {
            trace.save(trace_events.to_json().as_bytes())?;
        }
        Ok(report)
    }

    fn from_options(options: &[&str]) -> Result<Self, clap::Error> {
        let command = Self::augment_args(Command::new("bench").no_binary_name(true));
        Self::from_arg_matches(&command.try_get_matches_from(options)?)
    }
}

/// What `overhang bench --json` prints with these options.
pub fn bench(options: &[&str]) -> anyhow::Result<serde_json::Value> {
    Ok(serde_json::to_value(Bench::from_options(options)?.report()?)?)
}

/// Times the frames, and then counts what is in them. Counting is slow, so it is a pass of its own.
fn measure(
    viewer: &mut Viewer,
    renderer: &mut dyn Renderer,
    first_tic: u32,
    frames: Option<u32>,
) -> anyhow::Result<(Report, TraceEvents)> {
    viewer.seek(first_tic)?;
    let (frames, mut timings, counts) = if viewer.playback.replay.is_some() {
        let timings = timedemo::time(viewer, renderer, frames.unwrap_or(u32::MAX))?;
        viewer.report();
        let frames = viewer.playback.tic() - first_tic;
        let counts = terminal::muted(|| timedemo::count(viewer, renderer, first_tic, frames))?;
        (frames, timings, counts)
    } else {
        let (frames, (scene, view)) = (frames.unwrap_or(turn::USUAL_FRAMES), viewer.picture());
        let timings = turn::time(renderer, &scene, view, frames)?;
        let counts = turn::count(renderer, &scene, view, frames)?;
        viewer.report();
        (frames, timings, counts)
    };
    let trace_events = std::mem::take(&mut timings.trace_events);
    Ok((Report::new(frames, renderer, timings, counts), trace_events))
}
