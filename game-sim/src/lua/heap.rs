//! Everything that values refer to, and the count of the work and memory that scripts have used.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;
use strum::{EnumCount, EnumIter, IntoEnumIterator, IntoStaticStr};

use super::arena::Arena;
use super::code::PrototypeId;
use super::error::{Error, ErrorKind, Result};
use super::stack::Stack;
use super::strings::Strings;
use super::table::Table;
use super::value::{CellId, ClosureId, CoroutineId, Native, TableId, Value};

/// Making, copying or reading this many bytes counts as a step.
const BYTES_PER_STEP: usize = 32;

/// A heap that is smaller than this is not worth collecting.
const LEAST_THRESHOLD: usize = 256 << 10;

/// How many serial numbers there are in each of the two series, before they repeat.
const SERIALS: u32 = 1 << 27;

/// What scripts may use. Neither depends on the machine.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most that [`Heap::steps`] may reach.
    pub steps: u64,
    /// The most memory that can be reached after a collection.
    pub bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 100_000_000, bytes: 512 << 20 }
    }
}

/// The fields of a metatable.
#[derive(Clone, Copy, EnumCount, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase", prefix = "__")]
pub(super) enum Event {
    Index,
    NewIndex,
    UsedIndex,
    Call,
    Len,
    Concat,
    Eq,
    Lt,
    Le,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Unm,
    Not,
    Mode,
    Metatable,
    ToString,
}

/// A function with values of its own.
#[derive(Clone, Default, Hash)]
pub struct Closure {
    pub body: Body,
    /// A script's upvalue is a cell if it is ever assigned to, and otherwise a copy.
    pub upvalues: SmallVec<[Value; 3]>,
    pub environment: TableId,
}

#[derive(Clone, Copy, Default, Hash)]
pub enum Body {
    #[default]
    Collected,
    Script(PrototypeId),
    Native(Native),
}

#[derive(Clone, Default, Hash)]
pub struct Coroutine {
    /// Its own stack while it is suspended, and that of its resumer while it runs.
    pub stack: Stack,
    pub status: Status,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Status {
    #[default]
    Dead,
    /// It has not started. This is its function.
    New(Value),
    Suspended,
    Resumed,
}

/// The tables, strings, closures and coroutines of all scripts.
#[derive(Clone)]
pub struct Heap {
    pub(super) strings: Strings,
    pub(super) tables: Arena<Table>,
    pub(super) closures: Arena<Closure>,
    pub(super) cells: Arena<Value>,
    pub(super) coroutines: Arena<Coroutine>,
    events: [Value; Event::COUNT],
    /// What the last collection left, and all that has been allocated since.
    pub(super) bytes: usize,
    /// The next collection is due at this many bytes.
    threshold: usize,
    /// Loop passes, calls and the library's work, since the host last reset it.
    pub steps: u64,
    pub limits: Limits,
    /// Set by the host during calls that another run may not make. What they allocate is numbered
    /// apart, so that it cannot change the order of any other table's keys.
    pub is_in_local_call: bool,
    serials: [u32; 2],
}

impl Heap {
    pub(super) fn new(limits: Limits) -> Self {
        let mut heap = Self {
            strings: Strings::default(),
            tables: Arena::default(),
            closures: Arena::default(),
            cells: Arena::default(),
            coroutines: Arena::default(),
            events: [Value::NIL; Event::COUNT],
            bytes: 0,
            threshold: LEAST_THRESHOLD,
            steps: 0,
            limits,
            is_in_local_call: false,
            serials: [0; 2],
        };
        for event in Event::iter() {
            heap.events[event as usize] = heap.name(<&str>::from(event));
        }
        heap
    }

    /// A string that is never collected, so the host can keep it anywhere.
    pub fn name(&mut self, text: impl AsRef<[u8]>) -> Value {
        let string = self.string(text);
        self.strings.make_permanent(string);
        string
    }

    /// A string whose length has been checked with [`Heap::allow_string`], or is known to be small.
    pub fn string(&mut self, text: impl AsRef<[u8]>) -> Value {
        let (string, bytes) = self.strings.intern(text.as_ref());
        self.bytes += bytes;
        self.count_bytes(text.as_ref().len());
        string
    }

    /// The string with these bytes, unless none has been made.
    pub fn existing_string(&self, text: impl AsRef<[u8]>) -> Option<Value> {
        self.strings.find(text.as_ref())
    }

    /// Refuses a string that would not fit. The margin is for garbage.
    pub(super) fn allow_string(&self, length: usize) -> Result<()> {
        let room = self.limits.bytes + self.limits.bytes / 4;
        if self.bytes.saturating_add(length) > room { Err(out_of_memory()) } else { Ok(()) }
    }

    /// The bytes of a string.
    #[inline]
    pub fn bytes_of(&self, value: Value) -> Option<&[u8]> {
        value.as_string().map(|id| self.strings.bytes(id))
    }

    #[inline]
    fn next_serial(&mut self) -> u32 {
        let series = usize::from(self.is_in_local_call);
        self.serials[series] = (self.serials[series] + 1) % SERIALS;
        self.serials[series] + series as u32 * SERIALS
    }

    pub fn new_table(&mut self) -> TableId {
        self.add_table(Table::default())
    }

    /// A table that no script will see, and that so needs no serial number.
    pub fn new_hidden_table(&mut self) -> TableId {
        self.allocate(size_of::<Table>());
        TableId(self.tables.add(Table::default()), 0)
    }

