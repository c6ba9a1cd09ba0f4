//! The score, the time, the rings and the lives.

use engine_core::graphics::Font;
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;

use super::{Status, hud_place};
use crate::content::skins::{self, Animation};
use crate::definitions::{HudItem, animations};
use crate::drawing::canvas::at;
use crate::drawing::settings::Clock;
use crate::drawing::{Align, Dye, Flags, Placement, Style, dye};
use crate::state::{Life, PlayerFlags, SkinFlags};

/// The number of lives that never run out, and the letter that stands for it.
const ENDLESS_LIVES: i32 = 0x7F;
const INFINITY: u8 = 0x16;

/// A time limit blinks for this many seconds.
const LAST_SECONDS: u32 = 30;

impl Status<'_, '_> {
    pub(super) fn counters(&mut self) {
        let shown = |name, item| self.shows(name) && self.place(item).is_some();
        let [score, time, rings] =
            [("score", HudItem::Score), ("time", HudItem::Time), ("rings", HudItem::Rings)]
                .map(|(name, item)| shown(name, item));
        if score {
            self.label(HudItem::Score, "STTSCORE");
            self.count(HudItem::ScoreCount, self.player.score.to_string());
        }
        if time {
            self.time();
        }
        if rings {
            let is_urgent = self.player.rings <= 0 && self.blinks();
            self.label(HudItem::Rings, if is_urgent { "STTRRING" } else { "STTRINGS" });
            let count = if self.player.life == Life::Reborn { 0 } else { self.player.rings.max(0) };
            let is_wide = self.settings.clock == Clock::Aligned;
            self.count(
                if is_wide { HudItem::WideRingCount } else { HudItem::RingCount },
                count.to_string(),
            );
        }
        if let Some((place, flags)) = self.place(HudItem::Lives).filter(|_| self.shows("lives")) {
            self.face(place, flags);
            self.lives(place, flags);
            self.name(place, flags);
        }
    }

    fn blinks(&self) -> bool {
        self.game.world.time / 5 % 2 == 1
    }

    fn label(&mut self, item: HudItem, name: &str) {
        let (place, flags) = hud_place(self.game, item);
        self.canvas.graphic(place, name, flags | Flags::HUD);
    }

    fn count(&mut self, item: HudItem, digits: String) {
        let (place, flags) = hud_place(self.game, item);
        let how = Placement::new(at(place), Fixed::ONE, flags | Flags::HUD, None);
        self.canvas.digits(&digits, Font::Digits, how);
    }

    /// A level with a time limit counts down.
    fn time(&mut self) {
        let limit = self.game.census.time_limit * TICS_PER_SECOND;
        let tics =
            if limit > 0 { limit.saturating_sub(self.game.world.time) } else { self.player.time };
        let seconds = tics / TICS_PER_SECOND;
        if limit > 0 && seconds < LAST_SECONDS && self.blinks() {
            return self.label(HudItem::Time, "STTRTIME");
        }
        self.label(HudItem::Time, "STTTIME");
        if self.settings.clock == Clock::Tics {
            return self.count(HudItem::Seconds, tics.to_string());
        }
        self.count(HudItem::Minutes, (seconds / 60).to_string());
        self.label(HudItem::Colon, "STTCOLON");
        self.count(HudItem::Seconds, format!("{:02}", seconds % 60));
        if self.settings.clock != Clock::Seconds {
            let hundredths = tics % TICS_PER_SECOND * 100 / TICS_PER_SECOND;
            self.label(HudItem::Point, "STTPERIO");
            self.count(HudItem::Hundredths, format!("{hundredths:02}"));
        }
    }

    /// The face is the first frame of a skin's `XTRA`.
    fn face(&mut self, place: [i32; 2], flags: Flags) {
        self.icon(place, "STLIVEBK", flags);
        let (game, player) = (self.game, self.player);
        let Some(skin) = game.assets().skins().get(usize::from(player.skin)) else { return };
        let sprite = |is_super| {
            Animation { number: animations::XTRA, is_super }.sprite(skin, &game.definitions)
        };
        let is_super = player.is_super() && !player.stats.has(SkinFlags::NO_SUPER_SPRITES);
        let Some(sprite) = sprite(is_super).or(sprite(false)) else { return };
        let worn = game.world.get(player.object).map(|body| body.look.colour).filter(|&it| it != 0);
        let remap = dye(game, Dye::Skin(player.skin), worn.unwrap_or(player.colour));
        if let Some((patch, _)) = game.assets().sprite_frame(sprite, 0).rotation(0) {
            self.canvas.patch(at(place), Fixed::HALF, patch, flags, Some(remap));
        }
    }

    /// A life that has just been lost shows until the player comes back.
    fn lives(&mut self, [x, y]: [i32; 2], flags: Flags) {
        let (player, style) = (self.player, Style::new(Font::Normal).with(flags));
        self.canvas.graphic([x + 22, y + 10], "STLIVEX", flags);
        if player.lives == ENDLESS_LIVES {
            return self.canvas.text([x + 50, y + 8], &[INFINITY], style);
        }
        let is_dying = player.life == Life::Dead
            && !player.is(PlayerFlags::FINISHED)
            && (player.lives != 0 || player.tics_dead < 2 * TICS_PER_SECOND);
        let count = player.lives.saturating_add(is_dying.into()).min(99).to_string();
        self.canvas.text([x + 58, y + 8], count.as_bytes(), style.aligned(Align::Right));
    }

    /// A long name starts further left, or is in thin letters.
    fn name(&mut self, [x, y]: [i32; 2], flags: Flags) {
        let Some(skin) = self.game.assets().skins().get(usize::from(self.player.skin)) else {
            return;
        };
        let name = skins::with_raised_dots(&skin.hud_name);
        let name = name.as_bytes();
        let [normal, thin] = [Font::Normal, Font::Thin]
            .map(|font| Style::new(font).in_capitals().with(flags | Flags::YELLOW));
        let (left, style) = match (name.len(), self.canvas.text_width(name, normal)) {
            (..=5, _) => (58, normal.aligned(Align::Right)),
            (_, ..=48) => (18, normal),
            _ if self.canvas.text_width(name, thin) <= 40 => (58, thin.aligned(Align::Right)),
            _ => (18, thin),
        };
        self.canvas.text([x + left, y], name, style);
    }
}
