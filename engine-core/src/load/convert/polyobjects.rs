//! Specials that define and move polyobjects.

use super::line::flags::*;
use super::line::{BinaryLine, non_zero_or, special, when};
use crate::level::{Level, LineSpecial};
use crate::load::setup::polyobjects::{FIRST_LINE, SPAWN_POINT, option};

pub(super) fn convert(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { number, tag, offset, back_offset, .. } = *line;
    let turns_objects = line.choice([(NO_CLIMB, 1), (EFFECT_4, 2)], 0);
    let tenths = non_zero_or(offset.x, line.floor) / line.choice([(LOWER_UNPEGGED, 1)], 100);
    Some(match number {
        FIRST_LINE => first_line(line),
        30 => special(30, [tag, line.rough_length, offset.x]),
        31 => special(31, [tag, line.length]),
        32 => {
            special(32, [tag, non_zero_or(offset.x, 128), non_zero_or(offset.y, 90), turns_objects])
        }
        480 | 481 => special(number, [tag, offset.x, offset.y, back_offset.x]),
        482 | 483 => special(482, [tag, offset.x, offset.y, line.past(482)]),
        484..=487 => {
            let degrees = non_zero_or(offset.y, 360) * if number < 486 { -1 } else { 1 };
            let options = turns_objects | when(offset.y == 360, 4) | when(number % 2 == 1, 8);
            special(484, [tag, offset.x, degrees, options])
        }
        488 => {
            let ending = line.choice([(EFFECT_3, 1), (EFFECT_2, 2)], 0);
            special(
                488,
                [tag, offset.x, offset.y, ending, line.bits([(EFFECT_1, 1), (EFFECT_4, 2)])],
            )
        }
        489 | 490 => {
            let change = 2 - line.past(489);
            special(489, [tag, change, when(!line.has(NO_CLIMB), change)])
        }
        491 => special(491, [tag, tenths, line.flag(EFFECT_3)]),
        492 => {
            let speed = non_zero_or(offset.y, back_offset.y).abs();
            let options =
                [(EFFECT_3, 1), (EFFECT_5, 2), (EFFECT_4, 4), (BOUNCY, 8), (EFFECT_1, 16)];
            special(492, [tag, tenths, speed, line.bits(options)])
        }
        _ => return None,
    })
}

/// A polyobject's options are on a separate line with the same tag.
fn first_line(line: &BinaryLine) -> LineSpecial {
    const OPTIONS_LINE: i16 = 22;

    let trigger = 32000 + line.tag;
    let Some(id) = line.level.tagged_specials(line.line.tags.first, OPTIONS_LINE).next() else {
        return special(FIRST_LINE, [line.tag, 0, 0, option::NO_PLANES, trigger]);
    };
    let other = line.other(id);
    let parent = (other.front().binary_special as i16).into();
    let translucency = other.choice([(UPPER_UNPEGGED, other.offset.x)], other.floor / 100);
    let options = when(!other.has(EFFECT_4), option::NO_PLANES)
        | other.bits([
            (EFFECT_1, option::NO_INSIDES),
            (EFFECT_2, option::INTANGIBLE),
            (EFFECT_3, option::STOPPED_BY_PUSHABLES),
            (NO_CLIMB, option::RUNS_EXECUTOR),
            (EFFECT_6, option::SPLAT),
        ]);
    special(FIRST_LINE, [line.tag, parent, translucency, options, trigger])
}

/// A binary map has a second kind of spawn point for polyobjects that crush.
pub(super) fn mark_crushers(level: &mut Level) {
    for id in level.things.ids() {
        if level.things[id].kind == SPAWN_POINT + 1 {
            level.things[id].kind = SPAWN_POINT;
            let first_line = level.tagged_specials(level.things[id].tags.first, FIRST_LINE).next();
            if let Some(line) = first_line {
                level.lines[line].special.args[3] |= option::CRUSHES;
            }
        }
    }
}
