//! A vent in the ceiling that rests, drops pebbles as a warning, and then pours lava.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId, Status};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{damage_types, states, types};
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, audio, objects};

const REST_TICS: i32 = 30;
const WARNING_TICS: i32 = 30;
const POUR_TICS: i32 = 40;

const LAVA_SPEED: Fixed = Fixed::from_int(25);
const LAVA_OFFSET: FixedVec3 = FixedVec3::from_int(0, 0, -8);

const VENT: Behaviour = Behaviour { set_up, fuse: begin_next_phase, ..PLAIN };
const LAVA: Behaviour =
    Behaviour { movement: Movement { hit: Some(melt_ring), ..PLAIN_MOVEMENT }, ..PLAIN };
const PEBBLE: Behaviour = Behaviour { think: vanish_on_ground, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_LavafallRocks", drop_pebble);
    rules.action("A_LavafallLava", pour);
    rules.action("A_FallingLavaCheck", splash);
    rules.behaviour(&[types::LAVAFALL], &VENT);
    rules.behaviour(&[types::LAVAFALL_LAVA], &LAVA);
    rules.behaviour(&[types::LAVAFALLROCK], &PEBBLE);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let [delay, is_big, ..] = thing.args;
    game[id].fuse = REST_TICS.wrapping_add(delay);
    if is_big != 0 {
        objects::set_scale_and_goal(game, id, game[id].scale * 2);
    }
}

fn begin_next_phase(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let kind = game.type_of(id);
    let (state, tics, sound) = match game[id].state {
        states::LAVAFALL_DORMANT => (states::LAVAFALL_TELL, WARNING_TICS, Some(kind.see_sound)),
        states::LAVAFALL_TELL => (states::LAVAFALL_SHOOT, POUR_TICS, Some(kind.attack_sound)),
        _ => (states::LAVAFALL_DORMANT, REST_TICS, None),
    };
    game[id].fuse = tics;
    objects::set_state(game, id, state);
    audio::stop_sound(game, None, audio::origin_of(game, Some(id)));
    if let Some(sound) = sound {
        audio::play_sound(game, sound, Some(id));
    }
    Break(())
}

/// The type's speed is the range within which a player makes it pour.
fn range(game: &Game, id: ObjectId) -> Fixed {
    Fixed::from_raw(game.type_of(id).speed)
}

fn has_player_within(game: &Game, id: ObjectId, range: Fixed) -> bool {
    game.player_ids().any(|player| objects::distance_to(game, id, game[player].object) < range)
}

fn drop_pebble(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if has_player_within(game, id, range(game, id) >> 1) {
        let angle = Angle::from_degrees(Fixed::from_int(game.world.random.below(360)));
        let distance = Fixed::from_int(game.world.random.between(4, 12)) + game[id].radius;
        let offset = FixedVec2::polar(angle, distance).extend(Fixed::ZERO);
        objects::spawn_from(game, id, offset, types::LAVAFALLROCK);
    }
}

/// A bigger vent pours taller pieces, and so fewer.
fn pour(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let period = (2 * game[id].scale.to_int()).max(1);
    if POUR_TICS.wrapping_sub(game[id].fuse) % period == 0
        && has_player_within(game, id, range(game, id))
        && let Some(lava) = objects::spawn_from(game, id, LAVA_OFFSET, types::LAVAFALL_LAVA)
    {
        game[lava].momentum.z = game[id].upwards(-LAVA_SPEED);
    }
}

fn splash(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let lava = &mut game[id];
    if lava.status.contains(Status::TOUCHING_WATER) {
        lava.position.z = if lava.is_flipped() { lava.water_bottom } else { lava.water_top };
    } else if !lava.is_grounded() {
        return;
    }
    lava.momentum.z = Fixed::ZERO;
    objects::set_flags(game, id, ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_THING);
    objects::set_state(game, id, game.type_of(id).death_state);
}

fn melt_ring(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    use types::{BLUETEAMRING, FLINGRING, REDTEAMRING, RING};
    if !matches!(game[other].kind, RING | REDTEAMRING | BLUETEAMRING | FLINGRING) {
        return None;
    }
    if game[other].health != 0 && game[id].is_level_with(&game[other]) {
        objects::kill_object(game, other, Damage { kind: damage_types::FIRE, ..Damage::by(id) });
    }
    Some(CollisionResult::Pass)
}

fn vanish_on_ground(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].is_grounded() {
        objects::remove_object(game, id);
        return Break(());
    }
    Continue(())
}
