//! Actions that shoot, charge and explode.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::{Damage, DamageType, TICS_PER_SECOND};
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use super::{Entry, halves};
use crate::definitions::SoundId;
use crate::definitions::types;
use crate::state::Quake;
use crate::{Game, audio, combat, objects};

pub(super) const ACTIONS: &[Entry] = &[
    ("FIRESHOT", fire_shot),
    ("BOSSFIRESHOT", fire_from_gun),
    ("JETGSHOOT", shoot_when_ready),
    ("NAPALMSCATTER", scatter),
    ("SKULLATTACK", charge),
    ("HOMINGCHASE", home),
    ("VILEFIRE", burn_before_tracer),
    ("EXPLODE", explode),
    ("TNTEXPLODE", detonate),
];

/// Where a boss's guns are: units to its left, and units up.
const GUNS: [(i32, i32); 6] = [(-43, 48), (43, 48), (-56, 42), (-58, 54), (56, 42), (58, 54)];

/// The most shots in one scatter.
const MOST_SCATTERED: i32 = 1024;

/// Turns to the target, and gives it.
fn take_aim(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let target = objects::target_of(game, id)?;
    objects::face(game, id, target);
    Some(target)
}

fn shoot_from(game: &mut Game, id: ObjectId, kind: i32, (left, up): (i32, i32)) {
    let Some(target) = take_aim(game, id) else { return };
    let shooter = &game[id];
    let z = match shooter.is_flipped() {
        true => shooter.top() - shooter.scaled(up),
        false => shooter.position.z + shooter.scaled(up),
    };
    let aside = FixedVec2::polar(shooter.angle + Angle::DEG_90, shooter.scaled(left));
    combat::shoot_at(game, id, target, TypeId(kind as u32), Some((shooter.xy() + aside).extend(z)));
}

fn fire_shot(game: &mut Game, id: ObjectId, [kind, higher]: [i32; 2]) {
    shoot_from(game, id, kind, (0, higher.saturating_add(48)));
}

fn fire_from_gun(game: &mut Game, id: ObjectId, [kind, gun]: [i32; 2]) {
    let middle = (0, game.type_of(id).height.to_int() / 2);
    shoot_from(game, id, kind, GUNS.get(gun as usize).copied().unwrap_or(middle));
}

/// The type holds the range as its pain chance, the shot as its raise state, and half the seconds
/// between shots as its reaction time.
fn shoot_when_ready(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    const TOO_NEAR: i32 = 64;
    let Some(target) = objects::target_of(game, id).filter(|_| game[id].reaction_time == 0) else {
        return;
    };
    let (shooter, kind) = (&game[id], game.type_of(id).clone());
    let distance = (game[target].xy() - shooter.xy()).approx_length();
    if (shooter.scaled(TOO_NEAR)..=shooter.scaled(kind.pain_chance)).contains(&distance) {
        objects::face(game, id, target);
        game[id].reaction_time = kind.reaction_time.wrapping_mul(2 * TICS_PER_SECOND as i32);
        audio::play_sound(game, kind.attack_sound, Some(id));
        combat::shoot_at(game, id, target, TypeId(kind.raise_state.0), None);
    }
}

/// Throws a ring of objects, which come down at a distance after a time.
fn scatter(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let [(count, kind), (tics, distance)] = args.map(halves);
    let or = |given: i32, usual: i32| if given > 0 { given } else { usual };
    let (count, tics) = (or(count, 8).min(MOST_SCATTERED), or(tics, 16));
    let kind = TypeId(or(kind, types::CYBRAKDEMON_NAPALM_FLAMES.0 as i32) as u32);
    for index in 0..count {
        let Some(shot) = objects::spawn(game, kind, game[id].position) else { continue };
        let angle = Angle::from_step((8192 * index / count) as u32);
        let across = FixedVec2::polar(angle, Fixed::from_int(distance) / tics);
        game[shot].momentum = across.extend(game.world.gravity * tics / 2);
        (game[shot].target, game[shot].angle) = (game[id].target, angle);
    }
}

