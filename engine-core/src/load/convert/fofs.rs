//! FOFs, and the specials that modify them.

use super::line::flags::*;
use super::line::{BinaryLine, special, when, with_text};
use crate::level::{Face, FofFlags, LineSpecial};
use crate::load::error::MapError;
use crate::load::setup::fof_options::{bust, crumble, look, touch, water};

pub(super) fn convert(line: &BinaryLine) -> Option<LineSpecial> {
    let (tag, delta) = (line.tag, line.delta);
    Some(match line.number {
        64 => blinking(line),
        76 => special(76, [tag, line.rough_length]),
        100..=105 => solid(line),
        120..=125 => liquid(line),
        140..=146 => one_way(line),
        150..=153 => air_bobbing(line),
        160 | 202 | 223 => special(line.number, [tag]),
        170..=180 => crumbling(line),
        190..=195 => rising(line),
        200 | 201 => special(200, [tag, line.past(200)]),
        220..=222 => intangible(line),
        250 => special(250, [tag, line.bits([(NO_CLIMB, 1), (EFFECT_1, 2)])]),
        251 => thwomp(line),
        252..=256 => bustable(line),
        257 => special(257, [tag, 1 - line.flag(EFFECT_5), delta.x, delta.y]),
        258 => {
            let Paint { alpha, blend, splat } = Paint::read(line, true);
            special(258, [tag, alpha, blend, line.flag(EFFECT_1) | when(splat, 2)])
        }
        _ => return None,
    })
}

/// How a FOF blends.
struct Paint {
    alpha: i32,
    blend: i32,
    splat: bool,
}

impl Paint {
    /// A translucent type spells its alpha, less one, and its blend mode as `#aaab`.
    fn read(line: &BinaryLine, translucent: bool) -> Self {
        let number = line.front_text()[0].and_then(|name| name.strip_prefix('#')).map(|digits| {
            let digits = digits.bytes().chain([0; 3]).take(digits.len().max(3));
            let values = digits.map(|digit| i32::from(digit) - i32::from(b'0'));
            1 + values.zip([100, 10, 1, 1000]).map(|(value, place)| value * place).sum::<i32>()
        });
        let (alpha, blend) = match number {
            _ if !translucent => (255, 0),
            Some(number @ 1001..) => (number % 1000, number / 1000),
            Some(number @ 1..) => (number, 0),
            _ => (128, 0),
        };
        Self { alpha, blend, splat: alpha == 256 || line.has(EFFECT_6) }
    }
}

/// Whom the block lets through.
fn passes(line: &BinaryLine) -> i32 {
    line.bits([(EFFECT_1, touch::OTHERS_PASS), (EFFECT_2, touch::PLAYERS_PASS)])
}

fn solid(line: &BinaryLine) -> LineSpecial {
    let Paint { alpha, blend, splat } = Paint::read(line, line.is([102]));
    let look = match line.number {
        100 => 0,
        101 => look::NO_SHADE,
        102 => look::NO_SHADE | line.bits([(NO_CLIMB, look::INSIDES)]),
        103 => look::NO_SHADE | look::NO_PLANES,
        104 => look::NO_SIDES | when(!line.has(NO_CLIMB), look::NO_SHADE),
        _ => look::NO_SHADE | look::NO_PLANES | look::NO_SIDES,
    };
    special(100, [line.tag, alpha, blend, look | when(splat, look::SPLAT), passes(line)])
}

fn liquid(line: &BinaryLine) -> LineSpecial {
    let Paint { alpha, blend, splat } = Paint::read(line, line.is([121, 123, 124, 125]));
    let options = when(line.is([122, 123, 125]), water::NO_SIDES)
        | when(line.is([124, 125]), water::GOO)
        | line.bits([(NO_CLIMB, water::DOUBLE_SHADOW), (EFFECT_4, water::COLORMAP_ONLY)])
        | when(!line.has(EFFECT_5), water::NO_RIPPLE)
        | when(splat, water::SPLAT);
    special(120, [line.tag, alpha, blend, options])
}

fn one_way(line: &BinaryLine) -> LineSpecial {
    let translucent = line.is([141, 142, 144, 145]);
    let Paint { alpha, blend, splat } = Paint::read(line, translucent);
    let look = when(line.is([142, 145]), look::NO_SIDES)
        | when(line.is([146]), look::NO_PLANES)
        | when(line.has(NO_CLIMB) && translucent, look::INSIDES)
        | when(line.has(NO_CLIMB) && !line.is([146]), look::NO_SHADE)
        | when(splat, look::SPLAT);
    let open = match line.number {
        140..=142 => touch::OPEN_BOTTOM,
        143..=145 => touch::OPEN_TOP,
        _ => touch::OPEN_BOTTOM | touch::OPEN_TOP,
    };
    special(100, [line.tag, alpha, blend, look, open | passes(line)])
}

fn air_bobbing(line: &BinaryLine) -> LineSpecial {
    let distance = if line.is([150]) { 16 } else { line.rough_length };
    let options = when(line.is([152]), 1) | line.bits([(NO_CLIMB, 2)]) | when(line.is([153]), 4);
    special(150, [line.tag, distance, options])
}

