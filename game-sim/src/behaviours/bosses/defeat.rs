//! A boss's end: its explosions, the victory, and its escape.
//!
//! An escaping boss counts down in `extra[0]` the tics in which it turns by `move_direction`.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId, StateId};

use super::arena::{Cue, escape_point};
use super::parts::{
    LEFT, RIGHT, SECOND, above_feet, count_down, enter, living_players, part_of_turn, spawn_like,
    stored_angle, type_numbered,
};
use super::{brak, egg_slimer, fang, old_brak};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, audio, objects, physics, progress, specials};

/// `A_BossScream`'s options.
pub(super) const ANY_SIDE: i32 = 1;
pub(super) const ANY_HEIGHT: i32 = 2;

/// Otherwise each explosion is this many degrees on from the last.
const EXPLOSION_STEP: i32 = 64;

/// In units a tic.
const TURNING_CLIMB: i32 = 2;
const ESCAPE_SPEED: i32 = 12;
const AIMLESS_CLIMB: i32 = 8;

/// A side piece comes off this far out and up, and flies off this fast both ways.
const PIECE_OFFSET: Fixed = Fixed::from_int(32);
pub(super) const PIECE_SPEED: Fixed = Fixed::from_int(4);

const EXPLOSION: Behaviour = Behaviour {
    movement: Movement { fall_in_pit: |_, _| Continue(()), ..PLAIN_MOVEMENT },
    ..PLAIN
};

const JUNK: Behaviour = Behaviour {
    scenery_think: |game, id| {
        game[id].modes.toggle(Modes::HIDDEN);
        Continue(())
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BOSSEXPLODE, types::SONIC3KBOSSEXPLODE], &EXPLOSION);
    rules.behaviour(&[types::BOSSJUNK], &JUNK);
    rules.action("A_BossScream", explode);
    rules.action("A_BossDeath", |game, id, _| die(game, id));
}

/// Sets off one explosion on the boss's rim.
fn explode(game: &mut Game, id: ObjectId, [options, kind]: [i32; 2]) {
    let kind = type_numbered(game, kind).unwrap_or(types::SONIC3KBOSSEXPLODE);
    let size = game.definitions.types[kind].height;
    let degrees = if options & ANY_SIDE != 0 {
        game.world.random.below(360)
    } else {
        game[id].move_count = game[id].move_count.wrapping_add(EXPLOSION_STEP) % 360;
        game[id].move_count
    };
    let z = if options & ANY_HEIGHT != 0 {
        let room = (game[id].height - size).to_int();
        game[id].position.z + Fixed::from_int(game.world.random.below(room))
    } else {
        let rise = Fixed::from_int(game.world.random.byte().into()) / 4 - Fixed::from_int(8);
        above_feet(&game[id], rise * game[id].scale, size)
    };
    let out = FixedVec2::polar(Angle::from_degrees(Fixed::from_int(degrees)), game[id].radius);
    if let Some(explosion) = spawn_like(game, id, kind, (game[id].xy() + out).extend(z)) {
        audio::play_sound(game, game.type_of(id).death_sound, Some(explosion));
    }
}

fn die(game: &mut Game, id: ObjectId) {
    Cue::Defeat.run_if_set(game, id);
    game[id].health = 0;
    game[id].modes.insert(Modes::BOSS_DEAD);
    if living_players(game).next().is_none() {
        return;
    }
    let is_boss_left = objects::thinkers(game)
        .any(|(_, other)| other.flags.contains(ObjectFlags::BOSS) && other.is_alive());
    if !is_boss_left {
        win(game, id);
    }
    if game.hook(|hooks, game| hooks.boss_death(game, id)) || !game.world.contains(id) {
        return;
    }
    shed_parts(game, id);
    match game[id].kind {
        types::BLACKEGGMAN => old_brak::collapse(game, id),
        types::CYBRAKDEMON => brak::blow_up(game, id),
        types::FANG => fang::leave(game, id),
        _ => turn_to_flee(game, id),
    }
}

#[doc(alias = "P_DoBossVictory")]
fn win(game: &mut Game, id: ObjectId) {
    Cue::Victory.run_if_set(game, id);
    if game.is_record_attack() && game.specials.is_clock_stopped {
        return;
    }
    if game[id].modes.contains(Modes::BOSS_NO_TRAP) {
        game.player_ids().for_each(|player| progress::start_exit(game, player, true));
        return;
    }
    // A UDMF map raises its capsule with an executor.
    if game.world.level.binary {
        specials::raise_capsule(game);
    }
    audio::play_post_boss_music(game);
}

fn shed_parts(game: &mut Game, id: ObjectId) {
    match game[id].kind {
        types::EGGMOBILE => shed_sides(game, id, [states::BOSSEGLZ1, states::BOSSEGLZ2]),
        types::EGGMOBILE2 => {
            shed_sides(game, id, [states::BOSSTANK1, states::BOSSTANK2]);
            egg_slimer::shed_spigot(game, id);
        }
        types::EGGMOBILE3 => _ = shed(game, id, FixedVec3::ZERO, states::BOSSSEBH1),
        _ => {}
    }
}

/// Breaks a piece off a boss.
pub(super) fn shed(
    game: &mut Game,
    id: ObjectId,
    offset: FixedVec3,
    state: StateId,
) -> Option<ObjectId> {
    let piece = objects::spawn_from(game, id, offset, types::BOSSJUNK)?;
    game[piece].angle = game[id].angle;
    objects::set_state(game, piece, state).then_some(piece)
}

fn shed_sides(game: &mut Game, id: ObjectId, [right, left]: [StateId; 2]) {
    for (side, state) in [(RIGHT, right), (LEFT, left)] {
        let outwards = game[id].angle + side;
        let offset = FixedVec2::polar(outwards, PIECE_OFFSET).extend(PIECE_OFFSET);
        if let Some(piece) = shed(game, id, offset, state) {
            physics::launch(game, piece, outwards, PIECE_SPEED * game[piece].scale);
            game[piece].set_rise(PIECE_SPEED);
        }
    }
}

fn turn_to_flee(game: &mut Game, id: ObjectId) {
    if !enter(game, id, |kind| kind.expiry_state) {
        return;
    }
    let goal = escape_point(game, id);
    let heading = goal.map_or(game[id].angle, |goal| objects::angle_to(game, id, goal));
    let boss = &mut game[id];
    boss.flags |= ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
    boss.modes.insert(Modes::BOSS_FLEE);
    boss.set_rise(Fixed::from_int(TURNING_CLIMB));
    (boss.target, boss.extra[0]) = (goal, SECOND);
    boss.move_direction = part_of_turn(boss.angle, heading, SECOND as u32).signed();
}

/// A beaten boss turns to its escape point and flies there. Without one, it flies straight up.
pub(in crate::behaviours) fn flee(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].modes.contains(Modes::BOSS_FLEE) {
        return Continue(());
    }
    let way = objects::target_of(game, id).map(|goal| objects::offset_to(game, id, goal));
    let boss = &mut game[id];
    let (is_turning, sets_off) = (boss.extra[0] != 0, count_down(&mut boss.extra[0]));
    match way {
        Some(way) if sets_off => {
            boss.momentum.z = way.z / way.xy().approx_length() * boss.scaled(TURNING_CLIMB);
            boss.angle = way.xy().angle();
        }
        None if sets_off => boss.momentum.z = boss.scaled(AIMLESS_CLIMB),
        _ if is_turning => boss.angle += stored_angle(boss),
        Some(_) => physics::launch(game, id, game[id].angle, game[id].scaled(ESCAPE_SPEED)),
        None => {}
    }
    Continue(())
}
