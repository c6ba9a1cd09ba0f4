//! Handles: the values by which scripts hold objects, players, sectors and the like.
//!
//! A handle is only a class and an id, so one thing always has the same one. Each use checks that
//! the thing is still there.

use engine_core::graphics::PatchId;
use engine_core::level::{
    FofId, LineId, PolyobjectId, SectorId, SideId, SlopeId, SubsectorId, ThingId, VertexId,
};
use engine_core::table::Id;
use engine_core::world::{ObjectId, PlayerId, StateId, TypeId};

use super::api::ClassId;
use super::binding::{Access, Binding, require};
use crate::Game;
use crate::definitions::{ActionId, SoundId};
use crate::lua::{self, Error, Handle, Result, Value, Variant, fail};
use crate::state::ScriptState;

/// Which one of its class a handle stands for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Key {
    pub number: u32,
    /// Only an object has one.
    pub slot: u32,
}

/// An id that can be stored as a [`Key`].
pub(super) trait Keyed: Copy {
    fn key(self) -> Key;
    fn from_key(key: Key) -> Self;
}

impl Keyed for ObjectId {
    #[inline]
    fn key(self) -> Key {
        Key { number: self.serial(), slot: self.slot() }
    }

    #[inline]
    fn from_key(key: Key) -> Self {
        Self::from_parts(key.number, key.slot)
    }
}

macro_rules! keyed_by_index {
    ($($id:ty),+) => {$(
        impl Keyed for $id {
            fn key(self) -> Key {
                Key { number: self.index() as u32, slot: 0 }
            }

            fn from_key(key: Key) -> Self {
                Self::from_index(key.number as usize)
            }
        }
    )+};
}

keyed_by_index!(u8, u16, u32, PlayerId, TypeId, StateId, SoundId, ActionId, PatchId);
keyed_by_index!(PolyobjectId);
keyed_by_index!(ThingId, SectorId, SubsectorId, LineId, SideId, VertexId, FofId, SlopeId);

/// These are given the index too, if the field is `[]`.
type Getter = fn(&mut Game, Key, Value) -> Result<Value>;
type Setter = fn(&mut Game, Key, Value, Value) -> Result<()>;

/// A field, with its names between spaces. `#` is the length, and `[]` is any element, and last.
pub(super) struct Field {
    pub names: &'static str,
    pub lua_type: fn() -> String,
    pub get: Getter,
    pub set: Option<Setter>,
}

impl Field {
    /// Makes an error say which field it is about.
    #[cold]
    pub fn blame(&self, class: &Class, error: Error) -> Error {
        let name = self.names.split(' ').next().unwrap_or_default();
        let dot = if name == "[]" { "" } else { "." };
        error.reworded(|message| format!("{}{dot}{name}: {message}", class.name))
    }
}

/// A kind of handle.
pub(super) struct Class {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// `()` is what calling the handle does.
    pub methods: &'static [Binding],
    pub unknown_fields: UnknownFields,
    /// What writing a field needs.
    pub access: Access,
    pub lifetime: Lifetime,
    /// Whether it has just one handle, which is a global of the same name.
    pub is_global: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UnknownFields {
    AreNil,
    AreErrors,
    CanBeAdded,
}

/// For how long a handle is valid.
#[derive(Clone, Copy)]
pub(super) enum Lifetime {
    Lasting,
    Level,
    Object,
    While(fn(&Game, Key) -> bool),
}

impl Class {
    /// A part of the level, with nothing but its fields.
    pub const PLAIN: Self = Self {
        name: "",
        fields: &[],
        methods: &[],
        unknown_fields: UnknownFields::AreNil,
        access: Access::Changes,
        lifetime: Lifetime::Level,
        is_global: false,
    };

    /// Something that is there before any level.
    pub const LASTING: Self =
        Self { access: Access::Defines, lifetime: Lifetime::Lasting, ..Self::PLAIN };

    fn element(&self) -> Option<&Field> {
        self.fields.last().filter(|field| field.names == "[]")
    }
}

/// A part of the level has no slot, so its handle holds the level's number there.
fn level_number(game: &Game) -> u32 {
    game.scripts.levels % Handle::INDICES
}

#[inline]
pub(super) fn handle(game: &Game, class: ClassId, key: Key) -> Handle {
    let is_of_level = matches!(class.class().lifetime, Lifetime::Level);
    let index = if is_of_level { level_number(game) } else { key.slot };
    Handle { class: class as u8, index, serial: key.number }
}

impl From<Handle> for Key {
    #[inline]
    fn from(handle: Handle) -> Self {
        Self { number: handle.serial, slot: handle.index }
    }
}

#[inline]
pub(super) fn exists(game: &Game, handle: Handle) -> bool {
    match ClassId::of(handle).class().lifetime {
        Lifetime::Object => game.world.contains(ObjectId::from_key(handle.into())),
        Lifetime::Lasting => true,
        Lifetime::Level => handle.index == level_number(game),
        Lifetime::While(exists) => exists(game, handle.into()),
    }
}

/// The name of a handle's class, or of any other value's type.
pub(super) fn class_name(value: Value) -> &'static str {
    value.as_handle().map_or(value.type_name(), |handle| ClassId::of(handle).class().name)
}

