//! One frame of a sprite: its pictures from every side.

use std::array;
use std::sync::OnceLock;

use glam::DVec2;

use crate::graphics::{PatchId, Picture};
use crate::math::Angle;

/// A picture, and whether it is drawn mirrored.
pub(super) type View = (PatchId, bool);

/// Every way of dividing the circle into rotations has its edges on multiples of 1/32 turn.
const SLICES: usize = 32;
const ROTATIONS: usize = 16;

/// One frame of a sprite: its pictures from every side.
#[derive(Clone, Debug)]
pub struct SpriteFrame {
    slices: [View; SLICES],
    has_rotations: bool,
    has_sixteen: bool,
    pub(super) pivot: Option<[i16; 2]>,
    reach: OnceLock<f64>,
}

impl SpriteFrame {
    fn new(slices: [View; SLICES], has_rotations: bool) -> Self {
        Self { slices, has_rotations, has_sixteen: false, pivot: None, reach: OnceLock::new() }
    }

    pub(super) fn single(patch: PatchId) -> Self {
        Self::new([(patch, false); SLICES], false)
    }

    /// The most texels from a picture's origin to one of its corners, or to the pivot.
    #[inline]
    pub(crate) fn reach<'a>(&self, picture: impl Fn(PatchId) -> &'a Picture) -> f64 {
        let reach = |picture: &Picture| {
            let origin = DVec2::from(picture.origin().map(f64::from));
            let size = DVec2::new(picture.width().into(), picture.height().into());
            let pivot = self.pivot.map_or(origin, |pivot| pivot.map(f64::from).into());
            origin.abs().max((size - origin).abs()).length().max(origin.distance(pivot))
        };
        let pictures = self.slices.iter().map(|&(patch, _)| picture(patch));
        *self.reach.get_or_init(|| pictures.map(reach).fold(0.0, f64::max))
    }

    /// The picture, and whether to mirror it. `relative` is the direction from the viewer to the
    /// object, less the direction that the object faces.
    #[inline]
    pub fn seen_from(&self, relative: Angle) -> (PatchId, bool) {
        self.slices[(relative.raw() >> (u32::BITS - SLICES.ilog2())) as usize]
    }

    /// The same for a rotation as lumps number them, but from 0: the usual eight, and then the
    /// eight between them if the frame has those.
    pub fn rotation(&self, number: u8) -> Option<(PatchId, bool)> {
        let step = match usize::from(number) {
            usual @ 0..8 => 2 * usual,
            between @ 8..ROTATIONS if self.has_sixteen => 2 * (between - 8) + 1,
            _ => return None,
        };
        Some(self.slices[(step * SLICES / ROTATIONS + SLICES / 2) % SLICES])
    }

    /// Whether it looks different from different sides.
    pub(crate) fn has_rotations(&self) -> bool {
        self.has_rotations
    }

    /// The point that it rolls about, from its top left, if a `SPRTINFO` lump gives one.
    pub fn pivot(&self) -> Option<[i16; 2]> {
        self.pivot
    }
}

/// The sides from which a picture is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rotation {
    All,
    /// Sixteenths of a turn from the front. The eight usual rotations are the even ones.
    Step(usize),
    Left,
    Right,
}

impl Rotation {
    pub fn from_letter(letter: u8) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            b'0' => Some(Self::All),
            b'L' => Some(Self::Left),
            b'R' => Some(Self::Right),
            letter => b"192A3B4C5D6E7F8G".iter().position(|&step| step == letter).map(Self::Step),
        }
    }
}

/// A frame whose pictures are still arriving. A later one replaces those that it overlaps.
#[derive(Clone, Debug, Default)]
pub(super) struct FrameBuilder {
    steps: [Option<View>; ROTATIONS],
    /// One picture for the whole of the left side, and of the right.
    sides: [Option<View>; 2],
    has_rotations: bool,
    has_sixteen: bool,
}

impl FrameBuilder {
    pub fn set(&mut self, rotation: Rotation, view: View) {
        match rotation {
            Rotation::All => *self = Self { steps: [Some(view); ROTATIONS], ..Self::default() },
            Rotation::Left | Rotation::Right => {
                let side = usize::from(rotation == Rotation::Right);
                self.sides[side] = Some(view);
                self.steps[side * ROTATIONS / 2..][..ROTATIONS / 2].fill(Some(view));
            }
            Rotation::Step(step) => {
                self.sides[step / (ROTATIONS / 2)] = None;
                self.steps[step] = Some(view);
                self.has_sixteen |= step % 2 == 1;
            }
        }
        self.has_rotations = rotation != Rotation::All;
    }

    pub fn build(&self) -> Option<SpriteFrame> {
        let any = self.steps.iter().flatten().next()?;
        let slices = array::from_fn(|slice| {
            let from_front = (slice + SLICES / 2) % SLICES;
            let stride = if self.has_sixteen { 1 } else { 2 };
            let step = (from_front + stride) / (2 * stride) * stride % ROTATIONS;
            self.sides[from_front / (SLICES / 2)].or_else(|| self.view(step)).unwrap_or(*any)
        });
        Some(SpriteFrame {
            has_sixteen: self.has_sixteen,
            ..SpriteFrame::new(slices, self.has_rotations)
        })
    }

    /// A missing rotation is the mirror image of the one on the other side.
    fn view(&self, step: usize) -> Option<View> {
        let opposite = self.steps[(ROTATIONS - step) % ROTATIONS];
        self.steps[step].or(opposite.map(|(patch, mirrored)| (patch, !mirrored)))
    }
}
