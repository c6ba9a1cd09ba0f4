//! The text that `cecho` puts in the middle of the screen.

use super::{Align, BASE, Canvas, Flags, Font, Style};

impl Canvas<'_> {
    #[doc(alias = "HU_DrawCEcho")]
    pub(crate) fn centre_text(&mut self) {
        let shown = &self.game.scripts.console.centre_text;
        let mut flags = Flags::from_bits_retain(shown.flags);
        if shown.tics_left == 0 {
            return;
        }
        if flags.contains(Flags::FADE_OUT) {
            flags = flags.at_least_as_clear(10u32.saturating_sub(shown.tics_left) as u8);
        }
        let text = shown.text.replace('\\', "\n");
        let half_line = if flags.contains(Flags::RETURN_8) { 4 } else { 6 };
        let top = BASE[1] / 2 - 4 - text.matches('\n').count() as i32 * half_line;
        let style = Style::new(Font::Normal).in_capitals().aligned(Align::Centre).with(flags);
        self.text([BASE[0] / 2, top], &engine_core::load::soc::encode(&text), style);
    }
}
