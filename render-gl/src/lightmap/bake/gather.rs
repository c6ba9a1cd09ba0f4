//! Adding up the light at a tile's samples.

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3A;

use super::Baker;
use super::bounce::Emitter;
use super::daylight::NEUTRAL;
use super::layers::{Layers, Light};
use super::samples::{SampleGrid, SamplePacket, Sampled};
use crate::geometry::Bounds;
use crate::lightmap::blocker::Kinds;
use crate::lightmap::rig::{Dirt, Falloff, Lamp, Sun, Tinted, glow_share};
use crate::lightmap::sight::{Observers, Shares};
use crate::lightmap::survey::Chart;

/// A surface that gives light is at least this bright, where 1 leaves it as it is.
const SHINING: f32 = 1.08;

/// The lighting of one tile.
pub struct Gatherer<'a> {
    pub(super) baker: &'a Baker<'a>,
    pub(super) chart: &'a Chart,
    pub(super) grid: SampleGrid,
    pub(super) packets: Vec<(&'a SamplePacket, Observers<'a>)>,
    bounds: Bounds,
    lamps: Vec<&'a Lamp>,
    /// How close walls are to each luxel, if any light is dimmed by that.
    closeness: Option<&'a Sampled<f32>>,
    opennesses: Vec<(Dirt, Openness)>,
    pub layers: Layers,
}

/// The share of one light that dirt leaves at each sample.
#[derive(Clone)]
pub struct Openness(Option<Rc<[f32]>>);

impl Openness {
    #[inline]
    pub fn at(&self, index: usize) -> f32 {
        self.0.as_ref().map_or(1.0, |shares| shares[index])
    }
}

