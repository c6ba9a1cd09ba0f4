//! The game as the interpreter sees it.

use super::api::{self, ClassId, globals};
use super::handles;
use crate::Game;
use crate::game::Message;
use crate::lua::{Handle, Host, Lua, Result, Value, Values};
use crate::state::ScriptState;

impl Host for Game {
    #[inline]
    fn lua(&mut self) -> &mut Lua {
        &mut self.scripts.lua
    }

    fn call(&mut self, function: u32) -> Result<Values> {
        api::call(self, function)
    }

    fn get(&mut self, handle: Handle, key: Value) -> Result<Value> {
        match ClassId::of(handle) {
            ClassId::Globals => globals::read_global(self, handle, key),
            _ => handles::get(self, handle, key),
        }
    }

    fn set(&mut self, handle: Handle, key: Value, value: Value) -> Result<()> {
        match ClassId::of(handle) {
            ClassId::Globals => globals::write_global(self, handle, key, value),
            _ => handles::set(self, handle, key, value),
        }
    }

    fn exists(&self, handle: Handle) -> bool {
        handles::exists(self, handle)
    }

    fn roots(&self) -> Vec<Value> {
        let ScriptState { tables, added_fields, callbacks, files, .. } = &self.scripts;
        let own = [tables.drawer, tables.actions];
        let tables = own.iter().chain(&tables.members).chain(added_fields.values());
        let functions = callbacks.iter().map(|callback| callback.function);
        let functions = functions.chain(files.waiting.iter().map(|waiting| waiting.2));
        let held = self.scratch.calls.held.iter().copied();
        tables.map(|&table| table.into()).chain(functions).chain(held).collect()
    }

    fn print(&mut self, line: &[u8]) {
        self.log.tell(Message::Printed(line));
    }
}
