//! The `Emblem` block.

use std::rc::Rc;

use engine_core::archive::MapName;

use super::{Outcome, Soc, first_word, leading_number, unknown};
use crate::definitions::{EMBLEM_KINDS, Emblem};

const MOST_EMBLEMS: i32 = 512;
const PICTURES: i32 = 26;

impl Soc<'_> {
    /// One with no number follows the last.
    pub(super) fn emblem(&mut self, name: &str) -> Outcome {
        let number = self.subject(|all| {
            let next = all.emblems.last_key_value().map_or(1, |(last, _)| last + 1);
            Some(if name.is_empty() { next } else { leading_number(name) })
                .filter(|number| (1..=MOST_EMBLEMS).contains(number))
                .ok_or_else(|| format!("an emblem's number is from 1 to {MOST_EMBLEMS}"))
        })?;
        let mut emblem = Emblem::default();
        self.fields(|soc, key, value| soc.set_emblem(&mut emblem, key, value));
        Rc::make_mut(&mut self.definitions.emblems).insert(number, emblem);
        Ok(())
    }

    fn set_emblem(&mut self, emblem: &mut Emblem, key: &str, value: &str) -> Outcome {
        let (word, number) = (first_word(value), leading_number(value));
        let letter = word.bytes().next().filter(u8::is_ascii_uppercase);
        match key {
            "type" => {
                emblem.kind =
                    EMBLEM_KINDS.iter().position(|&kind| kind == word).unwrap_or(number as usize)
            }
            "mapnum" if letter.is_some() => {
                emblem.map = format!("MAP{word}").parse().map_or(0, MapName::number)
            }
            "mapnum" => emblem.map = number as u16,
            "tag" => emblem.tag = number,
            "sprite" => match letter.map_or(number, |letter| i32::from(letter - b'A') + 1) {
                picture @ 1..=PICTURES => emblem.picture = picture as u8 - 1,
                _ => {
                    return Err(format!(
                        "an emblem's sprite is from A to Z, or from 1 to {PICTURES}"
                    ));
                }
            },
            "color" => emblem.colour = self.expression(value) as u16,
            "var" => emblem.detail = word,
            "hint" => {}
            _ => return Err(unknown(key)),
        }
        Ok(())
    }
}
