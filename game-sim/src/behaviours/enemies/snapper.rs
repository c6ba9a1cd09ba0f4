//! The Green Snapper, a turtle that guards its home and runs faster the longer it chases.
//!
//! Its head and then its legs follow from it by their tracers. The lower its reaction time, the
//! faster it is and the further its neck stretches.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::parts::{enter, type_named};
use crate::behaviours::PLAIN;
use crate::behaviours::attacks::is_diving_with;
use crate::definitions::{damage_types, types};
use crate::game::{Behaviour, Rules};
use crate::objects::{angle_to, follow_links, offset_to, thing_of, tracer_of};
use crate::physics::Ledges;
use crate::state::Shield;
use crate::{Game, actions, objects, physics};

/// The places in its `extra` of how far its legs have swung, and of the pair that is on the ground.
const SWING: usize = 0;
const PLANTED_PAIR: usize = 1;

/// Each leg's `extra`, which is its place to the right and ahead, and the pair that it is in.
const LEGS: [([i32; 2], i32); 4] = [([-28, 28], 1), ([28, -28], 1), ([-28, -28], 0), ([28, 28], 0)];
const FULL_SWING: i32 = 16;
const FULL_NECK: i32 = 32;

const SIGHT: Fixed = Fixed::from_int(1024);
/// It chases prey that is this near to its home, and this near to its own height.
const TERRITORY: Fixed = Fixed::from_int(2048);
const REACH_IN_HEIGHT: Fixed = Fixed::from_int(80);
const HOME_RADIUS: Fixed = Fixed::from_int(32);
/// Below this reaction time it raises dust.
const SPRINT: i32 = 4;
const USUAL_DEBRIS_TICS: i32 = 17;

const SNAPPER: Behaviour = Behaviour { touch_enemy: touch, ..PLAIN };
const LIMB: Behaviour = Behaviour { blinks_on_fuse: true, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::GSNAPPER], &SNAPPER);
    rules.behaviour(&[types::SNAPPER_HEAD, types::SNAPPER_LEG], &LIMB);
    rules.action("A_SnapperSpawn", grow_limbs);
    rules.action("A_SnapperThinker", think);
    rules.action("A_KillSegments", shed_limbs);
}

/// Its rim is spiked, which only a shield's stomp gets past.
fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    let is_diving = [Shield::ELEMENTAL, Shield::BUBBLE].map(|it| is_diving_with(game, player, it));
    let meets_rim = !is_diving.contains(&true) && game[id].overlaps_in_height(&game[body]);
    let spikes = Damage { kind: damage_types::SPIKE, ..Damage::by(id) };
    if !(meets_rim && objects::damage_object(game, body, spikes)) {
        (PLAIN.touch_enemy)(game, id, player);
    }
}

/// The arguments are the types of a leg and of the head.
fn grow_limbs(game: &mut Game, id: ObjectId, [leg, head]: [i32; 2]) {
    let grow = |game: &mut Game, kind| objects::spawn_on(game, id, type_named(kind));
    let Some(mut last) = grow(game, head) else { return objects::remove_object(game, id) };
    game[id].tracer = Some(last);
    for (place, pair) in LEGS {
        if let Some(leg) = grow(game, leg) {
            (game[leg].extra, game[leg].custom_values[0]) = (place, pair);
            game[last].tracer = Some(leg);
            last = leg;
        }
    }
    game[id].extra = [0; 2];
    place_limbs(game, id);
}

fn think(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let home = thing_of(game, id).map_or(game[id].xy(), |thing| thing.position);
    if let Some(prey) = intruder(game, id, home) {
        walk(game, id, angle_to(game, id, prey), true);
    } else if (home - game[id].xy()).approx_length() > HOME_RADIUS {
        walk(game, id, (home - game[id].xy()).angle(), false);
    }
    if game.world.contains(id) {
        place_limbs(game, id);
    }
}

fn intruder(game: &mut Game, id: ObjectId, home: FixedVec2) -> Option<ObjectId> {
    if objects::target_of(game, id).is_none() {
        actions::target_player(game, id, SIGHT, true);
    }
    objects::target_of(game, id).filter(|&prey| {
        (game[prey].xy() - home).approx_length() < TERRITORY
            && offset_to(game, id, prey).z.abs() < REACH_IN_HEIGHT
            && game.world.can_see(id, prey)
    })
}

fn excitement(game: &Game, id: ObjectId) -> i32 {
    game.type_of(id).reaction_time.wrapping_sub(game[id].reaction_time)
}

