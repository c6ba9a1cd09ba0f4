//! Strings, which are bytes. Each is stored once, so they are equal if their ids are.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::arena::Arena;
use super::value::{StringId, Value};

/// What a string takes beside its bytes.
const OVERHEAD: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Strings {
    texts: Arena<Text>,
    values: HashMap<Rc<[u8]>, Value, FixedState>,
}

#[derive(Clone, Default, Hash)]
struct Text {
    /// Bytes never change, so copies of the heap share them.
    bytes: Option<Rc<[u8]>>,
    /// Whether code or the host refers to it, so that it is never collected.
    is_permanent: bool,
}

impl Strings {
    #[inline]
    pub fn bytes(&self, id: StringId) -> &[u8] {
        self.texts.slots[id.0 as usize].bytes.as_deref().unwrap_or_default()
    }

    /// The bytes, to keep while the heap changes.
    pub fn shared(&self, id: StringId) -> Rc<[u8]> {
        self.texts.slots[id.0 as usize].bytes.clone().unwrap_or_default()
    }

    pub fn find(&self, bytes: &[u8]) -> Option<Value> {
        self.values.get(bytes).copied()
    }

    /// The string with these bytes, and the memory that it has added.
    pub fn intern(&mut self, bytes: &[u8]) -> (Value, usize) {
        if let Some(value) = self.find(bytes) {
            return (value, 0);
        }
        let shared = Rc::<[u8]>::from(bytes);
        let id = self.texts.add(Text { bytes: Some(shared.clone()), is_permanent: false });
        let value = Value::string(StringId(id), table_hash(bytes));
        self.values.insert(shared, value);
        (value, OVERHEAD + bytes.len())
    }

    pub fn make_permanent(&mut self, string: Value) {
        self.texts.slots[string.payload() as usize].is_permanent = true;
    }

    pub fn unused_bytes(&self) -> usize {
        self.texts.unused_bytes()
            + (self.values.capacity() - self.values.len()) * size_of::<(Rc<[u8]>, Value)>()
    }

    /// The marks that a collection starts with.
    pub fn permanent_marks(&self) -> Vec<bool> {
        self.texts.slots.iter().map(|text| text.is_permanent).collect()
    }

    /// Frees the strings that are not marked, and returns the memory that the rest take.
    pub fn sweep(&mut self, marks: &[bool]) -> usize {
        self.texts.sweep(marks, |text| _ = text.bytes.map(|bytes| self.values.remove(&bytes)));
        self.values.keys().map(|bytes| OVERHEAD + bytes.len()).sum()
    }
}

impl Hash for Strings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.texts.hash(state);
    }
}

/// The hash that places a string in SRB2's tables. It samples at most 32 bytes, from the end.
fn table_hash(bytes: &[u8]) -> u32 {
    let samples = bytes.rchunks_exact(bytes.len() / 32 + 1).filter_map(<[u8]>::last);
    samples.fold(bytes.len() as u32, |hash, &byte| {
        hash ^ (hash << 5).wrapping_add(hash >> 2).wrapping_add(byte.into())
    })
}

/// The number that a string spells: blanks, a sign, decimal or hex digits, and blanks.
pub(super) fn parse_number(text: &[u8], base: u32) -> Option<i32> {
    let text = str::from_utf8(text).ok()?.trim_matches([' ', '\t', '\n', '\x0B', '\x0C', '\r']);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (digits, base) = match unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")) {
        Some(digits) if base == 10 || base == 16 => (digits, 16),
        _ => (unsigned, base),
    };
    let magnitude = digits.chars().try_fold(0_i32, |number, digit| {
        Some(number.wrapping_mul(base as i32).wrapping_add(digit.to_digit(base)? as i32))
    })?;
    let sign = if text.starts_with('-') { -1 } else { 1 };
    (!digits.is_empty()).then_some(magnitude.wrapping_mul(sign))
}
