//! The actions of enemies.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use super::chase::{keep_prey, look_for_player, turn_to_walk, walk_after};
use super::{Entry, halves};
use crate::combat::MELEE_RANGE;
use crate::definitions::{states, types};
use crate::physics::Ledges;
use crate::{Game, audio, combat, objects, physics, specials};

pub(super) const ACTIONS: &[Entry] = &[
    ("LOOK", look),
    ("FACETARGET", |game, id, _| face_linked(game, id, false)),
    ("FACETRACER", |game, id, _| face_linked(game, id, true)),
    ("FINDTARGET", |game, id, args| {
        game[id].target = find_of_type(game, id, args).or(game[id].target);
    }),
    ("FINDTRACER", |game, id, args| {
        game[id].tracer = find_of_type(game, id, args).or(game[id].tracer);
    }),
    ("BUNNYHOP", hop),
    ("CHASE", chase),
    ("FISHJUMP", fish_jump),
    ("BUZZFLY", buzz_fly),
    ("DETONCHASE", deton_chase),
    ("SKIMCHASE", skim_chase),
    ("DROPMINE", drop_mine),
    ("JETJAWROAM", roam),
    ("JETJAWCHOMP", chomp),
    ("FLICKYSPAWN", release_animal),
    ("BOSSSCREAM", boss_scream),
    ("BOSSDEATH", boss_death),
];

/// How near a swimming enemy notices a player, in units.
const SWIMMER_SIGHT: i32 = 192;

/// Executor tags that bosses run.
const BOSS_DEAD: i16 = -4;
const ALL_BOSSES_DEAD: i16 = -3;

fn look(game: &mut Game, id: ObjectId, [sight, response]: [i32; 2]) {
    let (range, all_round) = halves(sight);
    let Some(prey) = look_for_player(game, id, game[id].scaled(range), all_round != 0) else {
        return;
    };
    game[id].target = Some(prey);
    if response != 1 {
        audio::play_sound(game, game.type_of(id).see_sound, Some(id));
    }
    if response != 2 {
        objects::set_state(game, id, game.type_of(id).see_state);
    }
}

fn face_linked(game: &mut Game, id: ObjectId, tracer: bool) {
    if let Some(other) = objects::linked(game, id, tracer) {
        objects::face(game, id, other);
    }
}

/// The nearest object of a type, or else the furthest.
fn find_of_type(game: &Game, id: ObjectId, [kind, furthest]: [i32; 2]) -> Option<ObjectId> {
    let found = game.objects_where(|game, other| game[other].kind == TypeId(kind as u32));
    let distance = |&other: &ObjectId| (game[other].xy() - game[id].xy()).length();
    match furthest {
        0 => found.into_iter().min_by_key(distance),
        _ => found.into_iter().max_by_key(distance),
    }
}

fn hop(game: &mut Game, id: ObjectId, [up, along]: [i32; 2]) {
    let hopper = &mut game[id];
    if hopper.reaches_ground() {
        hopper.set_rise(Fixed::from_int(up));
        hopper.launch(hopper.angle, hopper.scaled(along));
    }
}

fn chase(game: &mut Game, id: ObjectId, [forbidden, _]: [i32; 2]) {
    game[id].reaction_time = (game[id].reaction_time.max(1)) - 1;
    turn_to_walk(game, id);
    let Some(prey) = keep_prey(game, id) else { return };
    let (hunter, kind) = (&game[id], game.type_of(id));
    let (melee, missile) = (kind.melee_state, kind.missile_state);
    let can_strike =
        forbidden & 1 == 0 && melee != states::NULL && combat::can_strike(game, id, prey);
    let can_shoot = forbidden & 2 == 0
        && missile != states::NULL
        && hunter.move_count == 0
        && !hunter.modes.contains(Modes::JUST_ATTACKED)
        && combat::can_shoot(game, id, prey);

    game[id].modes.set(Modes::JUST_ATTACKED, can_shoot);
    if can_strike {
        audio::play_sound(game, game.type_of(id).attack_sound, Some(id));
        objects::set_state(game, id, melee);
    } else if can_shoot {
        objects::set_state(game, id, missile);
    } else {
        walk_after(game, id, prey);
    }
}

/// Leaps from the floor or from deep water, as high as its thing says.
fn fish_jump(game: &mut Game, id: ObjectId, [speed, _]: [i32; 2]) {
    let (rising, falling) = (game.type_of(id).see_state, game.type_of(id).melee_state);
    let fish = &mut game[id];
    let is_deep = fish.is_underwater() && fish.position.z <= fish.water_top - fish.scaled(64);
    if fish.reaches_ground() || is_deep {
        let quarters = if fish.threshold == 0 { 44 } else { fish.threshold };
        fish.set_rise(if speed == 0 { Fixed::ONE / 4 * quarters } else { Fixed::from_raw(speed) });
        objects::show_state(game, id, rising);
    } else if fish.rise().is_negative() && fish.state < falling {
        objects::set_state(game, id, falling);
    }
}

