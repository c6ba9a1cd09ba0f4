//! The steps by which a tic's input moves a player who is on its own feet.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, PlayerId, StateId, Status};

use super::abilities::{self, climb};
use super::{blocks, facing, jump, nights, pose, powers, running, running_2d, skid, teeter, trail};
use crate::definitions::{damage_types, states};
use crate::state::{Ability, Carrier, Life, Player, PlayerFlags, Pose, Powers};
use crate::state::{Shield, SkinFlags, SpinAbility};
use crate::{Game, objects};

/// Rolling faster than these leaves a trail, and with an elemental shield fire. In units per tic.
const TRAIL_SPEED: i32 = 15;
const FIRE_TRAIL_SPEED: i32 = 4;

#[doc(alias = "P_MovePlayer")]
pub(crate) fn steer(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if (states::PLAY_SUPER_TRANS1.0..=states::PLAY_SUPER_TRANS6.0).contains(&body.state.0) {
        body.momentum = Default::default();
        return;
    }
    player.flags |= stasis(player, body.state);

    if nights::steer(game, id).is_break() {
        return;
    }
    let run_speed = pose::running_threshold(game, id);
    if objects::is_two_d(game, id) {
        running_2d::run(game, id);
    } else {
        facing::face_input(game, id);
        running::run(game, id);
    }
    skid::skid(game, id);
    pose::review_pose(game, id, run_speed);
    abilities::carry_on_gliding_or_bouncing(game, id);
    trail::stir_water(game, id, run_speed);
    abilities::flight::fly(game, id);
    roll_on(game, id);

    abilities::answer_spin_button(game, id);
    jump::answer_jump_button(game, id);
    if !game[id].is(PlayerFlags::SPINNING) && !game[id].is_in_nights() {
        game[id].flags.remove(PlayerFlags::CHARGING);
    }
    facing::face_analog_movement(game, id);
    climb::climb(game, id);
    teeter::teeter(game, id);
    if game[id].exiting == 0 {
        super::throwing::answer_attack_buttons(game, id);
    }
    fit_height(game, id);
    if game[id].life == Life::Dead {
        return;
    }
    blocks::meet_blocks(game, id);
    let (player, body) = game.parts(id);
    player.view.extra_fov = Fixed::ZERO;
    if player.stands(body) {
        body.platform_speed = Fixed::ZERO;
    }
}

/// The controls that a player's situation takes away.
fn stasis(player: &Player, state: StateId) -> PlayerFlags {
    let is_busy = match player.stats.spin_ability {
        SpinAbility::Gunslinger => player.pose == Pose::SpinAbility,
        SpinAbility::Melee => state == states::PLAY_MELEE_LANDING,
        _ => false,
    };
    let is_held = is_busy || player.is_carried_by(Carrier::Goop) || player.slides_on_belly();
    let no_control = player.powers.no_control;
    let gets_up = player.stats.ability == Ability::Glide && state == states::PLAY_GLIDE_LANDING;
    if is_held || no_control != 0 && no_control & Powers::MAY_JUMP == 0 {
        PlayerFlags::STASIS
    } else if no_control != 0 || gets_up {
        PlayerFlags::NO_STEERING
    } else {
        PlayerFlags::empty()
    }
}

/// A roll keeps a chain of kills going and leaves a trail. A spin dash needs the ground.
fn roll_on(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let rolls = player.is(PlayerFlags::SPINNING) && !player.is(PlayerFlags::CHARGING);
    let has_jumped = player.is(PlayerFlags::JUMPED);
    let is_down = player.on_ground || player.climbing > 0;
    if is_down && !rolls && !has_jumped && player.powers.invincibility <= 1 {
        player.kill_chain = 0;
    }
    let speed = FixedVec2::new(player.speed, body.momentum.z).approx_length();
    if player.is(PlayerFlags::SPINNING) && !has_jumped && speed > body.scaled(TRAIL_SPEED) {
        trail::leave_trail(game, id, game[id].stats.spin_item);
    }

    let is_odd_tic = game.world.time % 2 == 1;
    let (player, body) = game.parts(id);
    if !player.on_ground && !player.is_in_nights() {
        player.flags.remove(PlayerFlags::CHARGING);
        player.charge = Fixed::ZERO;
    }
    if player.shield.outer() == Shield::ELEMENTAL
        && player.is(PlayerFlags::SPINNING)
        && player.on_ground
        && player.speed > body.scaled(FIRE_TRAIL_SPEED)
        && is_odd_tic
        && !body.status.intersects(Status::UNDERWATER | Status::TOUCHING_WATER)
    {
        powers::elemental_fire(game, id, false);
    }
}

/// Whether a player's box is at its low height.
#[doc(alias = "P_PlayerShouldUseSpinHeight")]
pub(crate) fn is_curled(game: &Game, id: PlayerId) -> bool {
    let (player, state) = (&game[id], game.body(id).state);
    let flies = player.powers.flight > 0
        || player.stats.ability == Ability::Fly && state == states::PLAY_FLY_TIRED;
    player.is_low(state)
        || player.pose == Pose::Roll
        || state == game.type_of(player.object).pain_state
        || flies && !player.stats.has(SkinFlags::NO_JUMP_SPIN)
}

/// Curls or uncurls the player's box. One that no longer fits rolls, or is crushed.
fn fit_height(game: &mut Game, id: PlayerId) {
    let old_height = game.body(id).height;
    let ruling = game.hook(|hooks, game| hooks.player_height(game, id));
    let (low, tall) = (objects::spin_height(game, id), objects::standing_height(game, id));
    let hangs = matches!(game[id].carrier, Some(Carrier::Player | Carrier::Pterabyte));
    let (height, is_low) = match ruling {
        Some(height) => (height, height <= low),
        None if is_curled(game, id) => (low, true),
        None if hangs => (objects::hanging_height(game, id), false),
        None => (tall, false),
    };
    let (player, body) = game.parts(id);
    body.height = height;
    if body.is_flipped() {
        body.position.z -= height - old_height;
        body.previous.0.z -= height - old_height;
    }
    if body.ceiling - body.floor >= height || body.flags.contains(ObjectFlags::NO_CLIP) {
        return;
    }
    if is_low {
        objects::damage_object(game, game[id].object, Damage::of(damage_types::CRUSHED));
    } else {
        player.flags.insert(PlayerFlags::SPINNING);
        objects::set_player_state(game, id, states::PLAY_ROLL);
    }
}
