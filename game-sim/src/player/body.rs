//! The turn of a living player's object: moving, falling and meeting the ground.

use engine_core::level::{LevelType, PolyobjectFlags, PolyobjectId};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, PlayerId, Status};
use smallvec::SmallVec;

use super::blocks::{bump_blocks_above, weigh_on_blocks};
use super::landing::land_player;
use super::sound;
use crate::definitions::{sounds, states};
use crate::state::{Carrier, Life, Player, PlayerFlags, Pose};
use crate::{Game, camera, objects, physics, specials};

/// A faster fall than this dips the first-person view, in units per tic.
const HARD_LANDING: i32 = 8;

/// The share of its speed that a NiGHTS flier keeps when it glances off a plane.
const GLANCE: Fixed = Fixed::ratio(4, 5);

#[doc(alias = "P_PlayerMobjThinker")]
pub(crate) fn move_body(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    physics::check_water(game, body);
    physics::pull_downhill(game, body);
    game[body].status.remove(Status::JUST_STEPPED);
    match game[id].carrier.filter(|_| game[body].tracer.is_some()) {
        // The crouch before a bounce holds the player still.
        _ if game[body].state == states::PLAY_BOUNCE_LANDING => {}
        Some(Carrier::Tube | Carrier::Rope) => {
            let goal = game[body].position + game[body].momentum;
            objects::move_to(game, body, goal);
            note_limits(game, id);
        }
        Some(Carrier::Chain) => note_limits(game, id),
        _ => move_freely(game, id),
    }
    objects::advance_state(game, body);
}

fn note_limits(game: &mut Game, id: PlayerId) {
    physics::check_in_place(game, game[id].object);
    physics::store_opening(game, game[id].object);
}

fn move_freely(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    physics::refresh_flip(game, body);
    game[id].powers.just_launched = 0;
    if game[body].momentum.xy().is_zero() {
        physics::try_move_by(game, body, FixedVec2::ZERO);
    } else {
        physics::xy_movement(game, body);
    }
    weigh_on_blocks(game, id);
    let object = &mut game[body];
    if !object.momentum.z.is_zero() || !object.altitude().is_zero() || object.is_in_goo() {
        move_vertically(game, id);
        physics::check_in_place(game, body);
    } else {
        object.status.remove(Status::JUST_HIT_FLOOR);
    }
}

#[doc(alias = "P_PlayerZMovement")]
pub(crate) fn move_vertically(game: &mut Game, id: PlayerId) {
    let (object, start) = (game[id].object, game.body(id).position.z);
    physics::advance_vertically(game, object);
    smooth_step(game, id, start);
    let (player, body) = game.parts(id);
    if player.life != Life::Alive {
        return;
    }
    let (stands, is_ghostly) =
        (player.stands(body), body.flags.contains(ObjectFlags::NO_CLIP_HEIGHT));
    if is_ghostly {
        body.slope = None;
    } else if !stands && body.slope.is_some() {
        physics::leave_slope(game, object);
    }

    if stands && !is_ghostly {
        follow_ground(game, id);
    } else if !game[object].flags.contains(ObjectFlags::NO_GRAVITY) {
        fall(game, id);
    }
    if !is_ghostly && physics::keep_under_ceiling(game, object) {
        bump_head(game, id);
    }
}

/// The first-person view lags behind a step up. The player was at `start` before it rose or fell.
fn smooth_step(game: &mut Game, id: PlayerId, start: Fixed) {
    let eye_level = camera::eye_level(game, id);
    let (player, body) = game.parts(id);
    let depth = body.upwards(body.position.z - start) - body.altitude();
    if depth.is_positive() {
        player.view.height -= depth;
        player.view.height_change = (eye_level * body.scale - player.view.height) >> 3;
    }
}

fn fall(game: &mut Game, id: PlayerId) {
    let (_, body) = game.parts(id);
    let z = body.position.z;
    let within = if z < body.floor { body.floor } else { z.min(body.ceiling - body.height) };
    if body.is_in_goo() && !body.flags.contains(ObjectFlags::NO_CLIP_HEIGHT) && within != z {
        (body.position.z, body.momentum.z) = (within, Fixed::ZERO);
    }
    body.status.remove(Status::JUST_HIT_FLOOR);
    physics::apply_gravity(game, game[id].object);
}

