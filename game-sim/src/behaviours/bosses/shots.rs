//! Attacks that suit any craft of Eggman's.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use super::parts::{LEFT, RIGHT, above_feet, beside};
use crate::actions::{call, halves, play_own, take_aim, target_player};
use crate::game::Rules;
use crate::{Game, combat, objects};

/// A charge is this many times as fast as the type's speed.
const CHARGE_FACTOR: i32 = 5;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_BossFireShot", fire);
    rules.action("A_LookForBetter", look_again);
    rules.action("A_BossZoom", |game, id, args| _ = charge(game, id, args));
}

/// Takes any player that it can see as its target, as `A_Look` would, and faces whichever it has.
fn look_again(game: &mut Game, id: ObjectId, args @ [sight, _]: [i32; 2]) {
    let (range, all_round) = halves(sight);
    target_player(game, id, Fixed::from_int(range) * game[id].scale, all_round != 0);
    call(game, "A_FaceTarget", id, args);
}

fn fire(game: &mut Game, id: ObjectId, args @ [kind, gun]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let boss = &game[id];
    let mount = |side, out, up| {
        beside(boss, side, boss.scaled(out)).extend(above_feet(boss, boss.scaled(up), Fixed::ZERO))
    };
    let muzzle = match gun {
        0 => mount(LEFT, 43, 48),
        1 => mount(RIGHT, 43, 48),
        2 => mount(RIGHT, 56, 42),
        3 => mount(RIGHT, 58, 30),
        4 => mount(LEFT, 56, 42),
        5 => mount(LEFT, 58, 30),
        _ => objects::middle(game, id),
    };
    let shot = combat::shoot(game, id, TypeId(kind as u32), muzzle, game[prey].position);
    // A decoy's shots must not hurt the real boss.
    let is_boss = |&master: &ObjectId| game[master].flags.contains(ObjectFlags::BOSS);
    if let Some((shot, master)) = shot.zip(objects::tracer_of(game, id).filter(is_boss)) {
        game[shot].target = Some(master);
    }
}

/// Flies straight at the target's middle.
fn charge(game: &mut Game, id: ObjectId, args: [i32; 2]) -> Option<()> {
    objects::target_of(game, id)?;
    game[id].modes.insert(Modes::SKULL_FLY);
    play_own(game, id, |kind| kind.attack_sound);
    let prey = take_aim(game, id, args)?;
    let speed = game[id].scaled(game.type_of(id).speed.wrapping_mul(CHARGE_FACTOR));
    let way = objects::offset_to(game, id, prey);
    let tics = way.xy().approx_length().raw().checked_div(speed.raw()).unwrap_or(1).max(1);
    let climb = (way.z + (game[prey].height >> 1)) / tics;
    game[id].momentum = FixedVec2::polar(game[id].angle, speed).extend(climb);
    Some(())
}
