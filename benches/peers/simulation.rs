//! The tick, and scripts.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use benches::simulation::{
    HEAVIEST_MAPS, SPEED_CASES, play_scripts, runner, speed_case, speed_files,
};
use benches::{generated, outside};
use cpu_time::ThreadTime;
use engine_core::tick::TICS_PER_SECOND;
use game_sim::Game;

use crate::clock::{Clock, least};
use crate::peer::Peer;
use crate::srb2;
use crate::target::{Goal, Target};

const RUNS: usize = 3;

/// The milliseconds that ten seconds of play take.
fn ten_seconds(start: impl Fn() -> Result<Game>) -> Result<f64> {
    least(RUNS, || {
        let mut tic = runner(start()?);
        Clock::Thread.time(|| {
            (0..10 * TICS_PER_SECOND).for_each(|_| tic());
            Ok(())
        })
    })
}

/// The heaviest maps must run at 50 times real time, and the cost of objects must be linear.
pub fn tick() -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for map in HEAVIEST_MAPS {
        let (ours, goal) =
            (ten_seconds(|| outside::corpus_game(map))?, Goal::AtMost(10_000.0 / 50.0));
        targets.push(Target::new(format!("ten seconds of play on `{map}`"), ours, goal));
    }
    let crowd = |count| ten_seconds(|| benches::start_built(&generated::crowd(count)));
    let many = Target::new("the same among 10,000 objects", crowd(10_000)?, Goal::Within(1.25));
    targets.push(many.beside("ten times that among 1,000", 10.0 * crowd(1000)?));
    Ok(targets)
}

/// A snapshot and a restore may take as long as five tics.
pub fn snapshots() -> Result<Vec<Target>> {
    const COUNT: usize = 50;
    let target = |map| {
        let tic = ten_seconds(|| outside::corpus_game(map))? / f64::from(10 * TICS_PER_SECOND);
        let mut game = outside::corpus_game(map)?;
        (0..10 * TICS_PER_SECOND).for_each(|_| game.tick(&[]));
        let mut time = Duration::ZERO;
        for _ in 0..COUNT {
            let started = ThreadTime::now();
            let snapshot = game.snapshot();
            time += started.elapsed();
            (0..8).for_each(|_| game.tick(&[]));
            let started = ThreadTime::now();
            game.restore(&snapshot);
            drop(snapshot);
            time += started.elapsed();
        }
        let work = format!("a snapshot and a restore on `{map}`");
        let ms = 1000.0 * time.as_secs_f64() / COUNT as f64;
        Ok(Target::new(work, ms, Goal::Within(5.0)).beside("a tic there", tic))
    };
    HEAVIEST_MAPS.into_iter().map(target).collect()
}

/// Without SRB2's `launcher`, its recorded times are used.
pub fn scripts(peer: &mut Peer, launcher: Option<&Path>) -> Result<Vec<Target>> {
    let target = |((name, tics, recorded), goal)| {
        let ours = least(RUNS, || {
            let assets = speed_case(name)?;
            Clock::Thread.time(|| play_scripts(assets, tics).map(drop))
        })?;
        let theirs = match launcher {
            Some(it) => least(RUNS, || srb2::script_time(it, &speed_files(name)[1..], tics))?,
            None => peer.scaled(recorded)?,
        };
        let other = if launcher.is_some() { "SRB2" } else { "SRB2 as recorded" };
        Ok(Target::new(format!("`{name}.lua`"), ours, Goal::Within(goal)).beside(other, theirs))
    };
    SPEED_CASES.into_iter().zip([1.0, 0.6]).map(target).collect()
}
