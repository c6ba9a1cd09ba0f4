//! Skins and skin colours.

use engine_core::graphics::{Colours, Skin};

use super::definitions::claimed;
use super::prelude::*;
use crate::content::skins;
use crate::content::soc::{MAX_COLOURS, frame_letter};
use crate::definitions::Frame;
use crate::objects;
use crate::state::Stats;

parts! {
    SkinEntry(u8) => Skin;
    AnimationsOf(u8) => Animations;
    /// A skin in the high half, and one of its animations in the low.
    Animation(u32) => Animation;
    ColourEntry(u16) => Colour;
    RampOf(u16) => Ramp;
}

/// The skin with a name or a number, if there is one.
pub(super) fn lookup_skin(game: &Game, skin: Value) -> Result<Option<u8>> {
    let skins = &game.assets().skins()[..game.skin_count()];
    let index = match skin.as_string() {
        Some(_) => {
            let name: String = read(game, skin)?;
            skins.iter().position(|skin| skin.name.eq_ignore_ascii_case(&name))
        }
        _ => Some(read(game, skin)?).filter(|&index| index < skins.len()),
    };
    Ok(index.and_then(|index| index.try_into().ok()))
}

pub(super) fn find_skin(game: &Game, skin: Value) -> Result<u8> {
    lookup_skin(game, skin)?
        .map_or_else(|| fail(format!("there is no skin {}", read::<String>(game, skin)?)), Ok)
}

pub(super) fn colour_number(game: &Game, colour: Value) -> Result<u16> {
    within(game, colour, game.definitions.colours.entries().len()).map(u16::from_index)
}

fn skin(game: &Game, id: u8) -> &Skin {
    &game.assets().skins()[usize::from(id)]
}

fn stats(game: &Game, id: u8) -> Stats {
    Stats::of(skin(game, id), &game.definitions)
}

/// The name that players see: a mod's own, or else the constant's with one capital.
fn colour_name(game: &Game, id: u16) -> String {
    game.definitions.colours[id].title.clone().unwrap_or_else(|| {
        let (first, rest) =
            game.definitions.colours.name(id).split_at_checked(1).unwrap_or_default();
        first.to_owned() + &rest.to_ascii_lowercase()
    })
}

pub(super) static SKIN: Class = Class {
    name: "skin_t",
    fields: fields! { |game, id: u8|
        "#" => id;
        "name" => skin(game, id).name.clone();
        "realname" => skins::with_raised_dots(&skin(game, id).real_name);
        "hudname" => skins::with_raised_dots(&skin(game, id).hud_name);
        "supername" => skins::with_raised_dots(&skin(game, id).super_name);
        "skinsprites" => AnimationsOf(id);
        "flags" => stats(game, id).flags.bits();
        "sprites" => AnimationsOf(id);
        "ability" => stats(game, id).ability.number();
        "ability2" => stats(game, id).spin_ability.number();
        "normalspeed" => skin(game, id).normal_speed;
        "runspeed" => skin(game, id).run_speed;
        "actionspd" => skin(game, id).action_speed;
        "mindash" => skin(game, id).min_dash;
        "maxdash" => skin(game, id).max_dash;
        "thrustfactor" => skin(game, id).thrust_factor;
        "accelstart" => skin(game, id).accel_start;
        "acceleration" => skin(game, id).acceleration;
        "jumpfactor" => skin(game, id).jump_factor;
        "radius" => skin(game, id).radius;
        "height" => skin(game, id).height;
        "spinheight" => skin(game, id).spin_height;
        "camerascale" => skin(game, id).camera_scale;
        "highresscale" => skin(game, id).sprite_scale;
        "starttranscolor" => skin(game, id).start_colour;
        "prefcolor" => game.definitions.colour(&skin(game, id).preferred_colour).unwrap_or_default();
        "prefoppositecolor" => colour_setting(game, id, "prefoppositecolor");
        "natkcolor" => colour_setting(game, id, "natkcolor");
        "contspeed" => setting(game, id, "contspeed", 17);
        "contangle" => setting(game, id, "contangle", 0);
        "supercolor" => skins::super_colour(skin(game, id), &game.definitions);
        "thokitem" => setting(game, id, "thokitem", -1);
        "spinitem" => setting(game, id, "spinitem", -1);
        "revitem" => setting(game, id, "revitem", -1);
        "followitem" => setting(game, id, "followitem", 0);
        "shieldscale" => stats(game, id).shield_scale;
    },
    ..Class::LASTING
};

/// The value of one of a skin's keys.
fn setting(game: &Game, id: u8, key: &str, usual: i32) -> i32 {
    let text = skins::setting(skin(game, id), key);
    text.map_or(usual, |text| game.definitions.evaluate(text).unwrap_or(0))
}