fn crumbling(line: &BinaryLine) -> LineSpecial {
    let Paint { alpha, blend, splat } = Paint::read(line, line.is([174, 175]));
    let one_way = line.is([172, 173, 174, 175]);
    let options = when(one_way && line.has(NO_CLIMB), crumble::NO_SHADE)
        | when(line.number % 2 == 1, crumble::NO_RETURN)
        | when(line.is([176, 177, 180]), crumble::AIR_BOB)
        | when(line.is([176, 177, 178, 179]), crumble::FLOATS)
        | when(splat, crumble::SPLAT);
    let touch = when(one_way, touch::OPEN_BOTTOM) | passes(line);
    special(170, [line.tag, alpha, blend, touch, options])
}

fn rising(line: &BinaryLine) -> LineSpecial {
    let Paint { alpha, blend, splat } = Paint::read(line, line.is([192, 195]));
    let look = match line.number {
        190 => 0,
        191 | 192 => look::NO_SHADE,
        193 => look::NO_SHADE | look::NO_PLANES | look::NO_SIDES,
        _ => look::INSIDES | line.bits([(NO_CLIMB, look::NO_SHADE)]),
    } | when(splat, look::SPLAT);
    let touch = when(line.is([194, 195]), touch::OPEN_BOTTOM) | passes(line);
    let options = line.bits([(BLOCK_ENEMIES, 1), (NO_CLIMB, 2)]);
    special(190, [line.tag, alpha, blend, look, touch, line.rough_length, options])
}

fn intangible(line: &BinaryLine) -> LineSpecial {
    let Paint { alpha, blend, splat } = Paint::read(line, line.is([221]));
    let look = when(line.is([221]), look::INSIDES)
        | when(line.is([222]), look::NO_PLANES)
        | when(!line.is([220]) && !line.has(NO_CLIMB), look::NO_SHADE)
        | when(splat, look::SPLAT);
    special(220, [line.tag, alpha, blend, look])
}

fn thwomp(line: &BinaryLine) -> LineSpecial {
    let [fall, rise] = if line.has(EFFECT_5) { [line.delta.y, line.delta.x] } else { [80, 16] };
    let sound = line.has(EFFECT_4).then(|| line.offset.x.to_string());
    with_text(special(251, [line.tag, fall, rise]), sound.as_deref())
}

fn bustable(line: &BinaryLine) -> LineSpecial {
    let Paint { alpha, blend, splat } = Paint::read(line, line.is([253, 256]));
    let toughness = match line.number {
        252 | 253 => 0,
        255 | 256 => 1,
        _ => 2 + line.flag(NO_CLIMB),
    };
    let options = line.bits([(EFFECT_4, bust::BY_PUSHABLES), (EFFECT_5, bust::RUNS_TAG)])
        | when(line.is([252]) && line.has(NO_CLIMB), bust::FROM_BELOW)
        | when(splat, bust::SPLAT);
    let trigger = when(line.has(EFFECT_5), line.rough_length);
    special(254, [line.tag, alpha, blend, toughness, options, trigger])
}

fn blinking(line: &BinaryLine) -> LineSpecial {
    let [lines, sectors] = match line.has(BLOCK_ENEMIES) {
        true => [0, line.tag],
        false => [line.tag, line.front().tags.first.into()],
    };
    special(64, [lines, sectors, line.delta.x, line.delta.y, line.floor, line.flag(NO_CLIMB)])
}

/// The back side's upper name holds the flags in hexadecimal, in an older layout.
pub(super) fn custom(line: &BinaryLine) -> Result<LineSpecial, MapError> {
    const SAME_BITS: u32 = 0x07FF_FFFF;

    let text = line.names(Face::Back).and_then(|names| names.text()[0]).unwrap_or_default();
    let is_hex = |digits: &&str| digits.starts_with(|c: char| c.is_ascii_hexdigit());
    let digits = text.strip_prefix("0X").or(text.strip_prefix("0x")).filter(is_hex).unwrap_or(text);
    let digits = digits.split(|c: char| !c.is_ascii_hexdigit()).next().unwrap_or_default();
    let old =
        u32::from_str_radix(digits, 16).map_err(|_| MapError::NoFofFlags { line: line.id })?;

    let mut flags = FofFlags::from_bits_retain(old & SAME_BITS);
    let Paint { alpha, blend, splat } = Paint::read(line, flags.contains(FofFlags::TRANSLUCENT));
    flags.set(FofFlags::RIPPLE, old & 1 << 30 != 0);
    flags.set(FofFlags::COLORMAP_ONLY, old & 1 << 31 != 0);
    flags.set(FofFlags::SPLAT, splat);

    let toughness = [(27, 0), (28, 1), (29, 3)].into_iter().find(|(bit, _)| old & 1 << bit != 0);
    let breaking = toughness.map_or(2, |(_, toughness)| toughness)
        | when(flags.contains(FofFlags::GOO), bust::FROM_BELOW);
    Ok(special(259, [line.tag, alpha, blend, flags.bits() as i32, breaking]))
}
