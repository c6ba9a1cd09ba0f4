//! Planes that go to and fro between the heights of two control sectors.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;

use super::step::{Progress, Step};
use super::tapered;
use crate::Game;
use crate::specials::thinkers::waits;
use crate::specials::{Cause, Claim, Source, Special, Thinker};

#[derive(Clone, Copy, Debug)]
pub(super) struct StartShuttles {
    tag: Tag,
    planes: &'static [PlaneKind],
    /// The two ends of the way, each with the speed towards it. The first is first.
    ends: [(SectorId, Fixed); 2],
    /// Whether it slows down near the ends.
    eases: bool,
    first_wait: i32,
    wait: i32,
}

impl StartShuttles {
    pub fn read(source: &Source) -> Option<Self> {
        Some(Self {
            tag: source.tag(0),
            planes: source.planes(1),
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
            for sector in game.free_planes(self.tag, plane) {
                let goal = game.height(end, plane);
                let step = Step::new(speed, goal, goal >= game.height(sector, plane));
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

#[derive(Debug)]
struct Shuttle {
    plan: StartShuttles,
    sector: SectorId,
    plane: PlaneKind,
    step: Step,
    base_speed: Fixed,
    wait: i32,
}

impl Thinker for Shuttle {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if waits(&mut self.wait) {
            return Continue(());
        }
        let progress = game.step_plane(self.sector, self.plane, self.step);
        let height = game.height(self.sector, self.plane);
        let ends = self.plan.ends.map(|(sector, speed)| (game.height(sector, self.plane), speed));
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
        Continue(())
    }
}
