//! The hook trace and the profile.

use std::time::Duration;

use engine_core::world::TypeId;
use mlua::{MultiValue, Value};

use super::Message;
use super::handles::Key;
use super::hook_names::Hook;
use super::runtime::{Callback, Runtime};
use crate::Game;

/// Which hook calls to trace. An empty list lets everything through.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraceFilter {
    /// Names such as `MobjThinker`.
    pub hooks: Vec<String>,
    /// Names such as `MT_RING`.
    pub types: Vec<String>,
}

impl TraceFilter {
    /// The first of its names that is neither a hook nor one of this game's object types.
    pub fn unknown_name(&self, game: &Game) -> Option<&str> {
        let hook = self.hooks.iter().find(|name| name.parse::<Hook>().is_err());
        let kind = || self.types.iter().find(|name| find_type(game, name).is_none());
        hook.or_else(kind).map(String::as_str)
    }

    fn admits(&self, game: &Game, hook: Hook, kind: Option<TypeId>) -> bool {
        let is_wanted = |name: &String| kind.is_some() && find_type(game, name) == kind;
        (self.hooks.is_empty() || self.hooks.iter().any(|name| name == <&str>::from(hook)))
            && (self.types.is_empty() || self.types.iter().any(is_wanted))
    }
}

fn find_type(game: &Game, name: &str) -> Option<TypeId> {
    game.definitions.types.find(name.strip_prefix("MT_")?)
}

/// What one of a script's functions has cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProfileRow {
    /// The hook or action that it is for.
    pub purpose: String,
    /// The script that it is in.
    pub file: String,
    /// The line that it starts on.
    pub line: usize,
    /// How often it has been called.
    pub calls: u64,
    /// The time spent in it and in the engine on its behalf, but not in other hooks.
    pub time: Duration,
}

pub(super) fn profile(runtime: &Runtime) -> Vec<ProfileRow> {
    let callbacks = runtime.callbacks.borrow();
    let called = callbacks.iter().filter(|callback| callback.calls.get() > 0);
    let mut rows = Vec::from_iter(called.map(|callback| ProfileRow {
        purpose: callback.purpose.clone(),
        file: callback.file.clone(),
        line: callback.line,
        calls: callback.calls.get(),
        time: callback.time.get(),
    }));
    rows.sort_by_key(|row| std::cmp::Reverse(row.time));
    rows
}

impl Runtime {
    /// Traces a call that is about to be made, and says whether it did.
    #[inline]
    pub fn trace_call(
        &self,
        game: &Game,
        hook: Hook,
        kind: Option<TypeId>,
        callback: &Callback,
        arguments: &MultiValue,
    ) -> bool {
        if !self.options.trace.as_ref().is_some_and(|filter| filter.admits(game, hook, kind)) {
            return false;
        }
        if self.traced_tic.replace(Some(self.tics.get())) != Some(self.tics.get()) {
            self.tell(Message::Trace(&match self.tics.get() {
                0 => "loading".to_owned(),
                tic => format!("tic {tic}, leveltime {}", game.world.time),
            }));
        }
        let arguments = Vec::from_iter(arguments.iter().map(|value| self.describe(game, value)));
        let Callback { purpose, file, line, .. } = callback;
        self.trace_line(1, &format!("{purpose}({})  {file}:{line}", arguments.join(", ")));
        true
    }

    pub fn trace_result(&self, game: &Game, result: &Value) {
        if !result.is_nil() {
            self.trace_line(2, &format!("-> {}", self.describe(game, result)));
        }
    }

    fn trace_line(&self, depth: usize, text: &str) {
        let indent = "  ".repeat(depth + self.nesting.get() as usize);
        self.tell(Message::Trace(&format!("{indent}{text}")));
    }

    fn describe(&self, game: &Game, value: &Value) -> String {
        match (self.subject(value).map(|subject| (subject.class.name, subject.key)), value) {
            (Some((_, Key::Object(id))), _) if game.world.contains(id) => {
                format!("MT_{} #{}", game.definitions.types.name(game[id].kind), id.serial())
            }
            (Some((class, Key::Index(index))), _) => {
                format!("{} {index}", class.trim_end_matches("_t"))
            }
            (_, Value::UserData(_)) => "removed".to_owned(),
            (_, Value::Nil | Value::Boolean(_) | Value::Integer(_) | Value::String(_)) => {
                value.to_string().unwrap_or_default()
            }
            _ => value.type_name().to_owned(),
        }
    }
}
