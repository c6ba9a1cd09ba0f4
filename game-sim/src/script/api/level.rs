//! The fields of a level's parts.

use std::hash::Hasher;

use engine_core::graphics::TextureId;
use engine_core::level::{
    Damage as SectorDamage, Fof, FofFlags, FofId, LineId, PlaneKind, PolyobjectId, SectorId,
    SideId, SlopeId, SubsectorId, Tag, Tags, ThingId, Toughness, VertexId,
};
use fnv::FnvHasher;

use super::colormaps::ColormapOf;
use super::iterators::Helper;
use super::prelude::*;
use crate::physics;
use crate::state::thinkers::planes::Squeeze;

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
    /// A slope's origin, direction or normal.
    VectorOf(OneOfThree) => Vector;
    /// The tags of a sector, a line or a thing.
    TagsOf(OneOfThree) => Tags;
}

/// Which of three kinds, and an index.
#[derive(Clone, Copy)]
pub(in crate::script) struct OneOfThree(u32, u32);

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
        "tag" => game.world.level.things[id].tags.first;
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

fn owned(text: &Option<impl AsRef<str>>) -> Option<String> {
    text.as_ref().map(|text| text.as_ref().to_owned())
}

argument_lists! {
    THING_ARGS "mapthing_t.args": ThingId, |level, id| level.things[id].args, i32::clone;
    THING_STRINGS "mapthing_t.stringargs": ThingId, |level, id| level.things[id].strings, owned;
    LINE_ARGS "line_t.args": LineId, |level, id| level.lines[id].special.args, i32::clone;
    LINE_STRINGS "line_t.stringargs": LineId, |level, id| level.lines[id].special.strings, owned;
    SECTOR_LINES "sector_t.lines": SectorId, |level, id| level.sectors[id].lines, LineId::clone;
}

/// By their `SD_` numbers, from 1.
const DAMAGES: [SectorDamage; 10] = {
    use SectorDamage::*;
    [Generic, Water, Fire, Lava, Electric, Spike, DeathPitTilt, DeathPit, Instakill, SpecialStage]
};

pub(super) static SECTOR: Class = Class {
    name: "sector_t",
    fields: fields! { |game, id: SectorId|
        "#" => id.0;
        "floorheight" => game.world.level.sectors[id].floor.height,
            |z: Fixed| move_plane(game, id, PlaneKind::Floor, z);
        "ceilingheight" => game.world.level.sectors[id].ceiling.height,
            |z: Fixed| move_plane(game, id, PlaneKind::Ceiling, z);
        "floorpic" => flat_name(game, id, PlaneKind::Floor),
            |name: String| set_flat(game, id, PlaneKind::Floor, &name);
        "ceilingpic" => flat_name(game, id, PlaneKind::Ceiling),
            |name: String| set_flat(game, id, PlaneKind::Ceiling, &name);
        "floorxoffset" = game.world.level.sectors[id].floor.offset.x;
        "flooryoffset" = game.world.level.sectors[id].floor.offset.y;
        "floorangle" = game.world.level.sectors[id].floor.rotation;
        "ceilingxoffset" = game.world.level.sectors[id].ceiling.offset.x;
        "ceilingyoffset" = game.world.level.sectors[id].ceiling.offset.y;
        "ceilingangle" = game.world.level.sectors[id].ceiling.rotation;
        "colormap" => game.world.level.sectors[id].colormap.map(|_| ColormapOf(id));
        "lightlevel" = game.world.level.sectors[id].light;
        "special" = game.world.level.sectors[id].binary_special;
        "flags" = game.world.level.sectors[id].flags;
        "specialflags" = game.world.level.sectors[id].effects;
        "damagetype" => {
            let damage = game.world.level.sectors[id].damage;
            DAMAGES.iter().position(|&known| Some(known) == damage).map_or(0, |index| index + 1)
        }, |number: usize| {
            game.world.level.sectors[id].damage = DAMAGES.get(number.wrapping_sub(1)).copied();
        };
        "triggertag" = game.world.level.sectors[id].trigger_tag;
        "friction" => game.world.level.sectors[id].friction;
        "gravity" = game.world.level.sectors[id].gravity;
        "tag" => game.world.level.sectors[id].tags.first,
            |tag: Tag| game.world.level.retag_sector(id, |tags| tags.first = tag);
        "taglist" => TagsOf(OneOfThree(0, id.0));
        "lines" => LinesOf(id);
        "heightsec" => game.world.level.sectors[id].fake_planes;
        "f_slope" => game.world.level.sectors[id].floor.slope;
        "c_slope" => game.world.level.sectors[id].ceiling.slope;
        "thinglist" => Helper::ObjectsOfSector.for_sector(game, id);
        "ffloors" => Helper::FofsOfSector.for_sector(game, id);
    },
    ..Class::PLAIN
};

