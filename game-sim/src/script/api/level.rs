//! The fields of a level's parts.

use engine_core::graphics::TextureId;
use engine_core::level::{
    Damage, Fof, FofFlags, FofId, Level, LineId, PlaneKind, PolyobjectId, SectorId, SideId,
    SlopeId, SubsectorId, Tag, Tags, ThingId, Toughness, VertexId,
};
use engine_core::world::{self, Squeeze};

use super::colormaps::ColormapOf;
use super::prelude::*;

handles! {
    ThingId => THING, SectorId => SECTOR, SubsectorId => SUBSECTOR, LineId => LINE, SideId => SIDE,
    VertexId => VERTEX, FofId => FOF, SlopeId => SLOPE, PolyobjectId => POLYOBJECT,
}

parts! {
    ThingArgs(ThingId) => THING_ARGS;
    ThingStrings(ThingId) => THING_STRINGS;
    LineArgs(LineId) => LINE_ARGS;
    LineStrings(LineId) => LINE_STRINGS;
    LinesOf(SectorId) => SECTOR_LINES;
    /// A slope's origin, direction or normal.
    VectorOf(OneOfThree) => VECTOR;
    /// The tags of a sector, a line or a thing.
    TagsOf(OneOfThree) => TAGS;
}

/// Which of three kinds, and an index.
#[derive(Clone, Copy)]
pub(in crate::script) struct OneOfThree(u32, u32);

impl Keyed for OneOfThree {
    fn key(self) -> Key {
        Key::Index(self.1 * 3 + self.0)
    }

    fn from_key(key: Key) -> Self {
        let packed = u32::from_key(key);
        Self(packed % 3, packed / 3)
    }
}

impl Context<'_> {
    pub(super) fn level(&self) -> &Level {
        &self.world.level
    }

    fn level_mut(&mut self) -> &mut Level {
        &mut self.world.level
    }
}

pub(super) static THING: Class = Class {
    name: "mapthing_t",
    unknown_fields: UnknownFields::AreErrors,
    fields: fields! { |cx, id: ThingId|
        "#" => id.0;
        "x" => cx.level().things[id].position.x.to_int(),
            |x: i16| cx.level_mut().things[id].position.x = Fixed::from_int(x.into());
        "y" => cx.level().things[id].position.y.to_int(),
            |y: i16| cx.level_mut().things[id].position.y = Fixed::from_int(y.into());
        "z" = cx.world.level.things[id].height;
        "angle" = cx.world.level.things[id].angle;
        "pitch" = cx.world.level.things[id].pitch;
        "roll" = cx.world.level.things[id].roll;
        "type" = cx.world.level.things[id].kind;
        "options" = cx.world.level.things[id].flags;
        "extrainfo" = cx.world.level.things[id].parameter;
        "scale" = cx.world.level.things[id].scale;
        "spritexscale" = cx.world.level.things[id].sprite_scale.x;
        "spriteyscale" = cx.world.level.things[id].sprite_scale.y;
        "mobj" => cx.thing_objects.get(&id).copied(), |object: Option<ObjectId>| match object {
            Some(object) => cx.thing_objects.insert(id, object),
            None => cx.thing_objects.remove(&id),
        };
        "tag" => cx.level().things[id].tags.first;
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
            fields: fields! { |cx, $owner: $id, index|
                "#" => { let $level = cx.level(); $items.len() };
                "[]" => { let $level = cx.level(); $read(&$items[within(cx, index, $items.len())?]) };
            },
            ..Class::PLAIN
        };
    )+};
}

argument_lists! {
    THING_ARGS "mapthing_t.args": ThingId, |level, id| level.things[id].args, i32::clone;
    THING_STRINGS "mapthing_t.stringargs": ThingId, |level, id| level.things[id].strings, Option::as_deref;
    LINE_ARGS "line_t.args": LineId, |level, id| level.lines[id].special.args, i32::clone;
    LINE_STRINGS "line_t.stringargs": LineId, |level, id| level.lines[id].special.strings, Option::as_deref;
    SECTOR_LINES "sector_t.lines": SectorId, |level, id| level.sectors[id].lines, LineId::clone;
}

