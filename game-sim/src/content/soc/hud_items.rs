//! The `HudItem` block, which moves a part of the HUD.

use strum::EnumCount;

use super::{Outcome, Soc, leading_number, unknown, within};
use crate::definitions::HudItem;

impl Soc<'_> {
    pub(super) fn hud_item(&mut self, name: &str) -> Outcome {
        let number = self.subject(|all| {
            if name.starts_with(|first: char| first.is_ascii_digit()) {
                let last = HudItem::COUNT as i32 - 1;
                return within("a HUD item's number", leading_number(name), 0..=last);
            }
            let name = format!("HUD_{}", name.strip_prefix("HUD_").unwrap_or(name));
            all.constant(&name).ok_or_else(|| format!("there is no {name:.40}"))
        })?;
        self.assignments(|soc, key, value| {
            let (field, value) = match key {
                "x" => (0, leading_number(value)),
                "y" => (1, leading_number(value)),
                "f" => (2, soc.expression(value)),
                _ => return Err(unknown(key)),
            };
            soc.definitions.hud_layout.0[number as usize][field] = value;
            Ok(())
        });
        Ok(())
    }
}
