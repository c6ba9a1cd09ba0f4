//! Every script and every real map, rewound at seeded tics, goes on as if it had not been.

use anyhow::Result;
use engine_core::world::Random;
use game_sim::script::ScriptOptions;
use game_sim::{Game, Input, Options};

use crate::scripts::Case;
use crate::soak::{Map, random_input};
use crate::suite::{self, Shared, same};

const REWINDS: usize = 3;

/// A run that takes detours, with other input, must end with the plain run's hash.
fn check(shared: &Shared, files: &[&str], map: &str, tics: u32, random: &mut Random) -> Result<()> {
    let start = || -> Result<Game> {
        let mut game = Game::new(shared.assets(files)?, &Options::default())?;
        game.load_scripts(ScriptOptions::new(|_| {}));
        game.start_map(map.parse()?)?;
        Ok(game)
    };
    let (mut plain, mut rewound) = (start()?, start()?);
    let rewinds = [(); REWINDS].map(|()| random.below(tics as i32) as u32);
    let mut input = Input::default();
    for tic in 0..tics {
        if rewinds.contains(&tic) {
            let (snapshot, detour) = (rewound.snapshot(), random_input(random, input.angle));
            (0..random.between(1, 40)).for_each(|_| rewound.tick(&[detour]));
            if random.below(3) == 0 {
                rewound.start_map(map.parse()?)?;
            }
            rewound.restore(&snapshot);
            same(("restored", tic), rewound.hash(), plain.hash())?;
        }
        if tic % 10 == 0 {
            input = random_input(random, input.angle);
        }
        plain.tick(&[input]);
        rewound.tick(&[input]);
    }
    same("the end", rewound.hash(), plain.hash())
}

#[test]
fn scripts_rewind() {
    suite::run_own("rewind-scripts", |shared, suite| {
        for (seed, case) in (1..).zip(shared.rows::<Case>("conformance/scripts/cases.csv")) {
            let files = Vec::from_iter(case.files.split(' ').skip(1));
            let random = &mut Random::new(seed);
            suite.case(&case.id, || check(shared, &files, &case.map, case.tics + 10, random));
        }
    });
}

#[test]
fn real_maps_rewind() {
    suite::run("rewind-maps", |shared, suite| {
        for (seed, map) in (1..).zip(shared.rows::<Map>("conformance/levels/expected.csv")) {
            let (file, random) = (format!("corpus/maps/{}", map.file), &mut Random::new(seed));
            suite.case(&map.file, || check(shared, &[&file], &map.map, 100, random));
        }
    });
}
