//! Drawing, and the tick, beside an older build of Overhang.
//!
//! Both builds run the same commands in fresh processes, and take turns.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use benches::simulation::HEAVIEST_MAPS;
use benches::{Tour, outside};
use serde_json::Value;

use crate::clock::{Clock, geometric_mean};
use crate::process::{self, map_files};
use crate::target::{Goal, Target};

const RUNS: usize = 5;
const TICS: u32 = 3500;

/// Without an older `program` the rows are unmeasured.
pub fn targets(program: Option<&Path>) -> Result<Vec<Target>> {
    let row = |(threads, name)| {
        let (work, goal) = (format!("drawing and conversion, {name}"), Goal::Within(0.75));
        let Some(program) = program else { return Ok(Target::new(work, None, goal)) };
        let race = |pan: &Tour| least_times(program, &options(pan, threads));
        let spots: Vec<_> = outside::pans()?.iter().map(race).collect::<Result<_>>()?;
        let [ours, older] = [0, 1].map(|side| geometric_mean(spots.iter().map(|spot| spot[side])));
        Ok(Target::new(work, ours, goal).beside("the older build", older))
    };
    [(1, "1 thread"), (2, "2 threads")].into_iter().map(row).collect()
}

/// A tic must be no slower than the older `program`'s.
pub fn tics(program: Option<&Path>) -> Result<Vec<Target>> {
    let row = |map| {
        let (work, goal) = (format!("an idle tic on `{map}`"), Goal::Within(1.0));
        let Some(program) = program else { return Ok(Target::new(work, None, goal)) };
        let mut least = [[f64::INFINITY; 2]; 2];
        for _ in 0..RUNS {
            for (program, least) in [&env::current_exe()?, program].into_iter().zip(&mut least) {
                for (tics, least) in [0, TICS].into_iter().zip(least) {
                    *least = least.min(run_time(program, map, tics)?);
                }
            }
        }
        let [ours, older] = least.map(|[loading, all]| (all - loading) / f64::from(TICS));
        Ok(Target::new(work, ours, goal).beside("the older build", older))
    };
    HEAVIEST_MAPS.into_iter().map(row).collect()
}

fn run_time(program: &Path, map: &str, tics: u32) -> Result<f64> {
    let mut command = Command::new(program);
    command.arg("run").args(outside::corpus_files(map)).arg(format!("--tics={tics}"));
    Clock::Wall.time(|| {
        ensure!(command.output()?.status.success(), "{command:?} failed");
        Ok(())
    })
}

/// The options that make `overhang bench` draw a pan.
fn options(pan: &Tour, threads: usize) -> Vec<String> {
    let view = &pan.views[0];
    let values = [
        format!("--map={}", pan.game.world.level.name),
        format!("--eye={},{},{}", view.eye.x, view.eye.y, view.eye.z),
        format!("--size={}", view.size),
        format!("--fov={}", view.fov),
        format!("--frames={}", pan.views.len()),
        format!("--threads={threads}"),
    ];
    let flags = ["--renderer=soft", "--no-things", "--json"];
    map_files(pan).chain(flags).map(String::from).chain(values).collect()
}

/// The mean frame of our fastest turn, and of the older build's.
fn least_times(older: &Path, options: &[String]) -> Result<[f64; 2]> {
    let (ours, mut least) = (env::current_exe()?, [f64::INFINITY; 2]);
    for _ in 0..RUNS {
        for (program, least) in [ours.as_path(), older].into_iter().zip(&mut least) {
            *least = least.min(frame_time(program, options)?);
        }
    }
    Ok(least)
}

fn frame_time(program: &Path, options: &[String]) -> Result<f64> {
    let printed = process::output(Command::new(program).arg("bench").args(options))?;
    let report: Value = serde_json::from_str(&printed)?;
    let mean = |part| report[part]["mean"].as_f64().with_context(|| format!("no mean of {part}"));
    Ok(mean("render_ms")? + mean("present_ms")?)
}
