//! The level seen from above, for the game's map and for `overhang map`.

use std::collections::HashSet;

use engine_core::level::{Level, Line, SectorEffects, SectorId};
use engine_core::math::Fixed;
use engine_core::render::Size;
use engine_core::world::ObjectFlags;
use game_sim::Game;
use glam::DVec2;

use crate::game::PLAYER;

type Rgb = [u8; 3];

/// Floors, from the lowest to the highest.
const FLOORS: [Rgb; 5] = [[8, 30, 50], [15, 60, 96], [22, 88, 142], [28, 114, 184], [34, 140, 226]];
const EXIT: Rgb = [52, 112, 36];
const WALL: Rgb = [255, 255, 255];
const STEP: Rgb = [128, 232, 255];
const BLOCK: Rgb = [150, 150, 214];
const SPECIAL: Rgb = [255, 140, 255];
const HERO: Rgb = [255, 166, 82];
const MARKS: [(ObjectFlags, Rgb); 4] = [
    (ObjectFlags::ENEMY.union(ObjectFlags::BOSS), [254, 4, 4]),
    (ObjectFlags::SPRING, [120, 254, 82]),
    (ObjectFlags::MONITOR, [32, 242, 180]),
    (ObjectFlags::SPECIAL, [254, 254, 84]),
];

/// A picture with north at the top. Outside the level it has no colour.
pub struct Plan {
    size: Size,
    centre: DVec2,
    /// Pixels to the map unit.
    scale: f64,
    pixels: Vec<Option<Rgb>>,
}

impl Plan {
    /// All of the level that is played in, as large as fits.
    pub fn whole(game: &Game, size: Size) -> Self {
        let level = &game.world.level;
        let lines = playground(game).into_iter().flat_map(|sector| &level.sectors[sector].lines);
        let ends = lines.flat_map(|&line| level.line_ends(&level.lines[line]));
        let (low, high) = (ends.map(|end| end.to_f64()))
            .fold((DVec2::MAX, DVec2::MIN), |(low, high), end| (low.min(end), high.max(end)));
        let room = 0.96 * DVec2::new(size.width().into(), size.height().into());
        Self::around(
            game,
            size,
            (low + high) / 2.0,
            (room / (high - low).max(DVec2::ONE)).min_element(),
        )
    }

    pub fn around(game: &Game, size: Size, centre: DVec2, scale: f64) -> Self {
        let mut plan = Self { size, centre, scale, pixels: vec![None; size.area()] };
        let level = &game.world.level;
        plan.fill_floors(level);
        // Walls come last, so that nothing hides them.
        for colour in [BLOCK, STEP, SPECIAL, WALL] {
            for line in level.lines.iter().filter(|line| colour_of(level, line) == Some(colour)) {
                let [start, end] = plan.ends(level, line);
                plan.stroke(start, end, colour);
            }
        }
        plan.mark_objects(game);
        plan
    }

    pub fn pixel(&self, x: u32, y: u32) -> Option<Rgb> {
        self.pixels[y as usize * self.size.width() as usize + x as usize]
    }

    fn extent(&self) -> DVec2 {
        DVec2::new(self.size.width().into(), self.size.height().into())
    }

    fn place(&self, point: DVec2) -> DVec2 {
        (point - self.centre) * DVec2::new(self.scale, -self.scale) + self.extent() / 2.0
    }

    fn ends(&self, level: &Level, line: &Line) -> [DVec2; 2] {
        level.line_ends(line).map(|end| self.place(end.to_f64()))
    }

    /// Along each row, the floor changes wherever a line is crossed.
    fn fill_floors(&mut self, level: &Level) {
        let mut rows = vec![Vec::<(f64, Option<SectorId>)>::new(); self.size.height() as usize];
        for line in level.lines.iter().filter(|line| line.polyobject.is_none()) {
            let [start, end] = self.ends(level, line);
            let eastern = if end.y < start.y { Some(line.front_sector) } else { line.back_sector };
            let [top, bottom] = [start.y.min(end.y), start.y.max(end.y)].map(|y| y.ceil() as usize);
            for (y, row) in rows.iter_mut().enumerate().take(bottom).skip(top) {
                let along = (y as f64 - start.y) / (end.y - start.y);
                row.push((start.x + along * (end.x - start.x), eastern));
            }
        }
        let (colours, width) = (floor_colours(level), self.size.width() as usize);
        for (row, pixels) in rows.iter_mut().zip(self.pixels.chunks_mut(width)) {
            row.sort_by(|a, b| a.0.total_cmp(&b.0));
            for &[(left, sector), (right, _)] in row.array_windows() {
                let [left, right] = [left, right].map(|x| (x.ceil() as usize).min(width));
                pixels[left..right].fill(sector.map(|sector| colours[sector.0 as usize]));
            }
        }
    }

