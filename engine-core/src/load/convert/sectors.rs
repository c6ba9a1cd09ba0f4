//! Sector specials, which are four independent 4-bit sections.

use crate::level::{
    Damage, Level, LineFlags, Sector, SectorEffects as Effects, SectorFlags, SectorId, Triggerer,
};

pub(super) fn convert(level: &mut Level) {
    for id in level.sectors.ids() {
        if level.sectors[id].binary_special == 0 {
            continue;
        }
        let sections = [1, 2, 3, 4].map(|section| level.sectors[id].binary_section(section));
        let damage = damage(sections[0], || is_lava(level, id));
        let sector = &mut level.sectors[id];
        sector.damage = damage;
        sector.effects |= effects(sections);
        sector.flags |= flags(sections);
        trigger(sector, sections[1]);
    }
}

fn damage(section: u16, is_lava: impl Fn() -> bool) -> Option<Damage> {
    Some(match section {
        1 => Damage::Generic,
        2 => Damage::Water,
        3 if is_lava() => Damage::Lava,
        3 => Damage::Fire,
        4 => Damage::Electric,
        5 => Damage::Spike,
        6 => Damage::DeathPitTilt,
        7 => Damage::DeathPit,
        8 => Damage::Instakill,
        11 => Damage::SpecialStage,
        _ => return None,
    })
}

/// Fire is lava when the sector is the control sector of water.
fn is_lava(level: &Level, sector: SectorId) -> bool {
    level.sectors[sector].lines.iter().map(|&id| &level.lines[id]).any(|line| {
        line.front_sector == sector
            && line.special.number == 120
            && !line.flags.contains(LineFlags::BLOCK_ENEMIES)
    })
}

fn effects([first, _, third, fourth]: [u16; 4]) -> Effects {
    let stepping = match first {
        12 => Effects::OUTER_SPACE,
        13 => Effects::DOUBLE_STEP_UP,
        14 => Effects::NO_STEP_DOWN,
        _ => Effects::empty(),
    };
    let launching = match third {
        5 => Effects::SPEED_PAD,
        6 => Effects::JUMP_FLIP,
        _ => Effects::empty(),
    };
    let other = match fourth {
        1 => Effects::STAR_POST,
        2 => Effects::EXIT | Effects::SPECIAL_STAGE_PIT | Effects::RETURN_FLAG,
        3 => Effects::RED_BASE,
        4 => Effects::BLUE_BASE,
        5 => Effects::FAN,
        6 => Effects::SUPER_TRANSFORM,
        7 => Effects::FORCE_SPIN,
        8 => Effects::ZOOM_TUBE_START,
        9 => Effects::ZOOM_TUBE_END,
        10 => Effects::FINISH_LINE,
        11 => Effects::ROPE_HANG,
        _ => Effects::empty(),
    };
    stepping | launching | other
}

fn flags([first, second, _, fourth]: [u16; 4]) -> SectorFlags {
    let mut flags = SectorFlags::empty();
    flags.set(SectorFlags::EFFECTS_ON_EDGE, first == 5);
    flags.set(SectorFlags::TRIGGER_ON_PLANE, matches!(second, 1 | 3 | 5));
    flags.set(SectorFlags::TRIGGER_BY_OBJECTS, second == 8);
    flags.set(SectorFlags::NO_CLIP_CAMERA, fourth == 12);
    flags
}

fn trigger(sector: &mut Sector, section: u16) {
    sector.triggerer = match section {
        1 => Triggerer::Object,
        2 | 3 => Triggerer::AllPlayers,
        4..=7 => Triggerer::Player,
        _ => return,
    };
    sector.trigger_tag = sector.tags.first;
}
