//! Pushing and pulling the enemies in sight.

use engine_core::math::Fixed;
use engine_core::world::{ObjectFlags, PlayerId};

use crate::definitions::types;
use crate::player::trail;
use crate::state::PlayerFlags;
use crate::{Game, physics};

/// How far it reaches, in units. A super player's reaches twice as far.
const RANGE: i32 = 384;

/// A buzz sets its own speed in every state, so its state is made this much longer.
const BUZZ_STUN_TICS: i32 = 8;

pub(super) fn push_away(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    move_enemies(game, id, game[id].stats.action_speed * body.scale, body.scaled(RANGE));
    game[id].flags.remove(PlayerFlags::SPINNING);
}

pub(super) fn pull_in(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    move_enemies(game, id, -(game[id].stats.action_speed * body.scale), body.scaled(RANGE));
}

/// Pushes enemies and other players away, or with a negative force pulls them in.
#[doc(alias = "P_Telekinesis")]
pub(crate) fn move_enemies(game: &mut Game, id: PlayerId, force: Fixed, range: Fixed) {
    let (own, centre) = (game[id].object, game.body(id).position);
    let range = if game[id].is_super() { range * 2 } else { range };
    let victims = game.objects_where(|game, id| {
        let other = &game[id];
        let gives_way = other.flags.contains(ObjectFlags::SHOOTABLE | ObjectFlags::ENEMY)
            || other.kind == types::EGGGUARD
            || other.player.is_some();
        gives_way
            && id != own
            && other.is_alive()
            && (centre - other.position).approx_length() <= range
            && game.world.can_see(own, id)
    });
    for victim in victims {
        physics::thrust(game, victim, (game[victim].xy() - centre.xy()).angle(), force);
        if matches!(game[victim].kind, types::GOLDBUZZ | types::REDBUZZ) {
            game[victim].tics = game[victim].tics.wrapping_add(BUZZ_STUN_TICS);
        }
    }
    trail::leave_thok_trail(game, id);
    game[id].flags.insert(PlayerFlags::THOKKED);
}
