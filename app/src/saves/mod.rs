//! Each pack's progress and saved games, in a file of its own.
//!
//! A save reads the file as it is at that moment, under a lock, and adds to it. So two launches
//! can play one pack, and neither loses what the other has done.

mod file;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use game_sim::{Game, Progress, SavedGame};

pub use self::file::{Saved, parse};
use crate::output;

/// The most letters of a pack's name that go in its file's.
const NAME_LENGTH: usize = 48;

/// One pack's file. The default has none, and keeps nothing.
#[derive(Default)]
pub struct Saves {
    path: Option<PathBuf>,
    /// What the file held when it was last read or written.
    saved: Saved,
    /// The saved game that the game being played last was, and will replace.
    own: Option<SavedGame>,
    /// The play time and finishes of that game which are in the file already.
    counted: [u32; 3],
}

impl Saves {
    /// Reads the file of the pack that a game has loaded, and says what is wrong with it.
    pub fn of(game: &Game, folder: &Path) -> (Self, Option<String>) {
        Self::open(folder.join(format!("{}.json", name(game))))
    }

    fn open(path: PathBuf) -> (Self, Option<String>) {
        let (saved, fault) = match file::read(&path) {
            Ok(Ok(saved)) => (saved, None),
            Ok(Err(fault)) => {
                (Saved::default(), Some((fault, "a copy is kept when you next save")))
            }
            Err(fault) => (Saved::default(), Some((fault, "nothing is saved"))),
        };
        let fault = fault.map(|(fault, then)| format!("{}: {fault:#}; {then}", path.display()));
        let counted = counts(&mut saved.progress.clone()).map(|count| *count);
        (Self { path: Some(path), saved, own: None, counted }, fault)
    }

    pub fn progress(&self) -> &Progress {
        &self.saved.progress
    }

    /// The latest first.
    pub fn games(&self) -> &[SavedGame] {
        &self.saved.games
    }

    /// Makes later saves replace this game.
    pub fn take_up(&mut self, game: SavedGame) {
        self.own = Some(game);
    }

    /// Whether the game being played is among the saved ones.
    pub fn has_own_game(&self) -> bool {
        self.own.is_some()
    }

    /// Adds what a game has earned, and the game itself if it is given. If the file was damaged or
    /// of a later version, this returns where its copy is.
    pub fn save(&mut self, earned: &Progress, game: Option<SavedGame>) -> Result<Option<PathBuf>> {
        let Some(path) = self.path.clone() else { return Ok(None) };
        let unsaved = || format!("the game is not saved in {}", path.display());
        let _lock = output::lock(&path, ".saves.lock").with_context(unsaved)?;
        let (mut saved, copy) = match file::read(&path).with_context(unsaved)? {
            Ok(saved) => (saved, None),
            Err(_) => (self.saved.clone(), Some(file::keep_copy(&path).with_context(unsaved)?)),
        };
        let counted = self.add_progress(&mut saved.progress, earned);
        if let Some(game) = &game {
            // If another launch has moved that game on, there are now two.
            let old = saved.games.iter().position(|old| Some(old) == self.own.as_ref());
            old.map(|old| saved.games.remove(old));
            saved.games.insert(0, game.clone());
        }
        file::write(&path, &saved)?;
        (self.saved, self.counted, self.own) = (saved, counted, game.or(self.own.take()));
        Ok(copy)
    }

    /// Counts grow by what is new in them, since another launch may have raised them too.
    fn add_progress(&self, stored: &mut Progress, earned: &Progress) -> [u32; 3] {
        let (mut earned, mut counted) = (earned.clone(), self.counted);
        let pairs = counts(stored).into_iter().zip(counts(&mut earned));
        for ((total, own), counted) in pairs.zip(&mut counted) {
            *total = total.saturating_add(own.saturating_sub(*counted));
            *counted = (*own).max(*counted);
        }
        stored.merge(&earned);
        counted
    }
}

fn counts(progress: &mut Progress) -> [&mut u32; 3] {
    [&mut progress.play_tics, &mut progress.times_beaten, &mut progress.times_beaten_with_emeralds]
}

/// A pack goes by its `GameData`, and other levels by the file that they are in.
fn name(game: &Game) -> String {
    let (kind, name) =
        match (&game.config().game_data, crate::files::with_maps(game.assets().files())) {
            (Some(name), _) => ("pack", name.clone()),
            (None, Some(file)) if !file.is_fallback() => ("file", crate::files::stem(file)),
            (None, _) => return "built-in".to_owned(),
        };
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '.' { letter } else { '-' };
    format!("{kind}-{}", String::from_iter(name.to_lowercase().chars().take(NAME_LENGTH).map(safe)))
}
