//! Actions: calling the built-in ones, and defining or replacing them in Lua.

use std::rc::Rc;

use super::objects::with_room;
use super::prelude::*;
use crate::actions::Paraloop;
use crate::behaviours::is_weapon_pickup;
use crate::content::support;
use crate::definitions::{Action, ActionId, CallbackId, states};
use crate::lua::Variant;
use crate::script::calls;
use crate::state::ScriptState;

impl FromScript for ActionId {
    fn from_script(value: Value, game: &Game) -> Result<Self> {
        key_of(game, ClassId::Action, value).map(Self::from_key)
    }
}

impl IntoScript for ActionId {
    fn into_script(self, game: &mut Game) -> Value {
        match game.definitions.actions[self] {
            Some(Action::Script(callback)) if self.index() >= game.scripts.tables.stock_actions => {
                game.scripts.callbacks[callback.index()].function
            }
            _ => handle(game, ClassId::Action, self.key()).into(),
        }
    }
}

pub(super) static ACTION: Class = Class {
    name: "action",
    methods: functions! { |game| Changes;
        "()"(action: ActionId, mobj: ObjectId, var1: Option<i32>, var2: Option<i32>) =>
            call(game, action, game.action_code(action), mobj, [var1, var2])?;
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    "super"(mobj: ObjectId, var1: Option<i32>, var2: Option<i32>) => {
        require(game, Access::Changes)?;
        let Some((id, before)) = game.running_replacement() else {
            return fail("no action is running");
        };
        call(game, id, before, mobj, [var1, var2])?
    };
    getActionName(action: Value) => {
        let id = if action.is_function() { made_from(game, action) } else { Some(read(game, action)?) };
        let name = id.map(|id| game.definitions.actions.name(id)).filter(|name| !name.is_empty());
        name.map(|name| format!("A_{name}"))
    };
};

pub(super) const QUERIES: &[Binding] = functions! { |game| Always;
    P_WeaponOrPanel(kind: TypeId) => is_weapon_pickup(kind);
};

pub(super) const EFFECTS: &[Binding] = functions! { |game| Changes;
    P_SpawnParaloop(
        x: Fixed, y: Fixed, z: Fixed, radius: Fixed, count: i32, kind: TypeId, tilt: Angle,
        state: Option<StateId>, bursts: bool
    ) => {
        let (centre, state) = (FixedVec3::new(x, y, z), state.unwrap_or(states::NULL));
        Paraloop { centre, radius, count, kind, state, tilt, bursts }.spawn(with_room(game)?);
    };
};

fn made_from(game: &Game, function: Value) -> Option<ActionId> {
    let number = game.scripts.lua.heap[game.scripts.tables.actions].get(function).as_number()?;
    Some(ActionId::from_index(number as usize))
}

/// Runs one version of an action.
fn call(
    game: &mut Game,
    id: ActionId,
    code: Option<Action>,
    object: ObjectId,
    args: [Option<i32>; 2],
) -> Result<()> {
    let Some(action) = code else {
        return fail(support::gap(&format!("A_{}", game.definitions.actions.name(id))));
    };
    game.run_action(action, object, args.map(Option::unwrap_or_default));
    Ok(())
}

/// Makes a function the action with this name, which has no `A_`. An empty name makes a new one.
pub(super) fn define(game: &mut Game, name: &str, function: Value) -> ActionId {
    let (name, registry) = (name.to_ascii_uppercase(), &mut game.definitions.actions);
    let id = if name.is_empty() { registry.add("") } else { registry.find_or_add(&name) };
    let purpose = if name.is_empty() { "action".to_owned() } else { format!("A_{name}") };
    let callback = calls::keep(game, function, &purpose);
    let replaced = game.definitions.actions[id].replace(Action::Script(callback));
    let ScriptState { lua, tables, callbacks, .. } = &mut game.scripts;
    Rc::make_mut(callbacks)[callback.index()].action = Some((id, replaced));
    lua.heap.set(tables.actions, function, (id.index() as i32).into());
    id
}

/// Runs an [`Action::Script`].
pub(crate) fn run_action(game: &mut Game, callback: CallbackId, object: ObjectId, args: [i32; 2]) {
    let arguments = (object, args[0], args[1]).into_results(game);
    game.scratch.calls.actions.push(callback);
    calls::call(game, callback, &arguments);
    game.scratch.calls.actions.pop();
}

/// The action that a state is given: a function, a built-in one or its name, or nothing.
pub(super) fn for_state(game: &mut Game, value: Value) -> Result<Option<ActionId>> {
    let id = match value.variant() {
        Variant::Nil | Variant::Number(0) => return Ok(None),
        Variant::String(_) => {
            let name: String = read(game, value)?;
            find(game, &name).map_or_else(|| fail(format!("there is no action {name}")), Ok)?
        }
        _ if value.is_function() => {
            made_from(game, value).unwrap_or_else(|| define(game, "", value))
        }
        _ => read(game, value)?,
    };
    if game.definitions.actions[id].is_none() {
        let gap = support::gap(&format!("A_{}", game.definitions.actions.name(id)));
        game.warn(format!("{gap}, so states with it do nothing"));
    }
    Ok(Some(id))
}

/// The action with a name such as `A_Look`, in any letter case.
pub(super) fn find(game: &Game, name: &str) -> Option<ActionId> {
    let name = name.strip_prefix("A_").or(name.strip_prefix("a_")).filter(|name| !name.is_empty());
    game.definitions.actions.find(name?)
}
