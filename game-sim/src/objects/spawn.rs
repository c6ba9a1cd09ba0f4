//! Making, resizing and removing objects.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use super::states::{run_state_action, show_state};
use crate::Game;
use crate::definitions::{Frame, types};

/// The smallest scale that an object can have, about a hundredth.
const SMALLEST_SCALE: Fixed = Fixed::from_raw(655);

/// Spawning stops here, so that objects that breed cannot make a tic last for ever.
const MOST_OBJECTS: usize = 200_000;
/// Actions stop sooner in one blockmap cell, where each object is tested against every other.
const MOST_IN_A_CELL: usize = 512;

/// In tenths.
const GHOST_TRANSPARENCY: u32 = 5;

/// How high a new object is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Height {
    /// With its underside at this height.
    At(Fixed),
    /// Standing on its sector's floor.
    OnFloor,
    /// Hanging from its sector's ceiling.
    OnCeiling,
}

/// Spawns an object, and returns it unless the level is full or it has been removed at once.
pub(crate) fn spawn(game: &mut Game, kind: TypeId, position: FixedVec3) -> Option<ObjectId> {
    spawn_at(game, kind, position.xy(), Height::At(position.z))
}

/// [`spawn`], at a height that may depend on the sector.
#[doc(alias = "P_SpawnMobj")]
pub(crate) fn spawn_at(
    game: &mut Game,
    kind: TypeId,
    point: FixedVec2,
    height: Height,
) -> Option<ObjectId> {
    if let Err(warning) = check_room(game).and_then(|()| check_crowd(game, point)) {
        game.report_over_budget(warning);
        return None;
    }
    let id = insert_object(game, kind, point, height, None);
    finish_spawn(game, id)
}

/// Says why not, if no more objects can be spawned.
pub(crate) fn check_room(game: &Game) -> Result<(), String> {
    match game.world.object_count() {
        ..MOST_OBJECTS => Ok(()),
        _ => Err(format!("the level has {MOST_OBJECTS} objects, so no more can be spawned")),
    }
}

fn check_crowd(game: &Game, point: FixedVec2) -> Result<(), String> {
    let crowd = || game.world.objects_in(game.world.level.blockmap.cell_at(point));
    if game.scratch.chain.is_running() && crowd().nth(MOST_IN_A_CELL - 1).is_some() {
        return Err(format!("actions can spawn no more where {MOST_IN_A_CELL} objects crowd"));
    }
    Ok(())
}

/// Colours the whole of an object, or with colour 0 gives it back its own.
pub(crate) fn dye(game: &mut Game, id: ObjectId, colour: u16) {
    let own = game[id].player.map_or(0, |player| game[player].colour);
    let look = &mut game[id].look;
    (look.colour, look.is_colourised) = (if colour == 0 { own } else { colour }, colour != 0);
}

/// Spawns an object at an offset from another, at its scale and the same way up.
#[doc(alias = "P_SpawnMobjFromMobj")]
pub(crate) fn spawn_from(
    game: &mut Game,
    parent: ObjectId,
    offset: FixedVec3,
    kind: TypeId,
) -> Option<ObjectId> {
    let offset = offset * game[parent].scale;
    let id = spawn(game, kind, game[parent].position + offset)?;
    set_scale(game, id, game[parent].scale);
    game[id].goal_scale = game[parent].goal_scale;
    if game[parent].is_flipped() {
        game[id].position.z = game[parent].top() - offset.z - game[id].height;
        turn_over(game, id);
    }
    game[id].skip_interpolation();
    Some(id)
}

/// Leaves a see-through copy of how an object looks now, for a few tics.
#[doc(alias = "P_SpawnGhostMobj")]
pub(crate) fn spawn_ghost(game: &mut Game, of: ObjectId) -> Option<ObjectId> {
    let id = spawn_from(game, of, FixedVec3::ZERO, types::GHOST)?;
    let (Object { position, angle, .. }, look) = (&game[of], &game[of].look);
    let (z, angle, mut look) = (position.z, *angle, look.clone());
    let frame = Frame::from_bits_retain(look.frame) - Frame::ANIMATE;
    look.frame = frame.with_field(Frame::TRANSPARENCY, GHOST_TRANSPARENCY).bits();
    (look.shadow_scale, look.priority) = (Fixed::ZERO, look.priority.saturating_sub(1));
    let (tics, height) = (game.type_of(id).damage, game[of].height);
    let ghost = &mut game[id];
    (ghost.look, ghost.angle, ghost.position.z, ghost.height) = (look, angle, z, height);
    (ghost.tics, ghost.fuse, ghost.target) = (-1, tics, Some(of));
    ghost.skip_interpolation();
    Some(id)
}

