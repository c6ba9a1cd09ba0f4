//! Turns places on the small screen into pixels, and patches and fills into quads.

use engine_core::graphics::{Blend, Colours, HOLE, PatchId, Picture, RemapId};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Ink, Overlay, Size, Stamp};
use glam::{I64Vec2, IVec2};

use super::Flags;
use crate::Game;

/// The width and height of the screen that places are given on.
pub const BASE: [i32; 2] = [320, 200];

/// Drawing stops at this many quads, or when they would cover the screen this many times, so that
/// no script can make a frame take long.
const MAX_QUADS: usize = 100_000;
const MAX_SCREENS: i64 = 400;

/// SRB2's screen of 320 by 200 units, on an overlay of any size.
///
/// A unit is a whole number of pixels. What is left over is shared between the edges.
pub struct Canvas<'a> {
    pub(super) game: &'a Game,
    pub(super) size: IVec2,
    overlay: &'a mut Overlay,
    /// In tenths.
    pub(crate) hud_opacity: u8,
    /// The pixels of its quads, added up.
    pub(crate) painted: i64,
}

/// Where and how a patch is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub place: FixedVec2,
    pub scale: FixedVec2,
    pub flags: Flags,
    pub remap: Option<RemapId>,
    /// The first texel, and how many there are, if not all are wanted.
    pub crop: Option<[FixedVec2; 2]>,
}

impl Placement {
    pub fn new(place: FixedVec2, scale: Fixed, flags: Flags, remap: Option<RemapId>) -> Self {
        Self { place, scale: FixedVec2::new(scale, scale), flags, remap, crop: None }
    }
}

/// A place in whole units.
pub(super) fn at([x, y]: [i32; 2]) -> FixedVec2 {
    FixedVec2::new(Fixed::ONE * x, Fixed::ONE * y)
}

impl<'a> Canvas<'a> {
    /// A canvas that adds to `overlay`, which is for a picture of this size.
    pub fn new(game: &'a Game, size: Size, overlay: &'a mut Overlay) -> Self {
        let size = IVec2::new(size.width() as i32, size.height() as i32);
        Self { game, size, overlay, hud_opacity: 10, painted: 0 }
    }

    /// How many pixels wide a unit is.
    #[doc(alias = "dupx")]
    pub fn unit(&self) -> i32 {
        (self.size / IVec2::from(BASE)).min_element().max(1)
    }

    /// Draws the lump called `name`, and says whether any file has one.
    pub fn graphic(&mut self, place: [i32; 2], name: &str, flags: Flags) -> bool {
        let patch = self.game.assets().graphic(name);
        patch.inspect(|&patch| self.patch(at(place), Fixed::ONE, patch, flags, None)).is_some()
    }

    /// Draws a patch with its origin at `place`.
    #[doc(alias = "V_DrawFixedPatch")]
    pub fn patch(
        &mut self,
        place: FixedVec2,
        scale: Fixed,
        patch: PatchId,
        flags: Flags,
        remap: Option<RemapId>,
    ) {
        self.place_patch(patch, &Placement::new(place, scale, flags, remap));
    }

    #[doc(alias = "V_DrawStretchyFixedPatch", alias = "V_DrawCroppedPatch")]
    pub(crate) fn place_patch(&mut self, patch: PatchId, how: &Placement) {
        let (picture, unit) = (self.game.assets().patch(patch), self.patch_unit(how.flags));
        let mut stamp = Stamp::new(patch, FixedVec2::new(how.scale.x * unit, how.scale.y * unit));
        if stamp.zoom.x.is_negative() || stamp.zoom.y.is_negative() {
            return;
        }
        [stamp.first, stamp.extent] = how.crop.unwrap_or([stamp.first, stamp.extent]);
        stamp.remap = how.remap;
        stamp.is_mirrored = how.flags.contains(Flags::FLIP) && how.crop.is_none();

        let size = stamp.size(picture).as_i64vec2();
        let mut corner = self.pixel(top_left(picture, how, stamp.is_mirrored), unit, how.flags);
        let blend = how.flags.blend(self.hud_opacity);
        let is_centred = how.flags.patch_size() == 0 && !how.flags.contains(Flags::REAL_PIXELS);
        if is_centred && corner == I64Vec2::ZERO && blend.is_opaque() && how.crop.is_none() {
            self.surround(picture);
        }
        if is_centred {
            corner += self.margin(how.flags);
        }
        if stamp.is_mirrored {
            let width = i64::from(picture.width()) * i64::from(stamp.zoom.x.raw());
            corner.x += (width >> 16) + 1 - size.x;
        }
        self.paint(corner, size, Ink::Stamp(stamp), blend);
    }

