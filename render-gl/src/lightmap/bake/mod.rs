//! The light compiler. Within each pass, tiles are lit one at a time and know nothing of each
//! other, so the bytes are the same on any number of threads.

mod ambient;
mod bounce;
mod daylight;
mod dirt;
mod draft;
mod encode;
mod exposure;
mod gather;
mod layers;
mod samples;

use std::f32::consts::SQRT_2;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use engine_core::lit2::{Lit2, Luxel};
use rayon::prelude::*;

use self::bounce::Emitter;
use self::daylight::SoftLight;
use self::dirt::OcclusionRays;
pub use self::draft::draft;
pub use self::encode::is_marked_automatic;
use self::encode::{AUTOMATIC_MARK, STRAIGHT_ON, encode, filter};
pub use self::exposure::BRIGHTEST;
use self::gather::Gatherer;
use self::layers::Light;
use self::samples::{SampleGrid, SamplePacket, Sampled};
use super::BakeError;
use super::layout::{Layout, Tile};
use super::rig::{Lamp, Rig, Sampling, Sun};
use super::survey::{Chart, Survey};

/// The most styles on one surface.
const SLOTS: usize = 4;

/// How far a bake has got. Other threads may watch it, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    stopped: AtomicBool,
}

impl Progress {
    /// The share that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64
    }

    /// Makes the bake end soon, with [`BakeError::Stopped`].
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }
}

/// The grid of luxels for each style of a tile.
type Slots = Vec<(u8, Vec<Luxel>)>;

pub struct Baker<'a> {
    survey: &'a Survey,
    rig: &'a Rig,
    layout: &'a Layout,
    progress: &'a Progress,
    /// The points that each of the rig's area lights is broken into.
    area_lights: Vec<Vec<Lamp>>,
    /// The suns that its discs and domes are broken into.
    suns: Vec<Sun>,
    needs_dirt: bool,
    /// For each lamp with a number, whether it has lit anything.
    are_lamps_seen: Vec<AtomicBool>,
}

/// Lights every tile. Also gives warnings for the mapper.
pub fn bake(
    survey: &Survey,
    rig: &Rig,
    layout: &Layout,
    progress: &Progress,
) -> Result<(Lit2, Vec<String>), BakeError> {
    let baker = Baker::new(survey, rig, layout, progress, false);
    let daylight = rig.daylight.filter(|_| !rig.sampling.only_dirt);
    let passes = 1 + rig.bounce.count as usize + usize::from(daylight.is_some());
    progress.total.store(layout.luxels() * passes, Relaxed);

    let soft = daylight.map(|daylight| baker.soft_light(daylight)).transpose()?.unwrap_or_default();
    let mut emitters = Vec::new();
    for _ in 0..rig.bounce.count {
        let lit = baker.each_tile(|_, tile| baker.emitter(tile, &emitters))?;
        emitters = lit.into_iter().flatten().collect();
    }
    let mut tiles = baker.each_tile(|index, tile| baker.light(tile, &emitters, soft.get(index)))?;
    let first = tiles.iter_mut().flat_map(|(slots, _)| slots).flat_map(|(_, grid)| grid).next();
    if let Some(luxel) = first.filter(|_| rig.is_automatic()) {
        luxel.lux = AUTOMATIC_MARK;
    }

    let lamps = rig.lamp_places.iter().zip(&baker.are_lamps_seen);
    let buried = lamps.filter(|(_, is_seen)| !is_seen.load(Relaxed) && !rig.sampling.only_dirt);
    let mut warnings = Vec::from_iter(buried.map(|(place, _)| {
        format!("{place}: this lamp lights nothing: it is buried, outside the map, or too weak")
    }));
    let overflowed = tiles.iter().filter(|(_, overflowed)| *overflowed).count();
    warnings.extend((overflowed > 0).then(|| {
        format!(
            "more than four light styles reach {overflowed} surfaces, which keep the brightest four"
        )
    }));
    Ok((assemble(layout, tiles.into_iter().map(|(slots, _)| slots)), warnings))
}

fn assemble(layout: &Layout, tiles: impl Iterator<Item = Slots>) -> Lit2 {
    let mut lit2 = Lit2::default();
    for (tile, slots) in layout.tiles.iter().zip(tiles) {
        lit2.push(tile.extents.as_u16vec2().to_array(), layout.grids[tile.chart].shift, &slots);
    }
    lit2
}

