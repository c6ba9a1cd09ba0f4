//! Being knocked back and skidding to a stop, as a player does.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId};

use crate::actions::{call, go_to};
use crate::behaviours::bosses::parts::{knock_up_speed, lift_off};
use crate::definitions::types;
use crate::game::Rules;
use crate::physics::Ledges;
use crate::{Game, objects, physics};

/// In units a tic.
const KNOCK_BACK_SPEED: i32 = 4;

const DUST_PERIOD: u32 = 3;
const DUST_TICS: i32 = 10;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_DoNPCPain", knock_back);
    rules.action("A_DoNPCSkid", skid);
}

/// The arguments, unless 0, are factors on the speeds. The first applies in full at no health, and
/// not at all at full health.
fn knock_back(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let [when_beaten, always] = args.map(Fixed::from_raw);
    let flying = ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
    game[id].flags.remove(flying);
    call(game, "A_Pain", id, [0, 0]);
    lift_off(&mut game[id]);
    if let Some(attacker) = objects::target_of(game, id) {
        let way = objects::offset_to(game, id, attacker) + game[attacker].momentum;
        game[id].angle = way.xy().angle();
    }
    let by_health = match game.type_of(id).health {
        _ if when_beaten.is_zero() => Fixed::ONE,
        0 => return,
        full => when_beaten + (Fixed::ONE - when_beaten) / full * game[id].health,
    };
    let always = if always.is_zero() { Fixed::ONE } else { always };
    let victim = &mut game[id];
    victim.set_rise(knock_up_speed(victim) * by_health * always);
    let speed = victim.scaled(KNOCK_BACK_SPEED) * by_health * always;
    physics::launch(game, id, game[id].angle, -speed);
}

/// Enters the first argument's state at a wall or a ledge, or once it is slower than the second.
fn skid(game: &mut Game, id: ObjectId, [stopped, slowest]: [i32; 2]) {
    let slowest = if slowest == 0 { Fixed::HALF } else { Fixed::from_raw(slowest) };
    let (start, course) = (game[id].position, game[id].momentum.xy());
    let goes_on = course.hypot() >= slowest
        && physics::try_move(game, id, start.xy() + course, Ledges::Avoid);
    let Some(skidder) = game.world.get_mut(id) else { return };
    if !goes_on {
        skidder.momentum.set_xy(FixedVec2::ZERO);
        return go_to(game, id, stopped);
    }
    skidder.momentum.set_xy(skidder.momentum.xy() * 2 / 3);
    physics::teleport(game, id, start);
    if game.world.time.is_multiple_of(DUST_PERIOD)
        && let Some(dust) = objects::spawn_on(game, id, types::SPINDUST)
    {
        let scale = game[id].scale;
        objects::set_scale(game, dust, scale * 2 / 3);
        (game[dust].tics, game[dust].goal_scale) = (DUST_TICS, scale);
        game[dust].set_rise(Fixed::ONE);
    }
}
