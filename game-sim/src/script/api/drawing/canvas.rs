//! Turns SRB2's drawing calls, on its 320 by 200 screen, into quads in real pixels.

use engine_core::graphics::{Blend, BlendMode, HOLE, PatchId, Picture};
use engine_core::render::Ink;
use glam::{DVec2, IVec2};

use crate::game::Canvas;

/// The screen that scripts draw on.
pub(super) const BASE: DVec2 = DVec2::new(320.0, 200.0);

/// Drawing stops here, so that no hook can make a frame take long.
const MAX_QUADS: usize = 100_000;

/// The furthest that a quad may reach, in pixels.
const REACH: f64 = 32_768.0;

/// A drawing call's options (`V_`).
#[derive(Clone, Copy, Default)]
pub(super) struct Flags(pub i32);

impl Flags {
    /// On a patch it mirrors, and on text it allows lower case.
    pub const FLIP: i32 = 1 << 23;
    const SNAP_TOP: i32 = 1 << 24;
    pub const SNAP_BOTTOM: i32 = 1 << 25;
    const SNAP_LEFT: i32 = 1 << 26;
    const SNAP_RIGHT: i32 = 1 << 27;
    pub const REAL_PIXELS: i32 = 1 << 30;

    pub fn has(self, flag: i32) -> bool {
        self.0 & flag != 0
    }

    pub fn text_colour(self) -> usize {
        (self.0 >> 12 & 15) as usize
    }

    pub fn blend(self) -> Blend {
        // The last three follow the HUD's own translucency, which is none.
        let level = match self.0 >> 16 & 15 {
            10 => 5,
            11.. => 0,
            tenths => tenths as u8,
        };
        Blend { mode: BlendMode::from_frame_number((self.0 >> 20 & 7) as u8), level }
    }
}

/// How a patch is drawn.
pub(super) struct Stamp {
    pub place: DVec2,
    pub scale: DVec2,
    pub flags: Flags,
    pub colours: Option<[u8; 256]>,
    /// The first and past-the-last texel, if not all are wanted.
    pub crop: Option<[IVec2; 2]>,
}

impl Canvas {
    pub(super) fn extent(&self) -> DVec2 {
        DVec2::new(self.size.width().into(), self.size.height().into())
    }

    /// How many pixels wide one unit is.
    pub(super) fn factor(&self) -> f64 {
        (self.extent() / BASE).min_element().floor().max(1.0)
    }

    /// The pixel at a place. The small screen is centred, unless the flags pull it to an edge.
    pub(super) fn locate(&self, place: DVec2, flags: Flags) -> DVec2 {
        if flags.has(Flags::REAL_PIXELS) {
            return place;
        }
        let share = |near, far| {
            if flags.has(far) {
                1.0
            } else if flags.has(near) {
                0.0
            } else {
                0.5
            }
        };
        let shares = DVec2::new(
            share(Flags::SNAP_LEFT, Flags::SNAP_RIGHT),
            share(Flags::SNAP_TOP, Flags::SNAP_BOTTOM),
        );
        place * self.factor() + ((self.extent() - BASE * self.factor()) * shares).floor()
    }

    /// Paints from one pixel corner to another.
    pub(super) fn paint(&mut self, from: DVec2, to: DVec2, ink: Ink, blend: Blend) {
        let is_seen = from.cmplt(self.extent()).all() && to.cmpgt(DVec2::ZERO).all();
        let [from, to] =
            [from, to].map(|p| p.clamp(DVec2::splat(-REACH), DVec2::splat(REACH)).floor());
        if is_seen
            && from.cmplt(to).all()
            && blend.level < Blend::INVISIBLE
            && self.overlay.quads().len() < MAX_QUADS
        {
            self.overlay.paint(from.as_ivec2(), (to - from).as_uvec2(), ink, blend);
        }
    }

    pub(super) fn patch(&mut self, id: PatchId, picture: &Picture, stamp: &Stamp) {
        let size = IVec2::new(picture.width().into(), picture.height().into());
        let (texel, is_flipped) = (stamp.scale * self.factor(), stamp.flags.has(Flags::FLIP));
        let [left, top] = picture.origin().map(i32::from);
        let origin = IVec2::new(if is_flipped { size.x - left } else { left }, top);
        let corner = self.locate(stamp.place, stamp.flags) - origin.as_dvec2() * texel;
        let at = |offset: IVec2| corner + offset.as_dvec2() * texel;
        let blend = stamp.flags.blend();
        if !is_flipped && stamp.colours.is_none() && stamp.crop.is_none() {
            return self.paint(corner, at(size), Ink::Patch(id), blend);
        }

        // Renderers draw only whole, plain patches. Any other is one quad for each run of a colour.
        let [first, end] =
            stamp.crop.unwrap_or([IVec2::ZERO, size]).map(|p| p.clamp(IVec2::ZERO, size));
        for x in first.x..end.x {
            let column = picture.column((if is_flipped { size.x - 1 - x } else { x }) as u16);
            let mut from = IVec2::new(x - first.x, 0);
            for run in column[first.y as usize..end.y.max(first.y) as usize].chunk_by(u8::eq) {
                let to = from + IVec2::new(1, run.len() as i32);
                if run[0] != HOLE {
                    let colour = stamp.colours.map_or(run[0], |table| table[usize::from(run[0])]);
                    self.paint(at(from), at(to), Ink::Colour(colour), blend);
                }
                from.y = to.y;
            }
        }
    }
}