    /// A picture that is the whole small screen has its first colour all round it.
    fn surround(&mut self, picture: &Picture) {
        let size = [picture.width(), picture.height()].map(i32::from);
        if size == BASE && picture.pixels()[0] != HOLE {
            self.cover(Ink::Colour(picture.pixels()[0]), Blend::OPAQUE);
        }
    }

    /// Fills a rectangle with a palette index. The whole small screen stands for the real one, and
    /// is always solid.
    #[doc(alias = "V_DrawFill")]
    pub fn fill(&mut self, corner: [i32; 2], size: [i32; 2], colour: u8, flags: Flags) {
        let (ink, blend) = (Ink::Colour(colour), flags.blend(self.hud_opacity));
        // A blend mode counts only with some transparency.
        let blend = if blend.level == 0 { Blend::OPAQUE } else { blend };
        let is_whole = (corner, size) == ([0; 2], BASE) && blend.level < Blend::INVISIBLE;
        let [corner, size] = [corner, size].map(|it| IVec2::from(it).as_i64vec2());
        if flags.contains(Flags::REAL_PIXELS) {
            self.paint_plain(corner, size, ink, blend);
        } else if is_whole {
            self.cover(ink, Blend::OPAQUE);
        } else {
            let unit = i64::from(self.unit());
            self.paint_plain(corner * unit + self.margin(flags), size * unit, ink, blend);
        }
    }

    pub(super) fn colours(&self) -> &'a Colours {
        self.game.assets().colours(self.game.world.level.header.palette)
    }

    /// Paints the whole picture.
    pub(super) fn cover(&mut self, ink: Ink, blend: Blend) {
        self.paint(I64Vec2::ZERO, self.size.as_i64vec2(), ink, blend);
    }

    /// Paints with an ink that is the same all over, and so can be cut to the screen.
    pub(super) fn paint_plain(&mut self, corner: I64Vec2, size: I64Vec2, ink: Ink, blend: Blend) {
        let (from, to) = (corner.max(I64Vec2::ZERO), (corner + size).min(self.size.as_i64vec2()));
        self.paint(from, to - from, ink, blend);
    }

    pub(super) fn paint(&mut self, corner: I64Vec2, size: I64Vec2, ink: Ink, blend: Blend) {
        let screen = self.size.as_i64vec2();
        let seen = (corner + size).min(screen) - corner.max(I64Vec2::ZERO);
        if seen.min_element() <= 0 || blend.level >= Blend::INVISIBLE {
            return;
        }
        self.painted += seen.element_product();
        let is_too_much = self.painted > MAX_SCREENS * screen.element_product();
        if is_too_much || self.overlay.quads().len() >= MAX_QUADS {
            return self.game.warn("a HUD draws too much, and the rest is left out".to_owned());
        }
        self.overlay.paint(corner.as_ivec2(), size.as_uvec2(), ink, blend);
    }

    /// The pixels in a unit, for a patch with these flags.
    fn patch_unit(&self, flags: Flags) -> i32 {
        let unit = self.unit();
        [unit, 1, unit / 3 + 1, unit / 2 + 1][usize::from(flags.patch_size())]
    }

    /// The pixel at a place, before any centring.
    fn pixel(&self, place: FixedVec2, unit: i32, flags: Flags) -> I64Vec2 {
        let unit = if flags.contains(Flags::REAL_PIXELS) { 1 } else { unit };
        [place.x, place.y].map(|along| i64::from((along * unit).raw() >> 16)).into()
    }

    /// Where the small screen starts. It is centred, unless the flags pull it to an edge.
    fn margin(&self, flags: Flags) -> I64Vec2 {
        let spare = self.size - IVec2::from(BASE) * self.unit();
        let share = |spare: i32, near, far| match (flags.contains(near), flags.contains(far)) {
            (_, true) => spare,
            (true, _) => 0,
            _ => spare / 2,
        };
        let x = share(spare.x, Flags::SNAP_LEFT, Flags::SNAP_RIGHT);
        IVec2::new(x, share(spare.y, Flags::SNAP_TOP, Flags::SNAP_BOTTOM)).as_i64vec2()
    }
}

/// A mirrored patch starts a hair further left, which makes up for the pixel by which it is late.
fn top_left(picture: &Picture, how: &Placement, is_mirrored: bool) -> FixedVec2 {
    let [left, top] = picture.origin().map(i32::from);
    let across = match is_mirrored {
        true => how.scale.x * (i32::from(picture.width()) - left) + Fixed::EPSILON,
        false => how.scale.x * left,
    };
    how.place - FixedVec2::new(across, how.scale.y * top)
}
