//! The box of a text prompt, at the foot of the screen.

use engine_core::graphics::{Blend, BlendMode, Font, PatchId};
use engine_core::math::Fixed;
use glam::I64Vec2;

use super::canvas::at;
use super::{BASE, Canvas, Flags, Style};
use crate::definitions::{Backdrop, HiddenHud, Page, PageStyle};
use crate::specials;

/// The box is a unit taller for each line than the lines are.
const LINE_HEIGHT: i32 = 12;
const BOX_HEIGHT_PER_LINE: i32 = 13;
const USUAL_LINES: i32 = 4;
const MARGIN: i32 = 4;

const DOWN_ARROW: u8 = 0x1B;

/// For each tint: the palette index that black becomes, and how much of the sum of a colour's red,
/// green and blue makes it one lighter.
#[rustfmt::skip]
const TINTS: [(u8, u16); 19] = [
    (15, 64), (31, 64), (251, 64), (239, 64), (215, 128), (37, 128), (47, 128), (53, 128), (63, 64),
    (56, 128), (79, 128), (119, 128), (111, 64), (136, 128), (175, 128), (166, 128), (159, 64),
    (187, 128), (199, 128),
];
const CONSOLE_TINT: u8 = 12;

fn lines(style: &PageStyle) -> i32 {
    if style.lines == 0 { USUAL_LINES } else { style.lines.into() }
}

impl Canvas<'_> {
    /// Whether a prompt hides a part of the HUD at this height. As in SRB2, it hides more of the
    /// HUD the larger the picture is.
    #[doc(alias = "F_GetPromptHideHud")]
    pub(super) fn is_behind_prompt(&self, y: i32) -> bool {
        specials::page(self.game).is_some_and(|Page { style, .. }| match style.hidden_hud {
            HiddenHud::Nothing => false,
            HiddenHud::Covered => y >= BASE[1] - BOX_HEIGHT_PER_LINE * lines(style) * self.unit(),
            HiddenHud::All => true,
        })
    }

    #[doc(alias = "F_TextPromptDrawer")]
    pub(crate) fn prompt(&mut self) {
        let Some((prompt, page)) = self.game.prompt.zip(specials::page(self.game)) else { return };
        let (style, reading) = (&page.style, prompt.reading);
        self.slide(page, reading.picture.map(|(place, _)| place));
        self.backdrop(style.backdrop, BOX_HEIGHT_PER_LINE * lines(style));

        let (height, icon) = (LINE_HEIGHT * lines(style), self.game.assets().graphic(&style.icon));
        let inset = |is_right| match icon {
            Some(_) if style.is_icon_on_right == is_right => height + MARGIN,
            _ => MARGIN,
        };
        let (left, right, top) = (inset(false), BASE[0] - inset(true), BASE[1] - height);
        icon.into_iter().for_each(|icon| self.speaker_icon(icon, style, height));

        let plain = Style::new(Font::Normal).with(Flags::SNAP_BOTTOM);
        let text =
            reading.typewriter.typed(&self.wrap(&page.text, right - left, plain.in_capitals()));
        let text_top = if style.speaker.is_empty() { top } else { top + LINE_HEIGHT };
        self.text([left, text_top], &text, plain);
        self.text([left, top], style.speaker.as_bytes(), plain.with(Flags::YELLOW));
        if prompt.takes_controls && reading.wait == 0 {
            let bob = i32::from(reading.tics.wrapping_sub(1) % 8 < 4);
            let place = [right - 8, BASE[1] - LINE_HEIGHT + bob];
            self.text(place, &[DOWN_ARROW], plain.with(Flags::YELLOW));
        }
    }

    fn slide(&mut self, page: &Page, place: Option<u8>) {
        let picture = place.and_then(|place| page.slides.pictures.get(usize::from(place)));
        if let Some(picture) = picture.filter(|picture| !picture.name.is_empty()) {
            let assets = self.game.assets();
            let patch = assets.graphic(&picture.name);
            let patch = patch.unwrap_or_else(|| assets.missing_graphic(&picture.name));
            let scale = if picture.is_high_resolution { Fixed::HALF } else { Fixed::ONE };
            self.patch(at(picture.position.map(i32::from)), scale, patch, Flags::empty(), None);
        }
    }

    /// It spans the whole picture, however wide.
    fn backdrop(&mut self, backdrop: Backdrop, height: i32) {
        let tint = match backdrop {
            Backdrop::Tint(tint) => tint,
            Backdrop::Console => CONSOLE_TINT,
            Backdrop::Solid(colour) => {
                let width = self.size.x / self.unit();
                let corner = [(BASE[0] - width) / 2, BASE[1] - height];
                return self.fill(corner, [width, height], colour, Flags::SNAP_BOTTOM);
            }
        };
        let (darkest, step) = TINTS[usize::from(tint)];
        let table = self
            .colours()
            .palette(0)
            .map(|colour| darkest - (colour.map(u16::from).iter().sum::<u16>() / step) as u8);
        let (screen, rows) = (self.size.as_i64vec2(), i64::from(height * self.unit()));
        let blend = Blend { mode: BlendMode::Translucent, level: 3 };
        let ink = self.fade_ink(&table, darkest);
        self.paint_plain(I64Vec2::new(0, screen.y - rows), screen.with_y(rows), ink, blend);
    }

    /// It is fitted into a square at one end of the box.
    fn speaker_icon(&mut self, icon: PatchId, style: &PageStyle, room: i32) {
        let picture = self.game.assets().patch(icon);
        let [width, height] = [picture.width(), picture.height()].map(i32::from);
        let scale = Fixed::from_raw(room - MARGIN) / Fixed::from_raw(width.max(height));
        let [across, down] = [width, height].map(|side| (scale * side).to_int());
        let left = if style.is_icon_on_right { BASE[0] - room } else { MARGIN };
        let mut place = at([left, BASE[1] - room]);
        if width > height {
            place.y += Fixed::HALF * (room - MARGIN - down);
        } else {
            place.x += Fixed::HALF * (down - across);
        }
        let flip = if style.is_icon_flipped { Flags::FLIP } else { Flags::empty() };
        place.x += Fixed::ONE * if style.is_icon_flipped { across } else { 0 };
        self.patch(place, scale, icon, Flags::SNAP_BOTTOM | flip, None);
    }
}
