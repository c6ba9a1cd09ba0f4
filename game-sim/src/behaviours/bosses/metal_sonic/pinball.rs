//! Metal Sonic's pinch attack. He bounces round the arena, taking aim at every fourth wall, until
//! he crashes. `threshold` counts the walls left.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Object, ObjectFlags, ObjectId};

use super::{HOVERING_HEIGHT, HOVERING_TICS, Phase, make_for_height};
use crate::actions::play_own;
use crate::behaviours::bosses::arena::Cue;
use crate::behaviours::bosses::parts::{
    SECOND, count_down, enter, enter_next_state, hits_taken_in_pinch, stay_in,
};
use crate::definitions::{sounds, states, types};
use crate::{Game, audio, objects, physics};

/// The `move_direction` of this attack: with one hit left, and with more.
const LAST_DITCH: i32 = 0;
const USUAL: i32 = 2;

const WALLS_PER_AIM: i32 = 4;
const HEIGHT: Fixed = Fixed::from_int(16);

/// He aims where his prey will be after so many tics: on the map, and in height if it flies.
const LEAD_TICS: i32 = 4;
const FLIGHT_LEAD_TICS: i32 = 6;

/// Each hit takes this many tics off his aiming.
const HASTE: i32 = 5;

/// After the crash, both backwards and upwards.
const RECOIL: Fixed = Fixed::from_int(4);

pub(super) fn is_chosen(metal: &Object) -> bool {
    matches!(metal.move_direction, LAST_DITCH | USUAL)
}

pub(in crate::behaviours::bosses) fn is_dashing(metal: &Object) -> bool {
    Phase::of(metal) == Phase::Attacking && is_chosen(metal) && metal.reaction_time == 0
}

pub(super) fn begin(game: &mut Game, id: ObjectId, prey: ObjectId) {
    play_own(game, id, |kind| kind.see_sound);
    enter(game, id, |kind| kind.see_state);
    let metal = &mut game[id];
    (metal.move_direction, metal.threshold) =
        if metal.health == 1 { (LAST_DITCH, 24) } else { (USUAL, 12) };
    make_for_height(game, id, prey, HEIGHT);
    Cue::Pinch.run(game, id);
    if let Some(jet) = objects::tracer_of(game, id) {
        objects::set_state(game, jet, states::JETFUMEFLASH);
        objects::set_scale(game, jet, game[id].scale * 2);
    }
}

/// A tic of the pause at a wall.
pub(super) fn take_aim(game: &mut Game, id: ObjectId, prey: ObjectId) {
    if game[prey].player.is_some_and(|player| game[player].powers.flight != 0) {
        game[id].water_top = game[prey].position.z + game[prey].momentum.z * FLIGHT_LEAD_TICS;
    } else {
        make_for_height(game, id, prey, HEIGHT);
    }
    if game[id].threshold % WALLS_PER_AIM == 0 {
        lead(game, id, prey);
        if game[id].reaction_time == 0 {
            audio::play_sound(game, sounds::ZOOM, Some(id));
        }
    }
}

fn lead(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let way = objects::offset_to(game, id, prey) + game[prey].momentum * LEAD_TICS;
    game[id].angle = way.xy().angle();
}

pub(super) fn dash(game: &mut Game, id: ObjectId, prey: ObjectId) {
    stay_in(game, id, |kind| kind.see_state);
    let speed = match (game[id].move_direction, game[id].health) {
        (LAST_DITCH, _) => 38,
        (_, 3) => 22,
        _ => 30,
    };
    physics::launch(game, id, game[id].angle, Fixed::from_int(speed));
    if physics::try_move_by(game, id, game[id].momentum.xy()) || !game.world.contains(id) {
        return;
    }
    if count_down(&mut game[id].threshold) {
        crash(game, id);
    } else if game[id].threshold % WALLS_PER_AIM == 0 {
        enter_next_state(game, id);
        audio::play_sound(game, sounds::S3K5A, Some(id));
        lead(game, id, prey);
        game[id].reaction_time =
            SECOND.wrapping_sub(HASTE.wrapping_mul(hits_taken_in_pinch(game, id)));
    } else {
        audio::play_sound(game, sounds::S3KAA, Some(id));
        physics::bounce(game, id);
        (game[id].angle, game[id].reaction_time) = (game[id].momentum.xy().angle(), 1);
    }
    game[id].momentum.set_xy(FixedVec2::ZERO);
}

fn crash(game: &mut Game, id: ObjectId) {
    audio::play_sound(game, sounds::MSPOGO, Some(id));
    physics::bounce(game, id);
    let metal = &mut game[id];
    metal.angle = (-metal.momentum.xy()).angle();
    (metal.momentum.z, metal.fuse) = (RECOIL, HOVERING_TICS);
    metal.flags.remove(ObjectFlags::PAIN);
    Phase::Hovering.begin(metal);
    objects::spawn_on(game, id, types::CYBRAKDEMON_VILE_EXPLOSION);
    enter(game, id, |kind| kind.melee_state);
}

/// He falls back from the crash, until he is as low as he was.
pub(super) fn tumble(game: &mut Game, id: ObjectId) {
    physics::launch(game, id, game[id].angle, -RECOIL);
    physics::try_move_by(game, id, game[id].momentum.xy());
    let gravity = game.world.gravity;
    let Some(metal) = game.world.get_mut(id) else { return };
    metal.momentum.z -= gravity;
    if metal.position.z < metal.water_top.max(metal.floor + HEIGHT) {
        metal.water_top = metal.floor + HOVERING_HEIGHT;
        enter(game, id, |kind| kind.spawn_state);
    }
}
