//! Starting sounds, and knowing how long they last. Nothing here listens to the app's player, so
//! every run gives the same answers.

use engine_core::math::FixedVec3;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::ObjectId;

use super::{Event, Game, Origin};
use crate::definitions::{SoundId, sounds};

/// A sound that started this many tics ago is taken to be over, and is forgotten.
const LONGEST_SOUND: u32 = 60 * TICS_PER_SECOND;

impl Origin {
    /// The same without an object's place, which changes while its sound plays.
    pub(crate) fn source(self) -> Self {
        if let Self::Object(id, _) = self { Self::Object(id, FixedVec3::ZERO) } else { self }
    }
}

impl Game {
    /// Plays a sound, from an object or from everywhere.
    pub fn play(&mut self, sound: SoundId, origin: Option<ObjectId>) {
        self.play_from(sound, self.origin_of(origin), u8::MAX);
    }

    pub(crate) fn play_from(&mut self, sound: SoundId, origin: Origin, volume: u8) {
        if sound == sounds::NONE || volume == 0 {
            return;
        }
        self.events.push(Event::Sound(sound, origin, volume));
        // Only a script can ask what is playing.
        if self.hooks.is_some() {
            self.sounding.insert((sound, origin.source()), self.world.time);
        }
    }

    pub(crate) fn origin_of(&self, object: Option<ObjectId>) -> Origin {
        object.map_or(Origin::Everywhere, |id| Origin::Object(id, self.world[id].position))
    }

    /// Stops one sound from an origin, or all of them.
    pub(crate) fn stop_sound(&mut self, sound: Option<SoundId>, origin: Origin) {
        self.events.push(Event::StopSound(sound, origin));
        let goes_on = |playing| sound.is_some_and(|sound| sound != playing);
        self.sounding.retain(|&(playing, from), _| from != origin.source() || goes_on(playing));
    }

    /// Whether a sound that passes a test is still playing. One that no file has lasts a tic.
    pub(crate) fn is_sounding(&self, wanted: impl Fn(SoundId, Origin) -> bool) -> bool {
        let mut started = self.sounding.iter().filter(|(key, _)| wanted(key.0, key.1));
        started.any(|(&(sound, _), &time)| {
            let length =
                self.milliseconds_of(&format!("DS{}", self.definitions.sounds.name(sound)));
            let age = u64::from(self.world.time.wrapping_sub(time));
            age * 1000 <= u64::from(length.unwrap_or(0)) * u64::from(TICS_PER_SECOND)
        })
    }

    /// How long the sound or music in a lump is, if its format says.
    pub(crate) fn milliseconds_of(&self, lump: &str) -> Option<u32> {
        let mut known = self.sound_lengths.borrow_mut();
        let lump = self.assets.files().find(lump)?;
        *known.entry(lump.name().to_owned()).or_insert_with(|| milliseconds(&lump.read().ok()?))
    }

    pub(super) fn forget_old_sounds(&mut self) {
        let now = self.world.time;
        if now.is_multiple_of(TICS_PER_SECOND) {
            self.sounding.retain(|_, time| now.wrapping_sub(*time) < LONGEST_SOUND);
        }
    }
}

/// The length of a Doom sound, a WAV file or an Ogg Vorbis file.
fn milliseconds(bytes: &[u8]) -> Option<u32> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let places = |mark: &'static [u8]| {
        bytes.windows(mark.len()).enumerate().filter(move |it| it.1 == mark).map(|it| it.0)
    };
    let (amount, per_second) = match bytes {
        [3, 0, ..] => (number(4)?, number(0)? >> 16),
        [b'R', b'I', b'F', b'F', ..] => {
            (number(places(b"data").next()? + 4)?, number(places(b"fmt ").next()? + 16)?)
        }
        [b'O', b'g', b'g', b'S', ..] | [b'I', b'D', b'3', ..] => {
            // Pages of another stream, such as cover art, may come first or last.
            let header = places(b"\x01vorbis").next()?;
            let stream = |page: usize| number(page + 14);
            let own = stream(places(b"OggS\0").take_while(|&page| page < header).last()?)?;
            let pages = places(b"OggS\0").rev().filter(|&page| stream(page) == Some(own));
            // A page in which no packet ends has no position.
            let end = pages.filter_map(|page| number(page + 6)).find(|&end| end != u32::MAX)?;
            (end, number(header + 12)?)
        }
        _ => return None,
    };
    (u64::from(amount) * 1000).checked_div(per_second.into())?.try_into().ok()
}

#[test]
fn each_format_says_how_long_it_is() {
    let (rate, count) = (&8000_u32.to_le_bytes()[..], &4000_u32.to_le_bytes()[..]);
    let doom = [&[3, 0], &rate[..2], count].concat();
    let wav = [b"RIFF....WAVEfmt \x10\0\0\0........", rate, b"....data", count].concat();
    let page = |end: &[u8], stream: &[u8]| [b"OggS\0.", end, b"....", stream].concat();
    let (start, cover) = (page(&[0; 4], b"tune"), page(rate, b"art."));
    let ogg =
        [&cover[..], &start, b"\x01vorbis.....", rate, &page(count, b"tune"), &cover].concat();

    assert_eq!([&doom, &wav, &ogg].map(|file| milliseconds(file)), [Some(500); 3]);
    assert_eq!(milliseconds(&wav[..20]), None);
}
