//! Where the messages of scripts and of the rules go.

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::tally::Tally;

use crate::lua::Limits;

/// Warnings are remembered, and a script can make each one different.
const MAX_WARNINGS: usize = 10_000;

/// Something that scripts have to say, or that is to be said about them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message<'a> {
    /// One line from `print`. Scripts' strings are bytes.
    Printed(&'a [u8]),
    /// A line for the player's console or chat.
    Console(&'a str),
    /// A fault in SOC, or something that a script asked for and did not get.
    Warning(&'a str),
    /// A script failed. The text has its file and line, and a traceback.
    Error(&'a str),
    /// One line of the hook trace.
    Trace(&'a str),
}

/// What the program has under the name of a file that a script opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoredFile {
    /// There is no such file.
    Missing,
    /// There is one, but it cannot be read. It cannot be written either, so that it is not lost.
    Unreadable,
    /// The file exists, and has these bytes.
    Found(Vec<u8>),
}

/// How scripts are run and watched.
#[non_exhaustive]
pub struct ScriptOptions {
    /// Receives every message as it happens.
    pub listener: Box<dyn Fn(Message)>,
    /// Which hook calls to report as [`Message::Trace`], if any.
    pub trace: Option<TraceFilter>,
    /// Whether to time hooks, for [`profile`](crate::script::profile).
    pub profile: bool,
    /// Whether the warnings that can repeat wait for [`Warnings::take`]. Otherwise the
    /// listener gets the first of each.
    pub holds_warnings: bool,
    /// How many loop passes and function calls one hook or file may make before it is stopped.
    pub step_limit: u64,
    /// How many bytes all scripts together may hold.
    pub memory_limit: usize,
    /// Reads a file for `io`, by a relative path that has been checked. It is asked once for each.
    pub read_file: Box<dyn Fn(&str) -> StoredFile>,
}

impl ScriptOptions {
    /// The usual limits, with no trace or profile.
    pub fn new(listener: impl Fn(Message) + 'static) -> Self {
        Self {
            listener: Box::new(listener),
            trace: None,
            profile: false,
            holds_warnings: false,
            step_limit: Limits::default().steps,
            memory_limit: Limits::default().bytes,
            read_file: Box::new(|_| StoredFile::Missing),
        }
    }
}

/// Which hook calls to trace. An empty list lets everything through.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceFilter {
    /// Names such as `MobjThinker`.
    pub hooks: Vec<String>,
    /// Names such as `MT_RING`.
    pub types: Vec<String>,
}

/// The warnings that a game has counted. It can outlive the game.
#[derive(Clone)]
pub struct Warnings(Rc<RefCell<Tally>>);

impl Warnings {
    /// Those since the last call, each once and with the number of times that it came.
    pub fn take(&self) -> Vec<String> {
        self.0.borrow_mut().take()
    }
}

pub(crate) struct Log {
    pub options: ScriptOptions,
    pub warnings: Warnings,
    /// Set while tics that have been heard once are run again.
    pub is_muted: bool,
}

impl Log {
    pub fn new(options: ScriptOptions) -> Self {
        let warnings = Warnings(Rc::new(Tally::new(MAX_WARNINGS).into()));
        Self { options, warnings, is_muted: false }
    }

    pub fn tell(&self, message: Message) {
        if !self.is_muted {
            (self.options.listener)(message);
        }
    }

    /// Counts a warning, and gives it if it is new and warnings are not being held.
    pub fn warn(&self, warning: &str) {
        let is_new = !self.is_muted && self.warnings.0.borrow_mut().add(warning);
        if is_new && !self.options.holds_warnings {
            self.tell(Message::Warning(warning));
        }
    }
}
