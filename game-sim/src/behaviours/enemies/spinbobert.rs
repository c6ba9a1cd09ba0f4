//! The Spinbobert, which bobs inside two circling flames. They are the two ends of its chain.

use engine_core::tick::Damage;
use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const SPINBOBERT: Behaviour = Behaviour { spawn: light_flames, death: put_out_flames, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SPINBOBERT], &SPINBOBERT);
}

fn light_flames(game: &mut Game, id: ObjectId) {
    game[id].chain = [types::SPINBOBERT_FIRE1, types::SPINBOBERT_FIRE2].map(|kind| {
        let flame = objects::spawn_on(game, id, kind)?;
        game[flame].target = Some(id);
        Some(flame)
    });
}

fn put_out_flames(game: &mut Game, id: ObjectId, damage: Damage) {
    for flame in game[id].chain.into_iter().flatten() {
        if game.world.get(flame).is_some_and(|flame| flame.is_alive()) {
            objects::kill_object(game, flame, damage);
        }
    }
}
