//! A sidekick that is lost or dead drops in from over its leader.

use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, PlayerId, Status};

use super::leader_of;
use crate::definitions::states;
use crate::player::spawn::give_body;
use crate::state::{Ability, Carrier, Life, Plan, Player, PlayerFlags, Pose};
use crate::{Game, objects, physics};

const TICS_DEAD: u32 = 4 * TICS_PER_SECOND;

/// How far off one that is out of sight is lost, and from how high it comes back, in units.
const LOST_DISTANCE: i32 = 1024;
const DROP_HEIGHT: i32 = 512;

fn living_leader(game: &Game, id: PlayerId) -> Option<PlayerId> {
    leader_of(game, id).filter(|&leader| game.body(leader).is_alive())
}

#[doc(alias = "B_CheckRespawn")]
pub(super) fn should_respawn(game: &mut Game, id: PlayerId) -> bool {
    let Some(leader) = living_leader(game, id) else { return false };
    let (goal, body) = (game[leader].object, game[id].object);
    if let Some(verdict) = game.hook(|hooks, game| hooks.bot_respawn(game, goal, body)) {
        return verdict;
    }
    if !is_ready_to_receive(game, leader) {
        return false;
    }
    if game[id].life == Life::Dead {
        return game[id].tics_dead > TICS_DEAD;
    }
    objects::offset_to(game, goal, body).approx_length() > game[body].scaled(LOST_DISTANCE)
        && !game.world.can_see(goal, body)
}

/// Whether a leader is calm, and has room overhead.
fn is_ready_to_receive(game: &Game, id: PlayerId) -> bool {
    let (leader, body) = (&game[id], game.body(id));
    let headroom =
        if body.is_flipped() { body.top() - body.floor } else { body.ceiling - body.position.z };
    matches!(leader.pose, Pose::Idle | Pose::Walk)
        && matches!(leader.carrier, None | Some(Carrier::Player))
        && !leader
            .flags
            .intersects(PlayerFlags::GLIDING | PlayerFlags::SLIDING | PlayerFlags::BOUNCING)
        && headroom >= body.height * if leader.exiting != 0 { 6 } else { 3 }
}

/// Gives a sidekick a new body, if its leader lives.
#[doc(alias = "B_RespawnBot")]
pub(crate) fn respawn_sidekick(game: &mut Game, id: PlayerId) {
    let Some(leader) = living_leader(game, id) else { return };
    let body = give_body(game, id);
    share_conditions(game, id, leader);
    (game[id].session.bot, game[id].bot.plan) = (Player::SIDEKICK_BOT, Plan::Follow);

    let goal = game.body(leader);
    let z = match goal.is_flipped() {
        true => (goal.position.z - goal.scaled(DROP_HEIGHT)).max(goal.floor),
        false => (goal.top() + goal.scaled(DROP_HEIGHT)).min(goal.ceiling - goal.height),
    };
    let (position, scale, goal_scale) = (goal.xy().extend(z), goal.scale, goal.goal_scale);
    physics::set_origin(game, body, position);
    let flies = game[id].stats.ability == Ability::Fly;
    objects::set_state(game, body, if flies { states::PLAY_FLY } else { states::PLAY_FALL });
    game[id].powers.flight = if flies { u16::MAX } else { 0 };
    objects::set_scale(game, body, scale);
    game[body].goal_scale = goal_scale;
}

/// The sidekick comes back the same way up as its leader, and with as much air.
fn share_conditions(game: &mut Game, id: PlayerId, leader: PlayerId) {
    let status = game.body(leader).status & (Status::FLIPPED | Status::UNDERWATER);
    let modes = game.body(leader).modes & (Modes::FLIP | Modes::TWO_D);
    let (shared, style) =
        (game[leader].powers.clone(), game[leader].flags & PlayerFlags::FACES_MOVEMENT);
    let (player, body) = game.parts(id);
    (body.status, body.modes) = (body.status | status, body.modes | modes);
    player.flags |= PlayerFlags::AUTO_BRAKE | style;
    let powers = &mut player.powers;
    (powers.air, powers.space_air) = (shared.air, shared.space_air);
    (powers.gravity_boots, powers.no_control) = (shared.gravity_boots, shared.no_control);
}
