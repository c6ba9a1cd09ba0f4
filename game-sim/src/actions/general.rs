//! Actions that any object can use: sounds, flags, timers, thrust and spawning.

use bitflags::Flags;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, StateId, TypeId};

use super::{Entry, halves};
use crate::definitions::SoundId;
use crate::{Game, audio, objects, progress, specials};

pub(super) const ACTIONS: &[Entry] = &[
    ("SCREAM", scream),
    ("SHADOWSCREAM", scream),
    ("PAIN", pain),
    ("BOSS2TAKEDAMAGE", reel),
    ("PLAYSOUND", play_sound),
    ("PLAYSEESOUND", |game, id, _| audio::play_sound(game, game.type_of(id).see_sound, Some(id))),
    ("PLAYATTACKSOUND", |game, id, _| {
        audio::play_sound(game, game.type_of(id).attack_sound, Some(id))
    }),
    ("PLAYACTIVESOUND", |game, id, _| {
        audio::play_sound(game, game.type_of(id).active_sound, Some(id))
    }),
    ("FALL", fall),
    ("SETOBJECTFLAGS", set_flags),
    ("SETOBJECTFLAGS2", |game, id, args| change_flags(&mut game[id].modes, args)),
    ("SETTICS", set_tics),
    ("SETRANDOMTICS", |game, id, [low, high]| game[id].tics = game.world.random.between(low, high)),
    ("SETREACTIONTIME", set_reaction_time),
    ("SETFUSE", set_fuse),
    ("SETSCALE", set_scale),
    ("REPEAT", repeat),
    ("INFOSTATE", enter_type_state),
    ("DUALACTION", dual_action),
    ("RANDOMSTATE", random_state),
    ("RANDOMSTATERANGE", random_state_in_range),
    ("MODULOTOSTATE", modulo_to_state),
    ("CHECKHEALTH", |game, id, [most, state]| jump_if(game, id, game[id].health <= most, state)),
    ("CHECKFLAGS2", check_modes),
    ("CHECKAMBUSH", check_ambush),
    ("CHECKRANDOM", check_chance),
    ("CHECKRANGE", |game, id, args| check_nearness(game, id, args, |way| way.xy().approx_length())),
    ("CHECKHEIGHT", |game, id, args| check_nearness(game, id, args, |way| way.z.abs())),
    ("CHECKTRUERANGE", |game, id, args| check_nearness(game, id, args, FixedVec3::approx_length)),
    ("MOVEABSOLUTE", move_absolute),
    ("MOVERELATIVE", move_relative),
    ("SMOKETRAILER", trail_smoke),
    ("GHOSTME", leave_ghost),
    ("ROLLANGLE", roll),
    ("DYE", dye),
    ("FORCEWIN", |game, _, _| {
        game.player_ids().for_each(|player| progress::start_exit(game, player))
    }),
    ("FORCESTOP", force_stop),
    ("THRUST", thrust),
    ("ZTHRUST", thrust_vertically),
    ("CHANGEANGLEABSOLUTE", |game, id, range| game[id].angle = random_angle(game, range)),
    ("CHANGEANGLERELATIVE", turn_randomly),
    ("SPAWNOBJECTABSOLUTE", spawn_absolute),
    ("SPAWNOBJECTRELATIVE", spawn_relative),
    ("SPAWNFRESHCOPY", spawn_copy),
    ("LINEDEFEXECUTE", run_executor),
];

fn scream(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
}

fn pain(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    audio::play_sound(game, game.type_of(id).pain_sound, Some(id));
    game[id].modes.remove(Modes::FIRING | Modes::SUPER_FIRE);
}

/// The move count says for how many tics a boss is to be left alone.
fn reel(game: &mut Game, id: ObjectId, [tics, _]: [i32; 2]) {
    pain(game, id, [0; 2]);
    game[id].reaction_time = 1;
    game[id].move_count = if tics == 0 { TICS_PER_SECOND as i32 } else { tics };
}

fn play_sound(game: &mut Game, id: ObjectId, [sound, options]: [i32; 2]) {
    let (not_at_start, from_object) = halves(options);
    if not_at_start == 0 || game.world.time >= 2 {
        audio::play_sound(game, SoundId(sound as u32), (from_object != 0).then_some(id));
    }
}

fn fall(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let flags = &mut game[id].flags;
    flags.remove(ObjectFlags::SOLID);
    flags.insert(ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT | ObjectFlags::NO_GRAVITY);
}

fn change_flags<F: Flags<Bits = u32>>(flags: &mut F, [bits, mode]: [i32; 2]) {
    let given = F::from_bits_retain(bits as u32);
    match mode {
        1 => flags.remove(given),
        2 => flags.insert(given),
        _ => *flags = given,
    }
}

