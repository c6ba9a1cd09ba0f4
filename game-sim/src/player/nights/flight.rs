//! A tic of flight. The flier's target is the axis that it circles.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::transfer::{self, ON_STRAIGHT};
use super::{figure, handling, mare, track};
use crate::definitions::{damage_types, sounds, states};
use crate::physics::Ledges;
use crate::player::sound;
use crate::state::Player;
use crate::{Game, audio, objects, physics};

const WARNING_TICS: u32 = 10 * TICS_PER_SECOND;
const HIT_PENALTY: u32 = 5 * TICS_PER_SECOND;
/// The radius of the circle for which speeds are given.
const USUAL_RADIUS: Fixed = Fixed::from_int(1024);
const FASTEST_CLIMB: Fixed = Fixed::from_int(20);
/// What the two parts of a flier's speed are divided by, to give units a tic.
const ALONG_DIVISOR: i32 = 10;
const CLIMB_DIVISOR: i32 = 11;

#[doc(alias = "P_NiGHTSMovement")]
pub(super) fn fly(game: &mut Game, id: PlayerId) {
    handling::rest_drill(&mut game[id]);
    if !run_clock(game, id) {
        mare::fall(game, id);
        return sound(game, id, sounds::S3K66);
    }
    let Some(axis) = join_track(game, id) else { return };
    // A flier that has been hit drifts for the first third of its flashing.
    if u32::from(game[id].powers.flashing) > 2 * u32::from(game.config().timers.flashing) / 3 {
        game.parts(id).1.momentum.z = Fixed::ZERO;
        advance(game, id, axis);
    } else if is_transforming(game, id) {
        let (_, body) = game.parts(id);
        (body.momentum, body.look.roll) = (FixedVec3::ZERO, Angle::ZERO);
    } else if game[id].exiting > 0 {
        float_away(game, id);
    } else {
        fly_freely(game, id, axis);
    }
}

fn is_transforming(game: &Game, id: PlayerId) -> bool {
    (states::PLAY_NIGHTS_TRANS1..=states::PLAY_NIGHTS_TRANS6).contains(&game.body(id).state)
}

/// Says whether any time is left. The clock waits for a capsule that is being opened.
fn run_clock(game: &mut Game, id: PlayerId) -> bool {
    let is_at_capsule = |player: &Player| {
        let capsule = player.nights.capsule.and_then(|it| game.world.get(it));
        capsule.is_some_and(|capsule| capsule.reaction_time != 0)
    };
    let waits = match game.is_special_stage() {
        true => game.players_in_game().any(is_at_capsule),
        false => is_at_capsule(&game[id]),
    };
    if !waits && !is_transforming(game, id) && game[id].exiting == 0 {
        game[id].nights.tics_left = game[id].nights.tics_left.wrapping_sub(1);
    }
    if game[id].nights.tics_left == WARNING_TICS {
        audio::start_countdown(game, id);
    }
    game[id].nights.tics_left != 0
}

/// Puts the flier on its axis's circle, unless it is on a straight, and gives that axis.
fn join_track(game: &mut Game, id: PlayerId) -> Option<ObjectId> {
    let (mare, body_id) = (i32::from(game[id].nights.mare.number), game[id].object);
    let body = &mut game[body_id];
    body.position.z = body.position.z.max(body.floor).min(body.ceiling - body.height);
    let ahead = body.xy() + FixedVec2::polar(body.angle, Fixed::from_int(3));
    game[body_id].target = objects::target_of(game, body_id)
        .or_else(|| track::nearest_axis(game, ahead, |axis| axis.threshold == mare));
    let axis = game[body_id].target?;

    let (centre, radius) = (game[axis].xy(), game[axis].radius);
    let (player, body) = game.parts(id);
    let offset = body.xy() - centre;
    player.nights.angle = [offset.angle(); 2];
    body.flags.insert(ObjectFlags::NO_GRAVITY);
    if body.is_flipped() {
        player.input.forward = player.input.forward.wrapping_neg();
    }
    let (distance, z) = (offset.length(), body.position.z);
    if !player.is(ON_STRAIGHT) && distance.to_int() != radius.to_int() {
        let on_circle = match distance.is_zero() {
            true => FixedVec2::polar(offset.angle(), radius),
            false => offset / distance * radius,
        };
        objects::move_to(game, body_id, (centre + on_circle).extend(z));
    }
    Some(axis)
}

/// The flier's speed along the track, and upwards.
fn velocity(player: &Player) -> FixedVec2 {
    let heading = Angle::from_degrees(Fixed::from_int(player.nights.fly_angle));
    FixedVec2::polar(heading, Fixed::from_int(player.speed.raw()) / Fixed::from_int(50))
}

