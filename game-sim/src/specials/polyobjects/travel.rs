//! Polyobjects that slide or turn by a set amount, and doors, which then go back.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::PolyobjectId;
use engine_core::math::{Angle, Fixed, FixedVec2};

use super::Job;
use super::contact::{slide_polyobject, spin_polyobject};
use crate::Game;
use crate::specials::special::Source;
use crate::specials::thinkers::{Think, waits};
use crate::state::thinkers::Claim;
use crate::state::thinkers::polyobjects::{PolyobjectMover, Travel, TravelKind, Turns};

/// One degree, as SRB2 rounds it.
const DEGREE: i32 = 0x00B6_0B61;

impl Travel {
    pub fn read(source: &Source) -> Self {
        const FOR_EVER: i32 = 4;

        let [_, speed, distance, options, ..] = source.args;
        let thrust = |speed: i32, shift| {
            (Fixed::from_raw(speed).abs() >> shift).clamp(Fixed::ONE, Fixed::from_int(4))
        };
        let door_wait = matches!(source.number, 480 | 481).then_some(options);
        if matches!(source.number, 480 | 482) {
            let (motion, speed) =
                (TravelKind::Slide(source.line.delta.angle()), source.eighths(1).raw());
            return Self {
                motion,
                speed,
                distance: Some(source.units(2).raw()),
                thrust: thrust(speed, 3),
                door_wait,
            };
        }
        let is_clockwise = distance < 0 && door_wait.is_none();
        let speed = speed.wrapping_mul(if is_clockwise { -DEGREE } else { DEGREE }) >> 3;
        let distance = Some(Angle::from_degrees(source.units(2).abs()).signed());
        match door_wait {
            Some(_) => Self {
                motion: TravelKind::Turn(Turns::default()),
                speed,
                distance,
                thrust: thrust(speed, 3),
                door_wait,
            },
            None => Self {
                motion: TravelKind::Turn(Turns::from_options(options)),
                speed,
                distance: distance.filter(|_| options & FOR_EVER == 0),
                thrust: thrust(speed, 8),
                door_wait,
            },
        }
    }
}

impl Job for Travel {
    const IS_INHERITED: bool = true;

    fn start(&self, game: &mut Game, polyobject: PolyobjectId) {
        let traveller = PolyobjectMover::new(*self, polyobject, false);
        game.specials.thinkers.start(&[Claim::Polyobject(polyobject)], traveller);
    }
}

impl PolyobjectMover {
    fn new(plan: Travel, polyobject: PolyobjectId, is_closing: bool) -> Self {
        Self { plan, polyobject, speed: plan.speed, left: plan.distance, is_closing, wait: 0 }
    }

    fn step(&self, game: &mut Game) -> bool {
        let (id, thrust) = (self.polyobject, self.plan.thrust);
        match self.plan.motion {
            TravelKind::Slide(angle) => {
                let angle = if self.is_closing { angle + Angle::DEG_180 } else { angle };
                slide_polyobject(
                    game,
                    id,
                    FixedVec2::polar(angle, Fixed::from_raw(self.speed)),
                    thrust,
                )
            }
            TravelKind::Turn(turns) => {
                let turn = Angle::from_raw(self.speed as u32);
                spin_polyobject(game, id, if self.is_closing { -turn } else { turn }, thrust, turns)
            }
        }
    }
}

impl Think for PolyobjectMover {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        if waits(&mut self.wait) {
            return Continue(());
        }
        let has_moved = self.step(game);
        let (Some(left), Some(whole)) = (self.left, self.plan.distance) else {
            return Continue(());
        };
        if !has_moved {
            if self.is_closing && left != whole {
                *self = Self {
                    left: Some(whole.wrapping_sub(left)),
                    ..Self::new(self.plan, self.polyobject, false)
                };
            }
            return Continue(());
        }
        let pace = self.speed.wrapping_abs();
        match (left.wrapping_sub(pace), self.plan.door_wait) {
            (left @ 1.., _) => {
                (self.left, self.speed) =
                    (Some(left), pace.min(left).wrapping_mul(self.speed.signum()))
            }
            (_, Some(wait)) if !self.is_closing => {
                *self = Self { wait, ..Self::new(self.plan, self.polyobject, true) }
            }
            _ => return Break(()),
        }
        Continue(())
    }
}
