//! The triggers of executors.

use super::line::flags::*;
use super::line::{BinaryLine, special, when};
use crate::level::LineSpecial;

const ONCE: i32 = 1;
const RACE_RULES: i32 = 1 << 12;
const ALL_EMERALDS: i32 = 127;

pub(super) fn convert(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { offset, rough_length: length, .. } = *line;
    let no_climb = line.flag(NO_CLIMB);
    let each_time = 2 + line.flag(BOUNCY);
    // A run of three is continuous, each time and once. A run of two has no each time.
    let of_three = |first| [0, each_time, ONCE][line.past(first) as usize];
    let of_two = |first| line.past(first);
    Some(match line.number {
        300..=302 => special(300, [of_three(300)]),
        303 | 304 => {
            let comparison = line.choice([(NO_CLIMB, 1), (BLOCK_ENEMIES, 2)], 0);
            special(303, [of_two(303), length, comparison, line.flag(EFFECT_4)])
        }
        305..=307 => special(305, [of_three(305), length / 10]),
        308 => special(308, [ONCE, RACE_RULES, 1]),
        309..=312 => special(309, [when(line.number % 2 == 0, each_time), line.past(309) / 2]),
        313 => special(313, [line.tag]),
        314 | 315 => {
            special(314, [of_two(314), length, line.choice([(NO_CLIMB, 2), (EFFECT_4, 1)], 0)])
        }
        317 | 318 => special(317, [of_two(317), offset.x]),
        319 | 320 => special(319, [of_two(319), offset.x]),
        321 | 322 => {
            let mode = when(line.is([322]), each_time - 1);
            special(321, [mode, offset.x, no_climb, no_climb * offset.y])
        }
        323..=330 => flight_trigger(line),
        331..=333 => special(331, [of_three(331), no_climb]),
        334..=336 => special(334, [of_three(334), no_climb]),
        337..=339 => special(337, [of_three(337), ALL_EMERALDS]),
        340..=342 => {
            let comparison = line.choice([(NO_CLIMB, 1), (BLOCK_ENEMIES, 2)], 0);
            special(340, [of_three(340), offset.x, comparison])
        }
        343..=345 => {
            special(343, [of_three(343), line.choice([(BLOCK_ENEMIES, 2), (NO_CLIMB, 1)], 0)])
        }
        _ => return None,
    })
}

/// The four NiGHTS triggers. Each has a number for every time, and the next for once.
fn flight_trigger(line: &BinaryLine) -> LineSpecial {
    let once = line.past(323) % 2;
    let number = line.number - once as i16;
    let mare_test = line.choice([(NO_CLIMB, 1), (BLOCK_ENEMIES, 2)], 0);
    let lap_test = line.choice([(EFFECT_1, 1), (EFFECT_2, 2)], 0);
    let judged = line.choice([(LOWER_UNPEGGED, 1), (EFFECT_4, 2)], 0);
    let (bonus_laps, fliers) =
        (line.flag(EFFECT_3), line.choice([(TRANSFER, 1), (UPPER_UNPEGGED, 2)], 0));
    let [first, second] = match number {
        323 => [fliers, bonus_laps | (4 * line.flag(BOUNCY))],
        325 => [fliers, bonus_laps],
        327 => [bonus_laps, 0],
        _ => {
            let spheres = line.choice([(UPPER_UNPEGGED, 2), (BOUNCY, 1)], 0);
            [spheres, bonus_laps | (4 * line.flag(TRANSFER))]
        }
    };
    special(
        number,
        [once, line.offset.x, line.offset.y, mare_test, lap_test, judged, first, second],
    )
}
