//! Planes that close a sector and open it again.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{LineFlags, PlaneKind};
use engine_core::math::Fixed;

use super::ceilings_around;
use super::step::{Progress, plane_heights, step_plane};
use super::trip::free_planes;
use crate::Game;
use crate::definitions::sounds;
use crate::game::Special;
use crate::specials::special::{Source, play_in};
use crate::specials::thinkers::{Think, until};
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::{Crush, Crusher, Jaws, Squeeze, Step};

impl Crush {
    pub fn read(source: &Source) -> Self {
        let (closing_speed, opening_speed) = (source.quarters(2), source.quarters(3));
        let starts_fast =
            source.level.binary && !source.line.flags.contains(LineFlags::SOLID_MIDDLE);
        let jaws = match (source.number, source.args[1]) {
            (61, 0) | (429, 1) => Jaws::Ceiling,
            (61, _) => {
                Jaws::RisingCeiling(if starts_fast { closing_speed / 2 } else { opening_speed })
            }
            (_, 0) => Jaws::Floor(source.control()),
            _ => Jaws::Both,
        };
        Self {
            tag: source.moved().0,
            jaws,
            closing_speed,
            opening_speed,
            repeats: source.number == 61,
        }
    }

    fn plane(&self) -> PlaneKind {
        if matches!(self.jaws, Jaws::Floor(_)) { PlaneKind::Floor } else { PlaneKind::Ceiling }
    }
}

impl Special for Crush {
    fn run(&self, game: &mut Game, _: Cause) {
        for sector in free_planes(game, self.tag, self.plane()) {
            let [floor, ceiling] = plane_heights(game, sector);
            let (open, shut, speed) = (ceiling, floor + Fixed::ONE, self.closing_speed);
            let mut crusher =
                Crusher { plan: *self, sector, open, shut, speed, closing: true, reopens: true };
            match self.jaws {
                Jaws::Ceiling => {}
                Jaws::RisingCeiling(speed) => {
                    crusher.open =
                        ceilings_around(&game.world.level, sector).max().unwrap_or_default();
                    (crusher.closing, crusher.speed) = (false, speed);
                }
                Jaws::Floor(control) => {
                    [crusher.open, crusher.shut] = plane_heights(game, control);
                    crusher.reopens = crusher.shut >= floor;
                }
                Jaws::Both => crusher.shut = floor + (ceiling - floor) / 2,
            }
            game.specials.thinkers.start(&[Claim::Plane(sector, self.plane())], crusher);
        }
    }
}

impl Think for Crusher {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let plane = self.plan.plane();
        let goal = if self.closing { self.shut } else { self.open };
        let up = self.reopens && self.closing == (plane == PlaneKind::Floor);
        let hurts = self.closing && plane == PlaneKind::Ceiling;
        let squeeze = if hurts { Squeeze::Hurts } else { Squeeze::Harmless };
        let step = Step { speed: self.speed, goal, up, squeeze };
        if self.plan.jaws == Jaws::Both {
            let mirrored = Step { goal: self.shut * 2 - goal, up: !up, ..step };
            step_plane(game, self.sector, PlaneKind::Floor, mirrored);
        }
        if step_plane(game, self.sector, plane, step) != Progress::Arrived {
            return Continue(());
        }
        play_in(game, self.closing.then_some(sounds::PSTOP), self.sector);
        self.closing = !self.closing;
        self.speed = if self.closing { self.plan.closing_speed } else { self.plan.opening_speed };
        until(!self.reopens || self.closing && !self.plan.repeats)
    }
}
