//! One object's turn.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Rules;
use crate::level::{FofFlags, SectorFlags};
use crate::world::{self, Object, ObjectFlags, ObjectId, Status, World};

/// Breaks as soon as the object has been removed, or its turn has been ended.
pub(super) fn take<G: Rules>(game: &mut G, id: ObjectId) -> ControlFlow<()> {
    remains(game, id)?;
    let world = game.world_mut();
    if world[id].flags.contains(ObjectFlags::NO_THINK) {
        return Break(());
    }
    world[id].status.remove(Status::PUSHED | Status::SPRUNG);
    (world.probe.floor_object, world.probe.hit_object) = (None, None);

    if world.level.sectors[world[id].sector()].flags.contains(SectorFlags::TRIGGER_BY_OBJECTS) {
        game.run_object_triggers(id);
        remains(game, id)?;
    }
    grow(game, id);
    let skipped =
        !game.world()[id].is_spectator && game.hook(|hooks, game| hooks.thinker(game, id));
    remains(game, id)?;

    let object = &game.world()[id];
    if let Some(player) = object.player {
        game.move_player(player);
    } else if skipped {
        return Break(());
    } else if object.flags.contains(ObjectFlags::SCENERY) {
        move_scenery(game, id)?;
    } else {
        move_object(game, id)?;
    }
    remains(game, id)?;
    game.animate(id);
    Continue(())
}

fn remains<G: Rules>(game: &G, id: ObjectId) -> ControlFlow<()> {
    if game.world().contains(id) { Continue(()) } else { Break(()) }
}

fn grow<G: Rules>(game: &mut G, id: ObjectId) {
    let Object { scale, goal_scale, scale_speed, .. } = game.world()[id];
    if scale != goal_scale {
        let most = scale_speed.abs();
        game.resize(id, scale + (goal_scale - scale).min(most).max(-most));
    }
}

fn move_object<G: Rules>(game: &mut G, id: ObjectId) -> ControlFlow<()> {
    let is_boss = game.world()[id].flags.contains(ObjectFlags::BOSS);
    if !(is_boss && game.hook(|hooks, game| hooks.boss_thinker(game, id))) {
        remains(game, id)?;
        game.behave(id)?;
    }
    remains(game, id)?;
    if burn_fuse(game, id) && !game.hook(|hooks, game| hooks.fuse(game, id)) {
        game.expire(id);
    }
    remains(game, id)?;

    if !game.world()[id].momentum.xy().is_zero() {
        world::move_sideways(game, id);
        remains(game, id)?;
    }
    if is_unsettled(&game.world()[id]) {
        game.move_vertically(id)?;
        if game.hooks().is_some() || check_has_effects(game.world(), id) {
            world::check_in_place(game, id);
            remains(game, id)?;
        }
    } else {
        settle(&mut game.world_mut()[id]);
    }
    game.finish_move(id);
    Continue(())
}

fn move_scenery<G: Rules>(game: &mut G, id: ObjectId) -> ControlFlow<()> {
    game.behave(id)?;
    remains(game, id)?;
    if burn_fuse(game, id) {
        if !game.hook(|hooks, game| hooks.fuse(game, id)) {
            game.remove(id);
        }
        return Break(());
    }

    if !game.world()[id].momentum.xy().is_zero() {
        world::move_scenery_sideways(game, id);
        remains(game, id)?;
    }
    if is_unsettled(&game.world()[id]) {
        game.move_vertically(id)?;
        world::refresh_opening(game, id);
    } else {
        settle(&mut game.world_mut()[id]);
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
fn burn_fuse<G: Rules>(game: &mut G, id: ObjectId) -> bool {
    let fuse = &mut game.world_mut()[id].fuse;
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
