//! Flying and swimming: each press of jump lifts for a while, until the player tires.

use engine_core::math::Fixed;
use engine_core::world::{Object, PlayerId, Status};

use super::abandon;
use crate::definitions::{sounds, states};
use crate::player::sound;
use crate::state::{Ability, Buttons, Player, PlayerFlags, Pose, Strong};
use crate::{Game, objects, physics};

/// How long one flap lifts for. A swimmer's stroke lasts half as long.
const FLAP_TICS: u8 = 20;

/// A flap slows a player who is faster than the first of these by the second, in units per tic.
const CRUISING_SPEED: i32 = 8;
const FLAP_DRAG: i32 = 4;

/// The tails are heard once in this many tics.
const SOUND_PERIOD: u32 = 10;

fn is_in_element(player: &Player, body: &Object) -> bool {
    player.stats.ability == Ability::Fly
        || player.stats.ability == Ability::Swim && body.is_underwater()
}

pub(super) fn start(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    if !is_in_element(player, game.body(id))
        || player.is(PlayerFlags::THOKKED)
        || player.powers.flight > 0
    {
        return;
    }
    objects::set_player_state(game, id, states::PLAY_FLY);
    let (tics, player) = (game.config().timers.flight.wrapping_add(1), &mut game[id]);
    (player.powers.flight, player.powers.strong) = (tics, Strong::FLY);
    player.use_ability(PlayerFlags::ANY_JUMP | PlayerFlags::ANY_SPIN);
    // A sidekick picks a player up only when it means to.
    if player.session.bot != Player::SIDEKICK_BOT {
        player.flags.insert(PlayerFlags::CAN_CARRY);
    }
}

pub(super) fn flap(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if !is_in_element(player, body) || player.powers.flight == 0 {
        return;
    }
    player.lift = if player.stats.ability == Ability::Swim { FLAP_TICS / 2 } else { FLAP_TICS };
    let cruising = body.scaled(CRUISING_SPEED).max((player.stats.normal_speed >> 1) * body.scale);
    if player.speed > cruising {
        let (heading, drag) = (body.momentum.xy().angle(), body.scaled(-FLAP_DRAG));
        physics::thrust(game, game[id].object, heading, drag);
    }
}

pub(in crate::player) fn fly(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    let is_able = matches!(player.stats.ability, Ability::Fly | Ability::Swim);
    if !is_able && (player.powers.flight > 0 || body.state == states::PLAY_FLY_TIRED) {
        abandon(game, id);
    }
    let (player, body) = game.parts(id);
    if !is_able || player.pose != Pose::Ability {
        player.powers.flight = 0;
        return;
    }
    if !is_in_element(player, body) {
        return;
    }
    let is_heard = player.stats.ability == Ability::Fly && !body.is_underwater();
    let beat = if player.powers.flight > 0 {
        rise(game, id);
        descend(game, id);
        game[id].is(PlayerFlags::CAN_CARRY).then_some(sounds::PUTPUT)
    } else {
        objects::set_pose(game, id, states::PLAY_FLY_TIRED);
        Some(sounds::PUDPUD)
    };
    if let Some(beat) = beat.filter(|_| is_heard && game.world.time.is_multiple_of(SOUND_PERIOD)) {
        sound(game, id, beat);
    }
}

fn power(player: &Player) -> Fixed {
    player.stats.action_speed / 100
}

fn top_speed(player: &Player, body: &Object) -> Fixed {
    power(player) * 5 * body.scale
}

fn obeys(player: &Player, button: Buttons) -> bool {
    player.input.holds(button) && !player.is(PlayerFlags::NO_STEERING) && player.exiting == 0
}

/// A skin that repeats its ability rises while jump is held, and needs no flaps.
fn rise(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.repeats_ability() {
        if obeys(player, Buttons::JUMP) {
            body.add_rise(power(player) / 4);
        }
    } else if player.lift > 0 {
        if body.rise() < top_speed(player, body) {
            body.add_rise(power(player) / 2);
        }
        player.lift -= 1;
        let next = game.definitions.states[game.body(id).state].next;
        objects::set_player_state(game, id, next);
    }
}

fn descend(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if obeys(player, Buttons::SPIN)
        && !body.status.contains(Status::GOO)
        && body.rise() > -top_speed(player, body)
    {
        player.lift = player.lift.min(2);
        body.add_rise(-power(player) / 2);
    }
}
