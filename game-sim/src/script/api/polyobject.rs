//! The fields and methods of a polyobject.

use engine_core::level::{Face, PolyobjectFlags, PolyobjectId};

use super::prelude::*;
use crate::specials;
use crate::state::thinkers::polyobjects::Turns;

parts! {
    LinesOf(PolyobjectId) => PolyobjectLines;
    VerticesOf(PolyobjectId) => PolyobjectVertices;
}

pub(super) static POLYOBJECT: Class = Class {
    name: "polyobj_t",
    fields: fields! { |game, id: PolyobjectId|
        "#" => id.0;
        "id" => game.world.level.polyobjects[id].number;
        "parent" => {
            let polyobjects = &game.world.level.polyobjects;
            polyobjects[id].parent.map_or(-1, |parent| polyobjects[parent].number)
        }, |number: i32| {
            let level = &mut game.world.level;
            level.polyobjects[id].parent = level.polyobject_numbered(number).filter(|it| !level.polyobject_family(id).contains(it));
        };
        "lines" => LinesOf(id);
        "vertices" => VerticesOf(id);
        "damage" => if game.world.level.polyobjects[id].crushes { 3 } else { 0 };
        "thrust" => thrust(game, id);
        "sector" => game.world.level.polyobjects[id].inner_sector;
        "angle" => game.world.level.polyobjects[id].angle;
        "flags" => game.world.level.polyobjects[id].flags.bits(),
            |bits: u32| game.world.level.polyobjects[id].flags = PolyobjectFlags::from_bits_retain(bits);
        "triggertag" => game.world.level.polyobjects[id].trigger_tag;
        "translucency" => game.world.level.polyobjects[id].translucency,
            |tenths: i32| game.world.level.polyobjects[id].translucency = tenths.clamp(0, 10) as u8;
    },
    methods: functions! { |game| Reads;
        pointInside(polyobj: PolyobjectId, x: Fixed, y: Fixed) => {
            let (level, point) = (&game.world.level, FixedVec2::new(x, y));
            level.polyobjects[polyobj].lines.iter().all(|&line| level.face_towards(line, point) == Face::Back)
        };
        mobjTouching(polyobj: PolyobjectId, mobj: ObjectId) => {
            let level = &game.world.level;
            level.polyobjects[polyobj].lines.iter().any(|&line| level.box_crosses(game[mobj].bounds(), line))
        };
        mobjInside(polyobj: PolyobjectId, mobj: ObjectId) =>
            game.world.level.box_in_polyobject(game[mobj].bounds(), &game.world.level.polyobjects[polyobj]);
        moveXY(polyobj: PolyobjectId, x: Fixed, y: Fixed, checkmobjs: Option<bool>) => {
            require(game, Access::Changes)?;
            slide(game, polyobj, FixedVec2::new(x, y), checkmobjs.unwrap_or(true))
        };
        rotate(
            polyobj: PolyobjectId, turn: Angle, turnplayers: Option<bool>, turnothers: Option<bool>,
            checkmobjs: Option<bool>
        ) => {
            require(game, Access::Changes)?;
            let turns = Turns { players: turnplayers.unwrap_or(true), others: turnothers.unwrap_or(true) };
            spin(game, polyobj, turn, checkmobjs.unwrap_or(true).then_some(turns))
        };
    },
    ..Class::PLAIN
};

fn thrust(game: &Game, id: PolyobjectId) -> Fixed {
    game.specials.polyobject_thrusts.get(&id).copied().unwrap_or(Fixed::ONE)
}

/// Says whether it moved, which it always does if it `minds_objects` not at all.
fn slide(game: &mut Game, id: PolyobjectId, step: FixedVec2, minds_objects: bool) -> bool {
    if minds_objects {
        return specials::slide_polyobject(game, id, step, thrust(game, id));
    }
    game.world.level.move_polyobject(id, step);
    game.world.relink_polyobject(id);
    true
}

/// The same for a turn. With no `turns`, objects are left alone.
fn spin(game: &mut Game, id: PolyobjectId, turn: Angle, turns: Option<Turns>) -> bool {
    if let Some(turns) = turns {
        return specials::spin_polyobject(game, id, turn, thrust(game, id), turns);
    }
    game.world.level.turn_polyobject(id, turn);
    game.world.relink_polyobject(id);
    true
}