/// Gives the flier the momentum that carries it along the track.
fn advance(game: &mut Game, id: PlayerId, axis: ObjectId) {
    let (body, mut speed) = (game[id].object, velocity(&game[id]).x);
    if !game[id].is(ON_STRAIGHT) {
        let radius = game[axis].radius;
        speed = speed * (USUAL_RADIUS / radius);
        let turning = if track::is_inverted(&game[axis]) { -speed } else { speed };
        let angles = &mut game[id].nights.angle;
        angles[0] += Angle::from_scaled_degrees(turning / Fixed::from_int(5), Fixed::from_int(40));
        let [to, from] = angles.map(|angle| FixedVec2::polar(angle, radius));
        game[body].momentum.set_xy(to - from);
    } else if let Some([start, end]) = transfer::straight(game, id) {
        physics::launch(game, body, objects::angle_to(game, start, end), speed / ALONG_DIVISOR);
    }
    let goal = game[body].xy() + game[body].momentum.xy();
    if game[id].exiting == 0
        && physics::could_move(game, body, goal, Ledges::Cross)
        && let Some(axis) = objects::target_of(game, body)
    {
        transfer::pass_transfer(game, id, axis, speed);
    }
}

fn fly_freely(game: &mut Game, id: PlayerId, axis: ObjectId) {
    let is_inverted = track::is_inverted(&game[axis]);
    figure::leave_trail(game, id);
    let is_still = handling::handle(game, id);
    let climb = if is_still { -Fixed::ONE } else { velocity(&game[id]).y / CLIMB_DIVISOR };
    advance(game, id, axis);
    game.parts(id).1.momentum.z = climb.limited(FASTEST_CLIMB);
    figure::skim_water(game, id);
    figure::pose(game, id, is_still, is_inverted);

    let (player, body) = game.parts(id);
    if body.ceiling - body.floor < body.height && !body.flags.contains(ObjectFlags::NO_CLIP) {
        // A flier that is being squeezed is hurt once, and not again and again.
        if player.powers.flashing == 1 {
            player.powers.flashing = 3;
        } else {
            objects::damage_object(game, game[id].object, Damage::of(damage_types::PLAIN));
        }
    }
}

/// At the end of the level the flier twirls up through the ceiling.
fn float_away(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    let rise = body.rise().max(Fixed::ZERO);
    body.momentum =
        FixedVec2::ZERO.extend(body.upwards(rise) + body.upwards(Fixed::HALF) * body.scale);
    body.flags.insert(ObjectFlags::NO_CLIP_HEIGHT);
    player.draw_angle += Angle::DEG_22_5;
    objects::set_pose(game, id, states::PLAY_NIGHTS_FLOAT);
}

/// A hit turns the flier back, and costs time.
#[doc(alias = "P_NiGHTSDamage")]
pub(super) fn stun(game: &mut Game, id: PlayerId) {
    let radius = objects::target_of(game, game[id].object).map(|axis| game[axis].radius);
    let flashing = game.config().timers.flashing;
    let (player, body) = game.parts(id);
    let before = player.nights.tics_left;
    player.nights.angle[0] = player.nights.angle[1];
    player.nights.fly_angle = player.nights.fly_angle.wrapping_add(180) % 360;
    player.nights.tics_left = before.saturating_sub(HIT_PENALTY).max(1);
    (player.speed, player.powers.flashing) = (player.speed / 5, flashing);
    body.momentum.set_xy(match radius.filter(|_| !player.is(ON_STRAIGHT)) {
        Some(radius) => FixedVec2::polar(player.nights.angle[1], radius),
        None => -body.momentum.xy(),
    });
    body.look.roll = Angle::ZERO;
    objects::set_player_state(game, id, states::PLAY_NIGHTS_STUN);
    sound(game, id, sounds::NGHURT);
    if before > WARNING_TICS && game[id].nights.tics_left < WARNING_TICS {
        audio::start_countdown(game, id);
    }
}

/// A flier whose move was blocked goes back to where it was, and off along a diagonal.
pub(crate) fn rebound_from_wall(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    let Some(axis) = objects::target_of(game, body).filter(|_| game[id].is_in_nights()) else {
        return;
    };
    let player = &mut game[id];
    player.nights.angle[0] = player.nights.angle[1];
    player.speed = player.speed * Fixed::ratio(4, 5);
    player.nights.fly_angle = match player.nights.fly_angle {
        0..90 => 135,
        90..180 => 45,
        180..270 => 315,
        _ => 225,
    };
    let point = match game[id].is(ON_STRAIGHT) {
        true => game[body].xy() - game[body].momentum.xy(),
        false => game[axis].xy() + FixedVec2::polar(game[id].nights.angle[1], game[axis].radius),
    };
    game[body].momentum.set_xy(FixedVec2::ZERO);
    objects::move_to(game, body, point.extend(game[body].position.z));
}
