//! Which way a player faces under each style of control, and which way it is drawn facing.

use engine_core::math::{Angle, FixedVec2};
use engine_core::world::{Object, PlayerId};

use super::skid::SKID_TICS;
use crate::definitions::states;
use crate::state::{Carrier, Player, PlayerFlags, Pose, SpinAbility};
use crate::{Game, objects};

/// From this speed a player faces the way that it moves, in units per tic.
const MOVING_SPEED: i32 = 5;

/// How far a dust devil whirls a player in a tic.
const WHIRL: Angle = Angle::degrees(20);

/// A standing player who turns further than this in a tic does not grow impatient.
const FIDGET: Angle = Angle::from_raw(Angle::degrees(10).raw() / 2);

/// Turns the player's object as its input says.
pub(super) fn face_input(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.climbing > 0 || player.steers_by_camera() {
        return;
    }
    body.angle = if !player.is(PlayerFlags::ANALOG) {
        player.input.heading()
    } else if player.input.steers() {
        player.input.heading() + player.input.direction()
    } else if player.is_carried_by(Carrier::Rollout) {
        player.draw_angle + Angle::DEG_180
    } else {
        player.draw_angle
    };
}

/// With analog controls a player faces the way that is held, or at speed the way that it moves.
pub(super) fn face_analog_movement(game: &mut Game, id: PlayerId) {
    let (player, body) = (&game[id], game.body(id));
    if !player.steers_by_camera()
        || !player.input.steers()
        || player.climbing > 0
        || objects::is_two_d(game, id)
    {
        return;
    }
    let is_slow = player.speed < body.scaled(MOVING_SPEED);
    let travels =
        matches!(player.pose, Pose::Walk | Pose::Run | Pose::Dash | Pose::Roll | Pose::Jump)
            || body.state == states::PLAY_GLIDE;
    let angle = if is_slow || player.is(PlayerFlags::GLIDING) || !player.on_ground {
        player.input.heading() + player.input.direction()
    } else if travels {
        player.own_momentum.angle()
    } else {
        body.angle
    };
    objects::turn_player(game, id, angle);
}

/// Turns the figure that is drawn.
pub(super) fn turn_figure(game: &mut Game, id: PlayerId) {
    let angle = next_draw_angle(game, id);
    let (player, body) = game.parts(id);
    let turn = (angle - player.draw_angle).abs();
    player.draw_angle = angle;
    if player.pose == Pose::Idle && turn > FIDGET {
        if body.state == states::PLAY_WAIT {
            objects::set_player_state(game, id, states::PLAY_STND);
        } else if body.state == states::PLAY_STND && body.tics != -1 {
            body.tics = body.tics.wrapping_add(1);
        }
    }
}

fn next_draw_angle(game: &Game, id: PlayerId) -> Angle {
    let (player, body) = (&game[id], game.body(id));
    let tracer = body.tracer.and_then(|tracer| game.world.get(tracer));
    if player.exiting > 0 || player.is_in_nights() {
        player.draw_angle
    } else if !player.is(PlayerFlags::FACES_MOVEMENT)
        || player.climbing > 0
        || objects::is_two_d(game, id)
        || game.throws_rings()
    {
        body.angle
    } else if objects::is_in_pain(game, id) || player.powers.just_sprung != 0 {
        player.draw_angle
    } else if let Some((carrier, tracer)) = player.carrier.zip(tracer) {
        while_carried(game, player, carrier, tracer)
    } else {
        on_its_own(player, body)
    }
}

/// One part in `parts` of the shorter way from one angle to another.
fn ease(from: Angle, to: Angle, parts: u32) -> Angle {
    let turn = to - from;
    if turn > Angle::DEG_180 { from - -turn / parts } else { from + turn / parts }
}

fn while_carried(game: &Game, player: &Player, carrier: Carrier, holder: &Object) -> Angle {
    let (body, now, input) = (&game[player.object], player.draw_angle, player.input);
    match carrier {
        Carrier::Player => holder.player.map_or(holder.angle, |flier| game[flier].draw_angle),
        Carrier::Minecart | Carrier::Generic | Carrier::Pterabyte => holder.angle,
        // It walks backwards to roll the rock forwards.
        Carrier::Rollout if input.steers() => {
            let against = FixedVec2::from_int(-i32::from(input.forward), input.side.into());
            ease(now, input.heading() + against.angle(), 4)
        }
        Carrier::Rollout => now,
        Carrier::DustDevil => now + WHIRL,
        Carrier::Fan if !player.is(PlayerFlags::ANALOG) => now,
        Carrier::Rope if !body.momentum.xy().is_zero() => body.momentum.xy().angle(),
        _ => body.angle,
    }
}

fn on_its_own(player: &Player, body: &Object) -> Angle {
    let (now, own) = (player.draw_angle, player.own_momentum);
    let rolls = player.is(PlayerFlags::SPINNING) && !player.is(PlayerFlags::CHARGING);
    let starts_skid = player.moves.skid_tics > SKID_TICS - 2;
    let attacks = player.pose == Pose::SpinAbility
        && matches!(player.stats.spin_ability, SpinAbility::Gunslinger | SpinAbility::Melee);
    if (rolls || starts_skid) && own.x.abs().max(own.y.abs()) > body.scaled(MOVING_SPEED) {
        own.angle()
    } else if attacks || player.is(PlayerFlags::NO_STEERING) || player.moves.skid_tics > 0 {
        now
    } else if player.is(PlayerFlags::GLIDING) {
        ease(now, if player.speed < body.scale { body.angle } else { own.angle() }, 4)
    } else if player.is(PlayerFlags::SLIDING) {
        ease(now, body.angle, 16)
    } else if player.is(PlayerFlags::CHARGING) {
        ease(now, body.angle, 4)
    } else if player.input.steers() {
        let is_turned = player.is(PlayerFlags::ANALOG);
        ease(now, if is_turned { body.angle } else { body.angle + player.input.direction() }, 4)
    } else if own.is_zero() {
        ease(now, body.angle, 8)
    } else {
        now
    }
}
