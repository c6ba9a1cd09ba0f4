//! Cutting a side's walls into sections that each have one shade and one chart, so that no shader
//! has to search for either.

use engine_core::level::{Face, LineId, SectorId};
use engine_core::render::surfaces::{Edge, SideSurfaces, Trapezoid, Wall};
use smallvec::{SmallVec, smallvec};

use super::{MeshBuilder, Surface};
use crate::lightmap::survey::Owner;

/// Walls that overlap take this many ranks above the lowest. Any more tie.
const MAX_OVERLAPS: u8 = 4;
/// A wall is checked for overlaps with this many of those after it.
const NEIGHBOURS: usize = 32;
/// Walls that overlap by less than this many map units only meet.
const TOUCHING: f64 = 1e-3;

/// A part of a wall.
pub(super) struct WallSection {
    pub shape: Trapezoid,
    /// Its wall's place in the side.
    pub wall: usize,
    /// Its place among the side's surfaces.
    pub surface: u32,
}

pub(super) type WallSections = SmallVec<[WallSection; 8]>;

impl MeshBuilder<'_> {
    /// Adds the surfaces of a side's walls, and returns the sections that show them.
    pub(super) fn sections(&mut self, line: LineId, face: Face, front: SectorId) -> WallSections {
        let (side, mut sections) = (self.source.side(line, face), WallSections::new());
        for (index, wall) in side.walls.iter().enumerate() {
            let first_chart = self.first_chart(Owner::Wall(line, face, wall.part), wall.blend);
            let bands = side.bands_of(wall);
            let bottoms = bands[..bands.len() - 1].iter().map(|band| band.bottom);
            cut(wall.shape, bottoms, |band, shape| {
                let unlit =
                    Surface::wall(self.store, self.scene, side.ends, wall, bands[band].shade);
                let (lightmap, level) = (self.lightmap, self.scene.level);
                let charts =
                    lightmap.zip(first_chart).map(|(it, first)| &it.survey.charts[first..]);
                let bottoms =
                    charts.into_iter().flatten().map_while(|it| it.bottom(level, side.ends));
                cut(shape, bottoms, |below, shape| {
                    sections.push(WallSection {
                        shape,
                        wall: index,
                        surface: self.surfaces.len() as u32,
                    });
                    let chart = first_chart.map(|first| first + below);
                    self.surfaces.push(self.charted(unlit, chart, front, wall.blend));
                });
            });
        }
        sections
    }
}

/// Passes on each part of `whole` with the number of the first of `bottoms` that it is over. What
/// is under them all has the number after the last.
fn cut(
    whole: Trapezoid,
    bottoms: impl Iterator<Item = Edge>,
    mut part: impl FnMut(usize, Trapezoid),
) {
    let (mut rest, mut count): (SmallVec<[_; 2]>, _) = (smallvec![whole], 0);
    for bottom in bottoms {
        rest.iter().flat_map(|shape| shape.over(bottom)).for_each(|shape| part(count, shape));
        rest = rest.iter().flat_map(|shape| shape.under(bottom)).collect();
        count += 1;
        if rest.is_empty() {
            return;
        }
    }
    rest.into_iter().for_each(|shape| part(count, shape));
}

/// How many walls each is in front of, one behind another.
pub(super) fn overlap_depths(side: &SideSurfaces) -> SmallVec<[u8; 16]> {
    let mut depths: SmallVec<[u8; 16]> = smallvec![0; side.walls.len()];
    for (index, wall) in side.walls.iter().enumerate().rev().skip(1) {
        let later = side.walls.iter().zip(&depths).skip(index + 1).take(NEIGHBOURS);
        let behind = later.filter(|(other, _)| overlap(wall, other)).map(|(_, depth)| depth + 1);
        depths[index] = behind.max().unwrap_or(0).min(MAX_OVERLAPS);
    }
    depths
}

fn overlap(Wall { shape: a, .. }: &Wall, Wall { shape: b, .. }: &Wall) -> bool {
    let span = [a.span[0].max(b.span[0]), a.span[1].min(b.span[1])];
    let is_over =
        |top: Edge, bottom: Edge| span.iter().any(|&at| top.at(at) > bottom.at(at) + TOUCHING);
    span[0] < span[1] && is_over(a.top, b.bottom) && is_over(b.top, a.bottom)
}