impl<'a> Baker<'a> {
    fn new(
        survey: &'a Survey,
        rig: &'a Rig,
        layout: &'a Layout,
        progress: &'a Progress,
        is_draft: bool,
    ) -> Self {
        let points = |lamp: &Lamp| {
            let has_area = !is_draft && lamp.points().nth(1).is_some();
            if has_area { lamp.points().collect() } else { Vec::new() }
        };
        let suns = Vec::from_iter(rig.sky.iter().flat_map(|light| light.suns(is_draft)));
        let mut dirts = rig.lamps.iter().map(|it| it.dirt).chain(suns.iter().map(|it| it.dirt));
        Self {
            survey,
            rig,
            layout,
            progress,
            area_lights: rig.lamps.iter().map(points).collect(),
            needs_dirt: rig.dirt.is_on
                || rig.minlight_dirt.is_some()
                || dirts.any(|it| it.is_some()),
            suns,
            are_lamps_seen: rig.lamp_places.iter().map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// The point lights that stand for one of the rig's lamps.
    fn points_of(&self, lamp: usize) -> &[Lamp] {
        match &self.area_lights[lamp][..] {
            [] => &self.rig.lamps[lamp..=lamp],
            points => points,
        }
    }

    fn each_tile<T: Send>(
        &self,
        work: impl Fn(usize, &Tile) -> T + Sync,
    ) -> Result<Vec<T>, BakeError> {
        let Progress { done, stopped, .. } = self.progress;
        let tiles =
            self.layout.tiles.par_iter().enumerate().with_max_len(64).map(|(index, tile)| {
                done.fetch_add(tile.extents.element_product() as usize, Relaxed);
                if stopped.load(Relaxed) { Err(BakeError::Stopped) } else { Ok(work(index, tile)) }
            });
        tiles.collect()
    }

    /// A tile's chart, its luxels, and those of them that show.
    fn luxels_of(&self, tile: &Tile) -> (&Chart, SampleGrid, Vec<SamplePacket>) {
        let (chart, step) =
            (&self.survey.charts[tile.chart], self.layout.grids[tile.chart].spacing());
        let grid = SampleGrid { first: tile.first.as_vec2() * step, step, size: tile.extents };
        (chart, grid, samples::find(&self.survey.tracer, chart, grid, SQRT_2 * step))
    }

    fn emitter(&self, tile: &Tile, earlier: &[Emitter]) -> Option<Emitter> {
        let (chart, grid, packets) = self.luxels_of(tile);
        let mut gatherer = Gatherer::new(self, chart, grid, &packets, None);
        gatherer.add_lights(earlier);
        let cells = (tile.extents - 1).element_product() as f32;
        let area = grid.step * grid.step * cells / grid.len() as f32;
        Emitter::new(self, chart, &packets, &gatherer.layers, area)
    }

    /// Also says whether any style had to be left out.
    fn light(&self, tile: &Tile, emitters: &[Emitter], soft: Option<&SoftLight>) -> (Slots, bool) {
        let (chart, luxels, packets) = self.luxels_of(tile);
        let closeness = self.closeness(chart, luxels, &packets);
        if self.rig.sampling.only_dirt {
            let openness =
                closeness.values.iter().map(|it| self.rig.dirt.shape.openness(it.unwrap_or(0.0)));
            let grid =
                openness.map(|open| Luxel { rgb: [(255.0 * open) as u8; 3], lux: STRAIGHT_ON });
            return (vec![(0, grid.collect())], false);
        }

        let (samples, packets) = self.supersample(chart, luxels).unwrap_or((luxels, packets));
        let mut gatherer =
            Gatherer::new(self, chart, samples, &packets, self.needs_dirt.then_some(&closeness));
        self.rig.daylight.inspect(|&daylight| gatherer.add_daylight(daylight, soft));
        self.rig.shining.get(&chart.texture).inspect(|&&style| gatherer.add_shine(style));
        gatherer.add_lights(emitters);
        gatherer.add_minlight_and_negative_lights();

        let mut layers = gatherer.layers.styles;
        layers
            .retain(|(_, lights)| lights.iter().any(|it| it.grey.max(it.rgb.max_element()) >= 1.0));
        let overflowed = layers.len() > SLOTS;
        if overflowed {
            let total = |lights: &[Light]| lights.iter().map(|light| light.grey).sum::<f32>();
            layers.sort_by(|a, b| total(&b.1).total_cmp(&total(&a.1)));
            layers.truncate(SLOTS);
        }
        let mut taken = vec![false; samples.len()];
        packets.iter().flat_map(|packet| &packet.indices).for_each(|&index| taken[index] = true);
        let grid = |lights: &[Light]| {
            let filtered = closeness.values.iter().enumerate().map(|(index, shows)| {
                shows.map(|_| {
                    filter(self.rig.sampling, luxels, samples, index, |at| {
                        taken[at].then(|| lights[at])
                    })
                })
            });
            encode(self.rig, chart.axes.to_lux(), &Vec::from_iter(filtered))
        };
        (layers.iter().map(|(style, lights)| (*style, grid(lights))).collect(), overflowed)
    }

    /// How close walls are to each luxel that shows. It changes slowly, so it is not supersampled.
    fn closeness(
        &self,
        chart: &Chart,
        luxels: SampleGrid,
        packets: &[SamplePacket],
    ) -> Sampled<f32> {
        let rays =
            self.needs_dirt.then(|| OcclusionRays::new(self.rig.dirt.depth, chart.axes.normal));
        let mut closeness = Sampled::new(luxels);
        for SamplePacket { indices, points } in packets {
            let means = rays.as_ref().map(|rays| rays.closeness(&self.survey.tracer, points));
            for (ray, &index) in indices.iter().enumerate() {
                closeness.values[index] = Some(means.as_ref().map_or(0.0, |means| means[ray]));
            }
        }
        closeness
    }

    /// The finer grid that `-extra` and `-soft` ask for. It reaches past the tile as far as
    /// the blur does, so that neighbouring tiles blur alike.
    fn supersample(
        &self,
        chart: &Chart,
        luxels: SampleGrid,
    ) -> Option<(SampleGrid, Vec<SamplePacket>)> {
        let Sampling { extra, soft, .. } = self.rig.sampling;
        let step = luxels.step / extra as f32;
        let margin = step * (soft as f32 + (extra - 1) as f32 / 2.0);
        let grid =
            SampleGrid { first: luxels.first - margin, step, size: luxels.size * extra + 2 * soft };
        let reach = SQRT_2 * (luxels.step + margin);
        (margin > 0.0).then(|| (grid, samples::find(&self.survey.tracer, chart, grid, reach)))
    }
}