/// Gives an object new flags, and links it as they say.
pub(crate) fn set_flags(game: &mut Game, id: ObjectId, flags: ObjectFlags) {
    let changed = std::mem::replace(&mut game[id].flags, flags) ^ flags;
    if changed.intersects(ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_SECTOR) {
        game.world.relink(id);
    }
}

/// Makes an object fall upwards.
pub(crate) fn turn_over(game: &mut Game, id: ObjectId) {
    game[id].status.insert(Status::FLIPPED);
    game[id].modes.insert(Modes::FLIP);
}

/// Stands a player's object on the floor without telling anyone.
pub(crate) fn insert_body(game: &mut Game, player: PlayerId, point: FixedVec2) -> ObjectId {
    insert_object(game, types::PLAYER, point, Height::OnFloor, Some(player))
}

/// Adds an object to the world without telling anyone.
fn insert_object(
    game: &mut Game,
    kind: TypeId,
    point: FixedVec2,
    height: Height,
    player: Option<PlayerId>,
) -> ObjectId {
    let template = &game.definitions.types[kind];
    let mut object = Object::new(kind, point.extend(Fixed::ZERO));
    (object.radius, object.height) = (template.radius, template.height);
    (object.flags, object.player) = (template.flags, player);
    object.health = if template.health == 0 { 1 } else { template.health };
    (object.reaction_time, object.look.priority) = (template.reaction_time, template.draw_priority);
    // Shadows mark what a player must judge the position of.
    let is_judged = player.is_some() || object.flags.intersects(ObjectFlags::HOSTILE);
    let shadow = game.behaviour_of(kind).shadow.or(is_judged.then_some(Fixed::ONE));
    object.look.shadow_scale = shadow.unwrap_or_default();
    let first_state = template.spawn_state;

    let id = game.world.insert(object);
    show_state(game, id, first_state);
    let object = &mut game[id];
    object.position.z = match height {
        Height::At(z) => z,
        Height::OnFloor => object.floor,
        Height::OnCeiling => object.ceiling - object.height,
    };
    object.status.set(Status::ON_GROUND, !matches!(height, Height::At(_)));
    object.skip_interpolation();
    id
}

/// Calls the spawn hook and the first state's action.
pub(crate) fn finish_spawn(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    if !game.hook(|hooks, game| hooks.spawn(game, id)) {
        (game.behaviour(id).spawn)(game, id);
    }
    if game.world.get(id)?.flags.contains(ObjectFlags::RUN_SPAWN_ACTION) {
        match &mut game.waiting_spawn_actions {
            Some(waiting) => waiting.push(id),
            None => run_state_action(game, id, game[id].state),
        }
    }
    game.world.contains(id).then_some(id)
}

pub(crate) fn run_waiting_spawn_actions(game: &mut Game) {
    for id in game.waiting_spawn_actions.take().into_iter().flatten() {
        if let Some(object) = game.world.get(id) {
            run_state_action(game, id, object.state);
        }
    }
}

/// Removes an object, unless it is a player's or is gone already.
#[doc(alias = "P_RemoveMobj")]
pub(crate) fn remove_object(game: &mut Game, id: ObjectId) {
    if game.world.get(id).is_none_or(|object| object.player.is_some())
        || game.scratch.being_removed.contains(&id)
    {
        return;
    }
    game.scratch.being_removed.push(id);
    game.hook(|hooks, game| hooks.removed(game, id));
    game.scratch.being_removed.pop();
    game.world.remove(id);
    game.overrides.remove(&id);
}

/// Gives an object a scale at once. Its feet stay where they are, whichever way up it is.
#[doc(alias = "P_SetScale")]
pub(crate) fn set_scale(game: &mut Game, id: ObjectId, scale: Fixed) {
    let (object, scale) = (&mut game[id], scale.max(SMALLEST_SCALE));
    let (old_scale, old_top) = (object.scale, object.top());
    if scale == old_scale {
        return;
    }
    object.scale = scale;
    object.radius = object.radius / old_scale * scale;
    object.height = object.height / old_scale * scale;
    if object.is_flipped() {
        object.position.z = old_top - object.height;
    }
    game.world.relink(id);
}

/// Puts an object where another is, at its scale and the same way up.
pub(crate) fn stick_to(game: &mut Game, id: ObjectId, target: ObjectId) {
    set_scale(game, id, game[target].scale);
    let target = &game[target];
    let (point, angle, flipped) = (target.xy(), target.angle, target.is_flipped());
    let z = if flipped { target.top() - game[id].height } else { target.position.z };
    let object = &mut game[id];
    (object.position.z, object.angle, object.goal_scale) = (z, angle, object.scale);
    object.status.set(Status::FLIPPED, flipped);
    game.world.place(id, point);
}
