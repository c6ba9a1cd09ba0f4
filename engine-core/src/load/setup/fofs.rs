//! Makes FOFs from their control lines.

use super::fof_options::{bust, crumble, look, touch, water};
use super::targets;
use crate::graphics::{BlendMode, ColormapFlags};
use crate::level::{
    Bustable, Fof, FofFlags as F, FofId, Level, Line, LineFlags, LineId, LineSpecial, Tag,
    Toughness,
};
use crate::load::{MapError, limits};
use crate::math::Fixed;

const BLOCK: F = F::SOLID.union(F::RENDER_ALL);
const SEE_THROUGH: F = F::EXTRA.union(F::CUT_EXTRA);
/// Drawn, passable, and lit inside by its own sector.
const VOLUME: F = F::RENDER_ALL.union(SEE_THROUGH).union(F::CUT_SPRITES);

/// Adds the FOFs that a line asks for, if any.
pub(super) fn add(level: &mut Level, id: LineId, work: &mut limits::Work) -> Result<(), MapError> {
    let Some(template) = template(level, id) else { return Ok(()) };
    let control = template.control;
    let is_first_line = level.sectors[control].controlled_fofs.is_empty();
    for target in targets(level, id) {
        let is_repeat =
            !is_first_line && level.fofs_in(target).any(|(_, fof)| fof.control == control);
        if target == control || is_repeat {
            continue;
        }
        let fof = level.fofs.push(Fof { target, ..template.clone() });
        level.sectors[target].fofs.push(fof);
        limits::check(level.fofs.len(), limits::RECORDS, "FOFs")?;
        // Each FOF of a sector is compared with every other.
        work.add(id, level.sectors[target].fofs.len() / 2)?;
        let control = &mut level.sectors[control];
        control.controlled_fofs.push(fof);
        if control.ceiling.height < control.floor.height {
            std::mem::swap(&mut control.ceiling.height, &mut control.floor.height);
        }
    }
    if let (202, Some(colormap)) = (level.lines[id].special.number, level.sectors[control].colormap)
    {
        level.colormaps[colormap].flags = ColormapFlags::FOG;
    }
    Ok(())
}

/// What all the FOFs of one line have in common.
fn template(level: &Level, id: LineId) -> Option<Fof> {
    const BOUNCY_SECTION: u16 = 15;

    let line = &level.lines[id];
    let (special, args) = (&line.special, line.special.args);
    let has_paint = matches!(special.number, 100 | 120 | 170 | 190 | 220 | 254 | 258 | 259);
    let (alpha, blend) = if has_paint { (args[1].clamp(0, 255) as u8, args[2]) } else { (255, 0) };
    let mut flags = flags(special, alpha)?;
    if alpha < 255 || flags.contains(F::SPLAT) {
        flags |= F::TRANSLUCENT;
    }
    let mut fof = Fof {
        control: line.front_sector,
        line: id,
        flags,
        alpha,
        blend_mode: blend_mode(blend),
        spawn_flags: flags,
        ..Fof::default()
    };
    match special.number {
        254 => fof.bustable = bustable(args[3], args[4], args[5]),
        257 => set_quicksand(&mut fof, args[2], args[3]),
        259 => set_custom(&mut fof, line, level.binary),
        _ => {}
    }
    if level.sectors[fof.control].binary_section(1) == BOUNCY_SECTION {
        fof.bounce = Some(line.delta.approx_length() / 100);
    }
    Some(fof)
}

