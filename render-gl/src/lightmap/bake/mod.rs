//! The light compiler. Tiles are lit one at a time and know nothing of each other, so the bytes
//! are the same on any number of threads.

mod bounce;
mod dirt;
mod gather;
mod layers;
mod samples;

use std::f32::consts::SQRT_2;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use engine_core::lit2::{Lit2, Luxel};
use glam::{Mat3A, Vec3A};
use rayon::prelude::*;

use self::bounce::Emitter;
use self::dirt::OcclusionRays;
use self::gather::Gatherer;
use self::layers::Light;
use self::samples::{SampleGrid, SamplePacket};
use super::BakeError;
use super::layout::{Layout, Tile};
use super::rig::{Lamp, Rig, Sampling};
use super::survey::{Chart, Survey};

/// The most styles on one surface.
const SLOTS: usize = 4;
/// The stored direction of light that comes from nowhere in particular.
const STRAIGHT_ON: [u8; 3] = [128, 128, 255];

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

/// The grid of luxels for each style of a tile, and whether any style had to be left out.
type Slots = (Vec<(u8, Vec<Luxel>)>, bool);

pub struct Baker<'a> {
    survey: &'a Survey,
    rig: &'a Rig,
    layout: &'a Layout,
    progress: &'a Progress,
    /// The rig's lamps, with area lights broken into points.
    lamps: Vec<Lamp>,
}

/// Lights every tile. Also gives the number of them that more than four styles reach.
pub fn bake(
    survey: &Survey,
    rig: &Rig,
    layout: &Layout,
    progress: &Progress,
) -> Result<(Lit2, usize), BakeError> {
    let lamps = rig.lamps.iter().flat_map(|lamp| lamp.points()).collect();
    let baker = Baker { survey, rig, layout, progress, lamps };
    progress.total.store(layout.luxels() * (1 + rig.bounce.count as usize), Relaxed);

    let mut emitters = Vec::new();
    for _ in 0..rig.bounce.count {
        let lit = baker.each_tile(|tile| baker.emitter(tile, &emitters))?;
        emitters = lit.into_iter().flatten().collect();
    }
    let tiles = baker.each_tile(|tile| baker.light(tile, &emitters))?;

    let (mut lit2, overflowed) = (Lit2::default(), tiles.iter().filter(|slots| slots.1).count());
    for (tile, (slots, _)) in layout.tiles.iter().zip(tiles) {
        lit2.push(tile.extents.as_u16vec2().to_array(), layout.grids[tile.chart].shift, &slots);
    }
    Ok((lit2, overflowed))
}

