//! Pictures that are turned ahead of time, for the HUD.

use std::collections::HashMap;

use super::{HOLE, PatchId, Picture};
use crate::math::{Angle, Fixed};

/// Rolled pictures turn in steps of this many degrees.
const STEP: i32 = 5;

/// The most pixels of all the rolled pictures, none of which is ever dropped.
pub(super) const MAX_PIXELS: usize = 1 << 26;

/// How to turn a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PatchRoll {
    /// Anticlockwise.
    pub(crate) degrees: i32,
    /// From the top left, before any mirroring.
    pivot: Option<[i16; 2]>,
    is_mirrored: bool,
}

impl PatchRoll {
    /// The nearest step to `angle`, unless that is no turn at all. The picture is mirrored first.
    /// Without a pivot it turns about the point that is under its origin and half way down.
    #[doc(alias = "R_GetRollAngle")]
    pub fn new(angle: Angle, pivot: Option<[i16; 2]>, is_mirrored: bool) -> Option<Self> {
        let degrees = (angle.to_fixed_degrees().to_int() + STEP / 2) / STEP * STEP % 360;
        (degrees != 0).then_some(Self { degrees, pivot, is_mirrored })
    }

    /// The cosine and sine of the turn back.
    fn rotation(self) -> [i64; 2] {
        let radians = f64::from(-Angle::from_degrees(self.degrees.into()).to_radians() as f32);
        [libm::cos(radians), libm::sin(radians)].map(|it| (it as f32 * 65536.0) as i64)
    }

    fn pivot_in(self, picture: &Picture) -> [i64; 2] {
        let usual = [picture.origin()[0], (picture.height() / 2) as i16];
        let [x, y] = self.pivot.unwrap_or(usual).map(i64::from);
        [self.mirror(x, picture), y]
    }

    fn mirror(self, x: i64, picture: &Picture) -> i64 {
        if self.is_mirrored { i64::from(picture.width()) - x } else { x }
    }

    /// The size of the result, which scripts can read. It doubles if the pivot is off the middle.
    fn size_for(self, picture: &Picture) -> [i64; 2] {
        let [width, height] = [picture.width(), picture.height()].map(i64::from);
        let [cos, sin] = self.rotation().map(i64::abs);
        let round_up = |fixed: i64| (fixed + i64::from(Fixed::HALF.raw()) + 0xFFFF) >> 16;
        let spread = if self.pivot_in(picture) == [width / 2, height / 2] { 1 } else { 2 };
        [
            round_up(width * cos + height * sin).max(width) * spread,
            round_up(width * sin + height * cos).max(height) * spread,
        ]
    }

    /// The pivot ends up in the middle.
    fn apply(self, picture: &Picture, [width, height]: [u16; 2]) -> Picture {
        let ([cos, sin], pivot) = (self.rotation(), self.pivot_in(picture));
        let middle = [width / 2, height / 2].map(i64::from);
        let texel = |x: i64, y: i64| {
            let x = u16::try_from(x).ok().filter(|&x| x < picture.width())?;
            let x = if self.is_mirrored { picture.width() - 1 - x } else { x };
            picture.column(x).get(usize::try_from(y).ok()?).copied()
        };
        let rolled = Picture::from_fn(width, height, |x, y| {
            let (x, y) = (i64::from(x) - middle[0], i64::from(y) - middle[1]);
            let [across, down] = [x * cos + y * sin, y * cos - x * sin].map(|it| it >> 16);
            texel(pivot[0] + across, pivot[1] + down).unwrap_or(HOLE)
        });
        let [left, top] = picture.origin().map(i64::from);
        let origin = [self.mirror(left, picture), top];
        let [left, top] = [0, 1].map(|axis| (middle[axis] + origin[axis] - pivot[axis]) as i16);
        rolled.with_origin(left, top)
    }
}

/// The rolled pictures that have been made.
#[derive(Debug, Default)]
pub(super) struct RolledPatches {
    pub ids: HashMap<(PatchId, PatchRoll), PatchId>,
    pixels: usize,
}

impl RolledPatches {
    /// Gives nothing if there is no room for it.
    #[doc(alias = "RotatedPatch_DoRotation")]
    pub fn make(&mut self, picture: &Picture, roll: PatchRoll) -> Option<Picture> {
        let [width, height] = roll.size_for(picture).map(|side| u16::try_from(side).ok());
        let (width, height) = (width?, height?);
        let pixels = self.pixels + usize::from(width) * usize::from(height);
        self.pixels = (pixels <= MAX_PIXELS).then_some(pixels)?;
        Some(roll.apply(picture, [width, height]))
    }
}
