//! Measures Overhang and its peers back to back, and prints how each target stands.
//!
//! With `--write` it also puts the result in `docs/performance.md`, which describes the method.

mod baking;
mod chart;
mod clock;
mod growth;
mod hardware;
mod loading;
mod map_tics;
mod older;
mod page;
mod peer;
mod process;
mod simulation;
mod software;
mod srb2;
mod target;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::page::Report;
use crate::peer::Peer;

/// Measures Overhang beside dsda-doom and SRB2. Run it on a quiet machine.
#[derive(Parser)]
struct Options {
    /// Measures only these parts [default: all but `card`]
    #[arg(value_enum)]
    parts: Vec<Part>,
    /// Rewrites the tables and the chart in docs/performance.md
    #[arg(long, conflicts_with = "parts")]
    write: bool,
    /// Times SRB2's views and scripts by running `LAUNCHER HOME ARGS...` [default: its recorded times]
    #[arg(long, value_name = "LAUNCHER")]
    srb2: Option<PathBuf>,
    /// An older `overhang` program, to set drawing and the tick beside
    #[arg(long, value_name = "PROGRAM")]
    older: Option<PathBuf>,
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
    Older,
    Views,
    Rings,
    Loading,
    Hw,
    Tick,
    Maps,
    Scripts,
    Bake,
    Growth,
    /// Needs a graphics card, so it runs only when it is named
    Card,
}

fn main() -> Result<ExitCode> {
    // This program stands in for `overhang`, so that no other build has to be up to date.
    if env::args_os().nth(1).is_some_and(|command| command == "bench" || command == "run") {
        return Ok(app::main());
    }
    run(Options::parse()).map(|()| ExitCode::SUCCESS)
}

fn run(Options { parts, write, srb2, older, visit, bake }: Options) -> Result<()> {
    if !visit.is_empty() {
        return loading::visit_here(&visit);
    }
    if !bake.is_empty() {
        return baking::bake_here(&bake);
    }

    let (mut report, mut peer) = (Report::default(), Peer::default());
    let usual = Part::value_variants().iter().copied().filter(|&part| part != Part::Card);
    for part in if parts.is_empty() { usual.collect() } else { parts } {
        eprintln!("measuring: {part:?}");
        match part {
            Part::Pans => report.targets.extend(software::pans(&mut peer)?),
            Part::Older => report.targets.extend(older::targets(older.as_deref())?),
            Part::Views => report.targets.extend(software::real_views(&mut peer, srb2.as_deref())?),
            Part::Rings => report.targets.push(software::hidden_rings()?),
            Part::Loading => report.targets.extend(loading::biggest_maps(&mut peer)?),
            Part::Hw => report.targets.extend(hardware::targets(&mut peer)?),
            Part::Tick => {
                report.targets.extend(simulation::tick()?);
                report.targets.extend(older::tics(older.as_deref())?);
                report.targets.extend(simulation::snapshots()?);
            }
            Part::Maps => report.targets.extend(map_tics::targets(srb2.as_deref())?),
            Part::Scripts => {
                report.targets.extend(simulation::scripts(&mut peer, srb2.as_deref())?)
            }
            Part::Bake => report.targets.extend(baking::targets(&mut peer)?),
            Part::Card => report.targets.extend(hardware::card::targets()?),
            Part::Growth => report.growth = growth::measure()?,
        }
    }
    report.machine = page::machine(&peer)?;
    println!("{report}");
    if write { report.write_page() } else { Ok(()) }
}
