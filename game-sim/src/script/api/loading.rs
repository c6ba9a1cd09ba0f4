//! What a script declares while it loads.

use mlua::Function;

use super::hud;
use super::prelude::*;
use crate::script::hook_names::{Hook, MULTIPLAYER_HOOKS};

pub(super) const DECLARING: &[Binding] = functions! { |cx| Loads;
    addHook(name: String, callback: Function, extra: Value) => add_hook(cx, &name, &callback, &extra)?;
    freeslot(names: Vec<String>) => {
        let slots = names.iter().map(|name| cx.definitions.free_slot(&name.to_ascii_lowercase()));
        slots.filter_map(|slot| slot.or_else(fail).transpose()).collect::<Result<Vec<_>>>()?
    };
    dofile(path: String) => {
        let (name, lump) = cx.find_script(&path)?;
        cx.run_script(&name, lump)
    };
    loadfile(path: String) => {
        let (name, lump) = cx.find_script(&path)?;
        cx.open_script(&name, lump).map(Value::Function)
    };
    // It names a metatable so that other machines can be sent it, and there are none.
    registerMetatable(_metatable: mlua::Table) => ();
};

pub(super) const TYPES: &[Binding] = functions! { |cx| Always;
    userdataType(value: Value) => match value {
        Value::UserData(_) => cx.runtime.bridge::<String>("class_name", value)?,
        _ => return fail("userdata expected"),
    };
};

fn add_hook(cx: &mut Context, name: &str, function: &Function, extra: &Value) -> Result<()> {
    let is_multiplayer = MULTIPLAYER_HOOKS.split_whitespace().any(|known| known == name);
    let hook = match name.parse() {
        Ok(Hook::Hud) => return hud::add(cx, function, cx.read(extra)?),
        Ok(hook) => hook,
        Err(_) if is_multiplayer => return Ok(()),
        Err(_) => return fail(format!("there is no hook called '{name}'")),
    };
    let kind: Option<TypeId> = if hook.is_for_a_type() { cx.read(extra)? } else { None };
    let label = (hook == Hook::LinedefExecute).then(|| cx.read::<String>(extra)).transpose()?;
    let callback = cx.runtime.keep(function, name)?;
    let mut table = cx.runtime.hook_table()?;
    match label {
        Some(label) => {
            table.executors.entry(label.to_ascii_uppercase()).or_default().push(callback)
        }
        None => table.add(hook, kind.filter(|kind| kind.0 != 0), callback),
    }
    Ok(())
}