fn flags(special: &LineSpecial, alpha: u8) -> Option<F> {
    let args = special.args;
    let flags = match special.number {
        100 | 190 => cut(tangible(appearance(BLOCK, args[3]), args[4]), alpha, args[4]),
        120 => liquid(args[3]),
        150 => BLOCK,
        160 => BLOCK | F::FLOAT_BOB,
        170 => crumbling(alpha, args[3], args[4]),
        200 if special.is_set(1) => F::CUT_SPRITES,
        200 => F::CUT_SPRITES | F::DOUBLE_SHADOW,
        202 => VOLUME | F::FOG | F::INVERT_PLANES | F::INVERT_SIDES | F::DOUBLE_SHADOW,
        220 => appearance(VOLUME, args[3] ^ look::INSIDES),
        223 => F::NO_SHADE,
        250 => mario_block(args[1]),
        251 => BLOCK | F::CUT_LEVEL,
        254 => breakable(args[3], args[4]),
        257 => {
            let sand = F::QUICKSAND | F::RENDER_ALL | F::ALL_SIDES | F::CUT_SPRITES;
            if special.is_set(1) { sand } else { sand | F::RIPPLE }
        }
        258 => {
            let beam = F::RENDER_ALL | F::NO_SHADE | SEE_THROUGH | F::TRANSLUCENT;
            beam | chosen(args[3], [(2, F::SPLAT)])
        }
        259 => return Some(F::from_bits_retain(args[3] as u32)),
        _ => return None,
    };
    Some(flags | F::EXISTS)
}

/// The flags whose bits are set in `options`.
fn chosen<const N: usize>(options: i32, table: [(i32, F); N]) -> F {
    table.into_iter().filter(|(bit, _)| options & bit != 0).map(|(_, flags)| flags).collect()
}

fn appearance(flags: F, options: i32) -> F {
    let hidden = [(look::NO_PLANES, F::RENDER_PLANES), (look::NO_SIDES, F::RENDER_SIDES)];
    let mut flags = flags - chosen(options, hidden);
    if flags.contains(F::RENDER_PLANES) {
        flags |= chosen(
            options,
            [(look::INSIDES, F::BOTH_PLANES), (look::ONLY_INSIDES, F::INVERT_PLANES)],
        );
    }
    if flags.contains(F::RENDER_SIDES) {
        flags |=
            chosen(options, [(look::INSIDES, F::ALL_SIDES), (look::ONLY_INSIDES, F::INVERT_SIDES)]);
    }
    flags | chosen(options, [(look::NO_SHADE, F::NO_SHADE), (look::SPLAT, F::SPLAT)])
}

fn tangible(flags: F, options: i32) -> F {
    let open = [(touch::OPEN_TOP, F::REVERSE_PLATFORM), (touch::OPEN_BOTTOM, F::PLATFORM)];
    let passed = [(touch::PLAYERS_PASS, F::BLOCK_PLAYER), (touch::OTHERS_PASS, F::BLOCK_OTHERS)];
    (flags | chosen(options, open)) - chosen(options, passed)
}

/// Only a block that can neither be seen through nor entered may hide its neighbours' sides.
fn cut(flags: F, alpha: u8, passes: i32) -> F {
    match flags.intersects(F::RENDER_ALL) {
        true if alpha < 255 || flags.contains(F::SPLAT) => flags | SEE_THROUGH,
        true if passes & touch::ENTERABLE == 0 => flags | F::CUT_LEVEL,
        _ => flags,
    }
}

fn liquid(options: i32) -> F {
    let extras = [
        (water::DOUBLE_SHADOW, F::DOUBLE_SHADOW),
        (water::COLORMAP_ONLY, F::COLORMAP_ONLY),
        (water::GOO, F::GOO),
        (water::SPLAT, F::SPLAT),
    ];
    let removed =
        [(water::NO_SIDES, F::RENDER_SIDES | F::ALL_SIDES), (water::NO_RIPPLE, F::RIPPLE)];
    let usual = VOLUME | F::SWIMMABLE | F::BOTH_PLANES | F::ALL_SIDES | F::RIPPLE;
    (usual | chosen(options, extras)) - chosen(options, removed)
}

