//! Handles: the values by which scripts hold objects, players, sectors and the like.
//!
//! One thing always has the same handle. Lua knows only its slot here, and loses that when the
//! thing is gone, so a stale handle can reach nothing.

use std::ffi::c_void;

use engine_core::graphics::PatchId;
use engine_core::level::{
    FofId, LineId, PolyobjectId, SectorId, SideId, SlopeId, SubsectorId, ThingId, VertexId,
};
use engine_core::table::Id;
use engine_core::world::{ObjectId, PlayerId, StateId, TypeId};
use fnv::FnvHashMap;
use mlua::{Result, Value};

use super::binding::{Access, Binding};
use super::context::{Context, fail};
use super::runtime::{Runtime, root_cause};
use crate::definitions::{ActionId, SoundId};

/// Which one of its class a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Object(ObjectId),
    Index(u32),
}

/// An id that can be stored as a [`Key`].
pub(super) trait Keyed: Copy {
    fn key(self) -> Key;
    fn from_key(key: Key) -> Self;
}

impl Keyed for ObjectId {
    fn key(self) -> Key {
        Key::Object(self)
    }

    fn from_key(key: Key) -> Self {
        if let Key::Object(id) = key { id } else { Self::default() }
    }
}

macro_rules! keyed_by_index {
    ($($id:ty),+) => {$(
        impl Keyed for $id {
            fn key(self) -> Key {
                Key::Index(self.index() as u32)
            }

            fn from_key(key: Key) -> Self {
                Self::from_index(if let Key::Index(index) = key { index as usize } else { 0 })
            }
        }
    )+};
}

keyed_by_index!(u8, u16, u32, PlayerId, TypeId, StateId, SoundId, ActionId, PatchId);
keyed_by_index!(PolyobjectId);
keyed_by_index!(ThingId, SectorId, SubsectorId, LineId, SideId, VertexId, FofId, SlopeId);

type Getter = fn(&mut Context, Key, &Value) -> Result<Value>;
type Setter = fn(&mut Context, Key, &Value, &Value) -> Result<()>;

/// A field, with its names between spaces. `#` is the length, and `[]` is any element.
pub(super) struct Field {
    pub names: &'static str,
    pub get: Getter,
    pub set: Option<Setter>,
}

impl Field {
    /// Every name in a list of fields, with its field's place.
    pub fn numbers(fields: &[Self]) -> impl Iterator<Item = (&'static str, usize)> {
        let numbered = fields.iter().enumerate();
        numbered.flat_map(|(number, field)| field.names.split(' ').map(move |name| (name, number)))
    }

    /// Makes an error say which field it is about.
    pub fn blame(&self, class: &Class, error: &mlua::Error) -> mlua::Error {
        let name = self.names.split(' ').next().unwrap_or_default();
        let dot = if name == "[]" { "" } else { "." };
        mlua::Error::runtime(format!("{}{dot}{name}: {}", class.name, root_cause(error)))
    }
}

/// A kind of handle.
pub(super) struct Class {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// `()` is what calling the handle does.
    pub methods: &'static [Binding],
    /// Fields that scripts can use among themselves, but that mean nothing to the engine. Each is
    /// a name, or `name=value` if it does not start as 0.
    pub inert: &'static str,
    /// The fields that can be read without Lua, being numbers, and more that can also be
    /// written without it. See [`quick`](super::quick).
    pub quick_reads: &'static str,
    pub quick_writes: &'static str,
    pub unknown_fields: UnknownFields,
    /// What writing a field needs.
    pub access: Access,
    pub ends_with_level: bool,
    /// Whether it has just one handle, which is a global of the same name.
    pub is_global: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UnknownFields {
    AreNil,
    AreErrors,
    CanBeAdded,
}

impl Class {
    /// A part of the level, with nothing but its fields.
    pub const PLAIN: Self = Self {
        name: "",
        fields: &[],
        methods: &[],
        inert: "",
        quick_reads: "",
        quick_writes: "",
        unknown_fields: UnknownFields::AreNil,
        access: Access::Changes,
        ends_with_level: true,
        is_global: false,
    };

    /// Something that is there before any level.
    pub const LASTING: Self =
        Self { access: Access::Defines, ends_with_level: false, ..Self::PLAIN };

    fn address(&self) -> *const Self {
        self
    }

