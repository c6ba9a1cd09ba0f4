//! What SRB2's demos and its recordings of Metal Sonic share: their header, and their numbers.

use engine_core::math::Fixed;

pub(super) const SIGNATURE: &[u8] = b"\xF0SRB2Replay\x0F";
const VERSIONS: std::ops::RangeInclusive<u16> = 12..=17;

/// Why one of SRB2's recordings cannot be played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// A race was wanted.
    #[error("it is not a recording of Metal Sonic")]
    NotARace,
    /// A demo was wanted.
    #[error("it is not a demo with a player's input")]
    NotADemo,
    /// It has this version of the format.
    #[error("it has version {0}, and SRB2 plays 12 to 17")]
    Version(u16),
    /// No map has this number.
    #[error("it is of map number {0}, and there can be no such map")]
    Map(u16),
    /// It has too many tics.
    #[error("it is longer than the limit of ten hours")]
    TooLong,
    /// It lacks its end.
    #[error("it is cut short")]
    CutShort,
}

impl RecordingError {
    pub(super) const MAX_TICS: usize = 1_260_000;
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Race,
    Demo,
}

pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
    pub kind: Kind,
    pub version: u16,
}

pub(super) type Read<T> = Result<T, RecordingError>;

impl<'a> Reader<'a> {
    /// Reads the header, up to the mark of its kind.
    pub fn open(bytes: &'a [u8], kind: Kind) -> Read<Self> {
        let (mark, mismatch) = match kind {
            Kind::Race => (b"METL", RecordingError::NotARace),
            Kind::Demo => (b"PLAY", RecordingError::NotADemo),
        };
        let Some(rest) = bytes.strip_prefix(SIGNATURE) else { return Err(mismatch) };
        let mut reader = Self { rest, kind, version: 0 };
        let (_game_version, version) = (reader.word()?, reader.word()?);
        let (_checksum, found) = (reader.take::<16>()?, reader.take::<4>()?);
        if !VERSIONS.contains(&version) {
            return Err(RecordingError::Version(version));
        }
        if found == *mark { Ok(Self { version, ..reader }) } else { Err(mismatch) }
    }

    pub fn only_if<T>(
        &mut self,
        is_there: bool,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<Option<T>> {
        is_there.then(|| read(self)).transpose()
    }

    pub fn take<const N: usize>(&mut self) -> Read<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(RecordingError::CutShort)?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn byte(&mut self) -> Read<u8> {
        self.take().map(u8::from_le_bytes)
    }

    /// The bits of a byte, from the lowest.
    pub fn switches(&mut self) -> Read<[bool; 8]> {
        self.byte().map(|byte| std::array::from_fn(|bit| byte >> bit & 1 == 1))
    }

    pub fn word(&mut self) -> Read<u16> {
        self.take().map(u16::from_le_bytes)
    }

    /// A number that was one byte before `version`.
    pub fn word_since(&mut self, version: u16) -> Read<u16> {
        if self.version < version { self.byte().map(u16::from) } else { self.word() }
    }

    pub fn fixed(&mut self) -> Read<Fixed> {
        self.take().map(i32::from_le_bytes).map(Fixed::from_raw)
    }

    pub fn peek(&self) -> Read<u8> {
        self.rest.first().copied().ok_or(RecordingError::CutShort)
    }

    /// A text that ends with a zero.
    pub fn text(&mut self) -> Read<String> {
        let end = self.rest.iter().position(|&byte| byte == 0).ok_or(RecordingError::CutShort)?;
        let text = String::from_utf8_lossy(&self.rest[..end]).into_owned();
        self.rest = &self.rest[end + 1..];
        Ok(text)
    }

    /// A text that is filled out with zeros.
    pub fn padded_text<const N: usize>(&mut self) -> Read<String> {
        let bytes = self.take::<N>()?;
        Ok(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
            .into())
    }
}
