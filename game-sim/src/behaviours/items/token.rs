//! The tokens that open special stages. A token's health is its bit among those of the level.

use engine_core::level::Thing;
use engine_core::world::{ObjectId, PlayerId, TypeId};

use super::rings::SHADOW;
use crate::behaviours::PLAIN;
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, progress};

const MAX_TOKENS: u32 = 30;
const POINTS: i32 = 1000;

const TOKEN: Behaviour = Behaviour {
    place,
    floats_unless: Some(0),
    set_up: |game, id, _| game[id].health = 1 << game.census.tokens.saturating_sub(1),
    shadow: SHADOW,
    touch,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::TOKEN], &TOKEN);
}

/// One that has been found does not come back when the level starts again.
fn place(game: &mut Game, kind: TypeId, _: &Thing) -> Option<TypeId> {
    let number = Some(game.census.tokens).filter(|&number| number < MAX_TOKENS)?;
    game.census.tokens += 1;
    (game.tokens_found >> number & 1 == 0).then_some(kind)
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].is_sidekick() {
        return;
    }
    progress::give_score(game, player, POINTS);
    if game.is_record_attack() {
        audio::play_sound(game, sounds::CHCHNG, Some(game[player].object));
        return objects::collect(game, id, player);
    }
    game.tokens_found |= game[id].health as u32;
    if game.has_all_emeralds() && game.continues().is_some() {
        progress::give_continue(game, player);
    } else if game.has_all_emeralds() {
        progress::award_lives(game, player, 1);
        audio::play_sound(game, sounds::CHCHNG, Some(game[player].object));
    } else {
        game[player].tokens = game[player].tokens.saturating_add(1);
        audio::play_sound(game, sounds::TOKEN, Some(game[player].object));
    }
    objects::collect(game, id, player);
}
