//! The `Emblem`, `ExtraEmblem`, `Unlockable` and `Clear` blocks.

use std::str::FromStr;

use engine_core::load::soc::{is_on, map_number, store_text};

use super::{Outcome, Soc, leading_number, unknown, within};
use crate::content::pack::{Emblem, EmblemKind, ExtraEmblem, Unlockable, UnlockableKind};
use crate::definitions::colours;

pub(super) const MAX_EMBLEMS: i32 = 512;
pub(super) const MAX_EXTRA_EMBLEMS: i32 = 48;
const MAX_UNLOCKABLES: i32 = 80;

const NEEDS_GAME_DATA: &str = "this needs a MainCfg with GameData before it, in the same lump";

impl Soc<'_> {
    /// The number of a secret's block. One that the text may not define is skipped.
    pub(super) fn secret(&mut self, what: &str, number: i32, most: i32) -> Outcome<i32> {
        let may = self.may_change_secrets;
        self.subject(
            |_| if may { within(what, number, 1..=most) } else { Err(NEEDS_GAME_DATA.into()) },
        )
    }

    /// One with no number follows the last.
    pub(super) fn emblem(&mut self, name: Option<&str>) -> Outcome {
        let last = self.definitions.pack.emblems.last_key_value().map_or(0, |(&last, _)| last);
        let number = name.map_or(i32::from(last) + 1, leading_number);
        let number = self.secret("an emblem's number", number, MAX_EMBLEMS)?;
        let mut emblem = Emblem::default();
        self.assignments(|soc, key, value| soc.set_emblem(&mut emblem, key, value));
        let (picture, colour) = match emblem.kind {
            EmblemKind::Rings => ('R', colours::GOLD),
            EmblemKind::Score => ('S', colours::BROWN),
            EmblemKind::NightsGrade => ('S', colours::TEAL),
            EmblemKind::Time | EmblemKind::NightsTime => ('T', colours::GREY),
            EmblemKind::Global | EmblemKind::Skin | EmblemKind::Map => ('A', colours::BLUE),
        };
        emblem.picture = if emblem.picture == '\0' { picture } else { emblem.picture };
        emblem.colour = if emblem.colour == 0 { colour } else { emblem.colour };
        self.pack().emblems.insert(number as u16, emblem);
        Ok(())
    }

    fn set_emblem(&mut self, emblem: &mut Emblem, key: &str, value: &str) -> Outcome {
        let (word, number) = (value.to_ascii_uppercase(), leading_number(value));
        match key {
            "hint" => store_text(&mut emblem.hint, &value.replace('\\', "\n"), 109)?,
            "type" => {
                let kind = word.parse().ok().or(EmblemKind::from_repr(number as u8));
                emblem.kind = kind.ok_or_else(|| format!("{word} is no type of emblem"))?;
                is_known_type::<EmblemKind>(&word)?;
            }
            "mapnum" => emblem.map = map_number(&word) as u16,
            "tag" => emblem.tag = number as i16,
            "sprite" => emblem.picture = picture(&word)?,
            "color" => emblem.colour = self.expression(&word) as u16,
            // A skin's name is no expression, and no fault.
            "var" => {
                (emblem.value, emblem.written) =
                    (self.definitions.evaluate(&word).unwrap_or(0), word)
            }
            _ => return Err(unknown(key)),
        }
        Ok(())
    }

    pub(super) fn extra_emblem(&mut self, name: Option<&str>) -> Outcome {
        let last =
            self.definitions.pack.extra_emblems.last_key_value().map_or(0, |(&last, _)| last);
        let number = name.map_or(i32::from(last) + 1, leading_number);
        let number = self.secret("an extra emblem's number", number, MAX_EXTRA_EMBLEMS)?;
        let mut emblem = ExtraEmblem { picture: 'X', ..ExtraEmblem::default() };
        self.assignments(|soc, key, value| {
            match key {
                "name" => store_text(&mut emblem.name, value, 19)?,
                "objective" => store_text(&mut emblem.objective, value, 39)?,
                "conditionset" => emblem.conditions = leading_number(value) as u8,
                "showconditionset" => emblem.shown_by = leading_number(value) as u8,
                "sprite" => emblem.picture = picture(&value.to_ascii_uppercase())?,
                "color" => emblem.colour = soc.expression(value) as u16,
                _ => return Err(unknown(key)),
            }
            Ok(())
        });
        emblem.colour = if emblem.colour == 0 { colours::BLUE } else { emblem.colour };
        self.pack().extra_emblems.insert(number as u8, emblem);
        Ok(())
    }

    pub(super) fn unlockable(&mut self, name: &str) -> Outcome {
        let number =
            self.secret("an unlockable's number", leading_number(name), MAX_UNLOCKABLES)?;
        let mut unlockable = Unlockable::default();
        self.assignments(|_, key, value| set_unlockable(&mut unlockable, key, value));
        unlockable.objective.take_if(|text| text.starts_with('/'));
        self.pack().unlockables.insert(number as u8, unlockable);
        Ok(())
    }

    /// It is one line, and no block.
    pub(super) fn clear(&mut self, what: &str) -> Outcome {
        if !self.may_change_secrets {
            return Err(NEEDS_GAME_DATA.to_owned());
        }
        let pack = self.pack();
        match what {
            "UNLOCKABLES" => pack.unlockables.clear(),
            "EMBLEMS" => pack.emblems.clear(),
            "EXTRAEMBLEMS" => pack.extra_emblems.clear(),
            "CONDITIONSETS" => pack.condition_sets.clear(),
            "LEVELS" => {
                pack.headers.retain(|&map, _| map as i16 == pack.config.tutorial_map);
                pack.headers.insert(1, Default::default());
            }
            "ALL" => {
                let all = ["UNLOCKABLES", "EMBLEMS", "EXTRAEMBLEMS", "CONDITIONSETS", "LEVELS"];
                all.into_iter().try_for_each(|what| self.clear(what))?
            }
            _ => return Err(format!("there is nothing called {what:.40} to clear")),
        }
        Ok(())
    }
}

