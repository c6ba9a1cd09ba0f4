//! Small mods, played in one room.

mod actions;
mod bindings;
mod campaign;
mod commands;
mod console;
mod documentation;
mod drawing;
mod files;
mod levels;
mod libraries;
mod music;
mod packs;
mod sandbox;
mod state;
mod support;

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::archive::Files;
use engine_core::load::MapBuilder;
use engine_core::render::{Overlay, Size};

use super::*;
use crate::Options;

/// A game with scripts, and what they have said.
struct Modded {
    game: Game,
    said: Rc<RefCell<Said>>,
}

#[derive(Default)]
struct Said {
    printed: Vec<String>,
    /// Errors and warnings.
    faults: Vec<String>,
    trace: Vec<String>,
}

impl Modded {
    /// The scripts are called `1.lua`, `2.lua` and so on.
    fn with(sources: &[&str], adjust: impl FnOnce(&mut ScriptOptions)) -> Self {
        let mut files = Files::new();
        for (number, source) in (1..).zip(sources) {
            files.add_bytes(&format!("{number}.lua"), *source).unwrap();
        }
        Self::on(&MapBuilder::room(1024), files, adjust)
    }

    /// A map, with a folder of files given by path and contents.
    fn playing(map: &MapBuilder, contents: &[(&str, &[u8])]) -> Self {
        let mut files = Files::new();
        files.add_folder("mod", contents.iter().copied());
        Self::on(map, files, |_| {})
    }

    fn on(map: &MapBuilder, files: Files, adjust: impl FnOnce(&mut ScriptOptions)) -> Self {
        let (assets, loaded) = map.load(files).unwrap();
        let said = Rc::new(RefCell::new(Said::default()));
        let heard = said.clone();
        let mut options =
            ScriptOptions::new(move |message| match (message, &mut *heard.borrow_mut()) {
                (Message::Printed(line), said) => {
                    said.printed.push(String::from_utf8_lossy(line).into())
                }
                (Message::Console(line), said) => said.printed.push(line.into()),
                (Message::Error(text) | Message::Warning(text), said) => {
                    said.faults.push(text.into())
                }
                (Message::Trace(line), said) => said.trace.push(line.into()),
            });
        adjust(&mut options);
        let mut game = Game::new(assets, &Options::default()).unwrap();
        game.load_scripts(options);
        game.start_level(loaded.level);
        Self { game, said }
    }

    fn new(source: &str) -> Self {
        Self::with(&[source], |_| {})
    }

    fn run(mut self, tics: u32) -> Self {
        (0..tics).for_each(|_| self.game.tick(&[]));
        self
    }

    fn faults(&self) -> String {
        self.said.borrow().faults.join("\n")
    }

    /// What has been printed, with spaces between the lines.
    fn printed(&self) -> String {
        self.said.borrow().printed.join(" ")
    }
}

/// What some statements print when the level has loaded. `me` is the player's object.
#[track_caller]
fn output_of(statements: &str) -> String {
    let modded = Modded::new(&in_level(statements));
    assert_eq!(modded.faults(), "");
    modded.printed()
}

fn in_level(statements: &str) -> String {
    format!("addHook('MapLoad', do local me = players[0].mo {statements}\nend)")
}
