//! Sprites that menus and screens show.

use engine_core::graphics::{PatchId, RemapId, SpriteId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::TICS_PER_SECOND;
use game_sim::Game;
use game_sim::drawing::{Canvas, Dye, Flags, dye};
use game_sim::script::HudCharacter;

use super::find_skin;
use crate::game::PLAYER;

/// The frame of `XTRA` that is a skin's portrait.
const PORTRAIT: u8 = 1;
/// Where the continue screen has the character's feet, and the tics that each frame lasts.
const FEET: [i32; 2] = [160, 140];
const FRAME_TICS: u32 = 17;

fn front(game: &Game, sprite: SpriteId, frame: u8) -> PatchId {
    game.assets().sprite_frame(sprite, frame).seen_from(Angle::DEG_180).0
}

/// A skin's portrait, or else the skin standing, in its own colour.
pub fn portrait(game: &Game, name: &str) -> Option<(PatchId, Option<RemapId>)> {
    let number = find_skin(game, name)?;
    let skin = &game.assets().skins()[number];
    let has_portrait = |&sprite: &SpriteId| game.assets().frame_count(sprite) > PORTRAIT.into();
    if let Some(sprite) = skin.animation("XTRA").filter(has_portrait) {
        return Some((front(game, sprite, PORTRAIT), None));
    }
    let colour = game.definitions.colour(&skin.preferred_colour).unwrap_or_default();
    Some((
        front(game, skin.animation("STND")?, 0),
        Some(dye(game, Dye::Skin(number as u8), colour)),
    ))
}

pub fn emblem(game: &Game, letter: char, colour: u16) -> Option<(PatchId, RemapId)> {
    let (sprite, frame) = (game.assets().sprite("EMBM")?, (letter as u8).saturating_sub(b'A'));
    let frame = if usize::from(frame) < game.assets().frame_count(sprite) { frame } else { 0 };
    Some((front(game, sprite, frame), dye(game, Dye::Default, colour)))
}

/// The player's character, `tics` into waiting for a continue.
pub fn waiting(game: &Game, tics: u32) -> Option<HudCharacter> {
    let player = &game[PLAYER];
    let skin = game.assets().skins().get(usize::from(player.skin))?;
    let (name, sprite) =
        ["CNT1", "WAIT", "STND"].iter().find_map(|&it| Some((it, skin.animation(it)?)))?;
    Some(HudCharacter {
        player: PLAYER,
        place: FixedVec2::new(FEET[0].into(), FEET[1].into()),
        scale: Fixed::ONE,
        skin: player.skin,
        animation: game.definitions.animations.find(name)?,
        frame: (tics / FRAME_TICS % game.assets().frame_count(sprite).max(1) as u32) as u8,
        rotation: 1,
        colour: player.colour,
        // There is no countdown, so it stays at its start.
        tics: 11 * TICS_PER_SECOND as i32,
        is_active: false,
    })
}

pub fn draw(canvas: &mut Canvas, game: &Game, character: HudCharacter) {
    let skin = &game.assets().skins()[usize::from(character.skin)];
    if let Some(sprite) = skin.animation(game.definitions.animations.name(character.animation)) {
        let remap = dye(game, Dye::Skin(character.skin), character.colour);
        let patch = front(game, sprite, character.frame);
        canvas.patch(character.place, skin.sprite_scale, patch, Flags::empty(), Some(remap));
    }
}
