//! Flame jets and falling rocks.

use std::ops::ControlFlow;
use std::ops::ControlFlow::Continue;

use engine_core::math::FixedVec3;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectId};

use super::plain::PLAIN;
use super::rings::RING_BOUNCE;
use crate::definitions::types;
use crate::game::Behaviour;
use crate::{Game, objects};

pub(super) const FLAME_JET: Behaviour = Behaviour {
    set_up: |game, id, thing| {
        let ([on, off, weakness, ..], jet) = (thing.args, &mut game[id]);
        (jet.extra, jet.move_count, jet.tics) = ([on, off], weakness, off.max(1));
    },
    think: breathe_fire,
    ..PLAIN
};

pub(super) const ROCK: Behaviour =
    Behaviour { think: wear_rock_away, rebound: Some(|fall| -(fall * RING_BOUNCE) / 2), ..PLAIN };

fn breathe_fire(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].modes.contains(Modes::FIRING) || !game.world.time.is_multiple_of(4) {
        return Continue(());
    }
    let Some(flame) = objects::spawn_from(game, id, FixedVec3::ZERO, types::FLAMEJETFLAME) else {
        return Continue(());
    };
    let jet = &game[id];
    let strength = jet.scaled(20) - jet.scale / 20 * jet.move_count;
    let (angle, is_vertical) = (jet.angle, jet.kind == types::VERTICALFLAMEJET);
    if is_vertical {
        game[flame].set_rise(strength);
    } else {
        game[flame].launch(angle, strength);
    }
    Continue(())
}

fn wear_rock_away(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let rock = &mut game[id];
    if rock.fuse == 0 && rock.is_grounded() && rock.momentum.xy().approx_length() < rock.scale {
        rock.fuse = TICS_PER_SECOND as i32;
    }
    Continue(())
}
