//! Cutting charts into the surfaces of a lit2.
//!
//! A chart's luxels lie on one grid, which is cut into square tiles. A tile that nothing covers
//! is left out, and the others shrink to fit. Neighbouring tiles share their border luxels.

use std::ops::Range;

use engine_core::lit2::{Lit2, MAX_SHIFT};
use glam::{IVec2, UVec2, Vec2};
use rayon::prelude::*;

use super::error::{BakeError, MAX_LUXELS, Stale};
use super::polygon;
use super::rig::Scales;
use super::survey::{Chart, Survey};

/// The gaps between luxels along a whole tile.
pub const TILE_CELLS: i32 = 31;
/// A luxel spans 16 units, unless something says otherwise.
pub const DEFAULT_SHIFT: u8 = 4;
/// The default scale is coarsened until a map has no more luxels than this.
pub const LUXEL_BUDGET: usize = 4_000_000;

/// One surface of a lit2.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub chart: usize,
    /// Its column and row among its chart's tiles.
    pub cell: UVec2,
    /// The coordinates of its first luxel, in luxels.
    pub first: IVec2,
    pub extents: UVec2,
}

/// The tiles of one chart.
#[derive(Clone, Debug)]
pub struct Grid {
    pub shift: u8,
    /// The coordinates, in luxels, at which the first column and row of tiles start.
    pub origin: IVec2,
    /// How many gaps between luxels it has each way.
    pub size: UVec2,
    /// Those that are present, row by row.
    pub tiles: Range<usize>,
}

impl Grid {
    /// The map units from one luxel to the next.
    pub fn spacing(&self) -> f32 {
        f32::from(1_u16 << self.shift)
    }

    /// Its columns and rows of tiles.
    pub fn cells(&self) -> UVec2 {
        self.size.map(|gaps| gaps.div_ceil(TILE_CELLS as u32))
    }
}

/// A grid for each chart of a survey.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub grids: Vec<Grid>,
    pub tiles: Vec<Tile>,
}

impl Layout {
    /// Lays out a survey to be baked. Also gives the shift of the charts that set none.
    pub fn plan(survey: &Survey, scales: &Scales) -> Result<(Self, u8), BakeError> {
        let charts = &survey.charts;
        let requested = Vec::from_iter(charts.iter().map(|chart| scales.shift_of(chart)));
        let mut default = DEFAULT_SHIFT;
        loop {
            let shifts = Vec::from_iter(requested.iter().map(|shift| shift.unwrap_or(default)));
            let fewest: usize =
                charts.iter().zip(&shifts).map(|(chart, &shift)| fewest_luxels(chart, shift)).sum();
            let can_coarsen = default < MAX_SHIFT && requested.contains(&None);
            let limit = if can_coarsen { LUXEL_BUDGET } else { MAX_LUXELS };
            let layout = (fewest <= limit).then(|| Self::with_shifts(charts, &shifts));
            match layout.as_ref().map_or(fewest, Self::luxels) {
                luxels if luxels > limit && !can_coarsen => {
                    return Err(BakeError::TooFine { luxels });
                }
                luxels if luxels > limit => default += 1,
                _ => return Ok((layout.unwrap_or_default(), default)),
            }
        }
    }

    /// The layout that `lit2` was baked in, if it is a lightmap of this survey.
    pub fn recover(survey: &Survey, lit2: &Lit2) -> Result<Self, Stale> {
        let (mut layout, surfaces) = (Self::default(), lit2.surfaces());
        let miscounted = Stale::SurfaceCount(surfaces.len());
        for chart in &survey.charts {
            let first = layout.tiles.len();
            let shift = surfaces.get(first).ok_or(miscounted)?.shift;
            if fewest_luxels(chart, shift) > MAX_LUXELS {
                return Err(Stale::Extents(first));
            }
            layout.push(cut(chart, shift));
            for (number, tile) in layout.tiles.iter().enumerate().skip(first) {
                let surface = surfaces.get(number).ok_or(miscounted)?;
                if surface.extents.map(u32::from) != tile.extents.to_array()
                    || surface.shift != shift
                {
                    return Err(Stale::Extents(number));
                }
            }
        }
        if layout.tiles.len() == surfaces.len() { Ok(layout) } else { Err(miscounted) }
    }

