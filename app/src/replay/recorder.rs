//! A replay that is being made, and that is saved however the program ends.

use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use game_sim::{Game, Input};

use super::{MAX_TICS, Replay};
use crate::game::Setup;
use crate::output::Destination;
use crate::terminal;

/// The time between checkpoints, which is the most that a kill or a crash loses.
const INTERVAL: Duration = Duration::from_secs(1);
/// A long recording takes longer to write, so it waits another interval for so many changes of input.
const CHANGES_PER_INTERVAL: usize = 20_000;

pub struct Recorder {
    replay: Replay,
    destination: Destination,
    /// The number of tics that have been saved, if anything has.
    saved_tics: Option<u32>,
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
            saved_tics: None,
            next_checkpoint: Instant::now(),
            writer: None,
        }
    }

    pub fn path(&self) -> &Path {
        self.destination.path()
    }

    pub fn is_full(&self) -> bool {
        self.replay.tics() >= MAX_TICS
    }

    /// Adds the tic that `game` is about to run, and gives back its input as playback will have it.
    pub fn push(&mut self, game: &Game, input: Option<Input>) -> Option<Input> {
        self.replay.push(input, game.scripts().map(|it| it.local_input()).unwrap_or_default())
    }

    /// Saves what there is so far, if that is due. Call it between tics.
    pub fn checkpoint(&mut self, game: &Game) {
        let (tics, now) = (self.replay.tics(), Instant::now());
        let is_due = tics > self.saved_tics.unwrap_or(0) && now >= self.next_checkpoint;
        let is_busy = || self.writer.as_ref().is_some_and(|writer| !writer.is_finished());
        if !is_due || is_busy() || self.destination.is_stream() {
            return;
        }
        let intervals = 1 + self.replay.inputs.len() / CHANGES_PER_INTERVAL;
        (self.saved_tics, self.next_checkpoint) = (Some(tics), now + INTERVAL * intervals as u32);
        self.replay.set_outcome(game);
        let (replay, destination) = (self.replay.clone(), self.destination.clone());
        // If the fault lasts, the final save reports it.
        self.writer = thread::Builder::new().spawn(move || drop(write(&replay, &destination))).ok();
    }

    /// Saves the whole recording, which has brought `game` to where it is.
    pub fn finish(mut self, game: &Game) -> Result<()> {
        self.replay.set_outcome(game);
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        self.wait();
        self.saved_tics = Some(self.replay.tics());
        write(&self.replay, &self.destination)
    }

    fn wait(&mut self) {
        self.writer.take().map(JoinHandle::join);
    }
}

/// After a panic the game is out of reach, but the input that led there is still worth having.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.wait();
        if self.replay.tics() > self.saved_tics.unwrap_or(0) {
            terminal::warn(self.save().err().map(|error| format!("{error:#}")));
        }
    }
}

fn write(replay: &Replay, destination: &Destination) -> Result<()> {
    replay.check().with_context(|| destination.failure())?;
    destination.save((serde_json::to_string(replay)? + "\n").as_bytes())
}
