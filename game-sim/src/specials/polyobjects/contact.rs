//! Moving a polyobject among objects: it pushes those in its way, and carries those on top.

use engine_core::level::{Level, LineId, Polyobject, PolyobjectFlags, PolyobjectId, SectorFlags};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectFlags, ObjectId, PlayerId, Slab};
use smallvec::SmallVec;

use crate::specials::surfaces::scroll::CARRY_RATIO;
use crate::state::Conveyance;
use crate::state::thinkers::polyobjects::Turns;
use crate::{Game, objects, physics};

/// The share of a step that a rolling player gains, in place of what friction would take.
const ROLLING_GRIP: Fixed = Fixed::from_raw(5184);

/// Slides and turns are numbered apart: each has its count, and the number that it starts from.
const SLIDE_MARKS: (usize, i32) = (0, 0);
const TURN_MARKS: (usize, i32) = (1, 10_000);

impl Turns {
    pub fn from_options(options: i32) -> Self {
        Self { players: options & 2 != 0, others: options & 1 == 0 }
    }
}

fn slab(level: &Level, polyobject: &Polyobject) -> Slab {
    let inner = &level.sectors[polyobject.inner_sector];
    Slab { bottom: inner.floor.height, top: inner.ceiling.height }
}

fn is_loose(object: &Object) -> bool {
    !object.flags.intersects(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP)
}

fn stands_on(level: &Level, object: &Object, polyobject: &Polyobject) -> bool {
    let slab = slab(level, polyobject);
    let is_level = if object.is_flipped() {
        object.top() == slab.bottom
    } else {
        object.position.z == slab.top
    };
    is_level && level.box_in_polyobject(object.bounds(), polyobject)
}

/// Says whether it moved. `thrust` is how hard it pushes.
pub(crate) fn slide_polyobject(
    game: &mut Game,
    id: PolyobjectId,
    step: FixedVec2,
    thrust: Fixed,
) -> bool {
    game.world.level.move_polyobject(id, step);
    if !clear_the_way(game, id, thrust) {
        game.world.level.move_polyobject(id, -step);
        return false;
    }
    riders(game, id, SLIDE_MARKS).into_iter().for_each(|rider| carry_rider(game, rider, step));
    game.world.relink_polyobject(id);
    true
}

/// Says whether it turned.
pub(crate) fn spin_polyobject(
    game: &mut Game,
    id: PolyobjectId,
    turn: Angle,
    thrust: Fixed,
    turns: Turns,
) -> bool {
    let Polyobject { pivot, angle, .. } = game.world.level.polyobjects[id];
    game.world.level.turn_polyobject(id, turn);
    if !clear_the_way(game, id, thrust) {
        game.world.level.turn_polyobject(id, -turn);
        return false;
    }
    // The outline turns in whole steps of the sine table, so its riders do too.
    let seen_turn = Angle::from_step((angle + turn).step().wrapping_sub(angle.step()));
    for rider in riders(game, id, TURN_MARKS) {
        let offset = game[rider].xy() - pivot;
        carry_rider(game, rider, offset.rotated(seen_turn) - offset);
        match game[rider].player {
            Some(player) if turns.players => {
                game[rider].angle += turn;
                let view = game[player].camera.heading;
                objects::turn_controls(game, player, view + turn);
            }
            None if turns.others => game[rider].angle += turn,
            _ => {}
        }
    }
    game.world.relink_polyobject(id);
    true
}

/// Pushes objects off each line. Fails if the polyobject gives way to one of them.
fn clear_the_way(game: &mut Game, id: PolyobjectId, thrust: Fixed) -> bool {
    game.specials.polyobject_thrusts.insert(id, thrust);
    let polyobject = &game.world.level.polyobjects[id];
    let (flags, crushes, slab) =
        (polyobject.flags, polyobject.crushes, slab(&game.world.level, polyobject));
    let lines = if flags.intersects(PolyobjectFlags::SOLID) { polyobject.lines.len() } else { 0 };
    let mut is_clear = true;
    for index in 0..lines {
        let line = game.world.level.polyobjects[id].lines[index];
        for cell in game.world.cells_under(game.world.level.lines[line].bounds).by_row() {
            let is_in_the_way = |&id: &ObjectId| {
                is_loose(&game[id])
                    && slab.overlaps(&game[id])
                    && game.world.level.box_crosses(game[id].bounds(), line)
            };
            for object in Vec::from_iter(game.world.objects_in(cell).filter(is_in_the_way)) {
                if flags.contains(PolyobjectFlags::STOPPED_BY_PUSHABLES)
                    && game[object].flags.contains(ObjectFlags::PUSHABLE)
                {
                    is_clear = false;
                } else {
                    push_off(game, object, line, thrust, crushes);
                }
                brush(game, object, id);
            }
        }
    }
    is_clear
}

