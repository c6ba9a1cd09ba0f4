//! The `Skincolor` block.

use engine_core::load::soc::store_text;

use super::{Outcome, Soc, existing, leading_number, unknown};
use crate::definitions::colours;

const LONGEST_NAME: usize = 32;
const SHADES: i32 = 16;

impl Soc<'_> {
    /// As in SRB2, a block whose name is unknown changes green.
    pub(super) fn skin_colour(&mut self, name: &str) -> Outcome {
        let found = existing(&self.definitions.colours, "SKINCOLOR_", name);
        let id = match found {
            Err(fault) if leading_number(name) == 0 => {
                self.warn(format!("{fault}, so SKINCOLOR_GREEN is taken"));
                colours::GREEN
            }
            Ok(colours::NONE) => {
                self.subject(|_| Err("SKINCOLOR_NONE cannot be changed".into()))?
            }
            found => self.subject(|_| found)?,
        };
        self.assignments(|soc, key, value| soc.set_colour(id, key, value));
        Ok(())
    }

    /// Alone among blocks, this one leaves the letter case of its expressions as it is.
    fn set_colour(&mut self, id: u16, key: &str, value: &str) -> Outcome {
        let mut colour = self.definitions.colours[id].clone();
        match key {
            "name" => colour.title = Some(self.unique_name(id, value)),
            "ramp" => {
                let indices = value.split(',').filter(|index| !index.is_empty());
                for (shade, index) in colour.ramp.iter_mut().zip(indices) {
                    *shade = self.expression_as_written(index) as u8;
                }
            }
            "invcolor" => {
                let opposite = self.expression_as_written(value) as u16;
                let exists = usize::from(opposite) < self.definitions.colours.named_count();
                colour.opposite = if exists { opposite } else { colours::GREEN };
            }
            "invshade" => {
                colour.opposite_shade = (self.expression_as_written(value) % SHADES) as u8
            }
            "chatcolor" => colour.chat_colour = self.expression_as_written(value) as u16,
            "accessible" if id > colours::SUPERSILVER1 => {
                colour.is_hidden = leading_number(value) == 0 && !value.starts_with(['T', 'Y']);
            }
            "accessible" => {}
            _ => return Err(unknown(key)),
        }
        self.definitions.colours[id] = colour;
        Ok(())
    }

    /// A name that another colour has gets a digit or a letter after it.
    fn unique_name(&mut self, id: u16, wanted: &str) -> String {
        let mut name = String::new();
        store_text(&mut name, wanted, LONGEST_NAME).unwrap_or_else(|fault| self.warn(fault));
        let owner = |name: &str| self.definitions.colour_called(name);
        let is_taken = name.eq_ignore_ascii_case("none") || owner(&name).is_some_and(|it| it != id);
        if name.is_empty() || !is_taken {
            return name;
        }
        let stem = String::from_iter(name.chars().take(LONGEST_NAME - 1));
        let mut others = ('0'..='9').chain('A'..='Y').map(|ending| format!("{stem}{ending}"));
        let other = others.find(|name| owner(name).is_none()).unwrap_or(format!("{stem}Z"));
        self.warn(format!("another colour is called {name}, so this one is {other}"));
        other
    }
}
