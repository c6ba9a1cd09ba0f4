//! The frames of an object that wears a skin. Each state that it enters shows the next frame of
//! one of the skin's animations.

use engine_core::graphics::Skin;
use engine_core::math::Fixed;
use engine_core::world::{Look, ObjectId, StateId, Status};

use crate::Game;
use crate::content::skins::{self, Animation};
use crate::definitions::{Frame, State, animations, sprites, states};
use crate::state::{Ability, Player, SkinFlags, Stats};

fn skin_of(game: &Game, id: ObjectId) -> Option<&Skin> {
    game.assets().skins().get(usize::from(game[id].look.skin?))
}

pub(crate) fn shown_animation(look: &Look) -> Animation {
    Animation { number: look.animation, is_super: look.is_super }
}

/// How many frames a skin itself has for an animation.
pub(crate) fn animation_length(game: &Game, skin: u8, animation: Animation) -> u32 {
    let skin = game.assets().skins().get(usize::from(skin));
    let sprite = skin.and_then(|skin| animation.sprite(skin, &game.definitions));
    sprite.map_or(0, |sprite| game.assets().frame_count(sprite) as u32)
}

/// Whether a skin itself has an animation, in its usual form.
pub(crate) fn has_animation(game: &Game, skin: u8, number: u8) -> bool {
    animation_length(game, skin, Animation { number, is_super: false }) > 0
}

/// The length of the animation that an object shows, if it shows a skin.
pub(crate) fn skin_frame_count(game: &Game, id: ObjectId) -> Option<u32> {
    let look = &game[id].look;
    let skin = look.skin.filter(|_| look.sprite == sprites::PLAY)?;
    Some(animation_length(game, skin, shown_animation(look)))
}

/// Whether an object shows its skin's super form, given whether its state asks for that.
#[doc(alias = "P_ApplySuperFlagToSprite2")]
fn looks_super(game: &Game, id: ObjectId, is_asked: bool) -> bool {
    let object = &game[id];
    let is_super = object.player.map_or(is_asked, |player| {
        let player = &game[player];
        let is_barred = player.stats.has(SkinFlags::NO_SUPER_SPRITES)
            || player.is_in_nights() && player.stats.has(SkinFlags::NO_NIGHTS_SUPER);
        let is_earned =
            player.is_super() || player.is_in_nights() && player.stats.has(SkinFlags::SUPER);
        (is_asked || is_earned) && !is_barred
    });
    if is_super {
        !object.status.contains(Status::FORCE_NO_SUPER)
    } else {
        object.status.contains(Status::FORCE_SUPER)
    }
}

/// The nearest animation that a skin has, for a player or else for any other wearer.
pub(crate) fn nearest_animation(
    game: &Game,
    skin: &Skin,
    wanted: Animation,
    player: Option<&Player>,
) -> Animation {
    let stats = |test: fn(&Stats) -> bool| match player {
        Some(player) => test(&player.stats),
        None => test(&Stats::of(skin, &game.definitions)),
    };
    wanted.nearest(skin, &game.definitions, |missing| match missing {
        animations::JUMP if stats(|it| it.has(SkinFlags::NO_JUMP_SPIN)) => animations::SPNG,
        animations::TIRE if stats(|it| it.ability == Ability::Swim) => animations::SWIM,
        _ => skins::stand_in(&game.definitions, missing),
    })
}

/// Shows the next frame for a state of the player's sprite. If the animation has run out and the
/// state names another to end in, it returns that instead.
pub(crate) fn show_skin_frame(game: &mut Game, id: ObjectId, state: StateId) -> Option<StateId> {
    let State { frame, args, .. } = game.definitions.states[state];
    let wanted = Animation {
        number: frame.field(Frame::NUMBER),
        is_super: looks_super(game, id, frame.contains(Frame::SUPER)),
    };
    let player = game[id].player.map(|player| &game[player]);
    let is_bright = player.is_some_and(|player| player.is_fullbright(game[id].state));
    let animation = skin_of(game, id).map(|skin| nearest_animation(game, skin, wanted, player));
    let animation = animation.unwrap_or_default();
    let length = game[id].look.skin.map_or(0, |skin| animation_length(game, skin, animation));
    if state == states::PLAY_STND && animation.is_super && !waits_while_super(game, id) {
        game[id].tics = -1;
    }

    let mut number = next_frame_number(game, id, (animation, length), frame);
    let look = &mut game[id].look;
    look.sprite = sprites::PLAY;
    if number >= length {
        let end_state = StateId(args[0] as u32);
        number = if !frame.contains(Frame::END_STATE) {
            0
        } else if end_state == state {
            number.saturating_sub(1)
        } else {
            // The last frame is shown again if the end state has the same animation.
            look.frame -= u32::from(look.frame & Frame::NUMBER.bits() != 0);
            return Some(end_state);
        };
    }
    let brightness = if is_bright { Frame::BRIGHT } else { Frame::empty() };
    look.frame = (frame.with_field(Frame::NUMBER, number) | brightness).bits();
    (look.animation, look.is_super) = (animation.number, animation.is_super);
    None
}

fn waits_while_super(game: &Game, id: ObjectId) -> bool {
    let waiting = Animation { number: animations::WAIT, is_super: true };
    game[id].look.skin.is_some_and(|skin| animation_length(game, skin, waiting) > 0)
}

fn next_frame_number(
    game: &mut Game,
    id: ObjectId,
    (animation, length): (Animation, u32),
    frame: Frame,
) -> u32 {
    let look = &game[id].look;
    if look.sprite != sprites::PLAY || length == 0 {
        0
    } else if shown_animation(look) == animation {
        (look.frame & Frame::NUMBER.bits()) + 1
    } else if frame.contains(Frame::MID_START) && game.world.random.chance(Fixed::HALF) {
        length / 2
    } else {
        0
    }
}
