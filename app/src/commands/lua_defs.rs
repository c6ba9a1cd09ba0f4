//! `overhang lua-defs`.

use std::path::PathBuf;

use clap::Args;
use game_sim::script::{self, ScriptOptions};
use game_sim::{Game, Options};

use crate::scripts::{self, Batch};
use crate::{files, terminal};

/// Prints the Lua API, with its types, as a definition file for the Lua language server
#[derive(Debug, Args)]
pub struct LuaDefs {
    /// Mods whose types, states and sounds are to be among the constants
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl LuaDefs {
    pub fn run(self) -> anyhow::Result<()> {
        let mut game = Game::new(files::open(&self.files)?, &Options::default())?;
        let _scripts = (!self.files.is_empty())
            .then(|| Batch::load(&mut game, ScriptOptions::new(scripts::show)));
        Ok(script::annotations(&game).lines().try_for_each(terminal::print)?)
    }
}
