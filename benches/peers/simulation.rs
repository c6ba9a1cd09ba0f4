//! The tick, and scripts.

use anyhow::Result;
use benches::simulation::{HEAVIEST_MAPS, SPEED_CASES, play_scripts, runner, speed_case};
use benches::{generated, outside};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::Game;

use crate::clock::{Clock, least};
use crate::peer::Peer;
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

pub fn scripts(peer: &mut Peer) -> Result<Vec<Target>> {
    let target = |(name, tics, srb2_ms)| {
        let ours = least(RUNS, || {
            let assets = speed_case(name)?;
            Clock::Thread.time(|| play_scripts(assets, tics).map(drop))
        })?;
        let target = Target::new(format!("`{name}.lua`"), ours, Goal::Within(2.5));
        Ok(target.beside("SRB2", peer.scaled(srb2_ms)?))
    };
    SPEED_CASES.into_iter().map(target).collect()
}
