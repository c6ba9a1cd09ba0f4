//! A player's object, as the rules of other objects need it.

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, StateId};

use super::states::set_state;
use crate::Game;
use crate::definitions::{animations, states};
use crate::game::Event;
use crate::state::{Carrier, Player, PlayerFlags, Shield, SkinFlags, Strong};

/// Turns a player's object, and its controls with it.
pub(crate) fn turn_player(game: &mut Game, id: PlayerId, angle: Angle) {
    game.parts(id).1.angle = angle;
    turn_controls(game, id, angle);
}

/// Tells the app to turn a player's input. This tic's input stays as it is.
#[doc(alias = "P_SetPlayerAngle")]
pub(crate) fn turn_controls(game: &mut Game, id: PlayerId, angle: Angle) {
    (game[id].turned_to, game[id].camera.heading) = (Some(angle), angle >> 16 << 16);
    if !game[id].is_automatic() {
        game.announce(Event::Turned(id, angle));
    }
}

/// Whether a player is seen from the side and moves along x only.
pub(crate) fn is_two_d(game: &Game, id: PlayerId) -> bool {
    game.level_is(LevelType::TWO_D) || game.body(id).modes.contains(Modes::TWO_D)
}

/// A player's height when not curled up.
#[doc(alias = "P_GetPlayerHeight")]
pub(crate) fn standing_height(game: &Game, id: PlayerId) -> Fixed {
    game[id].stats.height * game.body(id).scale
}

/// A player's height while it hangs from a flier.
pub(crate) fn hanging_height(game: &Game, id: PlayerId) -> Fixed {
    standing_height(game, id) / Fixed::ratio(14, 10)
}

#[doc(alias = "P_GetPlayerSpinHeight")]
pub(crate) fn spin_height(game: &Game, id: PlayerId) -> Fixed {
    game[id].stats.spin_height * game.body(id).scale
}

/// Puts a player's object in a state, or in it again, which shows the next frame.
pub(crate) fn set_player_state(game: &mut Game, player: PlayerId, state: StateId) {
    set_state(game, game[player].object, state);
}

/// Puts a player's object in a state, unless it is in it already.
pub(crate) fn set_pose(game: &mut Game, player: PlayerId, state: StateId) {
    if game.body(player).state != state {
        set_player_state(game, player, state);
    }
}

/// Ends any jump, spin, ability or ride.
#[doc(alias = "P_ResetPlayer")]
pub(crate) fn reset_player(game: &mut Game, id: PlayerId) {
    if game[id].is_carried_by(Carrier::Rollout) {
        leave_rock(game, id);
    }
    game[id].reset();
}

/// Steps off a rollout rock, which can then be pushed again.
pub(crate) fn leave_rock(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.carrier = None;
    if let Some(rock) = body.tracer.take().and_then(|rock| game.world.get_mut(rock)) {
        rock.flags.insert(ObjectFlags::PUSHABLE);
        rock.momentum.z += rock.upwards(Fixed::EPSILON);
        rock.tracer = None;
    }
}

/// Whether a player is being knocked back or is stunned.
#[doc(alias = "P_PlayerInPain")]
pub(crate) fn is_in_pain(game: &Game, id: PlayerId) -> bool {
    let player = &game[id];
    game.world.get(player.object).is_some_and(|body| {
        let is_knocked_back = player.powers.flashing > 0
            && !player.is(PlayerFlags::SLIDING)
            && body.state == game.definitions.types[body.kind].pain_state;
        is_knocked_back || body.state == states::PLAY_STUN
    })
}

#[doc(alias = "P_PlayerCanEnterSpinGaps")]
pub(crate) fn fits_spin_gaps(game: &mut Game, id: PlayerId) -> bool {
    let ruling = game.hook(|hooks, game| hooks.can_enter_spin_gaps(game, id));
    let state = game.world.get(game[id].object).map_or(states::NULL, |body| body.state);
    ruling.unwrap_or_else(|| game[id].is_low(state))
}

