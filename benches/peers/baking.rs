//! The light compiler: beside the original tool, and on every real map.

use std::path::PathBuf;
use std::slice;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use benches::outside;
use engine_core::load;
use game_sim::{Game, Options};
use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};

use crate::clock::{Clock, least};
use crate::peer::Peer;
use crate::process::Cost;
use crate::target::{Goal, Target, Unit};

/// The original tool's processor time on the hall, and how many runs it is the best of.
const HALL_MS: f64 = 3700.0;
const RUNS: usize = 6;

/// Everything from opening the files to the bytes of the `.lit2`.
fn bake(files: &[PathBuf]) -> Result<()> {
    let mut game = Game::new(app::files::open(files)?, &Options::default())?;
    let map = app::files::choose_map(game.assets(), None)?;
    let level = load::level(game.assets_mut(), map)?.level;
    let props = game.definitions.props(&level, game.assets());
    let survey = Survey::with_props(&level, game.assets(), &props);
    let rig = Rig::new(&Lights::of_level(&level))?;
    let (lightmap, _) = Lightmap::bake(Arc::new(survey), rig, &Progress::default())?;
    std::hint::black_box(lightmap.lit2().to_bytes());
    Ok(())
}

/// Bakes in this process, and prints the cost.
pub fn bake_here(files: &[PathBuf]) -> Result<()> {
    let start = Instant::now();
    bake(files)?;
    Cost::report(start.elapsed())
}

pub fn targets(peer: &mut Peer) -> Result<Vec<Target>> {
    let hall = outside::shared("conformance/lit2/hall.wad");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let hall = one_thread
        .install(|| least(RUNS, || Clock::Thread.time(|| bake(slice::from_ref(&hall)))))?;

    let (mut slowest, mut largest) = (0.0_f64, 0.0_f64);
    for name in outside::corpus_names()? {
        let cost = Cost::in_fresh_process("--bake", &outside::corpus_files(&name))?;
        (slowest, largest) = (slowest.max(cost.ms), largest.max(cost.peak_megabytes));
    }
    Ok(vec![
        Target::new("baking `hall.wad`, 1 thread", hall, Goal::Faster(5.0))
            .beside("Quake's light as recorded", peer.scaled(HALL_MS)?),
        Target::new("the slowest bake of a real map", slowest, Goal::AtMost(30_000.0)),
        Target::new("peak memory of any such bake", largest, Goal::AtMost(1000.0))
            .in_unit(Unit::Megabytes),
    ])
}
