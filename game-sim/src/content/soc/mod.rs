//! SOC: the text format in which mods define object types, states, sounds, lights and prompts.
//!
//! Every fault is only a warning. Level headers are read by `engine_core`, when a map loads.

mod constants;
mod emblems;
mod fields;
mod lights;
mod prompts;

#[cfg(test)]
mod tests;

use engine_core::load::soc::{SocLine, SocReader};
use engine_core::table::Id;
use engine_core::world::{SpriteNumber, StateId, TypeId};

use self::fields::Referent;
use super::definitions::Definitions;
use super::definitions::ids::SoundId;
use super::definitions::registry::Registry;
use super::definitions::state::Frame;
use crate::content::support;

pub(crate) use constants::{MAX_COLOURS, MAX_STATES, MAX_TYPES, frame_letter};
pub(crate) use fields::{Raw, TYPE_FIELDS, raw};

/// What went wrong with one line.
pub(super) type Outcome<T = ()> = Result<T, String>;

/// Applies a text to the definitions, and reports each fault with its line.
pub(crate) fn apply(
    definitions: &mut Definitions,
    text: &str,
    report: &mut dyn FnMut(usize, String),
) {
    let text = text.replace('\r', "");
    let (reader, lines) = (SocReader::new(&text), text.lines().collect());
    let mut soc = Soc {
        definitions,
        reader,
        lines,
        line: 0,
        skipping: None,
        lights_used: Vec::new(),
        report,
    };
    while let Some(line) = soc.reader.next() {
        soc.line = line.number;
        if let Err(fault) = soc.block(line) {
            soc.warn(fault);
        }
    }
    soc.warn_of_missing_lights();
}

/// A block that has had its warning, and that the next line may still belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skipping {
    /// It ends at an empty line or, as in SRB2, at any known heading.
    Unknown,
    /// Its scenes follow as blocks of their own.
    Cutscene,
}

pub(super) struct Soc<'a> {
    definitions: &'a mut Definitions,
    reader: SocReader<'a>,
    /// The lines with their comments.
    lines: Vec<&'a str>,
    line: usize,
    skipping: Option<Skipping>,
    /// The lights that sprites have been given, each after its line.
    lights_used: Vec<(usize, u8)>,
    report: &'a mut dyn FnMut(usize, String),
}

