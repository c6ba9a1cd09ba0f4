//! What meeting the ground does to a player's moves.

use engine_core::world::PlayerId;

use super::abilities::{bounce, glide, hammer, roll};
use super::pose::take_ground_pose;
use super::{powers, sound};
use crate::definitions::{sounds, states};
use crate::state::{Ability, Buttons, PlayerFlags, Pose, SpinAbility};
use crate::{Game, objects, physics};

/// Lands a player, and says whether that stops its fall. One that is not `from_air` is only
/// sinking or being lifted, and starts no roll, slide or bounce.
#[doc(alias = "P_PlayerHitFloor")]
pub(crate) fn land_player(game: &mut Game, id: PlayerId, from_air: bool) -> bool {
    let body = game[id].object;
    if game[id].is_in_nights() {
        return true;
    }
    if physics::is_in_death_pit(game, body) {
        return false;
    }
    if game[body].health == 0 || game[body].is_spectator {
        return true;
    }
    if from_air {
        start_or_end_roll(game, id);
    }
    if game[id].is(PlayerFlags::BOUNCING) {
        bounce::meet_ground(game, id, from_air);
        return false;
    }
    physics::check_water(game, body);
    take_landing_pose(game, id, from_air);

    let player = &mut game[id];
    if !player.is(PlayerFlags::GLIDING) {
        player.flags.remove(PlayerFlags::ANY_JUMP);
    }
    player.flags -= PlayerFlags::RISING_JUMP | PlayerFlags::THOKKED | PlayerFlags::CAN_CARRY;
    (player.moves.second_jump, player.tics_gliding) = (0, 0);
    (player.climbing, player.powers.flight) = (0, 0);
    !(player.is(PlayerFlags::SHIELD_ABILITY) && powers::land_with_shield(game, id))
}

/// Holding spin lands in a roll, unless the player is slow or has just used its ability.
fn start_or_end_roll(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let has_used_ability = player.is(PlayerFlags::THOKKED) && !player.is(PlayerFlags::SPINNING)
        || player.stats.ability == Ability::Thok && player.moves.second_jump != 0;
    let speed = body.momentum.xy().hypot();
    if player.stats.spins()
        && player.input.holds(Buttons::SPIN)
        && !has_used_ability
        && speed >= body.scaled(roll::ROLL_SPEED)
    {
        player.flags = (player.flags | PlayerFlags::SPINNING) - PlayerFlags::THOKKED;
    } else if !player.is(PlayerFlags::CHARGING) {
        player.flags.remove(PlayerFlags::SPINNING);
    }
}

fn take_landing_pose(game: &mut Game, id: PlayerId, from_air: bool) {
    let (player, body) = (&game[id], game.body(id));
    let keeps_pose = matches!(player.pose, Pose::Idle | Pose::Walk | Pose::Run | Pose::Dash)
        || player.stats.ability == Ability::Glide && body.state == states::PLAY_GLIDE_LANDING
        || player.stats.spin_ability == SpinAbility::Gunslinger && player.pose == Pose::SpinAbility;
    if player.is(PlayerFlags::SPINNING) {
        let is_busy =
            matches!(player.pose, Pose::Roll | Pose::Other | Pose::Ability | Pose::SpinAbility);
        if !is_busy && !player.is(PlayerFlags::CHARGING) {
            objects::set_player_state(game, id, states::PLAY_ROLL);
            sound(game, id, sounds::SPIN);
        }
    } else if player.is(PlayerFlags::GLIDING) {
        glide::touch_down(game, id, from_air);
    } else if glide::has_dropped(player, body) {
        glide::land_from_drop(game, id);
    } else if hammer::is_swinging(player) {
        hammer::strike_ground(game, id);
    } else if from_air && !keeps_pose {
        take_ground_pose(game, id);
    }
}