fn set_unlockable(unlockable: &mut Unlockable, key: &str, value: &str) -> Outcome {
    let (word, number) = (value.to_ascii_uppercase(), leading_number(value));
    match key {
        "name" => store_text(&mut unlockable.name, value, 63)?,
        "objective" => store_text(unlockable.objective.insert(String::new()), value, 63)?,
        "height" => unlockable.height = number as u16,
        "conditionset" => unlockable.conditions = number as u8,
        "showconditionset" => unlockable.shown_by = number as u8,
        "nocecho" => unlockable.is_quiet = is_on(value),
        "nochecklist" => unlockable.is_unlisted = is_on(value),
        "type" => {
            let kind = word.parse().ok().or(UnlockableKind::from_repr(number as i16));
            unlockable.kind = kind.unwrap_or(UnlockableKind::None);
            is_known_type::<UnlockableKind>(&word)?;
        }
        "var" => (unlockable.value, unlockable.written) = (map_number(&word) as i16, word),
        _ => return Err(unknown(key)),
    }
    Ok(())
}

/// As in SRB2, a misspelt name has been read as the number 0.
fn is_known_type<Kind: FromStr>(word: &str) -> Outcome {
    let is_name = word.starts_with(|letter: char| letter.is_ascii_alphabetic());
    match is_name && word.parse::<Kind>().is_err() {
        true => Err(format!("there is no type called {word:.40}, so it is read as 0")),
        false => Ok(()),
    }
}

/// A letter, or its place in the alphabet.
fn picture(word: &str) -> Outcome<char> {
    let numbered = || ('A'..='Z').nth(usize::try_from(leading_number(word)).ok()?.checked_sub(1)?);
    let letter = word.chars().next().filter(char::is_ascii_uppercase).or_else(numbered);
    letter.ok_or_else(|| "an emblem's sprite is from A to Z, or from 1 to 26".to_owned())
}
