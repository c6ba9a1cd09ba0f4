//! A rough lightmap, made in a moment: new light near one place, and the old light elsewhere.

use std::time::{Duration, Instant};

use engine_core::lit2::{Lit2, Luxel};
use glam::Vec3A;
use rayon::prelude::*;

use super::encode::STRAIGHT_ON;
use super::{Baker, Progress, Slots, assemble};
use crate::geometry::Bounds;
use crate::lightmap::layout::{Layout, Tile};
use crate::lightmap::{Lightmap, Rig, Survey};

/// The clock is looked at after each this many tiles.
const BATCH: usize = 64;

/// Lights tiles from `centre` outwards for as long as there is `time`. The others keep their light
/// in `old`, or else have their sector light.
pub fn draft(
    survey: &Survey,
    rig: &Rig,
    layout: &Layout,
    old: Option<&Lightmap>,
    centre: Vec3A,
    time: Duration,
) -> Lit2 {
    let (deadline, progress, mut rig) = (Instant::now() + time, Progress::default(), rig.clone());
    (rig.sampling.extra, rig.sampling.soft) = (1, 0);
    let baker = Baker::new(survey, &rig, layout, &progress, true);

    let distance = |tile: &Tile| {
        let corners = [tile.first, tile.first + tile.extents.as_ivec2() - 1];
        let (axes, spacing) = (survey.charts[tile.chart].axes, layout.grids[tile.chart].spacing());
        Bounds::around(corners.map(|it| axes.point(it.as_vec2() * spacing))).distance_to(centre)
            as u32
    };
    let mut order = Vec::from_iter(0..layout.tiles.len());
    order.sort_by_cached_key(|&index| distance(&layout.tiles[index]));
    let mut lit = vec![None; order.len()];
    for batch in order.chunks(BATCH) {
        let light = |&index: &usize| (index, baker.light(&layout.tiles[index], &[], None).0);
        Vec::from_par_iter(batch.par_iter().map(light))
            .into_iter()
            .for_each(|(index, slots)| lit[index] = Some(slots));
        if Instant::now() >= deadline {
            break;
        }
    }
    let kept = |tile: &Tile| old.and_then(|old| same_tile_of(old, survey, layout, tile));
    let tiles = lit.into_iter().zip(&layout.tiles);
    assemble(
        layout,
        tiles.map(|(lit, tile)| {
            lit.or_else(|| kept(tile)).unwrap_or_else(|| sector_light(survey, tile))
        }),
    )
}

/// The light that an older lightmap has for a tile, if that has not changed its shape.
fn same_tile_of(old: &Lightmap, survey: &Survey, layout: &Layout, tile: &Tile) -> Option<Slots> {
    let owner = survey.charts[tile.chart].owner;
    let chart = old.survey.first_charts.get(&owner)? + tile.chart - survey.first_charts[&owner];
    let grid =
        old.layout.grids.get(chart).filter(|grid| grid.shift == layout.grids[tile.chart].shift)?;
    let is_same = |other: &Tile| (other.first, other.extents) == (tile.first, tile.extents);
    let number =
        grid.tiles.start + old.layout.tiles[grid.tiles.clone()].iter().position(is_same)?;
    let slots = old.lit2.surfaces()[number].slots();
    Some(slots.map(|(style, points)| (style, old.lit2.points()[points].to_vec())).collect())
}

fn sector_light(survey: &Survey, tile: &Tile) -> Slots {
    let rgb = [(128.0 * survey.charts[tile.chart].brightness) as u8; 3];
    vec![(0, vec![Luxel { rgb, lux: STRAIGHT_ON }; tile.extents.element_product() as usize])]
}