/// Shows the nearest animation that an object's skin has.
pub(super) fn set_animation(game: &mut Game, id: ObjectId, bits: u16) {
    let wanted = skins::Animation::from_bits(bits);
    let player = game[id].player.map(|player| &game[player]);
    let nearest = |worn| objects::nearest_animation(game, skin(game, worn), wanted, player);
    let shown = game[id].look.skin.map(nearest).unwrap_or_default();
    (game[id].look.animation, game[id].look.is_super) = (shown.number, shown.is_super);
}

fn state_animation(game: &Game, state: StateId) -> skins::Animation {
    let frame = game.definitions.states[state].frame;
    skins::Animation { number: frame.field(Frame::NUMBER), is_super: frame.contains(Frame::SUPER) }
}

fn colour_setting(game: &Game, id: u8, key: &str) -> u16 {
    let name = skins::setting(skin(game, id), key);
    name.and_then(|name| game.definitions.colour(name)).unwrap_or_default()
}

pub(super) static ANIMATIONS: Class = Class {
    name: "skin_t.sprites",
    fields: fields! { |game, id: u8, index|
        "#" => game.definitions.animations.entries().len();
        "[]" => Animation(u32::from(id) << 16 | u32::from(read::<u16>(game, index)?));
    },
    ..Class::LASTING
};

pub(super) static ANIMATION: Class = Class {
    name: "spritedef_t",
    fields: fields! { |game, id: u32|
        "numframes" => frame_count(game, (id >> 16) as u8, id as u16);
    },
    ..Class::LASTING
};

fn frame_count(game: &Game, skin: u8, animation: u16) -> u32 {
    objects::animation_length(game, skin, skins::Animation::from_bits(animation))
}

fn colour(game: &mut Game, id: u16) -> Result<&mut crate::definitions::Colour> {
    claimed(&mut game.definitions.colours, id)
}

pub(super) static COLOUR: Class = Class {
    name: "skincolor_t",
    fields: fields! { |game, id: u16|
        "name" => colour_name(game, id), |name: String| colour(game, id)?.title = Some(name);
        "ramp" => RampOf(id), |ramp: Value| colour(game, id)?.ramp = read_ramp(game, ramp)?;
        "invcolor" => game.definitions.colours[id].opposite, |new: _| colour(game, id)?.opposite = new;
        "invshade" => game.definitions.colours[id].opposite_shade,
            |new: _| colour(game, id)?.opposite_shade = new;
        "chatcolor" => game.definitions.colours[id].chat_colour, |new: _| colour(game, id)?.chat_colour = new;
        "accessible" => !game.definitions.colours[id].is_hidden, |on: bool| colour(game, id)?.is_hidden = !on;
        "#" => id;
    },
    ..Class::LASTING
};

fn read_ramp(game: &Game, ramp: Value) -> Result<[u8; 16]> {
    if ramp.as_handle().is_some() {
        return Ok(game.definitions.colours[read::<RampOf>(game, ramp)?.0].ramp);
    }
    read::<Vec<u8>>(game, ramp)?.try_into().or_else(|_| fail("a ramp has 16 palette indices"))
}

pub(super) static RAMP: Class = Class {
    name: "skincolor_t.ramp",
    fields: fields! { |game, id: u16, index|
        "#" => 16;
        "[]" => game.definitions.colours[id].ramp[within(game, index, 16)?], |new: u8| {
            let shade = within(game, index, 16)?;
            colour(game, id)?.ramp[shade] = new;
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    ColorOpposite(color: Value) => {
        let colour = &game.definitions.colours[within(game, color, MAX_COLOURS)? as u16];
        (colour.opposite, colour.opposite_shade)
    };
    R_GetColorByName(name: String) => {
        let mut colours = 0..game.definitions.colours.entries().len() as u16;
        colours.find(|&id| colour_name(game, id).eq_ignore_ascii_case(&name)).unwrap_or_default()
    };
    R_GetNameByColor(color: Value) => colour_name(game, colour_number(game, color)?);
    P_IsValidSprite2(mobj: ObjectId, sprite2: u16) =>
        game[mobj].look.skin.is_some_and(|skin| frame_count(game, skin, sprite2) > 0);
    P_GetStateSprite2(state: StateId) => state_animation(game, state).bits();
    P_GetSprite2StateFrame(_state: StateId) => 0;
    P_IsStateSprite2Super(state: StateId) => state_animation(game, state).is_super;
    P_GetSuperSprite2(sprite2: u16) =>
        skins::Animation { is_super: true, ..skins::Animation::from_bits(sprite2) }.bits();
    R_SkinUsable(_player: Value, skin: Value) => lookup_skin(game, skin)?.is_some();
    R_Char2Frame(letter: Bytes) =>
        letter.0.first().and_then(|&letter| frame_letter(letter)).unwrap_or(u8::MAX.into());
};

pub(super) const PALETTE: &[Binding] = functions! { |game| Always;
    rgbToPalette(red: u8, green: u8, blue: u8) => colours(game).nearest([red, green, blue]);
    paletteToRgb(index: u8) => colours(game).palette(0)[usize::from(index)].to_vec();
};

pub(super) fn colours(game: &Game) -> &Colours {
    game.assets().colours(game.world.level.header.palette)
}