    pub fn luxels(&self) -> usize {
        self.tiles.iter().map(|tile| tile.extents.element_product() as usize).sum()
    }

    /// The tile of a chart that holds a place, and where in it the place is, in luxels.
    pub fn locate(&self, chart: usize, place: Vec2) -> Option<(usize, Vec2)> {
        let grid = &self.grids[chart];
        let luxel = place / grid.spacing();
        let cell =
            ((luxel - grid.origin.as_vec2()) / TILE_CELLS as f32).as_uvec2().min(grid.cells() - 1);
        let key = |cell: UVec2| [cell.y, cell.x];
        let found =
            self.tiles[grid.tiles.clone()].binary_search_by_key(&key(cell), |tile| key(tile.cell));
        let number = grid.tiles.start + found.ok()?;
        let Tile { first, extents, .. } = self.tiles[number];
        Some((number, (luxel - first.as_vec2()).clamp(Vec2::ZERO, (extents - 1).as_vec2())))
    }

    fn with_shifts(charts: &[Chart], shifts: &[u8]) -> Self {
        let cuts: Vec<_> =
            charts.par_iter().zip(shifts).map(|(chart, &shift)| cut(chart, shift)).collect();
        let mut layout = Self::default();
        cuts.into_iter().for_each(|cut| layout.push(cut));
        layout
    }

    fn push(&mut self, (grid, tiles): (Grid, Vec<Tile>)) {
        let (chart, first) = (self.grids.len(), self.tiles.len());
        self.tiles.extend(tiles.into_iter().map(|tile| Tile { chart, ..tile }));
        self.grids.push(Grid { tiles: first..self.tiles.len(), ..grid });
    }
}

fn fewest_luxels(chart: &Chart, shift: u8) -> usize {
    chart.area() as usize >> (2 * shift)
}

fn cut(chart: &Chart, shift: u8) -> (Grid, Vec<Tile>) {
    let spacing = f32::from(1_u16 << shift);
    let enclosing = |[low, high]: [Vec2; 2]| {
        // A hair over a whole luxel is rounding, and not worth another row.
        let first = (low / spacing + 1e-3).floor().as_ivec2();
        [first, (high / spacing - 1e-3).ceil().as_ivec2().max(first + 1)]
    };
    let [origin, last] = enclosing(chart.bounds());
    let grid = Grid { shift, origin, size: (last - origin).as_uvec2(), tiles: 0..0 };
    let (cells, start, span) =
        (grid.cells(), origin.as_vec2() * spacing, TILE_CELLS as f32 * spacing);

    let strips = |polygon: &polygon::Polygon, axis: usize| {
        let [low, high] = polygon.bounds().map(|corner| (corner[axis] - start[axis]) / span);
        let (polygon, first) = (polygon.clone(), (low as u32).min(cells[axis] - 1));
        (first..(high.ceil() as u32).clamp(first + 1, cells[axis])).map(move |strip| {
            let edge = start[axis] + strip as f32 * span;
            (strip, polygon.between(Vec2::AXES[axis], edge, edge + span))
        })
    };
    let mut covered = std::collections::BTreeMap::<[u32; 2], [Vec2; 2]>::new();
    for (row, strip) in chart.polygons.iter().flat_map(|polygon| strips(polygon, 1)) {
        for (column, piece) in strips(&strip, 0).filter(|(_, piece)| !piece.corners().is_empty()) {
            let bounds = covered.entry([row, column]).or_insert(piece.bounds());
            *bounds = polygon::bounds(bounds.iter().chain(piece.corners()).copied());
        }
    }
    if covered.is_empty() {
        covered.insert([0, 0], chart.bounds());
    }
    let tiles = covered.into_iter().map(|([row, column], bounds)| {
        let cell = UVec2::new(column, row);
        let corner = origin + cell.as_ivec2() * TILE_CELLS;
        let [first, last] = enclosing(bounds).map(|at| at.clamp(corner, corner + TILE_CELLS));
        Tile { chart: 0, cell, first, extents: (last - first + 1).as_uvec2() }
    });
    (grid, tiles.collect())
}
