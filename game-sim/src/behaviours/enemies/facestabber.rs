//! The Lance-a-Bot, a knight that backs up and charges behind a spear, and its statue.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::table::Id;
use engine_core::world::{ObjectFlags, ObjectId};

use super::parts::{self, kick_up_dust, state_named, type_named};
use crate::definitions::{Frame, sounds, sprites, types};
use crate::game::Rules;
use crate::objects::{angle_to, distance_to};
use crate::physics::Ledges;
use crate::{Game, actions, audio, objects, physics};

/// The places in `extra` of a count of tics, and of its speed in units.
const CLOCK: usize = 0;
const SPEED: usize = 1;

const FIRST_SPEED: i32 = 4;
const TOP_SPEED: i32 = 26;

/// The spear's aura is a row of rings. Each grows for so many tics as it slides back from the tip.
const RING_TICS: i32 = 15;
const RING_INTERVAL: i32 = 5;
const SPEAR_LENGTH: i32 = 113;

const RUBBLE_TICS: i32 = 105;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FaceStabChase", |game, id, _| actions::chase(game, id, can_stab, true));
    rules.action("A_FaceStabRev", back_up);
    rules.action("A_FaceStabHurl", charge);
    rules.action("A_FaceStabMiss", skid);
    rules.action("A_StatueBurst", burst_statue);
}

#[doc(alias = "P_FaceStabCheckMeleeRange")]
pub(crate) fn can_stab(game: &Game, id: ObjectId) -> bool {
    objects::target_of(game, id).is_some_and(|prey| {
        distance_to(game, id, prey) < (game[id].radius + game[prey].radius) * 4
            && game[id].is_level_with(&game[prey])
            && game.world.can_see(id, prey)
    })
}

fn ahead(game: &Game, id: ObjectId, units: i32) -> FixedVec2 {
    FixedVec2::polar(game[id].angle, Fixed::from(units))
}

fn run(game: &mut Game, id: ObjectId) -> bool {
    let goal = game[id].xy() + ahead(game, id, game[id].extra[SPEED]);
    physics::try_move(game, id, goal, Ledges::Avoid)
}

/// The arguments are the number of calls that this takes, and the state that follows.
fn back_up(game: &mut Game, id: ObjectId, [calls, next]: [i32; 2]) {
    if parts::target_or_rest(game, id).is_none() {
        return;
    }
    let left = game[id].reaction_time;
    game[id].extra[CLOCK] = 0;
    game[id].reaction_time = if left == 0 { calls } else { left.wrapping_sub(1) };
    match left {
        0 => actions::play_own(game, id, |kind| kind.active_sound),
        1 => {
            actions::play_own(game, id, |kind| kind.attack_sound);
            objects::set_state(game, id, state_named(next));
        }
        _ => {
            physics::try_move(game, id, game[id].xy() - ahead(game, id, 2), Ledges::Avoid);
            flare_jet(game, id);
        }
    }
}

fn flare_jet(game: &mut Game, id: ObjectId) {
    if game.world.time % 2 == 1 || !game.world.contains(id) {
        return;
    }
    let knight = &game[id];
    let nozzle = (-FixedVec2::polar(knight.angle, knight.radius)).extend(knight.height / 3);
    if let Some(flame) = objects::spawn_from(game, id, nozzle, types::PARTICLE) {
        objects::set_scale_and_goal(game, flame, game[id].scaled(3));
        let flame = &mut game[flame];
        (flame.target, flame.tics) = (Some(id), 2);
        (flame.look.sprite, flame.look.frame) = (sprites::JETF, Frame::BRIGHT.bits());
    }
}

/// It runs straight on while its prey is ahead. The first argument narrows what counts as ahead,
/// and the second is the state for a miss.
fn charge(game: &mut Game, id: ObjectId, [strictness, miss]: [i32; 2]) {
    if objects::target_of(game, id).is_some_and(|prey| is_ahead(game, id, prey, strictness)) {
        game[id].extra[SPEED] = game[id].extra[SPEED].wrapping_add(1).clamp(FIRST_SPEED, TOP_SPEED);
        if run(game, id) {
            return show_charge(game, id);
        }
    }
    if game.world.contains(id) && objects::set_state(game, id, state_named(miss)) {
        parts::reset_reaction(game, id);
    }
}

