//! The names and numbers of maps.

use std::fmt;
use std::str::FromStr;

/// `MAPA0` follows `MAP99`, and from there the two characters count in base 36.
const FIRST_LETTERED: u16 = 100;
const LAST: u16 = 1035;
const BASE: u32 = 36;

/// The name of a map: `MAP01` to `MAPZZ`, or Doom's `E1M1` to `E9M9`.
///
/// It parses from any letter case, with or without the `MAP`, or from the map's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MapName(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    Episode { episode: u8, map: u8 },
    Numbered(u16),
}

/// Text that is not a [`MapName`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a map name: write it like MAP01, 01, G8 or E1M1")]
pub struct BadMapName(String);

impl MapName {
    /// Map 1 is `MAP01`, 100 is `MAPA0` and 1035 is `MAPZZ`. No other number is a map.
    pub fn from_number(number: u16) -> Option<Self> {
        (1..=LAST).contains(&number).then_some(Self(Form::Numbered(number)))
    }

    /// The number that level headers and scripts know it by. `E2M3` is 23.
    pub fn number(self) -> u16 {
        match self.0 {
            Form::Numbered(number) => number,
            Form::Episode { episode, map } => u16::from(10 * episode + map),
        }
    }

    /// The episode, if the name has one.
    pub(crate) fn episode(self) -> Option<u8> {
        match self.0 {
            Form::Episode { episode, .. } => Some(episode),
            Form::Numbered(_) => None,
        }
    }

    /// The map that a marker lump or a file in `Maps/` stands for. Only full names count.
    pub(super) fn of_lump(name: &str) -> Option<Self> {
        match *name.to_ascii_uppercase().as_bytes() {
            [b'E', episode @ b'1'..=b'9', b'M', map @ b'1'..=b'9'] => {
                Some(Self(Form::Episode { episode: episode - b'0', map: map - b'0' }))
            }
            [b'M', b'A', b'P', tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Self::from_number(u16::from(10 * (tens - b'0') + ones - b'0'))
            }
            [b'M', b'A', b'P', letter @ b'A'..=b'Z', last] => {
                let offset = BASE * u32::from(letter - b'A') + char::from(last).to_digit(BASE)?;
                Self::from_number(FIRST_LETTERED + offset as u16)
            }
            _ => None,
        }
    }
}

impl FromStr for MapName {
    type Err = BadMapName;

    fn from_str(text: &str) -> Result<Self, BadMapName> {
        Self::of_lump(text)
            .or_else(|| Self::of_lump(&format!("MAP{text}")))
            .or_else(|| Self::from_number(text.parse().ok()?))
            .ok_or_else(|| BadMapName(text.to_owned()))
    }
}

impl fmt::Display for MapName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DIGITS: &[u8; BASE as usize] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        match self.0 {
            Form::Episode { episode, map } => write!(f, "E{episode}M{map}"),
            Form::Numbered(number @ ..FIRST_LETTERED) => write!(f, "MAP{number:02}"),
            Form::Numbered(number) => {
                let offset = usize::from(number - FIRST_LETTERED);
                let [letter, last] = [10 + offset / DIGITS.len(), offset % DIGITS.len()];
                write!(f, "MAP{}{}", char::from(DIGITS[letter]), char::from(DIGITS[last]))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_may_be_named_in_full_in_short_or_by_number() {
        let full = |text: &str| text.parse::<MapName>().ok().map(|name| name.to_string());
        for (text, name) in [("map01", "MAP01"), ("01", "MAP01"), ("7", "MAP07"), ("g8", "MAPG8")] {
            assert_eq!(full(text).unwrap(), name);
        }
        for (text, name) in [("100", "MAPA0"), ("e1m1", "E1M1"), ("E1", "MAPE1")] {
            assert_eq!(full(text).unwrap(), name);
        }
        assert_eq!(["MAP00", "1A", "1036", "", "MAP001", "é1"].map(full), [const { None }; 6]);
    }

    #[test]
    fn every_number_survives_being_written_as_a_name() {
        for number in 1..=LAST {
            let name = MapName::from_number(number).unwrap().to_string();
            assert_eq!(name.parse::<MapName>().unwrap().number(), number);
        }
    }
}
