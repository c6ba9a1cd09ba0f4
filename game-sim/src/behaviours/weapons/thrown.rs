//! Rings in flight: their trails, their bounces, and their pull towards an electric shield.

use std::ops::ControlFlow;

use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId};

use super::SMALL_SHADOW;
use crate::behaviours::PLAIN_MOVEMENT;
use crate::definitions::{colours, types};
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, actions, combat, objects, physics};

const SECOND: i32 = TICS_PER_SECOND as i32;
const TRAIL_PERIOD: u32 = 5;
const FLICKER_TICS: i32 = 2 * SECOND;

/// A ring notices players within the first of these, or the second for a rail, and turns to one
/// with an electric shield within the third. They are in units, at the player's scale.
const NOTICE_RANGE: i32 = 512;
const RAIL_NOTICE_RANGE: i32 = 256;
const PULL_RANGE: i32 = 128;

/// A bouncing ring gains a second less with each bounce, and nothing from this one on.
const LAST_BOUNCE: i32 = 5;
/// With more fuse than this, it passes through solid objects.
const GHOSTLY_FUSE: i32 = 8 * SECOND;

const RED: Behaviour = Behaviour {
    spawn: |game, id| game[id].look.colour = colours::SALMON,
    think: explode_in_plane,
    ..SMALL_SHADOW
};
const BOUNCING: Behaviour = Behaviour {
    movement: Movement {
        strike: strike_unless_ghostly,
        wall_bounce: |momentum| momentum * Fixed::ratio(61, 64),
        bounced: bounce_from_wall,
        z_moved: bounce_from_plane,
        ..PLAIN_MOVEMENT
    },
    ..SMALL_SHADOW
};
const GRENADE: Behaviour = Behaviour {
    fuse: go_off,
    movement: Movement { wall_bounce: |momentum| momentum / 2, ..PLAIN_MOVEMENT },
    ..SMALL_SHADOW
};

pub(super) fn register(rules: &mut Rules) {
    use types::*;
    rules.action("A_ThrownRing", fly);
    rules.behaviour(&[REDRING], &RED);
    rules.behaviour(&[THROWNBOUNCE], &BOUNCING);
    rules.behaviour(&[THROWNGRENADE], &GRENADE);
    rules.behaviour(
        &[THROWNINFINITY, THROWNAUTOMATIC, THROWNSCATTER, THROWNEXPLOSION],
        &SMALL_SHADOW,
    );
}

fn fly(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let time = game.world.time;
    if time.is_multiple_of(TRAIL_PERIOD) {
        leave_trail(game, id);
    }
    let Some(ring) = game.world.get_mut(id) else { return };
    let is_grenade = ring.kind == types::THROWNGRENADE;
    let beeps = is_grenade && ring.fuse % SECOND == 0;
    if ring.modes.contains(Modes::BOUNCING_RING) {
        if ring.fuse == 0 {
            return objects::remove_object(game, id);
        }
        ring.fuse = ring.fuse.wrapping_sub(1);
    }
    let flickers = !is_grenade && (1..FLICKER_TICS).contains(&ring.fuse);
    ring.modes.set(Modes::HIDDEN, flickers && time % 2 == 1);
    if beeps {
        actions::play_own(game, id, |kind| kind.attack_sound);
    }
    if !follow_shield(game, id) {
        look_for_shield(game, id);
    }
}

fn leave_trail(game: &mut Game, id: ObjectId) {
    let Object { modes, position, momentum, scale, .. } = game[id];
    let trail = if modes.contains(Modes::EXPLOSION) {
        (!momentum.xy().is_zero()).then(|| objects::spawn(game, types::SMOKE, position)).flatten()
    } else if modes.contains(Modes::AUTOMATIC) {
        objects::spawn_ghost(game, id)
    } else {
        (!modes.contains(Modes::RAIL))
            .then(|| objects::spawn(game, types::SPARK, position))
            .flatten()
    };
    if let Some(trail) = trail {
        objects::set_scale_and_goal(game, trail, scale);
    }
}

fn is_magnetic(game: &Game, body: ObjectId) -> bool {
    game[body].player.is_some_and(|player| game[player].shield.attracts())
}

fn distance(game: &Game, id: ObjectId, body: ObjectId) -> Fixed {
    objects::offset_to(game, id, body).approx_length()
}

/// Homes in on the tracer while its shield pulls, and says whether it does.
fn follow_shield(game: &mut Game, id: ObjectId) -> bool {
    let has_escaped =
        |body| is_magnetic(game, body) && distance(game, id, body) > game[body].scaled(PULL_RANGE);
    let tracer = objects::tracer_of(game, id).filter(|&it| game[it].is_alive() && !has_escaped(it));
    game[id].tracer = tracer;
    let Some(body) = tracer.filter(|&body| is_magnetic(game, body)) else { return false };
    let bounces = std::mem::replace(&mut game[id].threshold, combat::HALF_SPEED_MARK);
    combat::home_in(game, id, body);
    game[id].threshold = bounces;
    true
}

fn look_for_shield(game: &mut Game, id: ObjectId) {
    let range = if game[id].modes.contains(Modes::RAIL) { RAIL_NOTICE_RANGE } else { NOTICE_RANGE };
    let seen = actions::scan_players(game, id, |game, player| {
        let body = game[player].object;
        game.world.get(body).is_some_and(Object::is_alive)
            && game[id].target != Some(body)
            && distance(game, id, body) <= game[body].scaled(range)
            && game.world.can_see(id, body)
    });
    if let Some(body) = seen.map(|player| game[player].object)
        && is_magnetic(game, body)
        && distance(game, id, body) < game[body].scaled(PULL_RANGE)
    {
        game[id].tracer = Some(body);
    }
}

fn explode_in_plane(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let ring = &game[id];
    let is_buried = ring.position.z < ring.floor || ring.top() > ring.ceiling;
    if is_buried && ring.flags.contains(ObjectFlags::MISSILE) {
        objects::explode_missile(game, id);
        return ControlFlow::Break(());
    }
    ControlFlow::Continue(())
}

fn go_off(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    match objects::set_state(game, id, game.type_of(id).death_state) {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}

fn strike_unless_ghostly(game: &mut Game, id: ObjectId, victim: ObjectId) -> CollisionResult {
    match game[id].fuse > GHOSTLY_FUSE && game[victim].flags.contains(ObjectFlags::SOLID) {
        true => CollisionResult::Pass,
        false => physics::strike(game, id, victim),
    }
}

fn bounce_from_wall(game: &mut Game, id: ObjectId) {
    count_bounce(&mut game[id]);
    if physics::has_hit_sky(game, id) {
        objects::remove_object(game, id);
    }
}

fn bounce_from_plane(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let ring = &mut game[id];
    let has_hit = ring.position.z <= ring.floor || ring.top() >= ring.ceiling;
    if has_hit && ring.flags.contains(ObjectFlags::BOUNCE) {
        ring.momentum.z = -ring.momentum.z;
        ring.position.z += ring.momentum.z;
        count_bounce(ring);
        actions::play_own(game, id, |kind| kind.active_sound);
    }
    ControlFlow::Continue(())
}

/// The count is in `threshold`.
fn count_bounce(ring: &mut Object) {
    ring.threshold = ring.threshold.wrapping_add(1);
    if ring.fuse != 0 {
        let seconds = LAST_BOUNCE.saturating_sub(ring.threshold).max(0);
        ring.fuse = ring.fuse.wrapping_add(seconds.wrapping_mul(SECOND));
    }
}
