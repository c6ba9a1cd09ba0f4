//! The file that has the values of scripts' `CV_SAVE` variables, for all mods.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use engine_core::output::OutputFile;
use game_sim::{Game, script};
use serde::{Deserialize, Serialize};

use crate::output;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    /// By name, in lower case.
    values: BTreeMap<String, String>,
}

pub struct SavedVariables {
    path: PathBuf,
    /// The game's values when they were last stored.
    known: Vec<String>,
}

impl SavedVariables {
    pub fn new(path: PathBuf) -> Self {
        Self { path, known: Vec::new() }
    }

    pub fn starting_from(self, game: &Game) -> Self {
        Self { known: values(game), ..self }
    }

    fn read(&self) -> Result<Contents> {
        let text = match fs::read_to_string(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Contents { version: VERSION, values: BTreeMap::new() });
            }
            text => text?,
        };
        let contents: Contents = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        ensure!(contents.version <= VERSION, "it is from a later version of Overhang");
        Ok(contents)
    }

    pub fn values_for(&self, game: &Game) -> Result<Vec<(String, String)>> {
        if script::saved_variables(game).next().is_none() {
            return Ok(Vec::new());
        }
        let mut stored = self.read().with_context(|| self.path.display().to_string())?.values;
        let names = script::saved_variables(game).map(|(name, _)| name.to_ascii_lowercase());
        Ok(names.filter_map(|name| stored.remove_entry(&name)).collect())
    }

    /// Changes only what this game has changed. A file that cannot be read is left as it is.
    pub fn store_changes(&mut self, game: &Game) -> Result<()> {
        let pairs = script::saved_variables(game).zip(&self.known);
        let changes =
            Vec::from_iter(pairs.filter(|((_, now), then)| now != then).map(|(it, _)| it));
        if !changes.is_empty() {
            self.merge(&changes)
                .with_context(|| format!("cannot save to {}", self.path.display()))?;
        }
        self.known = values(game);
        Ok(())
    }

    fn merge(&self, changes: &[(&str, &str)]) -> Result<()> {
        let _lock = output::lock(&self.path, "script-variables.lock")?;
        let mut contents = self.read()?;
        contents.values.extend(
            changes.iter().map(|&(name, value)| (name.to_ascii_lowercase(), value.to_owned())),
        );
        Ok(OutputFile::save(
            &self.path,
            (serde_json::to_string_pretty(&contents)? + "\n").as_bytes(),
        )?)
    }
}

fn values(game: &Game) -> Vec<String> {
    script::saved_variables(game).map(|(_, value)| value.to_owned()).collect()
}
