//! Metal Sonic. In battle he hovers near his prey and dodges every attack, which leaves him stunned
//! and open to the next. When his fuse runs out he rises, charges up and attacks.
//!
//! `move_count` is the [`Phase`], and `water_top` the height that he makes for. `threshold` counts
//! what is left of a dodge or an attack, and `reaction_time` the tics of a pause. His tracer is his
//! jet, and his chain links are the first point that he draws energy from and his shield.

mod charge;
mod hover;
mod pinball;
mod race;
mod volley;

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId};

use super::defeat::ANY_SIDE;
use super::jets::Jets;
use super::parts::{SECOND, enter, is_in, is_in_pinch};
use super::turn::find_player;
use crate::actions::{self, call};
use crate::behaviours::{PLAIN, npc};
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, Rules};
use crate::state::PlayerFlags;
use crate::{Game, audio, objects, physics};

pub(super) use self::pinball::is_dashing;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Hovering,
    Rising,
    Charging,
    Attacking,
}

impl Phase {
    fn of(metal: &Object) -> Self {
        let all = [Self::Hovering, Self::Rising, Self::Charging, Self::Attacking];
        all.get(metal.move_count as usize).copied().unwrap_or(Self::Hovering)
    }

    fn begin(self, metal: &mut Object) {
        metal.move_count = self as i32;
    }
}

const SKIN: &str = "metalsonic";

/// The thing argument that makes him a grey double.
const GREY: usize = 5;

const HOVERING_TICS: i32 = 8 * SECOND;

/// Over the floor.
const HOVERING_HEIGHT: Fixed = Fixed::from_int(32);
const CHARGING_HEIGHT: Fixed = Fixed::from_int(256);

/// Each tic takes him one part in so many of the way to his height.
const LAZY_EASING: i32 = 40;
const BRISK_EASING: i32 = 16;

const BOB_STEP: Angle = Angle::from_raw(0x0600_0000);
const BRAKING: Fixed = Fixed::ratio(3, 4);

const METAL_SONIC: Behaviour = Behaviour {
    spawn: |game, id| npc::wear_skin(game, id, SKIN),
    set_up: |game, id, thing| {
        if thing.args[GREY] != 0 {
            npc::make_double(game, id);
        }
    },
    boss_think: think,
    fuse: |_, _| Continue(()),
    movement: hover::MOVEMENT,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::METALSONIC_BATTLE], &METAL_SONIC);
    race::register(rules);
}

#[doc(alias = "P_Boss9Thinker")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if is_in(game, id, |kind| kind.spawn_state) {
        game[id].modes.remove(Modes::FRET);
    }
    if objects::tracer_of(game, id).is_none() {
        start_up(game, id);
    }
    if !game[id].is_alive() {
        return Continue(());
    }
    if is_in(game, id, |kind| kind.melee_state) {
        pinball::tumble(game, id);
    } else if let Some(prey) = actions::prey_of(game, id).or_else(|| find_prey(game, id)) {
        fight(game, id, prey);
    } else {
        stand_down(game, id);
    }
    Continue(())
}

fn start_up(game: &mut Game, id: ObjectId) {
    let metal = &mut game[id];
    (metal.threshold, metal.reaction_time) = (0, 0);
    metal.water_top = metal.floor + HOVERING_HEIGHT;
    Jets::MetalSonic.light(game, id);
    charge::link_sources(game, id);
}

/// He waits until a player is on its feet.
fn find_prey(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    charge::drop_shield(game, id);
    find_player(game, id, false);
    game[id].target = objects::target_of(game, id).filter(|&prey| {
        let is_spinning = game[prey].player.is_some_and(|it| game[it].is(PlayerFlags::SPINNING));
        game[prey].is_grounded() && !is_spinning
    });
    let prey = game[id].target?;
    if game[id].fuse == 0 {
        game[id].fuse = HOVERING_TICS;
    }
    Some(prey)
}

fn stand_down(game: &mut Game, id: ObjectId) {
    enter(game, id, |kind| kind.spawn_state);
    let (flags, metal) = (game.type_of(id).flags, &mut game[id]);
    (metal.flags, metal.fuse, metal.threshold) = (flags, 0, 0);
    Phase::Hovering.begin(metal);
    metal.water_top = metal.floor + HOVERING_HEIGHT;
    let climb = (metal.water_top - metal.position.z) >> 3;
    metal.momentum = (metal.momentum.xy() / Fixed::ratio(5, 4)).extend(climb);
}

