//! Finding the lumps of sounds and music, and what the game can know of them without playing them.

use engine_core::archive::{Files, Lump};

use super::length::Length;
use super::{Format, MusicDefs, loop_point_in};
use crate::Game;
use crate::content::sound_format::SoundFacts;
use crate::definitions::SoundId;

/// The lump of the music `name`. A recording is preferred to MIDI.
pub fn music_lump<'a>(files: &'a Files, name: &str) -> Option<Lump<'a>> {
    ["O_", "D_"].iter().find_map(|prefix| files.find(&format!("{prefix}{name:.6}")))
}

pub(crate) fn has_music(game: &Game, name: &str) -> bool {
    music_lump(game.assets().files(), name).is_some()
}

/// What is known of a piece of music. All of it is unknown if no file has the piece.
pub(crate) fn music_facts(game: &Game, name: &str) -> SoundFacts {
    let files = game.assets().files();
    let lump = music_lump(files, name);
    facts_of(game, lump, |bytes, rate| {
        let defined = MusicDefs::read(files).find(name).and_then(|piece| piece.loop_point);
        let loop_point = defined.or_else(|| loop_point_in(bytes, rate));
        loop_point.and_then(|time| time.as_millis().try_into().ok()).unwrap_or(0)
    })
}

pub(super) fn sound_milliseconds(game: &Game, sound: SoundId) -> Option<u32> {
    let name = format!("DS{}", game.definitions.sounds.name(sound));
    facts_of(game, game.assets().files().find(&name), |_, _| 0).milliseconds
}

fn facts_of(game: &Game, lump: Option<Lump>, loop_point: impl Fn(&[u8], u32) -> u32) -> SoundFacts {
    let Some(lump) = lump else { return SoundFacts::default() };
    *game.content.sound_facts.borrow_mut().entry(lump.name().to_owned()).or_insert_with(|| {
        let bytes = lump.read().unwrap_or_default();
        let length = Length::of(&bytes).unwrap_or_default();
        let milliseconds = length.milliseconds().filter(|&length| length > 0);
        let loop_point = milliseconds.map_or(0, |_| loop_point(&bytes, length.rate));
        SoundFacts { format: Format::of(&bytes), milliseconds, loop_point }
    })
}
