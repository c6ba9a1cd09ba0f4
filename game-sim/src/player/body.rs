//! A player's turn: moving, slowing and landing.

use engine_core::level::PolyobjectFlags;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, PlayerId, Status};

use super::blocks::{bump_blocks_above, weigh_on_blocks};
use super::chains::keep_up_with_chain;
use super::life::drop_corpse;
use super::pose::take_ground_pose;
use super::spin::ROLL_SPEED;
use crate::definitions::{sounds, states, types};
use crate::state::{Buttons, PlayerFlags, Pose};
use crate::{Game, audio, objects, physics, specials};

/// The fastest that a player skips up from water, in units per tic.
const SKIP_LIMIT: i32 = 6;

pub(crate) fn move_body(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    if !game[body].is_alive() {
        return drop_corpse(game, id);
    }
    check_player_water(game, id);
    physics::pull_downhill(game, body);
    physics::refresh_flip(game, body);
    game[body].status.remove(Status::JUST_STEPPED);
    if game[id].carrier.is_some_and(|carrier| carrier.has_route()) {
        keep_up_with_chain(game, id);
        return physics::teleport(game, body, game[body].position + game[body].momentum);
    }

    if game[body].momentum.xy().is_zero() {
        physics::try_move_by(game, body, FixedVec2::ZERO);
    } else {
        physics::xy_movement(game, body);
    }
    weigh_on_blocks(game, id);
    let object = &mut game[body];
    if !object.momentum.z.is_zero() || !object.altitude().is_zero() || object.is_in_goo() {
        move_body_vertically(game, id);
        physics::check_in_place(game, body);
    } else {
        object.status.remove(Status::JUST_HIT_FLOOR);
    }
}

fn move_body_vertically(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    physics::advance_vertically(game, body);
    if !game[body].is_alive() {
        return;
    }
    let (grounded, flags) = (game[body].is_grounded(), game[body].flags);
    let is_ghostly = flags.contains(ObjectFlags::NO_CLIP_HEIGHT);
    if !grounded {
        physics::leave_slope(game, body);
    }

    if grounded && !is_ghostly {
        follow_ground(game, id);
    } else if !flags.contains(ObjectFlags::NO_GRAVITY) {
        let object = &mut game[body];
        let within = object.position.z.min(object.ceiling - object.height).max(object.floor);
        if object.is_in_goo() && !is_ghostly && within != object.position.z {
            (object.position.z, object.momentum.z) = (within, Fixed::ZERO);
        }
        physics::apply_gravity(game, body);
    }
    if !is_ghostly && physics::bump_head(game, body) {
        bump_blocks_above(game, id);
    }
}

fn follow_ground(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    game[body].snap_to_ground();
    if game[id].pose == Pose::Pain {
        objects::set_pose(game, id, states::PLAY_WALK);
    }
    if game[body].slope.is_none()
        && let Some(slope) = game.probe.ground(&game[body]).slope
    {
        physics::land_on_slope(game, body, slope);
    }
    if game[body].rise().is_negative() {
        end_fall(game, id);
    }
    if let Some(speed) = physics::floor_object_speed(game) {
        game[body].momentum.z = speed;
    }
}

fn end_fall(game: &mut Game, id: PlayerId) {
    land_player(game, id, true);
    let (in_pit, rides) =
        (physics::is_in_death_pit(game, game[id].object), rides_polyobject(game, id));
    let (player, body) = game.parts(id);
    body.platform_speed = Fixed::ZERO;
    body.status.insert(Status::JUST_HIT_FLOOR);
    if !player.is(PlayerFlags::SPINNING) {
        player.flags.remove(PlayerFlags::CHARGING);
        // Letting go of the controls lets a player land on a small platform and stay there.
        if !player.input.steers() && player.conveyed.is_zero() && !rides {
            (body.momentum.x, body.momentum.y) = (body.momentum.x >> 1, body.momentum.y >> 1);
        }
    }
    if !in_pit {
        body.momentum.z = Fixed::ZERO;
    }
}

fn rides_polyobject(game: &Game, id: PlayerId) -> bool {
    let (level, body) = (&game.world.level, game.body(id));
    level.polyobjects.entries().any(|(id, polyobject)| {
        let home = level.subsectors[game.world.polyobject_subsector(id)].sector;
        polyobject.flags.intersects(PolyobjectFlags::SOLID)
            && level.polyobject_slab(polyobject).top == body.position.z
            && body.touched_sectors().any(|sector| sector == home)
            && level.box_in_polyobject(body.bounds(), polyobject)
            && specials::polyobject_is_moving(game, id)
    })
}

/// Ends a jump. Coming `from_air`, it also starts or ends a roll as the spin button says.
#[doc(alias = "P_PlayerHitFloor")]
pub(crate) fn land_player(game: &mut Game, id: PlayerId, from_air: bool) {
    if physics::is_in_death_pit(game, game[id].object) {
        return;
    }
    let (player, body) = game.parts(id);
    if from_air {
        let rolls = player.stats.spins()
            && player.input.holds(Buttons::SPIN)
            && body.momentum.xy().hypot() >= body.scaled(ROLL_SPEED)
            && (player.is(PlayerFlags::SPINNING) || !player.is(PlayerFlags::THOKKED));
        if rolls || !player.is(PlayerFlags::CHARGING) {
            player.flags.set(PlayerFlags::SPINNING, rolls);
        }
    }
    check_player_water(game, id);

    let player = &mut game[id];
    player.flags.remove(PlayerFlags::AIRBORNE);
    if player.is(PlayerFlags::SPINNING) {
        if !player.is(PlayerFlags::CHARGING) && player.pose != Pose::Dash {
            objects::set_pose(game, id, states::PLAY_ROLL);
        }
    } else if from_air && !player.is(PlayerFlags::GLIDING) && player.climbing == 0 {
        take_ground_pose(game, id);
    }
}

pub(super) fn check_player_water(game: &mut Game, id: PlayerId) {
    physics::check_water(game, game[id].object);
}