    fn mark_objects(&mut self, game: &Game) {
        let radius = (16.0 * self.scale).clamp(1.0, 6.0);
        for (_, object) in game.world.objects() {
            if let Some(&(_, colour)) = MARKS.iter().find(|mark| object.flags.intersects(mark.0)) {
                self.dot(self.place(object.xy().to_f64()), radius, colour);
            }
        }
        let body = game.body(PLAYER);
        let middle = self.place(body.xy().to_f64());
        let ahead = DVec2::from_angle(-body.angle.to_radians()) * (self.extent().y / 60.0).max(4.0);
        for (thickness, colour) in [(2.5, [0; 3]), (1.3, HERO)] {
            for tail in [0.7, -0.7].map(|side| middle - ahead + side * ahead.perp()) {
                for step in 0..=32 {
                    self.dot(tail.lerp(middle + ahead, f64::from(step) / 32.0), thickness, colour);
                }
            }
        }
    }

    fn stroke(&mut self, start: DVec2, end: DVec2, colour: Rgb) {
        if start.max(end).min_element() < 0.0 || start.min(end).cmpgt(self.extent()).any() {
            return;
        }
        let steps = (end - start).abs().max_element().ceil().max(1.0);
        (0..=steps as u32)
            .for_each(|step| self.put(start.lerp(end, f64::from(step) / steps), colour));
    }

    fn dot(&mut self, centre: DVec2, radius: f64, colour: Rgb) {
        let reach = radius as i32;
        for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))) {
            let offset = DVec2::new(x.into(), y.into());
            if offset.length() <= radius {
                self.put(centre + offset, colour);
            }
        }
    }

    fn put(&mut self, point: DVec2, colour: Rgb) {
        let point = point.round();
        if point.cmpge(DVec2::ZERO).all() && point.cmplt(self.extent()).all() {
            self.pixels[point.y as usize * self.size.width() as usize + point.x as usize] =
                Some(colour);
        }
    }
}

/// The sectors that are joined to the player's or a marked object's. Control sectors and
/// skyboxes are not, and may be far away.
fn playground(game: &Game) -> HashSet<SectorId> {
    let level = &game.world.level;
    let objects = game.world.objects().map(|(_, object)| object);
    let marked = objects.filter(|object| MARKS.iter().any(|mark| object.flags.intersects(mark.0)));
    let seeds = marked.chain([game.body(PLAYER)]).map(|object| level.sector_at(object.xy()));
    let (mut found, mut waiting) = (HashSet::new(), Vec::from_iter(seeds));
    while let Some(sector) = waiting.pop() {
        if found.insert(sector) {
            let lines = level.sectors[sector].lines.iter().map(|&line| &level.lines[line]);
            waiting.extend(
                lines.flat_map(|line| line.back_sector.into_iter().chain([line.front_sector])),
            );
        }
    }
    found
}

/// Floors are ranked and not measured, so that one deep pit leaves the rest their contrast.
fn floor_colours(level: &Level) -> Vec<Rgb> {
    let middles = level.sectors.entries().map(|(id, sector)| level.floor_at(id, sector.centre));
    let middles = Vec::from_iter(middles);
    let mut heights = middles.clone();
    heights.sort();
    heights.dedup();
    let colours = level.sectors.iter().zip(middles).map(|(sector, middle)| {
        let rank = heights.partition_point(|&height| height < middle);
        let is_exit = sector.effects.contains(SectorEffects::EXIT);
        if is_exit { EXIT } else { FLOORS[rank * FLOORS.len() / heights.len()] }
    });
    colours.collect()
}

fn colour_of(level: &Level, line: &Line) -> Option<Rgb> {
    let Some(back) = line.back_sector.filter(|_| line.polyobject.is_none()) else {
        return Some(WALL);
    };
    let rise = |end| level.floor_at(line.front_sector, end) - level.floor_at(back, end);
    let is_step = level.line_ends(line).iter().any(|&end| rise(end).abs() > Fixed::ONE);
    let [front, back] = [line.front_sector, back].map(|sector| &level.sectors[sector]);
    let [here, there] =
        [front, back].map(|sector| sector.fofs.iter().map(|&id| level.fofs[id].line));
    if is_step {
        Some(STEP)
    } else if line.special.number != 0 {
        Some(SPECIAL)
    } else {
        here.ne(there).then_some(BLOCK)
    }
}
