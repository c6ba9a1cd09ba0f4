//! Small questions and steps that several bosses share.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, Object, ObjectId, Slab, StateId, TypeId};

use crate::definitions::{Frame, ObjectType, SoundId, sounds};
use crate::{Game, audio, objects};

pub(super) const SECOND: i32 = TICS_PER_SECOND as i32;

/// Turns from the way that an object faces.
pub(super) const LEFT: Angle = Angle::DEG_90;
pub(super) const RIGHT: Angle = Angle::DEG_270;

/// The speed at which a hit throws its victim up, in air and in water.
const KNOCK_UP: Fixed = Fixed::ratio(69, 10);
const KNOCK_UP_IN_WATER: Fixed = Fixed::ratio(10_511, 2600);

pub(super) fn is_in_pinch(game: &Game, id: ObjectId) -> bool {
    game[id].health <= game.type_of(id).damage
}

pub(super) fn hits_taken(game: &Game, id: ObjectId) -> i32 {
    game.type_of(id).health.wrapping_sub(game[id].health)
}

pub(super) fn hits_taken_in_pinch(game: &Game, id: ObjectId) -> i32 {
    game.type_of(id).damage.wrapping_sub(game[id].health)
}

/// Whether an object is in one of its type's states.
pub(super) fn is_in(game: &Game, id: ObjectId, which: fn(&ObjectType) -> StateId) -> bool {
    game[id].state == which(game.type_of(id))
}

/// Enters one of its type's states, and says whether the object is still there.
pub(super) fn enter(game: &mut Game, id: ObjectId, which: fn(&ObjectType) -> StateId) -> bool {
    objects::set_state(game, id, which(game.type_of(id)))
}

/// [`enter`], unless it is in that state already.
pub(super) fn stay_in(game: &mut Game, id: ObjectId, which: fn(&ObjectType) -> StateId) {
    if !is_in(game, id, which) {
        enter(game, id, which);
    }
}

pub(super) fn enter_next_state(game: &mut Game, id: ObjectId) -> bool {
    objects::set_state(game, id, game.definitions.states[game[id].state].next)
}

/// Takes one from a count that is not 0, and says whether that ended it.
pub(super) fn count_down(count: &mut i32) -> bool {
    let was_last = *count == 1;
    *count = count.wrapping_sub((*count != 0).into());
    was_last
}

/// The type with this number, if there is one.
pub(super) fn type_numbered(game: &Game, number: i32) -> Option<TypeId> {
    let count = game.definitions.types.entries().len() as i32;
    (1..count).contains(&number).then_some(TypeId(number as u32))
}

/// The sound with this number, if there is one.
pub(super) fn sound_numbered(game: &Game, number: i32) -> Option<SoundId> {
    let count = game.definitions.sounds.entries().len() as i32;
    (1..count).contains(&number).then_some(SoundId(number as u32))
}

pub(super) fn play_numbered(game: &mut Game, number: i32, origin: Option<ObjectId>) {
    if let Some(sound) = sound_numbered(game, number) {
        audio::play_sound(game, sound, origin);
    }
}

/// One of Brak's four taunts, at random.
pub(super) fn laugh(game: &mut Game) {
    let taunts = [sounds::BEWAR1, sounds::BEWAR2, sounds::BEWAR3, sounds::BEWAR4];
    let taunt = taunts[game.world.random.below(taunts.len() as i32) as usize];
    audio::play_sound(game, taunt, None);
}

pub(super) fn silence(game: &mut Game, id: ObjectId) {
    audio::stop_sound(game, None, audio::origin_of(game, Some(id)));
}

/// The type's speed, where that is in fixed point.
pub(super) fn speed_of(game: &Game, id: ObjectId) -> Fixed {
    Fixed::from_raw(game.type_of(id).speed)
}

/// The objects of the players who are alive and taking part.
pub(super) fn living_players(game: &Game) -> impl Iterator<Item = ObjectId> + use<> {
    let bodies = game.player_ids().map(|player| game[player].object);
    let living = bodies.filter(|&body| game[body].is_alive() && !game[body].is_spectator);
    smallvec::SmallVec::<[ObjectId; 2]>::from_iter(living).into_iter()
}

/// The point at a distance from an object, at a turn from the way that it faces.
pub(super) fn beside(object: &Object, turn: Angle, distance: Fixed) -> FixedVec2 {
    object.xy() + FixedVec2::polar(object.angle + turn, distance)
}

/// The z of something of a `height` whose feet are `rise` above an object's, whichever way is up.
pub(super) fn above_feet(object: &Object, rise: Fixed, height: Fixed) -> Fixed {
    if object.is_flipped() { object.top() - rise - height } else { object.position.z + rise }
}

/// The floor under something of a `height` that stood at `position`.
pub(super) fn floor_under(game: &Game, position: FixedVec3, height: Fixed) -> Fixed {
    let body = Slab { bottom: position.z, top: position.z + height };
    game.world.level.gap_at(position.xy(), body).bottom
}

/// Spawns a part at its owner's scale, which falls the way that its owner does.
pub(super) fn spawn_like(
    game: &mut Game,
    owner: ObjectId,
    kind: TypeId,
    position: FixedVec3,
) -> Option<ObjectId> {
    let part = objects::spawn_scaled(game, kind, position, game[owner].scale)?;
    if game[owner].is_flipped() {
        game[part].modes.insert(Modes::FLIP);
    }
    Some(part)
}

/// One of `parts` equal parts of the shorter turn from one angle to another.
pub(super) fn part_of_turn(from: Angle, to: Angle, parts: u32) -> Angle {
    let turn = to - from;
    if turn > Angle::DEG_180 { -(-turn / parts) } else { turn / parts }
}

/// The angle that an object keeps in `move_direction`.
pub(super) fn stored_angle(object: &Object) -> Angle {
    Angle::from_raw(object.move_direction as u32)
}

/// A random multiple of ten degrees.
pub(super) fn random_heading(game: &mut Game) -> Angle {
    Angle::from_degrees(Fixed::from_int(10 * game.world.random.below(36)))
}

/// Takes an object just off the ground, so that it can leave it.
pub(super) fn lift_off(object: &mut Object) {
    object.position.z += object.upwards(Fixed::EPSILON);
}

pub(super) fn knock_up_speed(victim: &Object) -> Fixed {
    if victim.is_underwater() { KNOCK_UP_IN_WATER } else { KNOCK_UP }
}

pub(super) fn set_transparency(object: &mut Object, tenths: i32) {
    let frame = Frame::from_bits_retain(object.look.frame);
    object.look.frame = frame.with_field(Frame::TRANSPARENCY, tenths as u32).bits();
}
