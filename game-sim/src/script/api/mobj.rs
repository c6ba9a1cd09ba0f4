//! The fields of an object.

use engine_core::world::{self, ObjectFlags};

use super::definitions::{TypeEntry, state_number};
use super::drawing::TranslationName;
use super::geometry::point_in;
use super::prelude::*;
use super::skin_colours::KnownColour;
use super::skins::{SkinChoice, is_usable, set_animation};
use crate::content::soc::MAX_TYPES;
use crate::definitions::types;
use crate::state::SpriteSlope;
use crate::{objects, physics};

/// The least that a script can assign to a scale.
pub(super) const SMALLEST_SCALE: Fixed = Fixed::ratio(1, 100);

impl FromScript for ObjectId {
    fn lua_type() -> String {
        "mobj_t".into()
    }

    #[inline]
    fn from_script(value: Value, game: &Game) -> Result<Self> {
        key_of(game, ClassId::Mobj, value).map(Self::from_key)
    }
}

/// An object that has been removed is nil.
impl IntoScript for ObjectId {
    fn lua_type() -> String {
        "mobj_t".into()
    }

    #[inline]
    fn into_script(self, game: &mut Game) -> Value {
        game.world.contains(self).then(|| handle(game, ClassId::Mobj, self.key())).into()
    }
}

impl FromScript for TypeId {
    fn lua_type() -> String {
        "mobjtype_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        within(game, value, MAX_TYPES).map(Self::from_index)
    }
}

impl IntoScript for TypeId {
    fn lua_type() -> String {
        "mobjtype_t".into()
    }

    fn into_script(self, game: &mut Game) -> Value {
        self.0.into_script(game)
    }
}

pub(super) static MOBJ: Class = Class {
    name: "mobj_t",
    unknown_fields: UnknownFields::CanBeAdded,
    lifetime: Lifetime::Object,
    fields: fields! { |game, id: ObjectId|
        "x" => game[id].position.x;
        "y" => game[id].position.y;
        "z" => game[id].position.z, |z: Fixed| refit(game, id, |object| object.position.z = z);
        "radius" => game[id].radius,
            |size: Fixed| refit(game, id, |object| object.radius = size.clamp(Fixed::ZERO, WIDEST));
        "height" => game[id].height,
            |size: Fixed| refit(game, id, |object| object.height = size.max(Fixed::ZERO));
        "angle" => game[id].angle, |angle: Angle| match game[id].player {
            Some(player) => objects::turn_player(game, player, angle),
            None => game[id].angle = angle,
        };
        "pitch" = game[id].look.model_tilt[0];
        "roll" = game[id].look.model_tilt[1];
        "momx" = game[id].momentum.x;
        "momy" = game[id].momentum.y;
        "momz" = game[id].momentum.z;
        "pmomz" => game[id].platform_speed, |speed: Fixed| {
            game[id].platform_speed = speed;
            game[id].status.insert(world::Status::CARRIED_UP);
        };
        "friction" = game[id].friction;
        "movefactor" = game[id].move_factor;
        "scale" => game[id].scale, |scale: Fixed| objects::set_scale_and_goal(game, id, scale.max(SMALLEST_SCALE));
        "destscale" => game[id].goal_scale, |scale: Fixed| game[id].goal_scale = scale.max(SMALLEST_SCALE);
        "scalespeed" = game[id].scale_speed;

        "floorz" => game[id].floor;
        "ceilingz" => game[id].ceiling;
        "floorrover" => game[id].floor_fof;
        "ceilingrover" => game[id].ceiling_fof;
        "standingslope" => game[id].slope;
        "subsector" => game[id].subsector();
        "snext" => after(id, game.world.objects_centred_in(game[id].sector()));
        // In SRB2 it is the object again, if it reaches into a second blockmap cell.
        "bnext" => game.world.link_of(id).0.by_row().nth(1).map(|_| id);
        "watertop" = game[id].water_top;
        "waterbottom" = game[id].water_bottom;

        "type" => game[id].kind, |kind: TypeId| {
            game[id].kind = kind;
            objects::set_scale(game, id, game[id].scale);
        };
        "info" => TypeEntry(game[id].kind);
        "player" => game[id].player;
        "spawnpoint" = game[id].thing;
        "state" => game[id].state, |state: KnownState| objects::set_state(game, id, state.0);
        "tics" = game[id].tics;
        "fuse" = game[id].fuse;
        "health" = game[id].health;
        "flags" => game[id].flags, |flags: ObjectFlags| objects::set_flags(game, id, flags);
        "flags2" = game[id].modes;
        "eflags" = game[id].status;
        "target" => game[id].target, |link: Link| game[id].target = link.0;
        "tracer" => game[id].tracer, |link: Link| game[id].tracer = link.0;
        "hnext" => game[id].chain[0], |link: Link| game[id].chain[0] = link.0;
        "hprev" => game[id].chain[1], |link: Link| game[id].chain[1] = link.0;
        "reactiontime" = game[id].reaction_time;
        "threshold" = game[id].threshold;
        "movedir" = game[id].move_direction;
        "movecount" = game[id].move_count;
        "extravalue1" = game[id].extra[0];
        "extravalue2" = game[id].extra[1];
        "lastlook" = game[id].last_look;
        "cusval" = game[id].custom_values[0];
        "cvmem" = game[id].custom_values[1];

        "sprite" = game[id].look.sprite;
        "sprite2" => objects::shown_animation(&game[id].look).bits(), |bits: u16| set_animation(game, id, bits);
        "frame" = game[id].look.frame;
        "anim_duration" = game[id].look.frame_timer;
        "skin" => game[id].look.skin.and_then(|skin| skin_name(game, skin)),
            |skin: SkinChoice| if is_usable(game, game[id].player, skin.0) { game[id].look.skin = Some(skin.0) };
        "color" => game[id].look.colour, |colour: KnownColour| game[id].look.colour = colour.0;
        "colorized" => game[id].look.is_colourised, |on: Boolean| game[id].look.is_colourised = on.0;
        "floorspriteslope" => has_slope(game, id.key()).then_some(SlopeOf(id));
        "translation" => game.overrides.get(&id).and_then(|it| it.translation).map(TranslationName),
            |new: Option<TranslationName>| game.overrides.entry(id).or_default().translation = new.map(|it| it.0);
        "dontdrawforviewmobj" => game.overrides.get(&id).and_then(|it| it.hidden_from),
            |link: Link| game.overrides.entry(id).or_default().hidden_from = link.0;
        "drawonlyforplayer" => game.overrides.get(&id).and_then(|it| it.only_for),
            |player: Option<PlayerId>| game.overrides.entry(id).or_default().only_for = player;
        "mirrored" => game[id].look.is_mirrored, |on: Boolean| game[id].look.is_mirrored = on.0;
        "alpha" => game[id].look.alpha,
            |alpha: Fixed| game[id].look.alpha = alpha.clamp(Fixed::ZERO, Fixed::ONE);
        "blendmode" = game[id].look.blend_style;
        "renderflags" = game[id].look.render_flags;
        "spriteroll rollangle" = game[id].look.roll;
        "spritexscale" = game[id].look.scale.x;
        "spriteyscale" = game[id].look.scale.y;
        "spritexoffset" = game[id].look.offset.x;
        "spriteyoffset" = game[id].look.offset.y;
        "shadowscale" = game[id].look.shadow_scale;
        "dispoffset" = game[id].look.priority;
    },
    ..Class::PLAIN
};

