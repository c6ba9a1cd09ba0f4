//! SOC: the text format in which mods define objects, maps' headers and all that makes a pack.
//!
//! Every fault is only a warning. `syntax` has the ways in which blocks' lines are written.

mod characters;
mod colours;
mod conditions;
mod config;
mod constants;
mod cutscenes;
mod fields;
mod free_slots;
mod game_types;
mod hud_items;
mod lights;
mod menus;
mod objects;
mod prompts;
mod secrets;
mod sprite_info;
mod syntax;

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::rc::Rc;

use engine_core::load::soc::{SocLine, SocReader, leading_number, unknown};
use engine_core::load::{header_number, read_header};
use engine_core::table::Id;

use super::definitions::Definitions;
use super::definitions::registry::Registry;
use super::pack::Pack;

pub(crate) use fields::{Raw, TYPE_FIELDS, raw};
pub(crate) use free_slots::{MAX_SOUNDS, MAX_SPRITES, MAX_STATES, MAX_TYPES};

/// What went wrong with one line.
pub(super) type Outcome<T = ()> = Result<T, String>;

/// The version of SRB2 that a text may say it is for.
const VERSION: i32 = 220;

/// Whose text it is. Only the game's own may change secrets without naming its `GameData`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    Game,
    Mod,
}

/// Applies a text to the definitions, and reports each fault with its line. It returns the names
/// of the console scripts that the text asks to have run.
pub(crate) fn apply(
    definitions: &mut Definitions,
    text: &str,
    author: Author,
    report: &mut dyn FnMut(usize, String),
) -> Vec<String> {
    let mut soc = Soc {
        definitions,
        reader: SocReader::new(text),
        line: 0,
        is_lost: false,
        may_change_secrets: author == Author::Game,
        lights_used: Vec::new(),
        console_scripts: Vec::new(),
        report,
    };
    while let Some(line) = soc.reader.find(|line| !line.is_comment()) {
        soc.line = line.number;
        if let Err(fault) = soc.block(&line) {
            soc.warn(fault);
        }
    }
    soc.warn_of_missing_lights();
    soc.console_scripts
}

pub(super) struct Soc<'a> {
    definitions: &'a mut Definitions,
    reader: SocReader<'a>,
    line: usize,
    /// Whether the last line started no block. A run of such lines gets one warning.
    is_lost: bool,
    may_change_secrets: bool,
    /// The lights that sprites have been given, each after its line.
    lights_used: Vec<(usize, u8)>,
    console_scripts: Vec<String>,
    report: &'a mut dyn FnMut(usize, String),
}

