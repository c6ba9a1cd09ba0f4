//! Skins.

use engine_core::graphics::Skin;

use super::prelude::*;
use crate::content::skins;
use crate::definitions::{Frame, SoundId, sounds};
use crate::objects;
use crate::state::{SkinFlags, Stats};

parts! {
    SkinEntry(u8) => Skin;
    /// A skin, and in the high half the bits that make its animations the super ones.
    AnimationsOf(u32) => Animations;
    /// A skin in the high half, and one of its animations in the low.
    Animation(u32) => Animation;
    SoundsOf(u8) => SkinSounds;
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

fn skin(game: &Game, id: u8) -> &Skin {
    &game.assets().skins()[usize::from(id)]
}

pub(super) static SKIN: Class = Class {
    name: "skin_t",
    fields: fields! { |game, id: u8|
        "#" => id;
        "name" => skin(game, id).name.clone();
        "realname" => skins::with_raised_dots(&skin(game, id).real_name);
        "hudname" => skins::with_raised_dots(&skin(game, id).hud_name);
        "supername" => skins::with_raised_dots(&skin(game, id).super_name);
        "skinsprites sprites" => AnimationsOf(id.into());
        "supersprites" => AnimationsOf(u32::from(skins::Animation { number: 0, is_super: true }.bits()) << 16 | u32::from(id));
        "soundsid" => SoundsOf(id);
        "flags" => SkinFlags::of(skin(game, id), &game.definitions).bits();
        "ability" => game.definitions.evaluate(&skin(game, id).ability).unwrap_or(0) as u8;
        "ability2" => game.definitions.evaluate(&skin(game, id).ability2).unwrap_or(0) as u8;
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
        "shieldscale" => Stats::of(skin(game, id), &game.definitions).shield_scale;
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
    let worn = game[id].look.skin.and_then(|worn| game.assets().skins().get(usize::from(worn)));
    let shown =
        worn.map(|skin| objects::nearest_animation(game, skin, wanted, player)).unwrap_or_default();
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
    name: "skin_t.skinsprites",
    fields: fields! { |game, id: u32, index|
        "#" => 1025;
        "[]" => Animation(id.rotate_left(16) | u32::from(read::<u16>(game, index)?));
    },
    ..Class::LASTING
};

pub(super) static ANIMATION: Class = Class {
    name: "skin_t.skinsprites[]",
    fields: fields! { |game, id: u32|
        "numframes" => frame_count(game, (id >> 16) as u8, id as u16);
    },
    ..Class::LASTING
};

fn frame_count(game: &Game, skin: u8, animation: u16) -> u32 {
    objects::animation_length(game, skin, skins::Animation::from_bits(animation))
}

/// The player's sounds that a skin can replace, in the order of their `SKS` numbers.
const VOICE: [SoundId; 21] = {
    use sounds::*;
    [
        SPIN, PUTPUT, PUDPUD, ALTOW1, ALTOW2, ALTOW3, ALTOW4, ALTDI1, ALTDI2, ALTDI3, ALTDI4,
        VICTR1, VICTR2, VICTR3, VICTR4, THOK, SPNDSH, ZOOM, SKID, GASP, JUMP,
    ]
};

pub(super) static SOUNDS: Class = Class {
    name: "skin_t.soundsid",
    fields: fields! { |game, id: u8, index|
        "#" => VOICE.len();
        "[]" => {
            let usual = VOICE[within(game, index, VOICE.len())?];
            let own = skins::own_sound(skin(game, id), &game.definitions, usual).map(str::to_ascii_lowercase);
            own.map_or(usual, |name| game.definitions.sounds.find_or_add(&name))
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    P_IsValidSprite2(mobj: ObjectId, sprite2: u16) =>
        game[mobj].look.skin.is_some_and(|skin| frame_count(game, skin, sprite2) > 0);
    P_GetStateSprite2(state: StateId) => state_animation(game, state).bits();
    // A state gives a frame as well as an animation only in later versions of SRB2.
    P_GetSprite2StateFrame(_state: StateId) => 0;
    P_IsStateSprite2Super(state: StateId) => state_animation(game, state).is_super;
    P_GetSuperSprite2(sprite2: u16) =>
        skins::Animation { is_super: true, ..skins::Animation::from_bits(sprite2) }.bits();
    R_SkinUsable(player: Option<PlayerId>, skin: SkinChoice) => is_usable(game, player, skin.0);
    R_Char2Frame(letter: Bytes) => {
        let letter = letter.0.first().copied();
        FRAME_LETTERS.bytes().position(|known| Some(known) == letter).unwrap_or(u8::MAX.into())
    };
    R_Frame2Char(frame: u8) => match FRAME_LETTERS.get(frame.into()..=frame.into()) {
        Some(letter) => (letter, letter.as_bytes()[0]),
        None => return fail(format!("frame {frame} has no letter")),
    };
};

/// What stands for each frame in the name of a sprite's lump.
const FRAME_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz!@";

/// A skin that exists, by its name or its number.
pub(super) struct SkinChoice(pub u8);

impl FromScript for SkinChoice {
    fn lua_type() -> String {
        "string|integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        find_skin(game, value).map(Self)
    }
}

/// A bot, or an object that is no player's, can wear even a locked skin.
pub(super) fn is_usable(game: &Game, player: Option<PlayerId>, skin: u8) -> bool {
    player.is_none_or(|player| game[player].is_bot()) || game.skin_is_usable(skin)
}
