//! Starting sounds, and knowing how long they last. Nothing here listens to the app's player, so
//! every run gives the same answers.

use engine_core::level::LevelType;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::ObjectId;

use super::lumps::sound_milliseconds;
use crate::Game;
use crate::content::skins;
use crate::definitions::SoundId;
use crate::definitions::sounds;
use crate::game::{Event, Origin};
use crate::state::SoundSource;

/// A sound that started this many tics ago is taken to be over, and is forgotten.
const LONGEST_SOUND: u32 = 60 * TICS_PER_SECOND;

/// How many sounds of HUD and input hooks can wait for the next tic.
const MAX_EARLY_SOUNDS: usize = 32;

const SHIELDS: [SoundId; 9] = {
    use sounds::*;
    [SHIELD, WIRLSG, FORCSG, ELEMSG, ARMASG, ATTRSG, S3K3E, S3K3F, S3K41]
};

/// Each is followed in the table by its Christmas version.
const FESTIVE: [SoundId; 4] = [sounds::IDEYA, sounds::NBMPER, sounds::NCITEM, sounds::NGDONE];

/// The `SF_` flags of a sound that does not start again while it plays: from anywhere, or from
/// the same origin.
const NO_MULTIPLE: i32 = 2;
const NO_INTERRUPT: i32 = 32;
/// The flag of the sounds of which an origin plays one at a time.
const TOTALLY_SINGLE: i32 = 1;

/// Plays a sound, from an object or from everywhere.
#[doc(alias = "S_StartSound")]
pub(crate) fn play_sound(game: &mut Game, sound: SoundId, origin: Option<ObjectId>) {
    play_from(game, in_level_style(game, sound), origin_of(game, origin), u8::MAX);
}

/// The sound that a Mario or a Christmas level has in place of a stock one.
pub(crate) fn in_level_style(game: &Game, sound: SoundId) -> SoundId {
    let is_mario = game.level_is(LevelType::MARIO);
    match sound {
        sounds::THOK | sounds::WEPFIR if is_mario => sounds::MARIO7,
        sounds::POP if is_mario => sounds::MARIO5,
        sounds::JUMP if is_mario => sounds::MARIO6,
        sounds::ITEMUP if is_mario => sounds::MARIO4,
        _ if is_mario && SHIELDS.contains(&sound) => sounds::MARIO3,
        _ if game.level_is(LevelType::CHRISTMAS) && FESTIVE.contains(&sound) => {
            SoundId(sound.0 + 1)
        }
        _ => sound,
    }
}

pub(crate) fn play_from(game: &mut Game, sound: SoundId, origin: Origin, volume: u8) {
    if sound == sounds::NONE || volume == 0 {
        return;
    }
    let sound = in_own_voice(game, sound, origin).unwrap_or(sound);
    announce(game, Event::Sound(sound, origin, volume));
    // Only a script can ask what is playing.
    if game.has_hooks() && !is_blocked(game, sound, origin.source()) {
        forget_replaced(game, sound, origin.source());
        game.state.sounding.insert((sound, origin.source()), game.state.world.time);
    }
}

fn announce(game: &mut Game, event: Event) {
    let early = &mut game.scratch.early_sounds;
    if !game.scratch.calls.are_local {
        game.announce(event);
    } else if early.len() < MAX_EARLY_SOUNDS && !early.contains(&event) {
        // A HUD hook runs in every frame, of which a tic may have many.
        early.push(event);
    }
}

fn is_blocked(game: &Game, sound: SoundId, source: SoundSource) -> bool {
    let flags = game.definitions.sounds.entries().get(sound.0 as usize).map_or(0, |it| it.flags);
    let blocks = |from| flags & NO_MULTIPLE != 0 || from == source;
    flags & (NO_MULTIPLE | NO_INTERRUPT) != 0
        && is_sounding(game, |playing, from| playing == sound && blocks(from))
}

/// Forgets the sounds that stop when this one starts.
fn forget_replaced(game: &mut Game, sound: SoundId, source: SoundSource) {
    let all = game.state.definitions.sounds.entries();
    let model = |sound: SoundId| all.get(sound.0 as usize);
    let is_single = |sound| model(sound).is_some_and(|it| it.flags & TOTALLY_SINGLE != 0);
    let is_singular = model(sound).is_some_and(|it| it.is_singular);
    let is_alone = is_single(sound) && source != Origin::Everywhere.source();
    if is_singular || is_alone {
        game.state.sounding.retain(|&(old, from), _| {
            !(is_singular && old == sound || is_alone && from == source && is_single(old))
        });
    }
}

/// The sound that the skin of an object has in place of a stock one.
fn in_own_voice(game: &mut Game, sound: SoundId, origin: Origin) -> Option<SoundId> {
    let Origin::Object(id, _) = origin else { return None };
    let skin = game.content.assets.skins().get(usize::from(game.world.get(id)?.look.skin?))?;
    let name = skins::own_sound(skin, &game.definitions, sound)?;
    let all = &mut game.state.definitions.sounds;
    let (name, count) = (name.to_ascii_lowercase(), all.entries().len());
    let own = all.find_or_add(&name);
    // A sound that nothing else has defined carries and repeats as the one that it replaces.
    if all.entries().len() > count {
        all[own] = all[sound].clone();
    }
    Some(own)
}

pub(crate) fn origin_of(game: &Game, object: Option<ObjectId>) -> Origin {
    object.map_or(Origin::Everywhere, |id| Origin::Object(id, game.world[id].position))
}

/// Stops one sound from an origin, or all of them.
pub(crate) fn stop_sound(game: &mut Game, sound: Option<SoundId>, origin: Origin) {
    announce(game, Event::StopSound(sound, origin));
    let goes_on = |playing| sound.is_some_and(|sound| sound != playing);
    game.sounding.retain(|&(playing, from), _| from != origin.source() || goes_on(playing));
}

/// Whether a sound that passes a test is still playing. One that no file has lasts a tic.
pub(crate) fn is_sounding(game: &Game, wanted: impl Fn(SoundId, SoundSource) -> bool) -> bool {
    let mut started = game.sounding.iter().filter(|(key, _)| wanted(key.0, key.1));
    started.any(|(&(sound, _), &time)| {
        let length = sound_milliseconds(game, sound);
        let age = u64::from(game.world.time.wrapping_sub(time));
        age * 1000 <= u64::from(length.unwrap_or(0)) * u64::from(TICS_PER_SECOND)
    })
}

pub(crate) fn forget_old_sounds(game: &mut Game) {
    let now = game.world.time;
    if now.is_multiple_of(TICS_PER_SECOND) {
        game.sounding.retain(|_, time| now.wrapping_sub(*time) < LONGEST_SOUND);
    }
}