impl Soc<'_> {
    fn warn(&mut self, fault: String) {
        (self.report)(self.line, fault);
    }

    fn pack(&mut self) -> &mut Pack {
        Rc::make_mut(&mut self.definitions.pack)
    }

    fn block(&mut self, heading: &SocLine) -> Outcome {
        let (kind, name) = heading.heading();
        let was_lost = std::mem::take(&mut self.is_lost);
        match (kind.as_str(), name.as_deref()) {
            _ if heading.uncommented().trim().is_empty() => {}
            ("FREESLOT", _) => self.free_slots(),
            ("MAINCFG", _) => self.assignments(Self::set_config),
            ("WIPES", _) => self.assignments(Self::set_wipe),
            ("CHARACTER", name) => self.character(name.map_or(0, leading_number)),
            ("EMBLEM", name) => self.emblem(name)?,
            ("EXTRAEMBLEM", name) => self.extra_emblem(name)?,
            ("OBJECT" | "THING" | "MOBJ", Some(name)) => self.object_type(name)?,
            ("STATE" | "FRAME", Some(name)) => self.state(name)?,
            ("SOUND", Some(name)) => self.sound(name)?,
            ("SKINCOLOR" | "COLOR", Some(name)) => self.skin_colour(name)?,
            ("SPRITE2", Some(name)) => self.animation(name)?,
            ("LIGHT", Some(name)) => self.light(leading_number(name))?,
            ("SPRITE" | "SPRITEINFO", Some(name)) => self.sprite_info(name)?,
            ("SPRITE2INFO", Some(name)) => self.animation_info(name)?,
            ("HUDITEM", Some(name)) => self.hud_item(name)?,
            ("LEVEL", Some(name)) => self.level(name)?,
            ("GAMETYPE", Some(_)) => self.game_type(heading)?,
            ("CUTSCENE", Some(name)) => self.cutscene(name)?,
            ("PROMPT", Some(name)) => self.prompt(name)?,
            ("MENU", Some(name)) => self.menu(name)?,
            ("UNLOCKABLE", Some(name)) => self.unlockable(name)?,
            ("CONDITIONSET", Some(name)) => self.condition_set(name)?,
            ("CLEAR", Some(name)) => self.clear(name)?,
            ("SRB2", Some(name)) if leading_number(name) == VERSION => {}
            ("SRB2", Some(name)) => return Err(format!("this is for SRB2 {name}, not {VERSION}")),
            _ => {
                self.is_lost = true;
                if !was_lost {
                    return Err(format!(
                        "'{:.40}' starts no known block",
                        heading.uncommented().trim()
                    ));
                }
            }
        }
        Ok(())
    }

    /// What a block is about. If that does not exist, the block is skipped.
    fn subject<I>(&mut self, find: impl FnOnce(&Definitions) -> Outcome<I>) -> Outcome<I> {
        find(self.definitions).inspect_err(|_| self.reader.skip_block())
    }

    /// The number in a heading. If that is out of range, the block is skipped.
    fn numbered(&mut self, what: &str, name: &str, range: RangeInclusive<i32>) -> Outcome<i32> {
        self.subject(|_| within(what, leading_number(name), range))
    }

    fn level(&mut self, name: &str) -> Outcome {
        let map = self.subject(|_| header_number(name).ok_or(format!("there is no map {name}")))?;
        let evaluate = |text: &str| self.definitions.evaluate_as_written(text);
        let header = read_header(&mut self.reader, &evaluate, self.report);
        self.pack().headers.insert(map, header);
        Ok(())
    }

    /// The value of an expression in any letter case, or else 0.
    fn expression(&mut self, value: &str) -> i32 {
        self.expression_as_written(&value.to_ascii_uppercase())
    }

    fn expression_as_written(&mut self, text: &str) -> i32 {
        self.definitions.evaluate_as_written(text).unwrap_or_else(|| {
            self.warn(format!(
                "'{text:.80}' is not an expression over known constants, so it is 0"
            ));
            0
        })
    }
}

fn within(what: &str, number: i32, range: RangeInclusive<i32>) -> Outcome<i32> {
    let fault = || format!("{what} is from {} to {}, not {number}", range.start(), range.end());
    range.contains(&number).then_some(number).ok_or_else(fault)
}

/// The entry that has a name, which may lack its prefix, or that a number stands for. The number
/// may be that of a free slot.
fn slot<I: Id, T: Clone + Default>(
    registry: &Registry<I, T>,
    prefix: &str,
    name: &str,
    slots: usize,
) -> Outcome<I> {
    let (name, number) = (name.to_ascii_uppercase(), leading_number(name));
    if number != 0 || name.starts_with('0') {
        let what = format!("the number of an {prefix} entry");
        return within(&what, number, 0..=slots as i32 - 1).map(|it| I::from_index(it as usize));
    }
    let name = name.strip_prefix(prefix).unwrap_or(&name);
    registry.find(name).ok_or_else(|| format!("there is no {prefix}{name:.80}"))
}

/// Likewise, among the entries that have names.
fn existing<I: Id, T: Clone + Default>(
    registry: &Registry<I, T>,
    prefix: &str,
    name: &str,
) -> Outcome<I> {
    slot(registry, prefix, name, registry.named_count())
}