parts! {
    /// The slope of an object's floor sprite.
    SlopeOf(ObjectId) => SpriteSlope;
}

pub(super) static SPRITE_SLOPE: Class = Class {
    name: "floorspriteslope",
    lifetime: Lifetime::While(has_slope),
    fields: fields! { |game, id: ObjectId|
        "o" => {
            let FixedVec3 { x, y, z } = slope(game, id).origin;
            Record([("x", x), ("y", y), ("z", z)].map(|(name, part)| (name, part.raw().into())))
        }, |point: TableId| {
            slope(game, id).origin = point_in(game, point)?;
        };
        "zangle" = slope(game, id).pitch;
        "xydirection" = slope(game, id).heading;
        "zdelta" => -slope(game, id).pitch.tan(),
            |gradient: Fixed| slope(game, id).pitch = FixedVec2::new(Fixed::ONE, -gradient).angle();
    },
    ..Class::PLAIN
};

fn has_slope(game: &Game, object: Key) -> bool {
    game.overrides.get(&ObjectId::from_key(object)).is_some_and(|it| it.floor_slope.is_some())
}

pub(super) fn slope(game: &mut Game, id: ObjectId) -> &mut SpriteSlope {
    game.overrides.entry(id).or_default().floor_slope.get_or_insert_default()
}

/// The object that follows another in a list.
fn after(id: ObjectId, list: impl Iterator<Item = ObjectId>) -> Option<ObjectId> {
    list.skip_while(|&other| other != id).nth(1)
}

/// A box any wider would wrap around the map.
const WIDEST: Fixed = Fixed::from_int(16_383);

/// An object to point at, or none. One that has been removed is none too.
pub(super) struct Link(pub Option<ObjectId>);

impl FromScript for Link {
    fn lua_type() -> String {
        "mobj_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        let is_object = value.as_handle().is_some_and(|it| ClassId::of(it) == ClassId::Mobj);
        read(game, value).or_else(|error| if is_object { Ok(None) } else { Err(error) }).map(Self)
    }
}

/// An object that a call can do without. Whatever is not one, or no longer, is none.
#[derive(Clone, Copy)]
pub(super) struct MaybeObject(pub Option<ObjectId>);

impl FromScript for MaybeObject {
    const IS_OPTIONAL: bool = true;

    fn lua_type() -> String {
        "mobj_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        value.as_handle().map_or(Ok(Self(None)), |_| read(game, value).map(|Link(id)| Self(id)))
    }
}

/// A state that is within the table.
pub(super) struct KnownState(pub StateId);

impl FromScript for KnownState {
    fn lua_type() -> String {
        "statenum_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        state_number(game, value).map(Self)
    }
}

/// The type of an object that is to be spawned. As in SRB2, `MT_NULL` gives an `MT_RAY`.
pub(super) struct SpawnType(pub TypeId);

impl FromScript for SpawnType {
    fn lua_type() -> String {
        "mobjtype_t".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        read(game, value).map(|kind| Self(if kind == types::NULL { types::RAY } else { kind }))
    }
}

fn skin_name(game: &Game, skin: u8) -> Option<String> {
    game.assets().skins().get(usize::from(skin)).map(|skin| skin.name.clone())
}

/// Changes an object's box, and finds its floor and ceiling again.
fn refit(game: &mut Game, id: ObjectId, change: impl FnOnce(&mut world::Object)) {
    change(&mut game[id]);
    physics::keeping_mover(game, |game| physics::refresh_opening(game, id));
}
