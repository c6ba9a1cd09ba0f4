//! The goal sign and the extra-life monitor, which show a player's face.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::table::Id;
use engine_core::world::{ObjectId, StateId};

use super::Entry;
use crate::definitions::Frame;
use crate::definitions::types;
use crate::{Game, audio, objects};

pub(super) const ACTIONS: &[Entry] =
    &[("SIGNPLAYER", choose_face), ("SIGNSPIN", spin_sign), ("1UPTHINKER", show_nearest_player)];

/// What a sign can be told to show in place of a skin's number.
const TARGETS_SKIN: i32 = -1;
const ANY_SKIN: i32 = -2;
const VILLAIN: i32 = -3;

/// The portrait that an object wears is its tracer.
fn portrait_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    objects::linked(game, id, true).filter(|&worn| {
        let worn = &game[worn];
        worn.kind == types::OVERLAY && worn.target == Some(id) && worn.look.skin.is_some()
    })
}

pub(super) fn drop_portrait(game: &mut Game, id: ObjectId) {
    if let Some(portrait) = portrait_of(game, id) {
        objects::remove_object(game, portrait);
    }
}

/// Lays the type's see state over an object, if the skin has that animation.
fn wear_portrait(game: &mut Game, id: ObjectId, skin: u8, colour: u16) -> Option<ObjectId> {
    let state = game.type_of(id).see_state;
    let animation = game.definitions.states[state].frame.field(Frame::NUMBER);
    let name = game.definitions.animations.name(animation);
    game.assets().skins().get(skin.index())?.animation(name)?;
    let portrait = portrait_of(game, id).or_else(|| {
        let portrait = objects::spawn_from(game, id, FixedVec3::ZERO, types::OVERLAY)?;
        objects::show_state(game, portrait, state);
        Some(portrait)
    })?;
    game[id].tracer = Some(portrait);
    let worn = &mut game[portrait];
    (worn.target, worn.look.skin, worn.look.colour) = (Some(id), Some(skin), colour);
    Some(portrait)
}

/// A sign shows the picture of another state, whose number it keeps as its threshold.
fn show_board(game: &mut Game, id: ObjectId) {
    if game[id].threshold > 0 {
        let board = &game.definitions.states[StateId(game[id].threshold as u32)];
        let (sprite, frame) = (board.sprite, board.frame.field(Frame::NUMBER));
        (game[id].look.sprite, game[id].look.frame) = (sprite, frame.into());
    }
}

/// The type holds its boards: the villain's as its melee state, a blank one as its raise state,
/// and as its missile state one for a skin with no portrait.
fn choose_face(game: &mut Game, id: ObjectId, [whose, colour]: [i32; 2]) {
    let player = objects::target_of(game, id).and_then(|body| game[body].player);
    let skins = game.assets().skins().len() as i32;
    let skin = match whose {
        TARGETS_SKIN => player.map(|player| game[player].skin),
        ANY_SKIN if skins > 0 => Some(game.world.random.below(skins) as u8),
        number => u8::try_from(number).ok(),
    };
    let own_colour = player.map_or(0, |player| game[player].colour);
    let portrait = skin.and_then(|skin| wear_portrait(game, id, skin, own_colour));
    let kind = game.type_of(id);
    let board = match portrait {
        Some(_) => kind.raise_state,
        None if whose == VILLAIN => kind.melee_state,
        None => kind.missile_state,
    };
    match portrait {
        // The board always faces the eye, and so must what is on it.
        Some(portrait) => {
            game[portrait].look.frame &= !Frame::PAPER.bits();
            game[portrait].tics = -1;
        }
        None => drop_portrait(game, id),
    }
    (game[id].threshold, game[id].look.colour) = (board.0 as i32, colour as u16);
    show_board(game, id);
}

/// Turns until it lands.
fn spin_sign(game: &mut Game, id: ObjectId, [degrees, _]: [i32; 2]) {
    let sign = &mut game[id];
    if !sign.reaches_ground() || sign.rise().is_positive() {
        sign.angle += Angle::from_degrees(Fixed::from_int(degrees));
    } else {
        audio::play_sound(game, game.type_of(id).death_sound, Some(id));
        if !objects::set_state(game, id, game.type_of(id).death_state) {
            return;
        }
    }
    show_board(game, id);
}

fn show_nearest_player(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let nearest = game
        .player_ids()
        .min_by_key(|&player| (game.body(player).xy() - game[id].xy()).approx_length());
    let look = nearest.map(|player| (game[player].skin, game[player].colour));
    if look.and_then(|(skin, colour)| wear_portrait(game, id, skin, colour)).is_none() {
        drop_portrait(game, id);
    }
}