fn crumbling(alpha: u8, passes: i32, options: i32) -> F {
    let extras = [
        (crumble::NO_SHADE, F::NO_SHADE),
        (crumble::NO_RETURN, F::NO_RETURN),
        (crumble::FLOATS, F::FLOAT_BOB),
        (crumble::SPLAT, F::SPLAT),
    ];
    let flags = cut(tangible(BLOCK | F::CRUMBLE | chosen(options, extras), passes), alpha, passes);
    if flags.contains(F::CUT_EXTRA) { flags } else { flags | F::BOTH_PLANES | F::ALL_SIDES }
}

/// Its options are 1 for a brick and 2 for a block that is hidden until it is hit.
fn mario_block(options: i32) -> F {
    let shown = BLOCK | F::CUT_LEVEL;
    (F::MARIO | shown | chosen(options, [(1, F::GOO)])) - chosen(options, [(2, shown)])
}

fn breakable(toughness: i32, options: i32) -> F {
    let mut flags = F::BUSTABLE | BLOCK | chosen(options, [(bust::SPLAT, F::SPLAT)]);
    flags.set(F::BLOCK_PLAYER, toughness != 0 || options & bust::FROM_BELOW != 0);
    flags
}

fn blend_mode(number: i32) -> BlendMode {
    match number {
        1 => BlendMode::Add,
        2 => BlendMode::Subtract,
        3 => BlendMode::ReverseSubtract,
        4 => BlendMode::Modulate,
        _ => BlendMode::Translucent,
    }
}

fn bustable(toughness: i32, options: i32, trigger: i32) -> Bustable {
    Bustable {
        toughness: match toughness {
            0 => Toughness::Touch,
            1 => Toughness::Spin,
            2 => Toughness::Regular,
            _ => Toughness::Strong,
        },
        by_pushables: options & bust::BY_PUSHABLES != 0,
        only_from_below: options & bust::FROM_BELOW != 0,
        trigger_tag: (options & bust::RUNS_TAG != 0).then_some(trigger as Tag),
    }
}

fn set_quicksand(fof: &mut Fof, sink: i32, friction: i32) {
    fof.sink_speed = Fixed::from_int(sink).abs() >> 1;
    fof.friction = Fixed::from_int(friction).abs() >> 6;
}

/// In a binary map a custom FOF reads its line as quicksand and bustable blocks do.
fn set_custom(fof: &mut Fof, line: &Line, binary: bool) {
    let breaking = line.special.args[4];
    fof.bustable = bustable(breaking & 3, breaking & bust::FROM_BELOW, 0);
    if binary {
        let trigger = line.delta.approx_length().to_int() as Tag;
        fof.bustable.by_pushables = line.flags.contains(LineFlags::SOLID_MIDDLE);
        fof.bustable.trigger_tag = line.flags.contains(LineFlags::WRAP_MIDDLE).then_some(trigger);
        set_quicksand(fof, line.delta.x.to_int(), line.delta.y.to_int());
    }
}

/// Applies a line that makes other lines' FOFs bustable, quicksand or bouncy.
pub(super) fn modify(level: &mut Level, line: LineId) {
    let LineSpecial { number: number @ 74..=76, args, .. } = level.lines[line].special else {
        return;
    };
    let fofs: Vec<FofId> = if level.binary {
        let controls = targets(level, line).into_iter().filter(|_| number == 76);
        controls.flat_map(|control| level.sectors[control].controlled_fofs.clone()).collect()
    } else {
        level.tagged_lines(args[0] as Tag).flat_map(|line| level.fofs_made_by(line)).collect()
    };
    for id in fofs {
        let fof = &mut level.fofs[id];
        match number {
            74 => fof.bustable = bustable(args[1], args[2], args[3]),
            75 => set_quicksand(fof, args[1], args[2]),
            _ => fof.bounce = Some(Fixed::from_int(args[1]) / 100),
        }
        let flag = [F::BUSTABLE, F::QUICKSAND, F::BOUNCY][number as usize - 74];
        fof.flags |= flag;
        fof.spawn_flags |= flag;
    }
}
