//! Reading a `.ent` file, and editing it without disturbing its comments or its layout.

use std::ops::Range;

use super::Entity;
use crate::text::{Token, Tokens, is_utf16};

const MAX_ENTITIES: usize = 65536;

/// Why a `.ent` file could not be read. The caller adds its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct EntityError {
    line: u32,
    problem: &'static str,
}

/// The text of a `.ent` file, and where each of its entities is.
#[derive(Clone, Debug)]
pub struct EntityFile<'a> {
    text: &'a [u8],
    blocks: Vec<EntityBlock>,
}

/// One entity of a file.
#[derive(Clone, Debug)]
pub struct EntityBlock {
    /// The line on which it starts.
    pub line: u32,
    /// The entity's keys and values.
    pub entity: Entity,
    /// Its bytes, from brace to brace.
    span: Range<usize>,
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
struct Field {
    key: String,
    line: u32,
    /// The bytes between the value's quotes.
    value: Range<usize>,
}

impl EntityBlock {
    /// The line that `key` is on, if it has that key.
    pub fn line_of(&self, key: &str) -> Option<u32> {
        self.field(key).map(|field| field.line)
    }

    fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().rfind(|field| field.key.eq_ignore_ascii_case(key))
    }
}

impl<'a> EntityFile<'a> {
    /// Reads a file.
    pub fn parse(text: &'a [u8]) -> Result<Self, EntityError> {
        if is_utf16(text) {
            let problem = "the text is saved as UTF-16; save it as UTF-8";
            return Err(EntityError { line: 1, problem });
        }
        let (mut tokens, mut file) = (Tokens::new(text), Self { text, blocks: Vec::new() });
        while let Some(opener @ Token { line, .. }) = tokens.next() {
            if !opener.is("{") {
                return Err(EntityError { line, problem: "expected `{`" });
            }
            if file.blocks.len() == MAX_ENTITIES {
                return Err(EntityError { line, problem: "the limit is 65536 entities" });
            }
            file.blocks.push(file.block(&mut tokens, opener)?);
        }
        Ok(file)
    }

    fn block(&self, tokens: &mut Tokens, opener: Token) -> Result<EntityBlock, EntityError> {
        let (line, mut entity, mut fields) = (opener.line, Entity::default(), Vec::new());
        loop {
            let unclosed = EntityError { line, problem: "this entity has no closing brace" };
            let key = tokens.next().filter(|key| !key.is("{")).ok_or(unclosed)?;
            if key.is("}") {
                let span = self.span_of(opener).start..self.span_of(key).end;
                return Ok(EntityBlock { line, entity, span, fields });
            }
            // A line break between quotes means that one of them is missing.
            let is_sound = |text: &Token| text.quoted && !text.bytes.contains(&b'\n');
            let value = tokens.next().filter(|value| is_sound(&key) && is_sound(value));
            let problem = "expected a key and a value, each in quotes";
            let value = value.ok_or(EntityError { line: key.line, problem })?;
            entity.set(&key.text(), &value.text());
            fields.push(Field {
                key: key.text().into(),
                line: key.line,
                value: self.span_of(value),
            });
        }
    }

    fn span_of(&self, token: Token) -> Range<usize> {
        let start = token.bytes.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        start..start.wrapping_add(token.bytes.len())
    }

    /// Its entities, in order.
    pub fn blocks(&self) -> &[EntityBlock] {
        &self.blocks
    }

    /// The text with one more entity at its end.
    pub fn with_entity(&self, fields: &[(&str, &str)]) -> Vec<u8> {
        let pairs = fields.iter().map(|(key, value)| Entity::spell_field(key, value));
        let lines = ["{".to_owned()].into_iter().chain(pairs).chain(["}".to_owned()]);
        let is_mid_line = self.text.last().is_some_and(|&last| last != b'\n');
        let start = if is_mid_line { self.line_ending() } else { "" };
        let added = String::from_iter(lines.map(|line| line + self.line_ending()));
        [self.text, start.as_bytes(), added.as_bytes()].concat()
    }

