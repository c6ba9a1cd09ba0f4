//! The actions of executors, apart from those on planes, lights and polyobjects.

use super::line::flags::*;
use super::line::{BinaryLine, special, when, with_text};
use crate::level::LineSpecial;

pub(super) fn on_objects(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { number, tag, offset, back_offset, rough_length: length, .. } = *line;
    let no_climb = line.flag(NO_CLIMB);
    Some(match number {
        412 => {
            let options = [(BLOCK_ENEMIES, 1), (NO_CLIMB, 2), (EFFECT_4, 4), (EFFECT_3, 8)];
            special(412, [tag, line.bits(options), offset.x, offset.y, line.ceiling])
        }
        413 => music(line),
        414 => sound(line),
        422 => special(422, [tag, length, no_climb * offset.x]),
        426 | 432 | 466 => special(number, [no_climb]),
        427 | 441 => special(number, [offset.x]),
        433 => special(433, [no_climb, line.flag(EFFECT_1), line.flag(BLOCK_ENEMIES)]),
        434 => power(line),
        437 | 449 => special(number, [offset.x, no_climb]),
        438 => special(438, [length]),
        442 => special(442, [tag, (!line.has_back()).into()]),
        457 => special(457, [tag, offset.x, offset.y, back_offset.x, line.flag(EFFECT_2)]),
        459 => text_prompt(line),
        460 => special(460, [offset.x, offset.y]),
        461 => spawn(line),
        464 => special(464, [tag, no_climb]),
        _ => return None,
    })
}

pub(super) fn on_the_level(line: &BinaryLine) -> Option<LineSpecial> {
    let BinaryLine { number, tag, offset, rough_length: length, .. } = *line;
    let no_climb = line.flag(NO_CLIMB);
    let tag_change = line.choice([(NO_CLIMB, 0), (BLOCK_ENEMIES, 1)], 2);
    Some(match number {
        408 if line.has(NO_CLIMB | EFFECT_4) => special(0, []),
        408 => special(408, [tag, line.choice([(NO_CLIMB, 1), (EFFECT_4, 0)], 2)]),
        409 => special(409, [tag, offset.x, tag_change]),
        410 => special(410, [offset.x, tag_change]),
        415 => console_script(line),
        423 | 424 => special(number, [offset.x, no_climb]),
        436 | 451 => special(number, [offset.x, offset.y]),
        439 => special(439, [tag, 2, no_climb, line.flag(EFFECT_6)]),
        444 => special(444, [length, offset.x, offset.y]),
        445 => special(445, [offset.x, offset.y, no_climb]),
        446 => special(446, [offset.x, offset.y, line.bits([(NO_CLIMB, 1), (BLOCK_ENEMIES, 2)])]),
        448 if line.has(EFFECT_4) && !line.has(BLOCK_ENEMIES) => special(0, []),
        448 => {
            let which = line.choice([(BLOCK_ENEMIES | EFFECT_4, 1), (BLOCK_ENEMIES, 2)], 0);
            special(448, [offset.x, offset.y, which, no_climb])
        }
        450 => special(450, [tag]),
        452 => {
            let alpha = if line.has_back() { line.back_offset.x } else { length };
            special(452, [offset.x, offset.y, alpha, line.bits([(EFFECT_3, 1), (NO_CLIMB, 2)])])
        }
        453 => fof_fade(line),
        454 => special(454, [offset.x, offset.y, line.flag(BLOCK_ENEMIES)]),
        _ => return None,
    })
}

fn music(line: &BinaryLine) -> LineSpecial {
    let [name, position, track] = line.front_text();
    let [position, track] = [position, track].map(|n| n.and_then(|n| n.parse().ok()).unwrap_or(0));
    // A lump's whole name may be given, with its two-letter prefix.
    let name = name.and_then(|name| match name.len() {
        8 if name.starts_with(['O', 'D']) => name.get(2..),
        length => name.get(..length.min(6)),
    });
    let options = line.bits([
        (NO_CLIMB, 1),
        (EFFECT_1, 2),
        (EFFECT_2, 4),
        (BLOCK_ENEMIES, 8),
        (BOUNCY, 16),
        (EFFECT_4, 32),
    ]);
    let (fades, volumes) = (line.offset, line.back_offset);
    let from = if line.has_back() { volumes.y } else { -1 };
    with_text(special(413, [options, position, fades.x, fades.y, volumes.x, from, track]), name)
}

fn sound(line: &BinaryLine) -> LineSpecial {
    let [source, listeners] = match line.tag {
        0 if line.has(NO_CLIMB) => [2, 1],
        0 => [line.choice([(EFFECT_4, 2), (BLOCK_ENEMIES, 1)], 0), 0],
        _ if line.has(EFFECT_5) => [3, 0],
        _ => [2, 2],
    };
    with_text(special(414, [source, listeners, line.tag]), line.front_text()[0])
}

fn power(line: &BinaryLine) -> LineSpecial {
    let [name, mut value] = line.strings();
    if !line.has(BLOCK_ENEMIES) {
        let number = line.choice([(NO_CLIMB, -1)], line.offset.x);
        value = (number != 0).then(|| number.to_string().into());
    }
    LineSpecial { strings: [name, value], ..special(434, []) }
}

fn text_prompt(line: &BinaryLine) -> LineSpecial {
    let options = [(BLOCK_ENEMIES, 1), (EFFECT_1, 2), (TRANSFER, 4), (EFFECT_2, 8), (EFFECT_3, 16)];
    let trigger = if line.has_back() { line.back_offset.x } else { line.tag };
    special(459, [line.offset.x, line.offset.y, line.bits(options), trigger])
}

fn spawn(line: &BinaryLine) -> LineSpecial {
    let (near, far) = (line.offset, line.back_offset);
    let degrees = when(line.has(EFFECT_1), line.line.delta.angle().to_degrees() as i32);
    match line.has(NO_CLIMB) && line.has_back() {
        true => special(461, [near.x, near.y, line.floor, degrees, 1, far.x, far.y, line.ceiling]),
        false => special(461, [near.x, near.y, line.floor, degrees]),
    }
}

fn console_script(line: &BinaryLine) -> LineSpecial {
    let map = line.level.name.trim_start_matches("MAP");
    let number = when((0..1000).contains(&line.offset.x), line.offset.x);
    with_text(special(415, []), Some(&format!("SCR{map}{number:03}")))
}

fn fof_fade(line: &BinaryLine) -> LineSpecial {
    let [alpha, speed] = match line.has_back() {
        true => [line.back_offset.x, line.back_offset.y],
        false => [line.delta.x, line.delta.y.abs()],
    };
    let options = line.bits([
        (EFFECT_3, 1),
        (EFFECT_5, 2),
        (EFFECT_4, 4),
        (BOUNCY, 8),
        (EFFECT_1, 16),
        (NO_CLIMB, 32),
        (BLOCK_ENEMIES, 64),
        (EFFECT_2, 128 | 256),
        (TRANSFER, 512),
    ]);
    special(453, [line.offset.x, line.offset.y, alpha, speed, options])
}
