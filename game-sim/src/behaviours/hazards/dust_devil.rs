//! A whirlwind that draws a player in, lifts it and throws it from the top.
//!
//! Its tracer leads a chain of the rising sheets of dust, and `extra[0]` counts the tics to the next.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectId, PlayerId};

use crate::definitions::{sounds, states, types};
use crate::game::{Ride, Rules};
use crate::physics::Ledges;
use crate::state::Carrier;
use crate::{Game, actions, audio, objects, physics};

const TICS_PER_LAYER: i32 = 12;
const TICS_PER_HOWL: u32 = 70;

/// In units at scale 1.
const LAYER_RADIUS: i32 = 70;
const LAYER_SPEED: i32 = 5;
const PUFF_RADIUS: i32 = 96;
/// A player this near the top is thrown out.
const CROWN_HEIGHT: i32 = 20;

/// A player rises faster the higher it is, between these speeds.
const SLOWEST_LIFT: Fixed = Fixed::from_int(8);
const FASTEST_LIFT: Fixed = Fixed::from_int(20);

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_DustDevilThink", whirl);
    rules.rides.set(Carrier::DustDevil, Ride { after_think: hold_rider, ..Ride::NONE });
}

/// A level offset. The direction is scaled first, which is how it must round.
fn outwards(angle: Angle, scale: Fixed, units: i32) -> FixedVec3 {
    (FixedVec2::polar(angle, scale) * units).extend(Fixed::ZERO)
}

fn whirl(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    turn_layers(game, id);
    if game[id].is_grounded() {
        raise_puff(game, id);
    }
    game[id].extra[0] = game[id].extra[0].wrapping_add(1);
    if game[id].extra[0] == TICS_PER_LAYER {
        game[id].extra[0] = 0;
        add_layer(game, id);
    }
    physics::for_each_in_cells(game, game[id].bounds(), |game, other| {
        if let Some(player) = game[other].player.filter(|&player| catches(game, id, player)) {
            lift(game, id, player);
        }
    });
    if game.world.time.is_multiple_of(TICS_PER_HOWL) {
        audio::play_sound(game, sounds::S3KCEL, Some(id));
    }
}

fn turn_layers(game: &mut Game, id: ObjectId) {
    let scale = game[id].scale;
    for sheet in objects::follow_links(game, id, objects::tracer_of) {
        let ahead = game[sheet].position + outwards(game[sheet].angle, scale, LAYER_SPEED);
        physics::teleport(game, sheet, ahead);
        objects::set_scale_and_goal(game, sheet, scale);
        let drift = game[id].momentum.xy();
        game[sheet].angle += Angle::degrees(10) / 2;
        game[sheet].momentum.set_xy(drift);
    }
}

fn raise_puff(game: &mut Game, id: ObjectId) {
    let (angle, scale) = (Angle::DEG_45 * game.world.random.between(0, 7), game[id].scale);
    let place = game[id].position + outwards(angle, scale, PUFF_RADIUS);
    if let Some(puff) = objects::spawn(game, types::ARIDDUST, place) {
        let shape = game.world.random.between(0, 2);
        objects::set_state(game, puff, objects::state_after(game.type_of(puff).spawn_state, shape));
        objects::set_scale_and_goal(game, puff, scale * 3);
    }
}

fn add_layer(game: &mut Game, id: ObjectId) {
    let scale = game[id].scale;
    for side in [Angle::ZERO, Angle::DEG_90, Angle::DEG_180, Angle::DEG_270] {
        let place = game[id].position + outwards(side, scale, LAYER_RADIUS);
        let Some(new) = objects::spawn_scaled(game, types::DUSTLAYER, place, scale) else {
            continue;
        };
        let older = game[id].tracer.replace(new);
        let sheet = &mut game[new];
        (sheet.momentum.z, sheet.angle) = (scale * LAYER_SPEED, side + Angle::DEG_90);
        sheet.tracer = older;
    }
}

fn surrounds(devil: &Object, body: &Object) -> bool {
    let offset = body.xy() - devil.xy();
    offset.x.abs().max(offset.y.abs()) <= devil.radius
}

fn catches(game: &Game, id: ObjectId, player: PlayerId) -> bool {
    let (devil, body) = (&game[id], game.body(player));
    (game[player].is_carried_by(Carrier::DustDevil) || game[player].powers.can_latch())
        && !body.is_spectator
        && surrounds(devil, body)
        && body.is_level_with(devil)
}

fn lift(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (devil, body) = (&game[id], game[player].object);
    let height = game[body].position.z - devil.position.z;
    if devil.height - height > devil.scaled(CROWN_HEIGHT) {
        let speed = (height / devil.height * FASTEST_LIFT).max(SLOWEST_LIFT);
        draw_in(game, id, player);
        game[body].momentum.z = speed;
    } else {
        throw_out(game, id, player);
    }
}

fn draw_in(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (body, pull) = (game[player].object, game[player].speed);
    let inwards = game[id].xy() - game[body].xy();
    if game[player].powers.no_control == 0 {
        objects::reset_player(game, player);
        actions::call(game, "A_PlayActiveSound", id, [0; 2]);
    }
    (game[player].carrier, game[player].powers.no_control) = (Some(Carrier::DustDevil), 2);
    game[body].tracer = Some(id);
    objects::set_player_state(game, player, states::PLAY_PAIN);
    let step =
        if inwards.hypot() > pull { FixedVec2::polar(inwards.angle(), pull) } else { inwards };
    physics::try_move(game, body, game[body].xy() + step - game[body].momentum.xy(), Ledges::Cross);
}

fn throw_out(game: &mut Game, id: ObjectId, player: PlayerId) {
    objects::reset_player(game, player);
    let (top, (rider, body)) = (game[id].top(), game.parts(player));
    (rider.carrier, rider.powers.no_control) = (None, 0);
    (body.tracer, body.position.z) = (None, top);
    audio::play_sound(game, sounds::WDJUMP, Some(game[player].object));
    objects::set_player_state(game, player, states::PLAY_FALL);
    game.parts(player).1.momentum.z = FASTEST_LIFT;
}

/// Lets go of a player who has left the column.
fn hold_rider(game: &mut Game, player: PlayerId, id: ObjectId) {
    if !surrounds(&game[id], game.body(player)) {
        let (rider, body) = game.parts(player);
        (rider.carrier, body.tracer) = (None, None);
    }
}
