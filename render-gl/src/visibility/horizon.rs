//! An occlusion horizon: what floors, ceilings and walls hide from a level camera.
//!
//! A ray's *slant* is how far right it goes for each unit of depth, and its *rise* how far up. The
//! view is cut into slices by slant. For each of a series of depths, a slice keeps the range of
//! rises that nothing nearer has hidden. Occluders may come in any order.

use engine_core::render::{Camera, Outlook};

const SLICES: usize = 2 * Outlook::SLICES;
/// Depths are rounded to four steps in each doubling, from `NEAREST` on.
const STEPS: usize = 36;
const NEAREST: f32 = 32.0;

/// A range of rises, from the lowest.
pub type Rises = [f32; 2];

/// It errs on one side only: whatever it hides is in no pixel of the picture.
pub struct OcclusionHorizon {
    slices: Vec<Slice>,
    /// The slice of a slant of zero, and the slices in each unit of slant.
    slicing: [f32; 2],
}

#[derive(Clone)]
struct Slice {
    /// The depth at which one-sided walls end it.
    limit: f32,
    /// What is open beyond each step of depth.
    open: [Rises; STEPS],
    /// The tallest occluder in mid-air.
    floating: Occluder,
    /// For floors and for ceilings, the last occluder that reached in from each edge of the slice.
    /// Most lines end within a slice, where the next takes over.
    partial: [[Partial; 2]; 2],
}

#[derive(Clone, Copy, Default)]
struct Occluder {
    depth: f32,
    rises: Rises,
}

#[derive(Clone, Copy, Default)]
struct Partial {
    occluder: Occluder,
    /// The place, in slices, up to which it reaches from the left or from the right.
    reach: Option<f32>,
}

/// One end of an upright occluder.
#[derive(Clone, Copy)]
pub struct End {
    pub slant: f32,
    pub inverse_depth: f32,
    /// Its bottom and top, above the eye. Either may be infinite.
    pub heights: [f32; 2],
}

impl OcclusionHorizon {
    pub fn new() -> Self {
        Self { slices: Vec::new(), slicing: [0.0; 2] }
    }

    /// Starts again, with what the screen's edges and one-sided walls hide.
    pub fn reset(&mut self, camera: &Camera, outlook: &Outlook) {
        let rows = [f64::from(camera.size.height()) + 1.0, -1.0];
        let open = [rows.map(|row| ((camera.centre.y - row) / camera.focal) as f32); STEPS];
        let slice = |limit| Slice {
            limit,
            open,
            floating: Occluder::default(),
            partial: Default::default(),
        };
        self.slices.clear();
        self.slices.extend(outlook.depths().into_iter().flat_map(|limit| [limit; 2]).map(slice));
        let (first, second) = (outlook.slice_at(0.0), outlook.slice_at(1.0));
        self.slicing = [first, second - first].map(|slices| 2.0 * slices as f32);
    }

    #[inline]
    fn place_of(&self, slant: f32) -> f32 {
        self.slicing[0] + self.slicing[1] * slant
    }

    /// Whether anything at `depth` or beyond can be seen between these slants and rises.
    #[inline]
    pub fn may_show(&self, slants: [f32; 2], depth: f32, [low, high]: Rises) -> bool {
        let [left, right] = slants.map(|slant| self.place_of(slant));
        if right < 0.0 || left >= SLICES as f32 {
            return false;
        }
        let step = step_of(depth).min(STEPS - 1);
        self.slices[left as usize..=(right as usize).min(SLICES - 1)].iter().any(|slice| {
            let [floor, ceiling] = slice.open[step];
            let (low, high, floating) = (low.max(floor), high.min(ceiling), slice.floating);
            let is_behind_floating =
                depth > floating.depth && floating.rises[0] < low && high < floating.rises[1];
            depth <= slice.limit && low <= high && !is_behind_floating
        })
    }

    /// Hides what is behind an upright trapezoid.
    pub fn add(&mut self, [left, right]: [End; 2]) {
        let places = [left, right].map(|end| self.place_of(end.slant));
        let per_place = (places[1] - places[0]).recip();
        // Heights over depth, and one over depth, are linear on the screen.
        let values = |end: End| {
            let [bottom, top] = end.heights.map(|height| height * end.inverse_depth);
            glam::Vec3A::new(end.inverse_depth, -bottom, top).min(glam::Vec3A::splat(1e9))
        };
        let (start, growth) = (values(left), (values(right) - values(left)) * per_place);
        for index in places[0] as usize..(places[1].ceil() as usize).min(SLICES) {
            let edges = [index as f32, index as f32 + 1.0];
            let part = [places[0].max(edges[0]), places[1].min(edges[1])];
            let [a, b] = part.map(|place| start + growth * (place - places[0]));
            let least = a.min(b);
            let occluder = Occluder { depth: least.x.recip(), rises: [-least.y, least.z] };
            if occluder.depth > 0.0 {
                self.slices[index].add_part(occluder, part, edges);
            }
        }
    }
}

impl Slice {
    #[inline]
    fn add_part(&mut self, occluder: Occluder, part: [f32; 2], edges: [f32; 2]) {
        let kind = usize::from(occluder.rises[0] > -1e8);
        let side = match [part[0] <= edges[0], part[1] >= edges[1]] {
            [true, true] => return self.add(occluder),
            [false, false] => return,
            [from_left, _] => usize::from(!from_left),
        };
        let partial = &mut self.partial[kind];
        partial[side] = Partial { occluder, reach: Some(part[1 - side]) };
        let [left, right] = *partial;
        if left.reach.zip(right.reach).is_some_and(|(left, right)| left >= right) {
            let (a, b) = (left.occluder, right.occluder);
            let rises = [a.rises[0].max(b.rises[0]), a.rises[1].min(b.rises[1])];
            self.add(Occluder { depth: a.depth.max(b.depth), rises });
        }
    }

    #[inline]
    fn add(&mut self, occluder: Occluder) {
        let [bottom, top] = occluder.rises;
        for open in self.open.iter_mut().skip(step_of(occluder.depth) + 1) {
            if top <= open[0] || bottom >= open[1] {
                // What is open only narrows with depth.
                return;
            } else if bottom <= open[0] {
                open[0] = top;
            } else if top >= open[1] {
                open[1] = bottom;
            } else if top - bottom > self.floating.rises[1] - self.floating.rises[0] {
                self.floating = occluder;
            }
        }
    }
}

/// The last step that is no deeper than `depth`.
#[inline]
fn step_of(depth: f32) -> usize {
    // The exponent, and the two bits after it.
    (depth.max(NEAREST).to_bits() - NEAREST.to_bits()) as usize >> 21
}
