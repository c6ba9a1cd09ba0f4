//! Planes that go somewhere once.

use std::ops::ControlFlow;

use engine_core::level::{PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;

use super::step::{INSTANT, Progress, plane_height, step_plane};
use super::{ceilings_around, floors_around, next_floor};
use crate::Game;
use crate::game::Special;
use crate::specials::executors::run_executor;
use crate::specials::special::Source;
use crate::specials::thinkers::Think;
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::{PlaneMover, Step};

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    /// The height that the same plane of this sector has when the move starts.
    Like(SectorId),
    By(Fixed),
    LowestFloorAround,
    HighestCeilingAround,
    LowestCeilingAround,
    /// The floor sets out downwards, and so is there at once.
    NextFloorUp,
}

/// Sends planes of the tagged sectors to a goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    tag: Tag,
    planes: &'static [PlaneKind],
    goal: Goal,
    speed: Fixed,
    /// A sector whose flat each plane takes on arrival.
    flat_from: Option<SectorId>,
    /// An executor tag for the first plane to run on arrival; 0 is none.
    then: Tag,
}

impl Move {
    pub fn at(tag: Tag, planes: &'static [PlaneKind], goal: Goal, speed: Fixed) -> Self {
        Self { speed, ..Self::instant(tag, planes, goal) }
    }

    pub fn instant(tag: Tag, planes: &'static [PlaneKind], goal: Goal) -> Self {
        Self { tag, planes, goal, speed: INSTANT, flat_from: None, then: 0 }
    }

    pub fn read(source: &Source) -> Self {
        let ((tag, planes), control) = (source.moved(), source.control());
        let to_control = Self::instant(tag, planes, Goal::Like(control));
        let flat_if = |arg| source.is_set(arg).then_some(control);
        match source.number {
            50 => Self::instant(tag, planes, Goal::LowestFloorAround),
            51 => Self::instant(tag, planes, Goal::HighestCeilingAround),
            400 => Self { flat_from: flat_if(2), ..to_control },
            403 => Self {
                speed: source.eighths(2),
                then: source.tag(3),
                flat_from: flat_if(4),
                ..to_control
            },
            _ => {
                let speed = if source.is_set(4) { INSTANT } else { source.eighths(3) };
                Self { goal: Goal::By(source.units(2)), speed, ..to_control }
            }
        }
    }

    fn step(&self, game: &Game, sector: SectorId, plane: PlaneKind) -> Step {
        let (level, from) = (&game.world.level, plane_height(game, sector, plane));
        let (goal, up) = match self.goal {
            Goal::Like(other) => {
                (plane_height(game, other, plane), plane_height(game, other, plane) >= from)
            }
            Goal::By(rise) => (from + rise, rise.is_positive()),
            Goal::LowestFloorAround => (floors_around(level, sector).fold(from, Fixed::min), false),
            Goal::HighestCeilingAround => {
                (ceilings_around(level, sector).max().unwrap_or_default(), true)
            }
            Goal::LowestCeilingAround => {
                (ceilings_around(level, sector).min().unwrap_or(from), false)
            }
            Goal::NextFloorUp => (next_floor(level, sector, true), false),
        };
        Step::new(self.speed, goal, up)
    }
}

impl Special for Move {
    fn run(&self, game: &mut Game, _: Cause) {
        for &plane in self.planes {
            let mut then = if plane == self.planes[0] { self.then } else { 0 };
            for sector in free_planes(game, self.tag, plane) {
                let trip = PlaneMover {
                    sector,
                    plane,
                    step: self.step(game, sector, plane),
                    flat: self
                        .flat_from
                        .map(|id| game.world.level.sectors[id].plane(plane).texture),
                    then: std::mem::take(&mut then),
                    stays: matches!(
                        (self.goal, self.speed),
                        (Goal::HighestCeilingAround, INSTANT) | (Goal::LowestCeilingAround, _)
                    ),
                };
                game.specials.thinkers.start(&[Claim::Plane(sector, plane)], trip);
            }
        }
    }
}

impl Think for PlaneMover {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if step_plane(game, self.sector, self.plane, self.step) != Progress::Arrived || self.stays {
            return ControlFlow::Continue(());
        }
        if self.then != 0 {
            run_executor(game, self.then, None, None);
        }
        if let Some(flat) = self.flat {
            game.world.level.sectors[self.sector].plane_mut(self.plane).texture = flat;
        }
        ControlFlow::Break(())
    }
}

/// The sectors with `tag` whose `plane` no mover is at work on.
pub(super) fn free_planes(game: &Game, tag: Tag, plane: PlaneKind) -> Vec<SectorId> {
    let is_free = |&sector: &_| !game.specials.thinkers.is_held(Claim::Plane(sector, plane));
    game.world.level.tagged_sectors(tag).filter(is_free).collect()
}
