//! Making and removing objects.

use engine_core::level::LevelType;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::table::Id;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use super::placement::{set_scale, set_scale_and_goal, turn_over};
use super::states::{run_state_action, show_state};
use super::targets::bypass_in_chain;
use crate::Game;
use crate::definitions::types;

/// Spawning stops here, so that objects that breed cannot make a tic last for ever.
const MAX_OBJECTS: usize = 200_000;
/// Actions stop sooner in one blockmap cell, where each object is tested against every other.
const MAX_IN_A_CELL: usize = 512;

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
    if kind == types::NULL {
        return None;
    }
    if let Err(warning) = check_room(game).and_then(|()| check_crowd(game, point)) {
        game.scratch.failed_spawns += 1;
        game.report_over_budget(warning);
        return None;
    }
    let id = insert_object(game, kind, point, height, None);
    finish_spawn(game, id)
}

/// Says why not, if no more objects can be spawned.
pub(crate) fn check_room(game: &Game) -> Result<(), String> {
    match game.world.object_count() {
        ..MAX_OBJECTS => Ok(()),
        _ => Err(format!("the level has {MAX_OBJECTS} objects, so no more can be spawned")),
    }
}

fn check_crowd(game: &Game, point: FixedVec2) -> Result<(), String> {
    let crowd = || game.world.objects_in(game.world.level.blockmap.cell_at(point));
    if game.scratch.chain.is_running() && crowd().nth(MAX_IN_A_CELL - 1).is_some() {
        return Err(format!("actions can spawn no more where {MAX_IN_A_CELL} objects crowd"));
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
    let Object { scale, goal_scale, .. } = game[parent];
    if game[parent].is_flipped() {
        game[id].position.z = game[parent].top() - offset.z - game.type_of(id).height * scale;
        turn_over(game, id);
    }
    set_scale(game, id, scale);
    game[id].goal_scale = goal_scale;
    game[id].skip_interpolation();
    Some(id)
}

/// [`spawn_from`], with no offset.
pub(crate) fn spawn_on(game: &mut Game, parent: ObjectId, kind: TypeId) -> Option<ObjectId> {
    spawn_from(game, parent, FixedVec3::ZERO, kind)
}

/// Spawns an object that has a scale from the start.
pub(crate) fn spawn_scaled(
    game: &mut Game,
    kind: TypeId,
    position: FixedVec3,
    scale: Fixed,
) -> Option<ObjectId> {
    let id = spawn(game, kind, position)?;
    set_scale_and_goal(game, id, scale);
    Some(id)
}

/// Gives a player a new object, at the origin.
pub(crate) fn spawn_body(game: &mut Game, player: PlayerId) -> ObjectId {
    let (point, height) = (FixedVec2::ZERO, Height::At(Fixed::ZERO));
    let body = insert_object(game, types::PLAYER, point, height, Some(player));
    game[player].object = body;
    finish_spawn(game, body);
    body
}

/// Keeps an object out of the view from another's eyes.
pub(crate) fn hide_from(game: &mut Game, id: ObjectId, viewer: ObjectId) {
    game.overrides.entry(id).or_default().hidden_from = Some(viewer);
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
    object.modes.set(Modes::NO_RESPAWN, object.flags.contains(ObjectFlags::MONITOR));
    if game.level_is(LevelType::OLD_BRAK) && kind != types::BLACKEGGMAN {
        object.goal_scale = Fixed::HALF;
    }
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
    let first_state = game[id].state;
    if !game.hook(|hooks, game| hooks.spawn(game, id)) && game.world.contains(id) {
        (game.behaviour(id).spawn)(game, id);
    }
    if game.world.get(id)?.flags.contains(ObjectFlags::RUN_SPAWN_ACTION) {
        match &mut game.waiting_spawn_actions {
            Some(waiting) => waiting.push(id),
            None => run_state_action(game, id, first_state),
        }
    }
    let is_linked = !game.world.get(id)?.flags.contains(ObjectFlags::NO_BLOCKMAP);
    if is_linked && game.census.has_reversed_gravity {
        (game.behaviour(id).find_gravity)(game, id);
    }
    Some(id)
}

#[doc(alias = "P_RunCachedActions")]
pub(crate) fn run_waiting_spawn_actions(game: &mut Game) {
    for id in game.waiting_spawn_actions.take().into_iter().flatten() {
        if game.world.contains(id) {
            run_state_action(game, id, game.type_of(id).spawn_state);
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
    bypass_in_chain(game, id);
    let object = &mut game[id];
    (object.health, object.target, object.tracer, object.chain) = (0, None, None, [None; 2]);
    if let Some(thing) = object.thing {
        game.thing_objects[thing.index()] = None;
    }
}
