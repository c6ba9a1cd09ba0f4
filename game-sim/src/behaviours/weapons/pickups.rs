//! Ammunition, and the panels that give a weapon. A type's mass is the power that it adds to.

use std::ops::ControlFlow;

use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectId, PlayerId, TypeId};

use super::SMALL_SHADOW;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{Frame, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects, physics};

const AMMO_TYPES: [TypeId; 7] = [
    types::INFINITYRING,
    types::AUTOMATICRING,
    types::BOUNCERING,
    types::SCATTERRING,
    types::GRENADERING,
    types::EXPLOSIONRING,
    types::RAILRING,
];
const PANEL_TYPES: [TypeId; 6] = [
    types::AUTOPICKUP,
    types::BOUNCEPICKUP,
    types::SCATTERPICKUP,
    types::GRENADEPICKUP,
    types::EXPLODEPICKUP,
    types::RAILPICKUP,
];

/// The number of the first kind of ammunition among the powers, and how much of each can be held.
const FIRST_AMMO_POWER: i32 = 14;
pub(crate) const MAX_AMMO: [u16; 7] = [800, 400, 100, 50, 100, 50, 50];

const AMMO: Behaviour = Behaviour {
    place: |game, kind, _| {
        let is_wanted =
            game.throws_rings() && game.scripts.console.value("specialrings") != Some(0);
        is_wanted.then_some(kind)
    },
    floats_unless: Some(0),
    rolls_downhill: true,
    touch: |game, id, player| pick_up(game, id, player, game[id].health, false),
    movement: Movement {
        fall_in_pit,
        comes_to_rest: true,
        rebound: Some(physics::rebound),
        ..PLAIN_MOVEMENT
    },
    ..SMALL_SHADOW
};
const PANEL: Behaviour = Behaviour {
    touch: |game, id, player| pick_up(game, id, player, game[id].reaction_time, true),
    death: float_away,
    dead_think: fade,
    ..AMMO
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&AMMO_TYPES, &AMMO);
    rules.behaviour(&PANEL_TYPES, &PANEL);
}

#[doc(alias = "P_WeaponOrPanel")]
pub(crate) fn is_weapon_pickup(kind: TypeId) -> bool {
    AMMO_TYPES.contains(&kind) || PANEL_TYPES.contains(&kind)
}

fn pick_up(game: &mut Game, id: ObjectId, player: PlayerId, rounds: i32, gives_weapon: bool) {
    if !objects::can_pick_up(game, player, true) {
        return;
    }
    let kind = game.type_of(id).mass.wrapping_sub(FIRST_AMMO_POWER) as usize;
    if let Some(&most) = MAX_AMMO.get(kind) {
        let ammo = &mut game[player].powers.ammo[kind];
        *ammo = ammo.wrapping_add(rounds as u16).min(most);
        // The first kind needs no weapon.
        game[player].weapons.held |= i32::from(gives_weapon) << kind >> 1;
    }
    objects::collect(game, id, player);
}

fn fall_in_pit(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    match game[id].modes.contains(Modes::NO_RESPAWN) {
        true => physics::fall_in_pit(game, id),
        false => ControlFlow::Continue(()),
    }
}

/// The type's damage is the tics for which it rises and fades.
fn float_away(game: &mut Game, id: ObjectId, damage: Damage) {
    game[id].fuse = game.type_of(id).damage;
    game[id].set_rise(Fixed::ONE);
    (PLAIN.death)(game, id, damage);
}

fn fade(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let tenths_left = game[id].fuse.checked_div(game.type_of(id).damage / 10).unwrap_or(0);
    let transparency = (9 - tenths_left.clamp(0, 8)) as u32;
    let frame = &mut game[id].look.frame;
    *frame = Frame::from_bits_retain(*frame).with_field(Frame::TRANSPARENCY, transparency).bits();
    (PLAIN.dead_think)(game, id)
}
