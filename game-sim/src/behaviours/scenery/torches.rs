//! Flames, and the things that hold them. A flame's tracer is its corona.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectId, StateId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::{Frame, sprites, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// Of a flame: it sits on its target.
const HELD: Modes = Modes::BOSS_NO_TRAP;

/// The bits of a holder's argument.
const UNLIT: i32 = 1;
const WITH_CORONA: i32 = 2;

/// Heights in units.
const FLAME_MIDDLE: i32 = 20;
const CANDLE_WICK: i32 = 42;
const PRICKET_WICK: i32 = 176;
const FLOWER_HEART: i32 = 46;

const CORONA_FRAME: u32 = 12;
const EMBER_SPEED: Fixed = Fixed::from_int(2);

const FLAME: Behaviour = Behaviour { set_up: set_up_flame, think: follow_holder, ..PLAIN };
const HOLDER: Behaviour = Behaviour { set_up: light_holder, ..PLAIN };
const FLOWER: Behaviour = Behaviour { set_up: light_flower, ..PLAIN };
const CANDLE: Behaviour = Behaviour { set_up: set_up_candle, ..PLAIN };
const PUMPKIN: Behaviour = Behaviour { set_up: light_pumpkin, ..PLAIN };
const OIL_LAMP: Behaviour = Behaviour { spawn: light_oil_lamp, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FlameParticle", shed_ember);
    rules.behaviour(&[types::FLAME], &FLAME);
    rules.behaviour(&[types::FLAMEHOLDER], &HOLDER);
    rules.behaviour(&[types::TORCHFLOWER], &FLOWER);
    rules.behaviour(&[types::CANDLE, types::CANDLEPRICKET], &CANDLE);
    rules.behaviour(&[types::JACKO1, types::JACKO2, types::JACKO3], &PUMPKIN);
    rules.behaviour(&[types::OILLAMP], &OIL_LAMP);
}

fn spawn_above(game: &mut Game, id: ObjectId, height: Fixed, kind: TypeId) -> Option<ObjectId> {
    objects::spawn_from(game, id, FixedVec2::ZERO.extend(height), kind)
}

fn spawn_corona(game: &mut Game, id: ObjectId, height: i32) -> Option<ObjectId> {
    let corona = spawn_above(game, id, Fixed::from_int(height), types::PARTICLE)?;
    let frame = Frame::BRIGHT.with_field(Frame::TRANSPARENCY, 9).bits() | CORONA_FRAME;
    (game[corona].look.sprite, game[corona].look.frame) = (sprites::FLAM, frame);
    game[corona].tics = -1;
    Some(corona)
}

fn give_corona(game: &mut Game, flame: ObjectId) {
    if let Some(corona) = spawn_corona(game, flame, FLAME_MIDDLE) {
        game[flame].tracer = Some(corona);
        objects::set_scale_and_goal(game, corona, game[flame].scale * 3);
    }
}

fn set_up_flame(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        give_corona(game, id);
    }
}

fn set_up_candle(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        let wick = if game[id].kind == types::CANDLE { CANDLE_WICK } else { PRICKET_WICK };
        spawn_corona(game, id, wick);
    }
}

fn light_holder(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] & UNLIT == 0
        && let Some(flame) = spawn_above(game, id, game[id].height, types::FLAME)
    {
        game[flame].target = Some(id);
        game[flame].modes.insert(HELD);
        if thing.args[0] & WITH_CORONA != 0 {
            give_corona(game, flame);
        }
    }
}

fn light_flower(game: &mut Game, id: ObjectId, _: &Thing) {
    game[id].target = spawn_above(game, id, Fixed::from_int(FLOWER_HEART), types::FLAME);
}

fn light_pumpkin(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] == 0 {
        let glow = objects::spawn_on(game, id, types::OVERLAY);
        overlay(game, id, glow, game.type_of(id).raise_state);
    }
}

fn light_oil_lamp(game: &mut Game, id: ObjectId) {
    let flare = objects::spawn(game, types::OVERLAY, game[id].position);
    overlay(game, id, flare, states::OILLAMPFLARE);
}

fn overlay(game: &mut Game, id: ObjectId, overlay: Option<ObjectId>, state: StateId) {
    if let Some(overlay) = overlay {
        game[overlay].target = Some(id);
        objects::set_state(game, overlay, state);
    }
}

fn follow_holder(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let (corona, is_flipped) = (objects::tracer_of(game, id), game[id].is_flipped());
    if game[id].modes.contains(HELD) {
        let Some(holder) = objects::target_of(game, id).map(|holder| &game[holder]) else {
            corona.into_iter().chain([id]).for_each(|it| objects::remove_object(game, it));
            return Break(());
        };
        let seat = if is_flipped { holder.position.z } else { holder.top() };
        game[id].position.z = seat + holder.momentum.z;
    }
    if let Some(corona) = corona {
        let flame = &game[id];
        let foot = if is_flipped { flame.top() } else { flame.position.z };
        game[corona].position.z = foot + flame.upwards(flame.scaled(FLAME_MIDDLE));
    }
    Continue(())
}

/// The type's `pain_chance` is the type of ember, which starts somewhere in the upper half.
fn shed_ember(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let kind = TypeId(game.type_of(id).pain_chance as u32);
    if kind == types::NULL {
        return;
    }
    let (radius, height) = (game[id].radius.to_int(), game[id].height.to_int());
    let z = game.world.random.between(height / 2, height);
    let [y, x] = [(); 2].map(|()| game.world.random.between(radius, -radius));
    if let Some(ember) = objects::spawn_from(game, id, FixedVec3::from_int(x, y, z), kind) {
        game[ember].set_rise(EMBER_SPEED);
    }
}