/// Heads straight for the target, unless that is beyond the range in the type's pain chance.
fn fly_at_prey(game: &mut Game, id: ObjectId, speed: Fixed) {
    let Some(prey) = keep_prey(game, id) else {
        game[id].momentum = FixedVec3::ZERO;
        return;
    };
    let offset = game[prey].position - game[id].position;
    let distance = offset.approx_length();
    let range = game[id].scaled(game.type_of(id).pain_chance);
    let flier = &mut game[id];
    flier.angle = offset.xy().angle();
    flier.momentum = offset * (speed * flier.scale / distance.max(Fixed::ONE));
    if distance > range {
        flier.momentum = FixedVec3::ZERO;
        objects::show_state(game, id, game.type_of(id).spawn_state);
    }
}

fn buzz_fly(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if !game[id].modes.contains(Modes::AMBUSH) {
        fly_at_prey(game, id, Fixed::from_raw(game.type_of(id).speed));
    }
}

/// Hovers for a second, and then dives.
fn deton_chase(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    const DIVE_SPEED: Fixed = Fixed::from_int(28);
    game[id].move_count = game[id].move_count.saturating_add(1);
    let dives = game[id].move_count > TICS_PER_SECOND as i32;
    fly_at_prey(game, id, if dives { DIVE_SPEED } else { Fixed::ZERO });
}

/// Follows a player along the surface of the water, and bombs one who is beneath it.
fn skim_chase(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    turn_to_walk(game, id);
    let Some(prey) = keep_prey(game, id) else { return };
    let offset = game[prey].position - game[id].position;
    if offset.xy().approx_length() < game[id].scaled(MELEE_RANGE) && offset.z.is_negative() {
        objects::set_state(game, id, game.type_of(id).melee_state);
    } else {
        walk_after(game, id, prey);
    }
}

fn drop_mine(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if let Some(mine) = objects::spawn_from(game, id, FixedVec3::from_int(0, 0, -12), types::MINE) {
        game[mine].target = Some(id);
        audio::play_sound(game, game.type_of(id).attack_sound, Some(id));
    }
}

/// Swims to and fro until a player is in front of it.
fn roam(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let (period, speed) = (game.type_of(id).reaction_time, game.type_of(id).speed);
    let swimmer = &mut game[id];
    swimmer.reaction_time -= 1;
    if swimmer.reaction_time <= 0 {
        swimmer.reaction_time = period;
        swimmer.angle += Angle::DEG_180;
    }
    let goal = swimmer.xy() + FixedVec2::polar(swimmer.angle, swimmer.scaled(speed) / 4);
    physics::try_move(game, id, goal, Ledges::Avoid);
    if game.world.contains(id) {
        look(game, id, [SWIMMER_SIGHT << 16, 0]);
    }
}

fn chomp(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    turn_to_walk(game, id);
    match keep_prey(game, id) {
        Some(prey) if game.world.can_see(id, prey) => walk_after(game, id, prey),
        _ => objects::show_state(game, id, game.type_of(id).spawn_state),
    }
}

fn release_animal(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    const LIFETIME: i32 = 8 * TICS_PER_SECOND as i32;
    if let Some(animal) = objects::spawn_from(game, id, FixedVec3::ZERO, types::FLICKY_01) {
        objects::show_state(game, animal, game.type_of(animal).see_state);
        (game[animal].fuse, game[animal].angle) = (LIFETIME, game[id].angle);
        game[animal].set_rise(Fixed::from_int(8));
    }
}

/// Sets off an explosion somewhere on the object's surface.
fn boss_scream(game: &mut Game, id: ObjectId, [_, kind]: [i32; 2]) {
    let kind = if kind > 0 { TypeId(kind as u32) } else { types::BOSSEXPLODE };
    let angle = Angle::from_raw(u32::from(game.world.random.byte()) << 24);
    let rise = game.type_of(id).height * game.world.random.fraction();
    objects::spawn_from(
        game,
        id,
        FixedVec2::polar(angle, game.type_of(id).radius).extend(rise),
        kind,
    );
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
}

fn boss_death(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if game.hook(|hooks, game| hooks.boss_death(game, id)) || !game.world.contains(id) {
        return;
    }
    specials::run_executor(game, BOSS_DEAD, Some(id), None);
    let is_fighting = |game: &Game, other: ObjectId| {
        game[other].is_alive() && game[other].flags.contains(ObjectFlags::BOSS)
    };
    if game.objects_where(is_fighting).is_empty() {
        specials::run_executor(game, ALL_BOSSES_DEAD, Some(id), None);
    }
}
