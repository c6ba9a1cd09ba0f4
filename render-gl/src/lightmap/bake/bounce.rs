//! Light that surfaces throw back. Each tile shines from its middle as one lamp.

use glam::Vec3A;

use super::Baker;
use super::layers::Layers;
use super::samples::SamplePacket;
use crate::geometry::Bounds;
use crate::lightmap::survey::Chart;

const GREY: Vec3A = Vec3A::splat(127.0 / 255.0);
/// Nothing is lit as if it were nearer to an emitter than this many units.
const NEAREST: f32 = 128.0;

pub struct Emitter {
    pub position: Vec3A,
    pub normal: Vec3A,
    pub colour: Vec3A,
    /// Its light at a distance of one unit.
    power: f32,
    /// The least square of the distance. A large tile is no point to whatever is close by.
    spread: f32,
}

impl Emitter {
    /// Less light than this is not worth a ray.
    pub const GATE: f32 = 0.1;

    /// What a tile gives back of its steady light. Each of its samples stands for `area`.
    pub fn new(
        baker: &Baker,
        chart: &Chart,
        packets: &[SamplePacket],
        layers: &Layers,
        area: f32,
    ) -> Option<Self> {
        let (_, lights) = layers.styles.iter().find(|(style, _)| *style == 0)?;
        let samples =
            || packets.iter().flat_map(|packet| packet.indices.iter().zip(&packet.points));
        let count = samples().count() as f32;
        let mean = samples().map(|(&index, _)| lights[index].rgb).sum::<Vec3A>() / count;
        let middle = samples().map(|(_, point)| point).sum::<Vec3A>() / count;
        let points = samples().map(|(_, &point)| point);
        let position = points
            .min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)))?;

        let (bounce, area) = (baker.rig.bounce, (area * count).min(chart.area()));
        let albedo = GREY.lerp(baker.survey.materials[&chart.texture].albedo, bounce.colour_scale);
        let light = mean * albedo * area * 0.5 * bounce.scale;
        let (power, spread) = (light.max_element(), (area / 2.0).max(NEAREST * NEAREST));
        let emitter =
            Self { position, normal: chart.axes.normal, colour: light / power, power, spread };
        (emitter.strength(0.0) > Self::GATE).then_some(emitter)
    }

    pub fn strength(&self, distance: f32) -> f32 {
        self.power / (distance * distance).max(self.spread)
    }

    /// Whether any of `bounds` is in front of it.
    pub fn faces(&self, bounds: Bounds) -> bool {
        let foremost = Vec3A::select(self.normal.cmpgt(Vec3A::ZERO), bounds.high, bounds.low);
        self.normal.dot(foremost - self.position) > 0.0
    }
}
