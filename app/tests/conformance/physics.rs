//! The player's movement, tic for tic.

use app::trace::{Row, Script};
use game_sim::{Game, Options};
use serde::Deserialize;

use crate::suite::{self, same};

#[derive(Deserialize)]
struct Case {
    id: String,
    files: String,
    map: String,
}

#[test]
fn traces_are_exact() {
    suite::run("physics", |shared, suite| {
        for case in shared.rows::<Case>("conformance/physics/cases.csv") {
            let file = |kind| format!("conformance/physics/{}.{kind}.csv", case.id);
            suite.case(&case.id, || {
                // The first file is always the base data, which the suite adds itself.
                let assets = shared.assets(&Vec::from_iter(case.files.split(' ').skip(1)))?;
                let (mut game, _) = Game::start(assets, case.map.parse()?, &Options::default())?;
                let script = Script::read(&shared.path(&file("inputs")))?;
                (shared.rows::<Row>(&file("expected")).into_iter().zip(1..)).try_for_each(
                    |(expected, tic)| same(tic, script.play(&mut game, tic), expected),
                )
            });
        }
    });
}