/// Whether touching an object hurts or breaks it.
#[doc(alias = "P_PlayerCanDamage")]
pub(crate) fn can_damage(game: &mut Game, id: PlayerId, victim: ObjectId) -> bool {
    let is_there =
        |game: &Game| game.world.contains(game[id].object) && game.world.contains(victim);
    if !is_there(game) || game.body(id).is_spectator {
        return false;
    }
    let ruling = game.hook(|hooks, game| hooks.can_damage(game, id, victim));
    is_there(game)
        && ruling.unwrap_or_else(|| {
            let (player, body, victim) = (&game[id], game.body(id), &game[victim]);
            hurts_all_round(player, victim)
                || hurts_sideways(player, body, victim)
                || hurts_vertically(player, body, victim)
        })
}

fn hurts_all_round(player: &Player, victim: &Object) -> bool {
    let is_invincible = player.powers.invincibility > 0 || player.is_super();
    let stomps = matches!(player.shield.outer(), Shield::ELEMENTAL | Shield::BUBBLE)
        && player.is(PlayerFlags::SHIELD_ABILITY);
    is_invincible && !victim.flags.contains(ObjectFlags::MONITOR)
        || player.is_in_nights() && player.is(PlayerFlags::DRILLING)
        || player.jump_hurts()
        || player.is(PlayerFlags::SPINNING)
        || stomps
        || player.powers.strong.contains(Strong::ATTACK)
        || player.powers.strong.contains(Strong::DASH)
}

fn hurts_sideways(player: &Player, body: &Object, victim: &Object) -> bool {
    let approach: FixedVec2 = victim.xy() - (body.xy() - body.momentum.xy());
    let is_in_front = player.draw_angle - approach.angle() + Angle::DEG_90 < Angle::DEG_180;
    player.powers.strong.contains(if is_in_front { Strong::PUNCH } else { Strong::TAIL })
}

fn hurts_vertically(player: &Player, body: &Object, victim: &Object) -> bool {
    let middle = victim.position.z + victim.height / 2;
    let (feet, head) = if body.is_flipped() {
        (body.top(), body.position.z)
    } else {
        (body.position.z, body.top())
    };
    let (strong, rise) = (player.powers.strong, body.upwards(body.momentum.z - victim.momentum.z));
    if body.upwards(feet - middle).is_positive() {
        let stomps = player.stats.has(SkinFlags::STOMP_DAMAGE) || strong.contains(Strong::STOMP);
        stomps && rise.is_negative()
    } else {
        let swims = body.look.animation == animations::SWIM && !body.look.is_super;
        let is_below = body.upwards(head - middle).is_negative();
        strong.contains(Strong::UPPER) && is_below && !swims && rise.is_positive()
    }
}

/// Whether a player steers with its momentum or against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ControlDirection {
    /// It does not steer, or does not move.
    Neither,
    Forwards,
    Backwards,
}

#[doc(alias = "P_GetPlayerControlDirection")]
pub(crate) fn control_direction(game: &Game, id: PlayerId) -> ControlDirection {
    let (player, body) = (&game[id], game.body(id));
    let (forward, side) = (i32::from(player.input.forward), i32::from(player.input.side));
    let push = |angle, amount| FixedVec2::polar(angle, Fixed::from_int(amount));
    let (steering, is_idle) = if is_two_d(game, id) {
        (push(Angle::ZERO, side), side == 0 || body.momentum.x.is_zero())
    } else {
        let camera = player.cut_away.object.filter(|_| player.cut_away.tics != 0);
        let ahead = match camera.and_then(|camera| game.world.get(camera)) {
            Some(camera) => camera.angle,
            None if player.is(PlayerFlags::ANALOG) => player.input.heading(),
            None => body.angle,
        };
        let steering = push(ahead, forward) + push(ahead - Angle::DEG_90, side);
        (steering, !player.input.steers() || body.momentum.xy().is_zero())
    };
    let gap = steering.angle() - body.momentum.xy().angle();
    if is_idle {
        ControlDirection::Neither
    } else if gap.min(-gap) > Angle::DEG_90 {
        ControlDirection::Backwards
    } else {
        ControlDirection::Forwards
    }
}
