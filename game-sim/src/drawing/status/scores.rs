//! What a player has collected, on the screen of scores.

use engine_core::graphics::Font;

use super::Status;
use crate::drawing::{Flags, Style};

/// Six emeralds make a ring round the seventh.
const EMERALD_PLACES: [[i32; 2]; 7] =
    [[152, 34], [176, 50], [176, 82], [152, 98], [128, 82], [128, 50], [152, 66]];

impl Status<'_, '_> {
    /// Each count shows only if the files have its icon.
    #[doc(alias = "HU_DrawCoopOverlay")]
    pub fn scores(&mut self) {
        let (game, style) = (self.game, Style::new(Font::Normal));
        let assets = game.assets();
        if game.tokens_found > 0 && self.shows("tokens") && assets.graphic("TOKNICON").is_some() {
            self.canvas.text([168, 176], format!("- {}", game.tokens_found).as_bytes(), style);
            self.icon([148, 172], "TOKNICON", Flags::empty());
        }
        if let Some(icon) = assets.graphic("EMBLICON").filter(|_| self.shows("tabemblems")) {
            let (found, all) = game.emblem_count();
            self.canvas.text([160, 144], format!("- {found}/{all}").as_bytes(), style);
            let top = 144 - i32::from(assets.patch(icon).height()) / 4;
            self.canvas.graphic([128, top], "EMBLICON", Flags::empty());
        }
        let emeralds = if self.shows("coopemeralds") { game.emeralds } else { 0 };
        for (bit, place) in (0..).zip(EMERALD_PLACES).filter(|(bit, _)| emeralds >> bit & 1 == 1) {
            self.canvas.graphic(place, &format!("CHAOS{}", bit + 1), Flags::empty());
        }
    }
}