/// By their `SD_` numbers, from 1.
const DAMAGES: [Damage; 10] = {
    use Damage::*;
    [Generic, Water, Fire, Lava, Electric, Spike, DeathPitTilt, DeathPit, Instakill, SpecialStage]
};

pub(super) static SECTOR: Class = Class {
    name: "sector_t",
    fields: fields! { |cx, id: SectorId|
        "#" => id.0;
        "floorheight" => cx.level().sectors[id].floor.height,
            |z: Fixed| move_plane(cx, id, PlaneKind::Floor, z);
        "ceilingheight" => cx.level().sectors[id].ceiling.height,
            |z: Fixed| move_plane(cx, id, PlaneKind::Ceiling, z);
        "floorpic" => flat_name(cx, id, PlaneKind::Floor),
            |name: String| set_flat(cx, id, PlaneKind::Floor, &name);
        "ceilingpic" => flat_name(cx, id, PlaneKind::Ceiling),
            |name: String| set_flat(cx, id, PlaneKind::Ceiling, &name);
        "floorxoffset" = cx.world.level.sectors[id].floor.offset.x;
        "flooryoffset" = cx.world.level.sectors[id].floor.offset.y;
        "floorangle" = cx.world.level.sectors[id].floor.rotation;
        "ceilingxoffset" = cx.world.level.sectors[id].ceiling.offset.x;
        "ceilingyoffset" = cx.world.level.sectors[id].ceiling.offset.y;
        "ceilingangle" = cx.world.level.sectors[id].ceiling.rotation;
        "colormap" => cx.level().sectors[id].colormap.map(|_| ColormapOf(id));
        "lightlevel" = cx.world.level.sectors[id].light;
        "special" = cx.world.level.sectors[id].binary_special;
        "flags" = cx.world.level.sectors[id].flags;
        "specialflags" = cx.world.level.sectors[id].effects;
        "damagetype" => {
            let damage = cx.level().sectors[id].damage;
            DAMAGES.iter().position(|&known| Some(known) == damage).map_or(0, |index| index + 1)
        }, |number: usize| {
            cx.level_mut().sectors[id].damage = DAMAGES.get(number.wrapping_sub(1)).copied();
        };
        "triggertag" = cx.world.level.sectors[id].trigger_tag;
        "friction" => cx.level().sectors[id].friction;
        "gravity" = cx.world.level.sectors[id].gravity;
        "tag" => cx.level().sectors[id].tags.first,
            |tag: Tag| cx.level_mut().retag_sector(id, |tags| tags.first = tag);
        "taglist" => TagsOf(OneOfThree(0, id.0));
        "lines" => LinesOf(id);
        "heightsec" => cx.level().sectors[id].fake_planes;
        "f_slope" => cx.level().sectors[id].floor.slope;
        "c_slope" => cx.level().sectors[id].ceiling.slope;
        "thinglist" => cx.level_closure(move |cx| cx.iterator(cx.world.objects_centred_in(id)))?;
        "ffloors" =>
            cx.level_closure(move |cx| cx.iterator(cx.level().fofs_in(id).map(|(fof, _)| fof)))?;
    },
    ..Class::PLAIN
};

/// A move that something blocks is taken back.
fn move_plane(cx: &mut Context, id: SectorId, kind: PlaneKind, height: Fixed) {
    let plane = cx.level_mut().sectors[id].plane_mut(kind);
    let before = std::mem::replace(&mut plane.height, height);
    if !world::refit_sector(cx.game, id, Squeeze::Hurts) {
        cx.level_mut().sectors[id].plane_mut(kind).height = before;
        world::refit_sector(cx.game, id, Squeeze::Hurts);
    }
}

fn flat_name(cx: &Context, id: SectorId, kind: PlaneKind) -> String {
    cx.assets().texture_name(cx.level().sectors[id].plane(kind).texture).to_ascii_uppercase()
}

fn set_flat(cx: &mut Context, id: SectorId, kind: PlaneKind, name: &str) {
    cx.level_mut().sectors[id].plane_mut(kind).texture = cx.assets_mut().flat(name);
}

pub(super) static SUBSECTOR: Class = Class {
    name: "subsector_t",
    fields: fields! { |cx, id: SubsectorId|
        "#" => id.0;
        "sector" => cx.level().subsectors[id].sector;
    },
    ..Class::PLAIN
};

