use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::*;
use crate::sound::clip::{MAX_FRAMES, RATES};
use crate::sound::tests::doom_sound;

/// Each is 4,410 samples of a 440 Hz sine at half the full level, and 22,050 a second.
const OGG: &[u8] = include_bytes!("../../../tests/fixtures/tone.ogg");
const FLAC: &[u8] = include_bytes!("../../../tests/fixtures/tone.flac");
const MP3: &[u8] = include_bytes!("../../../tests/fixtures/tone.mp3");
/// It has many pages of audio, where the tone has one.
const MUSIC: &[u8] = include_bytes!("../../../game/Music/O__CLEAR.ogg");

const FIRST_PAGE: u8 = 2;
const LAST_PAGE: u8 = 4;

fn decode(bytes: &[u8]) -> Clip {
    Clip::decode(bytes, None).unwrap()
}

fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
    let size = 2 * samples.len() as u32;
    let [riff, wave, format, data] =
        [b"RIFF", b"WAVE", b"fmt ", b"data"].map(|word| u32::from_le_bytes(*word));
    let header =
        [riff, 36 + size, wave, format, 16, 0x1_0001, rate, 2 * rate, 0x10_0002, data, size];
    let samples = samples.iter().flat_map(|sample| sample.to_le_bytes());
    header.into_iter().flat_map(u32::to_le_bytes).chain(samples).collect()
}

fn pages(mut ogg: &[u8]) -> Vec<Vec<u8>> {
    let mut pages = Vec::new();
    while let Some(&segments) = ogg.get(26) {
        let table = &ogg[27..][..segments.into()];
        let length = 27 + table.len() + table.iter().map(|&it| usize::from(it)).sum::<usize>();
        pages.push(ogg.split_off(..length).unwrap().to_vec());
    }
    pages
}

fn with_checksum(mut page: Vec<u8>) -> Vec<u8> {
    let mut sum = Crc32::new(0);
    page[22..26].fill(0);
    sum.process_buf_bytes(&page);
    page[22..26].copy_from_slice(&sum.crc().to_le_bytes());
    page
}

/// A page with one short packet.
fn page(flags: u8, position: u64, [stream, number]: [u32; 2], packet: &[u8]) -> Vec<u8> {
    let numbers = [stream, number, 0].map(u32::to_le_bytes);
    let header =
        [b"OggS\0", &[flags][..], &position.to_le_bytes(), numbers.as_flattened()].concat();
    with_checksum([&header, &[1, packet.len() as u8][..], packet].concat())
}

fn id3_tag(text: &str) -> Vec<u8> {
    let frame = [b"TXXX\0\0\0", &[text.len() as u8 + 2, 0, 0, 0, 0][..], text.as_bytes()].concat();
    [b"ID3\x03\0\0\0\0\0", &[frame.len() as u8][..], &frame].concat()
}

#[test]
fn a_doom_sound_is_unsigned_bytes_and_may_be_cut_off() {
    let clip = decode(&doom_sound(11_025, &[0, 128, 192, 7])[..11]);
    assert_eq!((clip.rate, clip.frames), (11_025, vec![[-32_768; 2], [0; 2], [16_384; 2]]));
}

#[test]
fn a_wav_keeps_its_samples_even_if_it_is_cut_off_or_misstates_its_length() {
    let mut understated = wav(8000, &[3; 50]);
    understated[4] = 40;
    assert_eq!(decode(&understated).frames, [[3; 2]; 50]);
    assert_eq!(decode(&wav(8000, &[5, -700])).frames, [[5; 2], [-700; 2]]);
    assert_eq!(decode(&wav(8000, &[9; 8000])[..44 + 2 * 3000]).frames, [[9; 2]; 3000]);
}

#[test]
fn each_format_gives_exactly_the_samples_that_were_encoded() {
    for file in [OGG, FLAC, MP3] {
        let Clip { frames, rate, .. } = decode(file);
        assert_eq!((rate, frames.len()), (22_050, 4410));
        let sine =
            |at: usize| 16_384.0 * (std::f64::consts::TAU * 440.0 * at as f64 / 22_050.0).sin();
        assert!((500..4000).all(|at| (f64::from(frames[at][0]) - sine(at)).abs() < 2000.0));
    }
}

