//! Bouncing on the tail, for as long as jump is held.

use engine_core::math::Fixed;
use engine_core::world::PlayerId;

use super::abandon;
use crate::definitions::{sounds, states};
use crate::player::jump::{Jump, take_off};
use crate::player::sound;
use crate::state::{PlayerFlags, Strong};
use crate::{Game, objects, physics};

/// The weakest bounce, as a factor on a jump.
const LEAST_BOUNCE: Fixed = Fixed::ratio(3, 2);

pub(super) fn start(game: &mut Game, id: PlayerId) {
    objects::set_player_state(game, id, states::PLAY_BOUNCE);
    let (player, body) = game.parts(id);
    player.use_ability(PlayerFlags::ANY_JUMP | PlayerFlags::SPINNING);
    player.flags.insert(PlayerFlags::BOUNCING);
    player.powers.strong = Strong::BOUNCE;
    body.momentum = body.momentum >> 1;
}

pub(super) fn stop_unless_held(game: &mut Game, id: PlayerId) {
    if game[id].is(PlayerFlags::JUMP_HELD) {
        return;
    }
    objects::reset_player(game, id);
    let (player, body) = game.parts(id);
    player.flags.insert(PlayerFlags::THOKKED);
    if player.on_ground || player.repeats_ability() {
        abandon(game, id);
    } else {
        body.momentum = body.momentum >> 1;
        objects::set_player_state(game, id, states::PLAY_FALL);
    }
}

/// Bouncing off the ground shortens the chain of kills, and does not end it.
pub(in crate::player) fn meet_ground(game: &mut Game, id: PlayerId, from_air: bool) {
    let object = game[id].object;
    if from_air && game[object].state != states::PLAY_BOUNCE_LANDING {
        physics::check_water(game, object);
        game[object].momentum.z = -game[object].momentum.z;
        bounce(game, id, true);
        game[id].kill_chain = game[id].kill_chain.saturating_sub(1);
    } else {
        let body = &mut game[object];
        body.position.z += body.upwards(Fixed::EPSILON);
    }
}

/// Crouches for a bounce. Unless the caller has set the speed, `sets_speed` works it out.
#[doc(alias = "P_DoAbilityBounce")]
pub(crate) fn bounce(game: &mut Game, id: PlayerId, sets_speed: bool) {
    if game.body(id).state == states::PLAY_BOUNCE_LANDING {
        return;
    }
    if sets_speed {
        spring_back(game, id);
    }
    sound(game, id, sounds::BOINGF);
    objects::set_player_state(game, id, states::PLAY_BOUNCE_LANDING);
    game[id].flags.insert(PlayerFlags::BOUNCING | PlayerFlags::THOKKED);
}

/// A bounce keeps half of any speed that it has beyond the weakest.
fn spring_back(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    let incoming = body.rise().max(Fixed::ZERO) / if body.is_underwater() { 2 } else { 1 };
    take_off(game, id, Jump::REBOUND);
    let (player, body) = game.parts(id);
    player.flags.remove(PlayerFlags::RISING_JUMP | PlayerFlags::JUMPED);
    let least = body.upwards(body.momentum.z * LEAST_BOUNCE);
    body.momentum.z = body.upwards(least.max((least + incoming) / 2));
}
