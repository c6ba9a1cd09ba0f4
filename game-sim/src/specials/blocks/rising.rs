//! Blocks that rise or sink while a player stands on them.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{LineId, PlaneKind};
use engine_core::math::Fixed;
use engine_core::world::Footprint;

use crate::Game;
use crate::game::Special;
use crate::specials::planes::{ceilings_around, plane_heights, set_heights, step_block};
use crate::specials::special::Source;
use crate::specials::thinkers::Think;
use crate::state::PlayerFlags;
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::{Riser, RiserSpring};
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::Step;

const REVERSED: i32 = 1;
const NEEDS_SPIN_DASH: i32 = 2;
const SPRINGY: i32 = 4;

impl Riser {
    fn new(source: &Source, line: LineId, range: [Fixed; 2], speed: Fixed, options: i32) -> Self {
        Self {
            line,
            control: source.level.lines[line].front_sector,
            lowest: range[0],
            highest: range[1],
            speed,
            sinks: options & REVERSED != 0,
            needs_spin_dash: options & NEEDS_SPIN_DASH != 0,
            spring: None,
        }
    }

    fn top(source: &Source, line: LineId) -> Fixed {
        source.level.sectors[source.level.lines[line].front_sector].ceiling.height
    }

    pub fn between_neighbours(source: &Source) -> Self {
        let ceilings = || ceilings_around(source.level, source.control());
        let range = [ceilings().min().unwrap_or(Fixed::MAX), ceilings().max().unwrap_or_default()];
        Self::new(source, source.id, range, source.quarters(5), source.args[6])
    }

    pub fn towards_height(source: &Source, line: LineId) -> Self {
        let (top, goal) = (Self::top(source, line), source.units(2));
        let riser = Self::new(source, line, [top.min(goal), top.max(goal)], source.quarters(1), 0);
        Self { sinks: goal < top, needs_spin_dash: source.is_set(3), ..riser }
    }

    pub fn air_bob(source: &Source, line: LineId, distance: Fixed, options: i32) -> Self {
        let top = Self::top(source, line);
        let riser = Self::new(source, line, [top - distance, top], Fixed::ONE, options ^ REVERSED);
        Self { spring: (options & SPRINGY != 0).then(RiserSpring::default), ..riser }
    }

    fn is_ridden(&self, game: &Game) -> bool {
        let level = &game.world.level;
        game.player_ids().any(|player| {
            let body = game.body(player);
            let mut fofs = body.touched_sectors().flat_map(|sector| level.fofs_in(sector));
            (!self.needs_spin_dash || game[player].is(PlayerFlags::CHARGING))
                && fofs.any(|(_, fof)| {
                    fof.line == self.line
                        && Footprint::for_effects(level, body).fof(fof).top == body.position.z
                })
        })
    }
}

impl Special for Riser {
    fn run(&self, game: &mut Game, _: Cause) {
        game.specials.thinkers.start(&[], *self);
    }
}

impl Think for Riser {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let specials = &game.specials;
        if specials.fallen.contains(&self.control)
            || specials.thinkers.is_held(Claim::Plane(self.control, PlaneKind::Ceiling))
        {
            return Continue(());
        }
        let is_ridden = self.is_ridden(game);
        let is_active =
            self.spring.as_mut().map_or(is_ridden, |spring| spring.flex(is_ridden, self.speed));
        let up = is_active != self.sinks;
        let goal = if up { self.highest } else { self.lowest };
        let [bottom, top] = plane_heights(game, self.control);
        if if up { top >= goal } else { top <= goal } {
            set_heights(game, self.control, [goal - (top - bottom), goal]);
            return Continue(());
        }

        // It slows down over the last thirty-second of the way at each end.
        let full = if is_active { self.speed } else { self.speed / 2 };
        let share =
            (top - self.lowest).min(self.highest - top) / ((self.highest - self.lowest) >> 5);
        let speed = (full * share).min(full).max(full / 16);
        let extra = self.spring.map_or(Fixed::ZERO, |spring| spring.extra_speed);
        step_block(game, self.control, PlaneKind::Ceiling, Step::new(speed + extra, goal, up));
        Continue(())
    }
}

impl RiserSpring {
    const SHAKE_TICS: i32 = 10;

    /// Says whether the block acts as if it were stood on.
    fn flex(&mut self, is_ridden: bool, base_speed: Fixed) -> bool {
        if self.tics_shaken > Self::SHAKE_TICS {
            self.extra_speed += if is_ridden { Fixed::ONE / 32 } else { -Fixed::ONE / 8 };
            if !self.extra_speed.is_positive() {
                *self = Self::default();
            }
        } else if is_ridden || self.tics_shaken > 0 {
            self.tics_shaken += 1;
            self.extra_speed = match self.tics_shaken > Self::SHAKE_TICS {
                true if is_ridden => Fixed::ONE / 32,
                true => Fixed::from_int(2),
                false => {
                    Fixed::from_int(Self::SHAKE_TICS / 2 - self.tics_shaken).max(-base_speed / 2)
                }
            };
        }
        self.tics_shaken > 0
    }
}
