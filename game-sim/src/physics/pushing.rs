//! What pushable objects do to others, and others to them.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId};

use super::play_active_sound;
use super::search::for_each_in_cells;
use super::try_move::try_move_by;
use crate::definitions::{damage_types, types};
use crate::{Game, objects};

/// The fastest that an ordinary pushable is pushed, in units per tic on each axis. A sliding one
/// only moves for a pusher who is faster.
const PUSH_SPEED: i32 = 4;

/// The speed that a pusher hands to a sliding pushable at each meeting.
const SLIDE_ACCELERATION: i32 = 2;

/// Whether an object is pushable, or is only waiting for its fuse to make it so again.
pub(crate) fn counts_as_pushable(game: &Game, id: ObjectId) -> bool {
    game[id].flags.contains(ObjectFlags::PUSHABLE)
        || game[id].fuse != 0 && game.type_of(id).flags.contains(ObjectFlags::PUSHABLE)
}

pub(super) fn push(game: &mut Game, pusher: ObjectId, id: ObjectId) {
    let (pushable, pushing) = (&game[id], game[pusher].momentum.xy());
    let (own, limit) = (pushable.momentum.xy(), pushable.scaled(PUSH_SPEED));
    let (pushing, own) = if pushable.modes.contains(Modes::SLIDE_PUSH) {
        let handed = |push: Fixed, speed: Fixed| {
            let is_faster = push.abs() > limit && (push - speed).signum() == push.signum();
            pushable.scaled(SLIDE_ACCELERATION) * if is_faster { push.signum() } else { 0 }
        };
        let gain = FixedVec2::new(handed(pushing.x, own.x), handed(pushing.y, own.y));
        let top_speed = Fixed::from_raw(game.type_of(id).speed) * pushable.scale;
        (pushing - gain, (own + gain).limited(top_speed))
    } else {
        (pushing.limited(limit), pushing.limited(limit))
    };
    game[pusher].momentum.set_xy(pushing);
    game[id].momentum.set_xy(own);
    game[id].target = Some(pusher);
    // A gargoyle's sound is of scraping the ground.
    if game[id].kind != types::GARGOYLE || game[id].is_grounded() {
        play_active_sound(game, id);
    }
}

/// A pushable or a monitor that falls on a standing player crushes them, unless they pushed it.
pub(super) fn crush_player(game: &mut Game, id: ObjectId, body: ObjectId) {
    let (weight, victim) = (&game[id], &game[body]);
    let lands_on_it = if weight.is_flipped() {
        (victim.position.z..victim.top()).contains(&(weight.top() + weight.momentum.z))
    } else {
        let next = weight.position.z + weight.momentum.z;
        victim.position.z < next && next <= victim.top()
    };
    if lands_on_it
        && victim.is_grounded()
        && !weight.is_grounded()
        && weight.flags.contains(ObjectFlags::SOLID)
        && weight.flags.intersects(ObjectFlags::MONITOR | ObjectFlags::PUSHABLE)
    {
        let source = weight.target.filter(|&pusher| game.world.contains(pusher));
        if source != Some(body) {
            let damage = Damage { source, kind: damage_types::CRUSHED, ..Damage::by(id) };
            objects::damage_object(game, body, damage);
        }
        game[id].momentum.z = -game[id].momentum.z / 2;
    }
}

/// Takes along the players and pushables that stand on a pushable which is about to move.
#[doc(alias = "PIT_PushableMoved")]
pub(super) fn carry_riders(game: &mut Game, id: ObjectId) {
    if game[id].momentum.xy().is_zero() {
        return;
    }
    for_each_in_cells(game, game[id].bounds(), |game, rider| {
        if rider == id || !is_riding(&game[rider], &game[id]) {
            return;
        }
        if game[rider].player.is_some() {
            let probe = game.probe.clone();
            try_move_by(game, rider, game[id].momentum.xy());
            game.probe = probe;
            game[rider].momentum.z = game[id].momentum.z;
        } else if game[rider].flags.contains(ObjectFlags::PUSHABLE) {
            game[rider].momentum = game[id].momentum;
        }
    });
}

fn is_riding(rider: &Object, mount: &Object) -> bool {
    let gap = match mount.is_flipped() {
        true => mount.position.z - rider.top(),
        false => rider.position.z - mount.top(),
    };
    gap == mount.scale && rider.bounds().overlaps(mount.bounds())
}
