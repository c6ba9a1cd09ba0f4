//! Specials that slope, align or scroll surfaces, and those that hold another's parameters.

use super::line::flags::*;
use super::line::{BinaryLine, Pair, special, when, with_text};
use crate::level::LineSpecial;

pub(super) fn slopes(line: &BinaryLine) -> Option<LineSpecial> {
    const NONE: i32 = 0;
    const FRONT: i32 = 1;
    const BACK: i32 = 2;

    let tag = line.tag;
    let options = line.bits([(NET_ONLY, 1), (NO_NET, 2)]);
    let ramp =
        |floor, ceiling| special(700, [floor, ceiling, options | line.bits([(TRANSFER, 4)])]);
    let through_things = |plane, offset: Pair| match line.has(EFFECT_6) {
        true => special(704, [plane, tag, offset.x, offset.y, options]),
        false => special(704, [plane, tag, tag, tag, options]),
    };
    Some(match line.number {
        700 => ramp(FRONT, NONE),
        701 => ramp(NONE, FRONT),
        702 => ramp(FRONT, FRONT),
        703 => ramp(FRONT, BACK),
        710 => ramp(BACK, NONE),
        711 => ramp(NONE, BACK),
        712 => ramp(BACK, BACK),
        713 => ramp(BACK, FRONT),
        704 | 705 => through_things(line.past(704), line.offset),
        714 | 715 => through_things(line.past(712), line.back_offset),
        720 => special(720, [tag]),
        721 => special(720, [0, tag]),
        722 => special(720, [tag, tag]),
        723 => special(720, [0, 0, tag]),
        724 => special(720, [0, 0, 0, tag]),
        725 => special(720, [0, 0, tag, tag]),
        730..=735 => special(720, [0, 0, 0, 0, [1, 4, 5, 2, 8, 10][line.past(730) as usize]]),
        799 => special(799, [line.flag(NO_CLIMB)]),
        _ => return None,
    })
}

pub(super) fn scrollers(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { tag, offset, back_offset, .. } = *line;
    let strength = line.choice([(EFFECT_6, offset.x)], line.length);
    let digit = i32::from(line.number % 10);
    Some(match line.number {
        435 => special(435, [tag, line.length]),
        500 => special(500, [0, -1]),
        501 => special(500, [0, 1]),
        502..=504 if line.has(EFFECT_3) && !line.has_back() => special(0, []),
        502..=504 => {
            let by_offset = Pair { x: offset.x * 32, y: offset.y * 32 };
            let speed = if line.has(EFFECT_2) { by_offset } else { line.delta };
            special(502, [tag, line.flag(EFFECT_3), speed.x, speed.y, line.past(502)])
        }
        506 | 508 if !line.has_back() => special(0, []),
        505 | 507 => special(500, [line.past(505) / 2, offset.x, offset.y]),
        506 | 508 => special(500, [line.past(505) / 2, back_offset.x, back_offset.y]),
        510..=515 | 520..=525 | 530..=535 => {
            let job = (line.past(500) / 10) % 3;
            let shared = when(line.number >= 520 && !line.has(NO_CLIMB), 4);
            special(510, [tag, digit / 3, job, strength, (digit % 3) | shared])
        }
        541..=546 => {
            // Negating comes before rounding down.
            let down = line.choice([(EFFECT_6, -offset.x)], (-line.line.delta.length()).to_int());
            let [along, up] =
                [[strength, 0], [0, strength], [0, down]][line.past(541) as usize % 3];
            let options = line.flag(EFFECT_4) | when(!line.has(NO_CLIMB), 2);
            special(541, [tag, along, up, line.past(541) / 3, options])
        }
        _ => return None,
    })
}

pub(super) fn parameters(line: &BinaryLine) -> Option<LineSpecial> {
    const CAMERA_PASSES: u16 = 12;

    let BinaryLine { tag, offset, .. } = *line;
    Some(match line.number {
        // The maps to exit to stay in the front sector's heights, which can move.
        2 => special(2, [0, line.bits([(NO_CLIMB, 1), (BLOCK_ENEMIES, 2)])]),
        3 => special(3, [offset.x, offset.y, line.flag(EFFECT_4)]),
        4 => {
            let pad = special(4, [offset.x, line.bits([(EFFECT_4, 1), (EFFECT_5, 2)])]);
            with_text(pad, line.front_text()[0])
        }
        7 if line.has(EFFECT_6) || line.has(NET_ONLY | NO_NET) => special(0, []),
        7 => special(7, [tag, line.choice([(NET_ONLY, 1), (NO_NET, 0)], 2)]),
        8 if line.front().binary_special >> 12 == CAMERA_PASSES => special(8, [tag]),
        8 => special(0, []),
        10 => special(10, [tag, line.flag(NO_CLIMB)]),
        11 => special(11, [when(!line.has(NO_CLIMB), offset.x), offset.y, line.flag(EFFECT_1)]),
        14 => special(14, [offset.x, offset.y, line.flag(EFFECT_1)]),
        16 => special(16, [offset.x]),
        63 => special(63, [tag]),
        _ => return None,
    })
}