pub(super) static LINE: Class = Class {
    name: "line_t",
    fields: fields! { |cx, id: LineId|
        "#" => id.0;
        "v1" => cx.level().lines[id].start;
        "v2" => cx.level().lines[id].end;
        "dx" => cx.level().lines[id].delta.x;
        "dy" => cx.level().lines[id].delta.y;
        "angle" => cx.level().lines[id].delta.angle();
        "slopetype" => match cx.level().lines[id].delta {
            delta if delta.x.is_zero() => "vertical",
            delta if delta.y.is_zero() => "horizontal",
            delta if delta.x.is_positive() == delta.y.is_positive() => "positive",
            _ => "negative",
        };
        "flags" => cx.level().lines[id].flags;
        "special" => cx.level().lines[id].special.number;
        "executordelay" => cx.level().lines[id].special.delay;
        "alpha" => cx.level().lines[id].alpha;
        "tag" => cx.level().lines[id].tags.first;
        "taglist" => TagsOf(OneOfThree(1, id.0));
        "args" => LineArgs(id);
        "stringargs" => LineStrings(id);
        "text" => cx.level().lines[id].special.strings[0].as_deref().filter(|_| cx.level().binary);
        "polyobj" => cx.level().lines[id].polyobject;
        "frontside" => cx.level().lines[id].front;
        "backside" => cx.level().lines[id].back;
        "frontsector" => cx.level().lines[id].front_sector;
        "backsector" => cx.level().lines[id].back_sector;
    },
    ..Class::PLAIN
};

/// A texture by its number, where 0 is none.
pub(super) struct WallTexture(pub Option<TextureId>);

impl FromScript for WallTexture {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        let number = within(cx, value, cx.assets().texture_count() + 1)?;
        Ok(Self(number.checked_sub(1).map(TextureId::from_index)))
    }
}

impl IntoScript for WallTexture {
    fn into_script(self, cx: &Context) -> Result<Value> {
        self.0.map_or(0, |id| id.index() + 1).into_script(cx)
    }
}

pub(super) static SIDE: Class = Class {
    name: "side_t",
    fields: fields! { |cx, id: SideId|
        "#" => id.0;
        "textureoffset" = cx.world.level.sides[id].offset.x;
        "rowoffset" = cx.world.level.sides[id].offset.y;
        "repeatcnt" = cx.world.level.sides[id].repeats;
        "toptexture" => WallTexture(cx.level().sides[id].upper.texture),
            |new: WallTexture| cx.level_mut().sides[id].upper.texture = new.0;
        "midtexture" => WallTexture(cx.level().sides[id].middle.texture),
            |new: WallTexture| cx.level_mut().sides[id].middle.texture = new.0;
        "bottomtexture" => WallTexture(cx.level().sides[id].lower.texture),
            |new: WallTexture| cx.level_mut().sides[id].lower.texture = new.0;
        "sector" => cx.level().sides[id].sector;
        "line" => {
            let (level, sector) = (cx.level(), cx.level().sides[id].sector);
            let owns = |&line: &LineId| level.lines[line].front == id || level.lines[line].back == Some(id);
            level.sectors[sector].lines.iter().copied().find(owns)
        };
    },
    ..Class::PLAIN
};

