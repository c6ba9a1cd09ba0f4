//! Blocks that drop on a player who passes beneath.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofId, LineId, PlaneKind};
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;

use super::{ground_under, show_texture};
use crate::Game;
use crate::game::Special;
use crate::specials::planes::step::Progress;
use crate::specials::planes::{plane_heights, step_block};
use crate::specials::special::{Source, play_in};
use crate::specials::thinkers::{Think, waits};
use crate::state::thinkers::Claim;
use crate::state::thinkers::blocks::{Thwomp, ThwompPhase};
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::planes::Step;

/// How near its centre a player must come.
const REACH: Fixed = Fixed::from_int(96);

impl Thwomp {
    pub fn read(source: &Source, line: LineId) -> Self {
        let control = source.level.lines[line].front_sector;
        Self {
            line,
            control,
            home: source.level.sectors[control].floor.height,
            fall_speed: source.eighths(1),
            rise_speed: source.eighths(2),
            sound: source.sound().or_else(|| source.definitions.sounds.find("thwomp")),
            phase: ThwompPhase::Watching,
            wait: 0,
        }
    }

    fn sees_player(&self, game: &Game, fof: FofId) -> bool {
        let (level, fof) = (&game.world.level, &game.world.level.fofs[fof]);
        let (centre, top) = (level.sectors[fof.target].centre, level.fof_top(fof).height);
        let mut bodies = game.player_ids().map(|player| game.body(player));
        fof.exists()
            && bodies.any(|body| {
                body.is_alive()
                    && body.position.z <= top
                    && (centre - body.xy()).approx_length() <= REACH
            })
    }

    fn arrives(&self, game: &mut Game, step: Step) -> bool {
        show_texture(&mut game.world.level, self.line, !step.up);
        step_block(game, self.control, PlaneKind::Floor, step) == Progress::Arrived
    }
}

impl Special for Thwomp {
    fn run(&self, game: &mut Game, _: Cause) {
        if !game.specials.thinkers.is_held(Claim::Plane(self.control, PlaneKind::Floor)) {
            game.specials.thinkers.start(&Claim::both_planes(self.control), *self);
        }
    }
}

impl Think for Thwomp {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let first = game.world.level.fofs_made_by(self.line).next();
        let Some(fof) = first.filter(|_| !waits(&mut self.wait)) else { return Continue(()) };
        let (level, target) = (&game.world.level, game.world.level.fofs[fof].target);
        match self.phase {
            ThwompPhase::Watching if self.sees_player(game, fof) => {
                self.phase = ThwompPhase::Falling
            }
            ThwompPhase::Watching => {}
            ThwompPhase::Falling => {
                let ground = ground_under(
                    level,
                    level.sectors[target].centre,
                    plane_heights(game, self.control),
                );
                if self.arrives(game, Step::new(self.fall_speed, ground, false)) {
                    play_in(game, self.sound, target);
                    (self.phase, self.wait) = (ThwompPhase::Rising, TICS_PER_SECOND as i32 - 1);
                }
            }
            ThwompPhase::Rising => {
                if self.arrives(game, Step::new(self.rise_speed, self.home, true)) {
                    self.phase = ThwompPhase::Watching;
                }
            }
        }
        Continue(())
    }
}