fn set_flags(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let mut flags = game[id].flags;
    change_flags(&mut flags, args);
    objects::set_flags(game, id, flags);
}

fn set_tics(game: &mut Game, id: ObjectId, [tics, use_threshold]: [i32; 2]) {
    if tics != 0 {
        game[id].tics = tics;
    } else if use_threshold != 0 {
        game[id].tics = game[id].threshold;
    }
}

fn set_reaction_time(game: &mut Game, id: ObjectId, [given, tics]: [i32; 2]) {
    game[id].reaction_time = if given != 0 { tics } else { game.type_of(id).reaction_time };
}

fn set_fuse(game: &mut Game, id: ObjectId, [fuse, options]: [i32; 2]) {
    let (when, last_state) = halves(options);
    if when == 1 || when == 0 && game[id].fuse == 0 {
        game[id].fuse = fuse;
    }
    jump_if(game, id, last_state != 0 && game[id].fuse == 1, last_state);
}

fn set_scale(game: &mut Game, id: ObjectId, [scale, options]: [i32; 2]) {
    let ((whose, gradually), scale) = (halves(options), Fixed::from_raw(scale));
    let subject = match whose {
        1 => game[id].target,
        2 => game[id].tracer,
        _ => Some(id),
    };
    if let Some(subject) = subject.filter(|&id| game.world.contains(id) && scale.is_positive()) {
        game[subject].goal_scale = scale;
        if gradually == 0 {
            objects::set_scale(game, subject, scale);
        }
    }
}

fn jump_if(game: &mut Game, id: ObjectId, condition: bool, state: i32) {
    if condition {
        objects::set_state(game, id, StateId(state as u32));
    }
}

fn repeat(game: &mut Game, id: ObjectId, [count, state]: [i32; 2]) {
    let left = &mut game[id].extra[1];
    if count != 0 && (*left == 0 || *left > count) {
        *left = count;
    }
    *left = left.wrapping_sub(1);
    let again = *left > 0;
    jump_if(game, id, again, state);
}

fn enter_type_state(game: &mut Game, id: ObjectId, [which, _]: [i32; 2]) {
    let kind = game.type_of(id);
    let choices = [
        kind.spawn_state,
        kind.see_state,
        kind.melee_state,
        kind.missile_state,
        kind.death_state,
        kind.expiry_state,
        kind.raise_state,
    ];
    if let Some(&state) = choices.get(which as usize).filter(|&&state| state != game[id].state) {
        objects::set_state(game, id, state);
    }
}

fn dual_action(game: &mut Game, id: ObjectId, states: [i32; 2]) {
    for state in states {
        if game.world.contains(id) {
            objects::run_state_action(game, id, StateId(state as u32));
        }
    }
}

fn random_state(game: &mut Game, id: ObjectId, [first, second]: [i32; 2]) {
    let state = if game.world.random.chance(Fixed::HALF) { first } else { second };
    jump_if(game, id, true, state);
}

fn random_state_in_range(game: &mut Game, id: ObjectId, [first, last]: [i32; 2]) {
    let state = game.world.random.between(first, last);
    jump_if(game, id, true, state);
}

/// Takes each of a run of states in turn, tic by tic.
fn modulo_to_state(game: &mut Game, id: ObjectId, [count, first]: [i32; 2]) {
    let offset = game.world.time.checked_rem(count as u32).unwrap_or(0);
    jump_if(game, id, true, first.wrapping_add(offset as i32));
}

fn check_modes(game: &mut Game, id: ObjectId, [bits, state]: [i32; 2]) {
    jump_if(game, id, game[id].modes.bits() & bits as u32 != 0, state);
}

fn check_ambush(game: &mut Game, id: ObjectId, [unless, state]: [i32; 2]) {
    jump_if(game, id, game[id].modes.contains(Modes::AMBUSH) == (unless == 0), state);
}

/// The chance is a fraction: the high half, or else 1, over the low half.
fn check_chance(game: &mut Game, id: ObjectId, [chance, state]: [i32; 2]) {
    let (some, all) = halves(chance);
    let is_lucky = all > 0 && game.world.random.chance(Fixed::from_int(some.max(1)) / all);
    jump_if(game, id, is_lucky, state);
}

fn check_nearness(
    game: &mut Game,
    id: ObjectId,
    [options, state]: [i32; 2],
    measure: fn(FixedVec3) -> Fixed,
) {
    let (tracer, range) = halves(options);
    let is_near = |other: ObjectId| {
        measure(game[other].position - game[id].position) <= game[id].scaled(range)
    };
    jump_if(game, id, objects::linked(game, id, tracer != 0).is_some_and(is_near), state);
}