fn follow_ground(game: &mut Game, id: PlayerId) {
    let object = game[id].object;
    let (player, body) = game.parts(id);
    body.snap_to_ground();
    if player.is_in_nights() {
        return glance(player, !body.is_flipped());
    }
    if player.pose == Pose::Pain {
        objects::set_player_state(game, id, states::PLAY_WALK);
    }
    if game[object].slope.is_none()
        && let Some(slope) = game.probe.ground(&game[object]).slope
    {
        physics::land_on_slope(game, object, slope);
    }
    if !game[object].rise().is_negative() {
        if let Some(speed) = physics::floor_object_speed(game) {
            game[object].momentum.z = speed;
        }
    } else if end_fall(game, id) {
        game[object].momentum.z = physics::floor_object_speed(game).unwrap_or_default();
    }
}

/// A NiGHTS flier that heads into the floor or the ceiling turns a right angle away from it.
fn glance(player: &mut Player, is_floor: bool) {
    let angle = player.nights.fly_angle;
    let heads_in = if is_floor { (181..360).contains(&angle) } else { (1..180).contains(&angle) };
    if heads_in {
        let goes_forwards = !(90..270).contains(&angle);
        player.nights.fly_angle += if goes_forwards == is_floor { 90 } else { -90 };
        player.speed = player.speed * GLANCE;
    }
}

/// Says whether the landing stops the fall.
fn end_fall(game: &mut Game, id: PlayerId) -> bool {
    let (player, body) = game.parts(id);
    body.platform_speed = Fixed::ZERO;
    if body.rise() < -body.scaled(HARD_LANDING) {
        player.view.height_change = body.rise() >> 3;
    }
    body.status.insert(Status::JUST_HIT_FLOOR);
    let is_stopped = land_player(game, id, true);
    let rides = land_on_polyobjects(game, id);
    let (player, body) = game.parts(id);
    if !player.is(PlayerFlags::SPINNING) {
        player.flags.remove(PlayerFlags::CHARGING);
        // Letting go of the controls lets a player land on a small platform and stay there.
        if !player.input.steers() && player.conveyed.is_zero() && !rides {
            body.momentum.set_xy(body.momentum.xy() >> 1);
        }
    }
    is_stopped
}

/// Runs the tags of the polyobjects that a player has landed on, and says whether one is moving.
fn land_on_polyobjects(game: &mut Game, id: PlayerId) -> bool {
    let (level, body) = (&game.world.level, game.body(id));
    let under = level.polyobjects.entries().filter(|&(id, polyobject)| {
        let home = level.subsectors[game.world.polyobject_subsector(id)].sector;
        polyobject.flags.intersects(PolyobjectFlags::SOLID)
            && body.touched_sectors().any(|sector| sector == home)
            && level.box_in_polyobject(body.bounds(), polyobject)
    });
    let under: SmallVec<[PolyobjectId; 2]> = under.map(|(id, _)| id).collect();
    let mut rides = false;
    for found in under {
        let (polyobject, body) = (&game.world.level.polyobjects[found], game.body(id));
        let inner = &game.world.level.sectors[polyobject.inner_sector];
        let is_on_top = body.position.z == inner.ceiling.height;
        let is_against = is_on_top || body.top() == inner.floor.height;
        rides |= is_against && specials::polyobject_is_moving(game, found);
        if is_on_top && polyobject.flags.contains(PolyobjectFlags::RUNS_EXECUTOR) {
            specials::run_executor(game, polyobject.trigger_tag, Some(game[id].object), None);
        }
    }
    rides
}

fn bump_head(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if player.is_in_nights() {
        glance(player, body.is_flipped());
        player.nights.fly_angle %= 360;
    }
    if !body.rise().is_positive() {
        return;
    }
    bump_blocks_above(game, id);
    if game.level_is(LevelType::MARIO) {
        sound(game, id, sounds::MARIO1);
    }
    if game[id].climbing == 0 {
        game.parts(id).1.momentum.z = Fixed::ZERO;
    }
}
