//! Console variables, and printing to the console.

pub(in crate::script) mod built_in;
pub(in crate::script) mod settings;

use std::rc::Rc;

use super::players::LOCAL;
use super::prelude::*;
use crate::game::Message;
use crate::lua;
use crate::script::calls;
use crate::state::{LocalInput, Variable, VariableFlags, VariableKind};

parts! {
    VariableId(u32) => Variable;
}

pub(super) fn variable(game: &Game, id: u32) -> &Variable {
    &game.scripts.console.variables[id as usize]
}

fn variable_mut(game: &mut Game, id: u32) -> &mut Variable {
    &mut Rc::make_mut(&mut game.scripts.console.variables)[id as usize]
}

pub(super) static VARIABLE: Class = Class {
    name: "consvar_t",
    fields: fields! { |game, id: u32|
        "name" => variable(game, id).name.clone();
        "value" => variable(game, id).value;
        "string" => variable(game, id).text.clone();
        "defaultvalue" => variable(game, id).default.clone();
        "flags" => variable(game, id).flags.bits();
        "changed" => variable(game, id).is_changed;
    },
    ..Class::LASTING
};

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    CV_RegisterVar(fields: TableId) => register(game, fields)?;
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    CV_FindVar(name: String) => find(game, &name);
    CV_Set(variable: VariableId, value: String) => set(game, unlocked(game, variable)?, &value, true)?;
    CV_StealthSet(variable: VariableId, value: String) => set(game, unlocked(game, variable)?, &value, false)?;
    CV_AddValue(variable: VariableId, step: i32) => add(game, unlocked(game, variable)?, step)?;
    CONS_Printf(player: PlayerId, lines: Vec<Value>) => {
        for line in lines.into_iter().filter(|_| player == LOCAL) {
            let line = lua::to_string(game, line)?;
            tell(game, &read::<Bytes>(game, line)?.0);
        }
    };
    chatprint(text: Bytes, _sound: bool) => tell(game, &text.0);
    chatprintf(player: PlayerId, text: Bytes, _sound: bool) => if player == LOCAL { tell(game, &text.0) };
};

/// Bytes that are no UTF-8 are SRB2's colour codes, which the console does without.
pub(super) fn tell(game: &Game, line: &[u8]) {
    game.log.tell(Message::Console(&String::from_iter(line.utf8_chunks().map(|it| it.valid()))));
}

/// Adds the lists of values that SRB2 has ready.
pub(super) fn install(game: &mut Game) {
    let lists = [
        ("CV_OnOff", [("Off", 0), ("On", 1)]),
        ("CV_YesNo", [("No", 0), ("Yes", 1)]),
        ("CV_TrueFalse", [("False", 0), ("True", 1)]),
        ("CV_Unsigned", [("MIN", 0), ("MAX", 999_999_999)]),
        ("CV_Natural", [("MIN", 1), ("MAX", 999_999_999)]),
    ];
    for (name, values) in lists {
        let values = Record(values.map(|(word, value): (_, i32)| (word, value.into())));
        let values = values.into_script(game);
        let lua = &mut game.scripts.lua;
        lua.heap.set_field(lua.globals, name, values);
    }
}

pub(super) fn find(game: &Game, name: &str) -> Option<VariableId> {
    let id = game.scripts.console.find(name)? as u32;
    (!variable(game, id).flags.contains(VariableFlags::HIDDEN)).then_some(VariableId(id))
}

/// The variable, if a script may set it.
pub(super) fn unlocked(game: &Game, id: VariableId) -> Result<VariableId> {
    match variable(game, id.0) {
        it if it.flags.contains(VariableFlags::ALLOW_LUA) => Ok(id),
        it => fail(format!("a script cannot change the variable '{}'", it.name)),
    }
}

