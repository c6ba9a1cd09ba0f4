//! Values: one word each, and `Copy`.

use std::fmt;

use smallvec::SmallVec;

/// The arguments or results of a call.
pub type Values = SmallVec<[Value; 4]>;

/// Any Lua value. The low 4 bits are a tag, the high 32 a number or an id, and the 28 between
/// hold a string's hash, a serial number or the rest of a handle. Two values are raw-equal if their
/// bits are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Value(u64);

/// A [`Value`], unpacked for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Nil,
    Boolean(bool),
    Number(i32),
    String(StringId),
    Table(TableId),
    Closure(ClosureId),
    Native(Native),
    Coroutine(CoroutineId),
    Handle(Handle),
    /// Holds a local that closures share. No script sees one.
    Cell(CellId),
}

/// A function that is written in Rust, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Native {
    Library(u32),
    Host(u32),
}

/// Userdata: the host's name for one of its things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    /// Below 128.
    pub class: u8,
    /// Below [`Handle::INDICES`].
    pub index: u32,
    /// Tells apart the things that have had the same index.
    pub serial: u32,
}

impl Handle {
    pub const INDICES: u32 = 1 << 21;
}

// The three false values come first, so that truth is one comparison.
const NIL: u64 = 0;
const BOOLEAN: u64 = 1;
const NUMBER: u64 = 2;
const STRING: u64 = 3;
const TABLE: u64 = 4;
const CLOSURE: u64 = 5;
const LIBRARY_FUNCTION: u64 = 6;
const HOST_FUNCTION: u64 = 7;
const COROUTINE: u64 = 8;
const HANDLE: u64 = 9;
const CELL: u64 = 10;

impl Value {
    pub const NIL: Self = Self(NIL);
    /// Stands in a table for a removed key that has been collected. It equals no other value.
    pub(super) const DEAD_KEY: Self = Self::pack(NIL, 0, 1);

    const fn pack(tag: u64, extra: u32, payload: u32) -> Self {
        Self(tag | (extra << 4) as u64 | (payload as u64) << 32)
    }

    pub(super) fn string(id: StringId, hash: u32) -> Self {
        Self::pack(STRING, hash, id.0)
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 & 15
    }

    /// A string's hash, a serial number, or the low part of a handle.
    #[inline]
    pub(super) fn extra(self) -> u32 {
        self.0 as u32 >> 4
    }

    /// The number, or the id.
    #[inline]
    pub(super) fn payload(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn variant(self) -> Variant {
        let payload = self.payload();
        match self.tag() {
            BOOLEAN => Variant::Boolean(payload != 0),
            NUMBER => Variant::Number(payload as i32),
            STRING => Variant::String(StringId(payload)),
            TABLE => Variant::Table(TableId(payload, self.extra())),
            CLOSURE => Variant::Closure(ClosureId(payload, self.extra())),
            LIBRARY_FUNCTION => Variant::Native(Native::Library(payload)),
            HOST_FUNCTION => Variant::Native(Native::Host(payload)),
            COROUTINE => Variant::Coroutine(CoroutineId(payload, self.extra())),
            HANDLE => self.as_handle().map_or(Variant::Nil, Variant::Handle),
            CELL => Variant::Cell(self.cell()),
            _ => Variant::Nil,
        }
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self == Self::NIL
    }

    /// Everything is true but nil, false and 0.
    #[inline]
    pub fn is_true(self) -> bool {
        self.0 > NUMBER
    }

    #[inline]
    pub fn is_function(self) -> bool {
        matches!(self.tag(), CLOSURE | LIBRARY_FUNCTION | HOST_FUNCTION)
    }

    #[inline]
    pub fn as_number(self) -> Option<i32> {
        (self.0 as u32 == NUMBER as u32).then_some(self.payload() as i32)
    }

    #[inline]
    pub fn as_string(self) -> Option<StringId> {
        (self.tag() == STRING).then_some(StringId(self.payload()))
    }

    #[inline]
    pub fn as_table(self) -> Option<TableId> {
        (self.tag() == TABLE).then_some(TableId(self.payload(), self.extra()))
    }

    /// The id of a value that is known to be a closure.
    #[inline]
    pub(super) fn closure(self) -> ClosureId {
        ClosureId(self.payload(), self.extra())
    }

    /// The id of a value that is known to be a cell.
    #[inline]
    pub(super) fn cell(self) -> CellId {
        CellId(self.payload(), 0)
    }

    #[inline]
    pub fn as_handle(self) -> Option<Handle> {
        let (class, index) = ((self.extra() & 127) as u8, self.extra() >> 7);
        (self.tag() == HANDLE).then_some(Handle { class, index, serial: self.payload() })
    }

    /// What `type` calls it.
    pub fn type_name(self) -> &'static str {
        match self.variant() {
            Variant::Nil | Variant::Cell(_) => "nil",
            Variant::Boolean(_) => "boolean",
            Variant::Number(_) => "number",
            Variant::String(_) => "string",
            Variant::Table(_) => "table",
            Variant::Closure(_) | Variant::Native(_) => "function",
            Variant::Coroutine(_) => "thread",
            Variant::Handle(_) => "userdata",
        }
    }

    /// A number that tells it from the others of its type, in place of an address. Places in the
    /// heap are no part of it, since they depend on when garbage was collected.
    #[inline]
    pub(super) fn identity(self) -> u32 {
        match self.tag() {
            TABLE | CLOSURE | COROUTINE => self.extra(),
            LIBRARY_FUNCTION | HOST_FUNCTION => (self.tag() as u32) << 28 | self.payload(),
            _ => self.payload() ^ self.extra().wrapping_mul(0x9E37_79B1),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variant().fmt(f)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::pack(BOOLEAN, 0, truth.into())
    }
}

impl From<i32> for Value {
    #[inline]
    fn from(number: i32) -> Self {
        Self::pack(NUMBER, 0, number as u32)
    }
}

impl From<Native> for Value {
    #[inline]
    fn from(function: Native) -> Self {
        match function {
            Native::Library(number) => Self::pack(LIBRARY_FUNCTION, 0, number),
            Native::Host(number) => Self::pack(HOST_FUNCTION, 0, number),
        }
    }
}

impl From<Handle> for Value {
    #[inline]
    fn from(Handle { class, index, serial }: Handle) -> Self {
        debug_assert!(class < 128 && index < Handle::INDICES);
        Self::pack(HANDLE, index << 7 | u32::from(class), serial)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NIL, T::into)
    }
}

/// A string's place in the heap. Equal strings have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StringId(pub u32);

macro_rules! heap_ids {
    ($($id:ident = $tag:ident),+) => {$(
        /// A place in the heap, and a serial number.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $id(pub(super) u32, pub(super) u32);

        impl From<$id> for Value {
            #[inline]
            fn from(id: $id) -> Self {
                Self::pack($tag, id.1, id.0)
            }
        }
    )+};
}

heap_ids!(TableId = TABLE, ClosureId = CLOSURE, CoroutineId = COROUTINE, CellId = CELL);