    /// The text with a key of the entity at `index` changed, or added.
    pub fn with_value(&self, index: usize, key: &str, value: &str) -> Vec<u8> {
        let block = &self.blocks[index];
        if let Some(field) = block.field(key) {
            return self.replacing(field.value.clone(), &Entity::quotable(value));
        }
        let (closer, field) = (block.span.end - 1, Entity::spell_field(key, value));
        match self.indented_from(closer) {
            Some(start) => self.replacing(start..start, &(field + self.line_ending())),
            None => self.replacing(closer..closer, &(field + " ")),
        }
    }

    /// The text without the entity at `index`.
    pub fn without_entity(&self, index: usize) -> Vec<u8> {
        let span = self.blocks[index].span.clone();
        let rest = self.text[span.end..].split_inclusive(|&byte| byte == b'\n').next();
        let blank = rest.filter(|rest| rest.trim_ascii().is_empty());
        let whole_lines = self.indented_from(span.start).zip(blank);
        self.replacing(
            whole_lines.map_or(span.clone(), |(start, blank)| start..span.end + blank.len()),
            "",
        )
    }

    /// The start of the line that the byte at `place` is on, if nothing but space comes before it.
    fn indented_from(&self, place: usize) -> Option<usize> {
        let before = self.text[..place].rsplit(|&byte| byte == b'\n').next()?;
        before.trim_ascii().is_empty().then(|| place - before.len())
    }

    fn replacing(&self, span: Range<usize>, with: &str) -> Vec<u8> {
        [&self.text[..span.start], with.as_bytes(), &self.text[span.end..]].concat()
    }

    fn line_ending(&self) -> &'static str {
        if self.text.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TEXT: &str = "// Hall\r\n{\r\n\"Light\" \"20\" // dim\r\n}\r\n{ \"a\" \"\" } // one line";

    fn edited(edit: impl FnOnce(EntityFile) -> Vec<u8>) -> String {
        String::from_utf8(edit(EntityFile::parse(TEXT.as_bytes()).unwrap())).unwrap()
    }

    #[test]
    fn an_edit_keeps_comments_layout_and_line_endings() {
        assert_eq!(edited(|it| it.with_value(0, "light", "300")), TEXT.replace("20", "300"));
        let added = TEXT.replace("dim\r\n", "dim\r\n\"wait\" \"2\"\r\n");
        assert_eq!(edited(|it| it.with_value(0, "wait", "2")), added);
        let inline = TEXT.replace("\"\" }", "\"\" \"b\" \"x y\" }");
        assert_eq!(edited(|it| it.with_value(1, "b", "x\"y")), inline);
        assert_eq!(edited(|it| it.without_entity(0)), "// Hall\r\n{ \"a\" \"\" } // one line");
        let longer = format!("{TEXT}\r\n{{\r\n\"b\" \"1\"\r\n}}\r\n");
        assert_eq!(edited(|it| it.with_entity(&[("b", "1")])), longer);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_edit_changes_one_entity_and_no_other(
            text in r#"((\{( |\n|//c\n)("[ab]" "[xy]?"( |\n|//c\n))*\})( |\n|//c\n)?){1,4}"#,
            index in 0..4_usize,
        ) {
            let entities = |text: &[u8]| Vec::from_iter(Entity::parse_all(text).unwrap().into_iter().map(|it| it.1));
            let (file, mut expected) = (EntityFile::parse(text.as_bytes()).unwrap(), entities(text.as_bytes()));
            let index = index % expected.len();

            expected[index].set("a", "z");
            prop_assert_eq!(&entities(&file.with_value(index, "a", "z")), &expected);
            expected.remove(index);
            prop_assert_eq!(entities(&file.without_entity(index)), expected);
        }
    }
}
