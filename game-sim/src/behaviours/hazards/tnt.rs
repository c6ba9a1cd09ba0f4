//! Barrels of TNT. A blast hurts what it can see, and throws other barrels, which then explode.

use engine_core::math::{Bounds, Fixed};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use crate::actions::DustRing;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::state::Quake;
use crate::{Game, actions, audio, objects, physics};

const BLAST_RADIUS: Fixed = Fixed::from_int(256);
const THROW_SPEED: Fixed = Fixed::from_int(32);
const BLAST_GROWTH: i32 = 4;
const DEBRIS_SPEED: Fixed = Fixed::from_int(2);
const QUAKE: Quake = Quake::new(5, Fixed::from_int(9));

const BARREL: Behaviour = Behaviour {
    spawn,
    movement: Movement { be_hit: Some(be_attacked), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_TNTExplode", explode);
    rules.action("A_DebrisRandom", scatter);
    rules.behaviour(&[types::TNTBARREL], &BARREL);
}

/// The nudge makes it look for a barrel to stand on.
fn spawn(game: &mut Game, id: ObjectId) {
    game[id].momentum.x = Fixed::EPSILON;
    game[id].modes.insert(Modes::INVERT_AIMABLE);
}

/// A player hits a barrel that it is level with, or will be after its next rise or fall.
fn be_attacked(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (barrel, body) = (&game[id], &game[other]);
    let player = body.player?;
    let is_in_reach = body.position.z + body.momentum.z.min(Fixed::ZERO) <= barrel.top()
        && body.top() + body.momentum.z.max(Fixed::ZERO) >= barrel.position.z;
    if is_in_reach && objects::can_damage(game, player, id) {
        objects::damage_object(game, id, Damage::by(other));
    }
    None
}

fn explode(game: &mut Game, id: ObjectId, [dust, _]: [i32; 2]) {
    if let Some(carrier) = objects::tracer_of(game, id) {
        (game[carrier].tracer, game[id].tracer) = (None, None);
    }
    let flags = ObjectFlags::NO_CLIP | ObjectFlags::NO_GRAVITY | ObjectFlags::NO_BLOCKMAP;
    objects::set_flags(game, id, flags);
    game[id].modes = Modes::EXPLOSION;
    actions::play_own(game, id, |kind| kind.death_sound);

    let area = Bounds::square(game[id].xy(), BLAST_RADIUS);
    physics::for_each_in_cells(game, area, |game, other| blast(game, id, other));
    game.quake = QUAKE.around(game[id].position, Quake::USUAL_RANGE);
    if dust != 0 {
        let kind = TypeId(dust as u32);
        let ring = |count, speed| DustRing { kind, count, speed, first_size: Fixed::ONE };
        ring(4, Fixed::ZERO).spawn(game, game[id].xy().extend(game[id].top()), game[id].scale);
        ring(6, Fixed::ONE).spawn(game, objects::middle(game, id), game[id].scale);
    }
    game[id].goal_scale = game[id].goal_scale * BLAST_GROWTH;
}

fn blast(game: &mut Game, id: ObjectId, other: ObjectId) {
    let mut offset = objects::offset_to(game, id, other);
    offset.z += (game[other].height - game[id].height / 2) / 2;
    let distance = offset.approx_length();
    if other == id || distance >= BLAST_RADIUS || !game.world.can_see(id, other) {
        return;
    }
    if game[other].kind != game[id].kind {
        hurt(game, id, other);
    } else if game[other].state == game.type_of(other).spawn_state {
        audio::play_sound(game, game.type_of(id).attack_sound, Some(other));
        game[other].momentum = offset / distance * THROW_SPEED;
        objects::set_flags(game, other, ObjectFlags::NO_BLOCKMAP | ObjectFlags::MISSILE);
        objects::set_state(game, other, game.type_of(other).missile_state);
    }
}

/// Whoever set the barrel off is to blame for all but its own injury.
fn hurt(game: &mut Game, id: ObjectId, victim: ObjectId) {
    let culprit = objects::target_of(game, id);
    if culprit == Some(victim) {
        game[id].target = None;
        objects::damage_object(game, victim, Damage { source: None, ..Damage::by(id) });
        game[id].target = culprit;
    } else {
        objects::damage_object(game, victim, Damage::by(culprit.unwrap_or(id)));
    }
}

/// A splinter takes any frame up to the argument, and flies off in any direction.
fn scatter(game: &mut Game, id: ObjectId, [last_frame, _]: [i32; 2]) {
    game[id].look.frame |= game.world.random.between(0, last_frame) as u32;
    actions::call(game, "A_ChangeAngleAbsolute", id, [0, 359]);
    physics::thrust(game, id, game[id].angle, DEBRIS_SPEED);
}