/// A move that something blocks is taken back.
fn move_plane(game: &mut Game, id: SectorId, kind: PlaneKind, height: Fixed) {
    let plane = game.world.level.sectors[id].plane_mut(kind);
    let before = std::mem::replace(&mut plane.height, height);
    if !physics::refit_sector(game, id, Squeeze::Hurts) {
        game.world.level.sectors[id].plane_mut(kind).height = before;
        physics::refit_sector(game, id, Squeeze::Hurts);
    }
}

fn flat_name(game: &Game, id: SectorId, kind: PlaneKind) -> String {
    game.assets()
        .texture_name(game.world.level.sectors[id].plane(kind).texture)
        .to_ascii_uppercase()
}

fn set_flat(game: &mut Game, id: SectorId, kind: PlaneKind, name: &str) {
    game.world.level.sectors[id].plane_mut(kind).texture = game.assets_mut().flat(name);
}

pub(super) static SUBSECTOR: Class = Class {
    name: "subsector_t",
    fields: fields! { |game, id: SubsectorId|
        "#" => id.0;
        "sector" => game.world.level.subsectors[id].sector;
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
        "text" => owned(&game.world.level.lines[id].special.strings[0]).filter(|_| game.world.level.binary);
        "polyobj" => game.world.level.lines[id].polyobject;
        "frontside" => game.world.level.lines[id].front;
        "backside" => game.world.level.lines[id].back;
        "frontsector" => game.world.level.lines[id].front_sector;
        "backsector" => game.world.level.lines[id].back_sector;
    },
    ..Class::PLAIN
};

/// A texture by its number, where 0 is none.
pub(super) struct WallTexture(pub Option<TextureId>);

/// A stand-in's number comes from its name, since its id depends on which others have been made.
fn texture_number(game: &Game, id: TextureId) -> i32 {
    if id == TextureId::NONE || !game.assets().is_stand_in(id) {
        return id.0 as i32 + 1;
    }
    let mut hasher = FnvHasher::default();
    hasher.write(game.assets().texture_name(id).as_bytes());
    1 << 30 | hasher.finish() as i32 & i32::MAX
}

impl FromScript for WallTexture {
    fn lua_type() -> String {
        "integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let (number, count) = (read::<i32>(game, value)?, game.assets().texture_count() as u32);
        let likely = Some((number as u32).wrapping_sub(1)).filter(|&id| id < count);
        let mut ids = likely.into_iter().chain((0..count).rev()).map(TextureId);
        match number {
            0 => Ok(Self(None)),
            _ => match ids.find(|&id| texture_number(game, id) == number) {
                None => fail(format!("no texture has the number {number}")),
                found => Ok(Self(found)),
            },
        }
    }
}

impl IntoScript for WallTexture {
    fn lua_type() -> String {
        "integer".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        self.0.map_or(0, |id| texture_number(game, id)).into()
    }
}

