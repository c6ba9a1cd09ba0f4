//! Blocks that drop on a player who passes beneath.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofId, LineId, PlaneKind};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;

use super::{ground_under, show_texture};
use crate::Game;
use crate::game::Special;
use crate::specials::planes::step::Progress;
use crate::specials::planes::{plane_heights, step_plane};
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
            home: PlaneKind::BOTH.map(|plane| source.level.sectors[control].plane(plane).height),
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

    /// Says whether it has landed. Its top stops by a rule of its own, and may end a little off.
    fn fall(&self, game: &mut Game, centre: FixedVec2) -> bool {
        let (control, speed) = (self.control, self.fall_speed);
        let ground = ground_under(&game.world.level, centre, plane_heights(game, control));
        let progress = step_plane(game, control, PlaneKind::Floor, Step::new(speed, ground, false));
        if progress != Progress::Blocked {
            let [bottom, top] = plane_heights(game, control);
            let ground = ground_under(&game.world.level, centre, [bottom, top - speed]);
            let goal = ground + top - (bottom + speed / 2);
            step_plane(game, control, PlaneKind::Ceiling, Step::new(speed, goal, false));
        }
        progress == Progress::Arrived
    }

    /// Says whether it is back.
    fn rise(&self, game: &mut Game) -> bool {
        let [bottom, top] = self.home.map(|goal| Step::new(self.rise_speed, goal, true));
        let progress = step_plane(game, self.control, PlaneKind::Floor, bottom);
        if progress != Progress::Blocked {
            step_plane(game, self.control, PlaneKind::Ceiling, top);
        }
        progress == Progress::Arrived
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
        let target = game.world.level.fofs[fof].target;
        match self.phase {
            ThwompPhase::Watching if self.sees_player(game, fof) => {
                self.phase = ThwompPhase::Falling
            }
            ThwompPhase::Watching => {}
            ThwompPhase::Falling => {
                show_texture(&mut game.world.level, self.line, true);
                if self.fall(game, game.world.level.sectors[target].centre) {
                    play_in(
                        game,
                        self.sound.filter(|_| game.world.level.fofs[fof].exists()),
                        target,
                    );
                    (self.phase, self.wait) = (ThwompPhase::Rising, TICS_PER_SECOND as i32 - 1);
                }
            }
            ThwompPhase::Rising => {
                show_texture(&mut game.world.level, self.line, false);
                if self.rise(game) {
                    self.phase = ThwompPhase::Watching;
                }
            }
        }
        Continue(())
    }
}
