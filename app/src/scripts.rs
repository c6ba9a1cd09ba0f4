//! Where scripts' messages go, and the options for watching scripts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use clap::Args;
use game_sim::Game;
use game_sim::script::{self, Message, ScriptOptions, TraceFilter, Warnings};

use crate::terminal::{self, BadUsage};

/// Lines that are kept for a command's JSON.
pub type Lines = Rc<RefCell<Vec<String>>>;

/// Shows a message on standard error, which keeps standard output for a command's result.
pub fn show(message: Message) {
    match message {
        Message::Printed(line) => terminal::note(String::from_utf8_lossy(line)),
        Message::Console(text) | Message::Trace(text) => terminal::note(text),
        Message::Warning(text) => terminal::warn([text]),
        Message::Error(text) => terminal::note(format_args!("error: {text}")),
        _ => {}
    }
}

/// A command's scripts. The warnings that can repeat wait until it is dropped, so that each is
/// printed once, with its count.
pub struct Batch(Warnings);

impl Batch {
    pub fn load(game: &mut Game, mut options: ScriptOptions) -> Self {
        options.holds_warnings = true;
        Self(game.load_scripts(options))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        terminal::warn(self.0.take());
    }
}

/// Options that show what scripts do. It all goes to standard error.
#[derive(Debug, Args)]
pub struct TraceOptions {
    /// Prints each tic's hook calls as a tree
    #[arg(long)]
    trace_hooks: bool,
    /// Traces only these hooks, such as MobjThinker,MobjDeath
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "trace_hooks")]
    hook: Vec<String>,
    /// Traces only hooks on these object types, such as MT_RING
    #[arg(long = "type", value_name = "NAMES", value_delimiter = ',', requires = "trace_hooks")]
    kind: Vec<String>,
    /// Prints the time that each hook and each script took
    #[arg(long)]
    profile_hooks: bool,
}

impl TraceOptions {
    /// Loads a game's scripts, to be watched in this way.
    pub fn load(&self, game: &mut Game, mut options: ScriptOptions) -> Result<Batch, BadUsage> {
        let mut filter = TraceFilter::default();
        (filter.hooks, filter.types) = (self.hook.clone(), self.kind.clone());
        (options.trace, options.profile) =
            (self.trace_hooks.then(|| filter.clone()), self.profile_hooks);
        let scripts = Batch::load(game, options);
        match filter.unknown_name(game) {
            Some(name) => Err(BadUsage(format!("there is no hook or object type {name} to trace"))),
            None => Ok(scripts),
        }
    }

    /// Prints the profile, if one was asked for.
    pub fn report(&self, game: &Game) {
        if !self.profile_hooks {
            return;
        }
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let mut totals = BTreeMap::<String, Duration>::new();
        terminal::note(format_args!("{:>10} {:>10} {:>9}  function", "ms", "calls", "µs each"));
        for row in script::profile(game) {
            let (total, each) =
                (milliseconds(row.time), milliseconds(row.time) * 1000.0 / row.calls as f64);
            terminal::note(format_args!(
                "{total:>10.2} {:>10} {each:>9.2}  {}  {}:{}",
                row.calls, row.purpose, row.file, row.line
            ));
            *totals.entry(row.file).or_default() += row.time;
        }
        terminal::note(format_args!("\n{:>10}  script", "ms"));
        for (file, time) in totals {
            terminal::note(format_args!("{:>10.2}  {file}", milliseconds(time)));
        }
    }
}
