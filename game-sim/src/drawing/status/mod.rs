//! The HUD in SRB2's art, for when the files have that.

mod counters;
mod input;
mod nights;
mod powers;
mod scores;
mod weapons;

use engine_core::graphics::Font;
use engine_core::level::LevelType;
use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use super::canvas::at;
use super::{Canvas, Flags, HudSettings};
use crate::Game;
use crate::definitions::HudItem;
use crate::state::Player;

/// The palette indices of the lamps in what has no art.
const LIT: u8 = 73;
const UNLIT: u8 = 24;

/// A part of the display that is drawn in SRB2's art if the files have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HudArt {
    /// The score, the time, the rings and the lives.
    Counters,
    /// What takes their place in NiGHTS levels and special stages.
    Nights,
    /// The title card.
    TitleCard,
}

impl HudArt {
    /// Whether the files have it, so that [`draw_screen`](crate::script::draw_screen) draws it.
    pub fn is_loaded(self, game: &Game) -> bool {
        let (font, graphics): (_, &[_]) = match self {
            Self::Counters => (Font::Digits, &["STTSCORE", "STTTIME", "STTRINGS"]),
            Self::Nights => (Font::NightsDigits, &["NBRACKET", "DRILLBAR"]),
            Self::TitleCard => (Font::LevelTitle, &[]),
        };
        let assets = game.assets();
        assets.has_font(font) && graphics.iter().all(|name| assets.graphic(name).is_some())
    }
}

/// Where a part of the HUD is, and its flags.
pub fn hud_place(game: &Game, item: HudItem) -> ([i32; 2], Flags) {
    let [x, y, flags] = game.definitions.hud_layout.0[item as usize];
    // A place wraps round as the fixed-point number that it becomes would.
    ([x, y].map(|along| i32::from(along as i16)), Flags::from_bits_retain(flags))
}

/// The HUD of one player, while it is being drawn.
pub(crate) struct Status<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    game: &'b Game,
    id: PlayerId,
    player: &'b Player,
    settings: HudSettings,
}

impl<'a, 'b> Status<'a, 'b> {
    pub fn new(canvas: &'a mut Canvas<'b>, player: PlayerId) -> Self {
        let game = canvas.game;
        Self { game, id: player, player: &game[player], settings: HudSettings::of(game), canvas }
    }

    #[doc(alias = "ST_overlayDrawer")]
    pub fn draw(&mut self) {
        let is_race = self.game.level_is(LevelType::NIGHTS) || self.game.is_special_stage();
        if is_race && HudArt::Nights.is_loaded(self.game) {
            self.nights();
        } else if !is_race && HudArt::Counters.is_loaded(self.game) {
            self.counters();
        }
        self.radars();
        if self.game.throws_rings() && self.shows("weaponrings") {
            self.weapons();
        }
        if self.settings.shows_input && self.shows("input") {
            self.input(self.settings.input_is_stick);
        }
        let has_icons = self.settings.has_icons[usize::from(self.player.camera.is_first_person)];
        if has_icons && self.shows("powerups") && self.game.assets().graphic("TVIVICON").is_some() {
            self.powers();
        }
    }

    /// Whether no script has switched this part off.
    fn shows(&self, name: &str) -> bool {
        !self.game.scripts.hud.hidden.contains(name)
    }

    /// An item's place and flags, unless a text prompt hides it.
    fn place(&self, item: HudItem) -> Option<([i32; 2], Flags)> {
        let (place, flags) = hud_place(self.game, item);
        (!self.canvas.is_behind_prompt(place[1])).then_some((place, flags | Flags::HUD))
    }

    /// Draws a graphic at half its size, as icons are.
    fn icon(&mut self, place: [i32; 2], name: &str, flags: Flags) {
        if let Some(patch) = self.game.assets().graphic(name) {
            self.canvas.patch(at(place), Fixed::HALF, patch, flags, None);
        }
    }
}
