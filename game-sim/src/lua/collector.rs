//! The garbage collector: mark and sweep, all at once.
//!
//! It runs at a call or a loop pass, once enough has been allocated. Scripts cannot tell when, as
//! such a collection leaves weak tables whole. They lose entries only when the host or a script
//! asks for that.

use super::error::Result;
use super::heap::{Coroutine, Event, Heap, Status};
use super::value::{CoroutineId, TableId, Value, Variant};
use super::{Host, Lua};

/// What a collection does with the entries of weak tables.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum WeakEntries {
    #[default]
    Keep,
    Clear,
}

/// Frees whatever neither the scripts nor the host can reach. It fails if too much is left.
pub fn collect(host: &mut dyn Host, weak_entries: WeakEntries) -> Result<()> {
    let roots = host.roots();
    let mut marker = Marker::mark(host.lua(), roots, weak_entries);
    // A handle is not in the heap. A weak table loses it once its thing is gone.
    let gone = Vec::from_iter(
        std::mem::take(&mut marker.weak_handles)
            .into_iter()
            .filter(|(_, value)| value.as_handle().is_some_and(|handle| !host.exists(handle))),
    );
    let heap = &mut host.lua().heap;
    for (table, key) in gone.into_iter().map(|(entry, _)| entry) {
        heap.set(table, key, Value::NIL);
    }
    let bytes = marker.sweep(heap);
    heap.collected(bytes)
}

#[derive(Default)]
struct Marker {
    weak_entries: WeakEntries,
    strings: Vec<bool>,
    tables: Vec<bool>,
    closures: Vec<bool>,
    cells: Vec<bool>,
    coroutines: Vec<bool>,
    /// Marked values whose contents have yet to be.
    waiting: Vec<Value>,
    /// The tables that may refer to something that is not marked.
    to_purge: Vec<TableId>,
    /// Each handle that a table holds weakly, after the table and the entry's key.
    weak_handles: Vec<((TableId, Value), Value)>,
    /// The memory that the marked values take, but for strings.
    bytes: usize,
}

impl Marker {
    fn mark(lua: &mut Lua, roots: Vec<Value>, weak_entries: WeakEntries) -> Self {
        lua.stack.forget_unused();
        let heap = &mut lua.heap;
        heap.coroutines.slots.iter_mut().for_each(|coroutine| coroutine.stack.forget_unused());
        let mut marker = Self {
            weak_entries,
            strings: heap.strings.permanent_marks(),
            tables: vec![false; heap.tables.slots.len()],
            closures: vec![false; heap.closures.slots.len()],
            cells: vec![false; heap.cells.slots.len()],
            coroutines: vec![false; heap.coroutines.slots.len()],
            ..Self::default()
        };
        let tables = [lua.globals, lua.string_metatable].into_iter();
        marker.reach_all(tables.chain(lua.class_metatables.iter().flatten().copied()));
        marker.reach_all(lua.resumed.iter().copied());
        marker.reach_all(lua.stack.values().chain(roots));
        while let Some(value) = marker.waiting.pop() {
            marker.scan(heap, value);
        }
        marker
    }

    fn reach_all(&mut self, values: impl Iterator<Item = impl Into<Value>>) {
        values.for_each(|value| self.reach(value.into()));
    }

    #[inline]
    fn reach(&mut self, value: Value) {
        let marks = match value.variant() {
            Variant::String(id) => return self.strings[id.0 as usize] = true,
            Variant::Table(_) => &mut self.tables,
            Variant::Closure(_) => &mut self.closures,
            Variant::Cell(_) => &mut self.cells,
            Variant::Coroutine(_) => &mut self.coroutines,
            _ => return,
        };
        if !std::mem::replace(&mut marks[value.payload() as usize], true) {
            self.waiting.push(value);
        }
    }

    fn is_dead(&self, value: Value) -> bool {
        let marks = match value.variant() {
            Variant::String(_) => &self.strings,
            Variant::Table(_) => &self.tables,
            Variant::Closure(_) => &self.closures,
            Variant::Coroutine(_) => &self.coroutines,
            _ => return false,
        };
        !marks[value.payload() as usize]
    }

    fn scan(&mut self, heap: &Heap, value: Value) {
        match value.variant() {
            Variant::Table(table) => self.scan_table(heap, table),
            Variant::Closure(id) => {
                self.bytes += heap[id].bytes();
                self.reach(heap[id].environment.into());
                self.reach_all(heap[id].upvalues.iter().copied());
            }
            Variant::Cell(id) => {
                self.bytes += size_of::<Value>();
                self.reach(heap[id]);
            }
            Variant::Coroutine(id) => self.scan_coroutine(heap, id),
            _ => {}
        }
    }

    fn scan_table(&mut self, heap: &Heap, id: TableId) {
        let table = &heap[id];
        self.bytes += table.bytes();
        self.reach(table.metatable.into());
        let mode = heap.bytes_of(heap.event(table.metatable, Event::Mode));
        let mode = mode.filter(|_| self.weak_entries == WeakEntries::Clear).unwrap_or_default();
        let (weak_keys, weak_values) = (mode.contains(&b'k'), mode.contains(&b'v'));
        if weak_keys || weak_values || table.removed_keys().next().is_some() {
            self.to_purge.push(id);
        }
        // A string can be made again, and must then find its old node as if nothing had happened.
        self.reach_all(table.removed_keys().filter(|key| key.as_string().is_some()));
        for (key, value) in table.entries() {
            for (part, is_weak) in [(key, weak_keys), (value, weak_values)] {
                if !is_weak || part.as_string().is_some() {
                    self.reach(part);
                } else if part.as_handle().is_some() {
                    self.weak_handles.push(((id, key), part));
                }
            }
        }
    }

    fn scan_coroutine(&mut self, heap: &Heap, id: CoroutineId) {
        let Coroutine { stack, status } = &heap[id];
        self.bytes += size_of::<Coroutine>() + stack.bytes();
        self.reach_all(stack.values());
        if let Status::New(function) = *status {
            self.reach(function);
        }
    }

    /// Returns the memory that is still in use.
    fn sweep(self, heap: &mut Heap) -> usize {
        for &table in &self.to_purge {
            heap[table].purge(|value| self.is_dead(value));
        }
        heap.tables.sweep(&self.tables, drop);
        heap.closures.sweep(&self.closures, drop);
        heap.cells.sweep(&self.cells, drop);
        heap.coroutines.sweep(&self.coroutines, drop);
        self.bytes + heap.strings.sweep(&self.strings)
    }
}
