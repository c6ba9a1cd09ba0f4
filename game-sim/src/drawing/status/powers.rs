//! The icons of shields and powers, and the radars.

use engine_core::graphics::Font;
use engine_core::tick::TICS_PER_SECOND;

use super::{LIT, Status, UNLIT};
use crate::behaviours::Radar;
use crate::definitions::HudItem;
use crate::drawing::{Align, Flags, Style};
use crate::state::{Life, Shield};

/// From one icon to the next.
const SPACING: i32 = 20;

/// A power blinks for this many of its last tics.
const LAST_TICS: u16 = 3 * TICS_PER_SECOND as u16;

const SHIELD_ICONS: [(Shield, &str); 9] = [
    (Shield::WHIRLWIND, "TVWWICON"),
    (Shield::ELEMENTAL, "TVELICON"),
    (Shield::ARMAGEDDON, "TVARICON"),
    (Shield::ATTRACTION, "TVATICON"),
    (Shield::PITY, "TVPIICON"),
    (Shield::PINK, "TVPPICON"),
    (Shield::FLAME, "TVFLICON"),
    (Shield::BUBBLE, "TVBBICON"),
    (Shield::THUNDER, "TVZPICON"),
];

impl Status<'_, '_> {
    /// The icons run leftwards.
    #[doc(alias = "ST_drawPowerupHUD")]
    pub(super) fn powers(&mut self) {
        let place = self.place(HudItem::Powers).filter(|_| self.player.life == Life::Alive);
        let Some(([mut x, y], flags)) = place else { return };
        let (shield, powers) = (self.player.shield, &self.player.powers);
        if shield.outer() != Shield::NONE {
            self.shield([x, y], flags);
            x -= SPACING;
        }
        if shield.has_fire_flower() {
            self.icon([x, y], "GOTFFLOW", flags);
            x -= SPACING;
        }
        let safety = if powers.flashing > 0 { powers.flashing } else { powers.invincibility };
        let timed = [
            ("TVIVICON", safety, powers.invincibility),
            ("TVSSICON", powers.speed_shoes, powers.speed_shoes),
            ("TVGVICON", powers.gravity_boots, powers.gravity_boots),
            ("NHLPICON", powers.helper, powers.helper),
            ("NLFZICON", powers.link_freeze, powers.link_freeze),
            ("NSPRICON", powers.super_loop, powers.super_loop),
        ];
        for (name, tics, steady_tics) in timed {
            if steady_tics > LAST_TICS || tics > 0 && self.game.world.time % 2 == 1 {
                self.icon([x, y], name, flags);
                let seconds = u32::from(tics) / TICS_PER_SECOND;
                self.corner_text([x + 16, y + 8], &seconds.to_string(), flags - Flags::HUD);
            }
            // The gap closes as the power runs out.
            x -= (tics..7).fold(SPACING, |gap, _| 2 * gap / 3);
        }
    }

    /// A force shield with hits to spare has a second icon behind it.
    fn shield(&mut self, [x, y]: [i32; 2], flags: Flags) {
        let shield = self.player.shield.outer();
        let spare_hits = shield.0 as u8;
        if let Some((_, name)) = SHIELD_ICONS.iter().find(|(known, _)| *known == shield) {
            self.icon([x, y], name, flags);
        } else if shield.is_force() && spare_hits == 0 {
            self.icon([x, y], "TVFOICON", flags);
        } else if shield.is_force() {
            self.icon([x, y], "TVFOICON", (flags - Flags::HUD) | Flags::HUD_HALF);
            self.icon([x - 2, y - 2], "TVFOICON", flags);
            if spare_hits > 1 {
                self.corner_text([x + 16, y], &format!("+{}", spare_hits - 1), flags);
            }
        }
    }

    pub(super) fn corner_text(&mut self, place: [i32; 2], text: &str, flags: Flags) {
        let style = Style::new(Font::Thin).aligned(Align::Right).with(flags);
        self.canvas.text(place, text.as_bytes(), style);
    }

    pub(super) fn radars(&mut self) {
        let Some(([x, y], flags)) = self.place(HudItem::Radars) else { return };
        let Some(radar) = Radar::of(self.game, self.id) else { return };
        let pictures = if radar.finds_emblems { "HOMITM" } else { "HOMING" };
        let left = x - (radar.signals.len() as i32 - 1) * SPACING / 2;
        for (place, signal) in (0..).zip(radar.signals) {
            if let Some(strength) = signal {
                self.radar([left + place * SPACING, y], pictures, strength, flags);
            }
        }
    }

    /// Without SRB2's pictures it is a row of bars.
    fn radar(&mut self, [x, y]: [i32; 2], pictures: &str, strength: usize, flags: Flags) {
        if !self.canvas.graphic([x, y], &format!("{pictures}{}", strength + 1), flags) {
            for bar in 1..=5 {
                let colour = if bar <= strength as i32 { LIT } else { UNLIT };
                self.canvas.fill([x + 3 * bar - 2, y + 14 - 2 * bar], [2, 2 * bar], colour, flags);
            }
        }
    }
}
