//! Conversions between the engine's values and Lua's.

use std::any::TypeId;

use engine_core::archive::MapName;
use engine_core::level::{FofFlags, LineFlags, SectorEffects, SectorFlags, SlopeFlags, ThingFlags};
use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, SpriteNumber, StateId, Status};

use crate::Game;
use crate::content::soc::{Raw, raw};
use crate::definitions::{Frame, SoundId};
use crate::lua::{Result, TableId, Value, Values, Variant, fail};
use crate::state::{Buttons, PlayerFlags, Shield};

/// Keeps down the time that a call of the engine can take.
const LONGEST_TEXT: usize = 1 << 16;

/// A value that a script can pass in.
pub(super) trait FromScript: Sized {
    /// Whether a script may leave it out.
    const IS_OPTIONAL: bool = false;

    /// Its type, as the Lua language server writes it.
    fn lua_type() -> String {
        "any".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self>;

    /// Reads the running function's argument at `place`.
    #[inline]
    fn from_arguments(game: &mut Game, place: usize) -> Result<Self> {
        Self::from_script(game.scripts.lua.arguments().get(place).copied().into(), game)
    }
}

/// A value that a script can be given.
pub(super) trait IntoScript {
    /// Its type, as the Lua language server writes it.
    fn lua_type() -> String {
        "any".into()
    }

    fn into_script(self, game: &mut Game) -> Value;
}

/// Any number of such values.
pub(super) trait IntoResults {
    fn lua_types() -> Vec<String>;

    fn into_results(self, game: &mut Game) -> Values;
}

#[inline]
pub(super) fn read<T: FromScript>(game: &Game, value: Value) -> Result<T> {
    T::from_script(value, game)
}

/// Something that a script can call.
#[derive(Clone, Copy)]
pub(super) struct Function(pub Value);

/// A string that need not be text.
pub(super) struct Bytes(pub Vec<u8>);

/// The fields of a new table.
pub(super) struct Record<const N: usize>(pub [(&'static str, Value); N]);

macro_rules! raw_integers {
    ($($integer:ty),+) => { raw! { $($integer: |number| number as i32, |raw| raw as Self;)+ } };
}

macro_rules! raw_flags {
    ($($flags:ty),+) => {
        raw! { $($flags: |flags| flags.bits() as i32, |raw| Self::from_bits_retain(raw as _);)+ }
    };
}

raw_integers!(i8, u8, i16, u16, u32, usize);
raw_flags!(Modes, Status, Frame, PlayerFlags, Buttons);
raw_flags!(SectorFlags, SectorEffects, LineFlags, FofFlags, SlopeFlags, ThingFlags);
raw! {
    Angle: |angle| angle.signed(), |raw| Angle::from_raw(raw as u32);
    SpriteNumber: |id| id.0 as i32, |raw| Self(raw as u32);
    Shield: |shield| shield.0.into(), |raw| Self(raw as u16);
}

#[cold]
fn expected<T>(kind: &str, value: Value) -> Result<T> {
    fail(format!("{kind} expected, got {}", value.type_name()))
}

/// What kind of integer a type is to a script.
fn integer_type<T: 'static>() -> String {
    let kinds = [
        (TypeId::of::<Fixed>(), "fixed_t"),
        (TypeId::of::<Angle>(), "angle_t"),
        (TypeId::of::<StateId>(), "statenum_t"),
        (TypeId::of::<SoundId>(), "soundnum_t"),
        (TypeId::of::<SpriteNumber>(), "spritenum_t"),
    ];
    kinds.iter().find(|kind| kind.0 == TypeId::of::<T>()).map_or("integer", |kind| kind.1).into()
}

impl<T: Raw + 'static> FromScript for T {
    fn lua_type() -> String {
        integer_type::<T>()
    }

    #[inline]
    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let number = game.scripts.lua.to_number(value);
        number.map_or_else(|| expected("number", value), |number| Ok(T::from_raw(number)))
    }
}

impl<T: Raw + 'static> IntoScript for T {
    fn lua_type() -> String {
        integer_type::<T>()
    }

    #[inline]
    fn into_script(self, _: &mut Game) -> Value {
        self.to_raw().into()
    }
}

impl FromScript for bool {
    const IS_OPTIONAL: bool = true;

    fn lua_type() -> String {
        "boolean".into()
    }

    fn from_script(value: Value, _: &Game) -> Result<Self> {
        Ok(value.is_true())
    }
}

/// `true` or `false`, where SRB2 takes no other value for one.
pub(super) struct Boolean(pub bool);

impl FromScript for Boolean {
    fn lua_type() -> String {
        "boolean".into()
    }

    fn from_script(value: Value, _: &Game) -> Result<Self> {
        match value.variant() {
            Variant::Boolean(truth) => Ok(Self(truth)),
            _ => expected("boolean", value),
        }
    }
}

impl FromScript for Bytes {
    fn lua_type() -> String {
        "string".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let text = game.scripts.lua.text_of(value);
        let Some(text) = text else { return expected("string", value) };
        match text.len() {
            ..=LONGEST_TEXT => Ok(Self(text.into())),
            _ => fail(format!("the engine takes no string of over {LONGEST_TEXT} bytes")),
        }
    }

