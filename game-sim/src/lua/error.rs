//! Errors at run time, and where they happened.

use super::Lua;
use super::code::{Origin, Site};
use super::heap::Body;
use super::stack::Frame;
use super::value::{StringId, Value, Variant};

pub type Result<T> = std::result::Result<T, Error>;

/// How many calls a traceback shows.
const MAX_PLACES: usize = 24;

/// What a call has failed with.
#[derive(Debug)]
pub struct Error(Box<Failure>);

#[derive(Debug)]
struct Failure {
    kind: ErrorKind,
    cause: Cause,
    /// The script calls that were in progress, innermost first. It is filled in, and a message
    /// gets its file and line, when the error first ends a call.
    traceback: Option<Vec<Place>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Ordinary,
    StackOverflow,
    OutOfSteps,
    OutOfMemory,
    /// Not an error: `coroutine.yield` is on its way back to `coroutine.resume`.
    Yield,
}

#[derive(Debug)]
enum Cause {
    Message(String),
    /// What a script gave to `error`.
    Thrown(Value),
}

#[derive(Debug)]
struct Place {
    file: u32,
    line: u32,
    /// The name that the function was called by.
    name: Option<StringId>,
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Ordinary, message)
    }

    #[cold]
    pub fn of_kind(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Failure { kind, cause: Cause::Message(message.into()), traceback: None }))
    }

    pub(super) fn thrown(value: Value) -> Self {
        let (kind, cause) = (ErrorKind::Ordinary, Cause::Thrown(value));
        Self(Box::new(Failure { kind, cause, traceback: None }))
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// A script cannot catch its own running away.
    pub(super) fn can_be_caught(&self) -> bool {
        !matches!(self.0.kind, ErrorKind::OutOfSteps | ErrorKind::OutOfMemory)
    }

    /// Rewords an error that has come straight from native code.
    #[cold]
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        if let Failure { cause: Cause::Message(message), traceback: None, .. } = &mut *self.0 {
            *message = reword(message);
        }
        self
    }
}

/// Fails with a message.
pub fn fail<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::new(message))
}

impl Lua {
    /// The instruction that a call is at, unless it is native.
    fn site(&self, frame: &Frame) -> Option<&Site> {
        (!frame.is_native).then(|| &self.program.sites[frame.pc as usize - 1])
    }

    fn origin(&self, frame: &Frame, operand: usize) -> Option<Origin> {
        self.site(frame).and_then(|_| self.program.origin(frame.pc as usize - 1, operand))
    }

    fn place_text(&self, file: u32, line: u32) -> String {
        format!("{}:{line}", self.program.files[file as usize])
    }

    /// The call that is `level` calls out from the running one. A tail call has left none.
    pub(super) fn frame_at_level(&self, level: usize) -> Option<Option<&Frame>> {
        let frames = self.stack.frames.iter().rev();
        let levels = frames.map(|frame| [Some(Some(frame)), frame.is_tail_call.then_some(None)]);
        levels.flatten().flatten().nth(level)
    }

    /// `file:line: ` for the call at a level, or nothing if that is not a script's.
    pub(super) fn prefix_at_level(&self, level: usize) -> String {
        let site = self.frame_at_level(level).flatten().and_then(|frame| self.site(frame));
        site.map(|site| self.place_text(site.file, site.line) + ": ").unwrap_or_default()
    }

    /// Records where an error happened, before the calls in progress are dropped.
    #[cold]
    pub(super) fn locate(&self, mut error: Error) -> Error {
        if error.0.traceback.is_some() {
            return error;
        }
        let frames = &self.stack.frames;
        let places = frames.iter().enumerate().rev().filter_map(|(depth, frame)| {
            let &Site { file, line, .. } = self.site(frame)?;
            let caller = frames[..depth].last().filter(|_| !frame.is_tail_call);
            let called = caller.and_then(|caller| self.origin(caller, 0));
            Some(Place { file, line, name: called.map(|origin| origin.name) })
        });
        let places = Vec::from_iter(places.take(MAX_PLACES));
        if let (Cause::Message(message), Some(place)) = (&mut error.0.cause, places.first()) {
            *message = format!("{}: {message}", self.place_text(place.file, place.line));
        }
        error.0.traceback = Some(places);
        error
    }

    /// An error as `pcall` gives it.
    pub(super) fn error_value(&mut self, error: &Error) -> Value {
        match &error.0.cause {
            Cause::Message(message) => self.heap.string(message),
            Cause::Thrown(value) => *value,
        }
    }

    /// An error's message, and a line for each call that it ended.
    pub fn report(&self, error: &Error) -> String {
        let mut report = match &error.0.cause {
            Cause::Message(message) => message.clone(),
            Cause::Thrown(value) => match self.text_of(*value) {
                Some(text) => String::from_utf8_lossy(&text).into_owned(),
                None => format!("an error that is a {} value", value.type_name()),
            },
        };
        for &Place { file, line, name } in error.0.traceback.iter().flatten() {
            report += &format!("\n  at {}", self.place_text(file, line));
            if let Some(name) = name {
                report += &format!(" in {}", self.heap.strings.bytes(name).escape_ascii());
            }
        }
        report
    }

    /// Says that an operand of the running instruction has the wrong type.
    #[cold]
    pub(super) fn type_error(&self, action: &str, value: Value, operand: Option<usize>) -> Error {
        let (frame, kind) = (self.stack.frames.last(), value.type_name());
        Error::new(match frame.zip(operand).and_then(|(frame, it)| self.origin(frame, it)) {
            Some(Origin { kind: origin, name }) => {
                let name = self.heap.strings.bytes(name).escape_ascii();
                format!("attempt to {action} {origin} '{name}' (a {kind} value)")
            }
            None => format!("attempt to {action} a {kind} value"),
        })
    }

    /// The file and line at which a script's function starts.
    pub fn definition(&self, function: Value) -> Option<(&str, u32)> {
        let Variant::Closure(closure) = function.variant() else { return None };
        let Body::Script(id) = self.heap[closure].body else { return None };
        let entry = self.program.prototypes[id.0 as usize].entry;
        let Site { file, line, .. } = self.program.sites[entry as usize - 1];
        Some((&self.program.files[file as usize], line))
    }
}