pub(super) static SIDE: Class = Class {
    name: "side_t",
    fields: fields! { |game, id: SideId|
        "#" => id.0;
        "textureoffset" = game.world.level.sides[id].offset.x;
        "rowoffset" = game.world.level.sides[id].offset.y;
        "repeatcnt" = game.world.level.sides[id].repeats;
        "toptexture" => WallTexture(game.world.level.sides[id].upper.texture),
            |new: WallTexture| game.world.level.sides[id].upper.texture = new.0;
        "midtexture" => WallTexture(game.world.level.sides[id].middle.texture),
            |new: WallTexture| game.world.level.sides[id].middle.texture = new.0;
        "bottomtexture" => WallTexture(game.world.level.sides[id].lower.texture),
            |new: WallTexture| game.world.level.sides[id].lower.texture = new.0;
        "sector" => game.world.level.sides[id].sector;
        "line" => {
            let (level, sector) = (&game.world.level, game.world.level.sides[id].sector);
            let owns = |&line: &LineId| level.lines[line].front == id || level.lines[line].back == Some(id);
            level.sectors[sector].lines.iter().copied().find(owns)
        };
    },
    ..Class::PLAIN
};

pub(super) static VERTEX: Class = Class {
    name: "vertex_t",
    fields: fields! { |game, id: VertexId|
        "#" => id.0;
        "x" => game.world.level.vertices[id].position.x;
        "y" => game.world.level.vertices[id].position.y;
    },
    ..Class::PLAIN
};

/// The older `FF_` layout has the same low flags, then what breaks a FOF, then two more flags.
const OLD_LOW: u32 = (1 << 27) - 1;
const OLD_TOUGHNESS: [(Toughness, u32); 3] =
    [(Toughness::Touch, 1 << 27), (Toughness::Spin, 1 << 28), (Toughness::Strong, 1 << 29)];
const OLD_HIGH: u32 = FofFlags::RIPPLE.union(FofFlags::COLORMAP_ONLY).bits();

fn old_flags(fof: &Fof) -> u32 {
    let toughness = OLD_TOUGHNESS.iter().find(|row| row.0 == fof.bustable.toughness);
    let flags = fof.flags.bits();
    flags & OLD_LOW | toughness.map_or(0, |row| row.1) | (flags & OLD_HIGH) << OLD_TOUGHNESS.len()
}

fn set_old_flags(fof: &mut Fof, old: u32) {
    let kept = fof.flags.bits() & !(OLD_LOW | OLD_HIGH);
    let high = old >> OLD_TOUGHNESS.len() & OLD_HIGH;
    fof.flags = FofFlags::from_bits_retain(kept | old & OLD_LOW | high);
    let toughness = OLD_TOUGHNESS.iter().find(|row| old & row.1 != 0);
    fof.bustable.toughness = toughness.map_or(Toughness::Regular, |row| row.0);
}

pub(super) static FOF: Class = Class {
    name: "ffloor_t",
    fields: fields! { |game, id: FofId|
        "topheight" => game.world.level.sectors[control(game, id)].ceiling.height,
            |z: Fixed| move_plane(game, control(game, id), PlaneKind::Ceiling, z);
        "bottomheight" => game.world.level.sectors[control(game, id)].floor.height,
            |z: Fixed| move_plane(game, control(game, id), PlaneKind::Floor, z);
        "toppic" => flat_name(game, control(game, id), PlaneKind::Ceiling),
            |name: String| set_flat(game, control(game, id), PlaneKind::Ceiling, &name);
        "bottompic" => flat_name(game, control(game, id), PlaneKind::Floor),
            |name: String| set_flat(game, control(game, id), PlaneKind::Floor, &name);
        "toplightlevel" => game.world.level.sectors[control(game, id)].light, |light: i16| {
            let control = control(game, id);
            game.world.level.sectors[control].light = light;
        };
        "fofflags" = game.world.level.fofs[id].flags;
        "flags" => old_flags(&game.world.level.fofs[id]),
            |old: u32| set_old_flags(&mut game.world.level.fofs[id], old);
        "alpha" => game.world.level.fofs[id].alpha,
            |alpha: i32| game.world.level.fofs[id].alpha = alpha.clamp(0, 255) as u8;
        "t_slope" => game.world.level.sectors[control(game, id)].ceiling.slope;
        "b_slope" => game.world.level.sectors[control(game, id)].floor.slope;
        "master" => game.world.level.fofs[id].line;
        "sector" => control(game, id);
        "target" => game.world.level.fofs[id].target;
        "next" => neighbour(game, id, 1);
        "prev" => neighbour(game, id, -1);
    },
    ..Class::PLAIN
};