/// The key of a valid handle of this class.
#[inline]
pub(super) fn key_of(game: &Game, class: ClassId, value: Value) -> Result<Key> {
    match value.as_handle().filter(|handle| handle.class == class as u8) {
        Some(handle) if exists(game, handle) => Ok(handle.into()),
        Some(_) => fail(format!("accessed {} doesn't exist anymore", class.class().name)),
        None => fail(format!("{} expected, got {}", class.class().name, class_name(value))),
    }
}

/// What a name means in a class. It is kept as a value, in the class's table of members.
#[derive(Clone, Copy)]
pub(super) enum Member {
    /// A number: the field's place.
    Field(&'static Field),
    /// `true`.
    Valid,
    Method(Value),
    Unknown,
}

#[inline]
pub(super) fn member(game: &Game, handle: Handle, name: Value) -> Member {
    let ScriptState { lua, tables, .. } = &game.scripts;
    let member = lua.heap[tables.members[usize::from(handle.class)]].get(name);
    if let Some(place) = member.as_number() {
        return Member::Field(&ClassId::of(handle).class().fields[place as usize]);
    }
    match member.variant() {
        Variant::Nil => Member::Unknown,
        Variant::Boolean(_) => Member::Valid,
        _ => Member::Method(member),
    }
}

#[cold]
fn stale<T>(class: &Class) -> Result<T> {
    fail(format!("accessed {} doesn't exist anymore: check its 'valid' field first", class.name))
}

#[cold]
fn no_such_field<T>(game: &mut Game, class: &Class, name: Value, ending: &str) -> Result<T> {
    let name = lua::to_string(game, name)?;
    let name = game.scripts.lua.heap.bytes_of(name).unwrap_or_default().escape_ascii();
    fail(format!("{} has no field named '{name}'{ending}", class.name))
}

#[inline]
pub(super) fn get(game: &mut Game, handle: Handle, name: Value) -> Result<Value> {
    let (class, is_valid) = (ClassId::of(handle).class(), exists(game, handle));
    let field = match member(game, handle, name) {
        Member::Valid => return Ok(is_valid.into()),
        _ if !is_valid => return stale(class),
        Member::Field(field) => field,
        Member::Method(method) => return Ok(method),
        Member::Unknown => match (class.unknown_fields, class.element()) {
            (UnknownFields::CanBeAdded, _) => {
                let ScriptState { lua, added_fields, .. } = &game.scripts;
                return Ok(added_fields
                    .get(&handle)
                    .map(|&added| lua.heap[added].get(name))
                    .into());
            }
            (_, Some(element)) => element,
            (UnknownFields::AreNil, None) => return Ok(Value::NIL),
            (UnknownFields::AreErrors, None) => return no_such_field(game, class, name, ""),
        },
    };
    (field.get)(game, handle.into(), name).map_err(|error| field.blame(class, error))
}

#[inline]
pub(super) fn set(game: &mut Game, handle: Handle, name: Value, value: Value) -> Result<()> {
    let class = ClassId::of(handle).class();
    let field = match member(game, handle, name) {
        _ if !exists(game, handle) => return stale(class),
        Member::Field(field) => field,
        Member::Unknown if class.unknown_fields == UnknownFields::CanBeAdded && !name.is_nil() => {
            let ScriptState { lua, added_fields, .. } = &mut game.scripts;
            let added = *added_fields.entry(handle).or_insert_with(|| lua.heap.new_hidden_table());
            lua.heap.set(added, name, value);
            return Ok(());
        }
        member => match class.element().filter(|_| matches!(member, Member::Unknown)) {
            Some(element) => element,
            None => return no_such_field(game, class, name, " that can be set"),
        },
    };
    let mut write = || {
        let Some(set) = field.set else { return fail("this cannot be set") };
        require(game, class.access)?;
        set(game, handle.into(), name, value)
    };
    write().map_err(|error| field.blame(class, error))
}

/// `#handle`.
pub(super) fn length(game: &mut Game, handle: Handle) -> Result<Value> {
    let class = ClassId::of(handle).class();
    match class.fields.iter().find(|field| field.names == "#") {
        _ if !exists(game, handle) => stale(class),
        Some(field) => (field.get)(game, handle.into(), Value::NIL),
        None => fail(format!("attempt to get length of a {}", class.name)),
    }
}
