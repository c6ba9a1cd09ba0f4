//! The automatic rig's light on a tile: its sector light, shaped by the sun and the soft light.

use glam::Vec3A;

use super::ambient::{Ambient, AmbientBaker, Reading, sun_strength};
use super::exposure::{Exposure, Response};
use super::gather::Gatherer;
use super::samples::Sampled;
use super::{BakeError, Baker};
use crate::lightmap::blocker::Kinds;
use crate::lightmap::rig::{Daylight, Dirt};
use crate::lightmap::sight::Observers;
use crate::lightmap::survey::{Chart, luminance};

/// The light that leaves a texture as it is, at the usual `_range`.
pub const NEUTRAL: f32 = 256.0;
/// Soft light darkens corners too, so dirt is weakened by this.
const DIRT: f32 = 0.6;

/// The soft light on a tile, and its exposure.
pub struct SoftLight {
    light: Sampled<Vec3A>,
    gain: Sampled<Vec3A>,
    direction: Vec3A,
}

impl Baker<'_> {
    /// Measures the soft light of every tile, and exposes it.
    pub(super) fn soft_light(&self, daylight: Daylight) -> Result<Vec<SoftLight>, BakeError> {
        let (charts, tiles) = (&self.survey.charts, &self.layout.tiles);
        let baker = AmbientBaker::new(self.survey, daylight, self.rig.bounce.scale);
        let spacing = |chart: usize| self.layout.grids[chart].spacing();
        let ambients = self
            .each_tile(|_, tile| baker.measure(&charts[tile.chart], tile, spacing(tile.chart)))?;

        let mut exposures = <[Exposure; 3]>::default();
        for (tile, Ambient { readings, .. }) in tiles.iter().zip(&ambients) {
            let area = (tile.extents - 1).element_product() as f32 * spacing(tile.chart).powi(2);
            for (exposure, share) in exposures.iter_mut().zip(facing(&charts[tile.chart])) {
                let weight = area * share / readings.len() as f32;
                readings.iter().for_each(|it| exposure.add(it.point, it.light, weight));
            }
        }
        let exposed = tiles.iter().zip(ambients).map(|(tile, Ambient { light, readings })| {
            let (chart, mut gain) = (&charts[tile.chart], Sampled::new(light.grid));
            for Reading { index, point, .. } in readings {
                let parts = exposures.iter().zip(facing(chart)).filter(|(_, share)| *share > 0.0);
                let part =
                    |(exposure, share): (&Exposure, f32)| Some(exposure.gain(point)? * share);
                gain.values[index] = parts.map(part).sum();
            }
            SoftLight { light, gain, direction: baker.direction(chart.axes.normal) }
        });
        Ok(exposed.collect())
    }
}

/// How much a chart counts as a floor, a wall and a ceiling. Each is exposed by itself, or a view
/// of walls alone would be darker than the mapper made it.
fn facing(chart: &Chart) -> [f32; 3] {
    let up = chart.axes.normal.z;
    [up.max(0.0), 1.0 - up.abs(), (-up).max(0.0)]
}

impl Gatherer<'_> {
    /// Adds the chart's sector light. A draft has no `soft` light, and takes it to be even.
    pub fn add_daylight(&mut self, Daylight { sun, dome, .. }: Daylight, soft: Option<&SoftLight>) {
        let (chart, grid, tracer) = (self.chart, self.grid, &self.baker.survey.tracer);
        let openness = self.openness(self.daylight_dirt(chart));
        let strength = sun_strength(&sun, chart);
        let is_backlit = chart.axes.normal.dot(sun.towards) < 0.0;
        let kinds = if is_backlit { Kinds::all() - Kinds::HOLED } else { Kinds::all() };
        let even_gain = (dome.intensity + 0.4 * sun.intensity * f32::from(chart.outdoors)).recip();
        let direction = soft.map_or(chart.axes.normal, |soft| soft.direction);
        let (level, response) =
            (NEUTRAL * chart.brightness, Response::of(chart, self.baker.survey));

        let layer = self.layers.of(0);
        for (packet, _) in &self.packets {
            let sunny = (strength > 0.0).then(|| {
                Observers::new(tracer, &packet.points, kinds).see_sky(sun.towards, chart.outdoors)
            });
            for (ray, &index) in packet.indices.iter().enumerate() {
                let measured = soft.and_then(|it| {
                    it.light.at(grid.place(index)).zip(it.gain.at(grid.place(index)))
                });
                let (ambient, gain) =
                    measured.unwrap_or((dome.colour * dome.intensity, Vec3A::splat(even_gain)));
                let open = openness.at(index);
                let direct =
                    strength * sunny.as_ref().map_or(0.0, |it| it[ray]) * open.midpoint(1.0);
                let exposed = (ambient * open + sun.colour * direct) * gain;
                let light = response.to(exposed, ambient.max_element() / dome.intensity) * level;
                let towards =
                    (direction * dome.intensity + sun.towards * 2.0 * direct).normalize_or_zero();
                layer[index].add_colour(light, towards);
            }
        }
    }

    fn daylight_dirt(&self, chart: &Chart) -> Option<Dirt> {
        let (dirt, albedo) =
            (self.baker.rig.dirt, self.baker.survey.materials[&chart.texture].albedo);
        // Snow and cloud light up their own corners, and foliage stands in the ground on purpose.
        let share = (1.0 - 0.8 * luminance(albedo).powi(2)) * if chart.is_thin { 0.3 } else { 1.0 };
        dirt.is_on.then_some(Dirt { scale: dirt.shape.scale * share * DIRT, ..dirt.shape })
    }
}
