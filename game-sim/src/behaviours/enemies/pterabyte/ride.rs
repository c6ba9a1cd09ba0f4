//! Being carried by a Pterabyte, and struggling free.
//!
//! The bird's first custom value is how hard its rider has struggled.

use engine_core::level::{self, FofFlags};
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Object, ObjectId, PlayerId};

use super::super::parts;
use super::{PHASE, RESTING, SWOOPING};
use crate::definitions::{sounds, states};
use crate::game::{CollisionResult, Ride};
use crate::objects::tracer_of;
use crate::physics::Ledges;
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, audio, objects, physics};

const RIDE_TICS: i32 = 105;
/// In this many tics at the end of a ride, it lets go over lava or a deep drop.
const LAST_TICS: i32 = 35;
const REST_TICS: i32 = 35;
/// A drop is deep if it is this much more than that under the spawner.
const DEEP_DROP: Fixed = Fixed::from_int(512);

/// What each press of jump adds to the struggle, which fades by 1 a tic, and what kills the bird.
const KICK: i32 = 10;
const FATAL_STRUGGLE: i32 = 50;
const ESCAPE_SPEED: Fixed = Fixed::from_int(12);

pub(super) const RIDE: Ride = Ride { after_think: carry, jump: Some(struggle), ..Ride::NONE };

/// The tics that are left of a ride or of the rest after it, which it keeps as its move factor.
pub(super) fn timer(bird: &Object) -> i32 {
    bird.move_factor.raw()
}

pub(super) fn set_timer(bird: &mut Object, tics: i32) {
    bird.move_factor = Fixed::from_raw(tics);
}

/// How far its rider has swung out of place, which it keeps in fields that it has no use for.
fn swing(bird: &Object) -> FixedVec3 {
    FixedVec3::new(bird.water_top, bird.water_bottom, Fixed::from_raw(bird.custom_values[1]))
}

fn set_swing(bird: &mut Object, swing: FixedVec3) {
    (bird.water_top, bird.water_bottom, bird.custom_values[1]) = (swing.x, swing.y, swing.z.raw());
}

#[doc(alias = "P_DoPterabyteCarry")]
pub(super) fn grab(game: &mut Game, id: ObjectId, mover: ObjectId) -> Option<CollisionResult> {
    let player = game[mover].player.filter(|&player| can_grab(game, id, player))?;
    objects::reset_player(game, player);
    game[mover].tracer = Some(id);
    game[player].flags.remove(PlayerFlags::BRAKE_ARMED);
    game[player].carrier = Some(Carrier::Pterabyte);
    audio::play_sound(game, sounds::S3K4A, Some(mover));
    let point = game[id].xy();
    game.world.place(mover, point);
    let bird = &mut game[id];
    set_timer(bird, RIDE_TICS);
    set_swing(bird, FixedVec2::ZERO.extend(swing(bird).z));
    bird.custom_values[0] = 0;
    None
}

fn can_grab(game: &Game, id: ObjectId, player: PlayerId) -> bool {
    let (bird, body, powers) = (&game[id], game.body(player), &game[player].powers);
    bird.extra[PHASE] == SWOOPING
        && bird.target == Some(game[player].object)
        && matches!(game[player].carrier, None | Some(Carrier::Rollout))
        && powers.can_latch()
        && !body.is_spectator
        && body.is_flipped() == bird.is_flipped()
        && bird.altitude() >= body.height - body.scaled(2)
}

fn struggle(game: &mut Game, player: PlayerId, id: ObjectId) {
    audio::play_sound(game, sounds::S3KD7S, Some(game[player].object));
    let effort = game[id].custom_values[0].wrapping_add(KICK);
    game[id].custom_values[0] = effort;
    let [x, y, z] = [(); 3]
        .map(|()| Fixed::from_raw(game.world.random.between(effort.wrapping_neg(), effort) << 15));
    set_swing(&mut game[id], FixedVec3::new(x, y, z));
}

fn carry(game: &mut Game, player: PlayerId, id: ObjectId) {
    let body = game[player].object;
    game[body].height = objects::standing_height(game, player) / (Fixed::from(14) / 10);
    if !keep_hold(game, id, body) {
        return drop_rider(game, id, player);
    }
    if game[id].custom_values[0] >= FATAL_STRUGGLE {
        return break_free(game, id, player);
    }
    parts::count_down(&mut game[id].custom_values[0]);
    let swing = swing(&game[id]);
    let talons = game[id].xy() + swing.xy();
    physics::try_move(game, body, talons, Ledges::Cross);
    game[body].position.z += swing.z;
    game[body].momentum = game[id].momentum;
    if (game[body].xy() - talons).approx_length() > game[id].radius {
        return drop_rider(game, id, player);
    }
    set_swing(&mut game[id], swing >> 1);
    objects::set_pose(game, player, states::PLAY_FALL);
}

/// Hangs the rider under it for one more tic, and says whether it still holds on.
fn keep_hold(game: &mut Game, id: ObjectId, body: ObjectId) -> bool {
    let is_late = timer(&game[id]) < LAST_TICS;
    if !game[id].is_alive() || (is_late && is_over_lava(game, id)) {
        return false;
    }
    let (bird, rider) = (&game[id], &game[body]);
    let is_flipped = rider.is_flipped();
    if is_flipped == bird.is_flipped() && bird.altitude() >= rider.height + rider.scale {
        game[body].position.z = match is_flipped {
            true => bird.top() + rider.scale,
            false => bird.position.z - rider.height - rider.scale,
        };
    }
    if is_late && is_over_deep_drop(game, id, is_flipped) {
        return false;
    }
    let left = timer(&game[id]).wrapping_sub(1);
    set_timer(&mut game[id], left);
    left != 0
}

#[doc(alias = "P_MobjAboveLava")]
fn is_over_lava(game: &Game, id: ObjectId) -> bool {
    let (bird, level) = (&game[id], &game.world.level);
    level.fofs_in(bird.sector()).any(|(_, fof)| {
        let pool = &level.sectors[fof.control];
        fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE)
            && matches!(pool.damage, Some(level::Damage::Fire | level::Damage::Lava))
            && match bird.is_flipped() {
                true => (bird.position.z..=bird.ceiling).contains(&pool.floor.height),
                false => (bird.floor..=bird.position.z).contains(&pool.ceiling.height),
            }
    })
}

fn is_over_deep_drop(game: &Game, id: ObjectId, is_flipped: bool) -> bool {
    let drop = |of: &Object| match is_flipped {
        true => of.ceiling - of.position.z,
        false => of.position.z - of.floor,
    };
    let spawner = tracer_of(game, id).and_then(|waypoint| tracer_of(game, waypoint));
    spawner.is_some_and(|spawner| drop(&game[id]) > drop(&game[spawner]) + DEEP_DROP)
}

fn let_go(game: &mut Game, player: PlayerId) {
    let (rider, body) = game.parts(player);
    (rider.carrier, body.tracer) = (None, None);
}

fn drop_rider(game: &mut Game, id: ObjectId, player: PlayerId) {
    let_go(game, player);
    set_timer(&mut game[id], REST_TICS);
    game[id].extra[PHASE] |= RESTING;
}

fn break_free(game: &mut Game, id: ObjectId, player: PlayerId) {
    let_go(game, player);
    objects::kill_object(game, id, Damage::by(game[player].object));
    let (rider, body) = game.parts(player);
    body.set_rise(ESCAPE_SPEED);
    rider.flags |= PlayerFlags::BRAKE_ARMED | PlayerFlags::JUMPED | PlayerFlags::THOKKED;
    objects::set_player_state(game, player, states::PLAY_ROLL);
}
