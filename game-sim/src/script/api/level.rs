//! The fields of things, lines, vertices and subsectors.

use engine_core::level::{
    FofId, LineId, PolyobjectId, SectorId, SideId, SlopeId, SubsectorId, ThingId, VertexId,
};

use super::iterators::Helper;
use super::prelude::*;
use super::tags::TagsOf;

handles! {
    ThingId => Thing, SectorId => Sector, SubsectorId => Subsector, LineId => Line, SideId => Side,
    VertexId => Vertex, FofId => Fof, SlopeId => Slope, PolyobjectId => Polyobject,
}

parts! {
    ThingArgs(ThingId) => ThingArgs;
    ThingStrings(ThingId) => ThingStrings;
    LineArgs(LineId) => LineArgs;
    LineStrings(LineId) => LineStrings;
    LinesOf(SectorId) => SectorLines;
    SidesOf(LineId) => LineSides;
}

/// Which of three kinds, and an index.
#[derive(Clone, Copy)]
pub(in crate::script) struct OneOfThree(pub u32, pub u32);

impl Keyed for OneOfThree {
    fn key(self) -> Key {
        (self.1 * 3 + self.0).key()
    }

    fn from_key(key: Key) -> Self {
        let packed = u32::from_key(key);
        Self(packed % 3, packed / 3)
    }
}

pub(super) static THING: Class = Class {
    name: "mapthing_t",
    unknown_fields: UnknownFields::AreErrors,
    fields: fields! { |game, id: ThingId|
        "#" => id.0;
        "x" => game.world.level.things[id].position.x.to_int(),
            |x: i16| game.world.level.things[id].position.x = Fixed::from_int(x.into());
        "y" => game.world.level.things[id].position.y.to_int(),
            |y: i16| game.world.level.things[id].position.y = Fixed::from_int(y.into());
        "z" = game.world.level.things[id].height;
        "angle" = game.world.level.things[id].angle;
        "pitch" = game.world.level.things[id].pitch;
        "roll" = game.world.level.things[id].roll;
        "type" = game.world.level.things[id].kind;
        "options" = game.world.level.things[id].flags;
        "extrainfo" = game.world.level.things[id].parameter;
        "scale" = game.world.level.things[id].scale;
        "spritexscale" = game.world.level.things[id].sprite_scale.x;
        "spriteyscale" = game.world.level.things[id].sprite_scale.y;
        "mobj" = game.thing_objects[id.index()];
        "tag" = game.world.level.things[id].tags.first;
        "taglist" => TagsOf(OneOfThree(2, id.0));
        "args" => ThingArgs(id);
        "stringargs" => ThingStrings(id);
    },
    ..Class::PLAIN
};

macro_rules! argument_lists {
    ($($list:ident $name:literal: $id:ty, |$level:ident, $owner:ident| $items:expr, $read:expr;)+) => {$(
        pub(super) static $list: Class = Class {
            name: $name,
            fields: fields! { |game, $owner: $id, index|
                "#" => { let $level = &game.world.level; $items.len() };
                "[]" => { let $level = &game.world.level; $read(&$items[within(game, index, $items.len())?]) };
            },
            ..Class::PLAIN
        };
    )+};
}

pub(super) fn owned(text: &Option<impl AsRef<str>>) -> Option<String> {
    text.as_ref().map(|text| text.as_ref().to_owned())
}

argument_lists! {
    THING_ARGS "mapthing.args": ThingId, |level, id| level.things[id].args, i32::clone;
    THING_STRINGS "mapthing.stringargs": ThingId, |level, id| level.things[id].strings, owned;
    LINE_ARGS "line_t.args": LineId, |level, id| level.lines[id].special.args, i32::clone;
    LINE_STRINGS "line_t.stringargs": LineId, |level, id| level.lines[id].special.strings, owned;
}

