//! Writing a replay while it is being made.

use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use game_sim::Game;

use super::{InputLog, Replay};
use crate::game::Setup;
use crate::output::Destination;

/// The time between checkpoints, which is the most that a kill or a crash loses.
const INTERVAL: Duration = Duration::from_secs(1);
/// A long recording takes longer to write, so it waits another interval for so many changes of input.
const CHANGES_PER_INTERVAL: usize = 20_000;

pub(super) struct Recorder {
    replay: Replay,
    destination: Destination,
    /// Whether the game has changed since the last save.
    pub is_behind: bool,
    next_checkpoint: Instant,
    /// Checkpoints are written on a thread, so that no frame waits for the disk.
    writer: Option<JoinHandle<()>>,
}

impl Recorder {
    /// Starts on a game that has just been started with `setup`.
    pub fn new(setup: Setup, game: &Game, destination: Destination) -> Self {
        let replay = Replay::begin(setup, game);
        Self {
            replay,
            destination,
            is_behind: false,
            next_checkpoint: Instant::now(),
            writer: None,
        }
    }

    pub fn path(&self) -> &Path {
        self.destination.path()
    }

    /// Whether it is time to save what there is so far.
    pub fn is_due(&self) -> bool {
        let is_busy = self.writer.as_ref().is_some_and(|writer| !writer.is_finished());
        let is_time = self.is_behind && Instant::now() >= self.next_checkpoint;
        is_time && !is_busy && !self.destination.is_stream()
    }

    /// Saves a log, which has brought `game` to where it is, in the background.
    pub fn checkpoint(&mut self, log: InputLog, game: &Game) {
        let intervals = 1 + log.inputs.len() / CHANGES_PER_INTERVAL;
        (self.is_behind, self.next_checkpoint) =
            (false, Instant::now() + INTERVAL * intervals as u32);
        self.replay.set_outcome(game);
        let (mut replay, destination) = (self.replay.clone(), self.destination.clone());
        replay.set_log(log);
        // If the fault lasts, the final save reports it.
        self.writer = thread::Builder::new().spawn(move || drop(write(&replay, &destination))).ok();
    }

    /// Saves the whole recording. After a panic there is no `game` to take the hash of.
    pub fn finish(mut self, log: InputLog, game: Option<&Game>) -> Result<()> {
        self.wait();
        self.replay.set_log(log);
        game.inspect(|game| self.replay.set_outcome(game));
        write(&self.replay, &self.destination)
    }

    pub fn wait(&mut self) {
        self.writer.take().map(JoinHandle::join);
    }
}

fn write(replay: &Replay, destination: &Destination) -> Result<()> {
    replay.check().with_context(|| destination.failure())?;
    destination.save((serde_json::to_string(replay)? + "\n").as_bytes())
}
