//! Trying to move an object horizontally, in steps.

use engine_core::level::SectorEffects;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectFlags, ObjectId, Status};

use super::check_position::{check_position, refresh_opening, store_opening};
use super::contact::contacts;
use super::pushing::carry_riders;
use super::slopes::land_on_slope;
use crate::definitions::types;
use crate::state::Pose;
use crate::{Game, objects};

/// The highest step that an object of scale 1 takes, in units.
pub(crate) const STEP_HEIGHT: i32 = 24;

/// The longest step of an object of scale 1, in units on each axis.
const LONGEST_STRIDE: i32 = 16;

const SCENERY_STRIDE: Fixed = Fixed::from_int(32);
/// The most strides in a tic, not counting the last of each move.
const MAX_STRIDES: u32 = 250_000;

/// Bounds the work of moving a tiny object.
const SHORTEST_STRIDE: Fixed = Fixed::from_raw(655);

/// Whether a move may end with the object hanging over a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ledges {
    /// It may.
    Cross,
    /// It fails at a drop of more than a step, as a walking enemy does.
    Avoid,
}

/// Moves an object to `goal` if it fits all the way there, stepping up and down as it goes.
///
/// A failed try leaves x and y alone, but keeps the height that its earlier steps climbed.
#[doc(alias = "P_TryMove")]
pub(crate) fn try_move(game: &mut Game, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let was_grounded = game[id].is_grounded();
    if !fits_all_the_way(game, id, goal, ledges) {
        return false;
    }
    if game[id].flags.contains(ObjectFlags::PUSHABLE) {
        carry_riders(game, id);
    }
    store_opening(game, id);
    find_footing(game, id, was_grounded);
    arrive(game, id, goal);
    true
}

/// Whether a plain object of this one's size could move to `goal`.
#[doc(alias = "P_CheckMove")]
pub(crate) fn could_move(game: &mut Game, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let Some(scout) = objects::spawn_from(game, id, FixedVec3::ZERO, types::RAY) else {
        return false;
    };
    (game[scout].radius, game[scout].height) = (game[id].radius, game[id].height);
    let fits = fits_all_the_way(game, scout, goal, ledges);
    objects::remove_object(game, scout);
    fits
}

fn fits_all_the_way(game: &mut Game, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let object = &game[id];
    let longest =
        object.radius.max(object.scale).min(object.scaled(LONGEST_STRIDE)).max(SHORTEST_STRIDE);
    let mut point = object.xy();
    game.probe.has_room = false;
    loop {
        let is_ghostly = |game: &Game| game[id].flags.contains(ObjectFlags::NO_CLIP);
        point = if is_ghostly(game) { goal } else { point + (goal - point).limited(longest) };
        if !check_position(game, id, point) || !(is_ghostly(game) || fit(game, id, goal, ledges)) {
            return false;
        }
        if point == goal {
            return true;
        }
        point = next_start(game, id, point, goal);
    }
}

/// Where a move's next stride starts: at `point`, unless the tic has no strides left. An object with
/// no radius takes one for each unit, so a crowd of fast ones could stall the game.
fn next_start(game: &mut Game, id: ObjectId, point: FixedVec2, goal: FixedVec2) -> FixedVec2 {
    game.scratch.strides = game.scratch.strides.saturating_add(1);
    if game.scratch.strides <= MAX_STRIDES || game[id].player.is_some() {
        return point;
    }
    game.report_over_budget("too many objects move far, so some pass through walls".into());
    goal
}

/// The plainer try of scenery and rings, which never changes their height.
#[doc(alias = "P_SceneryTryMove")]
pub(super) fn scenery_try_move(game: &mut Game, id: ObjectId, goal: FixedVec2) -> bool {
    let mut point = game[id].xy();
    loop {
        point += (goal - point).limited(SCENERY_STRIDE);
        if !check_position(game, id, point) {
            return false;
        }
        let (object, opening) = (&game[id], &game.probe.opening);
        let fits = opening.height() >= object.height
            && opening.ceiling.height - object.position.z >= object.height
            && opening.floor.height - object.position.z <= Fixed::from(STEP_HEIGHT);
        if !fits && !object.flags.contains(ObjectFlags::NO_CLIP) {
            return false;
        }
        if point == goal {
            break;
        }
        point = next_start(game, id, point, goal);
    }
    store_opening(game, id);
    arrive(game, id, goal);
    true
}

fn arrive(game: &mut Game, id: ObjectId, goal: FixedVec2) {
    let is_on_plane = game.probe.floor_object.is_none();
    game[id].status.set(Status::ON_GROUND, is_on_plane);
    game.world.place(id, goal);
}

/// [`try_move`] by an offset, over any ledge.
pub(crate) fn try_move_by(game: &mut Game, id: ObjectId, offset: FixedVec2) -> bool {
    let goal = game[id].xy() + offset;
    try_move(game, id, goal, Ledges::Cross)
}