#[test]
fn an_untidy_ogg_plays_as_a_clean_one() {
    for ogg in [OGG, MUSIC] {
        let (clean, pages) = (decode(ogg).frames, pages(ogg));
        let (last, before) = pages.split_last().unwrap();
        let field = |at: usize| u32::from_le_bytes(*last[at..].first_chunk().unwrap());

        let mut unfinished = last.clone();
        unfinished[5] &= !LAST_PAGE;
        let empty = page(LAST_PAGE, field(6).into(), [field(14), field(18) + 1], &[]);
        let empty_last = [before.concat(), with_checksum(unfinished), empty].concat();
        let cover =
            [page(FIRST_PAGE, 0, [1, 0], b"\x80theora"), page(LAST_PAGE, 0, [1, 1], b"art")];
        let covered = [&cover[0][..], &pages[0], &cover[1], &pages[1..].concat()].concat();
        let tagged = [&id3_tag("a title"), ogg].concat();
        let trailed = [ogg, b"TAG and OggS\0 more"].concat();

        // The first page of audio is left alone, since its number says where the sound starts.
        let misnumber = |(index, page): (usize, &Vec<u8>)| {
            let mut page = page.clone();
            if index == 3 && index + 2 < pages.len() {
                page[7] ^= 2;
            }
            with_checksum(page)
        };
        let misnumbered = Vec::from_iter(pages.iter().enumerate().flat_map(misnumber));
        let files = [empty_last, covered, tagged, trailed, misnumbered];
        assert_eq!(files.map(|file| decode(&file).frames == clean), [true; 5]);
    }
}

#[test]
fn an_ogg_that_is_cut_off_plays_as_far_as_it_goes_and_a_chain_plays_whole() {
    let (whole, cut) = (decode(MUSIC).frames, decode(&MUSIC[..MUSIC.len() * 3 / 4]).frames);
    assert!(cut.len() > whole.len() / 2 && whole.starts_with(&cut));
    assert_eq!(decode(&OGG.repeat(2)).frames.len(), 2 * 4410);
}

#[test]
fn a_loop_point_is_found_in_any_format_unless_it_is_overruled_or_past_the_end() {
    for file in [OGG, FLAC, MP3] {
        let start = |tag, given: Option<u64>| {
            let bytes = [&id3_tag(tag), file].concat();
            Clip::decode(&bytes, given.map(Duration::from_millis)).unwrap().loop_start
        };
        assert_eq!(start("LOOPPOINT=2000", None), 1022);
        assert_eq!(start("LOOPMS=100", None), 2205);
        assert_eq!(start("LOOPMS=100", Some(20)), 441);
        assert_eq!(start("LOOPMS=200", None), 0);
    }
}

#[test]
fn what_cannot_be_played_says_why() {
    let error = |bytes: &[u8]| Clip::decode(bytes, None).unwrap_err();
    assert_eq!(error(b"MThd\0\0\0\x06"), ClipError::Unsupported("MIDI as a sound effect"));
    assert_eq!(error(b"Vgm "), ClipError::Unsupported("chip music"));
    assert_eq!(error(&doom_sound(0, &[0])), ClipError::Rate(0));
    assert_eq!(error(&OGG[..100]), ClipError::Unreadable);
    assert_eq!(error(b""), ClipError::Unreadable);
}

#[test]
fn a_clip_stops_growing_at_the_limit() {
    let mut clip = Clip { frames: vec![[0; 2]; MAX_FRAMES], rate: 8000, ..Clip::default() };
    assert_eq!(clip.extend(8000, &[0], 1), Err(ClipError::TooLong));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..<_>::default() })]

    #[test]
    fn damage_gives_an_error_or_a_playable_clip(kind in 0..5_usize, at in 0..72_usize, byte: u8, kept in 0.5..1.5) {
        let files = [&doom_sound(8000, &[7; 64]), &wav(8000, &[7; 64]), OGG, FLAC, MP3];
        let mut bytes = files[kind].to_vec();
        bytes[at] = byte;
        bytes.truncate((bytes.len() as f64 * kept) as usize);
        if let Ok(clip) = Clip::decode(&bytes, None) {
            prop_assert!(RATES.contains(&clip.rate) && clip.loop_start <= clip.frames.len());
        }
    }
}