pub(super) static VERTEX: Class = Class {
    name: "vertex_t",
    fields: fields! { |cx, id: VertexId|
        "#" => id.0;
        "x" => cx.level().vertices[id].position.x;
        "y" => cx.level().vertices[id].position.y;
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
    fields: fields! { |cx, id: FofId|
        "topheight" => cx.level().sectors[control(cx, id)].ceiling.height,
            |z: Fixed| move_plane(cx, control(cx, id), PlaneKind::Ceiling, z);
        "bottomheight" => cx.level().sectors[control(cx, id)].floor.height,
            |z: Fixed| move_plane(cx, control(cx, id), PlaneKind::Floor, z);
        "toppic" => flat_name(cx, control(cx, id), PlaneKind::Ceiling),
            |name: String| set_flat(cx, control(cx, id), PlaneKind::Ceiling, &name);
        "bottompic" => flat_name(cx, control(cx, id), PlaneKind::Floor),
            |name: String| set_flat(cx, control(cx, id), PlaneKind::Floor, &name);
        "toplightlevel" => cx.level().sectors[control(cx, id)].light, |light: i16| {
            let control = control(cx, id);
            cx.level_mut().sectors[control].light = light;
        };
        "fofflags" = cx.world.level.fofs[id].flags;
        "flags" => old_flags(&cx.level().fofs[id]),
            |old: u32| set_old_flags(&mut cx.level_mut().fofs[id], old);
        "alpha" => cx.level().fofs[id].alpha,
            |alpha: i32| cx.level_mut().fofs[id].alpha = alpha.clamp(0, 255) as u8;
        "t_slope" => cx.level().sectors[control(cx, id)].ceiling.slope;
        "b_slope" => cx.level().sectors[control(cx, id)].floor.slope;
        "master" => cx.level().fofs[id].line;
        "sector" => control(cx, id);
        "target" => cx.level().fofs[id].target;
        "next" => neighbour(cx, id, 1);
        "prev" => neighbour(cx, id, -1);
    },
    ..Class::PLAIN
};

fn control(cx: &Context, id: FofId) -> SectorId {
    cx.level().fofs[id].control
}

fn neighbour(cx: &Context, id: FofId, step: isize) -> Option<FofId> {
    let fofs = &cx.level().sectors[cx.level().fofs[id].target].fofs;
    fofs.get(fofs.iter().position(|&other| other == id)?.checked_add_signed(step)?).copied()
}

pub(super) static POLYOBJECT: Class = Class {
    name: "polyobj_t",
    fields: fields! { |cx, id: PolyobjectId|
        "#" => id.0;
        "id" => cx.level().polyobjects[id].number;
        "parent" => {
            let polyobjects = &cx.level().polyobjects;
            polyobjects[id].parent.map_or(-1, |parent| polyobjects[parent].number)
        };
        "sector" => cx.level().polyobjects[id].inner_sector;
        "angle" => cx.level().polyobjects[id].angle;
        "flags" => cx.level().polyobjects[id].flags.bits();
        "triggertag" => cx.level().polyobjects[id].trigger_tag;
        "translucency" => cx.level().polyobjects[id].translucency,
            |tenths: i32| cx.level_mut().polyobjects[id].translucency = tenths.clamp(0, 10) as u8;
    },
    ..Class::PLAIN
};

pub(super) static SLOPE: Class = Class {
    name: "slope_t",
    fields: fields! { |cx, id: SlopeId|
        "o" => VectorOf(OneOfThree(0, id.0));
        "d" => VectorOf(OneOfThree(1, id.0));
        "normal" => VectorOf(OneOfThree(2, id.0));
        "zdelta" => cx.level().slopes[id].gradient;
        "zangle" => cx.level().slopes[id].pitch;
        "xydirection" => cx.level().slopes[id].heading;
        "flags" => cx.level().slopes[id].flags;
    },
    ..Class::PLAIN
};

pub(super) static VECTOR: Class = Class {
    name: "vector3_t",
    fields: fields! { |cx, which: OneOfThree|
        "x" => vector(cx, which).x;
        "y" => vector(cx, which).y;
        "z" => vector(cx, which).z;
    },
    ..Class::PLAIN
};

fn vector(cx: &Context, OneOfThree(kind, index): OneOfThree) -> FixedVec3 {
    let slope = &cx.level().slopes[SlopeId(index)];
    [slope.origin, slope.direction.extend(Fixed::ZERO), slope.normal][kind as usize]
}

pub(super) static TAGS: Class = Class {
    name: "taglist",
    fields: fields! { |cx, which: OneOfThree, index|
        "#" => tags(cx, which).iter().count();
        "[]" => tags(cx, which).iter().nth(cx.read::<usize>(index)?.wrapping_sub(1));
    },
    methods: functions! { |cx| Reads;
        has(list: TagsOf, tag: Tag) => tags(cx, list.0).contains(tag);
    },
    ..Class::PLAIN
};

fn tags<'a>(cx: &'a Context, OneOfThree(kind, index): OneOfThree) -> &'a Tags {
    match kind {
        0 => &cx.level().sectors[SectorId(index)].tags,
        1 => &cx.level().lines[LineId(index)].tags,
        _ => &cx.level().things[ThingId(index)].tags,
    }
}
