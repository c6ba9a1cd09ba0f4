//! Numbers the engine's functions, and gives a new heap the whole API.

use std::sync::LazyLock;

use strum::VariantArray;

use super::iterators::Helper;
use super::prelude::*;
use super::{CLASSES, DRAWER, LIBRARIES, console, input, io, maths};
use crate::lua::{Lua, Native, Values};
use crate::state::{ApiTables, ScriptState};

/// What a call of the engine counts as, since it takes longer than a pass of a loop.
const STEPS_PER_CALL: u64 = 10;

#[derive(Clone, Copy)]
enum Callable {
    Helper(Helper),
    /// A function in a library's table.
    Function(&'static str, &'static Binding),
    Method(ClassId, &'static Binding),
}

/// A [`Native::Host`] is a place in this list. The helpers come first.
static CALLABLES: LazyLock<Vec<Callable>> = LazyLock::new(|| {
    let helpers = Helper::VARIANTS.iter().map(|&helper| Callable::Helper(helper));
    let functions = LIBRARIES.iter().flat_map(|library| {
        library.functions.iter().copied().flatten().map(|it| Callable::Function(library.table, it))
    });
    let methods = (ClassId::VARIANTS.iter())
        .flat_map(|&id| id.class().methods.iter().map(move |it| Callable::Method(id, it)));
    helpers.chain(functions).chain(methods).collect()
});

#[inline]
pub(in crate::script) fn call(game: &mut Game, number: u32) -> Result<Values> {
    game.scripts.lua.heap.steps += STEPS_PER_CALL;
    match CALLABLES[number as usize] {
        Callable::Function(_, binding) | Callable::Method(_, binding) => binding.call(game),
        Callable::Helper(helper) => helper.run(game).map(|result| result.into_results(game)),
    }
}

pub(in crate::script) fn install(game: &mut Game) {
    let stock_actions = game.definitions.actions.entries().len();
    let ScriptState { lua, tables, .. } = &mut game.scripts;
    let members = ClassId::VARIANTS.iter().map(|&id| add_class(lua, id)).collect();
    let [drawer, actions] = [(); 2].map(|()| lua.heap.new_table());
    *tables = ApiTables { members, drawer, actions, stock_actions };
    add_functions(lua, tables);
    for (alias, name) in maths::ALIASES {
        let name = lua.heap.name(name);
        lua.heap.set_field(lua.globals, alias, lua.heap[lua.globals].get(name));
    }

    // The engine has the globals that are not in `_G`.
    let (engine, metatable) = (only_handle(ClassId::Globals), lua.heap.new_table());
    lua.heap[lua.globals].metatable = Some(metatable);
    lua.heap.set_field(metatable, "__index", engine);
    lua.heap.set_field(metatable, "__newindex", engine);
    lua.heap.set_field(metatable, "__metatable", false);
    console::install(game);
    input::install(game);
    io::install(game);
}

fn only_handle(class: ClassId) -> Handle {
    Handle { class: class as u8, index: 0, serial: 0 }
}

/// Returns the class's table of [members](super::super::handles::Member).
fn add_class(Lua { heap, globals, class_metatables, .. }: &mut Lua, id: ClassId) -> TableId {
    let (class, members, metatable) = (CLASSES[id as usize], heap.new_table(), heap.new_table());
    for (place, field) in (0..).zip(class.fields) {
        let names = field.names.split(' ').filter(|name| !matches!(*name, "#" | "[]"));
        names.for_each(|name| heap.set_field(members, name, Value::from(place)));
    }
    heap.set_field(members, "valid", true);
    heap.set_field(metatable, "__len", Helper::Length.native());
    heap.set_field(metatable, "__index", Helper::Index.native());
    heap.set_field(metatable, "__newindex", Helper::NewIndex.native());
    class_metatables.push(Some(metatable));
    if class.is_global {
        heap.set_field(*globals, class.name, only_handle(id));
    }
    members
}

fn add_functions(Lua { heap, globals, class_metatables, .. }: &mut Lua, tables: &ApiTables) {
    for (number, &callable) in (0..).zip(&*CALLABLES) {
        let mut library = |name| match name {
            "" => *globals,
            DRAWER => tables.drawer,
            _ => heap.inner_table(*globals, name),
        };
        let (table, name) = match callable {
            Callable::Helper(_) => continue,
            Callable::Function(table, binding) => (Some(library(table)), binding.name),
            Callable::Method(id, Binding { name: "()", .. }) => {
                (class_metatables[id as usize], "__call")
            }
            Callable::Method(id, binding) => (Some(tables.members[id as usize]), binding.name),
        };
        let (Some(table), name) = (table, heap.name(name)) else { continue };
        debug_assert!(heap[table].get(name).is_nil(), "two functions have one name");
        heap.set(table, name, Native::Host(number).into());
    }
}
