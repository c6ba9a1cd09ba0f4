//! Actions that play a sound, and those of being hurt and dying.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::{call, halves};
use crate::definitions::{ObjectType, SoundId, sounds};
use crate::game::Rules;
use crate::state::SoundSource;
use crate::{Game, audio};

/// The tics that a level runs before it is shown.
const HIDDEN_TICS: u32 = 2;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_PlaySeeSound", |game, id, _| play_own(game, id, |kind| kind.see_sound));
    rules.action("A_PlayAttackSound", |game, id, _| play_own(game, id, |kind| kind.attack_sound));
    rules.action("A_PlayActiveSound", |game, id, _| play_own(game, id, |kind| kind.active_sound));
    rules.action("A_PlaySound", play);
    rules.action("A_Pain", pain);
    rules.action("A_Scream", scream);
    rules.action("A_Fall", fall);
    rules.action("A_SetShadowScale", |game, id, [scale, _]| {
        game[id].look.shadow_scale = Fixed::from_raw(scale);
    });
    rules.action("A_ShadowScream", |game, id, args| {
        call(game, "A_SetShadowScale", id, args);
        call(game, "A_Scream", id, args);
    });
}

/// Plays one of the sounds of an object's type, from it.
pub(crate) fn play_own(game: &mut Game, id: ObjectId, which: fn(&ObjectType) -> SoundId) {
    audio::play_sound(game, which(game.type_of(id)), Some(id));
}

fn play(game: &mut Game, id: ObjectId, [sound, options]: [i32; 2]) {
    let (waits_for_level, is_local) = halves(options);
    if waits_for_level == 0 || game.world.time >= HIDDEN_TICS {
        audio::play_sound(game, SoundId(sound as u32), (is_local != 0).then_some(id));
    }
}

fn pain(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    play_own(game, id, |kind| kind.pain_sound);
    game[id].modes.remove(Modes::FIRING | Modes::SUPER_FIRE);
}

/// The sound of a kicked shell takes the place of the death sound.
fn scream(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let is_kick = |sound, source| sound == sounds::MARIO2 && source == SoundSource::Object(id);
    if !audio::is_sounding(game, is_kick) {
        play_own(game, id, |kind| kind.death_sound);
    }
}

/// Makes a corpse intangible. An argument is the count for a later `A_Repeat`.
fn fall(game: &mut Game, id: ObjectId, [repeats, _]: [i32; 2]) {
    let corpse = &mut game[id];
    corpse.flags.remove(ObjectFlags::SOLID);
    corpse.flags |= ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT | ObjectFlags::NO_GRAVITY;
    if repeats != 0 {
        corpse.extra[1] = repeats;
    }
}
