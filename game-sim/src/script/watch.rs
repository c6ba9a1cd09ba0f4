//! The hook trace and the profile.

use std::time::Duration;

use engine_core::table::Id;
use engine_core::world::{ObjectId, TypeId};

use super::api::ClassId;
use super::handles::{Keyed, exists};
use crate::Game;
use crate::content::hooks::Hook;
use crate::definitions::CallbackId;
use crate::game::{Message, TraceFilter};
use crate::lua::{Value, Variant};
use crate::state::Callback;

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

/// The time that each hook and action has taken, the costliest first. It is measured only if
/// [`ScriptOptions::profile`](super::ScriptOptions::profile) is set.
pub fn profile(game: &Game) -> Vec<ProfileRow> {
    let costs = game.scripts.callbacks.iter().zip(&game.scratch.calls.profile);
    let mut rows = Vec::from_iter(costs.map(|(callback, &(calls, time))| ProfileRow {
        purpose: callback.purpose.to_string(),
        file: callback.file.to_string(),
        line: callback.line as usize,
        calls,
        time,
    }));
    rows.retain(|row| row.calls > 0);
    rows.sort_by_key(|row| std::cmp::Reverse(row.time));
    rows
}

/// Traces a call that is about to be made, and says whether it did.
#[inline]
pub(super) fn trace_call(
    game: &mut Game,
    hook: Hook,
    kind: Option<TypeId>,
    callback: CallbackId,
    arguments: &[Value],
) -> bool {
    if !game.log.options.trace.as_ref().is_some_and(|filter| filter.admits(game, hook, kind)) {
        return false;
    }
    let now = game.campaign.tics;
    if game.scratch.calls.traced_tic.replace(now) != Some(now) {
        game.log.tell(Message::Trace(&match now {
            0 => "loading".to_owned(),
            tic => format!("tic {tic}, leveltime {}", game.world.time),
        }));
    }
    let arguments = Vec::from_iter(arguments.iter().map(|&value| describe(game, value)));
    let Callback { purpose, file, line, .. } = &game.scripts.callbacks[callback.index()];
    trace_line(game, 1, &format!("{purpose}({})  {file}:{line}", arguments.join(", ")));
    true
}

pub(super) fn trace_result(game: &Game, result: Value) {
    if !result.is_nil() {
        trace_line(game, 2, &format!("-> {}", describe(game, result)));
    }
}

fn trace_line(game: &Game, depth: usize, text: &str) {
    let indent = "  ".repeat(depth + game.scratch.calls.nesting as usize);
    game.log.tell(Message::Trace(&format!("{indent}{text}")));
}

fn describe(game: &Game, value: Value) -> String {
    match value.variant() {
        Variant::Handle(handle) if !exists(game, handle) => "removed".to_owned(),
        Variant::Handle(handle) => match ClassId::of(handle) {
            ClassId::Mobj => {
                let id = ObjectId::from_key(handle.into());
                format!("MT_{} #{}", game.definitions.types.name(game[id].kind), id.serial())
            }
            class => format!("{} {}", class.class().name.trim_end_matches("_t"), handle.serial),
        },
        Variant::Boolean(truth) => truth.to_string(),
        _ => match game.scripts.lua.text_of(value) {
            Some(text) => String::from_utf8_lossy(&text).into(),
            None => value.type_name().to_owned(),
        },
    }
}