impl Soc<'_> {
    fn warn(&mut self, fault: String) {
        (self.report)(self.line, fault);
    }

    fn block(&mut self, heading: SocLine) -> Outcome {
        let mut words = heading.text.split_whitespace().map(str::to_ascii_uppercase);
        let (kind, name) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let skipping = self.skipping.take();
        match kind.as_str() {
            "" => self.skipping = skipping.filter(|&block| block == Skipping::Cutscene),
            "SRB2" => {}
            "SCENE" if skipping == Some(Skipping::Cutscene) => {
                self.skipping = skipping;
                self.skip_body();
            }
            "FREESLOT" => self.free_slots(),
            "PROMPT" => self.prompt(leading_number(&name)),
            "LEVEL" => self.reader.body().for_each(drop),
            "OBJECT" | "THING" | "MOBJ" => {
                let id = self.subject(|all| existing(&all.types, "MT_", &name))?;
                self.fields(|soc, key, value| soc.set_type(id, key, value));
            }
            "STATE" | "FRAME" => {
                let id = self.subject(|all| existing(&all.states, "S_", &name))?;
                self.fields(|soc, key, value| soc.set_state(id, key, value));
            }
            "SOUND" => {
                let id = self.subject(|all| existing(&all.sounds, "SFX_", &name))?;
                self.fields(|soc, key, value| soc.set_sound(id, key, value));
            }
            "EMBLEM" => self.emblem(&name)?,
            "LIGHT" => self.light(leading_number(&name))?,
            "SPRITE" | "SPRITEINFO" => {
                let id = self.subject(|all| existing(&all.sprites, "SPR_", &name))?;
                self.sprite(id);
            }
            _ if support::has(support::Kind::SocBlock, support::Status::Missing, &kind) => {
                if kind != "CLEAR" {
                    self.skip_body();
                }
                self.skipping = (kind == "CUTSCENE").then_some(Skipping::Cutscene);
                return Err(support::gap(&format!("the {kind} block")));
            }
            _ => {
                self.skipping = Some(Skipping::Unknown);
                if skipping != self.skipping {
                    let word = heading.text.split_whitespace().next().unwrap_or_default();
                    return Err(format!("'{word:.40}' starts no known block"));
                }
            }
        }
        Ok(())
    }

    /// Passes over the rest of a block, whose texts may have empty lines in them.
    fn skip_body(&mut self) {
        while let Some(line) = self.reader.next().filter(|line| !line.text.is_empty()) {
            let key = line.field().unwrap_or_default().0.to_ascii_lowercase();
            if matches!(key.as_str(), "playertext" | "scenetext") {
                self.text_from(line.number);
            }
        }
    }

    /// What a block is about. If that does not exist, the block is skipped.
    fn subject<I>(&mut self, find: impl FnOnce(&Definitions) -> Outcome<I>) -> Outcome<I> {
        find(self.definitions).inspect_err(|_| self.reader.body().for_each(drop))
    }

    fn free_slots(&mut self) {
        for line in Vec::from_iter(self.reader.body()) {
            self.line = line.number;
            let name = line.text.split([' ', '\t']).next().unwrap_or_default().to_ascii_uppercase();
            match self.definitions.free_slot(&name) {
                Ok(Some(_)) => {}
                _ if name.is_empty() => {}
                Ok(None) => self.warn(format!("'{name}' is of no kind that has free slots")),
                Err(fault) => self.warn(fault),
            }
        }
    }

    /// Reads `Key = value` lines. The key runs up to the first space, so a line with no space,
    /// or with nothing else, ends the block.
    fn fields(&mut self, mut set: impl FnMut(&mut Self, &str, &str) -> Outcome) {
        while let Some(line) = self.reader.next() {
            self.line = line.number;
            let (key, rest) = line.text.trim_start_matches(' ').split_once(' ').unwrap_or_default();
            let value = rest.trim_start_matches([' ', '=']).trim_end();
            if value.is_empty() {
                if !line.text.trim().is_empty() {
                    self.warn("this line ends its block: write it as 'Key = value'".to_owned());
                }
                return;
            }
            if let Err(fault) = set(self, &key.to_ascii_lowercase(), value) {
                self.warn(fault);
            }
        }
    }

    fn set_type(&mut self, id: TypeId, key: &str, value: &str) -> Outcome {
        let name = if key == "mapthingnum" { "doomednum" } else { key };
        let field =
            TYPE_FIELDS.iter().find(|field| field.name == name).ok_or_else(|| unknown(key))?;
        let number = match field.refers {
            _ if name == "doomednum" => leading_number(value),
            Referent::Nothing => self.expression(value),
            Referent::State => self.entry(|all| &all.states, "S_", value).to_raw(),
            Referent::Sound => self.entry(|all| &all.sounds, "SFX_", value).to_raw(),
        };
        (field.set)(&mut self.definitions.types[id], number);
        Ok(())
    }

    fn set_state(&mut self, id: StateId, key: &str, value: &str) -> Outcome {
        let mut state = self.definitions.states[id].clone();
        match key {
            "spritename" | "spritenumber" => {
                state.sprite = self.entry::<SpriteNumber, _>(|all| &all.sprites, "SPR_", value);
            }
            "spriteframe" | "spritesubnumber" => {
                state.frame = Frame::from_bits_retain(self.expression(value) as u32);
            }
            "duration" => state.tics = self.expression(value),
            "var1" => state.args[0] = self.expression(value),
            "var2" => state.args[1] = self.expression(value),
            "next" => state.next = self.entry(|all| &all.states, "S_", value),
            "action" if first_word(value) == "NONE" => state.action = None,
            "action" => {
                let name = first_word(value);
                let found =
                    name.strip_prefix("A_").and_then(|name| self.definitions.actions.find(name));
                let action = found.ok_or_else(|| format!("there is no action {value}"))?;
                if self.definitions.actions[action].is_none() {
                    self.warn(format!("the action {value} is not supported"));
                }
                state.action = Some(action);
            }
            _ => return Err(unknown(key)),
        }
        self.definitions.states[id] = state;
        Ok(())
    }

    fn set_sound(&mut self, id: SoundId, key: &str, value: &str) -> Outcome {
        let sound = &mut self.definitions.sounds[id];
        match key {
            "singular" => sound.is_singular = leading_number(value) != 0,
            "priority" => sound.priority = leading_number(value),
            "flags" => sound.flags = leading_number(value),
            "caption" | "description" => sound.caption = value.to_owned(),
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    /// The entry that a value names, or else entry 0.
    fn entry<I: Id, T: Clone + Default>(
        &mut self,
        registry: fn(&Definitions) -> &Registry<I, T>,
        prefix: &str,
        value: &str,
    ) -> I {
        existing(registry(self.definitions), prefix, &first_word(value)).unwrap_or_else(|fault| {
            self.warn(fault);
            I::from_index(0)
        })
    }

    fn expression(&mut self, value: &str) -> i32 {
        let text = first_word(value);
        self.definitions.evaluate(&text).unwrap_or_else(|| {
            self.warn(format!("'{text}' is not an expression over known constants, so it is 0"));
            0
        })
    }
}

/// A value in upper case, up to its first space: `2 * TICRATE` is 2.
fn first_word(value: &str) -> String {
    value.split([' ', '=']).next().unwrap_or_default().trim_end().to_ascii_uppercase()
}

pub(super) fn leading_number(value: &str) -> i32 {
    let is_part =
        |&(place, letter): &(usize, char)| letter.is_ascii_digit() || (place, letter) == (0, '-');
    value[..value.char_indices().take_while(is_part).count()].parse().unwrap_or(0)
}

/// The entry with a number, or with a name that may lack its prefix.
fn existing<I: Id, T: Clone + Default>(
    registry: &Registry<I, T>,
    prefix: &str,
    name: &str,
) -> Outcome<I> {
    let name = name.strip_prefix(prefix).unwrap_or(name);
    let number = name.parse().ok().filter(|&index: &usize| index < registry.entries().len());
    (registry.find(name).or(number.map(I::from_index)))
        .ok_or_else(|| format!("there is no {prefix}{name}"))
}

pub(super) fn unknown(key: &str) -> String {
    format!("'{key}' is not a field of this block")
}
