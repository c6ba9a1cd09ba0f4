//! The fields of an object.

use engine_core::world::{self, ObjectFlags};
use mlua::Table;

use super::definitions::{TypeEntry, state_number};
use super::prelude::*;
use super::skins::{colour_number, find_skin};
use crate::looks::SpriteSlope;
use crate::soc::MAX_TYPES;

impl FromScript for ObjectId {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        let id = Self::from_key(cx.runtime.key_of(&MOBJ, value)?);
        if cx.world.contains(id) { Ok(id) } else { fail("accessed mobj_t doesn't exist anymore") }
    }
}

/// An object that has been removed is nil.
impl IntoScript for ObjectId {
    fn into_script(self, cx: &Context) -> Result<Value> {
        if cx.world.contains(self) { cx.runtime.handle(&MOBJ, self.key()) } else { Ok(Value::Nil) }
    }
}

impl FromScript for TypeId {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        within(cx, value, MAX_TYPES).map(Self::from_index)
    }
}

impl IntoScript for TypeId {
    fn into_script(self, cx: &Context) -> Result<Value> {
        self.0.into_script(cx)
    }
}

pub(in crate::script) static MOBJ: Class = Class {
    name: "mobj_t",
    unknown_fields: UnknownFields::CanBeAdded,
    inert: "pitch roll lastlook=-1 cusval cvmem",
    quick_reads: "x y z radius height floorz ceilingz state type color",
    quick_writes: "angle momx momy momz scale destscale tics fuse health flags flags2 eflags \
        reactiontime threshold movedir movecount extravalue1 extravalue2 sprite frame rollangle \
        spritexscale spriteyscale",
    fields: fields! { |cx, id: ObjectId|
        "x" => cx[id].position.x;
        "y" => cx[id].position.y;
        "z" => cx[id].position.z, |z: Fixed| refit(cx, id, |object| object.position.z = z);
        "radius" => cx[id].radius,
            |size: Fixed| refit(cx, id, |object| object.radius = size.clamp(Fixed::ZERO, WIDEST));
        "height" => cx[id].height,
            |size: Fixed| refit(cx, id, |object| object.height = size.max(Fixed::ZERO));
        "angle" => cx[id].angle, |angle: Angle| match cx[id].player {
            Some(player) => cx.turn_player(player, angle),
            None => cx[id].angle = angle,
        };
        "momx" = cx[id].momentum.x;
        "momy" = cx[id].momentum.y;
        "momz" = cx[id].momentum.z;
        "pmomz" = cx[id].platform_speed;
        "friction" = cx[id].friction;
        "movefactor" = cx[id].move_factor;
        "scale" => cx[id].scale, |scale: Fixed| {
            cx.set_scale(id, scale);
            cx[id].goal_scale = cx[id].scale;
        };
        "destscale" = cx[id].goal_scale;
        "scalespeed" = cx[id].scale_speed;

        "floorz" => cx[id].floor;
        "ceilingz" => cx[id].ceiling;
        "floorrover" => cx[id].floor_fof;
        "ceilingrover" => cx[id].ceiling_fof;
        "standingslope" => cx[id].slope;
        "subsector" => cx[id].subsector();
        "watertop" = cx[id].water_top;
        "waterbottom" = cx[id].water_bottom;

        "type" = cx[id].kind;
        "info" => TypeEntry(cx[id].kind);
        "player" => cx[id].player;
        "spawnpoint" = cx[id].thing;
        "state" => cx[id].state, |state: Value| {
            let state = state_number(cx, &state)?;
            cx.set_state(id, state)
        };
        "tics" = cx[id].tics;
        "fuse" = cx[id].fuse;
        "health" = cx[id].health;
        "flags" => cx[id].flags, |flags: ObjectFlags| cx.set_flags(id, flags);
        "flags2" = cx[id].modes;
        "eflags" = cx[id].status;
        "target" => cx[id].target, |link: Link| cx[id].target = link.0;
        "tracer" => cx[id].tracer, |link: Link| cx[id].tracer = link.0;
        "hnext" => cx[id].chain[0], |link: Link| cx[id].chain[0] = link.0;
        "hprev" => cx[id].chain[1], |link: Link| cx[id].chain[1] = link.0;
        "reactiontime" = cx[id].reaction_time;
        "threshold" = cx[id].threshold;
        "movedir" = cx[id].move_direction;
        "movecount" = cx[id].move_count;
        "extravalue1" = cx[id].extra[0];
        "extravalue2" = cx[id].extra[1];

        "sprite" = cx[id].look.sprite;
        "sprite2" = cx[id].look.animation;
        "frame" = cx[id].look.frame;
        "anim_duration" = cx[id].look.frame_timer;
        "skin" => cx[id].look.skin.and_then(|skin| skin_name(cx, skin)),
            |skin: Value| cx[id].look.skin = Some(find_skin(cx, &skin)?);
        "color" => cx[id].look.colour, |colour: Value| {
            cx[id].look.colour = colour_number(cx, &colour)?;
        };
        "colorized" => cx[id].look.is_colourised, |on: Value| match on {
            Value::Boolean(on) => cx[id].look.is_colourised = on,
            _ => return fail("boolean expected"),
        };
        "floorspriteslope" => cx.sprite_slopes.contains_key(&id).then_some(SlopeOf(id));
        "translation" => cx.guises.get(&id).and_then(|guise| guise.translation.clone()),
            |name: Option<String>| translate(cx, id, name);
        "dontdrawforviewmobj" => cx.guises.get(&id).and_then(|guise| guise.hidden_from),
            |link: Link| cx.guises.entry(id).or_default().hidden_from = link.0;
        "mirrored" = cx[id].look.is_mirrored;
        "alpha" => cx[id].look.alpha,
            |alpha: Fixed| cx[id].look.alpha = alpha.clamp(Fixed::ZERO, Fixed::ONE);
        "blendmode" = cx[id].look.blend_style;
        "renderflags" = cx[id].look.render_flags;
        "spriteroll rollangle" = cx[id].look.roll;
        "spritexscale" = cx[id].look.scale.x;
        "spriteyscale" = cx[id].look.scale.y;
        "spritexoffset" = cx[id].look.offset.x;
        "spriteyoffset" = cx[id].look.offset.y;
        "shadowscale" = cx[id].look.shadow_scale;
        "dispoffset" = cx[id].look.priority;
    },
    ..Class::PLAIN
};