/// A polyobject's sides can have its sector's effects on a player.
fn brush(game: &mut Game, object: ObjectId, id: PolyobjectId) {
    let (level, body) = (&game.world.level, &game[object]);
    let (flags, sector) = (level.polyobjects[id].flags, level.polyobjects[id].inner_sector);
    if let Some(player) = body.player
        && level.sectors[sector].flags.contains(SectorFlags::EFFECTS_ON_EDGE)
        && !flags.contains(PolyobjectFlags::NO_EFFECTS)
    {
        (game.content.tables.touch_sector)(game, player, sector);
    }
}

fn push_off(game: &mut Game, id: ObjectId, line: LineId, thrust: Fixed, crushes: bool) {
    let level = &game.world.level;
    let outward = level.lines[line].delta.angle() - Angle::DEG_90;
    let push = FixedVec2::polar(outward, thrust);
    let clear =
        level.foot_on_line(line, game[id].xy()) + FixedVec2::polar(outward, game[id].radius) + push;
    game[id].thrust(outward, thrust);
    game.world.place(id, clear);
    if crushes && game[id].flags.contains(ObjectFlags::SHOOTABLE) {
        // It takes the room of the place that it is pushed towards, which may be too little.
        physics::check_position(game, id, clear + push);
        physics::store_opening(game, id);
    }
}

/// SRB2 marks each object near a polyobject with the number of the move, in the field that says
/// which player an enemy last looked for. The enemies' random draws depend on that.
fn riders(game: &mut Game, id: PolyobjectId, (series, first): (usize, i32)) -> Vec<ObjectId> {
    let count = &mut game.specials.polyobject_moves[series];
    *count = count.wrapping_add(1);
    let (mark, mut riders) = (count.wrapping_add(first), Vec::new());
    if !game.world.level.polyobjects[id].flags.intersects(PolyobjectFlags::SOLID) {
        return riders;
    }
    let near =
        game.world.polyobject_cells(id).by_row().flat_map(|cell| game.world.objects_in(cell));
    for object_id in SmallVec::<[_; 16]>::from_iter(near) {
        let (level, object) = game.world.level_and(object_id);
        let is_new = std::mem::replace(&mut object.last_look, mark) != mark;
        if is_new && is_loose(object) && stands_on(level, object, &level.polyobjects[id]) {
            riders.push(object_id);
        }
    }
    riders
}

fn carry_rider(game: &mut Game, id: ObjectId, step: FixedVec2) {
    match game.world.get(id).map(|object| object.player) {
        Some(Some(player)) => carry_player(game, player, step),
        Some(None) => drop(physics::try_move_by(game, id, step)),
        None => {}
    }
}

/// A player is carried by momentum, so that jumping off keeps the polyobject's speed.
fn carry_player(game: &mut Game, id: PlayerId, step: FixedVec2) {
    let (player, body) = game.parts(id);
    let kept = step * (Fixed::ONE - CARRY_RATIO);
    let (change, conveyed) = match player.conveyance {
        Conveyance::Polyobject => (kept, player.conveyed + kept),
        Conveyance::PolyobjectLastTic => (kept - player.conveyed, kept),
        _ => (FixedVec2::ZERO, kept),
    };
    let grip = step * (Fixed::ONE - body.friction);
    let grip = if player.is_coasting() { grip * ROLLING_GRIP } else { grip };
    body.momentum += (change + grip).extend(Fixed::ZERO);
    (player.conveyed, player.conveyance) = (conveyed, Conveyance::Polyobject);
}
