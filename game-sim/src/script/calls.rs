//! The one way in which the engine calls a script.

use std::rc::Rc;
use std::time::Instant;

use engine_core::table::Id;

use crate::Game;
use crate::definitions::CallbackId;
use crate::game::{Calls, Message};
use crate::lua::{self, ErrorKind, Result, Value, WeakEntries};
use crate::state::{Callback, ScriptState};

/// How deep hooks and actions may call each other through the engine.
const MAX_NESTING: u32 = 48;

/// A script that goes on spawning into a full level has run away after this many tries in a tic.
const MAX_REFUSED_SPAWNS: u32 = 1000;

/// How many different errors of functions that are not kept are reported.
const MAX_REPORTS: usize = 10_000;

const TOO_MANY_SPAWNS: &str =
    "this does not seem to end: it spawns objects although the level is full";
const TOO_DEEP: &str = "stack overflow: hooks and actions set each other off without end";

/// A call that ended in an error.
pub(super) struct Failure {
    /// The message and its traceback.
    pub report: String,
    blame: Blame,
}

enum Blame {
    /// An ordinary error.
    Faulty,
    /// It has passed a limit, after this many steps.
    RanAway(u64),
    /// A call round it has used up the steps.
    Innocent,
}

impl From<String> for Failure {
    fn from(report: String) -> Self {
        Self { report, blame: Blame::Faulty }
    }
}

/// Keeps a script's function, to be called for `purpose`.
pub(super) fn keep(game: &mut Game, function: Value, purpose: &str) -> CallbackId {
    let (file, line) = game.scripts.lua.definition(function).unwrap_or_default();
    let (purpose, file) = (purpose.into(), file.into());
    let callbacks = Rc::make_mut(&mut game.scripts.callbacks);
    callbacks.push(Callback { function, purpose, file, line, has_failed: false, action: None });
    CallbackId::from_index(callbacks.len() - 1)
}

/// Calls a callback and returns its first result, which is nil if it fails.
pub(super) fn call(game: &mut Game, id: CallbackId, arguments: &[Value]) -> Value {
    let result = call_by(game, id, |game, function| lua::call_for_one(game, function, arguments));
    result.unwrap_or(Value::NIL)
}

/// Hands a callback's function to `call`, and reports any failure.
#[inline]
pub(super) fn call_by<T>(
    game: &mut Game,
    id: CallbackId,
    call: impl FnOnce(&mut Game, Value) -> Result<T>,
) -> Option<T> {
    let function = game.scripts.callbacks[id.index()].function;
    if function.is_nil() {
        return None;
    }
    let refused = game.scratch.calls.refused_spawns;
    let run = |game: &mut Game| guarded(game, |game| call(game, function));
    let mut outcome = if game.log.options.profile { timed(game, id, run) } else { run(game) };
    // This also catches a script that hides the errors with `pcall`.
    if game.scratch.calls.refused_spawns > refused.max(MAX_REFUSED_SPAWNS) {
        game.scratch.calls.refused_spawns = 0;
        let Callback { file, line, .. } = &game.scripts.callbacks[id.index()];
        let report = format!("{file}:{line}: {TOO_MANY_SPAWNS}");
        outcome = Err(Failure { report, blame: Blame::RanAway(0) });
    }
    outcome.map(Some).unwrap_or_else(|failure| {
        let Callback { file, has_failed, .. } = game.scripts.callbacks[id.index()].clone();
        if !has_failed {
            Rc::make_mut(&mut game.scripts.callbacks)[id.index()].has_failed = true;
        }
        report(game, &file, &failure, !has_failed);
        None
    })
}

/// Calls a function that has not been kept, as [`call`] does.
pub(super) fn call_once(game: &mut Game, function: Value, arguments: &[Value]) -> Value {
    guarded(game, |game| lua::call_for_one(game, function, arguments)).unwrap_or_else(|failure| {
        let reported = &mut game.scratch.calls.reported;
        let is_new = reported.len() < MAX_REPORTS && reported.insert(failure.report.clone());
        let file = game.scripts.lua.definition(function).unwrap_or_default().0.to_owned();
        report(game, &file, &failure, is_new);
        Value::NIL
    })
}

/// Runs hooks that depend on the machine and not on the simulation, and so must not change it.
pub(super) fn locally<R>(game: &mut Game, run: impl FnOnce(&mut Game) -> R) -> R {
    let before = std::mem::replace(&mut game.scratch.calls.are_local, true);
    game.scripts.lua.heap.is_in_local_call = true;
    let result = run(game);
    (game.scratch.calls.are_local, game.scripts.lua.heap.is_in_local_call) = (before, before);
    result
}

/// Runs a call within the limits. Those inside each other share the outermost one's steps.
#[inline]
pub(super) fn guarded<T>(
    game: &mut Game,
    run: impl FnOnce(&mut Game) -> Result<T>,
) -> std::result::Result<T, Failure> {
    let nesting = game.scratch.calls.nesting;
    if nesting >= MAX_NESTING {
        return Err(Failure { report: TOO_DEEP.to_owned(), blame: Blame::RanAway(0) });
    }
    if nesting == 0 {
        game.scripts.lua.heap.steps = 0;
        game.scripts.has_run_local_hooks |= game.scratch.calls.are_local;
    }
    let steps_before = game.scripts.lua.heap.steps;
    game.scratch.calls.nesting = nesting + 1;
    let outcome = run(game);
    game.scratch.calls.nesting = nesting;
    outcome.map_err(|error| {
        let lua = &game.scripts.lua;
        let steps = lua.heap.steps.saturating_sub(steps_before);
        let blame = match error.kind() {
            ErrorKind::Ordinary | ErrorKind::Yield => Blame::Faulty,
            ErrorKind::OutOfSteps if steps <= lua.heap.limits.steps / 2 => Blame::Innocent,
            _ => Blame::RanAway(steps),
        };
        Failure { report: lua.report(&error), blame }
    })
}

fn timed<T>(game: &mut Game, id: CallbackId, run: impl FnOnce(&mut Game) -> T) -> T {
    let (started, earlier) = (Instant::now(), std::mem::take(&mut game.scratch.calls.inner_time));
    let result = run(game);
    let (taken, Calls { inner_time, profile, .. }) = (started.elapsed(), &mut game.scratch.calls);
    let inner = std::mem::replace(inner_time, earlier + taken);
    profile.resize(profile.len().max(id.index() + 1), Default::default());
    let (count, time) = &mut profile[id.index()];
    (*count, *time) = (*count + 1, *time + taken.saturating_sub(inner));
    result
}

/// Reports an error, if it is new. A file that has run away is never called again.
pub(super) fn report(
    game: &mut Game,
    file: &str,
    Failure { report, blame }: &Failure,
    is_new: bool,
) {
    game.scripts.errors += 1;
    match *blame {
        Blame::Faulty if is_new => game.log.tell(Message::Error(report)),
        Blame::RanAway(steps) if game.scripts.stopped.insert(file.into()) => {
            game.log.tell(Message::Error(&format!("{report}\n  {file} has been stopped")));
            let ScriptState { callbacks, lua, .. } = &mut game.scripts;
            let stopped = Rc::make_mut(callbacks).iter_mut().filter(|it| *it.file == *file);
            stopped.for_each(|callback| callback.function = Value::NIL);
            lua.heap.steps = lua.heap.steps.saturating_sub(steps);
            _ = lua::collect(game, WeakEntries::Keep);
        }
        _ => {}
    }
}
