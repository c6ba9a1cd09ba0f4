//! The parts of a turn that only some objects have, whatever their types.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, Status, TypeId};

use crate::definitions::{Frame, SoundId, State};
use crate::{Game, audio, combat, objects, specials};

/// In tenths.
const MAX_TRANSPARENCY: i32 = 9;

/// The speed of shots at a player who flies along a NiGHTS track.
const NIGHTS_SHOT_SPEED: i32 = 60;

/// Takes one step towards the goal scale. In the air an object grows from its middle.
#[doc(alias = "P_MobjScaleThink")]
pub(super) fn grow(game: &mut Game, id: ObjectId) {
    let object = &game[id];
    let Object { scale, goal_scale, scale_speed, height, .. } = *object;
    let is_free = object.flags.contains(ObjectFlags::NO_CLIP_HEIGHT)
        || object.position.z > object.floor && object.top() < object.ceiling;
    let next = match goal_scale - scale {
        left if left.abs() < scale_speed => goal_scale,
        _ if scale < goal_scale => scale + scale_speed,
        _ => scale - scale_speed,
    };
    objects::set_scale(game, id, next);
    let object = &mut game[id];
    let growth = object.height - height;
    if is_free {
        object.position.z -= growth / 2;
    } else if object.is_flipped() {
        object.position.z -= growth;
    }
}

/// Makes an object fainter as its fuse burns. [`Modes::BOSS_NO_TRAP`] has it fade later and faster.
pub(super) fn fade(object: &mut Object) {
    let is_fast = object.modes.contains(Modes::BOSS_NO_TRAP);
    let opacity = if is_fast { object.fuse.saturating_mul(2) / 3 } else { object.fuse / 2 };
    let frame = Frame::from_bits_retain(object.look.frame);
    let transparency = (MAX_TRANSPARENCY - opacity).max(frame.field(Frame::TRANSPARENCY).into());
    object.look.frame = frame.with_field(Frame::TRANSPARENCY, transparency as u32).bits();
}

/// Its `threshold` is the sound, and its health the tics from one start to the next.
pub(super) fn play_ambience(game: &mut Game, id: ObjectId) {
    let Object { threshold, health, .. } = game[id];
    if game.world.time.checked_rem(health as u32) == Some(0) {
        audio::play_sound(game, SoundId(threshold as _), Some(id));
    }
}

/// Faces the target, and on every other tic shoots the type in `extra[0]` at it.
#[doc(alias = "P_FiringThink")]
pub(super) fn keep_firing(game: &mut Game, id: ObjectId) {
    let Some(target) = objects::target_of(game, id).filter(|_| game[id].is_alive()) else { return };
    let State { action, args, tics, .. } = game.definitions.states[game[id].state];
    if let Some(laser) =
        action.filter(|&it| game.definitions.actions.name(it).eq_ignore_ascii_case("Boss1Laser"))
    {
        if let Some(laser) = game.definitions.actions[laser].filter(|_| tics > 1) {
            game.run_action(laser, id, [args[0], args[1] & 0xFFFF]);
        }
        return;
    }
    objects::face(game, id, target);
    if game.world.time % 2 == 1
        && let Some(missile) = fire(game, id, target)
    {
        let strength = game[id].modes & Modes::SUPER_FIRE;
        game[missile].modes |= strength;
        audio::play_sound(game, game.type_of(id).attack_sound, Some(missile));
    }
}

fn fire(game: &mut Game, id: ObjectId, target: ObjectId) -> Option<ObjectId> {
    let kind = TypeId(game[id].extra[0] as _);
    if !game[target].player.is_some_and(|player| game[player].is_in_nights()) {
        return combat::shoot_at(game, id, target, kind);
    }
    game[id].angle = (objects::offset_to(game, id, target) + game[target].momentum).xy().angle();
    let speed: Fixed = game[id].scaled(NIGHTS_SHOT_SPEED);
    combat::shoot_at_speed(game, id, target, kind, speed)
}

/// Runs an executor once an object has looked away from its tracer for too long. `extra` has the
/// angle that is allowed and the executor's tag, and the custom values have the tics that are
/// allowed and those left. With a `last_look` it goes on watching afterwards.
#[doc(alias = "P_TracerAngleThink")]
pub(super) fn watch_facing(game: &mut Game, id: ObjectId) {
    let [tolerance, tag] = game[id].extra;
    let Some(tracer) = objects::tracer_of(game, id).filter(|_| tag != 0) else { return };
    let facing: Angle = game[id].player.map_or(game[id].angle, |player| game[player].input.angle);
    let error = (facing - objects::angle_to(game, id, tracer)).raw();
    let watcher = &mut game[id];
    let [allowed, left] = watcher.custom_values;
    let looks_away = (tolerance as u32..=!tolerance as u32).contains(&error);
    if !looks_away || left != 0 {
        watcher.custom_values[1] = if looks_away { left.wrapping_sub(1) } else { allowed };
        return;
    }
    if watcher.last_look == 0 {
        watcher.status.remove(Status::TRACER_ANGLE);
        (watcher.extra, watcher.custom_values) = ([0; 2], [0; 2]);
    } else {
        watcher.custom_values[1] = allowed;
    }
    specials::run_executor(game, tag as _, Some(id), None);
}
