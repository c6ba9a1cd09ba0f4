//! Polyobjects that are at work from the start: flags, and those tied to a control sector.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::PolyobjectId;
use engine_core::math::{Angle, Fixed, FixedVec2};

use super::Job;
use super::contact::{slide_polyobject, spin_polyobject};
use crate::Game;
use crate::specials::planes::plane_heights;
use crate::specials::special::Source;
use crate::specials::thinkers::Think;
use crate::state::thinkers::Claim;
use crate::state::thinkers::polyobjects::{Displace, Displacer, Flag, Gearing, Turns, Wave};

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
        let [floor, ceiling] = plane_heights(game, self.control);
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

impl Think for Displacer {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let change = self.plan.reading(game) - self.seen;
        let has_moved = match self.plan.gearing {
            _ if change.is_zero() => false,
            Gearing::Slide(ratio) => {
                slide_polyobject(game, self.polyobject, ratio * change, Fixed::ONE)
            }
            Gearing::Turn(degrees, turns) => spin_polyobject(
                game,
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

impl Think for Flag {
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
