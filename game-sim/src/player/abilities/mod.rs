//! What a skin can do with the jump and spin buttons: one file for each ability.

pub(super) mod bounce;
pub(super) mod climb;
pub(super) mod dash_mode;
pub(super) mod drill;
pub(super) mod flight;
pub(super) mod float;
pub(super) mod glide;
mod gun;
pub(super) mod hammer;
pub(super) mod homing;
pub(super) mod roll;
pub(super) mod telekinesis;
mod thok;
pub(super) mod wall;

use engine_core::world::{ObjectId, PlayerId};

use self::homing::LockOn;
use super::jump::{Jump, take_off};
use super::{powers, trail};
use crate::definitions::states;
use crate::state::{Ability, Buttons, PlayerFlags, SpinAbility};
use crate::{Game, objects, physics};

/// A press of jump, with nothing to jump from.
pub(super) fn answer_jump_in_air(game: &mut Game, id: PlayerId, prey: Option<ObjectId>) {
    let has_jumped = game[id].is(PlayerFlags::JUMPED);
    if !has_jumped && !game[id].is(PlayerFlags::THOKKED) {
        return powers::whirlwind_jump(game, id);
    }
    if game.hook(|hooks, game| hooks.ability_special(game, id)) {
        return;
    }
    match game[id].stats.ability {
        Ability::Fly | Ability::Swim if has_jumped => flight::start(game, id),
        Ability::Fly | Ability::Swim => flight::flap(game, id),
        _ if !has_jumped || !game[id].has_ability_left() => {}
        Ability::Thok | Ability::JumpThok | Ability::HomingThok => thok::thok(game, id, prey),
        Ability::Glide => glide::start(game, id),
        Ability::DoubleJump => jump_again(game, id),
        Ability::Float | Ability::SlowFall => float::start(game, id),
        Ability::Telekinesis => telekinesis::push_away(game, id),
        Ability::FallSwitch => switch_fall(game, id),
        Ability::AirDrill => drill::start(game, id),
        Ability::Bounce => bounce::start(game, id),
        Ability::TwinSpin => hammer::twin_spin(game, id),
        Ability::None | Ability::JumpBoost | Ability::Custom(_) => {}
    }
}

/// A skin that repeats its ability has as many extra jumps as its action speed.
fn jump_again(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    let has_more = i32::from(player.moves.second_jump) < player.stats.action_speed.to_int();
    if has_more || !player.is(PlayerFlags::THOKKED) {
        player.use_ability(PlayerFlags::JUMPED | PlayerFlags::SPINNING);
        take_off(game, id, Jump::FULL);
        game[id].moves.second_jump = game[id].moves.second_jump.wrapping_add(1);
    }
}

fn switch_fall(game: &mut Game, id: PlayerId) {
    let (_, body) = game.parts(id);
    body.momentum.z = -body.momentum.z;
    trail::leave_thok_trail(game, id);
    game[id].use_ability(PlayerFlags::SPINNING);
}

/// Spin in the middle of a jump uses the shield, or else turns super, or else is the ability's.
pub(super) fn answer_spin_in_air(game: &mut Game, id: PlayerId, lock_on: LockOn) {
    let player = &game[id];
    let busy = PlayerFlags::GLIDING | PlayerFlags::SLIDING | PlayerFlags::SHIELD_ABILITY;
    if !player.is(PlayerFlags::JUMPED)
        || player.is_supported()
        || player.flags.intersects(busy)
        || powers::shield_think(game, id, lock_on.prey, lock_on.marker)
        || !game[id].input.holds(Buttons::SPIN)
    {
        return;
    }
    if !game[id].is(PlayerFlags::SPIN_HELD) && powers::is_super_ready(game, id) {
        return powers::transform(game, id, false);
    }
    if game.hook(|hooks, game| hooks.jump_spin_special(game, id)) {
        return;
    }
    let player = &game[id];
    let is_fresh = player.repeats_ability()
        || !player.flags.intersects(PlayerFlags::THOKKED | PlayerFlags::SPIN_HELD);
    match player.stats.ability {
        Ability::Thok if player.is_super() => float::hover_while_super(game, id),
        Ability::Telekinesis if is_fresh => telekinesis::pull_in(game, id),
        Ability::TwinSpin if is_fresh && player.stats.spin_ability == SpinAbility::Melee => {
            hammer::twin_spin(game, id);
        }
        _ => {}
    }
}

/// What the spin button does on the ground.
#[doc(alias = "P_DoSpinAbility")]
pub(super) fn answer_spin_button(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    // One who is getting up from a glide may go straight into a spin dash.
    let gets_up = game.body(id).state == states::PLAY_GLIDE_LANDING;
    if player.is(PlayerFlags::NO_STEERING) && (player.is(PlayerFlags::NO_JUMPING) || !gets_up)
        || player.input.holds(Buttons::SPIN)
            && game.hook(|hooks, game| hooks.spin_special(game, id))
    {
        return;
    }
    let (player, has_footing) = (&game[id], physics::has_footing(game, id));
    if player.exiting == 0 && !player.is(PlayerFlags::SLIDING) && !objects::is_in_pain(game, id) {
        let is_steady = player.on_ground && game.body(id).momentum.z.is_zero() && has_footing;
        match player.stats.spin_ability {
            SpinAbility::SpinDash => roll::answer_spin_button(game, id, has_footing),
            SpinAbility::Gunslinger if is_steady => gun::aim(game, id),
            SpinAbility::Melee if is_steady => hammer::hop(game, id),
            _ => {}
        }
    }
    if game[id].on_ground {
        roll::keep_rolling(game, id, has_footing);
    }
}

/// The abilities that last while jump is held. A script may have taken the ability away.
pub(super) fn carry_on_gliding_or_bouncing(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    let ability = player.stats.ability;
    if ability != Ability::Glide && (player.is(PlayerFlags::GLIDING) || player.climbing > 0) {
        abandon(game, id);
        game[id].flags.remove(PlayerFlags::GLIDING);
        (game[id].tics_gliding, game[id].climbing) = (0, 0);
    }
    if ability != Ability::Bounce && game[id].is(PlayerFlags::BOUNCING) {
        abandon(game, id);
        game[id].flags.remove(PlayerFlags::BOUNCING);
    }

    let (player, body) = game.parts(id);
    if player.is(PlayerFlags::GLIDING) {
        glide::glide(game, id);
    } else if player.climbing > 0 {
        if player.input.forward == 0 {
            body.momentum.z = Default::default();
        }
    } else if player.is(PlayerFlags::BOUNCING) {
        bounce::stop_unless_held(game, id);
    } else if body.state == states::PLAY_BOUNCE {
        objects::set_player_state(game, id, states::PLAY_FALL);
    }
}

/// Goes back to walking, or in the air to a jump.
fn abandon(game: &mut Game, id: PlayerId) {
    if game[id].on_ground {
        objects::set_player_state(game, id, states::PLAY_WALK);
    } else {
        curl_up(game, id);
    }
}

/// Puts a player in a jump without changing its speed.
fn curl_up(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    player.flags |= player.jump_flags();
    objects::set_player_state(game, id, states::PLAY_JUMP);
}
