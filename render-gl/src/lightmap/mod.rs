//! Baked light. None of this needs a graphics adapter.
//!
//! | step | gives |
//! |---|---|
//! | [`Lights`] | what the mapper wrote, from things and a sidecar |
//! | [`Rig`] | the same as numbers |
//! | [`Survey`] | the level's walls and flats as *charts*, and all that blocks light |
//! | [`Lightmap`] | the charts cut into *tiles* of luxels, baked or read from a `.lit2` |
//!
//! ```
//! use std::sync::Arc;
//!
//! use engine_core::load::MapBuilder;
//! use render_gl::lightmap::{Lightmap, Lights, Progress, Rig, Survey};
//!
//! let mut map = MapBuilder::room(512);
//! map.thing(9876, [0, 0]).height(101).set("light", 300);
//! map.thing(9890, [0, 0]).set("_autolight", 0);
//! let (assets, level) = map.build();
//!
//! let rig = Rig::new(&Lights::of_level(&level))?;
//! let survey = Arc::new(Survey::new(&level, &assets));
//! let (lightmap, _warnings) = Lightmap::bake(survey, rig, &Progress::default())?;
//!
//! let under_the_lamp = lightmap.measure(glam::Vec3::ZERO, glam::Vec3::Z).unwrap();
//! assert_eq!(under_the_lamp[0].rgb, glam::Vec3::splat(100.0));
//! # Ok::<(), render_gl::lightmap::BakeError>(())
//! ```

mod bake;
pub(crate) mod blocker;
mod companion;
mod error;
pub(crate) mod layout;
mod mask;
mod polygon;
pub(crate) mod probe;
pub(crate) mod rays;
pub(crate) mod rig;
pub(crate) mod sight;
pub(crate) mod survey;
pub(crate) mod tracer;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use engine_core::lit2::Lit2;
use glam::{UVec2, Vec2, Vec3, Vec3A};

pub(crate) use self::bake::BRIGHTEST;
pub use self::bake::Progress;
pub use self::companion::Companion;
pub use self::error::{BakeError, Stale};
use self::layout::{DEFAULT_SHIFT, LUXEL_BUDGET, Layout};
pub use self::rig::{Lights, PlacedLamp, Rig};
pub use self::survey::Survey;

/// A level's baked light, with the lamps that it came from.
pub struct Lightmap {
    pub(crate) survey: Arc<Survey>,
    pub(crate) rig: Rig,
    pub(crate) layout: Layout,
    /// For each chart, whether any style but the first lights it.
    pub(crate) has_styles: Vec<bool>,
    lit2: Lit2,
}

/// The light of one style at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The style.
    pub style: u8,
    /// The stored colour, out of 255.
    pub rgb: Vec3,
    /// The unit vector towards the light.
    pub direction: Vec3,
}

impl Lightmap {
    /// Lights a level, on the threads of the current pool. Also gives warnings for the mapper.
    pub fn bake(
        survey: Arc<Survey>,
        mut rig: Rig,
        progress: &Progress,
    ) -> Result<(Self, Vec<String>), BakeError> {
        let (layout, shift) = Layout::plan(&survey, &rig.scales)?;
        let mut warnings = rig.fit(&survey);
        let (lit2, faults) = bake::bake(&survey, &rig, &layout, progress)?;
        warnings.extend(faults);
        if shift != DEFAULT_SHIFT {
            let scale = 1 << (shift - DEFAULT_SHIFT);
            warnings.push(format!(
                "the default lightmap scale is {scale} on this map, to stay within {LUXEL_BUDGET} \
                 luxels; set `_lightmapscale` to choose another"
            ));
        }
        if !rig.sky.is_empty() && !survey.has_sky {
            warnings.push("the map has a sun, but no sky for it to shine through".into());
        }
        Ok((Self::new(survey, rig, layout, lit2), warnings))
    }

    /// Finds what a bake would refuse, and the warnings that need no light to be traced.
    pub fn check(survey: &Survey, mut rig: Rig) -> Result<Vec<String>, BakeError> {
        Layout::plan(survey, &rig.scales)?;
        Ok(rig.fit(survey))
    }

    /// Lights a level roughly, from `centre` outwards, for about as long as `time`. The rest keeps
    /// the light that it has in `old`, or else has its sector light.
    pub fn draft(
        survey: Arc<Survey>,
        mut rig: Rig,
        old: Option<&Self>,
        centre: Vec3,
        time: Duration,
    ) -> Result<Self, BakeError> {
        let (layout, _) = Layout::plan(&survey, &rig.scales)?;
        rig.fit(&survey);
        let lit2 = bake::draft(&survey, &rig, &layout, old, centre.into(), time);
        Ok(Self::new(survey, rig, layout, lit2))
    }

