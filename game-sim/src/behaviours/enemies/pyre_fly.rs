//! The Pyre Fly, which drifts after a player, and in turn cools, smokes and burns.

use std::ops::ControlFlow;

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectId, PlayerId, TypeId};

use super::parts::{self, enter};
use crate::behaviours::PLAIN;
use crate::definitions::{damage_types, sounds, types};
use crate::game::{Behaviour, Rules};
use crate::objects::{angle_to, offset_to};
use crate::{Game, actions, audio, objects, physics};

/// The places in `extra` of the phase of its bobbing, and of its heat.
const BOB: usize = 0;
const HEAT: usize = 1;

/// Its heats, which its fuse times.
const COOL: i32 = 0;
const SMOKING: i32 = 1;
const BURNING: i32 = 2;
const LONG_PHASE: i32 = 100;
const SHORT_PHASE: i32 = 50;

/// Set once its prey has come near enough to be followed.
const PROVOKED: Modes = Modes::BOSS_NO_TRAP;
const SIGHT: Fixed = Fixed::from_int(1500);
const PROVOKING_RANGE: Fixed = Fixed::from_int(450);
const FOLLOWING_RANGE: Fixed = Fixed::from_int(1000);
const SPEED: Fixed = Fixed::from_int(2);
/// Its fire spreads a unit a tic, up to this.
const WIDEST_FIRE: i32 = 52;
const SMOKE_RISE: Fixed = Fixed::from_int(4);

const PYRE_FLY: Behaviour =
    Behaviour { spawn, set_up, think, fuse: change_heat, touch_enemy: touch, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::PYREFLY], &PYRE_FLY);
}

fn spawn(game: &mut Game, id: ObjectId) {
    let fly = &mut game[id];
    fly.extra = [fly.xy().hypot().raw() / Fixed::ONE.raw() % 360, COOL];
    fly.fuse = LONG_PHASE;
}

/// With a first argument it starts on fire.
fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        enter(game, id, |kind| kind.melee_state);
        game[id].extra[HEAT] = BURNING;
        audio::play_sound(game, sounds::S3KC2L, Some(id));
    }
}

fn change_heat(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].is_alive() {
        return ControlFlow::Continue(());
    }
    let heat = game[id].extra[HEAT].wrapping_add(1) % 3;
    game[id].extra[HEAT] = heat;
    if heat == SMOKING {
        game[id].fuse = SHORT_PHASE;
        audio::play_sound(game, sounds::S3KA3, Some(id));
    } else {
        let kind = game.type_of(id);
        let (state, sound) = match heat {
            COOL => (kind.spawn_state, sounds::S3K8C),
            _ => (kind.melee_state, sounds::S3KC2L),
        };
        objects::set_state(game, id, state);
        game[id].fuse = LONG_PHASE;
        parts::silence(game, id);
        audio::play_sound(game, sound, Some(id));
    }
    ControlFlow::Break(())
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let fire = Damage { kind: damage_types::FIRE, ..Damage::by(id) };
    if game[id].extra[HEAT] != BURNING || !objects::damage_object(game, game[player].object, fire) {
        (PLAIN.touch_enemy)(game, id, player);
    }
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let fly = &mut game[id];
    fly.position.z += parts::advance_wave(&mut fly.extra[BOB], 3);
    if !fly.modes.contains(PROVOKED) {
        actions::target_player(game, id, SIGHT, true);
    }
    if let Some(prey) = objects::target_of(game, id) {
        show_heat(game, id);
        follow(game, id, prey);
    }
    ControlFlow::Continue(())
}

fn show_heat(game: &mut Game, id: ObjectId) {
    match game[id].extra[HEAT] {
        SMOKING => emit(game, id, types::SMOKE, [0, 20], SMOKE_RISE),
        BURNING => {
            let edge = LONG_PHASE.wrapping_sub(game[id].fuse).min(WIDEST_FIRE);
            let within = game.world.random.between(0, edge);
            emit(game, id, types::FLAMEPARTICLE, [within, 20], SMOKE_RISE);
            emit(game, id, types::PYREFLY_FIRE, [edge, 40], Fixed::ZERO);
        }
        _ => {}
    }
}

/// Spawns something `out` units from its edge, and up to `spread` above or below it.
fn emit(game: &mut Game, id: ObjectId, kind: TypeId, [out, spread]: [i32; 2], rise: Fixed) {
    let angle = Angle::from_degrees(Fixed::from(game.world.random.below(360)));
    let up = Fixed::from(game.world.random.between(-spread, spread));
    let place = FixedVec2::polar(angle, game[id].radius + Fixed::from(out)).extend(up);
    if let Some(particle) = objects::spawn_from(game, id, place, kind) {
        let particle = &mut game[particle];
        (particle.momentum.z, particle.tracer) = (rise, Some(id));
        particle.modes.insert(Modes::LINK_DRAW);
    }
}

fn follow(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let range = offset_to(game, id, prey).xy().length();
    if range > SIGHT {
        game[id].target = None;
        return game[id].modes.remove(PROVOKED);
    }
    if range <= PROVOKING_RANGE {
        game[id].modes.insert(PROVOKED);
    }
    match (game[id].modes.contains(PROVOKED), range < FOLLOWING_RANGE) {
        (true, true) => approach(game, id, prey, range),
        (true, false) => game[id].momentum = FixedVec3::ZERO,
        (false, _) => {}
    }
}

/// It keeps clear of its prey's floor and ceiling.
fn approach(game: &mut Game, id: ObjectId, prey: ObjectId, range: Fixed) {
    let lowest = game[prey].floor + Fixed::from(70);
    let highest = game[prey].ceiling - Fixed::from(80) - game[id].height;
    let climb = game[prey].position.z.max(lowest).min(highest) - game[id].position.z;
    game[id].momentum.z = climb / FixedVec2::new(range, climb).approx_length() * SPEED;
    physics::launch(game, id, angle_to(game, id, prey), SPEED);
}
