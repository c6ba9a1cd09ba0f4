//! Maps stored as UDMF text.

mod field;
mod line;
mod sector;
mod thing;

use std::borrow::Cow;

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
    let mut parser = Parser { tokens: Tokens::new(text), warnings };
    parser.namespace()?;
    let mut side_names = Vec::new();
    while let Some(heading) = parser.tokens.next() {
        let opener = parser.tokens.next().filter(|token| !token.is("}"));
        match opener {
            Some(brace) if brace.is("{") && !heading.is("}") => {}
            Some(_value) if !heading.is("{") && !heading.is("}") => continue,
            _ => {
                return Err(fault(
                    heading.line,
                    format!("`{:.40}` is out of place", heading.text()),
                ));
            }
        }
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
    warnings: &'a mut Warnings,
}

impl Parser<'_> {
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
    fn lower_case<'a>(&mut self, word: Token<'a>) -> Cow<'a, [u8]> {
        if !word.bytes.iter().any(u8::is_ascii_uppercase) {
            return word.bytes.into();
        }
        let (line, text) = (word.line, word.text());
        self.warnings
            .add(format_args!("TEXTMAP, line {line}: SRB2 needs {text:.40} in lower case"));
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
            if key.is(",") {
                return Err(fault(key.line, "`,` is out of place; a fraction follows a point"));
            }
            let value = self.tokens.next().filter(|value| !value.is("}"));
            let value = value.ok_or_else(|| fault(key.line, "a field here has no value"))?;
            if key.is("{") || value.is("{") {
                return Err(in_block("has no closing brace"));
            }
            let name = self.lower_case(key);
            let field = Field::new(&name, value.bytes);
            block.set(&field);
            if field.was_misread() {
                let (line, key, value) = (key.line, key.text(), format!("{:.40}", value.text()));
                self.warnings.add(format_args!("TEXTMAP, line {line}: {key} cannot be {value:?}"));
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
