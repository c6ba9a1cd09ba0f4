//! The pictures of SRB2's two stock title screens, which a pack replaces by name.

use std::ops::Range;

const ON: u32 = u32::MAX;

/// One picture, or a numbered series of them, and when it shows. Times are in tics.
pub struct Layer {
    pub name: &'static str,
    pub place: [i32; 2],
    pub shown: Range<u32>,
    /// When its first frame begins.
    start: u32,
    /// When each frame ends, after which the series starts again. With none, each lasts a tic and
    /// the last stays.
    ends: &'static [u32],
    last_frame: u32,
}

impl Layer {
    /// Which frame shows, from 0.
    pub fn frame(&self, tics: u32) -> usize {
        let age = tics.saturating_sub(self.start);
        match self.ends.last() {
            Some(length) => self.ends.partition_point(|&end| end <= age % length),
            None => age.min(self.last_frame) as usize,
        }
    }
}

const fn still(name: &'static str, place: [i32; 2], shown: Range<u32>) -> Layer {
    unrolling(name, place, shown, 0)
}

const fn unrolling(name: &'static str, place: [i32; 2], shown: Range<u32>, last: u32) -> Layer {
    Layer { name, place, start: shown.start, shown, ends: &[], last_frame: last }
}

/// Where a character stands, when it comes in, and the ends of the frames in which it does.
struct Entrance([i32; 2], u32, &'static [u32]);

impl Entrance {
    const fn end(&self) -> u32 {
        self.1 + self.2[self.2.len() - 1]
    }

    const fn whole(&self, name: &'static str) -> Layer {
        self.part(name, 0..self.end() - self.1)
    }

    const fn part(&self, name: &'static str, ages: Range<u32>) -> Layer {
        let Self(place, start, ends) = *self;
        Layer { start, ends, ..still(name, place, start + ages.start..start + ages.end) }
    }

    const fn then(&self, name: &'static str, ends: &'static [u32]) -> Layer {
        Layer { ends, ..still(name, self.0, self.end()..ON) }
    }
}

const MIDDLE: Entrance =
    Entrance([89, 13], 41, &[6, 11, 14, 18, 19, 27, 31, 33, 36, 40, 44, 47, 49, 50, 53, 57]);
const LEFT: Entrance =
    Entrance([35, 19], 68, &[6, 10, 12, 16, 22, 23, 26, 30, 35, 41, 43, 47, 51, 53, 56, 60]);
const RIGHT: Entrance = Entrance(
    [167, 7],
    85,
    &[6, 10, 13, 15, 18, 22, 28, 32, 35, 40, 41, 44, 50, 56, 57, 60, 63, 67, 70],
);

/// The tic in which the emblem's title is put together, and the screen flashes.
pub const FLASH: u32 = 30;

/// `TitlePicsMode = Alacroix`, back to front. Each name follows `T` and a scale.
pub const EMBLEM: &[Layer] = &[
    still("EMBL", [40, 20], 0..ON),
    unrolling("RIBB", [39, 88], 0..FLASH, 24),
    unrolling("SONT", [89, 92], 0..FLASH, 28),
    still("ROBO", [79, 132], 20..FLASH),
    unrolling("TWOT", [106, 118], 16..FLASH, 15),
    LEFT.then("TABT", &[5, 9, 12, 14, 17, 21, 24, 25, 28, 31, 35, 41]),
    LEFT.then("TAFT", &[6, 11, 15, 18, 19, 22, 27, 30, 31, 34, 37, 41]),
    RIGHT.whole("KNIB"),
    RIGHT.then("KNBA", &[]),
    LEFT.whole("TAIB"),
    LEFT.then("TABA", &[]),
    MIDDLE.whole("SOIB"),
    MIDDLE.then("SOBA", &[]),
    still("RBTX", [39, 93], FLASH..ON),
    RIGHT.part("KNIF", 22..35),
    RIGHT.then("KNDH", &[5, 10, 13, 14, 17, 21, 27, 32, 34, 37, 39, 42, 46]),
    LEFT.part("TAIF", 26..51),
    MIDDLE.part("SOIF", 19..47),
    MIDDLE.part("SOIF", 53..57),
    MIDDLE.then("SODH", &[5, 8, 9, 12, 17, 19, 21, 22, 25]),
];

/// `TitlePicsMode = Old`, back to front. A `?` is the number of the frame, from 1.
pub const WINGS: &[Layer] = &[
    still("TTWING", [30, 14], 0..ON),
    still("TTSPOP1", [115, 15], 35..36),
    still("TTSPOP2", [114, 15], 36..37),
    still("TTSPOP3", [113, 15], 37..38),
    still("TTSPOP4", [112, 15], 38..39),
    still("TTSPOP5", [111, 15], 39..40),
    still("TTSPOP6", [110, 15], 40..41),
    still("TTSPOP7", [109, 15], 41..45),
    still("TTSPREP1", [108, 12], 45..49),
    still("TTSPREP2", [107, 9], 49..53),
    still("TTSWIP1", [106, 6], 53..57),
    still("TTSONIC", [93, 106], 0..ON),
    Layer { start: 5, ends: &[5, 10], ..still("TTSWAVE?", [100, 3], 57..ON) },
    still("TTBANNER", [48, 142], 0..ON),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timed_series_goes_round_and_any_other_stays_on_its_last_frame() {
        let frames = |name, tics: [u32; 4]| {
            tics.map(|it| EMBLEM.iter().find(|layer| layer.name == name).unwrap().frame(it))
        };
        assert_eq!(frames("SODH", [98, 103, 122, 123]), [0, 1, 8, 0]);
        assert_eq!(frames("RIBB", [0, 7, 24, 29]), [0, 7, 24, 24]);
    }
}
