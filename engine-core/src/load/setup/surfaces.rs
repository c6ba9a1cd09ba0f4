//! Specials that lend a control sector's properties to other sectors.

use super::targets;
use crate::level::{
    CullingPlane, Level, LineFlags, LineId, PlaneKind, Sector, SectorEffects, SectorFlags, Tag,
};
use crate::load::error::Warnings;
use crate::math::FixedVec2;

pub(super) fn apply(level: &mut Level, id: LineId, warnings: &mut Warnings) {
    let line = &level.lines[id];
    let (control, special) = (line.front_sector, &line.special);
    match special.number {
        1 if level.binary => lend_gravity(level, id),
        7 => {
            let (start, tag) = (level.vertices[line.start].position, special.tag(0));
            for &plane in special.planes(1) {
                align_flat(level, id, tag, plane, FixedVec2::new(-start.x, start.y));
            }
        }
        8 => each_target(level, id, |sector| sector.camera_planes = Some(control)),
        10 => {
            let culling = CullingPlane { control, grouped: special.is_set(1) };
            each_target(level, id, |sector| sector.culling = Some(culling));
        }
        63 => each_target(level, id, |sector| sector.fake_planes = Some(control)),
        600 => {
            for &plane in special.planes(1) {
                each_target(level, id, |sector| {
                    sector.plane_mut(plane).light_source = Some(control)
                });
            }
        }
        606 => lend_colormap(level, id, warnings),
        _ => {}
    }
}

fn each_target(level: &mut Level, line: LineId, change: impl Fn(&mut Sector)) {
    targets(level, line).into_iter().for_each(|sector| change(&mut level.sectors[sector]));
}

/// Turns the flats of the sectors with `tag` to run along a line. Tag 0 is its own sector.
pub(in crate::load) fn align_flat(
    level: &mut Level,
    line: LineId,
    tag: Tag,
    plane: PlaneKind,
    offset: FixedVec2,
) {
    let rotation = -level.lines[line].delta.angle();
    for sector in level.tagged_or_front_sector(line, tag) {
        let plane = level.sectors[sector].plane_mut(plane);
        plane.rotation = rotation;
        plane.offset += offset;
    }
}

fn lend_gravity(level: &mut Level, id: LineId) {
    let line = &level.lines[id];
    for sector in Vec::from_iter(level.tagged_sectors(line.tags.first)) {
        let sector = &mut level.sectors[sector];
        sector.gravity_source = Some(line.front_sector);
        sector.flags.set(SectorFlags::GRAVITY_FLIP, line.flags.contains(LineFlags::NO_CLIMB));
        if line.flags.contains(LineFlags::EFFECT_6) {
            sector.effects |= SectorEffects::GRAVITY_OVERRIDE;
        }
    }
}

fn lend_colormap(level: &mut Level, id: LineId, warnings: &mut Warnings) {
    let Some(colormap) = level.colormap_offered_by(id, 1) else {
        let tag = level.lines[id].special.tag(1);
        return warnings.add(format_args!("linedef {id} copies a colormap from unused tag {tag}"));
    };
    each_target(level, id, |sector| {
        if !sector.colormap_protected {
            sector.colormap = colormap;
        }
    });
}

/// A binary sector can set the whole level's gravity, in thousandths, by its floor height.
pub(super) fn set_level_gravity(level: &mut Level) {
    if let Some(sector) = level.sectors.iter().rfind(|sector| sector.binary_section(2) == 11) {
        level.header.gravity = sector.floor.height / 1000;
    }
}
