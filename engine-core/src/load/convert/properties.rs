//! Binary specials that stand for a UDMF field of their line, or of the sectors that it tags.

use super::line::flags::*;
use crate::graphics::BlendMode;
use crate::level::{Level, Line, LineFlags, LineId, PlaneKind, Sector, SectorFlags};
use crate::load::setup::surfaces::align_flat;
use crate::math::{Fixed, FixedVec2};

/// Sets the fields that the line's binary special stands for.
pub(super) fn apply(level: &mut Level, id: LineId) {
    let line = &level.lines[id];
    let (flags, offset) = (line.flags, level.sides[line.front].offset);
    match line.special.number {
        7 => flat_alignment(level, id, offset),
        8 => each_tagged(level, id, |sector| effect_options(&mut sector.flags, flags)),
        13 => each_tagged(level, id, |sector| sector.flags |= SectorFlags::HEAT_WAVE),
        540 => each_tagged(level, id, |sector| sector.friction = friction(offset.x.to_int())),
        900..=940 => blending(&mut level.lines[id]),
        _ => {}
    }
}

fn each_tagged(level: &mut Level, line: LineId, change: impl Fn(&mut Sector)) {
    for sector in Vec::from_iter(level.tagged_sectors(level.lines[line].tags.first)) {
        change(&mut level.sectors[sector]);
    }
}

/// The two network flags choose the planes here, so they must not switch the special off.
fn flat_alignment(level: &mut Level, id: LineId, offset: FixedVec2) {
    let flags = level.lines[id].flags;
    level.lines[id].flags.remove(NET_ONLY | NO_NET);
    if !flags.contains(EFFECT_6) {
        return;
    }
    let tag = level.lines[id].tags.first;
    for (plane, excluded_by) in [(PlaneKind::Floor, NET_ONLY), (PlaneKind::Ceiling, NO_NET)] {
        if !flags.contains(excluded_by) {
            align_flat(level, id, tag, plane, offset);
        }
    }
}

fn effect_options(sector: &mut SectorFlags, line: LineFlags) {
    if line.contains(NO_CLIMB) {
        sector.remove(SectorFlags::EFFECTS_ON_FLOOR);
        sector.insert(SectorFlags::EFFECTS_ON_CEILING);
    } else if line.contains(EFFECT_4) {
        sector.insert(SectorFlags::EFFECTS_ON_FLOOR | SectorFlags::EFFECTS_ON_CEILING);
    }
    let options = [
        (EFFECT_3, SectorFlags::EFFECTS_ON_EDGE),
        (EFFECT_2, SectorFlags::EFFECTS_ON_HEAD_BUMP),
        (EFFECT_1, SectorFlags::INVERT_PRECIPITATION),
    ];
    sector.extend(options.into_iter().filter(|pair| line.contains(pair.0)).map(|pair| pair.1));
}

/// A positive strength is sludge, and a negative one is ice.
fn friction(strength: i32) -> Fixed {
    let strength = if strength > 0 { strength * 2 } else { strength };
    Sector::DEFAULT_FRICTION - Fixed::from_raw(0x1EB8) * strength / 128
}

fn blending(line: &mut Line) {
    let digit = i32::from(line.special.number % 10);
    let (mode, tenths) = match line.special.number {
        900..=908 => (BlendMode::Translucent, 9 - digit),
        909 => (BlendMode::Fog, 10),
        910..=919 => (BlendMode::Add, 10 - digit),
        920..=929 => (BlendMode::Subtract, 10 - digit),
        930..=939 => (BlendMode::ReverseSubtract, 10 - digit),
        _ => (BlendMode::Modulate, 10),
    };
    line.blend_mode = mode;
    line.alpha = Fixed::from_int(tenths) / 10;
}
