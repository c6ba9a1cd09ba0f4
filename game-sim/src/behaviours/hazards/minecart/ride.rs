//! A tic in a minecart, which takes the place of the rider's own movement.
//!
//! The cart's `move_factor` counts its tics on ground that is not track, and `move_count` is how far
//! it has gone since the last joint in the rails.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId, Status, TypeId};

use super::track::{self, Rails, Track};
use super::{CAN_HOP, sides, sparks, whole_cart_of};
use crate::definitions::{sounds, states};
use crate::physics::Ledges;
use crate::state::{Buttons, Carrier, PlayerFlags};
use crate::{Game, actions, audio, objects, physics};

/// How far the rider can look to either side.
const WIDEST_LOOK: Angle = Angle::from_degrees(Fixed::from_int(20));
/// A cart takes a corner of up to about a right angle, and turns the other way at a sharper one.
const SHARPEST_CORNER: Angle = Angle::from_raw(Angle::DEG_90.raw() + Angle::degrees(2).raw());

const SEAT_HEIGHT: Fixed = Fixed::from_int(8);
const ACCELERATION: Fixed = Fixed::ratio(1, 4);
const JUMP_SPEED: Fixed = Fixed::from_int(10);
const SLOWEST_HOP: Fixed = Fixed::from_int(10);
/// A steeper slope than this does not change the speed.
const STEEPEST_GRADE: Fixed = Fixed::from_int(3);
const RAIL_LENGTH: Fixed = Fixed::from_int(128);
const TICS_TO_DERAIL: i32 = 5;

#[doc(alias = "P_MinecartThink")]
pub(super) fn ride(game: &mut Game, player: PlayerId) {
    let (rider, body) = game.parts(player);
    if !rider.steers_by_camera() {
        body.angle = rider.input.heading();
    }
    let Some(cart) = whole_cart_of(game, player) else {
        return objects::destroy(game, game[player].object);
    };
    look_ahead(game, player, cart);
    if !game[player].input.holds(Buttons::JUMP) {
        game[player].flags.remove(PlayerFlags::JUMP_HELD);
    }
    sides::arrange(game, cart);
    match drive(game, player, cart) {
        Continue(()) => sit(game, player, cart),
        Break(()) => objects::destroy(game, cart),
    }
}

fn look_ahead(game: &mut Game, player: PlayerId, cart: ObjectId) {
    let (ahead, turn) = (game[cart].angle, game.body(player).angle - game[cart].angle);
    if turn.abs() > WIDEST_LOOK && turn != Angle::DEG_180 {
        let limit = if turn < Angle::DEG_180 { WIDEST_LOOK } else { -WIDEST_LOOK };
        objects::turn_player(game, player, ahead + limit);
    }
}

/// Breaks if the cart crashes.
fn drive(game: &mut Game, player: PlayerId, cart: ObjectId) -> ControlFlow<()> {
    game[cart].friction = Fixed::ONE;
    if !physics::try_move_by(game, cart, FixedVec2::polar(game[cart].angle, Fixed::ONE)) {
        return Break(());
    }
    if !game[cart].is_grounded() {
        return Continue(());
    }
    if game[cart].status.contains(Status::JUST_HIT_FLOOR) {
        audio::stop_sound(game, None, audio::origin_of(game, Some(cart)));
        audio::play_sound(game, sounds::S3K96, Some(cart));
    }
    let Some(track) = Track::at(&game.world.level, game[cart].position) else {
        return run_off_track(game, cart);
    };
    let Some(rails) = track.rails(game, game[cart].xy()) else { return Break(()) };
    (game[cart].move_factor, game[player].kill_chain) = (Fixed::ZERO, 0);
    follow(game, player, cart, rails);

    let landing = chosen_landing(game, player, cart, rails.heading);
    let rider = &game[player];
    if landing.is_some() || rider.input.holds(Buttons::JUMP) && !rider.is(PlayerFlags::JUMP_HELD) {
        game[player].flags.insert(PlayerFlags::JUMP_HELD);
        jump(game, cart, landing);
    } else {
        speed_along(game, cart);
    }
    Continue(())
}

fn run_off_track(game: &mut Game, cart: ObjectId) -> ControlFlow<()> {
    let cart = &mut game[cart];
    cart.move_factor += Fixed::EPSILON;
    let has_stopped = cart.momentum.x.abs().max(cart.momentum.y.abs()) < cart.scale / 2;
    if has_stopped || cart.move_factor.raw() >= TICS_TO_DERAIL { Break(()) } else { Continue(()) }
}

