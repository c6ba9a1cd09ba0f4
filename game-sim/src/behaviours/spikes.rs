//! Spikes.

use engine_core::level::Thing;
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId};

use super::plain::PLAIN;
use crate::definitions::damage_types;
use crate::game::Behaviour;
use crate::{Game, objects};

pub(super) const SPIKE: Behaviour = Behaviour {
    set_up: set_up_spike,
    collide: |game, id, player| {
        if !game[id].flags.contains(ObjectFlags::SOLID) {
            return (PLAIN.collide)(game, id, player);
        }
        test_spike(game, game[player].object, id);
        None
    },
    // It goes in and out, and keeps its period as its threshold.
    fuse: |game, id| {
        game[id].fuse = game[id].threshold;
        objects::set_state(game, id, game.definitions.states[game[id].state].next);
    },
    ..PLAIN
};

pub(super) const SPIKE_BALL: Behaviour = Behaviour { floats_unless: Some(0), ..PLAIN };

fn set_up_spike(game: &mut Game, id: ObjectId, thing: &Thing) {
    const STARTS_IN: i32 = 1;
    const INTANGIBLE: i32 = 2;
    let [period, delay, options, ..] = thing.args;
    let spike = &mut game[id];
    if period != 0 {
        spike.flags.remove(ObjectFlags::SCENERY);
        spike.fuse = if delay == 0 { period } else { delay };
        spike.threshold = period;
    }
    if options & INTANGIBLE == 0 {
        spike.flags.remove(ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_CLIP_HEIGHT);
        spike.flags.insert(ObjectFlags::SOLID);
        game.world.relink(id);
    }
    if options & STARTS_IN != 0 {
        objects::set_state(game, id, game.type_of(id).melee_state);
    }
}

/// Spikes hurt only those who come down on their points.
fn test_spike(game: &mut Game, body: ObjectId, spike_id: ObjectId) {
    let (victim, spike) = (&game[body], &game[spike_id]);
    let gap = if spike.is_flipped() {
        spike.position.z - victim.top()
    } else {
        victim.position.z - spike.top()
    } - spike.scale;
    if !gap.is_negative() && !(gap + spike.upwards(victim.momentum.z)).is_positive() {
        objects::damage_object(
            game,
            body,
            Damage { kind: damage_types::SPIKE, ..Damage::by(spike_id) },
        );
    }
}
