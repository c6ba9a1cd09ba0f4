//! One object's turn. Each part breaks once the object has been removed or its turn is over.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::SectorFlags;
use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, Status};

use super::upkeep;
use crate::definitions::damage_types;
use crate::{Game, behaviours, objects, physics, player, specials};

#[doc(alias = "P_MobjThinker")]
pub(super) fn take(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    game.remains(id)?;
    if game[id].flags.contains(ObjectFlags::NO_THINK) || is_disabled_boss(game, id) {
        return Break(());
    }
    // What carried a player lets go only once this has been noticed.
    if game[id].player.is_some() {
        game[id].tracer = objects::tracer_of(game, id);
    }
    game[id].status.remove(Status::PUSHED | Status::SPRUNG);
    (game.probe.floor_object, game.probe.hit_object) = (None, None);
    if game.world.level.sectors[game[id].sector()].flags.contains(SectorFlags::TRIGGER_BY_OBJECTS) {
        specials::trigger_by_object(game, id);
        game.remains(id)?;
    }
    if game[id].scale != game[id].goal_scale {
        upkeep::grow(game, id);
    }
    if game[id].fuse > 0 && game.behaviour(id).fades_on_fuse {
        upkeep::fade(&mut game[id]);
    }

    let is_scenery = game[id].flags.contains(ObjectFlags::SCENERY);
    let is_scripted = !game[id].is_spectator && game.hook(|hooks, game| hooks.thinker(game, id));
    game.remains(id)?;
    if is_scripted && (is_scenery || game[id].player.is_none()) {
        Break(())
    } else if is_scenery {
        scenery_turn(game, id)
    } else {
        full_turn(game, id)
    }
}

fn is_disabled_boss(game: &Game, id: ObjectId) -> bool {
    game[id].flags.contains(ObjectFlags::BOSS)
        && objects::thing_arg(game, id, 0)
            .is_some_and(|number| game.census.disabled_bosses.wrapping_shr(number as u32) & 1 == 1)
}

#[doc(alias = "P_MobjSceneryThink")]
fn scenery_turn(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].modes.contains(Modes::SHIELD) && !player::queue_shield(game, id) {
        return Break(());
    }
    (game.behaviour(id).scenery_think)(game, id)?;
    game.remains(id)?;
    move_scenery(game, id)
}

#[doc(alias = "P_SceneryThinker")]
fn move_scenery(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].flags.contains(ObjectFlags::BOX_ICON) {
        behaviours::raise_icon(game, id);
    }
    if !game[id].momentum.xy().is_zero() {
        physics::scenery_xy_movement(game, id);
        game.remains(id)?;
    }
    if is_unsettled(&game[id]) {
        physics::scenery_z_movement(game, id)?;
        physics::refresh_opening(game, id);
        game.remains(id)?;
    } else {
        settle(&mut game[id]);
    }
    objects::advance_state(game, id);
    Continue(())
}

fn full_turn(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    think(game, id)?;
    game.remains(id)?;
    if game[id].modes.contains(Modes::FIRING) {
        upkeep::keep_firing(game, id);
        game.remains(id)?;
    }
    if game[id].flags.contains(ObjectFlags::AMBIENT) {
        upkeep::play_ambience(game, id);
        return Break(());
    }
    if game[id].fuse != 0 {
        burn_fuse(game, id)?;
    }
    move_object(game, id)?;
    meet_hazards(game, id)?;
    objects::advance_state(game, id);
    Continue(())
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let (object, behaviour) = (&game[id], game.behaviour(id));
    let was_pushable = object.fuse != 0 && game.type_of(id).flags.contains(ObjectFlags::PUSHABLE);
    if object.flags.contains(ObjectFlags::PUSHABLE) || was_pushable {
        (behaviour.pushable_think)(game, id)
    } else if object.flags.contains(ObjectFlags::BOSS) {
        if !game.hook(|hooks, game| hooks.boss_thinker(game, id)) && game.world.contains(id) {
            (behaviour.boss_think)(game, id)?;
        }
        game.remains(id)?;
        (behaviour.after_boss_think)(game, id)
    } else if !object.is_alive() {
        (behaviour.dead_think)(game, id)
    } else {
        if object.flags.contains(ObjectFlags::ENEMY) && objects::is_about_to_recover(game, id) {
            game[id].modes.remove(Modes::FRET);
        }
        if game[id].status.contains(Status::TRACER_ANGLE) {
            upkeep::watch_facing(game, id);
            game.remains(id)?;
        }
        (behaviour.think)(game, id)
    }
}

#[doc(alias = "P_FuseThink")]
fn burn_fuse(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game.behaviour(id).blinks_on_fuse {
        game[id].modes.toggle(Modes::HIDDEN);
    }
    if objects::burn_fuse(game, id) && !game.hook(|hooks, game| hooks.fuse(game, id)) {
        game.remains(id)?;
        if game.type_of(id).flags.contains(ObjectFlags::MONITOR) {
            behaviours::respawn_monitor(game, id);
        } else {
            (game.behaviour(id).fuse)(game, id)?;
        }
    }
    game.remains(id)
}

fn move_object(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].momentum.xy().is_zero() || game[id].modes.contains(Modes::SKULL_FLY) {
        physics::xy_movement(game, id);
        game.remains(id)?;
    }
    if is_unsettled(&game[id]) {
        physics::z_movement(game, id)?;
        physics::check_in_place(game, id);
        game.remains(id)?;
    } else {
        settle(&mut game[id]);
    }
    if game.behaviour(id).rolls_downhill {
        // The try in place finds the slope that it stands on.
        physics::try_move(game, id, game[id].xy(), physics::Ledges::Cross);
        game.remains(id)?;
        physics::pull_downhill(game, id);
    }
    Continue(())
}

/// Pits and crushers kill enemies.
fn meet_hazards(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let object = &game[id];
    let is_hostile = object.flags.intersects(ObjectFlags::HOSTILE);
    let is_squeezed = object.ceiling - object.floor < object.height
        && object.is_alive()
        && !object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT);
    let is_soft = || {
        is_hostile && object.flags.contains(ObjectFlags::SHOOTABLE)
            || game.behaviour(id).is_crushable
    };
    let cause = if is_hostile && object.health != 0 && physics::is_in_death_pit(game, id) {
        damage_types::PIT
    } else if is_squeezed && is_soft() {
        damage_types::CRUSHED
    } else {
        return Continue(());
    };
    objects::kill_object(game, id, Damage::of(cause));
    Break(())
}

fn is_unsettled(object: &Object) -> bool {
    !object.status.contains(Status::ON_GROUND)
        || !object.momentum.z.is_zero()
        || !object.altitude().is_zero()
        || object.is_in_goo()
}

fn settle(object: &mut Object) {
    object.platform_speed = Fixed::ZERO;
    object.status.remove(Status::JUST_HIT_FLOOR);
}