impl<'a> Gatherer<'a> {
    pub fn new(
        baker: &'a Baker,
        chart: &'a Chart,
        grid: SampleGrid,
        packets: &'a [SamplePacket],
        closeness: Option<&'a Sampled<f32>>,
    ) -> Self {
        let observe = |it: &'a SamplePacket| {
            (it, Observers::new(&baker.survey.tracer, &it.points, Kinds::all()))
        };
        let packets = Vec::from_iter(packets.iter().map(observe));
        let bounds = packets.iter().fold(Bounds::EMPTY, |all, (_, it)| all.with(it.rays.start()));
        // A texture's own lamps would only leave blotches on it.
        let near =
            baker.rig.lamps_near(bounds).filter(|(_, lamp)| lamp.surface != Some(chart.texture));
        let lamps = near.flat_map(|(index, _)| baker.points_of(index)).collect();
        let layers = Layers::new(grid.len());
        Self {
            baker,
            chart,
            grid,
            packets,
            bounds,
            lamps,
            closeness,
            opennesses: Vec::new(),
            layers,
        }
    }

    /// Adds all the mapper's light that comes from somewhere, and so can bounce.
    pub fn add_lights(&mut self, emitters: &[Emitter]) {
        let Baker { suns, survey, rig, .. } = self.baker;
        self.add_glow();
        self.each_lamp(|lamp| lamp.adds() && !rig.is_glow(lamp), Self::add_lamp);
        suns.iter().filter(|_| survey.has_sky).for_each(|sun| self.add_sun(sun));
        emitters.iter().for_each(|emitter| self.add_emitter(emitter));
    }

    /// One liquid gets none from another, which would change its colour.
    fn add_glow(&mut self) {
        let rig = self.baker.rig;
        if rig.shining.contains_key(&self.chart.texture) {
            return;
        }
        let rest = std::mem::replace(&mut self.layers, Layers::new(self.grid.len()));
        self.each_lamp(|lamp| rig.is_glow(lamp), Self::add_lamp);
        for (style, glows) in std::mem::replace(&mut self.layers, rest).styles {
            for (light, glow) in self.layers.of(style).iter_mut().zip(glows) {
                light.add_share(glow, glow_share(glow.grey));
            }
        }
    }

    /// Raises the dark places, and then applies the lamps that take light away.
    pub fn add_minlight_and_negative_lights(&mut self) {
        let rig = self.baker.rig;
        if rig.minlight.intensity > 0.0 {
            let openness = self.openness(rig.minlight_dirt);
            for (index, light) in self.layers.of(0).iter_mut().enumerate() {
                let intensity = rig.minlight.intensity * openness.at(index);
                light.raise_to(Tinted { intensity, ..rig.minlight }, rig.sampling.add_minlight);
            }
        }
        self.each_lamp(|lamp| lamp.falloff == Falloff::LocalMinimum, Self::add_local_minimum);
        self.each_lamp(
            |lamp| !lamp.adds() && lamp.falloff != Falloff::LocalMinimum,
            Self::add_lamp,
        );
    }

    /// Lights a surface that gives light itself. In the automatic rig a dim sector still dims it.
    pub fn add_shine(&mut self, style: u8) {
        let share =
            if self.baker.rig.is_automatic() { self.chart.brightness.midpoint(1.0) } else { 1.0 };
        let least = Vec3A::splat(NEUTRAL * SHINING * share);
        for light in self.layers.of(style) {
            (light.grey, light.rgb) = (light.grey.max(least.x), light.rgb.max(least));
        }
    }

    pub(super) fn openness(&mut self, dirt: Option<Dirt>) -> Openness {
        let Some((dirt, closeness)) = dirt.zip(self.closeness) else { return Openness(None) };
        if let Some((_, known)) = self.opennesses.iter().find(|(other, _)| *other == dirt) {
            return known.clone();
        }
        let values = closeness.values.iter().map(|it| it.map(|mean| dirt.openness(mean))).collect();
        let at_luxels = Sampled { grid: closeness.grid, values };
        let shares =
            (0..self.grid.len()).map(|index| at_luxels.at(self.grid.place(index)).unwrap_or(1.0));
        self.opennesses.push_mut((dirt, Openness(Some(shares.collect())))).1.clone()
    }

    fn each_lamp(&mut self, is_wanted: impl Fn(&Lamp) -> bool, add: impl Fn(&mut Self, &Lamp)) {
        for index in 0..self.lamps.len() {
            if is_wanted(self.lamps[index]) {
                add(self, self.lamps[index]);
            }
        }
    }

    fn faces(&self, point: Vec3A) -> bool {
        let axes = &self.chart.axes;
        axes.normal.dot(point - axes.point(axes.place(point))) >= 0.0
    }

    fn add_lamp(&mut self, lamp: &Lamp) {
        let (normal, gate) = (self.chart.axes.normal, self.baker.rig.sampling.gate);
        let reaches = |distance| lamp.strength(distance).abs() > gate;
        if self.faces(lamp.position) {
            self.each_lit_by(lamp, reaches, |light, towards, distance, share| {
                let slant =
                    1.0 - lamp.angle_scale + lamp.angle_scale * normal.dot(towards).max(0.0);
                let strength = lamp.strength(distance) * slant * lamp.cone(-towards);
                light.add(strength * share, lamp.colour, towards);
            });
        }
    }

    fn add_local_minimum(&mut self, lamp: &Lamp) {
        let (colour, by_adding) = (lamp.colour, self.baker.rig.sampling.add_minlight);
        self.each_lit_by(
            lamp,
            |_| true,
            |light, _, _, share| {
                light.raise_to(Tinted { intensity: lamp.intensity * share, colour }, by_adding);
            },
        );
    }

    fn each_lit_by(
        &mut self,
        lamp: &Lamp,
        reaches: impl Fn(f32) -> bool,
        add: impl Fn(&mut Light, Vec3A, f32, f32),
    ) {
        let see = |observers: &mut Observers, last: &mut _| observers.see_lamp(lamp, last);
        let is_seen = self.each_in_sight((lamp.position, lamp.style, lamp.dirt), reaches, see, add);
        if let Some(number) = lamp.number.filter(|_| is_seen) {
            self.baker.are_lamps_seen[number as usize].store(true, Relaxed);
        }
    }

    fn add_emitter(&mut self, emitter: &Emitter) {
        let (normal, dirt) = (self.chart.axes.normal, self.baker.rig.dirt);
        if !self.faces(emitter.position - emitter.normal) || !emitter.faces(self.bounds) {
            return;
        }
        let source = (emitter.position, 0, dirt.is_on.then_some(dirt.shape));
        let reaches = |distance| emitter.strength(distance) > Emitter::GATE;
        let see =
            |observers: &mut Observers, last: &mut _| observers.see_point(emitter.position, last);
        self.each_in_sight(source, reaches, see, |light, towards, distance, share| {
            let slant = normal.dot(towards).max(0.0) * emitter.normal.dot(-towards).max(0.0);
            light.add(emitter.strength(distance) * slant * share, emitter.colour, towards);
        });
    }

    /// Gives `add` the light, the direction and the distance of each sample that sees a source, and
    /// the share of it that gets there. Returns whether there was any.
    fn each_in_sight(
        &mut self,
        (source, style, dirt): (Vec3A, u8, Option<Dirt>),
        reaches: impl Fn(f32) -> bool,
        see: impl Fn(&mut Observers, &mut Option<u32>) -> Option<Shares>,
        add: impl Fn(&mut Light, Vec3A, f32, f32),
    ) -> bool {
        if !reaches(self.bounds.distance_to(source)) {
            return false;
        }
        let (openness, mut last_blocker, mut is_seen) = (self.openness(dirt), None, false);
        for (packet, observers) in &mut self.packets {
            if !reaches(observers.rays.start().distance_to(source)) {
                continue;
            }
            let Some(shares) = see(observers, &mut last_blocker) else { continue };
            let layer = self.layers.of(style);
            for ((&index, &point), &share) in packet.indices.iter().zip(&packet.points).zip(&shares)
            {
                if share > 0.0 {
                    let distance = point.distance(source).max(1e-3);
                    add(
                        &mut layer[index],
                        (source - point) / distance,
                        distance,
                        share * openness.at(index),
                    );
                    is_seen = true;
                }
            }
        }
        is_seen
    }

    fn add_sun(&mut self, sun: &Sun) {
        let slant = self.chart.axes.normal.dot(sun.towards);
        if slant < -1e-6 {
            return;
        }
        let strength = sun.intensity * (1.0 - sun.angle_scale + sun.angle_scale * slant);
        let openness = self.openness(sun.dirt);
        let layer = self.layers.of(sun.style);
        for (packet, observers) in &mut self.packets {
            let shares = observers.see_sky(sun.towards, self.chart.outdoors);
            for (&index, &share) in packet.indices.iter().zip(&shares) {
                layer[index].add(strength * share * openness.at(index), sun.colour, sun.towards);
            }
        }
    }
}
