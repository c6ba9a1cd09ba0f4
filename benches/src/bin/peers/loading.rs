//! Load time and peak memory, each time in a fresh process.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use benches::{Tour, outside};
use engine_core::render::Renderer;
use serde::{Deserialize, Serialize};

use crate::clock::{geometric_mean, soft};
use crate::peer::Peer;
use crate::target::{Goal, Target, Unit};

/// As many loads as SRB2's recorded time is the best of.
const LOADS: usize = 7;

/// What it costs to start a map and look round it.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Visit {
    /// From opening the files to the first finished frame.
    pub load_ms: f64,
    /// The most that the process has had resident, after a full turn.
    pub peak_megabytes: f64,
}

impl Visit {
    /// The best time and the worst memory of several visits.
    pub fn of(files: &[PathBuf]) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(files.iter().flat_map(|file| [OsStr::new("--visit"), file.as_ref()]));
        let mut result = Self { load_ms: f64::INFINITY, peak_megabytes: 0.0 };
        for _ in 0..LOADS {
            let output = command.stderr(Stdio::inherit()).output()?;
            ensure!(output.status.success(), "cannot visit {files:?}");
            let visit: Self = serde_json::from_slice(&output.stdout)?;
            result.load_ms = result.load_ms.min(visit.load_ms);
            result.peak_megabytes = result.peak_megabytes.max(visit.peak_megabytes);
        }
        Ok(result)
    }
}

/// Makes a visit in this process, and prints it.
pub fn visit_here(files: &[PathBuf]) -> Result<()> {
    let start = Instant::now();
    let mut tour = Tour::around_start("visit", benches::start(files, None)?);
    let (mut renderer, _) = soft(2)?;
    tour.draw(&mut renderer, 0)?;
    renderer.present()?;
    let load_ms = 1000.0 * start.elapsed().as_secs_f64();

    tour.draw_all(&mut renderer)?;
    println!("{}", serde_json::to_string(&Visit { load_ms, peak_megabytes: peak_megabytes()? })?);
    Ok(())
}

fn peak_megabytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let kibibytes: f64 = peak.context("the kernel reports no peak memory")?.trim().parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}

pub fn biggest_maps(peer: &mut Peer) -> Result<Vec<Target>> {
    let (mut times, mut recorded, mut peak) = (Vec::new(), Vec::new(), 0.0_f64);
    for (name, srb2_ms) in outside::biggest_maps()? {
        let Visit { load_ms, peak_megabytes } = Visit::of(&outside::corpus_files(&name))?;
        eprintln!("  {name}: {load_ms:.0} ms, {peak_megabytes:.0} MB");
        times.push(load_ms);
        recorded.push(srb2_ms);
        peak = peak.max(peak_megabytes);
    }
    Ok(vec![
        Target::new("loading the five biggest maps", geometric_mean(times), Goal::Faster(2.0))
            .beside("SRB2", peer.scaled(geometric_mean(recorded))?),
        Target::new("peak memory on the worst of them", peak, Goal::AtMost(200.0))
            .in_unit(Unit::Megabytes),
    ])
}
