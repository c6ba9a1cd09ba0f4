//! The objects of Mario's levels that need more than their states' actions.

mod shell;

use std::ops::ControlFlow;

use engine_core::level::LevelType;
use engine_core::world::{ObjectId, PlayerId};

use super::PLAIN;
use crate::definitions::{colours, sounds, types};
use crate::game::{Behaviour, Rules};
use crate::state::Shield;
use crate::{Game, audio, objects};

const FIRE_FLOWER: Behaviour = Behaviour { touch: pick_flower, ..PLAIN };
const HAMMER: Behaviour = Behaviour { think: vanish_on_floor, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FIREFLOWER], &FIRE_FLOWER);
    rules.behaviour(&[types::HAMMER], &HAMMER);
    shell::register(rules);
}

fn pick_flower(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].is_sidekick() {
        return;
    }
    audio::play_sound(game, sounds::MARIO3, Some(game[player].object));
    let is_mario = game.level_is(LevelType::MARIO);
    let (picker, body) = game.parts(player);
    picker.shield = Shield(picker.shield.0 | Shield::FIRE_FLOWER.0);
    let is_glowing = picker.powers.super_form != 0 || is_mario && picker.powers.invincibility != 0;
    if !is_glowing {
        body.look.colour = colours::WHITE;
    }
    objects::collect(game, id, player);
}

fn vanish_on_floor(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].position.z > game[id].floor {
        return ControlFlow::Continue(());
    }
    objects::remove_object(game, id);
    ControlFlow::Break(())
}
