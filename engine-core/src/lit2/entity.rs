//! Lights as Quake's tools describe them: a list of keys and values.

use std::collections::BTreeMap;

use crate::text::{Token, Tokens, is_utf16};

const MAX_ENTITIES: usize = 65536;

/// A set of keys with text for values. Keys are the same in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entity(BTreeMap<Box<str>, Box<str>>);

/// Why a `.ent` file could not be read. The caller adds its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct EntityError {
    line: u32,
    problem: &'static str,
}

impl Entity {
    /// Reads a `.ent` file. Gives each entity with the line on which it starts.
    pub fn parse_all(text: &[u8]) -> Result<Vec<(u32, Self)>, EntityError> {
        if is_utf16(text) {
            return Err(EntityError {
                line: 1,
                problem: "the text is saved as UTF-16; save it as UTF-8",
            });
        }
        let (mut tokens, mut entities) = (Tokens::new(text), Vec::new());
        while let Some(opener) = tokens.next() {
            if !opener.is("{") {
                return Err(EntityError { line: opener.line, problem: "expected `{`" });
            }
            if entities.len() == MAX_ENTITIES {
                return Err(EntityError {
                    line: opener.line,
                    problem: "the limit is 65536 entities",
                });
            }
            entities.push((opener.line, Self::parse(&mut tokens, opener.line)?));
        }
        Ok(entities)
    }

    fn parse(tokens: &mut Tokens, line: u32) -> Result<Self, EntityError> {
        let mut entity = Self::default();
        while !tokens.accept("}") {
            let unclosed = EntityError { line, problem: "this entity has no closing brace" };
            let key = tokens.next().filter(|key| !key.is("{")).ok_or(unclosed)?;
            // A line break between quotes means that one of them is missing.
            let is_sound = |text: &Token| text.quoted && !text.bytes.contains(&b'\n');
            let value = tokens.next().filter(|value| is_sound(&key) && is_sound(value));
            let problem = "expected a key and a value, each in quotes";
            let value = value.ok_or(EntityError { line: key.line, problem })?;
            entity.set(&key.text(), &value.text());
        }
        Ok(entity)
    }

    /// The value of `key`, which must be in lower case.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(AsRef::as_ref)
    }

    /// Adds a key, or replaces its value.
    pub fn set(&mut self, key: &str, value: &str) {
        self.0.insert(key.to_ascii_lowercase().into(), value.into());
    }

    /// The keys, in lower case and in order, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_ref(), value.as_ref()))
    }
}