/// Puts the cart on the rails, and turns it and its rider along them.
fn follow(game: &mut Game, player: PlayerId, cart: ObjectId, rails: Rails) {
    if let Some(outwards) = rails.outwards {
        sparks::strike(game, cart, outwards);
    }
    physics::try_move(game, cart, rails.point, Ledges::Cross);
    let mut turn = rails.heading - game[cart].angle;
    if turn.abs() >= SHARPEST_CORNER {
        turn += Angle::DEG_180;
    }
    game[cart].angle += turn;
    if turn != Angle::ZERO {
        objects::turn_player(game, player, game.body(player).angle + turn);
    }
}

/// Marks where the cart could hop to on each side, and returns the place that the rider leans to.
fn chosen_landing(
    game: &mut Game,
    player: PlayerId,
    cart: ObjectId,
    heading: Angle,
) -> Option<FixedVec3> {
    if !game[cart].modes.contains(CAN_HOP) {
        return None;
    }
    let kind = TypeId(game.type_of(cart).raise_state.0);
    let [left, right] = [1, -1].map(|side| {
        let mark = objects::spawn(game, kind, track::neighbour(game, cart, heading, side)?)?;
        // It is drawn moving with the cart.
        let (place, drift) = (game[mark].position, game[cart].momentum);
        game[mark].previous.0 = place - drift;
        Some(place)
    });
    match game[player].input.side {
        ..0 => left,
        0 => None,
        1.. => right,
    }
}

/// It is negative if the cart is rolling backwards.
fn forward_speed(game: &Game, cart: ObjectId) -> Fixed {
    let momentum = game[cart].momentum.xy();
    let is_reversing = (momentum.angle() - game[cart].angle).abs() > Angle::DEG_90;
    if is_reversing { -momentum.hypot() } else { momentum.hypot() }
}

fn jump(game: &mut Game, id: ObjectId, landing: Option<FixedVec3>) {
    let (speed, gravity) = (forward_speed(game, id).max(SLOWEST_HOP), game.world.gravity);
    let cart = &mut game[id];
    cart.status.remove(Status::ON_GROUND);
    cart.position.z += cart.upwards(Fixed::EPSILON);
    match landing {
        Some(landing) => cart.momentum = arc(landing - cart.position, speed, gravity),
        None => cart.momentum.z = JUMP_SPEED,
    }
    audio::play_sound(game, sounds::S3K51, Some(id));
}

/// The momentum that carries a falling object over `offset` at a level speed.
fn arc(offset: FixedVec3, speed: Fixed, gravity: Fixed) -> FixedVec3 {
    let (distance, reach) = (offset.xy().approx_length(), speed / gravity);
    let rise = distance / (reach * 2) + offset.z / (distance / (reach / 2));
    (offset.xy() / distance * speed).extend(rise)
}

fn speed_along(game: &mut Game, cart: ObjectId) {
    let (mut speed, angle) = (forward_speed(game, cart), game[cart].angle);
    if speed.raw() < game.type_of(cart).speed {
        speed += ACCELERATION;
    }
    if let Some(slope) = physics::slope_under(game, cart) {
        let (here, step) = (game[cart].xy(), FixedVec2::polar(angle, Fixed::ONE));
        let descent = slope.height_at(here - step) - slope.height_at(here);
        if descent.abs() < STEEPEST_GRADE {
            speed += descent / 3;
        }
    }
    physics::launch(game, cart, angle, speed);

    game[cart].move_count = game[cart].move_count.wrapping_add(speed.abs().raw());
    if game[cart].move_count > RAIL_LENGTH.raw() {
        game[cart].move_count %= RAIL_LENGTH.raw();
        actions::play_own(game, cart, |kind| kind.active_sound);
    }
}

/// The rider is put a tic behind the cart and then moved up, so that it touches what is on the way.
fn sit(game: &mut Game, player: PlayerId, cart: ObjectId) {
    let body = game[player].object;
    if game[body].state != states::PLAY_STND {
        objects::set_player_state(game, player, states::PLAY_STND);
        game[body].tics = -1;
    }
    let (position, momentum) = (game[cart].position, game[cart].momentum);
    let seat = position.z + momentum.z.max(Fixed::ZERO) + SEAT_HEIGHT;
    physics::teleport(game, body, (position.xy() - momentum.xy()).extend(seat));
    if !game[player].is_carried_by(Carrier::Minecart) {
        return;
    }
    game[body].momentum = FixedVec3::ZERO;
    physics::try_move_by(game, body, game[cart].momentum.xy());
    // A hurt player's flashing runs down only once it has landed, which a rider never does.
    if game[player].powers.flashing == game.config().timers.flashing {
        game[player].powers.flashing = game[player].powers.flashing.wrapping_sub(1);
    }
}
