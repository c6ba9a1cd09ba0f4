//! Conversions between the engine's values and Lua's.

use engine_core::archive::MapName;
use engine_core::level::{FofFlags, LineFlags, SectorEffects, SectorFlags, SlopeFlags, ThingFlags};
use engine_core::math::Angle;
use engine_core::world::{Modes, SpriteNumber, Status};
use mlua::{BString, Function, MultiValue, Result, Table, Value};

use super::context::{Context, fail};
use crate::definitions::Frame;
use crate::player::{Buttons, PlayerFlags, Shield};
use crate::soc::{Raw, raw};

/// A value that a script can pass in.
pub(super) trait FromScript: Sized {
    /// Whether a script may leave it out.
    const IS_OPTIONAL: bool = false;

    fn from_script(value: &Value, cx: &Context) -> Result<Self>;

    /// Takes the next of a function's arguments.
    fn from_arguments(arguments: &mut MultiValue, cx: &Context) -> Result<Self> {
        Self::from_script(&arguments.pop_front().unwrap_or(Value::Nil), cx)
    }
}

/// A value that a script can be given.
pub(super) trait IntoScript {
    fn into_script(self, cx: &Context) -> Result<Value>;
}

/// Any number of such values.
pub(super) trait IntoResults {
    fn into_results(self, cx: &Context) -> Result<MultiValue>;
}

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

fn expected<T>(kind: &str, value: &Value) -> Result<T> {
    let found = if value.is_integer() { "number" } else { value.type_name() };
    fail(format!("{kind} expected, got {found}"))
}

impl<T: Raw> FromScript for T {
    #[inline]
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        let number = match value {
            Value::Integer(number) => Some(*number as i32),
            Value::Number(number) => Some(*number as i32),
            Value::String(_) => cx.runtime.bridge("to_integer", value)?,
            _ => None,
        };
        number.map_or_else(|| expected("number", value), |number| Ok(T::from_raw(number)))
    }
}

impl<T: Raw> IntoScript for T {
    #[inline]
    fn into_script(self, _: &Context) -> Result<Value> {
        Ok(Value::Integer(self.to_raw().into()))
    }
}

/// Whether the dialect takes a value for true.
pub(super) fn is_true(value: &Value) -> bool {
    !matches!(value, Value::Nil | Value::Boolean(false) | Value::Integer(0))
}

impl FromScript for bool {
    const IS_OPTIONAL: bool = true;

    fn from_script(value: &Value, _: &Context) -> Result<Self> {
        Ok(is_true(value))
    }
}

impl FromScript for BString {
    fn from_script(value: &Value, _: &Context) -> Result<Self> {
        match value {
            Value::String(text) => Ok(text.as_bytes().to_vec().into()),
            Value::Integer(number) => Ok(number.to_string().into()),
            _ => expected("string", value),
        }
    }
}

impl FromScript for String {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        Ok(BString::from_script(value, cx)?.to_string())
    }
}

impl FromScript for Function {
    fn from_script(value: &Value, _: &Context) -> Result<Self> {
        value.as_function().cloned().map_or_else(|| expected("function", value), Ok)
    }
}

impl FromScript for Table {
    fn from_script(value: &Value, _: &Context) -> Result<Self> {
        value.as_table().cloned().map_or_else(|| expected("table", value), Ok)
    }
}

impl FromScript for Value {
    const IS_OPTIONAL: bool = true;

    fn from_script(value: &Value, _: &Context) -> Result<Self> {
        Ok(value.clone())
    }
}

impl<T: FromScript> FromScript for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        (!value.is_nil()).then(|| T::from_script(value, cx)).transpose()
    }
}

/// As an argument, all the remaining ones.
impl<T: FromScript> FromScript for Vec<T> {
    const IS_OPTIONAL: bool = true;

    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        let table = Table::from_script(value, cx)?;
        table.sequence_values().map(|element| T::from_script(&element?, cx)).collect()
    }

    fn from_arguments(arguments: &mut MultiValue, cx: &Context) -> Result<Self> {
        arguments.drain(..).map(|argument| T::from_script(&argument, cx)).collect()
    }
}

impl IntoScript for bool {
    fn into_script(self, _: &Context) -> Result<Value> {
        Ok(Value::Boolean(self))
    }
}

impl IntoScript for &str {
    fn into_script(self, cx: &Context) -> Result<Value> {
        cx.lua().create_string(self).map(Value::String)
    }
}

impl IntoScript for String {
    fn into_script(self, cx: &Context) -> Result<Value> {
        self.as_str().into_script(cx)
    }
}

impl IntoScript for Value {
    fn into_script(self, _: &Context) -> Result<Value> {
        Ok(self)
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    fn into_script(self, cx: &Context) -> Result<Value> {
        self.map_or(Ok(Value::Nil), |value| value.into_script(cx))
    }
}

impl<T: IntoScript> IntoResults for T {
    fn into_results(self, cx: &Context) -> Result<MultiValue> {
        (self,).into_results(cx)
    }
}

impl<T: IntoScript> IntoResults for Vec<T> {
    fn into_results(self, cx: &Context) -> Result<MultiValue> {
        self.into_iter().map(|value| value.into_script(cx)).collect()
    }
}

impl IntoResults for () {
    fn into_results(self, _: &Context) -> Result<MultiValue> {
        Ok(MultiValue::new())
    }
}

macro_rules! tuples {
    ($(($($kind:ident $place:tt),+))+) => {$(
        impl<$($kind: IntoScript),+> IntoResults for ($($kind,)+) {
            fn into_results(self, cx: &Context) -> Result<MultiValue> {
                Ok(MultiValue::from_iter([$(self.$place.into_script(cx)?),+]))
            }
        }
    )+};
}

tuples! { (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) }

/// A map's number, as `gamemap` has it.
pub(super) fn map_number(name: &str) -> u16 {
    name.parse().map_or(1, MapName::number)
}
