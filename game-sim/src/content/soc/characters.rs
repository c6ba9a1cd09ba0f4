//! The `Character` block.

use engine_core::load::soc::{SocLine, store_text};

use super::syntax::after_equals;
use super::{Outcome, Soc, leading_number, unknown, within};
use crate::content::pack::Character;

const SLOTS: u16 = 768;
const MAX_LINES: usize = 20;
const LONGEST_TEXT: usize = 440;

/// Which slot a block is about.
#[derive(Clone, Copy)]
enum Slot {
    /// The heading's. The first key but `Status = 0` moves on to the next that is not enabled.
    Wanted(u16),
    Taken(u16),
}

impl Soc<'_> {
    pub(super) fn character(&mut self, number: i32) {
        let wanted = within("a character's number", number, 0..=i32::from(SLOTS) - 1);
        let mut slot =
            Slot::Wanted(wanted.map_err(|it| self.warn(it)).map_or(SLOTS, |it| it as u16));
        self.fields_with_text(|soc, key, word, line| {
            let is_disabling = key == "status" && leading_number(word) == 0;
            let number = match slot {
                Slot::Wanted(first) if !is_disabling => soc.take_character_slot(first),
                Slot::Wanted(number) | Slot::Taken(number) => number,
            };
            if !is_disabling {
                slot = Slot::Taken(number);
            }
            let mut character = soc.pack().characters.remove(&number).unwrap_or_default();
            let outcome = soc.set_character(&mut character, key, word, line);
            soc.pack().characters.extend((number < SLOTS).then_some((number, character)));
            outcome
        });
    }

    fn take_character_slot(&mut self, first: u16) -> u16 {
        let all = &mut self.pack().characters;
        let free = (first..SLOTS).find(|slot| all.get(slot).is_none_or(|it| !it.is_enabled));
        match free {
            Some(slot) => all.entry(slot).or_default().is_enabled = true,
            None => self.warn("there is no room for another character".to_owned()),
        }
        free.unwrap_or(SLOTS)
    }

    fn set_character(
        &mut self,
        it: &mut Character,
        key: &str,
        word: &str,
        line: &SocLine,
    ) -> Outcome {
        let word = &word.to_ascii_uppercase();
        match key {
            "status" => it.is_enabled = leading_number(word) != 0,
            "playertext" => {
                let text = self.text_from(line);
                let lines = String::from_iter(text.split_inclusive('\n').take(MAX_LINES));
                store_text(&mut it.text, lines.trim_end_matches('\n'), LONGEST_TEXT)?
            }
            "displayname" => {
                let name = after_equals(line).trim_end_matches('\n').replace('#', "\n");
                store_text(&mut it.display_name, &name, 16)?
            }
            "skinname" => {
                let names = word.to_ascii_lowercase();
                let mut names = names.splitn(2, '&').map(str::to_owned);
                (it.skin, it.bot_skin) = (names.next().unwrap_or_default(), names.next());
            }
            "picname" => store_text(&mut it.picture, word, 8)?,
            "nametag" | "tagname" => store_text(&mut it.name_tag, word, 8)?,
            "oppositecolor" | "oppositecolour" => {
                it.background_colour = self.expression(word) as u16
            }
            "tagtextcolor" | "tagtextcolour" => it.name_colour = self.expression(word) as u16,
            "tagoutlinecolor" | "tagoutlinecolour" => {
                it.outline_colour = self.expression(word) as u16
            }
            _ => return Err(unknown(key)),
        }
        Ok(())
    }
}
