//! What scripts keep from one game to the next: their files, and their saved variables.

mod folder;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use game_sim::Game;
use game_sim::script::{self, ScriptOptions, StoredFile};
use serde::{Deserialize, Serialize};

use self::folder::Folder;
use self::variables::SavedVariables;
use crate::terminal;

/// A script may write in every tic, and a disk is slower than that.
const WRITE_INTERVAL: Duration = Duration::from_millis(250);

/// Where a game's scripts find what they have stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Storage {
    /// They find nothing, and what they write lasts only as long as the game.
    #[default]
    Empty,
    /// Their files are in this folder.
    Files(PathBuf),
    /// Their files and their variables are in this folder of the user's data.
    User(PathBuf),
    /// They find what a recorded game found, and nothing is written.
    Recorded(Arc<FilesRead>),
}

/// The files that a game has found, by name, with one character for each byte. One that could not be read has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FilesRead(BTreeMap<String, Option<String>>);

impl FilesRead {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds those that a game has found since the last call.
    pub fn update(&mut self, game: &Game) {
        for (name, file) in
            script::files_found(game).iter().filter(|it| *it.1 != StoredFile::Missing)
        {
            self.0.entry(name.clone()).or_insert_with(|| match file {
                StoredFile::Found(bytes) => Some(bytes.iter().copied().map(char::from).collect()),
                _ => None,
            });
        }
    }

    fn get(&self, name: &str) -> StoredFile {
        let Some(text) = self.0.get(name) else { return StoredFile::Missing };
        let bytes =
            text.as_ref().and_then(|text| text.chars().map(|it| u8::try_from(it).ok()).collect());
        bytes.map_or(StoredFile::Unreadable, StoredFile::Found)
    }
}

impl Storage {
    fn folder(&self) -> Option<Folder> {
        match self {
            Self::Files(path) => Some(Folder::new(path.clone())),
            Self::User(data) => Some(Folder::new(data.join("luafiles"))),
            Self::Empty | Self::Recorded(_) => None,
        }
    }

    /// The same options, reading from here.
    pub fn serve(&self, mut options: ScriptOptions) -> ScriptOptions {
        if let Self::Recorded(files) = self.clone() {
            options.read_file = Box::new(move |name| files.get(name));
        } else if let Some(folder) = self.folder() {
            options.read_file = Box::new(move |name| folder.read(name));
        }
        options
    }

    fn variables(&self) -> Option<SavedVariables> {
        let Self::User(data) = self else { return None };
        Some(SavedVariables::new(data.join("script-variables.json")))
    }

    /// The stored values of the variables that a game's scripts have registered.
    pub fn values_for(&self, game: &Game) -> Vec<(String, String)> {
        let values = self.variables().map_or(Ok(Vec::new()), |saved| saved.values_for(game));
        values.map_err(warn).unwrap_or_default()
    }
}

/// Stores what one game's scripts change.
pub struct StorageWriter {
    folder: Option<Folder>,
    variables: Option<SavedVariables>,
    /// Files that are yet to be written. One that fails stays here, and is tried again.
    unsaved: BTreeMap<String, Rc<Vec<u8>>>,
    /// What went wrong the last time, so that a lasting fault is reported once.
    faults: Vec<String>,
    next_write: Instant,
}

impl StorageWriter {
    /// The values that the game's variables have now are not stored, since `--set` may have given them.
    pub fn new(storage: &Storage, game: &Game) -> Self {
        let variables = storage.variables().map(|saved| saved.starting_from(game));
        Self {
            folder: storage.folder(),
            variables,
            unsaved: BTreeMap::new(),
            faults: Vec::new(),
            next_write: Instant::now(),
        }
    }

    /// Stores the changes now and then. Call it often, and [`StorageWriter::finish`] at the end.
    pub fn checkpoint(&mut self, game: &mut Game) {
        if Instant::now() >= self.next_write {
            self.finish(game);
        }
    }

    pub fn finish(&mut self, game: &mut Game) {
        let mut errors = Vec::new();
        self.unsaved.extend(script::take_written_files(game));
        self.unsaved.retain(|name, bytes| {
            let error = self.folder.as_mut().and_then(|folder| folder.write(name, bytes).err());
            error.map(|error| errors.push(error)).is_some()
        });
        errors.extend(self.variables.as_mut().and_then(|saved| saved.store_changes(game).err()));

        let faults = Vec::from_iter(errors.iter().map(|error| format!("{error:#}")));
        terminal::warn(faults.iter().filter(|fault| !self.faults.contains(fault)));
        self.faults = faults;
        self.next_write = Instant::now() + WRITE_INTERVAL;
    }
}

fn warn(error: anyhow::Error) {
    terminal::warn([format!("{error:#}")]);
}