    pub(super) fn add_table(&mut self, table: Table) -> TableId {
        self.allocate(table.bytes());
        TableId(self.tables.add(table), self.next_serial())
    }

    pub(super) fn add_closure(&mut self, closure: Closure) -> Value {
        self.allocate(closure.bytes());
        ClosureId(self.closures.add(closure), self.next_serial()).into()
    }

    pub(super) fn add_cell(&mut self, value: Value) -> Value {
        self.allocate(size_of::<Value>());
        CellId(self.cells.add(value), 0).into()
    }

    pub(super) fn add_coroutine(&mut self, function: Value) -> Value {
        self.allocate(size_of::<Coroutine>());
        let coroutine = Coroutine { stack: Stack::default(), status: Status::New(function) };
        CoroutineId(self.coroutines.add(coroutine), self.next_serial()).into()
    }

    /// A native function with values of its own, which it finds in [`Lua::upvalues`](super::Lua).
    pub fn bind(&mut self, function: Native, upvalues: &[Value]) -> Value {
        let (body, upvalues) = (Body::Native(function), upvalues.into());
        self.add_closure(Closure { body, upvalues, environment: TableId::default() })
    }

    /// A table that is about to be searched for a script, which counts as work.
    #[inline]
    pub(super) fn search(&mut self, table: TableId) -> &mut Table {
        let table = &mut self.tables.slots[table.0 as usize];
        if let steps @ 1.. = table.search_steps() {
            std::hint::cold_path();
            self.steps += steps;
        }
        table
    }

    /// Stores a value with no metamethod. `key` is not nil.
    #[inline]
    pub fn set(&mut self, table: TableId, key: Value, value: Value) {
        debug_assert!(!key.is_nil());
        while !self.search(table).try_set(key, value) {
            self.count_bytes(self[table].bytes());
            self[table].make_room_for(key);
            self.allocate(self[table].bytes());
        }
    }

    /// Stores a value under a permanent name.
    pub fn set_field(&mut self, table: TableId, name: &str, value: impl Into<Value>) {
        let key = self.name(name);
        self.set(table, key, value.into());
    }

    /// The table in a field, which is made if there is none.
    pub fn inner_table(&mut self, outer: TableId, name: &str) -> TableId {
        let key = self.name(name);
        let inner = self[outer].get(key).as_table().unwrap_or_else(|| self.new_table());
        self.set(outer, key, inner.into());
        inner
    }

    #[inline]
    pub(super) fn event(&self, metatable: Option<TableId>, event: Event) -> Value {
        metatable.map_or(Value::NIL, |table| self[table].get(self.events[event as usize]))
    }

    #[inline]
    pub(super) fn allocate(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.count_bytes(bytes);
    }

    #[inline]
    pub fn count_bytes(&mut self, bytes: usize) {
        self.steps += (bytes / BYTES_PER_STEP) as u64;
    }

    /// Counts a step, and says whether the limits or the collector need attention.
    #[inline]
    pub(super) fn step(&mut self) -> bool {
        self.steps += 1;
        self.steps > self.limits.steps || self.is_collection_due()
    }

    /// Counts work, and fails if it is too much.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= self.limits.steps {
            return Ok(());
        }
        let message =
            format!("this does not seem to end: it has taken {} steps", self.limits.steps);
        Err(Error::of_kind(ErrorKind::OutOfSteps, message))
    }

    #[inline]
    pub(super) fn is_collection_due(&self) -> bool {
        self.bytes > self.threshold
    }

    /// Takes note of what a collection has left, and fails if that is too much.
    pub(super) fn collected(&mut self, bytes: usize) -> Result<()> {
        let limit = self.limits.bytes;
        self.bytes = bytes;
        self.threshold =
            (2 * bytes).max(self.size() / 2).max(LEAST_THRESHOLD).min(limit + limit / 8);
        if bytes > limit { Err(out_of_memory()) } else { Ok(()) }
    }

    /// About how much memory it takes, with its garbage and its free slots. The time that a
    /// collection or a copy takes goes with this.
    pub fn size(&self) -> usize {
        let Self { strings, tables, closures, cells, coroutines, .. } = self;
        let arenas = [
            tables.unused_bytes(),
            closures.unused_bytes(),
            cells.unused_bytes(),
            coroutines.unused_bytes(),
        ];
        self.bytes + strings.unused_bytes() + arenas.iter().sum::<usize>()
    }
}

/// The limits are settings, and the steps are only a count for one call.
impl std::hash::Hash for Heap {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let Self { strings, tables, closures, cells, coroutines, serials, .. } = self;
        (strings, tables, closures, cells, coroutines, serials).hash(state);
    }
}

impl Closure {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.upvalues)
    }
}

fn out_of_memory() -> Error {
    Error::of_kind(ErrorKind::OutOfMemory, "not enough memory")
}

macro_rules! index_by {
    ($($id:ty => $arena:ident: $object:ty),+) => {$(
        impl Index<$id> for Heap {
            type Output = $object;

            #[inline]
            fn index(&self, id: $id) -> &$object {
                &self.$arena.slots[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Heap {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $object {
                &mut self.$arena.slots[id.0 as usize]
            }
        }
    )+};
}

index_by! {
    TableId => tables: Table,
    ClosureId => closures: Closure,
    CellId => cells: Value,
    CoroutineId => coroutines: Coroutine
}
