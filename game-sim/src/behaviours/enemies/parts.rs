//! What several enemies have in common.

use engine_core::level::Sector;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::table::Id;
use engine_core::world::{Modes, Object, ObjectId, StateId, Status, TypeId};

use crate::definitions::ObjectType;
use crate::definitions::types;
use crate::objects::Height;
use crate::objects::distance_to;
use crate::{Game, actions, audio, objects, physics};

/// No body has more parts than this, whatever a mod asks for.
pub(super) const MAX_PARTS: i32 = 255;

/// Water this far above a hovering enemy is no longer its ground, in units.
const DEEPEST_SURFACE: i32 = 256;

pub(super) fn count_down(count: &mut i32) {
    if *count != 0 {
        *count = count.wrapping_sub(1);
    }
}

/// Moves a phase on by some degrees, and returns its sine.
pub(super) fn advance_wave(phase: &mut i32, degrees: i32) -> Fixed {
    *phase = phase.wrapping_add(degrees) % 360;
    (Angle::degrees(1) * *phase).sin()
}

/// Puts an object in one of its type's states, and says whether it is there afterwards.
pub(super) fn enter(game: &mut Game, id: ObjectId, which: fn(&ObjectType) -> StateId) -> bool {
    objects::set_state(game, id, which(game.type_of(id)))
}

pub(super) fn is_in(game: &Game, id: ObjectId, which: fn(&ObjectType) -> StateId) -> bool {
    game[id].state == which(game.type_of(id))
}

/// The state that an action's argument names.
pub(super) fn state_named(arg: i32) -> StateId {
    StateId(arg as u32)
}

/// The type that an action's argument or a type's number names.
pub(super) fn type_named(arg: i32) -> TypeId {
    TypeId(arg as u32)
}

/// Many enemies name the type of their shot in place of a raise state.
pub(super) fn ammunition(game: &Game, id: ObjectId) -> TypeId {
    TypeId::from_index(game.type_of(id).raise_state.index())
}

pub(super) fn reset_reaction(game: &mut Game, id: ObjectId) {
    game[id].reaction_time = game.type_of(id).reaction_time;
}

/// The type's speed as raw fixed point, at the object's scale.
pub(super) fn scaled_speed(game: &Game, id: ObjectId) -> Fixed {
    Fixed::from_raw(game.type_of(id).speed) * game[id].scale
}

/// An object's target. Without one it goes back to its first state.
pub(super) fn target_or_rest(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let target = objects::target_of(game, id);
    if target.is_none() {
        enter(game, id, |kind| kind.spawn_state);
    }
    target
}

/// Looks all round for a player at any range, and says whether one is the target now.
pub(super) fn look_round(game: &mut Game, id: ObjectId) -> bool {
    actions::target_player(game, id, Fixed::ZERO, true)
}

/// Stops a flier in the air, in its first state.
pub(super) fn halt(game: &mut Game, id: ObjectId) {
    game[id].momentum = FixedVec3::ZERO;
    enter(game, id, |kind| kind.spawn_state);
}

/// Runs `A_FaceTarget`, and says whether the object is there afterwards.
pub(super) fn face_target(game: &mut Game, id: ObjectId) -> bool {
    actions::call(game, "A_FaceTarget", id, [0; 2])
}

pub(super) fn silence(game: &mut Game, id: ObjectId) {
    audio::stop_sound(game, None, audio::origin_of(game, Some(id)));
}

pub(super) fn has_option(game: &Game, id: ObjectId) -> bool {
    game[id].modes.contains(Modes::AMBUSH)
}

/// The height over which an enemy hovers: that of water near it, or else its floor.
pub(super) fn hover_surface(flier: &Object) -> Fixed {
    if is_near_water(flier, flier.position.z) { flier.water_top } else { flier.floor }
}

/// Whether an enemy at this height would be over its water, or not far down in it.
pub(super) fn is_near_water(flier: &Object, z: Fixed) -> bool {
    z >= flier.water_bottom
        && flier.water_top > flier.floor
        && z > flier.water_top - flier.scaled(DEEPEST_SURFACE)
}

/// The sector that an object's momentum takes it to.
pub(super) fn sector_ahead(game: &mut Game, id: ObjectId) -> &Sector {
    let ahead = game[id].xy() + game[id].momentum.xy();
    let sector = game.world.locate(ahead).1;
    &game.world.level.sectors[sector]
}

/// Whether an object's target is nearer than `reach` on the map, and `drop` units or more below it.
pub(super) fn is_over(game: &Game, id: ObjectId, prey: ObjectId, reach: Fixed, drop: i32) -> bool {
    let (bomber, below) = (&game[id], &game[prey]);
    let gap = match bomber.is_flipped() {
        true => below.position.z - bomber.top(),
        false => bomber.position.z - below.top(),
    };
    distance_to(game, id, prey) < reach && gap >= bomber.scaled(drop)
}

/// Kicks up one puff behind an enemy that is on the ground.
pub(super) fn kick_up_dust(game: &mut Game, id: ObjectId, kind: TypeId, heading: Angle) {
    if kind.index() == 0 || !game[id].is_grounded() {
        return;
    }
    let behind = -FixedVec2::polar(heading, Fixed::from(16));
    if let Some(dust) = objects::spawn_from(game, id, behind.extend(Fixed::ZERO), kind) {
        let rise = game.world.random.between(1, 4);
        game[dust].set_rise(Fixed::from(rise));
    }
}

/// Where an enemy that is being spawned was put, for its parts to be put likewise.
pub(super) fn spawn_height(enemy: &Object) -> Height {
    match (enemy.status.contains(Status::ON_GROUND), enemy.position.z == enemy.floor) {
        (true, true) => Height::OnFloor,
        (true, false) => Height::OnCeiling,
        (false, _) => Height::At(enemy.position.z),
    }
}

/// Spawns a part of an enemy, at its scale.
pub(super) fn spawn_part(
    game: &mut Game,
    id: ObjectId,
    kind: TypeId,
    height: Height,
) -> Option<ObjectId> {
    // These grow parts as they spawn, so as parts themselves they would never stop.
    if matches!(kind, types::POINTY | types::UNIDUS) {
        return None;
    }
    let part = objects::spawn_at(game, kind, game[id].xy(), height)?;
    objects::set_scale_and_goal(game, part, game[id].scale);
    game[part].target = Some(id);
    Some(part)
}

/// Replaces an object's horizontal momentum with a speed along its facing.
pub(super) fn launch_ahead(game: &mut Game, id: ObjectId, speed: Fixed) {
    physics::launch(game, id, game[id].angle, speed);
}

/// Adds a speed along an object's facing.
pub(super) fn thrust_ahead(game: &mut Game, id: ObjectId, speed: Fixed) {
    physics::thrust(game, id, game[id].angle, speed);
}

/// The enemy that a part belongs to, which is its target. Without a living one the part is removed.
pub(super) fn owner_or_remove(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let owner = objects::target_of(game, id).filter(|&owner| game[owner].health != 0);
    if owner.is_none() {
        objects::remove_object(game, id);
    }
    owner
}
