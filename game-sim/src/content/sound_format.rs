//! Telling the format of a sound from its first bytes.

/// A format of sounds or music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Doom's raw samples.
    Doom,
    /// WAV or AIFF.
    Wave,
    /// Ogg Vorbis.
    Ogg,
    /// Ogg Opus.
    Opus,
    /// FLAC.
    Flac,
    /// MP3, which is also the guess for anything else that has an ID3 tag.
    Mp3,
    /// A standard MIDI file, bare or in a RIFF.
    Midi,
    /// Doom's own form of MIDI.
    Mus,
    /// A tracker module: MOD, S3M, XM or IT.
    Module,
    /// A recording of a console's sound chip, such as VGM, NSF or SPC.
    Chip,
}

/// Where each format has which mark. The first that fits counts.
const MARKS: [(usize, &[u8], Format); 19] = [
    (28, b"OpusHead", Format::Opus),
    (0, b"OggS", Format::Ogg),
    (0, b"fLaC", Format::Flac),
    (0, b"MThd", Format::Midi),
    (8, b"RMID", Format::Midi),
    (0, b"MUS\x1a", Format::Mus),
    (0, b"RIFF", Format::Wave),
    (0, b"FORM", Format::Wave),
    (0, b"IMPM", Format::Module),
    (0, b"Extended Module", Format::Module),
    (44, b"SCRM", Format::Module),
    (0, b"Vgm ", Format::Chip),
    (0, b"\x1f\x8b", Format::Chip),
    (0, b"NESM", Format::Chip),
    (0, b"NSFE", Format::Chip),
    (0, b"GBS\x01", Format::Chip),
    (0, b"SNES-SPC", Format::Chip),
    (0, b"ID3", Format::Mp3),
    (0, b"\x03\0", Format::Doom),
];

/// A MOD says how many channels it has after its table of samples.
const MOD_MARK: usize = 1080;

impl Format {
    /// The format of a lump, if it has a known mark.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let has = |at: usize, mark| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if let Some(&(.., format)) = MARKS.iter().find(|(at, mark, _)| has(*at, mark)) {
            return Some(format);
        }
        match (bytes, bytes.get(MOD_MARK..MOD_MARK + 4)) {
            ([0xFF, 0xE0..=0xFF, ..], _) => Some(Self::Mp3),
            (_, Some(b"M.K." | b"M!K!" | b"FLT4" | b"FLT8" | b"OKTA" | b"CD81")) => {
                Some(Self::Module)
            }
            (_, Some([b'1'..=b'9', b'C', b'H', b'N'] | [b'1'..=b'3', b'0'..=b'9', b'C', b'H'])) => {
                Some(Self::Module)
            }
            _ => None,
        }
    }
}

/// What a lump's headers and tags say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SoundFacts {
    pub format: Option<Format>,
    /// Its length, which is not 0.
    pub milliseconds: Option<u32>,
    /// In milliseconds.
    pub loop_point: u32,
}
