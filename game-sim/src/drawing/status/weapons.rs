//! The row of weapon rings, for a player who throws them.

use engine_core::graphics::Font;

use super::Status;
use crate::behaviours::MAX_AMMO;
use crate::drawing::{Flags, Style};

/// The first icon's place, and the step to the next.
const START: [i32; 2] = [92, 176];
const SPACING: i32 = 20;

/// In the order of their ammunition.
const ICONS: [&str; 7] =
    ["INFNIND", "AUTOIND", "BNCEIND", "SCATIND", "GRENIND", "BOMBIND", "RAILIND"];

impl Status<'_, '_> {
    #[doc(alias = "ST_drawMatchHUD")]
    pub(super) fn weapons(&mut self) {
        let (player, [left, y], flags) = (self.player, START, Flags::SNAP_BOTTOM);
        if self.canvas.is_behind_prompt(y) {
            return;
        }
        for (slot, icon) in ICONS.into_iter().enumerate() {
            let (x, ammo) = (left + SPACING * slot as i32, player.powers.ammo[slot]);
            let has_panel = slot == 0 || player.weapons.held >> (slot - 1) & 1 == 1;
            let (icon, clearness) = match (ammo, has_panel) {
                (0, _) if slot == 0 => ("RINGIND", if player.rings > 0 { 0 } else { 8 }),
                (0, false) => continue,
                (0, true) => (icon, 5),
                (_, false) => (icon, 8),
                (_, true) => (icon, 0),
            };
            self.canvas.graphic([x, y], icon, flags | Flags::clearness(clearness));
            if ammo > 0 {
                let colour = if ammo >= MAX_AMMO[slot] { Flags::YELLOW } else { Flags::empty() };
                let look = flags | colour | Flags::clearness(if has_panel { 0 } else { 5 });
                self.corner_text([x + 16, y + 8], &ammo.to_string(), look);
            }
            if player.weapons.current == slot as i32 && (ammo > 0 || slot == 0) {
                let lift = recoil(player.weapons.delay) / 2;
                self.canvas.graphic([x - 2, y - 2 - lift], "CURWEAP", flags);
            }
        }
        if player.weapons.ammo_removed_tics > 0 && self.game.world.time % 8 < 4 {
            let x = left.wrapping_add(SPACING.wrapping_mul(player.weapons.ammo_removed_weapon));
            let (text, look) = (format!("-{}", player.weapons.ammo_removed), flags | Flags::RED);
            self.canvas.text([x, y], text.as_bytes(), Style::new(Font::Normal).with(look));
        }
    }
}

/// How far a wait lifts the marker. Each stretch of it counts half as much as the one before.
fn recoil(tics: i32) -> i32 {
    let stretches = [16, 8, 4, 2].into_iter().chain(std::iter::repeat(1));
    let parts = stretches.scan(tics, |left, stretch| {
        let part = (*left).min(stretch);
        *left = (*left - part) / 2;
        (part > 0).then_some(part)
    });
    parts.sum()
}