/// The error in its aim is made larger by `strictness` parts in 32.
fn is_ahead(game: &Game, id: ObjectId, prey: ObjectId, strictness: i32) -> bool {
    let error = angle_to(game, id, prey) - game[id].angle;
    let part = error.abs() >> 5;
    let part = if error > Angle::DEG_180 { -part } else { part };
    error + part * strictness + Angle::DEG_45 < Angle::DEG_90
}

/// The rings follow from the knight in its chain, the oldest first.
fn show_charge(game: &mut Game, id: ObjectId) {
    let clock = game[id].extra[CLOCK].wrapping_add(1);
    game[id].extra[CLOCK] = if clock >= RING_TICS { clock - RING_INTERVAL } else { clock };
    let (oldest, mut last) = (i32::from(clock as i8), id);
    for age in (1..=oldest).rev().step_by(RING_INTERVAL as usize) {
        let ring = game[last].chain[0].filter(|&ring| game.world.contains(ring));
        let ring = ring.or_else(|| objects::spawn_on(game, id, types::FACESTABBERSPEAR));
        game[last].chain[0] = ring;
        if let Some(ring) = ring {
            place_ring(game, id, ring, age);
            last = ring;
        }
    }
    if oldest % RING_INTERVAL == 0 {
        kick_up_dust(game, id, types::SPINDUST, game[id].angle);
    }
    flare_jet(game, id);
}

fn place_ring(game: &mut Game, id: ObjectId, ring: ObjectId, age: i32) {
    let growth = Fixed::ONE / RING_TICS;
    (game[ring].angle, game[ring].fuse) = (game[id].angle + Angle::DEG_90, 2);
    objects::set_scale_and_goal(game, ring, (growth * age).sqrt());
    let knight = &game[id];
    let along = FixedVec2::polar(knight.angle, growth * SPEAR_LENGTH) * (RING_TICS - age);
    let up = (knight.height - game[ring].height) / 2 + knight.upwards(Fixed::from(8));
    physics::teleport(game, ring, knight.position + along.extend(up));
}

/// The second argument is the state for when it has stopped.
fn skid(game: &mut Game, id: ObjectId, [_, next]: [i32; 2]) {
    let [clock, speed] = game[id].extra;
    game[id].extra[CLOCK] = clock.wrapping_add(1);
    if game[id].extra[CLOCK] >= 3 {
        game[id].extra = [0, speed.wrapping_sub(2)];
        audio::play_sound(game, sounds::S3K47, Some(id));
        kick_up_dust(game, id, types::SPINDUST, game[id].angle);
    }
    if (game[id].extra[SPEED] <= 0 || !run(game, id)) && game.world.contains(id) {
        game[id].extra[SPEED] = 0;
        objects::set_state(game, id, state_named(next));
    }
}

/// The arguments are the type of what is inside, and a state for that.
fn burst_statue(game: &mut Game, id: ObjectId, [kind, state]: [i32; 2]) {
    game[id].flags.remove(ObjectFlags::SOLID);
    let kind = Some(type_named(kind)).filter(|kind| kind.index() != 0);
    let Some(knight) = kind.and_then(|kind| objects::spawn_on(game, id, kind)) else {
        return;
    };
    (game[knight].angle, game[knight].target) = (game[id].angle, game[id].target);
    if state == 0 || objects::set_state(game, knight, state_named(state)) {
        actions::play_own(game, knight, |kind| kind.attack_sound);
        parts::silence(game, id);
        audio::play_sound(game, sounds::S3K96, Some(id));
        scatter_rubble(game, id);
    }
}

/// One piece flies from each corner of the lower half, and then of the upper.
fn scatter_rubble(game: &mut Game, id: ObjectId) {
    let (statue, kind) = (&game[id], parts::ammunition(game, id));
    let rubble = &game.definitions.types[kind];
    let low = (statue.height >> 2) - statue.scale * (rubble.height >> 1);
    let (high, half) = (low + (statue.height >> 1), statue.radius >> 1);
    for (z, rise) in [(low, 4), (high, 8)] {
        for (x, y) in [(-half, -half), (half, -half), (-half, half), (half, half)] {
            let corner = FixedVec3::new(x, y, z);
            let Some(piece) = objects::spawn_from(game, id, corner, kind) else { continue };
            physics::launch(game, piece, corner.xy().angle(), Fixed::from(8));
            game[piece].set_rise(Fixed::from(rise));
            game[piece].fuse = RUBBLE_TICS;
        }
    }
}