    fn from_arguments(game: &mut Game, place: usize) -> Result<Self> {
        let text: Self = read(game, game.scripts.lua.arguments().get(place).copied().into())?;
        game.scripts.lua.heap.count_bytes(text.0.len());
        Ok(text)
    }
}

impl FromScript for String {
    fn lua_type() -> String {
        "string".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        Ok(Self::from_utf8_lossy(&Bytes::from_script(value, game)?.0).into())
    }

    fn from_arguments(game: &mut Game, place: usize) -> Result<Self> {
        Ok(Self::from_utf8_lossy(&Bytes::from_arguments(game, place)?.0).into())
    }
}

impl FromScript for Function {
    fn lua_type() -> String {
        "function".into()
    }

    fn from_script(value: Value, _: &Game) -> Result<Self> {
        if value.is_function() { Ok(Self(value)) } else { expected("function", value) }
    }
}

impl FromScript for TableId {
    fn lua_type() -> String {
        "table".into()
    }

    fn from_script(value: Value, _: &Game) -> Result<Self> {
        value.as_table().map_or_else(|| expected("table", value), Ok)
    }
}

impl FromScript for Value {
    const IS_OPTIONAL: bool = true;

    fn from_script(value: Value, _: &Game) -> Result<Self> {
        Ok(value)
    }
}

impl<T: FromScript> FromScript for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn lua_type() -> String {
        T::lua_type()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        (!value.is_nil()).then(|| T::from_script(value, game)).transpose()
    }
}

/// As an argument, all the remaining ones.
impl<T: FromScript> FromScript for Vec<T> {
    const IS_OPTIONAL: bool = true;

    fn lua_type() -> String {
        format!("{}...", T::lua_type())
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let table = &game.scripts.lua.heap[TableId::from_script(value, game)?];
        table.sequence().map(|element| T::from_script(element, game)).collect()
    }

    fn from_arguments(game: &mut Game, place: usize) -> Result<Self> {
        let places = place..game.scripts.lua.arguments().len();
        places.map(|place| T::from_arguments(game, place)).collect()
    }
}

impl IntoScript for bool {
    fn lua_type() -> String {
        "boolean".into()
    }

    fn into_script(self, _: &mut Game) -> Value {
        self.into()
    }
}

impl IntoScript for &str {
    fn lua_type() -> String {
        "string".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        game.scripts.lua.heap.string(self)
    }
}

impl IntoScript for String {
    fn lua_type() -> String {
        "string".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        self.as_str().into_script(game)
    }
}

impl<const N: usize> IntoScript for Record<N> {
    fn lua_type() -> String {
        "table".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        let heap = &mut game.scripts.lua.heap;
        let table = heap.new_table();
        self.0.into_iter().for_each(|(name, value)| heap.set_field(table, name, value));
        table.into()
    }
}

impl IntoScript for Bytes {
    fn lua_type() -> String {
        "string".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        game.scripts.lua.heap.string(self.0)
    }
}

impl IntoScript for Function {
    fn lua_type() -> String {
        "function".into()
    }

    fn into_script(self, _: &mut Game) -> Value {
        self.0
    }
}

impl IntoScript for Value {
    fn into_script(self, _: &mut Game) -> Value {
        self
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    fn lua_type() -> String {
        format!("{}?", T::lua_type().trim_end_matches('?'))
    }

    #[inline]
    fn into_script(self, game: &mut Game) -> Value {
        self.map_or(Value::NIL, |value| value.into_script(game))
    }
}

impl<T: IntoScript> IntoResults for T {
    fn lua_types() -> Vec<String> {
        vec![T::lua_type()]
    }

    #[inline]
    fn into_results(self, game: &mut Game) -> Values {
        Values::from_buf_and_len([self.into_script(game); 4], 1)
    }
}

impl<T: IntoScript> IntoResults for Vec<T> {
    fn lua_types() -> Vec<String> {
        vec![format!("{}...", T::lua_type())]
    }

    fn into_results(self, game: &mut Game) -> Values {
        self.into_iter().map(|value| value.into_script(game)).collect()
    }
}

impl IntoResults for () {
    fn lua_types() -> Vec<String> {
        Vec::new()
    }

    fn into_results(self, _: &mut Game) -> Values {
        Values::new()
    }
}

macro_rules! tuples {
    ($(($($kind:ident $place:tt),+))+) => {$(
        impl<$($kind: IntoScript),+> IntoResults for ($($kind,)+) {
            fn lua_types() -> Vec<String> {
                vec![$($kind::lua_type()),+]
            }

            fn into_results(self, game: &mut Game) -> Values {
                Values::from_slice(&[$(self.$place.into_script(game)),+])
            }
        }
    )+};
}

tuples! { (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) }

/// A map's number, as `gamemap` has it.
pub(super) fn map_number(name: &str) -> u16 {
    name.parse().map_or(1, MapName::number)
}
