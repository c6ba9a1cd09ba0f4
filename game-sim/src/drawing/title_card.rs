//! The card with a level's name, in SRB2's art.

use engine_core::graphics::{Font, PatchId, RemapId};
use engine_core::level::{LevelFlags, LevelHeader};
use engine_core::load::soc::encode;
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::PlayerId;

use super::canvas::at;
use super::{Align, BASE, Canvas, Dye, Flags, Style, dye};
use crate::Game;

/// The tic at which it starts to leave.
const EXIT: u32 = 2 * TICS_PER_SECOND + 10;

/// For each of the card's graphics: its place in the header, the usual lump, and a warning's lump.
type Graphic = (usize, &'static str, &'static str);
const ZIGZAG: Graphic = (0, "LTZIGZAG", "LTZIGRED");
const ZIGZAG_TEXT: Graphic = (1, "LTZZTEXT", "LTZZWARN");
const DIAMOND: Graphic = (2, "LTACTBLU", "LTACTRED");

/// A level's title card, while it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TitleCard {
    /// For how many tics it has shown.
    pub tics: u32,
}

impl TitleCard {
    /// The tic at which it has gone.
    pub const END: u32 = EXIT + TICS_PER_SECOND;

    /// The card that the game's level is showing, if any.
    #[doc(alias = "G_IsTitleCardAvailable")]
    pub fn of(game: &Game) -> Option<Self> {
        let (header, tics) = (&game.world.level.header, game.campaign.level_tics);
        let refusal = match game.campaign.is_retry {
            true => LevelFlags::NO_RESPAWN_CARD,
            false => LevelFlags::NO_FIRST_CARD,
        };
        let is_wanted = !header.title.is_empty() && !header.flags.contains(refusal);
        (is_wanted && tics < Self::END).then_some(Self { tics })
    }

    /// The HUD fades in as the card leaves. This is in tenths.
    pub(crate) fn hud_opacity(self) -> u8 {
        self.tics.saturating_sub(EXIT + 4).min(10) as u8
    }

    /// How far a part is from its place. It eases in from `start`, and later speeds off leftwards.
    fn slide(self, start: i32) -> i32 {
        let ease = |gap: Fixed| if gap.abs() > Fixed::ONE { gap - (gap >> 2) } else { Fixed::ZERO };
        let arriving = (0..self.tics).fold(Fixed::ONE * start, |gap, _| ease(gap));
        let leaving = self.tics.saturating_sub(EXIT + 1) as i32;
        arriving.to_int() - 3 * leaving * (leaving + 1)
    }
}

impl Canvas<'_> {
    #[doc(alias = "ST_drawTitleCard")]
    pub(crate) fn title_card(&mut self, card: TitleCard, player: PlayerId) {
        let header = &self.game.world.level.header;
        let remap = dye(self.game, Dye::Default, self.game[player].colour);
        self.zigzag(card, remap);

        let (title, large) = (&encode(&header.title), Style::new(Font::LevelTitle));
        let (width, act_width) = (self.text_width(title, large), self.act_number_width(header.act));
        let (left, slide) = (BASE[0] / 2 - width / 2 - act_width, card.slide(BASE[0]));
        let right = left + width + slide;
        if let Some(diamond) = self.card_patch(header, DIAMOND).filter(|_| header.act > 0) {
            let inset = if header.act > 9 { act_width / 4 } else { 0 };
            let place = at([right + 1 + inset, 104 - slide]);
            self.patch(place, Fixed::ONE, diamond, Flags::empty(), Some(remap));
        }
        self.act_number([right + 1, 104], header.act, Flags::empty());
        self.text([left.max(0) - slide, 80], title, large);
        if !header.flags.contains(LevelFlags::NO_ZONE) {
            self.text([right, 104], b"Zone", large.aligned(Align::Right));
        }
        let subtitle = &encode(&header.subtitle);
        let centred = Style::new(Font::Normal).aligned(Align::Centre);
        self.text([BASE[0] / 2 - slide, 135], subtitle, centred);
    }

    /// The strip at the left edge scrolls up, and the words on it scroll down.
    fn zigzag(&mut self, card: TitleCard, remap: RemapId) {
        let (header, assets) = (&self.game.world.level.header, self.game.assets());
        let Some(strip) = self.card_patch(header, ZIGZAG) else { return };
        let (left, tics) = (card.slide(-i32::from(assets.patch(strip).width())), card.tics as i32);
        let words = self.card_patch(header, ZIGZAG_TEXT).map(|words| (words, tics, -1));
        for (patch, scroll, second) in [(strip, -tics, 1)].into_iter().chain(words) {
            let height = i32::from(assets.patch(patch).height());
            let mut tops = [scroll % height, (scroll + second * height) % height];
            tops.sort_unstable();
            for top in tops {
                let flags = Flags::SNAP_TOP | Flags::SNAP_LEFT;
                self.patch(at([left, top]), Fixed::ONE, patch, flags, Some(remap));
            }
        }
    }

    fn card_patch(
        &self,
        header: &LevelHeader,
        (place, usual, warning): Graphic,
    ) -> Option<PatchId> {
        let stock = if header.flags.contains(LevelFlags::WARNING_TITLE) { warning } else { usual };
        [&*header.title_card[place], stock]
            .into_iter()
            .find_map(|name| self.game.assets().graphic(name))
    }
}
