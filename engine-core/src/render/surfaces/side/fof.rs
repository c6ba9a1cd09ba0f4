//! The sides of FOFs.

use super::{Builder, Lighting, Room, WallStyle};
use crate::graphics::BlendMode;
use crate::level::{Fof, FofFlags, Line, LineFlags};
use crate::render::surfaces::sector::{fof_blend, same_stuff};
use crate::render::surfaces::{Band, Edge, Height, Trapezoid, WallPart};
use crate::table::Id;

impl Builder<'_> {
    /// `open_below` and `open_above` say where sky goes on across the line.
    pub(super) fn fof_sides(&mut self, back: &Room, open_below: bool, open_above: bool) {
        let level = self.scene.level;
        let front = Room { ..self.front };
        let floors = if open_below { [].as_slice() } else { &[front.floor, back.floor] };
        let ceilings = if open_above { [].as_slice() } else { &[front.ceiling, back.ceiling] };

        // The insides of this sector's FOFs are in front of the outsides of the other's.
        for (home, across, inside) in [(&front, back, true), (back, &front, false)] {
            for &id in level.sectors[home.id].fofs.iter().rev() {
                let fof = &level.fofs[id];
                let shown = fof.flags.contains(FofFlags::ALL_SIDES)
                    || fof.flags.contains(FofFlags::INVERT_SIDES) == inside;
                let goes_on = || level.fofs_in(across.id).any(|(_, other)| other.line == fof.line);
                if !shown || !home.surfaces.draws(level, fof, FofFlags::RENDER_SIDES) || goes_on() {
                    continue;
                }
                let (bottom, top) = self.fof_edges(fof);
                if let Some(whole) = Trapezoid::between(bottom, top) {
                    let wall_style = self.fof_facade(fof, across);
                    let cutters = level.fofs_in(across.id).map(|(_, other)| other);
                    let cutters = cutters.filter(|other| cuts(other, fof));
                    self.add_clipped(&wall_style, whole, floors, ceilings, cutters);
                }
            }
        }
    }

    /// Adds what is left of `piece` over the floors, under the ceilings and outside the cutters.
    fn add_clipped<'f>(
        &mut self,
        wall_style: &WallStyle,
        piece: Trapezoid,
        floors: &[Edge],
        ceilings: &[Edge],
        mut cutters: impl Iterator<Item = &'f Fof> + Clone,
    ) {
        if let [floor, floors @ ..] = floors {
            for piece in piece.over(*floor) {
                self.add_clipped(wall_style, piece, floors, ceilings, cutters.clone());
            }
        } else if let [ceiling, ceilings @ ..] = ceilings {
            for piece in piece.under(*ceiling) {
                self.add_clipped(wall_style, piece, &[], ceilings, cutters.clone());
            }
        } else if let Some((bottom, top)) = self.next_cut(piece, &mut cutters) {
            let below = piece.under(top).flat_map(|piece| piece.under(bottom));
            for piece in piece.over(top).chain(below) {
                self.add_clipped(wall_style, piece, &[], &[], cutters.clone());
            }
        } else {
            self.add(wall_style, [piece]);
        }
    }

    /// The bottom and top of the next cutter that overlaps `piece`.
    fn next_cut<'f>(
        &self,
        piece: Trapezoid,
        cutters: &mut impl Iterator<Item = &'f Fof>,
    ) -> Option<(Edge, Edge)> {
        cutters.map(|cutter| self.fof_edges(cutter)).find(|&(bottom, top)| {
            top.above(piece.bottom, piece.span).is_some()
                && piece.top.above(bottom, piece.span).is_some()
        })
    }

    fn fof_edges(&self, fof: &Fof) -> (Edge, Edge) {
        let level = self.scene.level;
        let edge = |plane| Edge::of(Height::of(plane, level), self.out.ends);
        (edge(level.fof_bottom(fof)), edge(level.fof_top(fof)))
    }

    /// `across` is the sector on the other side of the line from the FOF, which lights it.
    fn fof_facade<'r>(&self, fof: &Fof, across: &Room<'r>) -> WallStyle<'r> {
        let level = self.scene.level;
        let transferred = self.transferred_line(fof);
        let source = transferred.unwrap_or(&level.lines[fof.line]);
        let (source_side, pegging) = (&level.sides[source.front], transferred.unwrap_or(self.line));
        let look = &source_side.middle;

        let plane = if pegging.flags.contains(LineFlags::LOWER_UNPEGGED) {
            level.fof_bottom(fof)
        } else {
            level.fof_top(fof)
        };
        let anchor = if source.flags.contains(LineFlags::SKEW) {
            Edge::of(Height::of(plane, level), self.out.ends)
        } else {
            Edge::level(plane.height.to_f64())
        };
        let mut offset = look.offset.to_f64();
        offset.x += self.side.offset.x.to_f64() + self.side.middle.offset.x.to_f64();
        offset.y += source_side.offset.y.to_f64();

        let blend = fof_blend(fof);
        let lighting = if fof.flags.contains(FofFlags::FOG) {
            let control = &level.sectors[fof.control];
            let (light, colormap) = (control.light, control.colormap);
            Lighting::Uniform(Band { top: Height::default(), light, colormap, caster: fof.flags })
        } else {
            let blends = !blend.is_opaque() && blend.mode != BlendMode::Fog;
            let glows = blends && level.sectors[across.id].fofs.is_empty();
            Lighting::Hanging { lights: &across.surfaces.lights, glows, contrast: true }
        };
        WallStyle {
            part: WallPart::Fof(fof.control),
            texture: look.texture.unwrap_or_default(),
            mapping: self.mapping(offset, look.scale.to_f64(), anchor),
            blend,
            lighting,
        }
    }

    /// The control line that dresses this particular side, if the FOF has one for each.
    fn transferred_line(&self, fof: &Fof) -> Option<&Line> {
        let level = self.scene.level;
        if !level.lines[fof.line].flags.contains(LineFlags::TRANSFER) {
            return None;
        }
        let [control, target] = [fof.control, fof.target].map(|id| level.sectors[id].lines.first());
        level.lines.get((control?.index() + self.id.index()).checked_sub(target?.index())?)
    }
}

/// Whether `cutter`, across a line from `fof`, hides the part of its side that they share.
fn cuts(cutter: &Fof, fof: &Fof) -> bool {
    let is_extra = |fof: &Fof| fof.flags.contains(FofFlags::EXTRA);
    cutter.exists()
        && if is_extra(fof) {
            cutter.flags.contains(FofFlags::CUT_EXTRA)
                && (!is_extra(cutter) || same_stuff(cutter, fof))
        } else {
            cutter.flags.contains(FofFlags::CUT_SOLIDS)
        }
}
