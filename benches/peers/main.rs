//! Measures Overhang and its peers back to back, and prints how each target stands.
//!
//! With `--write` it also puts the result in `docs/performance.md`, which describes the method.

mod baking;
mod chart;
mod clock;
mod growth;
mod hardware;
mod loading;
mod page;
mod peer;
mod process;
mod simulation;
mod software;
mod target;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::page::Report;
use crate::peer::Peer;

/// Measures Overhang beside dsda-doom and SRB2's recorded times. Run it on a quiet machine.
#[derive(Parser)]
struct Options {
    /// Measures only these parts [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Rewrites the tables and the chart in docs/performance.md
    #[arg(long, conflicts_with = "parts")]
    write: bool,
    /// Loads these files and reports on it. It is how the program gets a fresh process.
    #[arg(long, hide = true)]
    visit: Vec<PathBuf>,
    /// The same, for baking them.
    #[arg(long, hide = true)]
    bake: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    Pans,
    Views,
    Rings,
    Loading,
    Hw,
    Tick,
    Scripts,
    Bake,
    Growth,
}

fn main() -> Result<()> {
    let Options { parts, write, visit, bake } = Options::parse();
    if !visit.is_empty() {
        return loading::visit_here(&visit);
    }
    if !bake.is_empty() {
        return baking::bake_here(&bake);
    }

    let (mut report, mut peer) = (Report::default(), Peer::default());
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        eprintln!("measuring: {part:?}");
        match part {
            Part::Pans => report.targets.extend(software::pans(&mut peer)?),
            Part::Views => report.targets.extend(software::real_views(&mut peer)?),
            Part::Rings => report.targets.push(software::hidden_rings()?),
            Part::Loading => report.targets.extend(loading::biggest_maps(&mut peer)?),
            Part::Hw => report.targets.extend(hardware::targets(&mut peer)?),
            Part::Tick => report.targets.extend(simulation::tick()?),
            Part::Scripts => report.targets.extend(simulation::scripts(&mut peer)?),
            Part::Bake => report.targets.extend(baking::targets(&mut peer)?),
            Part::Growth => report.growth = growth::measure()?,
        }
    }
    report.machine = page::machine(&peer)?;
    println!("{report}");
    if write { report.write_page() } else { Ok(()) }
}
