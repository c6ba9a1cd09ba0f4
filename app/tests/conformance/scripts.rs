//! What Lua and SOC print in SRB2, and the constants that they see.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use anyhow::{Result, ensure};
use game_sim::definitions::Definitions;
use game_sim::script::{Message, ScriptOptions};
use game_sim::{Game, Options};
use serde::Deserialize;

use crate::suite::{self, Shared, same};

/// A row of `cases.csv`.
#[derive(Deserialize)]
struct Case {
    id: String,
    files: String,
    map: String,
    tics: u32,
}

impl Case {
    fn speed(name: &str, tics: u32) -> Self {
        let files = format!("base conformance/scripts/rooms.pk3 conformance/scripts/{name}.lua");
        Self { id: name.to_owned(), files, map: "MAP01".to_owned(), tics }
    }

    fn check(&self, shared: &Shared) -> Result<()> {
        let assets = shared.assets(&Vec::from_iter(self.files.split(' ').skip(1)))?;
        let (printed, errors) =
            (Rc::new(RefCell::new(Vec::new())), Rc::new(RefCell::new(String::new())));
        let (output, log) = (printed.clone(), errors.clone());
        let mut game = Game::new(assets, &Options::default())?;
        game.load_scripts(ScriptOptions::new(move |message| match message {
            Message::Printed(line) => output.borrow_mut().extend([line, b"\n"].concat()),
            other => *log.borrow_mut() += &format!("\n  {other:?}"),
        }));
        game.start_map(self.map.parse()?)?;
        (0..self.tics).for_each(|_| game.tick(&[]));

        let expected = fs::read(shared.path(&format!("conformance/scripts/{}.out", self.id)))?;
        let (printed, expected) = (printed.take(), expected);
        let [ours, theirs] = [&printed, &expected].map(|text| String::from_utf8_lossy(text));
        let agreed = ours.lines().zip(theirs.lines()).take_while(|(a, b)| a == b).count();
        let [ours, theirs] = [&ours, &theirs].map(|text| text.lines().nth(agreed));
        ensure!(
            printed == expected,
            "line {}: {ours:?}, not {theirs:?}{}",
            agreed + 1,
            errors.take()
        );
        Ok(())
    }
}

#[test]
fn scripts() {
    suite::run("scripts", |shared, suite| {
        let speed = [Case::speed("speed-arith", 0), Case::speed("speed-thinker", 350)];
        for case in shared.rows::<Case>("conformance/scripts/cases.csv").into_iter().chain(speed) {
            suite.case(&case.id, || case.check(shared));
        }
        suite.case("constants", || {
            let stock = Definitions::stock();
            let mut rows = shared.rows::<(String, i32)>("spec/constants.csv").into_iter();
            rows.try_for_each(|(name, value)| same(&name, stock.constant(&name), Some(value)))
        });
    });
}
