//! Specials that move floors and ceilings.

use super::line::flags::*;
use super::line::{BinaryLine, special, when};
use crate::level::LineSpecial;

pub(super) fn convert(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { tag, delta, offset, rough_length: length, .. } = *line;
    let no_climb = line.flag(NO_CLIMB);
    // Runs of three specials move both planes, then the floor, then the ceiling.
    let plane_from = |first| (line.past(first) + 2) % 3;
    Some(match line.number {
        50 | 51 | 411 => special(line.number, [tag]),
        52 => special(52, [length, no_climb]),
        53..=55 => special(53, [tag, plane_from(53), length, length, offset.y, offset.x]),
        56..=58 => {
            special(56, [tag, plane_from(56), delta.x.abs(), delta.y.abs(), offset.y, offset.x])
        }
        59 => special(60, [tag, 8, offset.y, offset.x, no_climb]),
        60 | 428 => special(line.number, [tag, length, offset.y, offset.x, no_climb]),
        61 | 62 => crusher(line, 61, line.past(61)),
        66..=68 => special(66, [tag, line.past(66), line.choice([(NO_CLIMB, -length)], length)]),
        400 | 401 => special(400, [tag, line.past(400), 1 - no_climb]),
        403 | 404 => {
            let trigger = when(line.has(BLOCK_ENEMIES), offset.x);
            special(403, [tag, line.past(403), length, trigger, no_climb])
        }
        405 | 407 => special(405, [tag, line.past(405) / 2, offset.y, offset.x, no_climb]),
        429 => crusher(line, 429, 1),
        430 => crusher(line, 429, 0),
        431 => crusher(line, 429, 2),
        _ => return None,
    })
}

fn crusher(line: &BinaryLine, number: i16, kind: i32) -> LineSpecial {
    let [closing, opening] = match line.has(EFFECT_4) || line.is([430]) {
        true => [line.delta.x.abs(); 2],
        false => [line.length >> 1, (line.length >> 1) / 4],
    };
    special(number, [line.tag, kind, closing, opening])
}
