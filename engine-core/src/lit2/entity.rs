//! Lights as Quake's tools describe them: a list of keys and values.

use std::collections::BTreeMap;

use super::{EntityError, EntityFile};

/// A set of keys with text for values. Keys are the same in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entity(BTreeMap<Box<str>, Box<str>>);

impl Entity {
    /// Reads a `.ent` file. Gives each entity with the line on which it starts.
    pub fn parse_all(text: &[u8]) -> Result<Vec<(u32, Self)>, EntityError> {
        let file = EntityFile::parse(text)?;
        Ok(file.blocks().iter().map(|block| (block.line, block.entity.clone())).collect())
    }

    /// The value of `key`, which must be in lower case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(AsRef::as_ref)
    }

    /// Adds a key, or replaces its value.
    pub fn set(&mut self, key: &str, value: &str) {
        self.0.insert(key.to_ascii_lowercase().into(), value.into());
    }

    /// Takes out `key`, which must be in lower case, and returns its value.
    pub fn remove(&mut self, key: &str) -> Option<Box<str>> {
        self.0.remove(key)
    }

    /// A key and its value as a file has them.
    pub fn spell_field(key: &str, value: &str) -> String {
        format!("\"{}\" \"{}\"", Self::quotable(key), Self::quotable(value))
    }

    /// The format has no way to write a quote or a line break.
    pub(super) fn quotable(text: &str) -> String {
        text.replace(['"', '\n'], " ")
    }

    /// The keys, in lower case and in order, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), value.as_ref()))
    }
}