/// Flies at the target, away from it, or to one side.
fn charge(game: &mut Game, id: ObjectId, [way, stays_level]: [i32; 2]) {
    let Some(target) = take_aim(game, id) else { return };
    audio::play_sound(game, game.type_of(id).active_sound, Some(id));
    let turn = match way {
        0 => Angle::ZERO,
        1 => Angle::DEG_180,
        _ if game.world.random.chance(Fixed::HALF) => Angle::DEG_90,
        _ => Angle::DEG_270,
    };
    let speed = Fixed::from_raw(game.type_of(id).speed) * game[id].scale;
    let offset = objects::middle(game, target) - game[id].position;
    let climb = offset.z / (offset.xy().approx_length() / speed).to_int().max(1);
    let flier = &mut game[id];
    flier.modes.insert(Modes::SKULL_FLY);
    flier.angle += turn;
    flier.launch(flier.angle, speed);
    flier.momentum.z =
        if stays_level == 0 { climb * if way == 1 { -1 } else { 1 } } else { Fixed::ZERO };
}

fn home(game: &mut Game, id: ObjectId, [speed, tracer]: [i32; 2]) {
    let Some(goal) = objects::linked(game, id, tracer != 0).filter(|&goal| game[goal].is_alive())
    else {
        return;
    };
    objects::face(game, id, goal);
    let offset = game[goal].position - game[id].position;
    let speed = Fixed::from_raw(speed) * game[id].scale;
    game[id].momentum = offset * (speed / offset.approx_length().max(Fixed::ONE));
}

/// Keeps a flame just in front of its tracer while its owner can see that, and perhaps lays a
/// line of other objects from the owner to it.
fn burn_before_tracer(game: &mut Game, id: ObjectId, [sound, trail]: [i32; 2]) {
    const TRAIL_PIECES: i32 = 8;
    let Some((owner, victim)) = objects::target_of(game, id).zip(objects::linked(game, id, true))
    else {
        return;
    };
    if !game.world.can_see(owner, victim) {
        return;
    }
    objects::stick_to(game, id, victim);
    let place = game[victim].xy() + FixedVec2::polar(game[victim].angle, game[id].scaled(24));
    game.world.place(id, place);
    audio::play_sound(game, SoundId(sound as u32), Some(id));
    let (kind, way) = (halves(trail).1, game[id].position - game[owner].position);
    for piece in (1..TRAIL_PIECES).filter(|_| kind > 0) {
        let along: FixedVec3 = way * (Fixed::ONE * piece / TRAIL_PIECES);
        objects::spawn(game, TypeId(kind as u32), game[owner].position + along);
    }
}

/// The type holds the range as its damage.
fn explode(game: &mut Game, id: ObjectId, [damage_type, _]: [i32; 2]) {
    let damage = Damage {
        source: objects::target_of(game, id),
        kind: DamageType(damage_type as u8),
        ..Damage::by(id)
    };
    combat::blast(game, id, Fixed::from_raw(game.type_of(id).damage), damage, true);
}

/// A barrel's blast, which shakes the view and may throw out a ring of dust.
fn detonate(game: &mut Game, id: ObjectId, [dust, _]: [i32; 2]) {
    const RANGE: Fixed = Fixed::from_int(256);
    const PUFFS: u32 = 8;
    objects::set_flags(
        game,
        id,
        ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_CLIP | ObjectFlags::NO_GRAVITY,
    );
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
    game.quake = Quake { tics: 8, strength: Fixed::from_int(9) };
    for puff in (0..PUFFS).filter(|_| dust > 0) {
        let angle = Angle::from_step(8192 / PUFFS * puff);
        let offset = FixedVec2::polar(angle, RANGE / 4).extend(Fixed::ZERO);
        if let Some(puff) = objects::spawn_from(game, id, offset, TypeId(dust as u32)) {
            let speed = game[puff].scaled(8);
            game[puff].launch(angle, speed);
        }
    }
    combat::blast(game, id, RANGE, Damage::by(id), false);
}