fn control(game: &Game, id: FofId) -> SectorId {
    game.world.level.fofs[id].control
}

fn neighbour(game: &Game, id: FofId, step: isize) -> Option<FofId> {
    let fofs = &game.world.level.sectors[game.world.level.fofs[id].target].fofs;
    fofs.get(fofs.iter().position(|&other| other == id)?.checked_add_signed(step)?).copied()
}

pub(super) static POLYOBJECT: Class = Class {
    name: "polyobj_t",
    fields: fields! { |game, id: PolyobjectId|
        "#" => id.0;
        "id" => game.world.level.polyobjects[id].number;
        "parent" => {
            let polyobjects = &game.world.level.polyobjects;
            polyobjects[id].parent.map_or(-1, |parent| polyobjects[parent].number)
        };
        "sector" => game.world.level.polyobjects[id].inner_sector;
        "angle" => game.world.level.polyobjects[id].angle;
        "flags" => game.world.level.polyobjects[id].flags.bits();
        "triggertag" => game.world.level.polyobjects[id].trigger_tag;
        "translucency" => game.world.level.polyobjects[id].translucency,
            |tenths: i32| game.world.level.polyobjects[id].translucency = tenths.clamp(0, 10) as u8;
    },
    ..Class::PLAIN
};

pub(super) static SLOPE: Class = Class {
    name: "slope_t",
    fields: fields! { |game, id: SlopeId|
        "o" => VectorOf(OneOfThree(0, id.0));
        "d" => VectorOf(OneOfThree(1, id.0));
        "normal" => VectorOf(OneOfThree(2, id.0));
        "zdelta" => game.world.level.slopes[id].gradient;
        "zangle" => game.world.level.slopes[id].pitch;
        "xydirection" => game.world.level.slopes[id].heading;
        "flags" => game.world.level.slopes[id].flags;
    },
    ..Class::PLAIN
};

pub(super) static VECTOR: Class = Class {
    name: "vector3_t",
    fields: fields! { |game, which: OneOfThree|
        "x" => vector(game, which).x;
        "y" => vector(game, which).y;
        "z" => vector(game, which).z;
    },
    ..Class::PLAIN
};

fn vector(game: &Game, OneOfThree(kind, index): OneOfThree) -> FixedVec3 {
    let slope = &game.world.level.slopes[SlopeId(index)];
    [slope.origin, slope.direction.extend(Fixed::ZERO), slope.normal][kind as usize]
}

pub(super) static TAGS: Class = Class {
    name: "taglist",
    fields: fields! { |game, which: OneOfThree, index|
        "#" => tags(game, which).iter().count();
        "[]" => tags(game, which).iter().nth(read::<usize>(game, index)?.wrapping_sub(1));
    },
    methods: functions! { |game| Reads;
        has(list: TagsOf, tag: Tag) => tags(game, list.0).contains(tag);
    },
    ..Class::PLAIN
};

fn tags(game: &Game, OneOfThree(kind, index): OneOfThree) -> &Tags {
    match kind {
        0 => &game.world.level.sectors[SectorId(index)].tags,
        1 => &game.world.level.lines[LineId(index)].tags,
        _ => &game.world.level.things[ThingId(index)].tags,
    }
}
