//! Splitting a wall into stripes of light.

use std::ops::Range;

use super::Builder;
use crate::level::FofFlags;
use crate::render::Shade;
use crate::render::surfaces::sector::adjusted_light;
use crate::render::surfaces::{Band, Edge, LightList, Trapezoid, WallBand};

/// Where a wall's light comes from, and by which rules.
pub(super) enum Lighting<'a> {
    /// A one-sided wall, or an upper or lower step.
    Solid(&'a LightList),
    /// A middle texture or a FOF's side.
    Hanging {
        lights: &'a LightList,
        /// Whether it is full bright, outside fog.
        glows: bool,
        /// Whether fake contrast applies, outside fog.
        contrast: bool,
    },
    /// The side of a fog block.
    Uniform(Band),
}

impl Builder<'_> {
    /// Adds the stripes that cross `piece`, and returns where they are.
    pub(super) fn light(&mut self, piece: Trapezoid, lighting: &Lighting) -> Range<u32> {
        let start = self.out.bands.len();
        match *lighting {
            Lighting::Solid(lights) => {
                let has_fofs = !self.scene.level.sectors[self.front.id].fofs.is_empty();
                self.stripe(piece, lights.bands(), |side, band| {
                    side.shade(band, false, !(has_fofs && band.colormap.is_some()))
                });
            }
            Lighting::Hanging { lights, glows, contrast } => {
                self.stripe(piece, lights.bands(), |side, band| {
                    let clear =
                        !band.is_foggy(side.scene.level) && !band.caster.contains(FofFlags::FOG);
                    side.shade(band, glows && clear, contrast && clear)
                });
            }
            Lighting::Uniform(band) => {
                self.stripe(piece, [&band].into_iter(), |side, band| {
                    side.shade(band, false, false)
                });
            }
        }
        start as u32..self.out.bands.len() as u32
    }

    fn stripe<'b>(
        &mut self,
        piece: Trapezoid,
        bands: impl Iterator<Item = &'b Band>,
        shade: impl Fn(&Self, &Band) -> Shade,
    ) {
        let start = self.out.bands.len();
        let mut bands = bands.peekable();
        while let Some(band) = bands.next() {
            let next = bands.peek().map(|next| Edge::of(next.top, self.out.ends));
            let bottom = next.filter(|next| next.above(piece.bottom, piece.span).is_some());
            if bottom.is_some_and(|bottom| piece.top.above(bottom, piece.span).is_none()) {
                continue;
            }
            let stripe =
                WallBand { bottom: bottom.unwrap_or(piece.bottom), shade: shade(self, band) };
            match &mut self.out.bands[start..] {
                [.., last] if last.shade == stripe.shade => *last = stripe,
                _ => self.out.bands.push(stripe),
            }
            if bottom.is_none() {
                break;
            }
        }
    }

    fn shade(&self, band: &Band, glows: bool, contrast: bool) -> Shade {
        let light = adjusted_light(band.light, self.side.light, self.side.light_is_absolute);
        let [left, right] = self.out.ends;
        // Fake contrast: walls that run north are brighter than those that run east.
        let contrast =
            i32::from(contrast) * (i32::from(left.x == right.x) - i32::from(left.y == right.y));
        Shade::new(if glows { 255 } else { light }, contrast, band.colormap)
    }
}