    /// The names and first values of the inert fields.
    pub fn inert_fields(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.inert.split_whitespace().map(|field| field.split_once('=').unwrap_or((field, "0")))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub class: &'static Class,
    pub key: Key,
}

#[derive(Default)]
pub(super) struct Handles {
    /// Slot 1 is first. Each has the address of its handle.
    slots: Vec<Option<(Subject, *const c_void)>>,
    free: Vec<usize>,
    by_subject: FnvHashMap<(*const Class, Key), usize>,
    by_address: FnvHashMap<*const c_void, Subject>,
}

impl Runtime {
    /// Tells Lua about every class.
    pub fn install_classes(&self) -> Result<()> {
        let lua = &self.machine().lua;
        for class in self.classes {
            let fields = Field::numbers(class.fields);
            let shared = lua.create_table()?;
            for (name, first) in class.inert_fields() {
                let value = first.parse().map_or(Value::Boolean(first == "true"), Value::Integer);
                shared.set(name, value)?;
            }
            for method in class.methods {
                shared.set(method.name, method.function(self)?)?;
            }
            let named_in = |lists: &[&str]| {
                let is_named =
                    |name| lists.iter().any(|list| list.split_whitespace().any(|it| it == name));
                lua.create_table_from(
                    Field::numbers(class.fields).filter(|field| is_named(field.0)),
                )
            };
            let spec = lua.create_table_from([
                ("quick_reads", named_in(&[class.quick_reads, class.quick_writes])?),
                ("quick_writes", named_in(&[class.quick_writes])?),
                ("fields", lua.create_table_from(fields)?),
                ("shared", shared),
            ])?;
            spec.set("name", class.name)?;
            spec.set("is_open", class.unknown_fields == UnknownFields::CanBeAdded)?;
            spec.set("is_strict", class.unknown_fields == UnknownFields::AreErrors)?;
            self.bridge::<()>("add_class", spec)?;
        }
        Ok(())
    }

    /// The handle of something that exists.
    pub fn handle(&self, class: &'static Class, key: Key) -> Result<Value> {
        let mut handles = self.handles.borrow_mut();
        if let Some(&slot) = handles.by_subject.get(&(class.address(), key)) {
            return self.machine().handles.raw_get(slot);
        }
        let number = self.classes.iter().position(|known| known.address() == class.address());
        let slot = handles.free.last().copied().unwrap_or(handles.slots.len() + 1);
        let handle: Value = self.bridge("new_handle", (number.map(|index| index + 1), slot))?;
        if handles.free.pop().is_none() {
            handles.slots.push(None);
        }
        let subject = Subject { class, key };
        handles.slots[slot - 1] = Some((subject, handle.to_pointer()));
        handles.by_subject.insert((class.address(), key), slot);
        handles.by_address.insert(handle.to_pointer(), subject);
        Ok(handle)
    }

    /// What a value stands for, if it is a valid handle.
    pub fn subject(&self, value: &Value) -> Option<Subject> {
        self.handles.borrow().by_address.get(&value.as_userdata()?.to_pointer()).copied()
    }

    /// The key of a valid handle of this class.
    pub fn key_of(&self, class: &'static Class, value: &Value) -> Result<Key> {
        if let Some(subject) = self.subject(value).filter(|s| s.class.address() == class.address())
        {
            return Ok(subject.key);
        }
        match self.bridge::<String>("class_name", value)? {
            name if name == class.name => fail(format!("accessed {name} doesn't exist anymore")),
            name => fail(format!("{} expected, got {name}", class.name)),
        }
    }

    /// Makes the handle of something that is gone invalid, if it has one.
    pub fn drop_handle(&self, class: &'static Class, key: Key) {
        let mut handles = self.handles.borrow_mut();
        let Some(slot) = handles.by_subject.remove(&(class.address(), key)) else { return };
        if let Some((_, address)) = handles.slots[slot - 1].take() {
            handles.by_address.remove(&address);
        }
        // If Lua is too short of memory to forget the slot, it stays empty for ever.
        if self.bridge::<()>("drop_handle", slot).is_ok() {
            handles.free.push(slot);
        }
    }

    pub fn drop_level_handles(&self) {
        let slots = self.handles.borrow().slots.clone();
        for (subject, _) in slots.into_iter().flatten() {
            if subject.class.ends_with_level {
                self.drop_handle(subject.class, subject.key);
            }
        }
    }
}

#[inline]
fn field(cx: &Context, slot: usize, number: usize) -> Result<(Subject, &'static Field)> {
    let exists = |key| !matches!(key, Key::Object(id) if !cx.world.contains(id));
    match cx.runtime.handles.borrow().slots[slot - 1] {
        Some((subject, _)) if exists(subject.key) => Ok((subject, &subject.class.fields[number])),
        _ => fail("accessed userdata doesn't exist anymore"),
    }
}

#[inline]
pub(super) fn get(cx: &mut Context, (slot, number, index): (usize, usize, Value)) -> Result<Value> {
    let (subject, field) = field(cx, slot, number)?;
    (field.get)(cx, subject.key, &index).map_err(|error| field.blame(subject.class, &error))
}

#[inline]
pub(super) fn set(
    cx: &mut Context,
    (slot, number, value, index): (usize, usize, Value, Value),
) -> Result<()> {
    let (subject, field) = field(cx, slot, number)?;
    let mut write = || {
        let Some(set) = field.set else { return fail("this cannot be set") };
        cx.require(subject.class.access)?;
        set(cx, subject.key, &index, &value)
    };
    write().map_err(|error| field.blame(subject.class, &error))
}