/// It turns half a degree for each unit that it walks.
fn walk(game: &mut Game, id: ObjectId, wanted: Angle, chases: bool) {
    let speed = game.type_of(id).speed.wrapping_add(excitement(game, id));
    let (start, facing) = (game[id].xy(), game[id].angle);
    let (error, limit) = (wanted - facing, Angle::from_degrees(Fixed::from(speed) / 2));
    game[id].angle += if error < Angle::DEG_180 { error.min(limit) } else { error.max(-limit) };
    let goal = start + FixedVec2::polar(game[id].angle, Fixed::from(speed));
    physics::try_move(game, id, goal, Ledges::Avoid);
    if !game.world.contains(id) {
        return;
    }
    if game[id].reaction_time < SPRINT
        && let Some(dust) = objects::spawn(game, types::SPINDUST, start.extend(game[id].position.z))
    {
        let spread = Angle::from_degrees(Fixed::from(game.world.random.between(-20, 20)));
        physics::thrust(game, dust, facing + Angle::DEG_180 + spread, Fixed::from(speed));
    }
    swing_legs(game, id, speed, chases);
}

/// At the end of a swing the other pair is put down, and its excitement changes.
fn swing_legs(game: &mut Game, id: ObjectId, speed: i32, chases: bool) {
    let [swing, planted] = game[id].extra;
    let forwards = if planted == 0 { 1 } else { -1 };
    if swing.saturating_mul(forwards) <= FULL_SWING {
        game[id].extra[SWING] = swing.wrapping_add(speed.wrapping_mul(forwards));
        return;
    }
    actions::call(game, "A_PlayActiveSound", id, [0; 2]);
    game[id].extra[PLANTED_PAIR] = (planted == 0).into();
    let calm = game[id].reaction_time;
    game[id].reaction_time = match chases {
        true => calm.wrapping_sub(1).max(0),
        false => calm.wrapping_add(1).min(game.type_of(id).reaction_time),
    };
}

fn place_limbs(game: &mut Game, id: ObjectId) {
    let mut limbs = follow_links(game, id, tracer_of);
    let Some(head) = limbs.next() else { return };
    place_head(game, id, head);
    for leg in limbs {
        place_leg(game, id, leg);
    }
}

fn place_head(game: &mut Game, id: ObjectId, head: ObjectId) {
    let stretch = excitement(game, id).wrapping_mul(FULL_NECK);
    let neck = Fixed::from(stretch.checked_div(game.type_of(id).reaction_time).unwrap_or(0));
    let body = &game[id];
    let up =
        if body.is_flipped() { body.height * 2 / 3 - game[head].height } else { body.height / 3 };
    let (angle, z) = (body.angle, body.position.z + up);
    let goal = body.xy() + FixedVec2::polar(angle, body.radius + neck);
    game[head].position.z = z;
    physics::try_move(game, head, goal, Ledges::Cross);
    game[head].angle = angle;
}

/// A leg that is on the ground stays where it is.
fn place_leg(game: &mut Game, id: ObjectId, leg: ObjectId) {
    let (body, pair) = (&game[id], game[leg].custom_values[0]);
    if pair == body.extra[PLANTED_PAIR] {
        enter(game, leg, |kind| kind.spawn_state);
    } else {
        let ([right, ahead], swing) =
            (game[leg].extra.map(Fixed::from), Fixed::from(body.extra[SWING]));
        let ahead = if pair == 1 { ahead + swing } else { ahead - swing };
        let goal = body.xy() + FixedVec2::new(ahead, -right).rotated(body.angle);
        let z = if body.is_flipped() { body.top() - game[leg].height } else { body.position.z };
        game[leg].position.z = z;
        physics::try_move(game, leg, goal, Ledges::Cross);
        enter(game, leg, |kind| kind.raise_state);
    }
    game[leg].angle = angle_to(game, id, leg);
}

/// The first argument is the tics that they last.
fn shed_limbs(game: &mut Game, id: ObjectId, [tics, _]: [i32; 2]) {
    let speed = game[id].scaled(3);
    for limb in follow_links(game, id, tracer_of) {
        physics::thrust(game, limb, angle_to(game, id, limb), speed);
        let limb = &mut game[limb];
        (limb.flags, limb.modes) = (ObjectFlags::NO_BLOCKMAP | ObjectFlags::BOUNCE, Modes::empty());
        limb.fuse = if tics == 0 { USUAL_DEBRIS_TICS } else { tics };

        limb.momentum.z = speed;
    }
}
