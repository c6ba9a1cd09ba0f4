//! The box of a text prompt, at the foot of the screen.

use engine_core::graphics::Font;

use super::{BASE, Canvas, Flags, Style};
use crate::specials;

impl Canvas<'_> {
    pub(super) fn is_behind_prompt(&self, y: i32) -> bool {
        specials::page(self.game).is_some() && y >= BASE[1] - 52
    }

    pub(crate) fn prompt(&mut self) {
        let Some(page) = specials::page(self.game) else { return };
        let style = Style::new(Font::Normal).with(Flags::SNAP_BOTTOM);
        self.fill([0, 148], [320, 52], 31, Flags::SNAP_BOTTOM | Flags::clearness(3));
        self.text([4, 152], page.style.speaker.as_bytes(), style.with(Flags::YELLOW));
        self.text([4, 164], &self.wrap(&page.text, 312, style), style);
    }
}
