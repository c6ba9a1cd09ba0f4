//! Scenery that moves or makes a sound.

use std::ops::ControlFlow;
use std::ops::ControlFlow::Continue;

use engine_core::math::{Angle, Fixed};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{ObjectId, PlayerId};

use super::plain::PLAIN;
use super::rings::RING_BOUNCE;
use crate::definitions::SoundId;
use crate::game::Behaviour;
use crate::{Game, audio, objects};

pub(super) const TUMBLEWEED: Behaviour = Behaviour {
    think: rest_tumbleweed,
    touch: kick_tumbleweed,
    rebound: Some(|fall| -(fall * RING_BOUNCE)),
    ..PLAIN
};

pub(super) const ANIMAL: Behaviour = Behaviour { think: hop, ..PLAIN };

/// It keeps its sound and its period as its extra values.
pub(super) const AMBIENT: Behaviour = Behaviour {
    set_up: |game, id, thing| {
        let sound = thing.strings[0].as_deref().and_then(|name| game.definitions.sound(name));
        game[id].extra = [sound.unwrap_or_default().0 as i32, thing.args[0]];
    },
    think: hum,
    ..PLAIN
};

fn rest_tumbleweed(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let (weed, kind) = (&game[id], game.type_of(id));
    let (rolls, rests) = (!weed.momentum.xy().is_zero(), weed.state == kind.spawn_state);
    if rolls == rests {
        objects::set_state(game, id, if rolls { kind.see_state } else { kind.spawn_state });
    }
    Continue(())
}

fn kick_tumbleweed(game: &mut Game, id: ObjectId, player: PlayerId) {
    let kick = game.body(player).momentum.xy();
    let weed = &mut game[id];
    if weed.is_grounded() && kick.approx_length() > weed.momentum.xy().approx_length() {
        weed.momentum.set_xy(kick);
        weed.set_rise(kick.approx_length() / 4);
        audio::play_sound(game, game.type_of(id).active_sound, Some(id));
        objects::set_state(game, id, game.type_of(id).see_state);
    }
}

fn hop(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].is_grounded() {
        let turn = Angle::from_step((game.world.random.signed() * 8) as u32);
        let animal = &mut game[id];
        animal.angle += turn;
        animal.launch(animal.angle, animal.scaled(3));
        animal.set_rise(Fixed::from_int(6));
    }
    Continue(())
}

fn hum(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let [sound, period] = game[id].extra.map(|number| number as u32);
    if game.world.time.is_multiple_of(if period == 0 { TICS_PER_SECOND } else { period }) {
        audio::play_sound(game, SoundId(sound), Some(id));
    }
    Continue(())
}
