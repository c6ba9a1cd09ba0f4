//! Starting sounds, and knowing how long they last. Nothing here listens to the app's player, so
//! every run gives the same answers.

use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::ObjectId;

use super::length::milliseconds;
use crate::Game;
use crate::content::skins;
use crate::definitions::SoundId;
use crate::definitions::sounds;
use crate::game::{Event, Origin};
use crate::state::SoundSource;

/// A sound that started this many tics ago is taken to be over, and is forgotten.
const LONGEST_SOUND: u32 = 60 * TICS_PER_SECOND;

/// Plays a sound, from an object or from everywhere.
#[doc(alias = "S_StartSound")]
pub(crate) fn play_sound(game: &mut Game, sound: SoundId, origin: Option<ObjectId>) {
    play_from(game, sound, origin_of(game, origin), u8::MAX);
}

pub(crate) fn play_from(game: &mut Game, sound: SoundId, origin: Origin, volume: u8) {
    if sound == sounds::NONE || volume == 0 {
        return;
    }
    let sound = in_own_voice(game, sound, origin).unwrap_or(sound);
    game.announce(Event::Sound(sound, origin, volume));
    // Only a script can ask what is playing.
    if game.has_hooks() {
        game.state.sounding.insert((sound, origin.source()), game.state.world.time);
    }
}

/// The sound that the skin of an object has in place of a stock one.
fn in_own_voice(game: &mut Game, sound: SoundId, origin: Origin) -> Option<SoundId> {
    let Origin::Object(id, _) = origin else { return None };
    let skin = game.content.assets.skins().get(usize::from(game.world.get(id)?.look.skin?))?;
    let name = skins::own_sound(skin, &game.definitions, sound)?;
    Some(game.state.definitions.sounds.find_or_add(&name.to_ascii_lowercase()))
}

pub(crate) fn origin_of(game: &Game, object: Option<ObjectId>) -> Origin {
    object.map_or(Origin::Everywhere, |id| Origin::Object(id, game.world[id].position))
}

/// Stops one sound from an origin, or all of them.
pub(crate) fn stop_sound(game: &mut Game, sound: Option<SoundId>, origin: Origin) {
    game.announce(Event::StopSound(sound, origin));
    let goes_on = |playing| sound.is_some_and(|sound| sound != playing);
    game.sounding.retain(|&(playing, from), _| from != origin.source() || goes_on(playing));
}

/// Whether a sound that passes a test is still playing. One that no file has lasts a tic.
pub(crate) fn is_sounding(game: &Game, wanted: impl Fn(SoundId, SoundSource) -> bool) -> bool {
    let mut started = game.sounding.iter().filter(|(key, _)| wanted(key.0, key.1));
    started.any(|(&(sound, _), &time)| {
        let length = milliseconds_of(game, &format!("DS{}", game.definitions.sounds.name(sound)));
        let age = u64::from(game.world.time.wrapping_sub(time));
        age * 1000 <= u64::from(length.unwrap_or(0)) * u64::from(TICS_PER_SECOND)
    })
}

/// How long the sound or music in a lump is, if its format says.
pub(crate) fn milliseconds_of(game: &Game, lump: &str) -> Option<u32> {
    let mut known = game.content.sound_lengths.borrow_mut();
    let lump = game.assets().files().find(lump)?;
    *known.entry(lump.name().to_owned()).or_insert_with(|| milliseconds(&lump.read().ok()?))
}

pub(crate) fn forget_old_sounds(game: &mut Game) {
    let now = game.world.time;
    if now.is_multiple_of(TICS_PER_SECOND) {
        game.sounding.retain(|_, time| now.wrapping_sub(*time) < LONGEST_SOUND);
    }
}
