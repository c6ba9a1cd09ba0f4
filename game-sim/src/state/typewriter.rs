//! Text that appears letter by letter, in cutscenes and text prompts.

use std::hash::Hash;
use std::ops::RangeInclusive;

/// Bytes that set the pace, and bytes that pause for 1 to 35 tics.
const PACES: RangeInclusive<u8> = 0xA0..=0xAF;
const PAUSES: RangeInclusive<u8> = 0xB0..=0xD2;
/// The pace of one letter a tic. A lower one types more at once, and a higher one waits between.
const EVERY_TIC: u8 = 7;
const HURRIED_LETTERS: u8 = 8;

/// How much of a text has been typed. The text ends at a `#`, if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Typewriter {
    read: usize,
    pace: u8,
    wait: u32,
}

impl Typewriter {
    /// Starts after `delay` tics, at a pace from 0, the fastest, to 15.
    pub fn new(pace: u8, delay: u32) -> Self {
        Self { read: 0, pace, wait: delay }
    }

    /// Types for a tic, and says whether there is more to come.
    #[doc(alias = "F_WriteText")]
    pub fn tick(&mut self, text: &[u8], is_hurried: bool) -> bool {
        if !is_hurried && self.wait > 0 {
            self.wait -= 1;
            return true;
        }
        let due =
            if is_hurried { HURRIED_LETTERS } else { 1 + EVERY_TIC.saturating_sub(self.pace) };
        let mut letters = 0;
        while letters < due {
            let Some(&byte) = text.get(self.read).filter(|&&it| it != b'#') else { return false };
            self.read += 1;
            if PAUSES.contains(&byte) {
                self.wait = u32::from(byte - PAUSES.start()) + 1;
                return true;
            }
            self.pace = if PACES.contains(&byte) { byte - PACES.start() } else { self.pace };
            letters += u8::from(byte.is_ascii());
        }
        self.wait = self.pace.saturating_sub(EVERY_TIC).into();
        true
    }

    /// What shows so far, with the bytes that change its colour.
    pub fn typed(&self, text: &[u8]) -> Vec<u8> {
        let shows = |byte: &u8| !PACES.contains(byte) && !PAUSES.contains(byte);
        text.iter().copied().take(self.read).filter(shows).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_change_the_pace_and_pause_and_do_not_show() {
        let (text, mut typewriter) = (b"a\xA6b\x82cd\xB1ef#g", Typewriter::new(8, 1));
        let lengths = std::iter::from_fn(|| {
            typewriter.tick(text, false).then(|| typewriter.typed(text).len())
        });
        assert_eq!(Vec::from_iter(lengths), [0, 1, 1, 2, 5, 5, 5, 5, 7]);
        assert_eq!(typewriter.typed(text), b"ab\x82cdef");
    }
}