/// Puts an object at `position` whatever is there, and finds its floor and ceiling.
#[doc(alias = "P_MoveOrigin")]
pub(crate) fn teleport(game: &mut Game, id: ObjectId, position: FixedVec3) {
    game[id].position.z = position.z;
    game.world.place(id, position.xy());
    refresh_opening(game, id);
}

/// [`teleport`], without being drawn on the way.
#[doc(alias = "P_SetOrigin")]
pub(crate) fn set_origin(game: &mut Game, id: ObjectId, position: FixedVec3) {
    teleport(game, id, position);
    game[id].previous.0 = game[id].position;
}

/// Fits the object into the opening that the latest probe found.
fn fit(game: &mut Game, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let step = step_height(game, id, goal);
    if !fits_gap(game, id, game.probe.opening.height()) {
        game.probe.hit_object = game.probe.floor_object.or(game.probe.hit_object);
        return false;
    }
    game.probe.has_room = true;
    let crosses = ledges == Ledges::Cross || game.behaviour(id).movement.skims_water;
    take_step(game, id, step) && (crosses || !is_at_ledge(game, &game[id], step))
}

fn find_footing(game: &mut Game, id: ObjectId, was_grounded: bool) {
    if game[id].flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        game[id].slope = None;
        return;
    }
    if !game[id].reaches_ground() {
        return;
    }
    let slope = game.probe.ground(&game[id]).slope;
    if let Some(slope) = slope.filter(|_| !was_grounded) {
        land_on_slope(game, id, slope);
    }
    let object = &mut game[id];
    if !object.rise().is_positive() {
        object.slope = slope;
        if !was_grounded && object.momentum.z.is_zero() {
            (game.behaviour(id).movement.land)(game, id, true);
        }
    }
}

fn take_step(game: &mut Game, id: ObjectId, step: Fixed) -> bool {
    let (floor, ceiling) = (game.probe.opening.floor, game.probe.opening.ceiling);
    let object = &mut game[id];
    let (z, top) = (object.position.z, object.top());
    let (to_floor, distance) = if z < floor.height {
        (true, floor.height - z)
    } else if top > ceiling.height {
        (false, top - ceiling.height)
    } else if top == object.ceiling && ceiling.height > top && ceiling.height - top <= step {
        (false, Fixed::ZERO)
    } else if z == object.floor && floor.height < z && z - floor.height <= step {
        (true, Fixed::ZERO)
    } else {
        return true;
    };
    if distance > step {
        return false;
    }

    if to_floor {
        (object.floor, object.floor_fof) = (floor.height, floor.fof);
        object.position.z = floor.height;
    } else {
        (object.ceiling, object.ceiling_fof) = (ceiling.height, ceiling.fof);
        object.position.z = ceiling.height - object.height;
    }
    object.status.insert(Status::JUST_STEPPED);
    true
}

fn is_at_ledge(game: &Game, object: &Object, step: Fixed) -> bool {
    let opening = &game.probe.opening;
    let drop = if object.is_flipped() {
        opening.ceiling_drop_off - opening.ceiling.height
    } else {
        opening.floor.height - opening.drop_off
    };
    drop > step && !object.flags.contains(ObjectFlags::FLOAT) && game.probe.floor_object.is_none()
}

/// Whether an object may enter a gap of this height. A player needs room to stand, unless curled up.
pub(super) fn fits_gap(game: &mut Game, id: ObjectId, gap: Fixed) -> bool {
    gap >= game[id].height
        && game[id].player.is_none_or(|player| {
            gap >= objects::standing_height(game, player) || objects::fits_spin_gaps(game, player)
        })
}

/// The highest step that an object takes on its way to `goal`.
fn step_height(game: &mut Game, id: ObjectId, goal: FixedVec2) -> Fixed {
    const RULES: SectorEffects = SectorEffects::DOUBLE_STEP_UP.union(SectorEffects::NO_STEP_DOWN);
    let obeys_sectors = game[id].player.is_some() || game[id].flags.contains(ObjectFlags::PUSHABLE);
    let ahead = obeys_sectors.then(|| game.world.sector_near(id, goal));
    let (level, object) = (&game.world.level, &game[id]);
    let mut rules = ahead.map_or(SectorEffects::empty(), |sector| level.sectors[sector].effects);
    if let Some(player) = object.player {
        if game[player].pose == Pose::Spring && object.rise() > object.scale {
            return Fixed::ZERO;
        }
        let here = contacts(game, id, |sector| sector.effects.intersects(RULES));
        rules.extend(here.iter().map(|contact| level.sectors[contact.sector].effects));
    }
    if rules.contains(SectorEffects::NO_STEP_DOWN) || game.behaviour(id).movement.skims_water {
        Fixed::ZERO
    } else if rules.contains(SectorEffects::DOUBLE_STEP_UP) {
        object.scaled(2 * STEP_HEIGHT)
    } else {
        object.scaled(STEP_HEIGHT)
    }
}
