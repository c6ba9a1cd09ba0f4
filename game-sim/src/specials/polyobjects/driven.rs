//! Polyobjects that are at work from the start: flags, and those tied to a control sector.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{PolyobjectId, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2};

use super::Job;
use super::contact::Turns;
use crate::Game;
use crate::specials::{Claim, Source, Thinker};

#[derive(Clone, Copy, Debug)]
enum Gearing {
    /// How far it slides per unit that the control sector moves.
    Slide(FixedVec2),
    /// How many degrees it turns.
    Turn(Fixed, Turns),
}

/// Moves a polyobject whenever a control sector's planes move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Displace {
    control: SectorId,
    gearing: Gearing,
}

impl Displace {
    pub fn read(source: &Source) -> Self {
        let gearing = match source.number {
            31 => Gearing::Slide(source.vector(1, 8)),
            _ => Gearing::Turn(
                source.units(2) / source.units(1),
                Turns::from_options(source.args[3]),
            ),
        };
        Self { control: source.control(), gearing }
    }

    fn reading(&self, game: &Game) -> Fixed {
        let [floor, ceiling] = game.heights(self.control);
        floor + ceiling
    }
}

impl Job for Displace {
    const IS_INHERITED: bool = true;

    fn start(&self, game: &mut Game, polyobject: PolyobjectId) {
        let displacer = Displacer { plan: *self, polyobject, seen: self.reading(game) };
        game.specials.thinkers.start(&[Claim::Polyobject(polyobject)], displacer);
    }
}

#[derive(Debug)]
struct Displacer {
    plan: Displace,
    polyobject: PolyobjectId,
    seen: Fixed,
}

impl Thinker for Displacer {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let change = self.plan.reading(game) - self.seen;
        let has_moved = match self.plan.gearing {
            _ if change.is_zero() => false,
            Gearing::Slide(ratio) => {
                game.slide_polyobject(self.polyobject, ratio * change, Fixed::ONE)
            }
            Gearing::Turn(degrees, turns) => game.spin_polyobject(
                self.polyobject,
                Angle::from_degrees(degrees * change),
                Fixed::ONE,
                turns,
            ),
        };
        if has_moved {
            self.seen += change;
        }
        Continue(())
    }
}

/// Ripples a polyobject like a flag in the wind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wave {
    /// How far the phase moves on from one vertex to the next, and from one tic to the next.
    pitch: Angle,
    swing: FixedVec2,
}

impl Wave {
    pub fn read(source: &Source) -> Self {
        let swing = FixedVec2::polar(source.line.delta.angle(), source.units(2));
        Self { pitch: Angle::from_step(source.args[1] as u32), swing }
    }
}

impl Job for Wave {
    const IS_INHERITED: bool = true;

    fn start(&self, game: &mut Game, polyobject: PolyobjectId) {
        let shape = game.world.level.polyobjects[polyobject]
            .vertices
            .iter()
            .map(|vertex| vertex.1)
            .collect();
        let flag = Flag { plan: *self, polyobject, shape, phase: Angle::ZERO };
        game.specials.thinkers.start(&[Claim::Polyobject(polyobject)], flag);
    }
}

#[derive(Debug)]
struct Flag {
    plan: Wave,
    polyobject: PolyobjectId,
    /// Each vertex's offset at rest.
    shape: Vec<FixedVec2>,
    phase: Angle,
}

impl Thinker for Flag {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let vertices = &mut game.world.level.polyobjects[self.polyobject].vertices;
        for (vertex, &rest) in vertices.iter_mut().zip(&self.shape).take(self.shape.len() / 2) {
            vertex.1 = rest + self.plan.swing * self.phase.sin();
            self.phase += self.plan.pitch;
        }
        game.world.level.move_polyobject(self.polyobject, FixedVec2::ZERO);
        game.world.relink_polyobject(self.polyobject);
        Continue(())
    }
}