/// Unlike arguments, these give nil past their ends.
macro_rules! part_lists {
    ($($list:ident $name:literal: $id:ty, |$level:ident, $owner:ident| $items:expr, $read:expr;)+) => {$(
        pub(super) static $list: Class = Class {
            name: $name,
            fields: fields! { |game, $owner: $id, index|
                "#" => { let $level = &game.world.level; $items.len() };
                "[]" => { let $level = &game.world.level; $items.get(read::<usize>(game, index)?).map($read) };
            },
            ..Class::PLAIN
        };
    )+};
}

part_lists! {
    SECTOR_LINES "sector_t.lines": SectorId, |level, id| level.sectors[id].lines, |&line| line;
    POLYOBJECT_LINES "polyobj_t.lines": PolyobjectId, |level, id| level.polyobjects[id].lines, |&line| line;
    POLYOBJECT_VERTICES "polyobj_t.vertices": PolyobjectId, |level, id| level.polyobjects[id].vertices, |it| it.0;
    LINE_SIDES "line_t.sidenum": LineId, |level, id| [Some(level.lines[id].front), level.lines[id].back],
        |side| side.map_or(u32::MAX, |side| side.0);
}

pub(super) static SUBSECTOR: Class = Class {
    name: "subsector_t",
    fields: fields! { |game, id: SubsectorId|
        "#" => id.0;
        "sector" => game.world.level.subsectors[id].sector;
        "firstline" => game.world.level.subsectors[id].segs.start;
        "numlines" => game.world.level.subsectors[id].segs.len();
        "polyList" => Helper::PolyobjectsOfSubsector.bound_to(game, id);
    },
    ..Class::PLAIN
};

pub(super) static LINE: Class = Class {
    name: "line_t",
    fields: fields! { |game, id: LineId|
        "#" => id.0;
        "v1" => game.world.level.lines[id].start;
        "v2" => game.world.level.lines[id].end;
        "dx" => game.world.level.lines[id].delta.x;
        "dy" => game.world.level.lines[id].delta.y;
        "angle" => game.world.level.lines[id].delta.angle();
        "slopetype" => match game.world.level.lines[id].delta {
            delta if delta.x.is_zero() => "vertical",
            delta if delta.y.is_zero() => "horizontal",
            delta if delta.x.is_positive() == delta.y.is_positive() => "positive",
            _ => "negative",
        };
        "flags" => game.world.level.lines[id].flags;
        "special" => game.world.level.lines[id].special.number;
        "executordelay" => game.world.level.lines[id].special.delay;
        "alpha" => game.world.level.lines[id].alpha;
        "tag" => game.world.level.lines[id].tags.first;
        "taglist" => TagsOf(OneOfThree(1, id.0));
        "args" => LineArgs(id);
        "stringargs" => LineStrings(id);
        "text" => {
            let (level, special) = (&game.world.level, &game.world.level.lines[id].special);
            owned(&special.strings[0]).filter(|_| level.binary && matches!(special.number, 331 | 443))
        };
        "callcount" => game.specials.executors.calls_left.get(&id).copied().unwrap_or(0);
        "sidenum" => SidesOf(id);
        "polyobj" => game.world.level.lines[id].polyobject;
        "frontside" => game.world.level.lines[id].front;
        "backside" => game.world.level.lines[id].back;
        "frontsector" => game.world.level.lines[id].front_sector;
        "backsector" => game.world.level.lines[id].back_sector;
    },
    ..Class::PLAIN
};

pub(super) static VERTEX: Class = Class {
    name: "vertex_t",
    fields: fields! { |game, id: VertexId|
        "#" => id.0;
        "x" => game.world.level.vertices[id].position.x;
        "y" => game.world.level.vertices[id].position.y;
        "floorz" => game.world.level.vertices[id].floor_height.unwrap_or_default();
        "floorzset" => game.world.level.vertices[id].floor_height.is_some();
        "ceilingz" => game.world.level.vertices[id].ceiling_height.unwrap_or_default();
        "ceilingzset" => game.world.level.vertices[id].ceiling_height.is_some();
    },
    ..Class::PLAIN
};
