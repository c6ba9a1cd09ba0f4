//! The Minus, a mole that digs after its prey and bursts out under it.
//!
//! On its way it picks up an enemy or a pushable, which is its tracer.

use std::ops::ControlFlow;

use engine_core::math::{Angle, Bounds, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Object, ObjectFlags, ObjectId, Status};

use super::parts::{self, enter, state_named};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{damage_types, sounds, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::objects::{distance_to, offset_to, tracer_of};
use crate::physics::Ledges;
use crate::{Game, actions, audio, objects, physics};

/// Its dirt appears this many steps ahead, and strays from there by up to so many units.
const DIRT_LEAD: i32 = 4;
const DIRT_SPREAD: i32 = 32;
const LEAP_SPEED: Fixed = Fixed::from_int(10);
const ROCKS: i32 = 6;
/// `A_Chase`'s options for making no attacks.
const WALK_ONLY: i32 = 3;
const EXPOSED: ObjectFlags = ObjectFlags::SPECIAL.union(ObjectFlags::SHOOTABLE);

const MINUS: Behaviour =
    Behaviour { think: tumble, movement: Movement { feel_blast, ..PLAIN_MOVEMENT }, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::MINUS], &MINUS);
    rules.action("A_MinusDigging", dig);
    rules.action("A_MinusPopup", leap);
    rules.action("A_MinusCheck", burrow);
}

fn expose(minus: &mut Object) {
    minus.flags = (minus.flags - ObjectFlags::NO_CLIP_THING) | EXPOSED;
}

/// A blast that needs no line of sight reaches it underground.
fn feel_blast(game: &mut Game, id: ObjectId, _: Damage, needs_sight: bool) {
    if !needs_sight && !game[id].flags.intersects(EXPOSED) {
        expose(&mut game[id]);
    }
}

/// It turns head down at the top of a leap.
fn tumble(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let minus = &mut game[id];
    let level = minus.scaled(2) - minus.momentum.z.abs().min(minus.scaled(2));
    let roll = FixedVec2::new(minus.rise(), level).angle();
    minus.look.roll = if minus.is_grounded() { Angle::ZERO } else { roll };
    ControlFlow::Continue(())
}

/// A first argument of 1 plays its digging sound.
fn dig(game: &mut Game, id: ObjectId, [is_heard, other]: [i32; 2]) {
    let [x, y] = [(); 2].map(|()| game.world.random.between(-DIRT_SPREAD, DIRT_SPREAD));
    let (minus, lead) = (&game[id], Fixed::from(game.type_of(id).speed) * DIRT_LEAD);
    let spot = minus.xy() + FixedVec2::polar(minus.angle, lead) + FixedVec2::from_int(x, y);
    let ground = if minus.is_flipped() { minus.ceiling } else { minus.floor };
    let Some(prey) = parts::target_or_rest(game, id) else { return };
    if let Some(dirt) = spawn_dirt(game, id, ground) {
        physics::try_move(game, dirt, spot, Ledges::Avoid);
    }
    if distance_to(game, id, prey) < game[id].radius * 2 {
        return surface(game, id, prey, ground);
    }
    if is_heard == 1 {
        actions::call(game, "A_PlayActiveSound", id, [is_heard, other]);
    }
    if actions::call(game, "A_Chase", id, [WALK_ONLY, other]) {
        carry(game, id, ground);
    }
}

fn spawn_dirt(game: &mut Game, id: ObjectId, ground: Fixed) -> Option<ObjectId> {
    let dirt = objects::spawn(game, types::MINUSDIRT, game[id].xy().extend(ground))?;
    let flip = game[id].status & Status::FLIPPED;
    game[dirt].status |= flip;
    Some(dirt)
}

/// Raises a mound under its prey, as a warning.
fn surface(game: &mut Game, id: ObjectId, prey: ObjectId, ground: Fixed) {
    if !enter(game, id, |kind| kind.melee_state) {
        return;
    }
    physics::try_move(game, id, game[prey].xy(), Ledges::Avoid);
    actions::play_own(game, id, |kind| kind.attack_sound);
    if game.world.contains(id)
        && let Some(mound) = objects::spawn(game, types::MINUSDIRT, game[id].xy().extend(ground))
        && objects::set_state(game, mound, game.type_of(id).raise_state)
    {
        objects::set_scale(game, mound, game[id].scaled(2));
        let flip = game[id].status & Status::FLIPPED;
        game[mound].status |= flip;
    }
}

fn carry(game: &mut Game, id: ObjectId, ground: Fixed) {
    match tracer_of(game, id).filter(|&load| game[load].health != 0) {
        None => game[id].tracer = find_load(game, id),
        Some(load) if physics::try_move(game, load, game[id].xy(), Ledges::Avoid) => {
            game[load].position.z = ground;
        }
        Some(_) => game[id].tracer = None,
    }
}

fn find_load(game: &Game, id: ObjectId) -> Option<ObjectId> {
    let (minus, reach) = (&game[id], game[id].radius * 3);
    let cells = game.world.cells_under(Bounds::square(minus.xy(), reach));
    cells.by_column().flat_map(|cell| game.world.objects_in(cell)).find(|&other| {
        game[other].kind != minus.kind
            && game[other].flags.intersects(ObjectFlags::PUSHABLE | ObjectFlags::ENEMY)
            && distance_to(game, id, other) < reach
            && offset_to(game, id, other).z.abs() <= minus.height
    })
}

fn leap(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    game[id].momentum.z = game[id].upwards(LEAP_SPEED);
    audio::play_sound(game, sounds::S3K82, Some(id));
    throw_rocks(game, id);
    physics::radius_attack(game, id, Some(id), game[id].radius * 2, damage_types::PLAIN, true);
    if let Some(load) = tracer_of(game, id) {
        objects::damage_object(game, load, Damage::by(id));
    }
    expose(&mut game[id]);
}

/// The arguments are the state for landing, and whether it throws up rocks.
fn burrow(game: &mut Game, id: ObjectId, [state, throws]: [i32; 2]) {
    if !game[id].reaches_ground() {
        return;
    }
    let state = if state == 0 { game.type_of(id).see_state } else { state_named(state) };
    objects::set_state(game, id, state);
    game[id].flags = game.type_of(id).flags;
    if throws != 0 {
        throw_rocks(game, id);
    }
}

fn throw_rocks(game: &mut Game, id: ObjectId) {
    let spacing = Angle::from_degrees(Fixed::from(360) / ROCKS);
    let up = FixedVec3::new(Fixed::ZERO, Fixed::ZERO, game[id].height / 4);
    for index in 1..=ROCKS {
        if let Some(rock) = objects::spawn_from(game, id, up, types::ROCKCRUMBLE1) {
            physics::thrust(game, rock, spacing * index, Fixed::ONE);
            game[rock].set_rise(Fixed::from(3));
            objects::set_scale(game, rock, game[rock].scale / 3);
        }
    }
}
