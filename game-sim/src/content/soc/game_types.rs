//! The `Gametype` block.

use engine_core::load::set_level_type;
use engine_core::load::soc::{SocLine, is_on};

use super::{Outcome, Soc, leading_number, unknown};
use crate::content::pack::GameType;

impl Soc<'_> {
    /// Its name is the rest of the heading, in its own letter case.
    pub(super) fn game_type(&mut self, heading: &SocLine) -> Outcome {
        let rest = heading.text.split_once(' ').unwrap_or_default().1;
        let name =
            rest.split(|letter| !(' '..='\x7F').contains(&letter)).next().unwrap_or_default();
        let mut kind = GameType { name: name.to_owned(), ..GameType::default() };
        self.fields_with_text(|soc, key, word, line| soc.set_game_type(&mut kind, key, word, line));
        self.definitions.add_game_type(kind)
    }

    fn set_game_type(
        &mut self,
        kind: &mut GameType,
        key: &str,
        word: &str,
        line: &SocLine,
    ) -> Outcome {
        match key {
            "description" => kind.description = self.text_from(line).trim_end().to_owned(),
            "identifier" => kind.identifier = Some(word.to_owned()).filter(|it| !it.is_empty()),
            "rules" => kind.rules = self.expression(word) as u32,
            "defaultpointlimit" => kind.point_limit = leading_number(word),
            "defaulttimelimit" => kind.time_limit = leading_number(word),
            "headercolor" | "headercolour" => {
                kind.heading_colours = [self.expression(word) as u8; 2]
            }
            "headerleftcolor" | "headerleftcolour" => {
                kind.heading_colours[0] = self.expression(word) as u8
            }
            "headerrightcolor" | "headerrightcolour" => {
                kind.heading_colours[1] = self.expression(word) as u8
            }
            "rankingtype" => {
                kind.rankings = Some(self.expression(word) as i16).filter(|&it| it != -1)
            }
            "intermissiontype" => kind.intermission = self.expression_as_written(word),
            "typeoflevel" => {
                let evaluate = |text: &str| self.definitions.evaluate(text);
                set_level_type(&mut kind.level_type, &word.to_ascii_uppercase(), &evaluate)?
            }
            _ => {
                let rule = self.definitions.constant(&format!("GTR_{}", key.to_ascii_uppercase()));
                let rule = rule.ok_or_else(|| unknown(key))?;
                kind.rules |= if is_on(word) { rule as u32 } else { 0 };
            }
        }
        Ok(())
    }
}
