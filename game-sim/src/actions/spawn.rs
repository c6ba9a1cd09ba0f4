//! Actions that spawn objects, particles and ghosts.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, Object, ObjectId, TypeId};

use super::{go_to, halves, play_own, unsigned_halves};
use crate::definitions::types;
use crate::game::Rules;
use crate::{Game, objects};

const SMOKE_PERIOD: u32 = 4;

/// `A_FadeOverlay`'s options.
const FADES_SLOWLY: i32 = 1;
const KEEPS_TRACER: i32 = 2;

const FAST_FADE_TICS: i32 = 15;
const SLOW_FADE_TICS: i32 = 20;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SpawnObjectAbsolute", |game, id, args| {
        let (position, kind) = unpack(args);
        spawn_aligned(game, id, TypeId(kind as u32), position);
    });
    rules.action("A_SpawnObjectRelative", |game, id, args| {
        let (offset, kind) = unpack(args);
        spawn_beside(game, id, TypeId(kind as u32), offset);
    });
    rules.action("A_SpawnParticleRelative", |game, id, args| {
        let (offset, state) = unpack(args);
        if let Some(particle) = spawn_beside(game, id, types::PARTICLE, offset) {
            go_to(game, particle, state);
        }
    });
    rules.action("A_SpawnFreshCopy", spawn_copy);
    rules.action("A_SmokeTrailer", trail_smoke);
    rules.action("A_GhostMe", |game, id, [tics, _]| {
        if let Some(ghost) = objects::spawn_ghost(game, id).filter(|_| tics > 0) {
            game[ghost].fuse = tics;
        }
    });
    rules.action("A_FadeOverlay", fade);
}

/// The arguments' halves are x, y, z and a type or state.
fn unpack([xy, rest]: [i32; 2]) -> (FixedVec3, i32) {
    let ((x, y), (z, number)) = (halves(xy), unsigned_halves(rest));
    (FixedVec3::from_int(x, y, z), number)
}

/// The offset has the parent's scale, but the new object does not.
fn spawn_beside(
    game: &mut Game,
    id: ObjectId,
    kind: TypeId,
    offset: FixedVec3,
) -> Option<ObjectId> {
    let (parent, height) = (&game[id], game.definitions.types[kind].height);
    let offset = offset * parent.scale;
    let z = match parent.is_flipped() {
        true => parent.top() - height - offset.z,
        false => parent.position.z + offset.z,
    };
    spawn_aligned(game, id, kind, (parent.xy() + offset.xy()).extend(z))
}

/// Spawns an object that faces and falls the same way as its parent.
fn spawn_aligned(game: &mut Game, id: ObjectId, kind: TypeId, at: FixedVec3) -> Option<ObjectId> {
    let (angle, is_flipped) = (game[id].angle, game[id].is_flipped());
    let child = objects::spawn(game, kind, at)?;
    game[child].angle = angle;
    if is_flipped {
        game[child].modes.insert(Modes::FLIP);
    }
    Some(child)
}

fn spawn_copy(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Object { kind, modes, angle, target, tracer, .. } = game[id];
    let colour = game[id].look.colour;
    if let Some(child) = objects::spawn_from(game, id, FixedVec3::ZERO, kind) {
        let copy = &mut game[child];
        (copy.modes, copy.angle, copy.look.colour) = (modes & Modes::AMBUSH, angle, colour);
        (copy.target, copy.tracer) = (target, tracer);
        play_own(game, child, |kind| kind.see_sound);
    }
}

fn trail_smoke(game: &mut Game, id: ObjectId, [kind, _]: [i32; 2]) {
    if !game.world.time.is_multiple_of(SMOKE_PERIOD) {
        return;
    }
    let (kind, source) = (TypeId(kind as u32), &game[id]);
    let (scale, is_flipped) = (source.scale, source.is_flipped());
    let height = game.definitions.types[kind].height * scale;
    let z = if is_flipped { source.top() - height } else { source.position.z };
    let behind = source.xy() - source.momentum.xy();
    let Some(smoke) = objects::spawn(game, kind, behind.extend(z)) else { return };
    if is_flipped {
        game[smoke].modes.insert(Modes::FLIP);
    }
    game[smoke].set_rise(Fixed::ONE);
    objects::set_scale_and_goal(game, smoke, scale);
    let head_start = i32::from(game.world.random.byte() & 3);
    game[smoke].tics = game[smoke].tics.saturating_sub(head_start).max(1);
}

/// Leaves a ghost that starts as opaque as the object.
fn fade(game: &mut Game, id: ObjectId, [options, _]: [i32; 2]) {
    let frame = game[id].look.frame;
    let Some(ghost) = objects::spawn_ghost(game, id) else { return };
    game[ghost].look.frame = frame;
    if options & FADES_SLOWLY != 0 {
        game[ghost].fuse = SLOW_FADE_TICS;
    } else {
        game[ghost].fuse = FAST_FADE_TICS;
        // On a ghost, this doubles the rate of fading.
        game[ghost].modes.insert(Modes::BOSS_NO_TRAP);
    }
    if let Some(object) = game.world.get_mut(id).filter(|_| options & KEEPS_TRACER == 0) {
        object.tracer = Some(ghost);
    }
}
