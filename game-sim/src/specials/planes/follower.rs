//! Planes that move without claiming their sector: those that copy another, and endless falls.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;
use engine_core::world::{self, Squeeze};

use super::step::{INSTANT, Step};
use crate::Game;
use crate::specials::{Cause, Source, Special, Thinker};

/// Makes planes move whenever a control sector's floor does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Follow {
    tag: Tag,
    planes: &'static [PlaneKind],
    control: SectorId,
    ratio: Fixed,
    reversed: bool,
}

impl Follow {
    pub fn read(source: &Source) -> Self {
        let (ratio, reversed) = (source.units(2).abs() >> 8, source.args[2] < 0);
        Self {
            tag: source.tag(0),
            planes: source.planes(1),
            control: source.control(),
            ratio,
            reversed,
        }
    }
}

impl Special for Follow {
    fn run(&self, game: &mut Game, _: Cause) {
        let seen = game.height(self.control, PlaneKind::Floor);
        for sector in game.sectors_tagged(self.tag) {
            game.specials.thinkers.start(&[], Follower { plan: *self, sector, seen });
        }
    }
}

#[derive(Debug)]
struct Follower {
    plan: Follow,
    sector: SectorId,
    seen: Fixed,
}

impl Thinker for Follower {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Follow { planes, control, ratio, reversed, .. } = self.plan;
        let change = game.height(control, PlaneKind::Floor) - self.seen;
        self.seen += change;
        let rise = if reversed { -(change * ratio) } else { change * ratio };
        for &plane in planes.iter().filter(|_| !change.is_zero()) {
            let goal = game.height(self.sector, plane) + rise;
            game.step_plane(
                self.sector,
                plane,
                Step::new(INSTANT, goal, change.is_positive() != reversed),
            );
        }
        Continue(())
    }
}

/// A sector that falls or rises for ever, starting again each time it has passed a limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cascade {
    sector: SectorId,
    start: [Fixed; 2],
    speed: Fixed,
    up: bool,
    limit: Fixed,
}

impl Cascade {
    pub fn read(source: &Source) -> Self {
        let (sector, up) = (source.control(), source.is_set(1));
        let own = &source.level.sectors[sector];
        let bounds = &source.level.sectors[source.line.back_sector.unwrap_or(sector)];
        let limit = if up { bounds.ceiling.height } else { bounds.floor.height };
        Self {
            sector,
            start: [own.floor.height, own.ceiling.height],
            speed: source.units(0),
            up,
            limit,
        }
    }
}

impl Special for Cascade {
    fn run(&self, game: &mut Game, _: Cause) {
        game.specials.thinkers.start(&[], *self);
    }
}

impl Thinker for Cascade {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let rise = if self.up { self.speed } else { -self.speed };
        let heights @ [floor, ceiling] = game.heights(self.sector).map(|height| height + rise);
        let has_passed = if self.up { floor >= self.limit } else { ceiling <= self.limit };
        game.set_heights(self.sector, if has_passed { self.start } else { heights });
        world::refit_sector(game, self.sector, Squeeze::Harmless);
        Continue(())
    }
}
