//! Turns the outlines of a map that is being built into lines.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use super::{Block, MapBuilder, Value};
use crate::level::SectorId;

/// A line, with its sides.
#[derive(Clone, Debug, Default)]
pub(super) struct Wall {
    ends: [IVec2; 2],
    /// A control sector's lines are moved clear of the map when it is written.
    is_control: bool,
    pub sectors: [Option<SectorId>; 2],
    pub texture: Option<Value>,
    pub fields: Block,
    pub sides: [Block; 2],
}

impl Wall {
    pub fn passes_through(&self, point: IVec2) -> bool {
        !self.is_control && is_between(self.ends, point)
    }

    pub fn turn_round(&mut self) {
        self.ends.reverse();
        self.sectors.reverse();
    }
}

/// Whether `point` is on the segment, and is neither end.
fn is_between(ends: [IVec2; 2], point: IVec2) -> bool {
    let [a, b] = ends.map(|end| (end - point).as_i64vec2());
    a.perp_dot(b) == 0 && a.dot(b) < 0
}

fn edges(corners: &[IVec2]) -> impl Iterator<Item = [IVec2; 2]> {
    (0..corners.len()).map(|n| [corners[n], corners[(n + 1) % corners.len()]])
}

fn contains(corners: &[IVec2], point: DVec2) -> bool {
    let crosses = |[a, b]: &[DVec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(corners).map(|ends| ends.map(|end| end.as_dvec2())).filter(crosses).count() % 2 == 1
}

impl MapBuilder {
    pub(super) fn enclose(&mut self, sector: SectorId, mut corners: Vec<IVec2>) {
        let area = edges(&corners).map(|[a, b]| a.as_i64vec2().perp_dot(b.as_i64vec2()));
        if area.sum::<i64>() > 0 {
            corners.reverse();
        }
        corners.iter().for_each(|&corner| self.split_walls_at(corner));
        for edge in edges(&corners) {
            let vertices =
                self.walls.iter().filter(|wall| !wall.is_control).flat_map(|wall| wall.ends);
            let mut stops =
                Vec::from_iter(vertices.filter(|&end| is_between(edge, end)).chain(edge));
            stops.sort_by_key(|stop| (*stop - edge[0]).abs().element_sum());
            stops.dedup();
            stops.windows(2).for_each(|ends| self.add_edge(sector, [ends[0], ends[1]]));
        }
        self.outlines[sector.0 as usize] = corners;
    }

    fn split_walls_at(&mut self, point: IVec2) {
        if let Some(wall) = self.walls.iter_mut().find(|wall| wall.passes_through(point)) {
            let rest = Wall { ends: [point, wall.ends[1]], ..wall.clone() };
            wall.ends[1] = point;
            self.walls.push(rest);
        }
    }

    /// The sector takes over one side of a line that is already there, or gets a new one.
    fn add_edge(&mut self, sector: SectorId, ends @ [start, end]: [IVec2; 2]) {
        for wall in self.walls.iter_mut().filter(|wall| !wall.is_control) {
            if let Some(face) = [ends, [end, start]].iter().position(|&ends| ends == wall.ends) {
                wall.sectors[face] = Some(sector);
                return;
            }
        }
        let [start, end] = ends.map(|end| end.as_dvec2());
        let outside = start.midpoint(end) + (end - start).perp().normalize() / 64.0;
        let around = self.outlines.iter().rposition(|outline| contains(outline, outside));
        let sectors = [Some(sector), around.map(|index| SectorId(index as u32))];
        self.walls.push(Wall { ends, sectors, ..Wall::default() });
    }

    /// Control sectors are octagons, in rows.
    pub(super) fn enclose_control(&mut self, sector: SectorId) {
        const OCTAGON: [[i32; 2]; 8] =
            [[8, 0], [24, 0], [32, -8], [32, -24], [24, -32], [8, -32], [0, -24], [0, -8]];
        const PER_ROW: i32 = 32;
        const SPACING: i32 = 48;

        let place =
            IVec2::new(self.control_count % PER_ROW, -self.control_count / PER_ROW) * SPACING;
        self.control_count += 1;
        for ends in edges(&OCTAGON.map(|corner| place + IVec2::from(corner))) {
            let sectors = [Some(sector), None];
            self.walls.push(Wall { ends, is_control: true, sectors, ..Wall::default() });
        }
    }

    /// The middle of an empty square to the east of the map.
    pub(super) fn free_ground(&self, radius: i32) -> IVec2 {
        let east = self.outlines.iter().flatten().map(|corner| corner.x).max();
        IVec2::new(east.unwrap_or(0) + 256 + radius, 0)
    }

    /// Writes the lines, with their sides and vertices.
    pub(super) fn write_walls(&self, text: &mut String) {
        let south_west = self.outlines.iter().flatten().copied().reduce(IVec2::min);
        let control_area = south_west.unwrap_or_default() - IVec2::Y * 256;
        let (mut vertices, mut side_count) = (HashMap::new(), 0);
        for wall in &self.walls {
            let shift = if wall.is_control { control_area } else { IVec2::ZERO };
            let [start, end] = wall.ends.map(|end| {
                let next = vertices.len() as i32;
                *vertices.entry(end + shift).or_insert_with(|| {
                    self.vertex(end + shift).write(text, "vertex");
                    next
                })
            });
            let is_two_sided = wall.sectors[1].is_some();
            let line = [("v1", start), ("v2", end), ("sidefront", side_count)];
            let line = line.into_iter().chain(is_two_sided.then_some(("sideback", side_count + 1)));
            let line = wall.fields.clone().or(line.map(|(key, number)| (key, number.into())));
            line.or([("twosided", is_two_sided.into())]).write(text, "linedef");

            let parts: &[_] =
                if is_two_sided { &["texturetop", "texturebottom"] } else { &["texturemiddle"] };
            let texture = wall.texture.clone().unwrap_or("WALL".into());
            for (side, sector) in wall.sides.iter().zip(wall.sectors.into_iter().flatten()) {
                let side = side.clone().or(parts.iter().map(|&part| (part, texture.clone())));
                side.or([("sector", (sector.0 as i32).into())]).write(text, "sidedef");
                side_count += 1;
            }
        }
    }

    fn vertex(&self, point: IVec2) -> Block {
        let extras = self.vertex_fields.iter().rev().filter(|(at, _)| *at == point);
        let block = Block::default().or(extras.flat_map(|(_, block)| block.fields()));
        block.or([("x", point.x.into()), ("y", point.y.into())])
    }
}
