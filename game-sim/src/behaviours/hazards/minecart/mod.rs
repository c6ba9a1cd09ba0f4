//! The minecart, where a player gets in, and the switches and the buffer on its track.
//!
//! A cart's target is its rider, and its tracer leads the chain of its four sides.

mod ride;
mod sides;
mod sparks;
mod track;

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use crate::behaviours::plain::read_ambush;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{states, types};
use crate::game::{Behaviour, CollisionResult, Movement, Ride, Rules};
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, actions, objects};

/// Of a cart, and of a switch that gives it: the cart can hop to a track beside its own.
const CAN_HOP: Modes = Modes::AMBUSH;

/// A spawner is gone for this long after it is used, and blinks for the last part.
const RESPAWN_TICS: i32 = 105;
const BLINKING_TICS: i32 = 35;

/// A rider leaves at least this high over the buffer's foot, in units.
const BUFFER_HEIGHT: i32 = 35;

const CART: Behaviour = Behaviour {
    pushable_think: break_if_empty,
    death: crash,
    movement: Movement { hit: Some(run_over), fall_in_pit, ..PLAIN_MOVEMENT },
    ..PLAIN
};
const SIDE: Behaviour = Behaviour { blinks_on_fuse: true, ..PLAIN };
const SPAWNER: Behaviour = Behaviour { think: wait_for_rider, touch: get_in, ..PLAIN };
const SWITCH: Behaviour = Behaviour { set_up: read_ambush, touch: throw_switch, ..PLAIN };
const BUFFER: Behaviour = Behaviour { spawn: add_solid_part, touch: throw_rider, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_MinecartSparkThink", sparks::leave_streak);
    rules.behaviour(&[types::MINECART], &CART);
    rules.behaviour(&[types::MINECARTSEG], &SIDE);
    rules.behaviour(&[types::MINECARTSPAWNER], &SPAWNER);
    rules.behaviour(&[types::MINECARTSWITCHPOINT], &SWITCH);
    rules.behaviour(&[types::MINECARTEND], &BUFFER);
    rules.rides.set(Carrier::Minecart, Ride { steer: Some(ride::ride), ..Ride::NONE });
}

/// The cart that a player is in, even if it has just crashed.
pub(in crate::behaviours) fn cart_of(game: &Game, player: PlayerId) -> Option<ObjectId> {
    let is_riding = game[player].is_carried_by(Carrier::Minecart);
    objects::tracer_of(game, game[player].object).filter(|_| is_riding)
}

fn whole_cart_of(game: &Game, player: PlayerId) -> Option<ObjectId> {
    cart_of(game, player).filter(|&cart| game[cart].health != 0)
}

fn wait_for_rider(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    sides::arrange(game, id);
    let spawner = &mut game[id];
    match spawner.fuse {
        // A fuse that ran out would remove it.
        0 | 2 => spawner.fuse = 0,
        ..=BLINKING_TICS => spawner.modes.toggle(Modes::HIDDEN),
        _ => {}
    }
    Continue(())
}

fn get_in(game: &mut Game, id: ObjectId, player: PlayerId) {
    let rider = &game[player];
    let (body, angle) = (rider.object, game[id].angle);
    let is_free = !rider.is_carried_by(Carrier::Minecart) && rider.powers.can_latch();
    if !is_free || rider.session.bot != 0 || game[id].fuse > BLINKING_TICS {
        return;
    }
    let Some(cart) = objects::spawn(game, types::MINECART, game[id].position) else { return };
    (game[cart].target, game[cart].angle, game[cart].friction) = (Some(body), angle, Fixed::ONE);

    objects::reset_player(game, player);
    let (rider, body) = game.parts(player);
    rider.flags = (rider.flags | PlayerFlags::JUMP_HELD) - PlayerFlags::BRAKE_ARMED;
    (rider.carrier, rider.draw_angle) = (Some(Carrier::Minecart), angle);
    (body.tracer, body.angle, body.momentum) = (Some(cart), angle, FixedVec3::ZERO);
    game[id].fuse = RESPAWN_TICS;
    game[id].modes.insert(Modes::HIDDEN);
}

/// A switch does the opposite for a cart that passes it the wrong way.
fn throw_switch(game: &mut Game, id: ObjectId, player: PlayerId) {
    if let Some(cart) = whole_cart_of(game, player) {
        let is_reversed = (game[cart].angle - game[id].angle).abs() > Angle::DEG_90;
        let can_hop = game[id].modes.contains(CAN_HOP) != is_reversed;
        game[cart].modes.set(CAN_HOP, can_hop);
    }
}

fn add_solid_part(game: &mut Game, id: ObjectId) {
    if let Some(solid) = objects::spawn_on(game, id, types::MINECARTENDSOLID) {
        (game[id].tracer, game[solid].angle) = (Some(solid), game[id].angle + Angle::DEG_90);
    }
}

/// The buffer wrecks the cart, and half its speed throws the rider on and up.
fn throw_rider(game: &mut Game, id: ObjectId, player: PlayerId) {
    let Some(cart) = whole_cart_of(game, player) else { return };
    let (body, speed) = (game[player].object, game[cart].momentum);
    let z = game[body].position.z.max(game[id].position.z + game[id].scaled(BUFFER_HEIGHT));

    game[body].momentum = (speed.xy() / 2).extend(speed.z + speed.xy().approx_length() / 2);
    objects::reset_player(game, player);
    game[player].flags.remove(PlayerFlags::BRAKE_ARMED);
    objects::set_player_state(game, player, states::PLAY_FALL);

    game[cart].target = None;
    objects::kill_object(game, cart, Damage { source: Some(id), ..Damage::by(body) });
    (game[player].carrier, game[body].tracer) = (None, None);
    objects::move_to(game, body, game[id].xy().extend(z));
}

fn break_if_empty(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    (PLAIN.pushable_think)(game, id)?;
    let is_ridden = objects::target_player(game, id).is_some_and(|player| {
        game[player].is_carried_by(Carrier::Minecart) && game.body(player).health != 0
    });
    if game[id].health != 0 && !is_ridden {
        objects::destroy(game, id);
    }
    Continue(())
}

/// The rider dies with the cart.
fn crash(game: &mut Game, id: ObjectId, damage: Damage) {
    actions::call(game, "A_Scream", id, [0; 2]);
    game[id].momentum = FixedVec3::ZERO;
    if let Some(rider) = objects::target_of(game, id).filter(|&rider| game[rider].health != 0) {
        objects::kill_object(game, rider, Damage { source: damage.source, ..Damage::by(id) });
    }
}

fn fall_in_pit(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    objects::destroy(game, id);
    Break(())
}

/// A cart destroys barrels, enemies and monitors, and bounces off the last two if it is falling.
fn run_over(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    if game[other].health == 0 || !game[id].is_level_with(&game[other]) {
        return Some(CollisionResult::Pass);
    }
    let is_barrel = game[other].kind == types::TNTBARREL;
    if is_barrel || game[other].flags.intersects(ObjectFlags::MONITOR | ObjectFlags::ENEMY) {
        let source = objects::target_of(game, id);
        objects::kill_object(game, other, Damage { source, ..Damage::by(id) });
        if !is_barrel && game[id].rise().is_negative() {
            game[id].momentum.z = -game[id].momentum.z;
        }
    }
    None
}
