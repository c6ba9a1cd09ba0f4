//! Specials that change light and colormaps.

use super::line::flags::*;
use super::line::{BinaryLine, non_zero_or, special, when};
use crate::level::LineSpecial;

pub(super) fn convert(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { number, tag, delta, .. } = *line;
    let light = line.front().light.into();
    // An effect's other level is the back sector's, or else that of each sector it lights.
    let other = line.back().filter(|_| line.has(NO_CLIMB)).map(|back| i32::from(back.light));
    let (uses_own, other) = (i32::from(other.is_none()), other.unwrap_or(0));
    Some(match number {
        402 | 421 | 456 | 606 => special(number, [tag]),
        416 | 417 | 602 | 603 => special(number, [tag, line.rough_length, light, uses_own, other]),
        418 | 419 | 604 | 605 => {
            let options = uses_own | when(number % 2 == 1, 2);
            special(number & !1, [tag, delta.x.abs(), delta.y.abs(), light, options, other])
        }
        420 => light_fade(line),
        447 => special(447, [tag, 0, colormap_options(line)]),
        455 => colormap_fade(line),
        467 => special(467, [tag, line.offset.x, 0, line.flag(EFFECT_3)]),
        600 | 601 => special(600, [tag, line.past(600)]),
        _ => return None,
    })
}

fn light_fade(line: &BinaryLine) -> LineSpecial {
    let [goal, speed] = match line.has(LOWER_UNPEGGED) {
        true => {
            [line.offset.x.max(0), non_zero_or(line.offset.y, line.back_offset.y).clamp(0, 255)]
        }
        false => [line.front().light.into(), line.rough_length],
    };
    special(420, [line.tag, goal, speed, line.bits([(EFFECT_4, 4), (EFFECT_5, 2)])])
}

/// Whether to add to the present colormap, and which of red, green and blue to subtract.
fn colormap_options(line: &BinaryLine) -> i32 {
    line.bits([(EFFECT_3, 1), (EFFECT_1, 0x22), (NO_CLIMB, 0x44), (EFFECT_2, 0x88)])
}

fn colormap_fade(line: &BinaryLine) -> LineSpecial {
    let from_back = line.has_back() && (line.has(LOWER_UNPEGGED) || line.offset.y == 0);
    let speed = if from_back { line.back_offset.y } else { line.offset.y }.abs();
    let tics =
        if line.has(EFFECT_4) { speed } else { (255 + speed).checked_div(speed).unwrap_or(0) };
    let options = colormap_options(line) | line.bits([(BOUNCY, 0x1000), (EFFECT_5, 0x2000)]);
    special(455, [line.tag, 0, tics, options])
}
