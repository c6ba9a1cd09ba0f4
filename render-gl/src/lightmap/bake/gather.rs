//! Adding up the light at a tile's samples.

use glam::Vec3A;

use super::Baker;
use super::bounce::Emitter;
use super::layers::{Layers, Light};
use super::samples::SamplePacket;
use crate::geometry::Bounds;
use crate::lightmap::rays::{Hit, Rays};
use crate::lightmap::rig::{AUTOMATIC_AMBIENT, Falloff, Lamp, Sun, Tinted};
use crate::lightmap::survey::Chart;

/// The lighting of one tile.
pub struct Gatherer<'a> {
    baker: &'a Baker<'a>,
    chart: &'a Chart,
    packets: Vec<(&'a SamplePacket, Rays)>,
    bounds: Bounds,
    pub layers: Layers,
}

impl<'a> Gatherer<'a> {
    pub fn new(
        baker: &'a Baker,
        chart: &'a Chart,
        packets: &'a [SamplePacket],
        samples: usize,
    ) -> Self {
        let packets =
            Vec::from_iter(packets.iter().map(|packet| (packet, Rays::new(&packet.points))));
        let bounds = packets.iter().fold(Bounds::EMPTY, |all, (_, rays)| all.with(rays.start()));
        Self { baker, chart, packets, bounds, layers: Layers::new(samples) }
    }

    /// Adds all the light that comes from somewhere, and so can bounce.
    pub fn add_lights(&mut self, emitters: &[Emitter]) {
        let Baker { lamps, rig, .. } = self.baker;
        let adds = |lamp: &&Lamp| lamp.intensity > 0.0 && lamp.falloff != Falloff::LocalMinimum;
        lamps.iter().filter(adds).for_each(|lamp| self.add_lamp(lamp));
        rig.sky.iter().filter(|_| self.baker.survey.has_sky).for_each(|sun| self.add_sun(sun));
        emitters.iter().for_each(|emitter| self.add_emitter(emitter));
    }

    /// Raises the dark places, and then applies the lamps that take light away.
    pub fn add_minlight_and_negative_lights(&mut self) {
        let Baker { lamps, rig, .. } = self.baker;
        let (least, by_adding) = match rig.automatic {
            true => (self.ambient(), true),
            false => (rig.minlight, rig.sampling.add_minlight),
        };
        if least.intensity > 0.0 {
            self.layers.of(0).iter_mut().for_each(|light| light.raise_to(least, by_adding));
        }
        for lamp in lamps.iter().filter(|lamp| lamp.falloff == Falloff::LocalMinimum) {
            let least = Tinted { intensity: lamp.intensity, colour: lamp.colour };
            self.each_in_sight(
                lamp.position,
                lamp.style,
                |_| true,
                |light, _, _| light.raise_to(least, by_adding),
            );
        }
        let takes = |lamp: &&Lamp| lamp.intensity < 0.0 && lamp.falloff != Falloff::LocalMinimum;
        lamps.iter().filter(takes).for_each(|lamp| self.add_lamp(lamp));
    }

    /// The automatic rig's share of the sector light: a little blue where there is a sun to warm
    /// it, and a little more from above than from below.
    fn ambient(&self) -> Tinted {
        let (intensity, colour) = match self.baker.survey.has_sky {
            true => (AUTOMATIC_AMBIENT, Vec3A::new(0.95, 0.97, 1.04)),
            false => (280.0, Vec3A::ONE),
        };
        let slant = 0.96 + 0.04 * self.chart.axes.normal.z;
        Tinted { intensity: intensity * slant * self.chart.brightness, colour }
    }

    fn faces(&self, point: Vec3A) -> bool {
        let axes = &self.chart.axes;
        axes.normal.dot(point - axes.point(axes.place(point))) >= 0.0
    }

    fn add_lamp(&mut self, lamp: &Lamp) {
        let (normal, gate) = (self.chart.axes.normal, self.baker.rig.sampling.gate);
        if !self.faces(lamp.position) {
            return;
        }
        let reaches = |distance| lamp.strength(distance).abs() > gate;
        self.each_in_sight(lamp.position, lamp.style, reaches, |light, towards, distance| {
            let slant = 1.0 - lamp.angle_scale + lamp.angle_scale * normal.dot(towards).max(0.0);
            light.add(lamp.strength(distance) * slant * lamp.cone(-towards), lamp.colour, towards);
        });
    }

    fn add_emitter(&mut self, emitter: &Emitter) {
        let normal = self.chart.axes.normal;
        if !self.faces(emitter.position - emitter.normal) || !emitter.faces(self.bounds) {
            return;
        }
        let reaches = |distance| emitter.strength(distance) > Emitter::GATE;
        self.each_in_sight(emitter.position, 0, reaches, |light, towards, distance| {
            let slant = normal.dot(towards).max(0.0) * emitter.normal.dot(-towards).max(0.0);
            light.add(emitter.strength(distance) * slant, emitter.colour, towards);
        });
    }

    /// Gives `add` the light, the direction and the distance of each sample that sees `source`.
    fn each_in_sight(
        &mut self,
        source: Vec3A,
        style: u8,
        reaches: impl Fn(f32) -> bool,
        add: impl Fn(&mut Light, Vec3A, f32),
    ) {
        if !reaches(self.bounds.distance_to(source)) {
            return;
        }
        let mut last_blocker = None;
        for (packet, rays) in &mut self.packets {
            if !reaches(rays.start().distance_to(source)) {
                continue;
            }
            rays.aim_at(source);
            self.baker.survey.tracer.occlude(rays, &mut last_blocker);
            if rays.furthest() > 0.0 {
                let layer = self.layers.of(style);
                for (ray, (&index, &point)) in packet.indices.iter().zip(&packet.points).enumerate()
                {
                    if rays.hit(ray) == Hit::Nothing {
                        let distance = point.distance(source).max(1e-3);
                        add(&mut layer[index], (source - point) / distance, distance);
                    }
                }
            }
        }
    }

    fn add_sun(&mut self, sun: &Sun) {
        let (tracer, slant) = (&self.baker.survey.tracer, self.chart.axes.normal.dot(sun.towards));
        if slant < -1e-6 {
            return;
        }
        let share = if self.baker.rig.automatic { self.chart.brightness } else { 1.0 };
        let strength = sun.intensity * share * (1.0 - sun.angle_scale + sun.angle_scale * slant);
        let layer = self.layers.of(0);
        for (packet, rays) in &mut self.packets {
            rays.aim_along(sun.towards * tracer.span());
            tracer.trace(rays);
            for (ray, &index) in packet.indices.iter().enumerate() {
                let hit = rays.hit(ray);
                if hit == Hit::Sky || (hit == Hit::Nothing && self.chart.outdoors) {
                    layer[index].add(strength, sun.colour, sun.towards);
                }
            }
        }
    }
}
