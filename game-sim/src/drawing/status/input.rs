//! A picture of the controls that a player is holding.

use engine_core::graphics::Font;

use super::{LIT, Status, UNLIT};
use crate::definitions::HudItem;
use crate::drawing::Style;
use crate::state::{Buttons, Input};

/// The side of a key, and the step to the next.
const KEY: i32 = 8;
const STEP: i32 = 9;

impl Status<'_, '_> {
    pub(super) fn input(&mut self, as_stick: bool) {
        let Some(([x, y], flags)) = self.place(HudItem::Input) else { return };
        let Input { forward, side, buttons, .. } = self.player.input;
        let mut key = |[column, row]: [i32; 2], is_held| {
            let colour = if is_held { LIT } else { UNLIT };
            self.canvas.fill([x + column * STEP, y + row * STEP], [KEY; 2], colour, flags);
        };
        key([3, 1], buttons.contains(Buttons::JUMP));
        key([4, 1], buttons.contains(Buttons::SPIN));
        if as_stick {
            let lean = |along: i8| i32::from(along) * (KEY - 2) / i32::from(Input::FULL);
            self.canvas.fill([x + 4, y], [KEY + STEP; 2], UNLIT, flags);
            self.canvas.fill([x + 11 + lean(side), y + 7 - lean(forward)], [3; 2], LIT, flags);
        } else {
            key([1, 0], forward > 0);
            key([0, 1], side < 0);
            key([1, 1], forward < 0);
            key([2, 1], side > 0);
        }
        for (column, letter) in [(3, b"J"), (4, b"S")] {
            let style = Style::new(Font::Normal).with(flags);
            self.canvas.text([x + column * STEP, y + STEP], letter, style);
        }
    }
}
