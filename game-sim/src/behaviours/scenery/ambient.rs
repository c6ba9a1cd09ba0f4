//! A spot that repeats a sound. Its flag does that: `threshold` is the sound, and health the period.

use engine_core::level::Thing;
use engine_core::world::ObjectId;

use crate::Game;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};

const USUAL_PERIOD: i32 = 35;

const AMBIENT: Behaviour = Behaviour { set_up, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::AMBIENT], &AMBIENT);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    if let Some(sound) = thing.strings[0].as_deref().and_then(|name| game.definitions.sound(name)) {
        game[id].threshold = sound.0 as i32;
    }
    game[id].health = if thing.args[0] == 0 { USUAL_PERIOD } else { thing.args[0] };
}
