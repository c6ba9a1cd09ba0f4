//! Skyboxes, horizons and portals.

use super::{targets, with_special};
use crate::level::{
    Level, LineId, PlaneKind, Portal, SectorId, Skybox, SkyboxPoint, Thing, ThingFlags,
};
use crate::load::error::Warnings;
use crate::math::{Angle, Fixed, FixedVec2, FixedVec3};

const SKYBOX_THING: u16 = 780;
const SECTOR_PORTAL: i16 = 6;
const WINDOW: i16 = 40;
const HORIZON: i16 = 41;
/// The fourth argument of the line that a portal between linked lines looks out of.
const FAR_LINE: i32 = 1;

/// The kinds of sector portal, as its second argument numbers them.
mod kind {
    pub const LINKED_LINES: i32 = 0;
    pub const COPY: i32 = 1;
    pub const SKYBOX: i32 = 2;
    pub const PLANE: i32 = 3;
    pub const HORIZON: i32 = 4;
    pub const COPY_TO_LINE: i32 = 5;
    pub const SECTOR: i32 = 7;
    pub const OBJECT: i32 = 8;
}

/// Numbers the skybox points by their tags, and starts with number 0.
pub(super) fn find_skybox(level: &mut Level) {
    for thing in level.things.iter().filter(|thing| thing.kind == SKYBOX_THING) {
        let Ok(number @ 0..16) = usize::try_from(thing.tags.first) else { continue };
        if thing.args[0] == 0 {
            let point = SkyboxPoint { position: position_of(level, thing), angle: thing.facing() };
            level.skybox_viewpoints[number] = Some(point);
        } else {
            level.skybox_centres[number] = Some(thing.position);
        }
    }
    let centre = level.skybox_centres[0];
    level.skybox = level.skybox_viewpoints[0].map(|viewpoint| Skybox { viewpoint, centre });
}

fn position_of(level: &Level, thing: &Thing) -> FixedVec3 {
    let (point, height) = (thing.position, Fixed::from_int(thing.height.into()));
    point.extend(if thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) {
        height
    } else if thing.flags.contains(ThingFlags::FLIP) {
        level.ceiling_at(level.sector_at(point), point) - height
    } else {
        level.floor_at(level.sector_at(point), point) + height
    })
}

pub(super) fn open_all(level: &mut Level, lines: &[LineId], warnings: &mut Warnings) {
    for id in with_special(level, lines, HORIZON) {
        level.lines[id].portal = Some(Portal::Horizon(level.lines[id].front_sector));
    }
    for entry in with_special(level, lines, WINDOW) {
        let tag = level.lines[entry].tags.first;
        let exit = level.tagged_specials(tag, WINDOW).find(|&other| other != entry);
        level.lines[entry].portal = exit.map(|exit| Portal::Window { entry, exit });
    }
    // Copies wait for their originals.
    let mut portals = with_special(level, lines, SECTOR_PORTAL);
    portals.sort_by_key(|&id| match level.lines[id].special.args[1] {
        copying @ (kind::COPY | kind::COPY_TO_LINE) => copying,
        _ => 0,
    });
    for id in portals {
        let special = &level.lines[id].special;
        let is_far_line = special.args[1] == kind::LINKED_LINES && special.args[3] == FAR_LINE;
        let opened: usize = special.planes(2).iter().map(|&plane| open(level, id, plane)).sum();
        if opened == 0 && !is_far_line {
            warnings.add(format_args!("linedef {id} makes no portal: check its type and its tags"));
        }
    }
}

/// Gives the number of planes or lines that have become portals.
fn open(level: &mut Level, id: LineId, plane: PlaneKind) -> usize {
    let line = &level.lines[id];
    let tag = line.special.tag(0);
    let sectors = match line.special.args[1] {
        kind::COPY_TO_LINE => return copy_to_lines(level, id, plane),
        kind::COPY | kind::PLANE | kind::HORIZON => level.tagged_or_front_sector(id, tag),
        _ => targets(level, id),
    };
    let Some(portal) = sector_portal(level, id, plane) else { return 0 };
    let is_from_centre = matches!(line.special.args[1], kind::SECTOR | kind::OBJECT);
    for &sector in &sectors {
        level.sectors[sector].plane_mut(plane).portal = Some(match portal {
            Portal::Elsewhere { to, turn, .. } if is_from_centre => {
                Portal::Elsewhere { from: centre(level, sector, plane), to, turn }
            }
            portal => portal,
        });
    }
    sectors.len()
}

fn centre(level: &Level, sector: SectorId, plane: PlaneKind) -> FixedVec3 {
    let sector = &level.sectors[sector];
    sector.centre.extend(level.height_at(sector.plane(plane), sector.centre))
}

fn copy_to_lines(level: &mut Level, id: LineId, plane: PlaneKind) -> usize {
    let line = &level.lines[id];
    let Some(portal) = level.sectors[line.front_sector].plane(plane).portal else { return 0 };
    let lines = match line.special.tag(0) {
        0 => vec![id],
        tag => level.tagged_lines(tag).collect(),
    };
    lines.iter().for_each(|&line| level.lines[line].portal = Some(portal));
    lines.len()
}

/// A portal that looks from each sector's own centre is left looking from the origin.
fn sector_portal(level: &Level, id: LineId, plane: PlaneKind) -> Option<Portal> {
    let line = &level.lines[id];
    let (source, from) = (line.special.tag(3), FixedVec3::ZERO);
    match line.special.args[1] {
        kind::LINKED_LINES => linked_lines(level, id),
        kind::COPY => {
            level.tagged_sectors(source).find_map(|id| level.sectors[id].plane(plane).portal)
        }
        kind::SKYBOX => Some(Portal::Skybox),
        kind::PLANE | kind::HORIZON => Some(Portal::Horizon(line.front_sector)),
        kind::SECTOR => {
            let to = centre(level, level.tagged_sectors(source).last()?, plane.opposite());
            Some(Portal::Elsewhere { from, to, turn: Angle::ZERO })
        }
        kind::OBJECT => {
            let thing = &level.things[level.tagged_things(source).next()?];
            Some(Portal::Elsewhere { from, to: position_of(level, thing), turn: thing.facing() })
        }
        _ => None,
    }
}

/// The far line has the same arguments, but for its fourth.
fn linked_lines(level: &Level, near: LineId) -> Option<Portal> {
    let special = &level.lines[near].special;
    let far = level.tagged_specials(special.tag(3), SECTOR_PORTAL).find(|&far| {
        let other = &level.lines[far].special;
        far != near && other.args[..3] == special.args[..3] && other.args[3] == FAR_LINE
    })?;
    let [from, to] = [near, far].map(|id| {
        let [start, end] = level.line_ends(&level.lines[id]);
        FixedVec2::new(start.x / 2 + end.x / 2, start.y / 2 + end.y / 2).extend(Fixed::ZERO)
    });
    let turn = level.lines[far].delta.angle() - level.lines[near].delta.angle();
    Some(Portal::Elsewhere { from, to, turn })
}
