//! Tracker modules and MIDI, in the smallest files that make a sound.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A MOD of 64 rows and 1.28 seconds, whose one note is cut off half way.
fn module() -> Vec<u8> {
    let mut bytes = vec![0; 1084 + 1024];
    // One sample of 16 words at full volume, which loops whole.
    bytes[42..50].copy_from_slice(&[0, 16, 0, 64, 0, 0, 0, 16]);
    bytes[950] = 1;
    bytes[1080..1088].copy_from_slice(b"M.K.\x01\xAC\x1F\x01");
    bytes[1084 + 32 * 16 + 2] = 0x0C;
    bytes.extend([[100; 16], [156; 16]].concat());
    bytes
}

/// Two seconds, with a note in the first.
fn midi() -> Vec<u8> {
    let header = b"MThd\0\0\0\x06\0\0\0\x01\0\x20MTrk\0\0\0\x0C";
    [&header[..], &[0, 0x90, 60, 127, 64, 0x80, 60, 0, 64, 0xFF, 0x2F, 0]].concat()
}

/// One instrument, which is a square wave.
fn sound_font() -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let list = |kind: &[u8], parts: &[Vec<u8>]| chunk(b"LIST", &[kind, &parts.concat()].concat());
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let named = |rows: [&[u16]; 2]| rows.map(|row| [vec![0; 20], words(row)].concat()).concat();
    let wave = words(&[[20_000; 50], [45_536; 50], [0; 50]].concat());
    let tables = [
        chunk(b"phdr", &named([&[0; 9], &[0, 0, 1, 0, 0, 0, 0, 0, 0]])),
        chunk(b"pbag", &words(&[0, 0, 1, 0])),
        chunk(b"pgen", &words(&[41, 0, 0, 0])),
        chunk(b"inst", &named([&[0], &[1]])),
        chunk(b"ibag", &words(&[0, 0, 2, 0])),
        chunk(b"igen", &words(&[54, 1, 53, 0, 0, 0])),
        chunk(b"shdr", &named([&[0, 0, 100, 0, 0, 0, 100, 0, 22_050, 0, 60, 0, 1], &[0; 13]])),
    ];
    let info = list(b"INFO", &[chunk(b"ifil", &words(&[2, 1]))]);
    let lists = [info, list(b"sdta", &[chunk(b"smpl", &wave)]), list(b"pdta", &tables)];
    chunk(b"RIFF", &[&b"sfbk"[..], &lists.concat()].concat())
}

/// `#` for each step of so many seconds in whose middle something is heard, and `.` for the others.
fn rhythm(lump: Vec<u8>, tune: Tune, step: f64, steps: usize) -> (String, Vec<String>) {
    let font = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&font, sound_font()).unwrap();
    let mut studio = Studio::with([("Music/O_MAP01M", steady(0)), ("Music/O_A", lump)]);
    studio.sound.set_sound_font(Some(font.path()));
    studio.sound.show(&studio.game, Some(tune));
    let mut frames = vec![[0.0; 2]; (step * f64::from(RATE)) as usize];
    let marks = (0..steps).map(|_| {
        studio.sound.mixer.lock().render(&mut frames);
        let middle = frames[frames.len() / 2..][..500].as_flattened();
        if middle.iter().any(|sample| sample.abs() > 0.02) { '#' } else { '.' }
    });
    (marks.collect(), studio.sound.take_warnings())
}

#[test]
fn a_module_and_midi_play_once_or_loop_from_any_position() {
    for (lump, quarter) in [(module(), 0.32), (midi(), 0.5)] {
        let late = Tune { position: (7000.0 * quarter) as u32, ..Tune::looping("a") };
        let rhythms = [Tune::once("a"), Tune::looping("a"), late]
            .map(|tune| rhythm(lump.clone(), tune, quarter, 8));
        assert_eq!(rhythms, ["##......", "##..##..", ".##..##."].map(|it| (it.into(), vec![])));
    }
}

#[test]
fn a_sound_font_that_cannot_be_read_is_named() {
    let mut studio = Studio::with([("Music/D_MAP01M", midi())]);
    studio.sound.take_warnings();
    studio.sound.set_sound_font(Some("absent.sf2".as_ref()));
    assert_eq!(studio.after(|_| {}), [0, 0]);
    assert!(
        studio.sound.take_warnings().concat().contains("the SoundFont absent.sf2 cannot be read")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..<_>::default() })]

    #[test]
    fn damage_gives_music_or_one_warning(is_midi: bool, at: prop::sample::Index, byte: u8) {
        let mut lump = if is_midi { midi() } else { module() };
        *at.get_mut(&mut lump) = byte;
        prop_assert!(rhythm(lump, Tune::looping("a"), 0.1, 2).1.len() <= 1);
    }
}
