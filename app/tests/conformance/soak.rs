//! Real maps under random input: no panic, and the same world every time.

use std::{env, fs};

use anyhow::Result;
use engine_core::math::Angle;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::Random;
use game_sim::{Buttons, Game, Input, Options};
use serde::Deserialize;

use crate::suite::{self, Shared, same};

#[derive(Deserialize)]
pub struct Map {
    pub file: String,
    pub map: String,
}

/// Mostly running forwards, so that the player gets about.
pub fn random_input(random: &mut Random, facing: Angle) -> Input {
    let mut input = Input::facing(facing + Angle::from_raw((random.signed() << 23) as u32));
    input.forward = random.between(-25, 200).min(Input::FULL.into()) as i8;
    input.side = random.between(-1, 1) as i8 * Input::FULL;
    input.buttons.set(Buttons::JUMP, random.below(3) == 0);
    input.buttons.set(Buttons::SPIN, random.below(6) == 0);
    input
}

fn play(shared: &Shared, map: &Map, seconds: u32) -> Result<u64> {
    let assets = shared.assets(&[&format!("corpus/maps/{}", map.file)])?;
    let (mut game, _) = Game::start(assets, map.map.parse()?, &Options::default())?;
    let (mut random, mut input) = (Random::new(seconds), Input::default());
    for _ in 0..seconds * TICS_PER_SECOND {
        if random.below(10) == 0 {
            input = random_input(&mut random, input.angle);
        }
        game.tick(&[input]);
    }
    Ok(game.hash())
}

/// Plays every map once or more, and gives a line with each one's hash.
fn soak(subject: &'static str, seconds: u32, runs: u32) -> String {
    let mut hashes = String::new();
    suite::run(subject, |shared, suite| {
        for map in shared.rows::<Map>("conformance/levels/expected.csv") {
            suite.case(&map.file, || {
                let hash = play(shared, &map, seconds)?;
                hashes += &format!("{hash:016x} {}\n", map.file);
                (1..runs).try_for_each(|run| same(run, play(shared, &map, seconds)?, hash))
            });
        }
    });
    hashes
}

#[test]
fn maps_survive_five_seconds() {
    soak("soak", 5, 2);
}

/// A debug build is slow and plays each map once. `scripts/full` holds it to a release build.
#[test]
#[ignore = "takes minutes"]
fn maps_survive_five_minutes() {
    let hashes = soak("long-soak", 300, if cfg!(debug_assertions) { 1 } else { 2 });
    if let Some(path) = env::var_os("OVERHANG_HASHES") {
        fs::write(path, hashes).expect("the file can be written");
    }
}
