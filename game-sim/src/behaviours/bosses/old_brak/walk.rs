//! How the old Brak walks about his platform, which is his tracer, and picks his attacks.
//! `threshold` says which is next.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectId};

use super::jump::OUTER_PLATFORM_HEIGHT;
use crate::actions::{self, call};
use crate::behaviours::bosses::parts::{SECOND, count_down, enter, is_in_pinch, living_players};
use crate::definitions::{sounds, states};
use crate::game::Rules;
use crate::state::Carrier;
use crate::{Game, audio, objects, physics};

/// His attacks, in their order.
const CANNONBALLS: i32 = 0;
const GOOP: i32 = 1;
const MISSILES: i32 = 2;
const ATTACKS: i32 = 3;

const PLATFORM_RADIUS: Fixed = Fixed::from_int(128);

/// He feels a player whose feet are this far under or over the top of his head.
const FEELS_BELOW: Fixed = Fixed::from_int(2);
const FEELS_ABOVE: Fixed = Fixed::from_int(32);

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Boss7Chase", |game, id, _| walk(game, id));
}

fn walk(game: &mut Game, id: ObjectId) {
    if game[id].position.z != game[id].floor {
        return;
    }
    keep_off_edge(game, id);
    if game[id].modes.contains(Modes::FRET) {
        objects::set_state(game, id, states::BLACKEGG_DESTROYPLAT1);
        audio::play_sound(game, sounds::S3K53, None);
        return game[id].modes.remove(Modes::FRET);
    }
    actions::turn_to_walk(game, id);
    if living_players(game).any(|body| is_on_head(game, id, body)) {
        enter(game, id, |kind| kind.melee_state);
        return audio::play_sound(game, sounds::BEGRND, None);
    }
    let prey = objects::target_player(game, id);
    if is_in_pinch(game, id) && prey.is_some_and(|it| game[it].is_carried_by(Carrier::Generic)) {
        return attack(game, id, GOOP);
    }
    count_down(&mut game[id].reaction_time);
    if game[id].reaction_time <= 0 {
        let next = match game[id].threshold {
            CANNONBALLS if game[id].position.z >= OUTER_PLATFORM_HEIGHT => GOOP,
            next => next,
        };
        attack(game, id, next);
        game[id].threshold = next.wrapping_add(1) % ATTACKS;
    } else if game.world.time % 2 == 1 {
        actions::walk_on(game, id);
    }
}

fn keep_off_edge(game: &mut Game, id: ObjectId) {
    if let Some(platform) = objects::tracer_of(game, id)
        && objects::distance_to(game, id, platform) > PLATFORM_RADIUS - game[id].radius
    {
        physics::launch(game, id, objects::angle_to(game, id, platform), Fixed::ONE);
    }
}

fn is_on_head(game: &Game, id: ObjectId, body: ObjectId) -> bool {
    let over_head = game[body].position.z - game[id].top();
    objects::distance_to(game, id, body) <= game[id].radius
        && over_head > -FEELS_BELOW
        && over_head < FEELS_ABOVE
}

fn attack(game: &mut Game, id: ObjectId, attack: i32) {
    if !(0..ATTACKS).contains(&attack) || !call(game, "A_FaceTarget", id, [0, 0]) {
        return;
    }
    match attack {
        MISSILES => {
            enter(game, id, |kind| kind.missile_state);
            audio::play_sound(game, sounds::BEFLAP, None);
        }
        GOOP => {
            objects::set_state(game, id, states::BLACKEGG_SHOOT1);
            let brevity = if is_in_pinch(game, id) { 2 } else { 3 };
            game[id].move_count = SECOND + i32::from(game.world.random.byte()) / brevity;
        }
        _ => {
            enter(game, id, |kind| kind.expiry_state);
            game[id].move_count = 7 * SECOND + i32::from(game.world.random.byte());
        }
    }
}
