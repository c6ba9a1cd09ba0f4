//! Fade masks: series of grey pictures that say how far each part of a screen has given way to the
//! next.

use engine_core::archive::Files;
use engine_core::graphics::{Blend, BlendMode};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Ink, Overlay, Quad, Size};
use glam::{IVec2, UVec2};

use super::Canvas;

const MAX_FRAMES: u8 = 100;

/// A frame has no header, so its length gives its width. It is 8 wide for each 5 high.
const WIDTHS: [usize; 4] = [80, 160, 320, 640];

/// Finer masks are sampled at this width, since each run of one grey is a quad.
const FINEST: usize = 160;

/// The lumps `FADEmmff` of one mask. Each frame lasts a tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "fademask_t")]
pub struct FadeMask {
    number: u8,
    frames: u8,
}

impl FadeMask {
    /// The mask of this number, if the files have a frame of it.
    pub fn find(files: &Files, number: u8) -> Option<Self> {
        let frames = (0..MAX_FRAMES).take_while(|&it| read_frame(files, number, it).is_some());
        Some(Self { number, frames: frames.count() as u8 }).filter(|mask| mask.frames > 0)
    }

    /// How many tics it lasts.
    pub fn tics(self) -> u32 {
        self.frames.into()
    }
}

/// A frame's palette indices, and its width.
fn read_frame(files: &Files, mask: u8, frame: u8) -> Option<(Vec<u8>, usize)> {
    let bytes = files.find(&format!("FADE{mask:02}{frame:02}"))?.read().ok()?;
    let width = WIDTHS.into_iter().find(|width| width * width * 5 / 8 == bytes.len())?;
    Some((bytes.into_owned(), width))
}

/// A rectangle of pixels in which the mask has one strength, out of 10.
struct Run {
    from: IVec2,
    to: IVec2,
    tenths: u8,
}

impl Canvas<'_> {
    /// Covers the picture with a colour where the mask is bright at `age`, or uncovers it there.
    #[doc(alias = "F_RunWipe")]
    pub fn wipe(&mut self, mask: FadeMask, age: u32, colour: u8, uncovers: bool) {
        for Run { from, to, tenths } in self.runs(mask, age) {
            let level = if uncovers { tenths } else { Blend::INVISIBLE - tenths };
            let (corner, size) = (from.as_i64vec2(), (to - from).as_i64vec2());
            self.paint_plain(corner, size, Ink::Colour(colour), translucent(level));
        }
    }

    /// Lets what `draw` draws show over the picture where the mask is bright at `age`.
    pub fn cross_fade(&mut self, mask: FadeMask, age: u32, draw: impl FnOnce(&mut Canvas)) {
        let (mut next, size) = (Overlay::default(), self.size.as_uvec2());
        draw(&mut Canvas::new(self.game, Size::new(size.x, size.y), &mut next));
        for run in self.runs(mask, age).iter().filter(|run| run.tenths > 0) {
            for Quad { corner, size, ink, blend, .. } in
                next.quads().iter().filter_map(|it| cut(*it, run))
            {
                let blend = if run.tenths < 10 { translucent(10 - run.tenths) } else { blend };
                self.paint(corner.as_i64vec2(), size.as_i64vec2(), ink, blend);
            }
        }
    }

    fn runs(&self, mask: FadeMask, age: u32) -> Vec<Run> {
        let frame = age.min(mask.tics() - 1) as u8;
        let Some((indices, width)) = read_frame(self.game.assets().files(), mask.number, frame)
        else {
            return Vec::new();
        };
        let (palette, step) = (self.colours().palette(0), width.div_ceil(FINEST));
        let strength =
            |&index: &u8| ((u32::from(palette[usize::from(index)][0]) + 1) * 11 / 257) as u8;
        let rows = Vec::from_iter(
            indices
                .chunks(width)
                .step_by(step)
                .map(|row| Vec::from_iter(row.iter().step_by(step).map(strength))),
        );
        let cells = IVec2::new((width / step) as i32, rows.len() as i32);
        let pixel = |x: usize, y: usize| IVec2::new(x as i32, y as i32) * self.size / cells;
        let (mut runs, mut top) = (Vec::new(), 0);
        for band in rows.chunk_by(|a, b| a == b) {
            let (mut left, bottom) = (0, top + band.len());
            for run in band[0].chunk_by(|a, b| a == b) {
                let (from, to) = (pixel(left, top), pixel(left + run.len(), bottom));
                runs.push(Run { from, to, tenths: run[0] });
                left += run.len();
            }
            top = bottom;
        }
        runs
    }
}

fn translucent(level: u8) -> Blend {
    if level == 0 { Blend::OPAQUE } else { Blend { mode: BlendMode::Translucent, level } }
}

/// The part of a quad that is in a run. A letter that is stretched to fit goes by its corner.
fn cut(mut quad: Quad, run: &Run) -> Option<Quad> {
    let (from, to) = (quad.corner.max(run.from), (quad.corner + quad.size.as_ivec2()).min(run.to));
    let size = UVec2::try_from(to - from).ok().filter(|size| size.min_element() > 0)?;
    match &mut quad.ink {
        Ink::Colour(_) => {}
        Ink::Stamp(stamp) if !stamp.is_mirrored => {
            let (skipped, steps) = (from - quad.corner, stamp.steps());
            let [x, y] =
                [0, 1].map(|axis| Fixed::from_raw((steps[axis] * i64::from(skipped[axis])) as i32));
            let skipped = FixedVec2::new(x, y);
            (stamp.first, stamp.extent) = (stamp.first + skipped, stamp.extent - skipped);
        }
        _ => return (from == quad.corner).then_some(quad),
    }
    (quad.corner, quad.size) = (from, size);
    Some(quad)
}
