//! Bubbles, the patches that they rise from, and the large ones that give air.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectId, PlayerId};

use crate::behaviours::plain::read_ambush;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{SoundId, damage_types, sounds, states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, audio, objects, physics, player};

/// A bubble that is caught somewhere goes after this many tics.
const LIFETIME: i32 = 1050;

/// A patch gives a large bubble in the first few tics of each period.
const AIR_PERIOD: u32 = 105;
const AIR_TICS: u32 = 8;

const AIR_SPEED: Fixed = Fixed::ratio(6, 5);

/// How many small bubbles a medium one bursts into, and how many sounds there are for that.
const PIECES: u8 = 4;
const POP_SOUNDS: i32 = 5;

const PATCH: Behaviour = Behaviour {
    set_up: read_ambush,
    scenery_think: |game, id| {
        physics::scenery_check_water(game, id);
        Continue(())
    },
    ..PLAIN
};

const BUBBLE: Behaviour = Behaviour {
    spawn: |game, id| game[id].fuse = game[id].fuse.wrapping_add(LIFETIME),
    scenery_think: float,
    ..PLAIN
};
const FRAGILE: Behaviour =
    Behaviour { movement: Movement { scenery_z_moved: pop_on_planes, ..PLAIN_MOVEMENT }, ..BUBBLE };
const AIR: Behaviour = Behaviour { touch: give_air, ..BUBBLE };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BUBBLES], &PATCH);
    rules.behaviour(&[types::SMALLBUBBLE, types::MEDIUMBUBBLE], &FRAGILE);
    rules.behaviour(&[types::EXTRALARGEBUBBLE], &AIR);
    rules.action("A_BubbleSpawn", emit);
    rules.action("A_BubbleRise", rise);
    rules.action("A_BubbleCheck", |game, id, _| show_if_submerged(game, id));
}

fn show_if_submerged(game: &mut Game, id: ObjectId) {
    let is_dry = !game[id].is_underwater();
    game[id].modes.set(Modes::HIDDEN, is_dry);
}

/// Lets a bubble out if a player is within `range` units, or with [`Modes::AMBUSH`] in any case.
fn emit(game: &mut Game, id: ObjectId, [range, _]: [i32; 2]) {
    show_if_submerged(game, id);
    let is_near =
        |it: PlayerId| objects::distance_to(game, game[it].object, id) < Fixed::from_int(range);
    let is_watched = game[id].modes.contains(Modes::AMBUSH) || game.player_ids().any(is_near);
    if !game[id].is_underwater() || !is_watched {
        return;
    }
    let kind = match game.world.random.byte() {
        _ if game.world.time % AIR_PERIOD < AIR_TICS => types::EXTRALARGEBUBBLE,
        129.. => types::SMALLBUBBLE,
        97..=127 => types::MEDIUMBUBBLE,
        _ => return,
    };
    objects::spawn_scaled(game, kind, objects::middle(game, id), game[id].scale);
}

/// Gains `lift`, and unless it goes `straight` now and then drifts another way.
fn rise(game: &mut Game, id: ObjectId, [straight, lift]: [i32; 2]) {
    let bubble = &mut game[id];
    if bubble.kind == types::EXTRALARGEBUBBLE {
        return bubble.set_rise(AIR_SPEED);
    }
    bubble.momentum.z += bubble.upwards(Fixed::from_raw(lift)) * bubble.scale;
    if straight != 0 {
        return;
    }
    let dice = game.world.random.byte();
    let has = |bits: u8| dice & bits != 0;
    let turn = match (has(0x07), has(0x38), has(0x70)) {
        (false, _, true) => Angle::DEG_90,
        (false, _, false) => Angle::ZERO,
        (true, false, true) => Angle::DEG_270,
        (true, false, false) => Angle::DEG_180,
        (true, true, _) => return,
    };
    let speed = if has(0xF0) { Fixed::HALF } else { -Fixed::HALF };
    physics::launch(game, id, game[id].angle + turn, speed * game[id].scale);
}

fn float(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::scenery_check_water(game, id);
    let bubble = &mut game[id];
    let is_at_ceiling = match bubble.is_flipped() {
        true => bubble.position.z <= bubble.floor,
        false => bubble.top() >= bubble.ceiling,
    };
    bubble.fuse = bubble.fuse.saturating_sub(1);
    if is_at_ceiling || !bubble.is_underwater() || bubble.fuse <= 0 {
        objects::remove_object(game, id);
    }
    game.remains(id)
}

fn pop_on_planes(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let bubble = &game[id];
    if bubble.position.z > bubble.floor && bubble.top() < bubble.ceiling {
        return Continue(());
    }
    if bubble.kind == types::MEDIUMBUBBLE && bubble.reaches_ground() {
        burst(game, id);
    }
    objects::remove_object(game, id);
    Break(())
}

/// One piece goes into each quadrant.
fn burst(game: &mut Game, id: ObjectId) {
    let mut last = None;
    for index in 0..PIECES {
        let dice = i32::from(game.world.random.byte());
        let sign = |bit: u8| if index & bit == 0 { 1 } else { -1 };
        let drift = FixedVec2::from_int((dice & 0xF) * sign(2), (dice >> 4) * sign(1)) / 4;
        last = objects::spawn_scaled(game, types::SMALLBUBBLE, game[id].position, game[id].scale);
        if let Some(piece) = last {
            game[piece].momentum += drift.extend(Fixed::ZERO);
        }
    }
    if game[id].threshold != player::SILENT_BUBBLE {
        let sound = SoundId(sounds::BUBBL1.0 + game.world.random.below(POP_SOUNDS) as u32);
        audio::play_sound(game, sound, last);
    }
}

/// A full-grown bubble gives air to one who needs it. A sidekick leaves it for its leader.
fn give_air(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (bubble, body) = (&game[id], game.body(player));
    let edge = if body.is_flipped() { bubble.top() } else { bubble.position.z };
    let is_in_reach = (body.position.z..=body.position.z + body.height * 2 / 3).contains(&edge);
    let needs_air = !game[player].shield.wards_off(damage_types::WATER)
        && !game.level_is(LevelType::NIGHTS)
        && !game.level_is(LevelType::MARIO);
    if !needs_air || !is_in_reach || bubble.state != states::EXTRALARGEBUBBLE {
        return;
    }
    player::refill_air(game, player);
    let (body, is_sidekick) = (game[player].object, game[player].is_sidekick());
    if game[player].climbing == 0 {
        if is_sidekick && game[body].state != states::PLAY_GASP {
            audio::play_sound(game, game.type_of(id).death_sound, Some(body));
        }
        objects::set_player_state(game, player, states::PLAY_GASP);
        objects::reset_player(game, player);
    }
    game[body].momentum = FixedVec3::ZERO;
    if !is_sidekick {
        objects::collect(game, id, player);
    }
}
