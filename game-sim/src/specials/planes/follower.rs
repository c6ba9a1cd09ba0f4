//! Planes that move without claiming their sector: those that copy another, and endless falls.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::PlaneKind;

use super::step::{INSTANT, note_speed, plane_height, plane_heights, set_heights, step_plane};
use crate::game::Special;
use crate::specials::special::{Source, sectors_tagged};
use crate::specials::thinkers::Think;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::{Cascade, Follow, Follower, Squeeze, Step};
use crate::{Game, physics};

impl Follow {
    pub fn read(source: &Source) -> Self {
        let (ratio, reversed) = (source.units(2).abs() >> 8, source.args[2] < 0);
        Self {
            tag: source.moved().0,
            planes: source.moved().1,
            control: source.control(),
            ratio,
            reversed,
        }
    }
}

impl Special for Follow {
    fn run(&self, game: &mut Game, _: Cause) {
        let seen = plane_height(game, self.control, PlaneKind::Floor);
        for sector in sectors_tagged(game, self.tag) {
            game.specials.thinkers.start(&[], Follower { plan: *self, sector, seen });
        }
    }
}

impl Think for Follower {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let Follow { planes, control, ratio, reversed, .. } = self.plan;
        let change = plane_height(game, control, PlaneKind::Floor) - self.seen;
        self.seen += change;
        let rise = if reversed { -(change * ratio) } else { change * ratio };
        for &plane in planes.iter().filter(|_| !change.is_zero()) {
            let goal = plane_height(game, self.sector, plane) + rise;
            step_plane(
                game,
                self.sector,
                plane,
                Step::new(INSTANT, goal, change.is_positive() != reversed),
            );
        }
        Continue(())
    }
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

impl Think for Cascade {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let rise = if self.up { self.speed } else { -self.speed };
        let heights @ [floor, ceiling] =
            plane_heights(game, self.sector).map(|height| height + rise);
        let has_passed = if self.up { floor >= self.limit } else { ceiling <= self.limit };
        for heights in [heights, if has_passed { self.start } else { heights }] {
            set_heights(game, self.sector, heights);
            physics::refit_sector(game, self.sector, Squeeze::Harmless);
        }
        PlaneKind::BOTH.into_iter().for_each(|plane| note_speed(game, self.sector, plane, rise));
        Continue(())
    }
}
