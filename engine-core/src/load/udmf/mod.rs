//! Maps stored as UDMF text.

mod field;
mod line;
mod sector;
mod thing;

use std::borrow::Cow;
use std::fmt::Display;

use self::field::{Block, Field};
use self::sector::SectorDraft;
use super::error::{MapError, Warnings};
use super::limits;
use super::textures::{Name, SideNames, Textures};
use crate::level::{Level, Line, Side, Thing, Vertex};
use crate::table::{Id, Table};
use crate::text::{Token, Tokens};

/// Fills in the level's records, with their indices not yet checked.
pub(super) fn read(
    level: &mut Level,
    text: &[u8],
    textures: &mut Textures,
    warnings: &mut Warnings,
) -> Result<Vec<SideNames>, MapError> {
    let mut parser = Parser { tokens: Tokens::new(text), opened: None, warnings };
    parser.namespace()?;
    let mut side_names = Vec::new();
    while let Some(heading) = parser.heading() {
        match &*parser.lower_case(heading) {
            b"vertex" => push(&mut level.vertices, parser.block(heading, Vertex::default())?)?,
            b"linedef" => push(&mut level.lines, parser.block(heading, Line::default())?)?,
            b"thing" => push(&mut level.things, parser.block(heading, Thing::default())?)?,
            b"sidedef" => {
                let draft = (Side::default(), SideNames([Name::NONE; 3]));
                let (side, names) = parser.block(heading, draft)?;
                push(&mut level.sides, side)?;
                side_names.push(names);
            }
            b"sector" => {
                let draft = parser.block(heading, SectorDraft::default())?;
                let sector = draft.finish(level, textures, parser.warnings);
                push(&mut level.sectors, sector)?;
                limits::check(level.colormaps.len(), limits::COLORMAPS, "colormaps")?;
            }
            _ => parser.block(heading, ())?,
        }
    }
    Ok(side_names)
}

fn push<I: Id, T>(table: &mut Table<I, T>, entry: T) -> Result<(), MapError> {
    table.push(entry);
    limits::check(table.len(), limits::RECORDS, "blocks of one kind")
}

fn fault(line: u32, problem: impl Into<String>) -> MapError {
    MapError::Text { line, problem: problem.into() }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    /// The heading of a block that began where the one before should have ended.
    opened: Option<Token<'a>>,
    warnings: &'a mut Warnings,
}

impl<'a> Parser<'a> {
    /// Goes past the next block's opening brace. Fields outside a block mean nothing.
    fn heading(&mut self) -> Option<Token<'a>> {
        self.opened.take().or_else(|| {
            loop {
                let token = self.tokens.next()?;
                if token.is("}") {
                    self.warn(token.line, "`}` is out of place");
                } else if token.is("{") || self.tokens.accept("{") {
                    return Some(token);
                }
            }
        })
    }

    fn warn(&mut self, line: u32, problem: impl Display) {
        self.warnings.add(format_args!("TEXTMAP, line {line}: {problem}"));
    }

    fn namespace(&mut self) -> Result<(), MapError> {
        if !self.tokens.accept("namespace") {
            return Err(fault(self.tokens.line(), "the text must begin with `namespace`"));
        }
        if let Some(name) = self.tokens.next().filter(|name| name.bytes != b"srb2") {
            let name = format!("{:.40}", name.text());
            self.warnings.add(format_args!("TEXTMAP is for {name:?}, but is read as \"srb2\""));
        }
        Ok(())
    }

    /// UDMF allows any letter case in a key or heading, but SRB2 does not.
    #[inline]
    fn lower_case(&mut self, word: Token<'a>) -> Cow<'a, [u8]> {
        if !word.bytes.iter().any(u8::is_ascii_uppercase) {
            return word.bytes.into();
        }
        self.warn(word.line, format_args!("SRB2 needs {:.40} in lower case", word.text()));
        word.bytes.to_ascii_lowercase().into()
    }

    /// Reads fields up to the closing brace.
    fn block<B: Block>(&mut self, heading: Token, mut block: B) -> Result<B, MapError> {
        let in_block =
            |problem: &str| fault(heading.line, format!("this {:.40} {problem}", heading.text()));
        let mut found = 0_u32;
        loop {
            let key = self.tokens.next().ok_or_else(|| in_block("has no closing brace"))?;
            if key.is("}") {
                break;
            }
            let value = self.tokens.next().ok_or_else(|| in_block("has no closing brace"))?;
            if value.is("}") {
                self.warn(key.line, format_args!("{:.40} has no value", key.text()));
                break;
            } else if value.is("{") {
                let kind = heading.text();
                self.warn(heading.line, format_args!("this {kind:.40} has no closing brace"));
                self.opened = Some(key);
                break;
            } else if key.is(",") {
                self.warn(key.line, "the digits after `,` are dropped; a fraction follows a point");
            }
            let name = self.lower_case(key);
            let field = Field::new(&name, value.bytes);
            block.set(&field);
            if field.was_misread() {
                let value = format!("{:.40}", value.text());
                self.warn(key.line, format_args!("{} cannot be {value:?}", key.text()));
            }
            let required = B::REQUIRED.iter().position(|name| name.as_bytes() == field.key);
            found |= required.map_or(0, |index| 1 << index);
        }
        match B::REQUIRED.get(found.trailing_ones() as usize) {
            Some(missing) => Err(in_block(&format!("has no `{missing}`"))),
            None => Ok(block),
        }
    }
}
