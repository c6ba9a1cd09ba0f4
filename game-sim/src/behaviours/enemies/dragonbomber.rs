//! The Dragonbomber, which circles over a player and drops the mines in its tail.
//!
//! The segments follow from it by their tracers, and each has the one before as its target. Its
//! `threshold` counts down to the next mine, and its move count is the phase of its bobbing.

use std::ops::ControlFlow;

use engine_core::level::ThingFlags;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::ObjectId;

use super::parts::{self, MAX_PARTS, enter, is_in, launch_ahead, scaled_speed, type_named};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::{distance_to, follow_links, offset_to, thing_of, tracer_of};
use crate::{Game, actions, objects, physics};

// In units.
const SIGHT: i32 = 2000;
const BOMBING_RANGE: i32 = 512;
const BOMBING_HEIGHT: i32 = 128;

const TURN: Angle = Angle::degrees(2);

const DRAGON: Behaviour = Behaviour { think, death: kill_tail, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::DRAGONBOMBER], &DRAGON);
    rules.action("A_DragonbomberSpawn", grow);
    rules.action("A_DragonWing", place_wing);
    rules.action("A_DragonSegment", place_segment);
}

/// The first argument is the number of segments. A wing's move direction is its side.
fn grow(game: &mut Game, id: ObjectId, [segments, _]: [i32; 2]) {
    let mut last = id;
    for _ in 0..game.limit_pieces("an enemy", segments, MAX_PARTS) {
        let angle = game[last].angle;
        let behind = FixedVec2::polar(angle, game[last].radius * -2).extend(Fixed::ZERO);
        if let Some(segment) = objects::spawn_from(game, last, behind, types::DRAGONTAIL) {
            (game[segment].target, game[segment].angle) = (Some(last), angle);
            game[last].tracer = Some(segment);
            last = segment;
        }
    }
    for side in [Angle::DEG_90, Angle::DEG_270] {
        if let Some(wing) = objects::spawn_on(game, id, types::DRAGONWING) {
            (game[wing].target, game[wing].move_direction) = (Some(id), side.signed());
        }
    }
}

fn place_wing(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(dragon) = parts::owner_or_remove(game, id) else { return };
    let angle = game[dragon].angle + Angle::from_raw(game[id].move_direction as u32);
    game[id].angle = angle;
    let aside = FixedVec2::polar(angle, -game[dragon].radius).extend(Fixed::ZERO);
    physics::teleport(game, id, game[dragon].position + aside);
}

/// A segment is dragged along, touching the one before.
fn place_segment(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(leader) = parts::owner_or_remove(game, id) else { return };
    let way = offset_to(game, leader, id);
    let slope = FixedVec2::new(way.approx_length(), way.z).angle();
    let link = FixedVec2::polar(slope, game[id].radius + game[leader].radius);
    game[id].angle = way.xy().angle();
    let link = FixedVec2::polar(game[id].angle, link.x).extend(link.y);
    physics::teleport(game, id, game[leader].position + link);
}

fn kill_tail(game: &mut Game, id: ObjectId, _: Damage) {
    for segment in follow_links(game, id, tracer_of) {
        if game[segment].is_alive() {
            objects::destroy(game, segment);
        }
    }
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let dragon = &mut game[id];
    let bob = parts::advance_wave(&mut dragon.move_count, 9);
    dragon.set_rise(bob * 4);
    if dragon.threshold > 0 {
        dragon.threshold -= 1;
        if dragon.threshold == 0 {
            drop_mine(game, id);
        }
    }
    if let Some(prey) = objects::target_of(game, id) {
        hunt(game, id, prey);
    } else if !(tracer_of(game, id).is_some_and(|segment| is_loaded(game, segment))
        && actions::target_player(game, id, game[id].scaled(SIGHT), true))
    {
        match home(game, id) {
            Some(home) => steer(game, id, home),
            None => game[id].angle += TURN,
        }
    }
    launch_ahead(game, id, scaled_speed(game, id));
    ControlFlow::Continue(())
}

fn is_loaded(game: &Game, segment: ObjectId) -> bool {
    is_in(game, segment, |kind| kind.spawn_state)
}

/// The type's pain chance is the tics between mines.
fn arm(game: &mut Game, id: ObjectId) {
    game[id].threshold = game.type_of(id).pain_chance;
}

/// The last loaded segment drops the type that is its pain chance.
fn drop_mine(game: &mut Game, id: ObjectId) {
    let loaded = follow_links(game, id, tracer_of).take_while(|&it| is_loaded(game, it));
    let Some(segment) = loaded.last() else { return };
    let kind = type_named(game.type_of(segment).pain_chance);
    if let Some(mine) = objects::spawn_on(game, segment, kind) {
        let (heading, speed) = (game[id].angle, game[id].momentum.xy().approx_length() >> 1);
        let fall = game[mine].upwards(game[mine].scaled(-2));
        game[mine].angle = game[segment].angle;
        physics::launch(game, mine, heading, speed);
        game[mine].momentum.z += fall;
        actions::play_own(game, mine, |kind| kind.see_sound);
    }
    enter(game, segment, |kind| kind.raise_state);
    arm(game, id);
}

fn hunt(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (dragon, range) = (&game[id], distance_to(game, id, prey));
    if range > dragon.scaled(SIGHT) {
        return game[id].target = None;
    }
    let head = if dragon.is_flipped() { game[prey].position.z } else { game[prey].top() };
    let z = head + dragon.upwards(dragon.scaled(BOMBING_HEIGHT)) + (dragon.height >> 1);
    if dragon.threshold == 0 && range < dragon.scaled(BOMBING_RANGE) {
        arm(game, id);
    }
    steer(game, id, game[prey].xy().extend(z));
}

/// Where the map put it.
fn home(game: &Game, id: ObjectId) -> Option<FixedVec3> {
    let (thing, level) = (thing_of(game, id)?, &game.world.level);
    let (point, height) = (thing.position, Fixed::from(i32::from(thing.height)));
    let sector = level.sector_at(point);
    Some(point.extend(match thing.flags.contains(ThingFlags::FLIP) {
        true => level.ceiling_at(sector, point) - height,
        false => level.floor_at(sector, point) + height,
    }))
}

fn steer(game: &mut Game, id: ObjectId, goal: FixedVec3) {
    let climb = Fixed::from_raw(game.type_of(id).speed >> 3) * game[id].scale;
    let dragon = &mut game[id];
    let way = goal - dragon.position;
    let is_to_the_right = way.xy().angle() - dragon.angle > Angle::DEG_180;
    dragon.angle += if is_to_the_right { -TURN } else { TURN };
    dragon.momentum.z += way.z.min(climb).max(-climb);
}