fn move_absolute(game: &mut Game, id: ObjectId, [degrees, speed]: [i32; 2]) {
    let object = &mut game[id];
    object.launch(Angle::from_degrees(Fixed::from_int(degrees)), object.scaled(speed));
}

fn move_relative(game: &mut Game, id: ObjectId, [degrees, speed]: [i32; 2]) {
    let object = &mut game[id];
    object
        .thrust(object.angle + Angle::from_degrees(Fixed::from_int(degrees)), object.scaled(speed));
}

/// Leaves a puff where the object has just been, on every fourth tic.
fn trail_smoke(game: &mut Game, id: ObjectId, [kind, _]: [i32; 2]) {
    let behind = (-game[id].momentum.xy() * (Fixed::ONE / game[id].scale)).extend(Fixed::ZERO);
    if game.world.time.is_multiple_of(4)
        && let Some(puff) = objects::spawn_from(game, id, behind, TypeId(kind as u32))
    {
        let head_start = i32::from(game.world.random.byte() & 3);
        game[puff].set_rise(Fixed::ONE);
        game[puff].tics = game[puff].tics.saturating_sub(head_start).max(1);
    }
}

fn leave_ghost(game: &mut Game, id: ObjectId, [tics, _]: [i32; 2]) {
    if let Some(ghost) = objects::spawn_ghost(game, id).filter(|_| tics > 0) {
        game[ghost].fuse = tics;
    }
}

fn roll(game: &mut Game, id: ObjectId, [degrees, replace]: [i32; 2]) {
    let before = if replace == 0 { game[id].look.roll } else { Angle::ZERO };
    game[id].look.roll = before + Angle::from_degrees(Fixed::from_int(degrees));
}

fn dye(game: &mut Game, id: ObjectId, [target, colour]: [i32; 2]) {
    if let Some(subject) = if target == 0 { Some(id) } else { objects::target_of(game, id) } {
        objects::dye(game, subject, colour as u16);
    }
}

fn force_stop(game: &mut Game, id: ObjectId, [keep_falling, _]: [i32; 2]) {
    let momentum = &mut game[id].momentum;
    *momentum = FixedVec2::ZERO.extend(if keep_falling != 0 { momentum.z } else { Fixed::ZERO });
}

fn thrust(game: &mut Game, id: ObjectId, [speed, replace]: [i32; 2]) {
    let object = &mut game[id];
    if replace != 0 {
        object.momentum.set_xy(FixedVec2::ZERO);
    }
    object.thrust(object.angle, object.scaled(speed));
}

fn thrust_vertically(game: &mut Game, id: ObjectId, [speed, options]: [i32; 2]) {
    let ((replace, stop), object) = (halves(options), &mut game[id]);
    if stop != 0 {
        object.momentum.set_xy(FixedVec2::ZERO);
    }
    let kept = if replace != 0 { Fixed::ZERO } else { object.momentum.z };
    object.momentum.z = kept + object.upwards(object.scaled(speed));
    object.position.z += object.upwards(Fixed::EPSILON);
}

fn random_angle(game: &mut Game, degrees: [i32; 2]) -> Angle {
    let [low, high] = degrees.map(|degrees| Fixed::from_int(degrees).raw());
    Angle::from_degrees(Fixed::from_raw(game.world.random.between(low, high)))
}

fn turn_randomly(game: &mut Game, id: ObjectId, degrees: [i32; 2]) {
    let turn = random_angle(game, degrees);
    game[id].angle += turn;
}

fn place_and_type(args: [i32; 2]) -> (FixedVec3, TypeId) {
    let [(x, y), (z, kind)] = args.map(halves);
    (FixedVec3::from_int(x, y, z), TypeId(kind as u32))
}

fn spawn_absolute(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let (position, kind) = place_and_type(args);
    if let Some(child) = objects::spawn(game, kind, position) {
        game[child].angle = game[id].angle;
    }
}

fn spawn_relative(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let (offset, kind) = place_and_type(args);
    if let Some(child) = objects::spawn_from(game, id, offset, kind) {
        game[child].angle = game[id].angle;
    }
}

fn spawn_copy(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(copy) = objects::spawn_from(game, id, FixedVec3::ZERO, game[id].kind) else { return };
    let old = game[id].clone();
    let new = &mut game[copy];
    (new.angle, new.target, new.tracer) = (old.angle, old.target, old.tracer);
    new.look.colour = old.look.colour;
    new.modes.insert(old.modes & Modes::AMBUSH);
    audio::play_sound(game, game.type_of(copy).see_sound, Some(copy));
}

fn run_executor(game: &mut Game, id: ObjectId, [tag, _]: [i32; 2]) {
    specials::run_executor(game, tag as i16, Some(id), Some(game[id].sector()));
}
