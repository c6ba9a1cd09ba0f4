//! The Egg Slimer's first phase. Its target is the axis, whose angle says where on the circle it is.
//!
//! `water_top` is its speed in degrees, and `reaction_time` the tics until it reverses. `extra`
//! holds the tics left of turning round, and how many that takes in all. With `AMBUSH`, every hit
//! makes it quicker.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId};

use super::goop;
use crate::Game;
use crate::actions::{call, play_own};
use crate::behaviours::bosses::parts::{SECOND, hits_taken};
use crate::game::Rules;
use crate::player::nights;

/// A reaction time that asks for a random one.
const NOT_STARTED: i32 = -666;

const TURNING_TICS: i32 = 18;

/// A blob flies twice as far with the first chance, or else three times with the second.
const FAR_CHANCE: Fixed = Fixed::HALF;
const FURTHEST_CHANCE: Fixed = Fixed::ratio(129, 256);

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Boss2Chase", circle);
}

fn circle(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    if !game[id].is_alive() {
        return;
    }
    let reverses = is_time_to_reverse(game, id);
    game[id].target = nights::nearest_axis(game, game[id].xy(), |_| true);
    let Some(axis) = game[id].target else {
        call(game, "A_BossDeath", id, args);
        return;
    };
    let haste = if game[id].modes.contains(Modes::AMBUSH) { hits_taken(game, id) } else { 0 };
    if reverses {
        let boss = &mut game[id];
        boss.water_top = -boss.water_top;
        boss.extra = [TURNING_TICS.wrapping_sub(haste.wrapping_mul(2)); 2];
    }
    if game[id].extra[0] > 0 {
        turn_round(game, id, axis);
    } else {
        let slowness = game.type_of(id).health.wrapping_sub(haste);
        advance(game, id, axis, slowness);
        if game.world.time.checked_rem((slowness.wrapping_mul(3) / 2) as u32) == Some(1) {
            spray(game, id);
        }
    }
}

fn is_time_to_reverse(game: &mut Game, id: ObjectId) -> bool {
    let random_delay = |game: &mut Game| 2 * SECOND + i32::from(game.world.random.byte());
    if game[id].reaction_time <= NOT_STARTED {
        game[id].reaction_time = random_delay(game);
    }
    game[id].reaction_time -= 1;
    let is_time = game[id].reaction_time <= 0;
    if is_time {
        game[id].reaction_time = random_delay(game);
    }
    is_time
}

fn on_rim(game: &Game, axis: ObjectId, angle: Angle) -> FixedVec2 {
    game[axis].xy() + FixedVec2::polar(angle, game[axis].radius)
}

/// It swings through half a turn, to end facing its new way.
fn turn_round(game: &mut Game, id: ObjectId, axis: ObjectId) {
    let next = on_rim(game, axis, game[axis].angle + Angle::from_degrees(game[id].water_top));
    let boss = &mut game[id];
    boss.extra[0] -= 1;
    let [left, all] = boss.extra.map(Fixed::from_int);
    boss.angle =
        (next - boss.xy()).angle() - Angle::from_degrees(Fixed::from_int(180) / all * left);
}

fn advance(game: &mut Game, id: ObjectId, axis: ObjectId, slowness: i32) {
    let pace = Fixed::from_f64(0.75) * game.type_of(id).health;
    let step = Angle::from_degrees(game[id].water_top * pace / Fixed::from_int(slowness));
    game[axis].angle += step;
    let next = on_rim(game, axis, game[axis].angle);
    game[id].angle = (next - game[id].xy()).angle();
    game.world.place(id, next);
}

fn spray(game: &mut Game, id: ObjectId) {
    if let Some(blob) = goop::spit(game, id) {
        play_own(game, id, |kind| kind.attack_sound);
        let random = &mut game.world.random;
        let reach = match random.chance(FAR_CHANCE) {
            true => 2,
            false if random.chance(FURTHEST_CHANCE) => 3,
            false => 1,
        };
        let momentum = &mut game[blob].momentum;
        momentum.set_xy(momentum.xy() * reach);
    }
    game[id].modes.insert(Modes::JUST_ATTACKED);
}
