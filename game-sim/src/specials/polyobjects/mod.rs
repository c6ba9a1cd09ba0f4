//! Specials that move polyobjects and change their looks.

pub(super) mod contact;
mod driven;
mod looks;
mod travel;
mod waypoints;

use std::fmt::Debug;

use engine_core::level::PolyobjectId;

use self::looks::Show;
use super::special::{Parsed, Source, parsed};
use crate::Game;
use crate::game::Special;
use crate::state::PlayerFlags;
use crate::state::thinkers::Claim;
use crate::state::thinkers::executors::Cause;
use crate::state::thinkers::polyobjects::{Displace, PolyobjectFade, Tour, Travel, Wave};

pub(super) fn parse(source: &Source) -> Parsed {
    match source.number {
        30 => order(source, false, Wave::read(source)),
        31 | 32 => order(source, true, Displace::read(source)),
        480 | 481 => order(source, false, Travel::read(source)),
        482 => order(source, source.is_set(3), Travel::read(source)),
        484 => order(source, source.has(3, 8), Travel::read(source)),
        488 => order(source, false, Tour::read(source)),
        489 => order(source, true, Show::read(source)),
        491 | 492 => {
            order(source, source.number == 491 || source.has(3, 2), PolyobjectFade::read(source))
        }
        _ => None,
    }
}

/// Something for a polyobject to do.
pub(super) trait Job: Debug + 'static {
    /// Whether its children, and theirs, are given the job too.
    const IS_INHERITED: bool = false;

    fn start(&self, game: &mut Game, polyobject: PolyobjectId);
}

#[derive(Debug)]
struct Order<J> {
    polyobject: Option<PolyobjectId>,
    /// Whether a polyobject that is busy takes the job on as well.
    overrides: bool,
    job: J,
}

fn order(source: &Source, overrides: bool, job: impl Job) -> Parsed {
    parsed(Order { polyobject: source.level.polyobject_numbered(source.args[0]), overrides, job })
}

impl<J: Job> Special for Order<J> {
    fn run(&self, game: &mut Game, _: Cause) {
        let accepts = |game: &Game, id: PolyobjectId| {
            !game.world.level.polyobjects[id].lines.is_empty()
                && (self.overrides || !polyobject_is_moving(game, id))
        };
        let Some(head) = self.polyobject.filter(|&id| accepts(game, id)) else { return };
        let family =
            if J::IS_INHERITED { game.world.level.polyobject_family(head) } else { vec![head] };
        for member in family {
            if accepts(game, member) {
                self.job.start(game, member);
            }
        }
    }
}

/// Whether a mover is at work on a polyobject.
pub(crate) fn polyobject_is_moving(game: &Game, polyobject: PolyobjectId) -> bool {
    game.specials.thinkers.is_held(Claim::Polyobject(polyobject))
}

impl crate::Player {
    /// Rolling along under momentum of its own, and so with next to no friction.
    pub(super) fn is_coasting(&self) -> bool {
        self.is(PlayerFlags::SPINNING)
            && !self.is(PlayerFlags::CHARGING)
            && !self.own_momentum.is_zero()
    }
}