fn fight(game: &mut Game, id: ObjectId, mut prey: ObjectId) {
    let metal = &mut game[id];
    let phase = Phase::of(metal);
    let is_busy = metal.threshold != 0 || phase != Phase::Hovering;
    let easing = if is_busy { BRISK_EASING } else { LAZY_EASING };
    metal.momentum.z = (metal.water_top - metal.position.z) / easing;
    if phase == Phase::Charging {
        prey = charge::gather(game, id, prey);
    }
    let metal = &game[id];
    match phase {
        Phase::Attacking if metal.reaction_time != 0 => {
            game[id].reaction_time = metal.reaction_time.wrapping_sub(1);
            if pinball::is_chosen(&game[id]) {
                pinball::take_aim(game, id, prey);
            }
        }
        _ if metal.threshold == 0 || phase == Phase::Charging => bide_time(game, id, prey),
        Phase::Attacking if volley::is_chosen(metal) => volley::go_on(game, id, prey),
        Phase::Attacking if pinball::is_chosen(metal) => pinball::dash(game, id, prey),
        _ => hover::dodge(game, id),
    }
}

/// A tic in which he neither dodges nor attacks.
fn bide_time(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (bob, is_pinched) = ((BOB_STEP * game.world.time as i32).cos() * 2, is_in_pinch(game, id));
    let metal = &mut game[id];
    let is_reeling = metal.modes.contains(Modes::FRET);
    metal.momentum.z += bob;
    if is_reeling && is_pinched {
        metal.fuse = 0;
    }
    if metal.reaction_time != 0 {
        return hover::spin_stunned(game, id);
    }
    metal.flags.remove(ObjectFlags::SPECIAL | ObjectFlags::SHOOTABLE);
    if is_pinched && metal.fuse != 0 && metal.fuse % SECOND == 0 {
        call(game, "A_BossScream", id, [ANY_SIDE, 0]);
    }
    if is_reeling {
        return;
    }
    if matches!(Phase::of(&game[id]), Phase::Rising | Phase::Charging) {
        brake(game, id);
        if is_in(game, id, |kind| kind.raise_state) {
            return;
        }
    }
    if game[id].fuse == 0 {
        begin_next_phase(game, id, prey);
    } else if is_in(game, id, |kind| kind.spawn_state) {
        hover::circle(game, id, prey);
    }
}

fn brake(game: &mut Game, id: ObjectId) {
    let course = game[id].momentum.xy();
    if course.x.abs() + course.y.abs() < Fixed::ONE {
        game[id].momentum.set_xy(FixedVec2::ZERO);
    } else {
        physics::thrust(game, id, course.angle(), -BRAKING);
    }
}

fn begin_next_phase(game: &mut Game, id: ObjectId, prey: ObjectId) {
    game[id].modes.remove(Modes::INVERT_AIMABLE);
    let next = match Phase::of(&game[id]) {
        Phase::Hovering => {
            audio::play_sound(game, sounds::BEFLAP, Some(id));
            enter(game, id, |kind| kind.raise_state);
            make_for_height(game, id, prey, CHARGING_HEIGHT);
            Phase::Rising
        }
        Phase::Rising => {
            charge::begin(game, id);
            Phase::Charging
        }
        Phase::Charging => {
            charge::release(game, id, prey);
            Phase::Attacking
        }
        Phase::Attacking => {
            make_for_height(game, id, prey, HOVERING_HEIGHT);
            enter(game, id, |kind| kind.spawn_state);
            game[id].flags.remove(ObjectFlags::PAIN);
            game[id].fuse = HOVERING_TICS;
            Phase::Hovering
        }
    };
    next.begin(&mut game[id]);
}

/// The height is over his own floor or his prey's, whichever is higher.
fn make_for_height(game: &mut Game, id: ObjectId, prey: ObjectId, height: Fixed) {
    game[id].water_top = game[id].floor.max(game[prey].floor) + height;
}

/// Turns an eighth of the way to the nearest player. Returns that, and the whole of the turn.
fn watch_nearest(game: &mut Game, id: ObjectId, prey: ObjectId) -> (ObjectId, Angle) {
    find_player(game, id, true);
    let prey = objects::target_of(game, id).unwrap_or(prey);
    let turn = objects::angle_to(game, id, prey) - game[id].angle;
    game[id].angle += Angle::from_raw((turn.signed() / 8) as u32);
    (prey, turn)
}
