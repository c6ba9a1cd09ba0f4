//! What a script declares while it loads.

use std::rc::Rc;

use super::hud;
use super::prelude::*;
use crate::content::hooks::Hook;
use crate::content::support::{self, Kind, Status};
use crate::definitions::Definitions;
use crate::script::handles::class_name;
use crate::script::{calls, loader};

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    addHook(name: String, callback: Function, extra: Value) => add_hook(game, &name, callback, extra)?;
    freeslot(names: Vec<String>) => {
        let slots = names.iter().map(|name| free_slot(game, name));
        slots.filter_map(Result::transpose).collect::<Result<Vec<_>>>()?
    };
    dofile(path: String) => {
        let (name, lump) = loader::find_script(game, &path)?;
        loader::run_script(game, &name, lump).into_vec()
    };
    loadfile(path: String) => {
        let (name, lump) = loader::find_script(game, &path)?;
        loader::open_script(game, &name, lump)
    };
    // It names a metatable so that other machines can be sent it, and there are none.
    registerMetatable(_metatable: TableId) => ();
};

pub(super) const TYPES: &[Binding] = functions! { |game| Always;
    userdataType(value: Value) => match value.as_handle() {
        Some(_) => class_name(value),
        None => return fail("userdata expected"),
    };
    userdataMetatable(name: String) => {
        let class = super::CLASSES.iter().position(|class| class.name == name && !name.is_empty());
        class.and_then(|class| game.scripts.lua.expose_metatable(class as u8)).map(Value::from)
    };
};

/// A name that cannot be given a slot is only a warning, and gives no result.
fn free_slot(game: &mut Game, full_name: &str) -> Result<Option<i32>> {
    let Some((prefix, name)) = Definitions::split_slot_name(full_name) else {
        return fail(format!("'{full_name}' is not a prefix such as MT_ and a name"));
    };
    let slot = game.definitions.free_slot(prefix, &name.to_ascii_lowercase());
    Ok(slot.map_err(|fault| game.warn(format!("freeslot: {fault}"))).unwrap_or_default())
}

fn add_hook(game: &mut Game, name: &str, function: Function, extra: Value) -> Result<()> {
    let hook = match name.parse() {
        Ok(Hook::Hud) => return hud::add(game, function, read(game, extra)?),
        Ok(hook) => hook,
        Err(_) if support::has(Kind::Hook, Status::Netgame, name) => return Ok(()),
        Err(_) => return fail(format!("there is no hook called '{name}'")),
    };
    let kind: Option<TypeId> = if hook.is_for_a_type() { read(game, extra)? } else { None };
    let label = (hook == Hook::LinedefExecute).then(|| read::<String>(game, extra)).transpose()?;
    let is_named = matches!(hook, Hook::BotAi | Hook::ShouldJingleContinue);
    let subject = read::<String>(game, extra).ok().filter(|_| is_named);
    let callback = calls::keep(game, function.0, name);
    let table = Rc::make_mut(&mut game.scripts.hooks);
    match label {
        None if is_named => {
            let lists = if hook == Hook::BotAi { &mut table.bots } else { &mut table.jingles };
            lists
                .entry(subject.unwrap_or_default().to_ascii_lowercase())
                .or_default()
                .push(callback)
        }
        Some(label) => {
            table.executors.entry(label.to_ascii_uppercase()).or_default().push(callback)
        }
        None => table.add(hook, kind.filter(|kind| kind.0 != 0), callback),
    }
    Ok(())
}
