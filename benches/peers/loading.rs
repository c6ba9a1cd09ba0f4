//! Load time and peak memory, each time in a fresh process.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use benches::{Tour, outside};
use engine_core::render::Renderer;

use crate::clock::{geometric_mean, soft};
use crate::peer::Peer;
use crate::process::Cost;
use crate::target::{Goal, Target, Unit};

/// As many loads as SRB2's recorded time is the best of.
const LOADS: usize = 7;

/// The best time to the first finished frame, and the worst memory after a full turn.
pub fn visit(files: &[PathBuf]) -> Result<Cost> {
    (0..LOADS).try_fold(Cost { ms: f64::INFINITY, peak_megabytes: 0.0 }, |so_far, _| {
        let Cost { ms, peak_megabytes } = Cost::in_fresh_process("--visit", files)?;
        Ok(Cost {
            ms: ms.min(so_far.ms),
            peak_megabytes: peak_megabytes.max(so_far.peak_megabytes),
        })
    })
}

/// Makes a visit in this process, and prints its cost.
pub fn visit_here(files: &[PathBuf]) -> Result<()> {
    let start = Instant::now();
    let mut tour = Tour::around_start("visit", benches::start(files, None)?);
    let (mut renderer, _) = soft(2)?;
    tour.draw(&mut renderer, 0)?;
    renderer.present()?;
    let load_time = start.elapsed();

    tour.draw_all(&mut renderer)?;
    Cost::report(load_time)
}

pub fn biggest_maps(peer: &mut Peer) -> Result<Vec<Target>> {
    let (mut times, mut recorded, mut peak) = (Vec::new(), Vec::new(), 0.0_f64);
    for (name, srb2_ms) in outside::biggest_maps()? {
        let Cost { ms: load_ms, peak_megabytes } = visit(&outside::corpus_files(&name))?;
        eprintln!("  {name}: {load_ms:.0} ms, {peak_megabytes:.0} MB");
        times.push(load_ms);
        recorded.push(srb2_ms);
        peak = peak.max(peak_megabytes);
    }
    Ok(vec![
        Target::new("loading the five biggest maps", geometric_mean(times), Goal::Faster(2.0))
            .beside("SRB2 as recorded", peer.scaled(geometric_mean(recorded))?),
        Target::new("peak memory on the worst of them", peak, Goal::AtMost(200.0))
            .in_unit(Unit::Megabytes),
    ])
}
