//! Skins and skin colours.

use engine_core::graphics::{Colours, Skin};

use super::definitions::claimed;
use super::prelude::*;
use crate::player::Stats;
use crate::soc::{MAX_COLOURS, frame_letter};

parts! {
    SkinEntry(u8) => SKIN;
    AnimationsOf(u8) => ANIMATIONS;
    /// A skin in the high byte, and one of its animations in the low.
    Animation(u16) => ANIMATION;
    ColourEntry(u16) => COLOUR;
    RampOf(u16) => RAMP;
}

/// How many skins scripts see. The built-in ones are left out if the files have their own, unless
/// a player wears one.
pub(super) fn skin_count(cx: &Context) -> usize {
    let fallbacks = cx.assets().files().iter().filter(|file| file.is_fallback());
    let built_in: usize = fallbacks.map(|file| file.named("S_SKIN").count()).sum();
    let all = cx.assets().skins().len();
    let own = all.saturating_sub(built_in);
    if cx.players().iter().all(|player| usize::from(player.skin) < own) { own } else { all }
}

/// The skin with a name or a number, if there is one.
pub(super) fn lookup_skin(cx: &Context, skin: &Value) -> Result<Option<u8>> {
    let skins = &cx.assets().skins()[..skin_count(cx)];
    let index = match skin {
        Value::String(_) => {
            let name: String = cx.read(skin)?;
            skins.iter().position(|skin| skin.name.eq_ignore_ascii_case(&name))
        }
        _ => Some(cx.read(skin)?).filter(|&index| index < skins.len()),
    };
    Ok(index.and_then(|index| index.try_into().ok()))
}

pub(super) fn find_skin(cx: &Context, skin: &Value) -> Result<u8> {
    lookup_skin(cx, skin)?
        .map_or_else(|| fail(format!("there is no skin {}", skin.to_string()?)), Ok)
}

pub(super) fn colour_number(cx: &Context, colour: &Value) -> Result<u16> {
    within(cx, colour, cx.definitions.colours.entries().len()).map(u16::from_index)
}

fn skin<'a>(cx: &'a Context, id: u8) -> &'a Skin {
    &cx.assets().skins()[usize::from(id)]
}

/// The name that players see: a mod's own, or else the constant's with one capital.
fn colour_name(cx: &Context, id: u16) -> String {
    cx.definitions.colours[id].title.clone().unwrap_or_else(|| {
        let (first, rest) = cx.definitions.colours.name(id).split_at_checked(1).unwrap_or_default();
        first.to_owned() + &rest.to_ascii_lowercase()
    })
}

pub(super) static SKIN: Class = Class {
    name: "skin_t",
    inert: "prefoppositecolor supercolor thokitem spinitem revitem followitem shieldscale=65536",
    fields: fields! { |cx, id: u8|
        "#" => id;
        "name" => skin(cx, id).name.as_str();
        "realname" => skin(cx, id).real_name.as_str();
        "hudname" => skin(cx, id).real_name.to_ascii_uppercase();
        "flags" => skin_flags(&Stats::of(skin(cx, id)));
        "sprites" => AnimationsOf(id);
        "ability" => Stats::of(skin(cx, id)).ability.number();
        "ability2" => i32::from(Stats::of(skin(cx, id)).spins);
        "normalspeed" => skin(cx, id).normal_speed;
        "runspeed" => skin(cx, id).run_speed;
        "actionspd" => skin(cx, id).action_speed;
        "mindash" => skin(cx, id).min_dash;
        "maxdash" => skin(cx, id).max_dash;
        "thrustfactor" => skin(cx, id).thrust_factor;
        "accelstart" => skin(cx, id).accel_start;
        "acceleration" => skin(cx, id).acceleration;
        "jumpfactor" => skin(cx, id).jump_factor;
        "radius" => skin(cx, id).radius;
        "height" => skin(cx, id).height;
        "spinheight" => skin(cx, id).spin_height;
        "camerascale" => skin(cx, id).camera_scale;
        "highresscale" => skin(cx, id).sprite_scale;
        "starttranscolor" => skin(cx, id).start_colour;
        "prefcolor" => cx.definitions.colour(&skin(cx, id).preferred_colour).unwrap_or_default();
    },
    ..Class::LASTING
};

