//! The player's movement, tic for tic.

use app::trace::{Row, Script};
use game_sim::{Game, Options};
use serde::Deserialize;

use crate::suite::{self, Shared, same};

const CASES: &str = "conformance/physics/cases.csv";

#[derive(Deserialize)]
struct Case {
    id: String,
    files: String,
    map: String,
}

fn check(shared: &Shared, case: &Case) -> anyhow::Result<()> {
    let file = |kind| format!("conformance/physics/{}.{kind}.csv", case.id);
    // The first file is always the base data, which the suite adds itself.
    let assets = shared.assets(&Vec::from_iter(case.files.split(' ').skip(1)))?;
    let (mut game, _) = Game::start(assets, case.map.parse()?, &Options::default())?;
    let script = Script::read(&shared.path(&file("inputs")))?;
    let mut rows = shared.rows::<Row>(&file("expected")).into_iter().zip(1..);
    rows.try_for_each(|(expected, tic)| same(tic, script.play(&mut game, tic), expected))
}

#[test]
fn courses_are_exact() {
    suite::run_own("physics", |shared, suite| {
        for case in shared.rows::<Case>(CASES) {
            suite.case(&case.id, || check(shared, &case));
        }
    });
}

#[test]
fn real_maps_are_exact() {
    suite::run("physics-maps", |shared, suite| {
        for case in shared.rows::<Case>(CASES).iter().filter(|case| case.id.starts_with("map-")) {
            suite.case(&case.id, || check(shared, case));
        }
    });
}
