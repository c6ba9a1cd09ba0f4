//! Planes that go to and fro between the heights of two control sectors.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::Fixed;

use super::step::{Progress, note_speed, plane_height, step_plane};
use super::tapered;
use super::trip::free_planes;
use crate::Game;
use crate::game::Special;
use crate::specials::special::Source;
use crate::specials::thinkers::{Think, waits};
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::{Shuttle, StartShuttles, Step};

impl StartShuttles {
    pub fn read(source: &Source) -> Option<Self> {
        Some(Self {
            tag: source.moved().0,
            planes: source.moved().1,
            ends: [
                (source.control(), source.quarters(2)),
                (source.line.back_sector?, source.quarters(3)),
            ],
            eases: source.number == 53,
            first_wait: source.args[4],
            wait: source.args[5],
        })
    }
}

impl Special for StartShuttles {
    fn run(&self, game: &mut Game, _: Cause) {
        let (end, speed) = self.ends[0];
        for &plane in self.planes {
            for sector in free_planes(game, self.tag, plane) {
                let goal = plane_height(game, end, plane);
                let step = Step::new(speed, goal, goal >= plane_height(game, sector, plane));
                let shuttle = Shuttle {
                    plan: *self,
                    sector,
                    plane,
                    step,
                    base_speed: speed,
                    wait: self.first_wait,
                };
                game.specials.thinkers.start(&[Claim::Plane(sector, plane)], shuttle);
            }
        }
    }
}

impl Think for Shuttle {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if waits(&mut self.wait) {
            return Continue(());
        }
        let progress = step_plane(game, self.sector, self.plane, self.step);
        let height = plane_height(game, self.sector, self.plane);
        let ends =
            self.plan.ends.map(|(sector, speed)| (plane_height(game, sector, self.plane), speed));
        if self.plan.eases {
            let [first, second] = ends.map(|(end, _)| (height - end).abs());
            self.step.speed = tapered(first.min(second)) * (self.base_speed / Fixed::from_int(2));
        }
        if progress == Progress::Arrived {
            (self.step.goal, self.base_speed) = ends[usize::from(self.step.goal == ends[0].0)];
            self.step.up = self.step.goal >= height;
            self.wait = self.plan.wait;
            if !self.plan.eases {
                self.step.speed = self.base_speed;
            }
        }
        let speed = if self.step.up { self.step.speed } else { -self.step.speed };
        note_speed(game, self.sector, self.plane, speed);
        Continue(())
    }
}