fn register(game: &mut Game, fields: TableId) -> Result<VariableId> {
    let [name, default, flags, values, on_change, can_change] = in_any_case(
        game,
        fields,
        ["name", "defaultvalue", "flags", "PossibleValue", "func", "can_change"],
    );
    let flags = read::<Option<i32>>(game, flags)?.unwrap_or_default();
    let flags = VariableFlags::from_bits_retain(flags) | VariableFlags::ALLOW_LUA;
    let (name, default): (String, String) = (read(game, name)?, read(game, default)?);
    if find(game, &name).is_some()
        || game.scripts.console.commands.contains_key(&name.to_ascii_lowercase())
    {
        return fail(format!("there is already a variable or a command called '{name}'"));
    }
    let [on_change, can_change] = [on_change, can_change].map(|function| {
        let is_called = function.is_function() && flags.contains(VariableFlags::CALL);
        is_called.then(|| calls::keep(game, function, &format!("variable {name}")))
    });
    let mut new = Variable {
        name,
        default: default.clone(),
        flags,
        on_change,
        can_change,
        ..Variable::default()
    };
    if let Some(values) = read::<Option<TableId>>(game, values)? {
        let entries = game.scripts.lua.heap[values].entries();
        let words = entries.map(|(word, value)| Ok((read(game, word)?, read(game, value)?)));
        new.allow(words.collect::<Result<_>>()?).or_else(fail)?;
    }
    if !new.assign(&default) {
        return fail(format!("'{default}' is not a possible value of '{}'", new.name));
    }
    let id = VariableId(game.scripts.console.variables.len() as u32);
    Rc::make_mut(&mut game.scripts.console.variables).push(new);
    if !flags.contains(VariableFlags::NO_INIT) {
        announce(game, id);
    }
    Ok(id)
}

/// A table's fields, each by its name in any letter case or else by its place.
fn in_any_case<const N: usize>(game: &Game, table: TableId, names: [&str; N]) -> [Value; N] {
    let heap = &game.scripts.lua.heap;
    std::array::from_fn(|place| {
        let is_named = |key| {
            heap.bytes_of(key).is_some_and(|it| it.eq_ignore_ascii_case(names[place].as_bytes()))
        };
        let named = heap[table].entries().find(|&(key, _)| is_named(key));
        named.map_or_else(|| heap[table].get((place as i32 + 1).into()), |(_, value)| value)
    })
}

/// As in SRB2, a value that a variable cannot take is no error of the script's.
pub(super) fn set(game: &mut Game, id: VariableId, text: &str, is_announced: bool) -> Result<()> {
    if let Err(refusal) = try_set(game, id, text, is_announced)? {
        game.log.tell(Message::Console(&refusal));
    }
    Ok(())
}

#[doc(alias = "CV_Set")]
fn try_set(
    game: &mut Game,
    id: VariableId,
    text: &str,
    is_announced: bool,
) -> Result<std::result::Result<(), String>> {
    let Variable { can_change, text: before, .. } = variable(game, id.0);
    let is_wanted = match *can_change {
        None => !before.eq_ignore_ascii_case(text),
        Some(_) if !is_announced => true,
        Some(guard) => {
            let arguments = (id, text).into_results(game);
            calls::call(game, guard, &arguments).is_true()
        }
    };
    if !is_wanted {
        return Ok(Ok(()));
    }
    if !variable_mut(game, id.0).assign(text) {
        return Ok(Err(format!(
            "'{text}' is not a possible value of '{}'",
            variable(game, id.0).name
        )));
    }
    let now = variable(game, id.0).clone();
    if game.scratch.calls.are_local {
        let input =
            LocalInput::Variable { name: now.name.clone(), value: text.to_owned(), is_announced };
        game.scripts.console.note_local(input).or_else(fail)?;
    }
    if now.flags.contains(VariableFlags::SHOW_CHANGES) {
        game.log.tell(Message::Console(&format!("{} is now {}", now.name, now.text)));
    }
    match now.kind {
        VariableKind::Used => built_in::apply(game, &now),
        VariableKind::Script if is_announced => announce(game, id),
        _ => {}
    }
    Ok(Ok(()))
}

pub(super) fn add(game: &mut Game, id: VariableId, step: i32) -> Result<()> {
    if step == 0 {
        return Ok(());
    }
    choose(game, id, &variable(game, id.0).stepped(step))
}

/// Sets a variable as a command does.
pub(super) fn choose(game: &mut Game, id: VariableId, text: &str) -> Result<()> {
    set(game, id, text, true)?;
    if !variable(game, id.0).is_changed {
        variable_mut(game, id.0).is_changed = true;
    }
    Ok(())
}

fn announce(game: &mut Game, id: VariableId) {
    if let Some(callback) = variable(game, id.0).on_change {
        let handle = id.into_script(game);
        calls::call(game, callback, &[handle]);
    }
}
