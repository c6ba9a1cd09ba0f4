//! The specials that give a binary map's sectors more than one tag.

use super::line::flags::*;
use crate::level::{Face, Level, Line, Sector, Tag};
use crate::load::MapError;
use crate::load::limits::Work;

pub(super) fn add_extra_tags(level: &mut Level) -> Result<(), MapError> {
    let mut work = Work::default();
    for (id, line) in level.lines.entries() {
        let faces: &[Face] = match line.special.number {
            97 => &[Face::Front],
            98 => &[Face::Back],
            99 => &Face::BOTH,
            _ => continue,
        };
        let tags = [vec![line.tags.first], offset_tags(level, line)].concat();
        for sector in faces.iter().filter_map(|&face| line.sector(face)) {
            work.add(id, search_cost(&level.sectors[sector]))?;
            give(&mut level.sectors[sector], &tags);
        }
    }
    for (id, line) in level.lines.entries().filter(|(_, line)| line.special.number == 96) {
        let mut wanted = Vec::from_iter(Some(line.tags.first).filter(|&tag| tag != 0));
        let mut added = vec![level.sectors[line.front_sector].tags.first];
        if line.flags.contains(EFFECT_5) { &mut wanted } else { &mut added }
            .extend(offset_tags(level, line));
        for sector in level.sectors.ids() {
            work.add(id, search_cost(&level.sectors[sector]))?;
            if wanted.iter().any(|&tag| level.sectors[sector].tags.contains(tag)) {
                give(&mut level.sectors[sector], &added);
            }
        }
    }
    Ok(())
}

fn give(sector: &mut Sector, tags: &[Tag]) {
    tags.iter().for_each(|&tag| sector.tags.add(tag));
}

/// The steps that it takes to look through a sector's tags.
fn search_cost(sector: &Sector) -> usize {
    1 + sector.tags.iter().count() / 16
}

/// The further tags that the line holds in its sides' offsets.
fn offset_tags(level: &Level, line: &Line) -> Vec<Tag> {
    [(EFFECT_6, Face::Front), (TRANSFER, Face::Back)]
        .into_iter()
        .filter(|&(flag, _)| line.flags.contains(flag))
        .filter_map(|(_, face)| line.side(face))
        .flat_map(|side| [level.sides[side].offset.x, level.sides[side].offset.y])
        .map(|offset| offset.to_int() as Tag)
        .filter(|&tag| tag != 0)
        .collect()
}
