//! One `key = value;` of a block.

use std::borrow::Cow;
use std::cell::Cell;

use crate::level::{Tag, Tags};
use crate::load::soc::leading_decimal;
use crate::load::textures::Name;
use crate::math::Fixed;

/// What a kind of block is read into.
pub(super) trait Block {
    /// The keys that it must have.
    const REQUIRED: &[&str] = &[];

    /// Takes in a field. Editors add keys of their own, so unknown ones are skipped.
    fn set(&mut self, field: &Field);
}

/// A block of an unknown kind.
impl Block for () {
    fn set(&mut self, _: &Field) {}
}

/// A value that does not suit its key reads as it does in SRB2, and is noted.
pub(super) struct Field<'a> {
    pub key: &'a [u8],
    value: &'a [u8],
    misread: Cell<bool>,
}

impl<'a> Field<'a> {
    pub fn new(key: &'a [u8], value: &'a [u8]) -> Self {
        Self { key, value, misread: Cell::new(false) }
    }

    pub fn was_misread(&self) -> bool {
        self.misread.get()
    }

    fn checked<T>(&self, value: Option<T>) -> Option<T> {
        self.require(value.is_some());
        value
    }

    fn require(&self, is_suitable: bool) {
        self.misread.set(self.misread.get() || !is_suitable);
    }

    pub fn int(&self) -> i32 {
        self.require(self.value.iter().skip(1).all(|&byte| byte.is_ascii_digit() || byte == b'.'));
        self.checked(leading_integer(self.value)).unwrap_or(0)
    }

    pub fn short(&self) -> i16 {
        self.int() as i16
    }

    /// A whole number of units.
    pub fn units(&self) -> Fixed {
        let units = self.int();
        self.require(i16::try_from(units).is_ok());
        Fixed::from_int(units)
    }

    pub fn float(&self) -> f64 {
        let number = str::from_utf8(self.value).ok().and_then(|text| text.parse().ok());
        let number = self.checked(number).unwrap_or_else(|| leading_decimal(&self.text()));
        self.checked(number.is_finite().then_some(number)).unwrap_or(0.0)
    }

    /// Single precision on the way is part of the format: geometry depends on that rounding.
    pub fn fixed(&self) -> Fixed {
        let number = self.float();
        self.require(i16::try_from(number as i32).is_ok());
        Fixed::from_f64((number as f32).into())
    }

    pub fn is_true(&self) -> bool {
        self.one_of(&[("true", true), ("false", false)]).unwrap_or(false)
    }

    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Option<T> {
        self.checked(look_up(choices, self.value))
    }

    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.value)
    }

    pub fn name(&self) -> Name {
        Name::new(self.value)
    }

    /// Takes in `id` or `moreids`.
    pub fn set_tags(&self, tags: &mut Tags) {
        match self.key {
            b"id" => tags.first = self.short(),
            b"moreids" => {
                let numbers = self.value.split(|&byte| byte == b' ').filter_map(leading_integer);
                tags.extend(numbers.map(|tag| tag as Tag));
            }
            _ => {}
        }
    }

    /// Takes in `arg0` to `arg9`, `stringarg0` or `stringarg1`.
    pub fn set_args(&self, numbers: &mut [i32; 10], strings: &mut [Option<Box<str>>; 2]) {
        if let Some(&[digit @ b'0'..=b'9']) = self.key.strip_prefix(b"arg") {
            numbers[usize::from(digit - b'0')] = self.int();
        } else if let Some(&[digit @ b'0'..=b'1']) = self.key.strip_prefix(b"stringarg") {
            strings[usize::from(digit - b'0')] = Some(String::from_utf8_lossy(self.value).into());
        }
    }

    /// Takes in one of a table of boolean keys.
    pub fn set_flag<F: bitflags::Flags + Copy>(&self, flags: &mut F, keys: &[(&str, F)]) {
        if let Some(flag) = look_up(keys, self.key) {
            flags.set(flag, self.is_true());
        }
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], name: &[u8]) -> Option<T> {
    table.iter().find(|entry| entry.0.as_bytes() == name).map(|entry| entry.1)
}

/// The digits before anything else, so that `12.75` is 12. It wraps.
fn leading_integer(text: &[u8]) -> Option<i32> {
    let (sign, rest) = match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit());
    let digits = digits.map(|digit| sign * i32::from(digit - b'0'));
    digits.reduce(|number, digit| number.wrapping_mul(10).wrapping_add(digit))
}
