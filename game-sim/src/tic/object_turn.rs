//! One object's turn.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::{FofFlags, SectorFlags};
use engine_core::world::{Object, ObjectFlags, ObjectId, Status, World};

use crate::{Game, objects, physics, specials};

/// Breaks as soon as the object has been removed, or its turn has been ended.
#[doc(alias = "P_MobjThinker")]
pub(super) fn take(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    remains(game, id)?;
    if game[id].flags.contains(ObjectFlags::NO_THINK) {
        return Break(());
    }
    game[id].status.remove(Status::PUSHED | Status::SPRUNG);
    (game.probe.floor_object, game.probe.hit_object) = (None, None);

    if game.world.level.sectors[game[id].sector()].flags.contains(SectorFlags::TRIGGER_BY_OBJECTS) {
        specials::trigger_by_object(game, id);
        remains(game, id)?;
    }
    grow(game, id);
    let skipped = !game[id].is_spectator && game.hook(|hooks, game| hooks.thinker(game, id));
    remains(game, id)?;

    let object = &game[id];
    if object.player.is_some() {
        (game.behaviour(id).think)(game, id)?;
    } else if skipped {
        return Break(());
    } else if object.flags.contains(ObjectFlags::SCENERY) {
        move_scenery(game, id)?;
    } else {
        move_object(game, id)?;
    }
    remains(game, id)?;
    objects::advance_state(game, id);
    Continue(())
}

fn remains(game: &Game, id: ObjectId) -> ControlFlow<()> {
    if game.world.contains(id) { Continue(()) } else { Break(()) }
}

fn grow(game: &mut Game, id: ObjectId) {
    let Object { scale, goal_scale, scale_speed, .. } = game[id];
    if scale != goal_scale {
        let most = scale_speed.abs();
        objects::set_scale(game, id, scale + (goal_scale - scale).min(most).max(-most));
    }
}

fn move_object(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let is_boss = game[id].flags.contains(ObjectFlags::BOSS);
    if !(is_boss && game.hook(|hooks, game| hooks.boss_thinker(game, id))) {
        remains(game, id)?;
        (game.behaviour(id).think)(game, id)?;
    }
    remains(game, id)?;
    if burn_fuse(game, id) && !game.hook(|hooks, game| hooks.fuse(game, id)) {
        (game.behaviour(id).fuse)(game, id);
    }
    remains(game, id)?;

    if !game[id].momentum.xy().is_zero() {
        physics::xy_movement(game, id);
        remains(game, id)?;
    }
    if is_unsettled(&game[id]) {
        physics::z_movement(game, id)?;
        if game.has_hooks() || check_has_effects(&game.world, id) {
            physics::check_in_place(game, id);
            remains(game, id)?;
        }
    } else {
        settle(&mut game[id]);
    }
    (game.behaviour(id).after_move)(game, id);
    Continue(())
}

fn move_scenery(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    (game.behaviour(id).think)(game, id)?;
    remains(game, id)?;
    if burn_fuse(game, id) {
        if !game.hook(|hooks, game| hooks.fuse(game, id)) {
            objects::remove_object(game, id);
        }
        return Break(());
    }

    if !game[id].momentum.xy().is_zero() {
        physics::scenery_xy_movement(game, id);
        remains(game, id)?;
    }
    if is_unsettled(&game[id]) {
        physics::z_movement(game, id)?;
        physics::refresh_opening(game, id);
    } else {
        settle(&mut game[id]);
    }
    Continue(())
}

/// Nothing reads the result of the check that ends a turn, so it matters only if the object acts on
/// what it meets, or may be settling in goo.
fn check_has_effects(world: &World, id: ObjectId) -> bool {
    let mut fofs = world.level.fofs_in(world[id].sector());
    world[id].flags.intersects(ObjectFlags::ACTS_ON_MEETING)
        || fofs.any(|(_, fof)| fof.flags.contains(FofFlags::GOO))
}

/// Counts the fuse down, and says whether it has just run out.
fn burn_fuse(game: &mut Game, id: ObjectId) -> bool {
    let fuse = &mut game[id].fuse;
    if *fuse == 0 {
        return false;
    }
    *fuse = fuse.wrapping_sub(1);
    *fuse == 0
}

fn is_unsettled(object: &Object) -> bool {
    !object.status.contains(Status::ON_GROUND)
        || !object.momentum.z.is_zero()
        || !object.altitude().is_zero()
        || object.is_in_goo()
}

fn settle(object: &mut Object) {
    object.platform_speed = Default::default();
    object.status.remove(Status::JUST_HIT_FLOOR);
}
