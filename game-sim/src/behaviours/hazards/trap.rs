//! Traps that shoot the way they face: the glaring gargoyles, and the spinning flame jets.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, TypeId};

use crate::actions::unsigned_halves;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, actions, combat, objects};

/// This bit of the aim makes the rest a range in units, and not a pitch in degrees.
const AIM_IS_RANGE: i32 = 1 << 15;

/// The thing's second argument delays the first shot.
const GARGOYLE: Behaviour = Behaviour {
    set_up: |game, id, thing| game[id].tics = game[id].tics.wrapping_add(thing.args[1]),
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    use types::{GLAREGOYLE, GLAREGOYLEDOWN, GLAREGOYLELONG, GLAREGOYLEUP};
    rules.action("A_TrapShot", shoot);
    rules.behaviour(&[GLAREGOYLE, GLAREGOYLEUP, GLAREGOYLEDOWN, GLAREGOYLELONG], &GARGOYLE);
}

/// The arguments pack how far ahead the shot starts with its type, and how high with its aim.
fn shoot(game: &mut Game, id: ObjectId, [what, how]: [i32; 2]) {
    let ((ahead, kind), (above, aim)) = (unsigned_halves(what), unsigned_halves(how));
    let kind = TypeId(kind as u32);
    let trap = &game[id];
    let (angle, scale, is_flipped) = (trap.angle, trap.scale, trap.is_flipped());
    let feet = if is_flipped { trap.top() } else { trap.position.z };
    let depth = if is_flipped { game.definitions.types[kind].height * scale } else { Fixed::ZERO };
    let z = feet + trap.upwards(trap.scaled(above)) - depth;
    let muzzle = (trap.xy() + FixedVec2::polar(angle, trap.scaled(ahead))).extend(z);

    let Some(shot) = objects::spawn_scaled(game, kind, muzzle, scale) else { return };
    actions::play_own(game, shot, |kind| kind.see_sound);
    (game[shot].target, game[shot].angle) = (Some(id), angle);
    if is_flipped {
        game[shot].modes.insert(Modes::FLIP);
    }
    let speed = Fixed::from_raw(game.type_of(shot).speed) * scale;
    let (level, amount) = (FixedVec2::polar(angle, speed), Fixed::from_int(aim & !AIM_IS_RANGE));
    if aim & AIM_IS_RANGE == 0 {
        let pitch = Angle::from_degrees(amount);
        let pitch = if is_flipped { -pitch } else { pitch };
        game[shot].momentum = (level * pitch.cos()).extend(speed * pitch.sin());
    } else {
        // It comes down to the height of the trap's feet at that range.
        let tics = amount.raw().checked_div(speed.raw()).unwrap_or(0);
        let fall = (feet - z).raw().checked_div(tics).unwrap_or(0);
        game[shot].momentum = level.extend(Fixed::from_raw(fall));
        combat::clear_muzzle(game, shot);
    }
}
