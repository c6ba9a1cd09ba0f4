//! Walking in eight directions, as Doom's monsters do.

use engine_core::level::{FofFlags, LevelType};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use crate::definitions::types;
use crate::physics::Ledges;
use crate::{Game, objects, physics};

/// The direction of an object that is not walking. The others are eighths of a turn from east.
const NOWHERE: i32 = -1;
const EAST: i32 = 0;
const NORTH: i32 = 2;
const SOUTH_EAST: i32 = 7;

/// A walker does not follow an axis on which its target is this near, in units.
const NEAR_ENOUGH: i32 = 10;

/// How far a flier climbs or sinks in place of a step that its height prevents, in units.
const FLOAT_SPEED: i32 = 4;

/// Each axis of a diagonal step of length 1.
const DIAGONAL: Fixed = Fixed::from_raw(46_341);

/// The chance of trying north or south first, although the prey is further east or west.
const SIDESTEP_CHANCE: Fixed = Fixed::from_raw(25 << 11);

fn angle_of(direction: i32) -> Angle {
    Angle::from_raw((direction as u32) << 29)
}

fn opposite(direction: i32) -> i32 {
    direction ^ 4
}

/// The direction in which an object walks, if it does.
fn direction_of(game: &Game, id: ObjectId) -> Option<i32> {
    Some(game[id].move_direction).filter(|direction| (0..8).contains(direction))
}

fn unit_step(direction: i32) -> FixedVec2 {
    let step = FixedVec2::polar(angle_of(direction), Fixed::ONE);
    let even = |part: Fixed| if direction % 2 == 0 { part } else { DIAGONAL * part.raw().signum() };
    FixedVec2::new(even(step.x), even(step.y))
}

/// Whether an object moves along x only.
pub(crate) fn is_in_two_d(game: &Game, id: ObjectId) -> bool {
    game.level_is(LevelType::TWO_D) || game[id].modes.contains(Modes::TWO_D)
}

/// Turns an eighth of a turn towards the direction of walking.
pub(crate) fn turn_to_walk(game: &mut Game, id: ObjectId) {
    if let Some(direction) = direction_of(game, id) {
        let facing = (game[id].angle.raw() >> 29) as i32;
        let error = (angle_of(facing) - angle_of(direction)).signed();
        game[id].angle = angle_of(facing - error.signum());
    }
}

/// Takes one step at the type's speed, in a new direction if the old one is used up or blocked.
pub(crate) fn walk_on(game: &mut Game, id: ObjectId) {
    game[id].move_count = game[id].move_count.wrapping_sub(1);
    if game[id].move_count < 0 || !step(game, id, game.type_of(id).speed) {
        choose_direction(game, id);
    }
}

/// Tries one step of `speed` units in the direction of walking. The object may be gone afterwards.
#[doc(alias = "P_Move")]
pub(crate) fn step(game: &mut Game, id: ObjectId, speed: i32) -> bool {
    let Some(direction) = direction_of(game, id).filter(|_| game[id].health != 0) else {
        return false;
    };
    let (unit, walker) = (unit_step(direction), &game[id]);
    let y = if is_in_two_d(game, id) { Fixed::ZERO } else { unit.y };
    let goal = walker.xy() + FixedVec2::new(unit.x * speed, y * speed) * walker.scale;
    if walker.kind == types::SKIM && !has_water_below(game, id, goal) {
        return false;
    }
    let has_moved = physics::try_move(game, id, goal, Ledges::Avoid);
    let Some(walker) = game.state.world.get_mut(id) else { return false };
    if has_moved {
        walker.modes.remove(Modes::IN_FLOAT);
    }
    has_moved || float_to_gap(game, id)
}

fn has_water_below(game: &mut Game, id: ObjectId, point: FixedVec2) -> bool {
    let (sector, level) = (game.world.locate(point).1, &game.world.level);
    level.fofs_in(sector).any(|(_, fof)| {
        fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE)
            && (game[id].floor..=game[id].position.z)
                .contains(&level.sectors[fof.control].ceiling.height)
    })
}

/// Moves a flier towards the height of the gap that it has just failed to enter, if it would fit.
fn float_to_gap(game: &mut Game, id: ObjectId) -> bool {
    let floats = game[id].flags.contains(ObjectFlags::FLOAT) && game.probe.has_room;
    if floats {
        let floor = game.probe.opening.floor.height;
        let flier = &mut game[id];
        let speed = if flier.position.z < floor { FLOAT_SPEED } else { -FLOAT_SPEED };
        flier.position.z += flier.scaled(speed);
        if flier.kind == types::JETJAW && flier.top() > flier.water_top {
            flier.position.z = flier.water_top - flier.height;
        }
        flier.modes.insert(Modes::IN_FLOAT);
    }
    floats
}

/// Takes one step after the target in the best direction that is open: towards it, then straight
/// on, then any way at all, and only last back. Without an object or a target, it does nothing.
#[doc(alias = "P_NewChaseDir")]
pub(crate) fn choose_direction(game: &mut Game, id: ObjectId) {
    let Some(prey) = game.world.get(id).and_then(|_| objects::target_of(game, id)) else { return };
    let (offset, margin) = (game[prey].xy() - game[id].xy(), game[id].scaled(NEAR_ENOUGH));
    let along = |distance: Fixed, forwards: i32| {
        (distance.abs() > margin).then_some(if distance.is_positive() {
            forwards
        } else {
            opposite(forwards)
        })
    };
    let (x, y) = (along(offset.x, EAST), along(offset.y, NORTH));
    let diagonal = x.zip(y).map(|(x, y)| if y - x == 6 { SOUTH_EAST } else { (x + y) / 2 });
    let ahead = direction_of(game, id);
    let back = ahead.map(opposite);
    let try_any = |game: &mut Game, directions: &[Option<i32>]| {
        let mut forwards = directions.iter().filter(|&&it| it != back).flatten();
        forwards.any(|&direction| set_off(game, id, direction))
    };

    if try_any(game, &[diagonal]) {
        return;
    }
    let y_first = game.world.random.chance(SIDESTEP_CHANCE) || offset.y.abs() > offset.x.abs();
    if try_any(game, &if y_first { [y, x, ahead] } else { [x, y, ahead] }) {
        return;
    }
    let mut all = [0, 1, 2, 3, 4, 5, 6, 7].map(Some);
    if !game.world.random.chance(Fixed::HALF) {
        all.reverse();
    }
    if !try_any(game, &all) && !back.is_some_and(|back| set_off(game, id, back)) {
        game[id].move_direction = NOWHERE;
    }
}

/// Tries a step, and means to keep to its direction for a while. Says whether the choice is over.
fn set_off(game: &mut Game, id: ObjectId, direction: i32) -> bool {
    game[id].move_direction = direction;
    let has_moved = step(game, id, game.type_of(id).speed);
    if has_moved {
        game[id].move_count = i32::from(game.world.random.byte() & 15);
    }
    has_moved || !game.world.contains(id)
}
