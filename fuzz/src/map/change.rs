//! One change to a map. All have the same size, so that a mutation disturbs only one.

use std::ops::RangeInclusive;

use super::TAGS;
use crate::bundle::Lump;

/// The numbers that line specials have in one format or the other, with the gaps between them.
const SPECIALS: [RangeInclusive<i32>; 13] = [
    1..=76,
    96..=125,
    140..=153,
    160..=160,
    170..=180,
    190..=202,
    220..=223,
    250..=259,
    300..=345,
    399..=513,
    520..=547,
    600..=606,
    700..=722,
];

/// Specials that deserve more than their share.
const FAVOURITES: [i32; 12] = [6, 6, 40, 40, 41, 63, 100, 259, 700, 704, 799, 909];

const THINGS: [RangeInclusive<i32>; 9] = [
    1..=35,
    100..=138,
    200..=210,
    300..=335,
    400..=452,
    500..=610,
    750..=780,
    1100..=1230,
    1700..=1810,
];

const EXTREMES: [i32; 16] = [
    255,
    256,
    360,
    1000,
    -1000,
    4096,
    16384,
    32767,
    -32767,
    -32768,
    65535,
    65536,
    1 << 30,
    i32::MAX,
    i32::MIN,
    i32::MIN + 1,
];

#[derive(Clone, Copy)]
pub struct Change(pub [u8; 12]);

/// What a change is made to.
pub enum Subject {
    Special,
    NewThing,
    Line,
    Side,
    Sector,
    Vertex,
    Thing,
    Nothing,
}

impl Change {
    pub fn subject(self) -> Subject {
        match self.0[0] {
            0..100 => Subject::Special,
            100..140 => Subject::NewThing,
            140..165 => Subject::Line,
            165..190 => Subject::Side,
            190..235 => Subject::Sector,
            235..243 => Subject::Vertex,
            243..252 => Subject::Thing,
            _ => Subject::Nothing,
        }
    }

    /// Which of `count` records it is made to.
    pub fn target(self, count: usize) -> usize {
        usize::from(self.0[1]) % count
    }

    /// One of some options.
    pub fn choose<T>(self, options: impl Iterator<Item = T> + Clone) -> T {
        let number = usize::from(u16::from_le_bytes([self.0[2], self.0[3]]));
        options.clone().nth(number % options.count()).unwrap()
    }

    pub fn special(self) -> i32 {
        self.choose(SPECIALS.into_iter().flatten().chain(FAVOURITES.repeat(3)))
    }

    pub fn thing(self) -> i32 {
        self.choose(THINGS.into_iter().flatten())
    }

    /// Mostly tags and small options, then distances, and now and then the edge of a type.
    pub fn values(self) -> [i32; 8] {
        std::array::from_fn(|index| match i32::from(self.0[4 + index]) {
            byte @ 0..144 => byte % (TAGS + 2) - 1,
            byte @ 144..176 => byte - 144,
            byte @ 176..224 => (byte - 200) * 16,
            byte => EXTREMES[byte as usize % EXTREMES.len()],
        })
    }

    pub fn is_damage(self) -> bool {
        matches!(self.subject(), Subject::Nothing)
    }

    /// Overwrites a few bytes of a lump, or cuts it short.
    pub fn damage(self, lumps: &mut [Lump]) {
        let (_, bytes) = &mut lumps[self.target(lumps.len())];
        let at = self.choose(0..=bytes.len());
        match usize::from(self.0[4] % 5) {
            0 => bytes.truncate(at),
            count => bytes[at..].iter_mut().zip(&self.0[5..][..count]).for_each(|(a, b)| *a = *b),
        }
    }
}
