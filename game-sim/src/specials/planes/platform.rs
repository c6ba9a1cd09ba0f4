//! Whole sectors that ride between their neighbours' floors.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{Level, PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;

use super::step::{Progress, plane_heights, set_heights, step_plane};
use super::trip::free_planes;
use super::{next_floor, tapered};
use crate::Game;
use crate::game::Special;
use crate::specials::special::Source;
use crate::specials::thinkers::{Think, waits};
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::{Platform, Squeeze, Step};

/// The top speed of a platform whose line gives none.
const DEFAULT_SPEED: Fixed = Fixed::from_int(3);

#[derive(Debug)]
pub(super) struct StartPlatforms {
    tag: Tag,
    speed: Fixed,
    first_wait: i32,
    wait: i32,
    up_first: bool,
}

impl StartPlatforms {
    pub fn read(source: &Source) -> Self {
        let [_, _, first_wait, wait, ..] = source.args;
        Self {
            tag: source.moved().0,
            speed: source.quarters(1),
            first_wait,
            wait,
            up_first: !source.is_set(4),
        }
    }
}

impl Special for StartPlatforms {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in free_sectors(game, self.tag) {
            let goal = next_floor(&game.world.level, sector, self.up_first);
            let platform = Platform::new(game, sector, self.speed, self.up_first, goal);
            let platform =
                Platform { wait: self.first_wait, turn_wait: Some(self.wait), ..platform };
            game.specials.thinkers.start(&Claim::both_planes(sector), platform);
        }
    }
}

/// Sends the tagged sectors to a floor height once, at a steady upward speed.
#[doc(alias = "EV_DoElevator")]
pub(super) fn send_platforms(
    game: &mut Game,
    tag: Tag,
    speed: Fixed,
    goal: impl Fn(&Level, SectorId) -> Fixed,
) {
    for sector in free_sectors(game, tag) {
        let goal = goal(&game.world.level, sector);
        let platform = Platform::new(game, sector, speed.abs(), speed.is_positive(), goal);
        game.specials.thinkers.start(&Claim::both_planes(sector), platform);
    }
}

fn free_sectors(game: &Game, tag: Tag) -> Vec<SectorId> {
    let mut sectors = free_planes(game, tag, PlaneKind::Floor);
    sectors.retain(|&sector| {
        !game.specials.thinkers.is_held(Claim::Plane(sector, PlaneKind::Ceiling))
    });
    sectors
}

impl Platform {
    fn new(game: &Game, sector: SectorId, top_speed: Fixed, up: bool, goal: Fixed) -> Self {
        let from @ [floor, ceiling] = plane_heights(game, sector);
        let to = [goal, goal + ceiling - floor];
        Self { sector, top_speed, up, from, to, wait: 0, turn_wait: None }
    }

    fn speed(&self, heights: [Fixed; 2]) -> Fixed {
        if self.turn_wait.is_none() {
            return self.top_speed;
        }
        let leading = usize::from(self.up);
        let [gone, left] = [self.from, self.to].map(|end| (heights[leading] - end[leading]).abs());
        let speed = tapered(gone.min(left));
        match self.top_speed {
            Fixed::ZERO => speed.min(DEFAULT_SPEED),
            top => (speed * (top / Fixed::from_int(2))).min(top),
        }
        .max(Fixed::EPSILON)
    }
}

impl Think for Platform {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if waits(&mut self.wait) {
            return Continue(());
        }
        let before = plane_heights(game, self.sector);
        let speed = self.speed(before);
        let trailing = if self.up { PlaneKind::Floor } else { PlaneKind::Ceiling };
        let mut step = |plane: PlaneKind| {
            let step =
                Step { speed, goal: self.to[plane as usize], up: self.up, squeeze: Squeeze::Hurts };
            step_plane(game, self.sector, plane, step)
        };
        let progress = step(trailing);
        let is_blocked = progress == Progress::Blocked;
        let is_held_up =
            (!is_blocked || !self.up) && step(trailing.opposite()) == Progress::Blocked;
        if is_blocked || is_held_up {
            set_heights(game, self.sector, before);
        } else if progress != Progress::Arrived {
            return Continue(());
        }
        let Some(wait) = self.turn_wait else { return Break(()) };
        let goal = next_floor(&game.world.level, self.sector, !self.up);
        let next = Self::new(game, self.sector, self.top_speed, !self.up, goal);
        *self = Self { from: self.to, wait, turn_wait: self.turn_wait, ..next };
        Continue(())
    }
}
