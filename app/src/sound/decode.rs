//! The formats that a sound may have.

use std::io::Cursor;
use std::panic;

use lewton::inside_ogg::OggStreamReader;

use super::clip::{Clip, ClipError};
use super::miniaudio;

/// Kinds that SRB2 plays with a synthesiser, by where they have which mark.
const SYNTHESISED: [(usize, &[u8], &str); 11] = [
    (0, b"MThd", "MIDI"),
    (0, b"MUS\x1a", "MIDI"),
    (8, b"RMID", "MIDI"),
    (0, b"IMPM", "a tracker module"),
    (0, b"Extended Module", "a tracker module"),
    (44, b"SCRM", "a tracker module"),
    (1080, b"M.K.", "a tracker module"),
    (0, b"Vgm ", "chip music"),
    (0, b"\x1f\x8b", "chip music"),
    (0, b"NESM", "chip music"),
    (0, b"SNES-SPC", "chip music"),
];

impl Clip {
    /// Tells the format from the content.
    pub fn decode(bytes: &[u8]) -> Result<Self, ClipError> {
        let has = |at: usize, mark| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if has(28, b"OpusHead") {
            Err(ClipError::Unsupported("Opus"))
        } else if has(0, b"OggS") {
            // The decoder trusts some of its tables, and panics if they are inconsistent.
            panic::catch_unwind(|| Self::from_vorbis(bytes)).unwrap_or(Err(ClipError::Unreadable))
        } else if let [3, 0, rate_low, rate_high, a, b, c, d, samples @ ..] = bytes {
            let count = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
            let samples = samples.get(..count).ok_or(ClipError::Unreadable)?;
            Self::from_doom(samples, u16::from_le_bytes([*rate_low, *rate_high]))
        } else if let Some((.., kind)) = SYNTHESISED.iter().find(|(at, mark, _)| has(*at, mark)) {
            Err(ClipError::Unsupported(kind))
        } else {
            miniaudio::decode(bytes)
        }
    }

    fn from_doom(samples: &[u8], rate: u16) -> Result<Self, ClipError> {
        let mut clip = Self::new(rate.into())?;
        clip.extend(&Vec::from_iter(samples.iter().map(|&byte| (i16::from(byte) - 128) << 8)), 1)?;
        Ok(clip)
    }

    fn from_vorbis(bytes: &[u8]) -> Result<Self, ClipError> {
        let mut ogg = OggStreamReader::new(Cursor::new(bytes)).or(Err(ClipError::Unreadable))?;
        let mut clip = Self::new(ogg.ident_hdr.audio_sample_rate)?;
        let mut tags = ogg.comment_hdr.comment_list.iter();
        let loop_start = tags.find_map(|(key, value)| loop_tag(key, value, clip.rate));
        while let Some(samples) = ogg.read_dec_packet_itl().or(Err(ClipError::Unreadable))? {
            clip.extend(&samples, ogg.ident_hdr.audio_channels.into())?;
        }
        clip.loop_start = loop_start.filter(|&start| start < clip.frames.len()).unwrap_or(0);
        Ok(clip)
    }
}

/// The frame that a Vorbis comment names, if it is about looping.
fn loop_tag(key: &str, value: &str, rate: u32) -> Option<usize> {
    let number = value.trim().parse::<f64>().ok()?;
    match key.to_ascii_uppercase().as_str() {
        "LOOPPOINT" | "LOOPSTART" => Some(number as usize),
        "LOOPMS" => Some((number * f64::from(rate) / 1000.0) as usize),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::sound::clip::{MOST_FRAMES, RATES};
    use crate::sound::mixer::RATE;
    use crate::sound::tests::doom_sound;

    const OGG: &[u8] = include_bytes!("../../game/Sounds/DSJUMP.ogg");

    fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
        let size = 2 * samples.len() as u32;
        let [riff, wave, format, data] =
            [b"RIFF", b"WAVE", b"fmt ", b"data"].map(|word| u32::from_le_bytes(*word));
        let header =
            [riff, 36 + size, wave, format, 16, 0x1_0001, rate, 2 * rate, 0x10_0002, data, size];
        let samples = samples.iter().flat_map(|sample| sample.to_le_bytes());
        header.into_iter().flat_map(u32::to_le_bytes).chain(samples).collect()
    }

    #[test]
    fn a_doom_sound_is_unsigned_bytes() {
        let clip = Clip::decode(&doom_sound(11_025, &[0, 128, 192])).unwrap();
        assert_eq!((clip.rate, clip.frames), (11_025, vec![[-32_768; 2], [0; 2], [16_384; 2]]));
    }

    #[test]
    fn a_wav_keeps_its_samples_and_its_length() {
        assert_eq!(Clip::decode(&wav(RATE, &[5, -700])).unwrap().frames, [[5; 2], [-700; 2]]);
        let second = Clip::decode(&wav(8000, &[1000; 8000])).unwrap();
        assert!(second.frames.len().abs_diff(second.rate as usize) < 16);
    }

    #[test]
    fn loop_tags_count_frames_or_milliseconds() {
        assert_eq!(loop_tag("LoopPoint", "1234", 44_100), Some(1234));
        assert_eq!(loop_tag("LOOPMS", " 500", 44_100), Some(22_050));
        assert_eq!(loop_tag("TITLE", "1999", 44_100), None);
    }

    #[test]
    fn what_cannot_be_played_says_why() {
        let error = |bytes: &[u8]| Clip::decode(bytes).unwrap_err();
        assert_eq!(error(b"MThd\0\0\0\x06"), ClipError::Unsupported("MIDI"));
        assert_eq!(error(b"IMPM"), ClipError::Unsupported("a tracker module"));
        assert_eq!(error(&doom_sound(0, &[0])), ClipError::Rate(0));
        assert_eq!(error(&doom_sound(8000, &[0; 9])[..12]), ClipError::Unreadable);
        assert_eq!(error(&OGG[..100]), ClipError::Unreadable);
        assert_eq!(error(b""), ClipError::Unreadable);
    }

    #[test]
    fn a_clip_stops_growing_at_the_limit() {
        let mut clip = Clip { frames: vec![[0; 2]; MOST_FRAMES], ..Clip::default() };
        assert_eq!(clip.extend(&[0], 1), Err(ClipError::TooLong));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), ..<_>::default() })]

        #[test]
        fn damage_gives_an_error_or_a_playable_clip(kind in 0..3, at in 0..48_usize, byte: u8, kept in 0.5..1.5) {
            let mut bytes = match kind {
                0 => doom_sound(8000, &[7; 64]),
                1 => wav(8000, &[7; 64]),
                _ => OGG.to_vec(),
            };
            bytes[at] = byte;
            bytes.truncate((bytes.len() as f64 * kept) as usize);
            if let Ok(clip) = Clip::decode(&bytes) {
                prop_assert!(RATES.contains(&clip.rate) && clip.loop_start <= clip.frames.len());
            }
        }
    }
}
