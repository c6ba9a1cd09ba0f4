//! What Lua and SOC print in SRB2, and the constants that they see.

use std::fs;

use anyhow::{Result, ensure};
use game_sim::definitions::Definitions;
use serde::Deserialize;

use crate::suite::{self, Shared, same};

/// A row of `cases.csv`.
#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    pub files: String,
    pub map: String,
    pub tics: u32,
}

impl Case {
    fn speed(name: &str, tics: u32) -> Self {
        let files = ["base.pk3", "scripts/rooms.pk3", &format!("scripts/{name}.lua")];
        let files = files.map(|file| format!("conformance/{file}")).join(" ");
        Self { id: name.to_owned(), files, map: "MAP01".to_owned(), tics }
    }

    fn check(&self, shared: &Shared) -> Result<()> {
        let output =
            shared.overhang("run", &self.files, &self.map, &["--tics", &self.tics.to_string()])?;
        let expected = fs::read(shared.path(&format!("conformance/scripts/{}.out", self.id)))?;
        let (printed, errors) = (output.stdout, String::from_utf8_lossy(&output.stderr));
        let [ours, theirs] = [&printed, &expected].map(|text| String::from_utf8_lossy(text));
        let agreed = ours.lines().zip(theirs.lines()).take_while(|(a, b)| a == b).count();
        let [ours, theirs] = [&ours, &theirs].map(|text| text.lines().nth(agreed));
        ensure!(printed == expected, "line {}: {ours:?}, not {theirs:?}\n{errors}", agreed + 1);
        Ok(())
    }
}

#[test]
fn scripts() {
    suite::run_own("scripts", |shared, suite| {
        let speed = [Case::speed("speed-arith", 0), Case::speed("speed-thinker", 350)];
        for case in shared.rows::<Case>("conformance/scripts/cases.csv").into_iter().chain(speed) {
            suite.case(&case.id, || case.check(shared));
        }
    });
}

#[test]
fn constants() {
    suite::run("constants", |shared, suite| {
        suite.case("all", || {
            let stock = Definitions::stock();
            let mut rows = shared.rows::<(String, i32)>("spec/constants.csv").into_iter();
            rows.try_for_each(|(name, value)| same(&name, stock.constant(&name), Some(value)))
        });
    });
}
