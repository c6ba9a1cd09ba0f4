//! Characters who are drawn with a player's skin.

use engine_core::world::{Modes, ObjectId};

use crate::definitions::{Frame, colours};
use crate::{Game, objects};

/// Dresses a new object in a skin, if that is loaded. If a player wears it too, the object is a
/// grey double, marked by [`Modes::SLIDE_PUSH`].
#[doc(alias = "P_SetupNPC")]
pub(super) fn wear_skin(game: &mut Game, id: ObjectId, name: &str) {
    let mut skins = game.assets().skins().iter().zip(0..=u8::MAX);
    let Some((skin, number)) = skins.find(|(skin, _)| skin.name.eq_ignore_ascii_case(name)) else {
        return;
    };
    let colour = game.definitions.colour(&skin.preferred_colour).unwrap_or_default();
    let mut wanted = objects::shown_animation(&game[id].look);
    wanted.number = game.definitions.states[game[id].state].frame.field(Frame::NUMBER);
    let animation = objects::nearest_animation(game, skin, wanted, None);

    let look = &mut game[id].look;
    (look.skin, look.colour, look.animation) = (Some(number), colour, animation.number);
    look.frame &= !Frame::NUMBER.bits();
    if game.players_in_game().any(|player| player.skin == number) {
        make_double(game, id);
    }
}

pub(super) fn make_double(game: &mut Game, id: ObjectId) {
    objects::dye(game, id, colours::SILVER);
    game[id].modes.insert(Modes::SLIDE_PUSH);
}
