//! A game's past and, in playback or after a rewind, its future.
//!
//! Everything that changes a game goes through its timeline, which logs it. Any tic can then be
//! reached by restoring a snapshot and running the log. Doing something new at an earlier tic
//! drops what came after, so a recording holds the take that the player kept.

use std::path::Path;

use anyhow::Result;
use engine_core::archive::MapName;
use game_sim::script::{self, LocalInput};
use game_sim::{Game, History, Input, Snapshot};

use super::command::Outcome;
use super::recorder::Recorder;
use super::{Command, InputLog, MAX_TICS, Replay};
use crate::game::Setup;
use crate::output::Destination;
use crate::terminal;

#[derive(Default)]
pub struct Timeline {
    log: InputLog,
    /// How many of the log's tics and commands the game has had.
    now: u32,
    commands_run: usize,
    /// Without one, it cannot seek backwards.
    history: Option<History>,
    recorder: Option<Recorder>,
}

/// A game between two tics, with the log that leads there.
pub struct QuickSave {
    snapshot: Snapshot,
    log: InputLog,
}

impl Timeline {
    /// The timeline of a game that has just been started, with a replay as its future or none.
    pub fn new(replay: Option<&Replay>) -> Self {
        let mut timeline = Self::default();
        timeline.log = replay.map(Replay::log).unwrap_or_default();
        timeline
    }

    /// Takes snapshots from here on, so that it can seek. Call it before the first tic.
    pub fn keeping_history(mut self, game: &Game) -> Self {
        self.history = Some(History::new(game));
        self
    }

    /// The number of tics that have run.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// The last tic that the log has.
    pub fn end(&self) -> u32 {
        self.log.tics
    }

    /// The map that the latest command has started, if any has.
    pub fn map(&self) -> Option<MapName> {
        self.log.commands[..self.commands_run].iter().rev().find_map(|(_, command)| match command {
            Command::Map(map) => Some(*map),
            _ => None,
        })
    }

    /// The first tic of the next level that the log has.
    pub fn next_level(&self) -> Option<u32> {
        let mut future = self.log.commands[self.commands_run..].iter();
        future.find(|(_, command)| matches!(command, Command::Map(_))).map(|&(tic, _)| tic)
    }

    /// Does something new between two tics.
    pub fn perform(&mut self, game: &mut Game, command: Command) -> Result<Outcome> {
        self.catch_up(game);
        self.commands_run += 1;
        let outcome = self.log.commands.push_mut((self.now + 1, command)).1.run(game);
        // A map that fails to load has changed nothing.
        let is_void =
            |(_, it): &mut (u32, Command)| outcome.is_err() && matches!(it, Command::Map(_));
        self.commands_run -= usize::from(self.log.commands.pop_if(is_void).is_some());
        outcome
    }

    /// Runs a new tic.
    pub fn tick(&mut self, game: &mut Game, input: Option<Input>) {
        self.catch_up(game);
        let input = self.log.push(input);
        self.run_tic(game, input);
    }

    /// Runs the log's next tic, and returns any warnings. There must be one.
    pub fn play(&mut self, game: &mut Game) -> Vec<String> {
        // The recording's hooks stand in for this game's own.
        script::take_local_input(game);
        let mut warnings = self.run_logged_commands(game);
        self.run_tic(game, self.log.at(self.now + 1));
        if self.now == self.end() {
            warnings.extend(self.run_logged_commands(game));
        }
        warnings
    }

    /// Goes in silence to the end of a tic, or as near as the log reaches.
    pub fn seek(&mut self, game: &mut Game, tic: u32) {
        let tic = tic.min(self.end());
        // At least one tic is run, so that frames have its motion to show.
        if let Some((start, snapshot)) =
            self.history.as_ref().map(|it| it.at_or_before(tic.max(1) - 1))
            && (tic < self.now || start > self.now)
        {
            game.restore(snapshot);
            (self.now, self.commands_run) = (start, self.log.commands_up_to(start));
        }
        game.set_muted(true);
        while self.now < tic {
            self.play(game);
        }
        game.set_muted(false);
        self.note_change();
    }

    pub fn save(&self, game: &Game) -> QuickSave {
        QuickSave { snapshot: game.snapshot(), log: self.past() }
    }

    /// Goes to a saved game of this timeline, even one whose past has since been dropped.
    pub fn load(&mut self, game: &mut Game, saved: &QuickSave) {
        game.restore(&saved.snapshot);
        let shared = self.log.shared_tics(&saved.log);
        if !self.log.starts_with(&saved.log) {
            self.history.iter_mut().for_each(|history| history.forget_after(shared));
            self.log = saved.log.clone();
        }
        (self.now, self.commands_run) = (saved.log.tics, saved.log.commands.len());
        self.note_change();
    }

    /// Starts recording a game that has just been started with `setup`.
    pub fn record(&mut self, setup: Setup, game: &Game, destination: Destination) {
        self.recorder = Some(Recorder::new(setup, game, destination));
    }

    /// Where the recording goes, if one is being made.
    pub fn recording(&self) -> Option<&Path> {
        self.recorder.as_ref().map(Recorder::path)
    }

    pub fn is_recording_full(&self) -> bool {
        self.recorder.is_some() && self.now >= MAX_TICS
    }

    /// Saves the recording so far, if that is due. Call it between tics.
    pub fn checkpoint(&mut self, game: &Game) {
        let due = self.recorder.as_ref().filter(|recorder| recorder.is_due());
        if let Some((log, recorder)) = due.map(|_| self.past()).zip(self.recorder.as_mut()) {
            recorder.checkpoint(log, game);
        }
    }

    pub fn stop_recording(&mut self, game: &Game) -> Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(self.past(), Some(game)))
    }

    fn past(&self) -> InputLog {
        let mut log = self.log.clone();
        log.truncate(self.now, self.commands_run);
        log
    }

    /// Drops the future, and logs what HUD and `PlayerCmd` hooks have done.
    fn catch_up(&mut self, game: &mut Game) {
        if self.now < self.end() {
            self.history.iter_mut().for_each(|history| history.forget_after(self.now));
        }
        self.log.truncate(self.now, self.commands_run);
        for input in script::take_local_input(game) {
            if matches!(input, LocalInput::Command(_)) {
                script::play_local_input(game, &input);
            }
            self.log.commands.push((self.now + 1, input.into()));
        }
        self.commands_run = self.log.commands.len();
        self.note_change();
    }

    fn note_change(&mut self) {
        self.recorder.iter_mut().for_each(|recorder| recorder.is_behind = true);
    }

    fn run_logged_commands(&mut self, game: &mut Game) -> Vec<String> {
        let end = self.log.commands_up_to(self.now + 1);
        let due = &self.log.commands[std::mem::replace(&mut self.commands_run, end)..end];
        let outcomes = due.iter().map(|(_, command)| command.run(game));
        outcomes
            .flat_map(|it| it.map_or_else(|error| vec![format!("{error:#}")], |it| it.warnings))
            .collect()
    }

    fn run_tic(&mut self, game: &mut Game, input: Option<Input>) {
        self.now += 1;
        game.tick(input.as_slice());
        self.history.iter_mut().for_each(|history| history.record(self.now, game));
        self.note_change();
    }
}

/// After a panic the game is out of reach, but the input that led there is still worth having.
impl Drop for Timeline {
    fn drop(&mut self) {
        let Some(mut recorder) = self.recorder.take() else { return };
        recorder.wait();
        if recorder.is_behind {
            terminal::warn(recorder.finish(self.past(), None).err().map(|it| format!("{it:#}")));
        }
    }
}
