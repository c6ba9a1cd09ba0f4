//! Actions: calling the built-in ones, and defining or replacing them in Lua.

use std::collections::HashMap;
use std::ffi::c_void;
use std::rc::Rc;

use mlua::Function;

use super::prelude::*;
use crate::Game;
use crate::definitions::{Action, ActionId};
use crate::script::runtime::{Callback, Runtime};

#[derive(Default)]
pub(in crate::script) struct Actions {
    /// Actions with lower numbers are SRB2's own. Scripts see them as handles, even once replaced.
    built_in_count: usize,
    /// The actions that are only Lua functions.
    callbacks: HashMap<ActionId, Rc<Callback>>,
    by_address: HashMap<*const c_void, ActionId>,
    /// The Lua actions that are running, innermost last, each with what it has replaced.
    running: Vec<(ActionId, Option<Action>)>,
}

pub(super) fn note_built_ins(cx: &Context) {
    cx.runtime.actions.borrow_mut().built_in_count = cx.definitions.actions.entries().len();
}

impl FromScript for ActionId {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        cx.runtime.key_of(&ACTION, value).map(Self::from_key)
    }
}

impl IntoScript for ActionId {
    fn into_script(self, cx: &Context) -> Result<Value> {
        let callback = cx.runtime.actions.borrow().callbacks.get(&self).cloned();
        callback.map_or_else(|| cx.runtime.handle(&ACTION, self.key()), |own| cx.runtime.kept(&own))
    }
}

pub(super) static ACTION: Class = Class {
    name: "action",
    methods: functions! { |cx| Changes;
        "()"(action: ActionId, mobj: ObjectId, var1: Option<i32>, var2: Option<i32>) =>
            call(cx, action, mobj, [var1, var2])?;
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |cx| Always;
    "super"(mobj: ObjectId, var1: Option<i32>, var2: Option<i32>) => {
        cx.require(Access::Changes)?;
        let innermost = cx.runtime.actions.borrow().running.last().map(|&(id, _)| id);
        call(cx, innermost.map_or_else(|| fail("no action is running"), Ok)?, mobj, [var1, var2])?
    };
    getActionName(action: Value) => {
        let known = cx.runtime.actions.borrow().by_address.get(&action.to_pointer()).copied();
        let id = if action.is_function() { known } else { Some(cx.read(&action)?) };
        let name = id.map(|id| cx.definitions.actions.name(id)).filter(|name| !name.is_empty());
        name.map(|name| format!("A_{name}"))
    };
};

/// Runs an action. From inside its own replacement, that means the version before.
fn call(cx: &mut Context, id: ActionId, object: ObjectId, args: [Option<i32>; 2]) -> Result<()> {
    let action = match cx.runtime.actions.borrow().running.last() {
        Some((running, replaced)) if *running == id => replaced.clone(),
        _ => cx.definitions.actions[id].clone(),
    };
    let Some(action) = action else {
        return fail(format!("A_{} is not supported", cx.definitions.actions.name(id)));
    };
    action(cx.game, object, args.map(Option::unwrap_or_default));
    Ok(())
}

/// Makes a function the action with this name, which has no `A_`. An empty name makes a new one.
pub(super) fn define(cx: &mut Context, name: &str, function: &Function) -> Result<ActionId> {
    let (name, registry) = (name.to_ascii_uppercase(), &mut cx.game.definitions.actions);
    let id = if name.is_empty() { registry.add("") } else { registry.find_or_add(&name) };
    let purpose = if name.is_empty() { "action".to_owned() } else { format!("A_{name}") };
    let callback = cx.runtime.keep(function, &purpose)?;

    let mut actions = cx.runtime.actions.borrow_mut();
    actions.by_address.insert(function.to_pointer(), id);
    if id.index() >= actions.built_in_count {
        actions.callbacks.insert(id, callback.clone());
    }
    let (runtime, replaced) = (cx.runtime.this.clone(), registry[id].take());
    registry[id] = Some(Rc::new(move |game, object, args| {
        if let Some(runtime) = runtime.upgrade() {
            runtime.actions.borrow_mut().running.push((id, replaced.clone()));
            run(&runtime, game, &callback, object, args);
            runtime.actions.borrow_mut().running.pop();
        }
    }));
    Ok(id)
}

fn run(runtime: &Runtime, game: &mut Game, callback: &Callback, object: ObjectId, args: [i32; 2]) {
    if let Ok(object) = object.into_script(&Context { game, runtime }) {
        runtime.call(game, callback, (object, args[0], args[1]));
    }
}

/// The action that a state is given: a function, a built-in one or its name, or nothing.
pub(super) fn for_state(cx: &mut Context, value: &Value) -> Result<Option<ActionId>> {
    let id = match value {
        Value::Nil | Value::Integer(0) => return Ok(None),
        Value::Function(function) => {
            let known = cx.runtime.actions.borrow().by_address.get(&function.to_pointer()).copied();
            known.map_or_else(|| define(cx, "", function), Ok)?
        }
        Value::String(_) => {
            let name: String = cx.read(value)?;
            find(cx, &name).map_or_else(|| fail(format!("there is no action {name}")), Ok)?
        }
        _ => cx.read(value)?,
    };
    if cx.definitions.actions[id].is_none() {
        let name = cx.definitions.actions.name(id);
        cx.runtime.warn_once(format!("A_{name} is not supported, so states with it do nothing"));
    }
    Ok(Some(id))
}

/// The action with a name such as `A_Look`, in any letter case.
pub(super) fn find(cx: &Context, name: &str) -> Option<ActionId> {
    let name = name.strip_prefix("A_").or(name.strip_prefix("a_")).filter(|name| !name.is_empty());
    cx.definitions.actions.find(name?)
}
