//! Blocks that drop on a player who passes beneath.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{FofId, LineId, PlaneKind, SectorId};
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;

use super::{ground_under, show_texture};
use crate::Game;
use crate::definitions::SoundId;
use crate::specials::planes::step::{Progress, Step};
use crate::specials::thinkers::waits;
use crate::specials::{Cause, Claim, Source, Special, Thinker};

/// How near its centre a player must come.
const REACH: Fixed = Fixed::from_int(96);

#[derive(Clone, Copy, Debug)]
enum Phase {
    Watching,
    Falling,
    Rising,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Thwomp {
    line: LineId,
    control: SectorId,
    /// The height of its bottom when it is up.
    home: Fixed,
    fall_speed: Fixed,
    rise_speed: Fixed,
    sound: Option<SoundId>,
    phase: Phase,
    wait: i32,
}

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
            phase: Phase::Watching,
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
        game.step_block(self.control, PlaneKind::Floor, step) == Progress::Arrived
    }
}

impl Special for Thwomp {
    fn run(&self, game: &mut Game, _: Cause) {
        if !game.specials.thinkers.is_held(Claim::Plane(self.control, PlaneKind::Floor)) {
            game.specials.thinkers.start(&Claim::both_planes(self.control), *self);
        }
    }
}

impl Thinker for Thwomp {
    fn think(&mut self, game: &mut Game) -> ControlFlow<()> {
        let first = game.world.level.fofs_made_by(self.line).next();
        let Some(fof) = first.filter(|_| !waits(&mut self.wait)) else { return Continue(()) };
        let (level, target) = (&game.world.level, game.world.level.fofs[fof].target);
        match self.phase {
            Phase::Watching if self.sees_player(game, fof) => self.phase = Phase::Falling,
            Phase::Watching => {}
            Phase::Falling => {
                let ground =
                    ground_under(level, level.sectors[target].centre, game.heights(self.control));
                if self.arrives(game, Step::new(self.fall_speed, ground, false)) {
                    game.play_in(self.sound, target);
                    (self.phase, self.wait) = (Phase::Rising, TICS_PER_SECOND as i32 - 1);
                }
            }
            Phase::Rising => {
                if self.arrives(game, Step::new(self.rise_speed, self.home, true)) {
                    self.phase = Phase::Watching;
                }
            }
        }
        Continue(())
    }
}