parts! {
    /// The slope of an object's floor sprite.
    SlopeOf(ObjectId) => SPRITE_SLOPE;
}

pub(in crate::script) static SPRITE_SLOPE: Class = Class {
    name: "floorspriteslope",
    fields: fields! { |cx, id: ObjectId|
        "o" => {
            let FixedVec3 { x, y, z } = slope(cx, id).origin;
            let parts = [("x", x.raw()), ("y", y.raw()), ("z", z.raw())];
            Value::Table(cx.lua().create_table_from(parts)?)
        }, |point: Table| {
            let [x, y, z] = [("x", 1), ("y", 2), ("z", 3)].map(|(name, place)| {
                cx.read::<Option<Fixed>>(&named_or_placed(&point, name, place)?)
            });
            let origin = FixedVec2::new(x?.unwrap_or_default(), y?.unwrap_or_default());
            slope(cx, id).origin = origin.extend(z?.unwrap_or_default());
        };
        "zangle" = slope(cx, id).pitch;
        "xydirection" = slope(cx, id).heading;
        "zdelta" => -slope(cx, id).pitch.tan(),
            |gradient: Fixed| slope(cx, id).pitch = FixedVec2::new(Fixed::ONE, -gradient).angle();
    },
    ..Class::PLAIN
};

fn slope<'a>(cx: &'a mut Context, id: ObjectId) -> &'a mut SpriteSlope {
    cx.sprite_slopes.entry(id).or_default()
}

fn translate(cx: &mut Context, id: ObjectId, name: Option<String>) {
    let guise = cx.game.guises.entry(id).or_default();
    guise.translation = name;
    if let (Some(name), None) = (&guise.translation, guise.recolour()) {
        cx.runtime.warn_once(format!("the translation '{name}' is not supported"));
    }
}

/// A box any wider would wrap around the map.
const WIDEST: Fixed = Fixed::from_int(16_383);

/// An object to point at, or none. One that has been removed is none too.
struct Link(Option<ObjectId>);

impl FromScript for Link {
    fn from_script(value: &Value, cx: &Context) -> Result<Self> {
        cx.read(value).map(Self).or_else(|error| {
            let class: String = cx.runtime.bridge("class_name", value)?;
            if class == MOBJ.name { Ok(Self(None)) } else { Err(error) }
        })
    }
}

fn skin_name(cx: &Context, skin: u8) -> Option<String> {
    cx.assets().skins().get(usize::from(skin)).map(|skin| skin.name.clone())
}

/// Changes an object's box, and finds its floor and ceiling again.
fn refit(cx: &mut Context, id: ObjectId, change: impl FnOnce(&mut world::Object)) {
    change(&mut cx[id]);
    world::refresh_opening(cx.game, id);
}