impl Baker<'_> {
    fn each_tile<T: Send>(&self, work: impl Fn(&Tile) -> T + Sync) -> Result<Vec<T>, BakeError> {
        let Progress { done, stopped, .. } = self.progress;
        let tiles = self.layout.tiles.par_iter().with_max_len(64).map(|tile| {
            done.fetch_add(tile.extents.element_product() as usize, Relaxed);
            if stopped.load(Relaxed) { Err(BakeError::Stopped) } else { Ok(work(tile)) }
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
        let mut gatherer = Gatherer::new(self, chart, &packets, grid.len());
        gatherer.add_lights(earlier);
        let cells = (tile.extents - 1).element_product() as f32;
        let area = grid.step * grid.step * cells / grid.len() as f32;
        Emitter::new(self, chart, &packets, &gatherer.layers, area)
    }

    fn light(&self, tile: &Tile, emitters: &[Emitter]) -> Slots {
        let (chart, luxels, packets) = self.luxels_of(tile);
        let openness = self.openness(chart, luxels, &packets);
        if self.rig.sampling.only_dirt {
            let grey = |open: &Option<f32>| [(255.0 * open.unwrap_or(1.0)) as u8; 3];
            let grid = openness.iter().map(|open| Luxel { rgb: grey(open), lux: STRAIGHT_ON });
            return (vec![(0, grid.collect())], false);
        }

        let (samples, packets) = self.supersample(chart, luxels).unwrap_or((luxels, packets));
        let mut gatherer = Gatherer::new(self, chart, &packets, samples.len());
        gatherer.add_lights(emitters);
        gatherer.add_minlight_and_negative_lights();

        let mut layers = gatherer.layers.styles;
        layers.retain(|(_, lights)| lights.iter().any(|light| light.grey >= 1.0));
        let overflowed = layers.len() > SLOTS;
        if overflowed {
            let total = |lights: &[Light]| lights.iter().map(|light| light.grey).sum::<f32>();
            layers.sort_by(|a, b| total(&b.1).total_cmp(&total(&a.1)));
            layers.truncate(SLOTS);
        }
        let mut taken = vec![false; samples.len()];
        packets.iter().flat_map(|packet| &packet.indices).for_each(|&index| taken[index] = true);
        let grid = |lights: &[Light]| {
            let filtered = openness.iter().enumerate().map(|(index, open)| {
                let open = (*open)?;
                let light = filter(self.rig.sampling, luxels, samples, index, |at| {
                    taken[at].then(|| lights[at])
                });
                Some(Light { rgb: light.rgb * open, ..light })
            });
            self.encode(chart.axes.to_lux(), &Vec::from_iter(filtered))
        };
        (layers.iter().map(|(style, lights)| (*style, grid(lights))).collect(), overflowed)
    }

    /// The share of light that dirt leaves at each luxel that shows. It changes slowly, so it is
    /// not supersampled.
    fn openness(
        &self,
        chart: &Chart,
        luxels: SampleGrid,
        packets: &[SamplePacket],
    ) -> Vec<Option<f32>> {
        let rays = self.rig.dirt.map(|dirt| OcclusionRays::new(dirt, chart.axes.normal));
        let mut openness = vec![None; luxels.len()];
        for SamplePacket { indices, points } in packets {
            let open = rays.as_ref().map(|rays| rays.openness(&self.survey.tracer, points));
            for (ray, &index) in indices.iter().enumerate() {
                openness[index] = Some(open.as_ref().map_or(1.0, |open| open[ray]));
            }
        }
        openness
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

    /// Luxels that do not show take the mean of those that do, for whatever strays onto them.
    fn encode(&self, to_lux: Mat3A, lights: &[Option<Light>]) -> Vec<Luxel> {
        let shown = || lights.iter().flatten();
        let rgb = shown().map(|light| light.rgb).sum::<Vec3A>() / shown().count().max(1) as f32;
        let bytes = |vector: Vec3A| vector.as_u8vec3().to_array();
        let luxel = |light: Light| {
            let mut rgb = light.rgb * self.rig.range;
            if self.rig.sampling.gamma != 1.0 {
                rgb = 255.0 * (rgb / 255.0).powf(self.rig.sampling.gamma.recip());
            }
            let lux = (to_lux * light.direction).try_normalize();
            // Rounding must not cost a whole step when the result is truncated.
            let rgb = rgb * (255.0 / rgb.max_element()).min(1.0) + 1e-3;
            Luxel {
                rgb: bytes(rgb),
                lux: lux.map_or(STRAIGHT_ON, |unit| bytes(128.0 * (unit + 1.0))),
            }
        };
        let spare = luxel(Light { rgb, ..Light::default() });
        lights.iter().map(|light| light.map_or(spare, luxel)).collect()
    }
}

/// One luxel: the mean of its samples, after each has been blurred with its neighbours.
fn filter(
    Sampling { extra, soft, .. }: Sampling,
    luxels: SampleGrid,
    samples: SampleGrid,
    index: usize,
    sample: impl Fn(usize) -> Option<Light>,
) -> Light {
    let (left, top) = (index as u32 % luxels.size.x * extra, index as u32 / luxels.size.x * extra);
    let width = extra + 2 * soft;
    // How many of the luxel's samples a tap is within the blur of.
    let weight = |tap: u32| (tap + 1).min(width - tap).min(extra).min(2 * soft + 1) as f32;
    let (mut sum, mut total) = (Light::default(), 0.0);
    for y in 0..width {
        for x in 0..width {
            if let Some(light) = sample(((top + y) * samples.size.x + left + x) as usize) {
                let weight = weight(x) * weight(y);
                sum.rgb += light.rgb.max(Vec3A::ZERO) * weight;
                sum.direction += light.direction * weight;
                total += weight;
            }
        }
    }
    Light { rgb: sum.rgb / total.max(1.0), ..sum }
}