pub(super) static ANIMATIONS: Class = Class {
    name: "skin_t.sprites",
    fields: fields! { |cx, id: u8, index|
        "#" => cx.definitions.animations.entries().len();
        "[]" => Animation(u16::from_be_bytes([id, cx.read(index)?]));
    },
    ..Class::LASTING
};

pub(super) static ANIMATION: Class = Class {
    name: "spritedef_t",
    fields: fields! { |cx, id: u16|
        "numframes" => frame_count(cx, (id >> 8) as u8, id as u8);
    },
    ..Class::LASTING
};

/// How many frames a skin itself has for an animation.
fn frame_count(cx: &Context, id: u8, animation: u8) -> usize {
    let skin = cx.assets().skins().get(usize::from(id));
    let sprite = skin.and_then(|skin| skin.animation(cx.definitions.animations.name(animation)));
    sprite.map_or(0, |sprite| cx.assets().frame_count(sprite))
}

fn colour<'a>(cx: &'a mut Context, id: u16) -> Result<&'a mut crate::definitions::Colour> {
    claimed(&mut cx.definitions.colours, id)
}

pub(super) static COLOUR: Class = Class {
    name: "skincolor_t",
    inert: "chatcolor accessible=true",
    fields: fields! { |cx, id: u16|
        "name" => colour_name(cx, id), |name: String| colour(cx, id)?.title = Some(name);
        "ramp" => RampOf(id), |ramp: Value| colour(cx, id)?.ramp = read_ramp(cx, &ramp)?;
        "invcolor" => cx.definitions.colours[id].opposite, |new: _| colour(cx, id)?.opposite = new;
        "invshade" => cx.definitions.colours[id].opposite_shade,
            |new: _| colour(cx, id)?.opposite_shade = new;
        "#" => id;
    },
    ..Class::LASTING
};

fn read_ramp(cx: &Context, ramp: &Value) -> Result<[u8; 16]> {
    if ramp.is_userdata() {
        return Ok(cx.definitions.colours[cx.read::<RampOf>(ramp)?.0].ramp);
    }
    cx.read::<Vec<u8>>(ramp)?.try_into().or_else(|_| fail("a ramp has 16 palette indices"))
}

pub(super) static RAMP: Class = Class {
    name: "skincolor_t.ramp",
    fields: fields! { |cx, id: u16, index|
        "#" => 16;
        "[]" => cx.definitions.colours[id].ramp[within(cx, index, 16)?], |new: u8| {
            let shade = within(cx, index, 16)?;
            colour(cx, id)?.ramp[shade] = new;
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |cx| Always;
    ColorOpposite(color: Value) => {
        let colour = &cx.definitions.colours[within(cx, &color, MAX_COLOURS)? as u16];
        (colour.opposite, colour.opposite_shade)
    };
    R_GetColorByName(name: String) => {
        let mut colours = 0..cx.definitions.colours.entries().len() as u16;
        colours.find(|&id| colour_name(cx, id).eq_ignore_ascii_case(&name)).unwrap_or_default()
    };
    R_GetNameByColor(color: Value) => colour_name(cx, colour_number(cx, &color)?);
    P_IsValidSprite2(mobj: ObjectId, sprite2: u8) =>
        cx[mobj].look.skin.is_some_and(|skin| frame_count(cx, skin, sprite2) > 0);
    R_SkinUsable(_player: Value, skin: Value) => lookup_skin(cx, &skin)?.is_some();
    R_Char2Frame(letter: mlua::BString) =>
        letter.first().and_then(|&letter| frame_letter(letter)).unwrap_or(u8::MAX.into());
};

pub(super) const PALETTE: &[Binding] = functions! { |cx| Always;
    rgbToPalette(red: u8, green: u8, blue: u8) => colours(cx).nearest([red, green, blue]);
    paletteToRgb(index: u8) => colours(cx).palette(0)[usize::from(index)].to_vec();
};

/// `SF_CANBUSTWALLS`, the one skin flag that the engine acts on.
pub(super) const BREAKS_WALLS: i32 = 1 << 19;

pub(super) fn skin_flags(stats: &Stats) -> i32 {
    stats.unused_flags | if stats.breaks_walls { BREAKS_WALLS } else { 0 }
}

pub(super) fn colours<'a>(cx: &'a Context) -> &'a Colours {
    cx.assets().colours(cx.level().header.palette)
}
