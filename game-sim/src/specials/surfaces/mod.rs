//! Surfaces that scroll, and those that carry, push or slow what touches them.

mod friction;
mod push;
pub(super) mod scroll;

pub(super) use self::friction::start_friction;
use engine_core::level::{FofId, Sector, SectorEffects};
use engine_core::math::FixedVec2;

use self::friction::add_friction;
use super::special::{Parsed, Source, parsed};
use crate::Game;
use crate::state::Player;
use crate::state::thinkers::Thinker;

pub(super) use self::scroll::CARRY_RATIO;

pub(super) fn parse(source: &Source) -> Parsed {
    match source.number {
        435 => parsed(scroll::Redirect {
            tag: source.tag(0),
            velocity: source.vector(1, 5) * CARRY_RATIO,
        }),
        500 => parsed(scroll::own_sides(source)),
        502 => parsed(scroll::tagged_sides(source)),
        510 => parsed(scroll::planes(source)),
        541 => parsed(push::read(source)),
        _ => None,
    }
}

/// A FOF has the friction and the pushers of its control sector.
pub(super) fn lend_friction_and_pushers(game: &mut Game, id: FofId) {
    let control = game.world.level.fofs[id].control;
    add_friction(game, control, Some(id));
    if game.world.level.sectors[control].effects.contains(SectorEffects::WIND_OR_CURRENT) {
        let thinkers = &mut game.specials.thinkers;
        let lent = thinkers.all().filter_map(|thinker| match thinker {
            Thinker::Pusher(own) => own.inside(control, id),
            _ => None,
        });
        for pusher in Vec::from_iter(lent) {
            thinkers.start(&[], pusher);
        }
    }
}

/// Notes momentum that is not the player's own. It wears off as the real momentum does.
pub(super) fn convey(player: &mut Player, gain: FixedVec2) {
    player.conveyed = (player.conveyed + gain) * Sector::DEFAULT_FRICTION;
}
