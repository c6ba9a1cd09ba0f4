//! Planes that close a sector and open it again.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{LineFlags, PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;
use engine_core::world::Squeeze;

use super::ceilings_around;
use super::step::{Progress, Step};
use crate::Game;
use crate::definitions::sounds;
use crate::specials::thinkers::until;
use crate::specials::{Cause, Claim, Source, Special, Thinker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Jaws {
    Ceiling,
    /// A ceiling that first opens to its highest neighbour, at this speed.
    RisingCeiling(Fixed),
    /// A floor that rises to this sector's ceiling, and sinks to its floor.
    Floor(SectorId),
    Both,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Crush {
    tag: Tag,
    jaws: Jaws,
    closing_speed: Fixed,
    opening_speed: Fixed,
    repeats: bool,
}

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
            tag: source.tag(0),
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
        for sector in game.free_planes(self.tag, self.plane()) {
            let [floor, ceiling] = game.heights(sector);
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
                    [crusher.open, crusher.shut] = game.heights(control);
                    crusher.reopens = crusher.shut >= floor;
                }
                Jaws::Both => crusher.shut = floor + (ceiling - floor) / 2,
            }
            game.specials.thinkers.start(&[Claim::Plane(sector, self.plane())], crusher);
        }
    }
}

#[derive(Debug)]
struct Crusher {
    plan: Crush,
    sector: SectorId,
    open: Fixed,
    shut: Fixed,
    speed: Fixed,
    closing: bool,
    /// False for a floor that starts above its goal, and so only sinks to it.
    reopens: bool,
}

impl Thinker for Crusher {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let plane = self.plan.plane();
        let goal = if self.closing { self.shut } else { self.open };
        let up = self.reopens && self.closing == (plane == PlaneKind::Floor);
        let hurts = self.closing && plane == PlaneKind::Ceiling;
        let squeeze = if hurts { Squeeze::Hurts } else { Squeeze::Harmless };
        let step = Step { speed: self.speed, goal, up, squeeze };
        if self.plan.jaws == Jaws::Both {
            let mirrored = Step { goal: self.shut * 2 - goal, up: !up, ..step };
            game.step_plane(self.sector, PlaneKind::Floor, mirrored);
        }
        if game.step_plane(self.sector, plane, step) != Progress::Arrived {
            return Continue(());
        }
        game.play_in(self.closing.then_some(sounds::PSTOP), self.sector);
        self.closing = !self.closing;
        self.speed = if self.closing { self.plan.closing_speed } else { self.plan.opening_speed };
        until(!self.reopens || self.closing && !self.plan.repeats)
    }
}
