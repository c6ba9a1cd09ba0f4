//! Surfaces that scroll, and those that carry, push or slow what touches them.

mod friction;
mod push;
mod scroll;

use engine_core::level::{FofId, Sector, SectorEffects};
use engine_core::math::FixedVec2;

use self::push::Pusher;
use super::Source;
use super::special::{Parsed, parsed};
use crate::Game;
use crate::player::Player;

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

impl Game {
    /// A FOF has the friction and the pushers of its control sector.
    pub(super) fn lend_friction_and_pushers(&mut self, id: FofId) {
        let control = self.world.level.fofs[id].control;
        self.add_friction(control, Some(id));
        if self.world.level.sectors[control].effects.contains(SectorEffects::WIND_OR_CURRENT) {
            let thinkers = &mut self.specials.thinkers;
            for pusher in
                Vec::from_iter(thinkers.all::<Pusher>().filter_map(|own| own.inside(control, id)))
            {
                thinkers.start(&[], pusher);
            }
        }
    }
}

/// Notes momentum that is not the player's own. It wears off as the real momentum does.
fn convey(player: &mut Player, gain: FixedVec2) {
    player.conveyed = (player.conveyed + gain) * Sector::DEFAULT_FRICTION;
}
