//! What the name of a sprite's lump says about it.

use super::frame::Rotation;
use crate::archive::{Lump, Section};

/// The sprite that a lump belongs to, and its place there. A second place is drawn mirrored.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SpriteName {
    pub sprite: String,
    pub places: Vec<(u8, Rotation)>,
}

impl SpriteName {
    pub fn of(lump: Lump) -> Option<Self> {
        match lump.section() {
            // Too short to be a picture: a marker.
            _ if lump.size() <= 8 => None,
            Section::LongSprites => Self::long(lump.path().rsplit('/').nth(1)?, lump.long_name()),
            _ => Self::short(lump.name()),
        }
    }

    /// `POSSA2A8`: four characters, then a frame and a rotation, once or twice.
    fn short(name: &str) -> Option<Self> {
        let (sprite, places) = name.split_at_checked(4)?;
        // Lower-case frames are frames of their own, unless the whole name was lowered.
        let was_lowered = sprite.bytes().any(|letter| letter.is_ascii_lowercase());
        let place = |&[frame, rotation]: &[u8; 2]| {
            let frame = if was_lowered { frame.to_ascii_uppercase() } else { frame };
            Some((frame_number(frame)?, Rotation::from_letter(rotation)?))
        };
        let (places @ [_, ..], []) = places.as_bytes().as_chunks() else { return None };
        let places = places.iter().map(place).collect::<Option<_>>()?;
        Some(Self { sprite: sprite.to_ascii_uppercase(), places })
    }

    /// `12_2+12_8` in a folder named for the sprite.
    fn long(folder: &str, name: &str) -> Option<Self> {
        let place = |text: &str| {
            let (frame, rotation) = text.split_once('_').unwrap_or((text, "0"));
            let &[rotation] = rotation.as_bytes() else { return None };
            Some((frame.parse().ok()?, Rotation::from_letter(rotation)?))
        };
        let places = name.splitn(2, '+').map(place).collect::<Option<_>>()?;
        Some(Self { sprite: folder.to_ascii_uppercase(), places })
    }
}

/// The frame that a letter of a sprite lump's name stands for.
pub fn frame_number(letter: u8) -> Option<u8> {
    match letter {
        // Doom goes on past Z with the three characters that follow it.
        b'A'..=b']' => Some(letter - b'A'),
        b'0'..=b'9' => Some(26 + (letter - b'0')),
        b'a'..=b'z' => Some(36 + (letter - b'a')),
        b'!' => Some(62),
        b'@' => Some(63),
        _ => None,
    }
}
