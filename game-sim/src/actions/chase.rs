//! Looking for a player, and walking after one in eight directions as Doom's monsters do.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId};

use crate::physics::Ledges;
use crate::{Game, objects, physics};

/// The direction of an object that is not walking.
const NOWHERE: i32 = -1;

/// A player this near is noticed even from behind, in units.
const EARSHOT: i32 = 64;

/// A walker does not follow an axis on which its target is this near, in units.
const NEAR_ENOUGH: Fixed = Fixed::from_int(10);

/// Each axis of a diagonal step of length 1.
const DIAGONAL: Fixed = Fixed::from_raw(46_341);

fn angle_of(direction: i32) -> Angle {
    Angle::from_raw((direction as u32) << 29)
}

fn unit_step(direction: i32) -> FixedVec2 {
    let step = FixedVec2::polar(angle_of(direction), Fixed::ONE);
    let even = |part: Fixed| if direction % 2 == 0 { part } else { DIAGONAL * part.raw().signum() };
    FixedVec2::new(even(step.x), even(step.y))
}

/// The first living player that an object can see within `range`, if that is positive.
pub(crate) fn look_for_player(
    game: &Game,
    id: ObjectId,
    range: Fixed,
    all_round: bool,
) -> Option<ObjectId> {
    let looker = &game[id];
    game.player_ids().map(|player| game[player].object).find(|&body| {
        let offset = game[body].position - looker.position;
        let distance = offset.xy().approx_length();
        let bearing = offset.xy().angle() - looker.angle;
        let is_behind = bearing > Angle::DEG_90 && bearing < Angle::DEG_270;
        let in_range = !range.is_positive() || offset.approx_length() <= range;
        game[body].is_alive()
            && in_range
            && (all_round || !is_behind || distance <= looker.scaled(EARSHOT))
            && game.world.can_see(id, body)
    })
}

/// An object's target, if that can still be hurt. Otherwise it looks for another, or sleeps.
pub(super) fn keep_prey(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let prey =
        objects::target_of(game, id).filter(|&id| game[id].flags.contains(ObjectFlags::SHOOTABLE));
    if prey.is_none() {
        game[id].target = look_for_player(game, id, Fixed::ZERO, true);
        if game[id].target.is_none() {
            objects::show_state(game, id, game.type_of(id).spawn_state);
        }
    }
    prey
}

/// Turns an eighth of a turn towards the direction of walking.
pub(super) fn turn_to_walk(game: &mut Game, id: ObjectId) {
    let walker = &mut game[id];
    if walker.move_direction != NOWHERE {
        let facing = (walker.angle.raw() >> 29) as i32;
        let error = (angle_of(facing) - angle_of(walker.move_direction)).signed();
        walker.angle = angle_of(facing - error.signum());
    }
}

/// Takes one step after `prey`.
pub(super) fn walk_after(game: &mut Game, id: ObjectId, prey: ObjectId) {
    game[id].move_count = game[id].move_count.saturating_sub(1);
    if game[id].move_count < 0 || !step(game, id, game[id].move_direction) {
        choose_direction(game, id, prey);
    }
}

/// Takes one step in the best direction that is open, and means to keep to it for a while.
#[doc(alias = "P_NewChaseDir")]
pub(crate) fn choose_direction(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let directions = directions_to_try(game, id, prey);
    let found = directions.into_iter().find(|&direction| step(game, id, direction));
    game[id].move_direction = found.unwrap_or(NOWHERE);
    game[id].move_count = i32::from(game.world.random.byte() & 15);
}

fn step(game: &mut Game, id: ObjectId, direction: i32) -> bool {
    step_at(game, id, direction, game.type_of(id).speed)
}

/// Tries one step of `speed` units.
pub(crate) fn step_at(game: &mut Game, id: ObjectId, direction: i32, speed: i32) -> bool {
    let goal = game[id].xy() + unit_step(direction) * game[id].scaled(speed);
    direction != NOWHERE && physics::try_move(game, id, goal, Ledges::Avoid)
}

/// Towards the prey, then straight on, then any way at all, and only last back.
fn directions_to_try(game: &mut Game, id: ObjectId, prey: ObjectId) -> Vec<i32> {
    let (offset, old) = (game[prey].xy() - game[id].xy(), game[id].move_direction);
    let back = if old == NOWHERE { NOWHERE } else { (old + 4) & 7 };
    let along = |distance: Fixed, forwards: i32| {
        (distance.abs() > NEAR_ENOUGH).then_some(if distance.is_positive() {
            forwards
        } else {
            forwards + 4
        })
    };
    let mut axes = [along(offset.x, 0), along(offset.y, 2)];
    let diagonal = axes[0].zip(axes[1]).map(|(x, y)| if y - x == 6 { 7 } else { (x + y) / 2 });
    let random = &mut game.world.random;
    if random.chance(Fixed::ONE * 25 / 32) || offset.y.abs() > offset.x.abs() {
        axes.reverse();
    }
    let clockwise = random.chance(Fixed::HALF);
    let all = (0..8).map(|direction| if clockwise { 7 - direction } else { direction });
    let preferred = [diagonal, axes[0], axes[1], Some(old)].into_iter().flatten();
    preferred.chain(all).filter(|&direction| direction != back).chain([back]).collect()
}