    /// A checksum of all that a bake depends on, but for the keys of the lights.
    pub fn checksum_of_inputs(survey: &Survey, rig: &Rig) -> u32 {
        let (mut hasher, mut rig) =
            (crc32fast::Hasher::new_with_initial(survey.checksum()), rig.clone());
        rig.fit(survey);
        let daylight =
            rig.daylight.iter().flat_map(|it| [it.sun.colour * it.sun.intensity, it.dome.colour]);
        let lamps = rig.lamps.iter().flat_map(|it| {
            [it.position, it.colour * it.strength(1.0), it.colour * it.strength(99.0)]
        });
        let albedos = survey.charts.iter().map(|chart| survey.materials[&chart.texture].albedo);
        for vector in daylight.chain(lamps).chain(albedos) {
            hasher.update(bytemuck::bytes_of(&vector.to_array()));
        }
        for blocker in &survey.tracer.blockers {
            hasher.update(bytemuck::bytes_of(&blocker.corners.map(|it| it.to_array())));
            hasher.update(&[blocker.kind.bits()]);
            blocker.mask.iter().for_each(|mask| mask.hash(&mut hasher));
        }
        hasher.finalize()
    }

    /// The survey that it fits.
    pub fn survey(&self) -> &Arc<Survey> {
        &self.survey
    }

    /// Fits a `.lit2` to a level. `rig` has the lights that objects cast their shadows from.
    pub fn load(survey: Arc<Survey>, mut rig: Rig, lit2: Lit2) -> Result<Self, Stale> {
        let layout = Layout::recover(&survey, &lit2)?;
        rig.fit(&survey);
        Ok(Self::new(survey, rig, layout, lit2))
    }

    fn new(survey: Arc<Survey>, rig: Rig, layout: Layout, lit2: Lit2) -> Self {
        let has_styles = layout.grids.iter().map(|grid| {
            let mut slots = lit2.surfaces()[grid.tiles.clone()].iter().flat_map(|it| it.slots());
            slots.any(|(style, _)| style != 0)
        });
        Self { has_styles: has_styles.collect(), survey, rig, layout, lit2 }
    }

    /// Whether it differs from `other` only in its light, and not in where that is stored.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        let shifts = |it: &Self| Vec::from_iter(it.layout.grids.iter().map(|grid| grid.shift));
        Arc::ptr_eq(&self.survey, &other.survey)
            && self.has_styles == other.has_styles
            && shifts(self) == shifts(other)
    }

    /// The content of its file.
    pub fn lit2(&self) -> &Lit2 {
        &self.lit2
    }

    /// Reads the light on the surface that passes through `point` and has this `normal`, if there
    /// is one.
    pub fn measure(&self, point: Vec3, normal: Vec3) -> Option<Vec<Reading>> {
        /// How far off a surface the point may be, in map units.
        const NEAR: f32 = 0.5;

        let (point, normal) = (Vec3A::from(point), Vec3A::from(normal).try_normalize()?);
        let charts = self.survey.charts.iter().enumerate();
        let facing = charts.filter(|(_, chart)| chart.axes.normal.dot(normal) > 0.99);
        let distances = facing.flat_map(|(index, chart)| {
            let place = chart.axes.place(point);
            let nearest = chart.polygons.iter().map(move |polygon| polygon.nearest(place));
            nearest.map(move |place| (chart.axes.point(place).distance(point), index, place))
        });
        let (_, chart, place) =
            distances.filter(|found| found.0 <= NEAR).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.read(chart, place)?.collect())
    }

    /// The light of each style at a place on a chart, blended from the four nearest luxels.
    pub(crate) fn read(&self, chart: usize, place: Vec2) -> Option<impl Iterator<Item = Reading>> {
        let (tile, at) = self.layout.locate(chart, place)?;
        let extents = self.layout.tiles[tile].extents;
        let taps = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| {
            let luxel = (at.as_uvec2() + corner).min(extents - 1);
            let weight = (1.0 - corner.as_vec2() - at.fract()).abs().element_product();
            ((luxel.y * extents.x + luxel.x) as usize, weight)
        });
        let from_lux = self.survey.charts[chart].axes.to_lux().inverse();
        Some(self.lit2.surfaces()[tile].slots().map(move |(style, points)| {
            let (mut rgb, mut lux) = (Vec3::ZERO, Vec3::ZERO);
            for (index, weight) in taps {
                let luxel = self.lit2.points()[points.start + index];
                rgb += Vec3::from(luxel.rgb.map(f32::from)) * weight;
                // Bytes were rounded down, so each stands for the middle of its step.
                lux += (Vec3::from(luxel.lux.map(f32::from)) - 127.5) * weight;
            }
            Reading { style, rgb, direction: (from_lux * lux).normalize_or_zero() }
        }))
    }
}
