//! Where a picture is taken from, and the projection that follows from it.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec3};

use super::Size;
use crate::level::{Level, Portal, Skybox};
use crate::math::{Fixed, FixedVec2, trig};

/// The steepest that a view looks up or down, in degrees.
const MAX_PITCH: f64 = 80.0;

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The eye, in map units.
    pub eye: DVec3,
    /// Degrees anticlockwise from east.
    pub angle: f64,
    /// Degrees up from level. The picture is sheared, not turned, so walls stay upright.
    pub pitch: f64,
    /// The horizontal field of view, in degrees.
    pub fov: f64,
    /// The size of the picture.
    pub size: Size,
}

impl View {
    /// A level view with a field of 90°, at 1280x800.
    pub fn new(eye: DVec3, angle: f64) -> Self {
        Self { eye, angle, pitch: 0.0, fov: 90.0, size: Size::new(1280, 800) }
    }

    /// The same view, looking up by `pitch` degrees.
    pub fn with_pitch(self, pitch: f64) -> Self {
        Self { pitch, ..self }
    }

    /// The same view at another size.
    pub fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }
}

/// A value that changes linearly through the level, such as a texture coordinate.
/// A flat surface is where some field is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Field {
    /// The change per unit along x, y and z.
    pub slope: DVec3,
    /// The value at the origin of the map.
    pub base: f64,
}

impl Field {
    /// The field with this slope that is zero at `point`.
    pub fn through(point: DVec3, slope: DVec3) -> Self {
        Self { slope, base: -slope.dot(point) }
    }

    /// The value at `point`.
    #[inline]
    pub fn at(self, point: DVec3) -> f64 {
        self.slope.dot(point) + self.base
    }
}

/// A value that changes linearly across the screen. On any flat surface, one over the depth
/// does, and so does any [`Field`] over the depth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gradient {
    /// The change per column.
    pub per_x: f64,
    /// The change per row.
    pub per_y: f64,
    /// The value at the top left pixel.
    pub base: f64,
}

impl Gradient {
    /// The same value everywhere.
    pub const fn constant(base: f64) -> Self {
        Self { per_x: 0.0, per_y: 0.0, base }
    }

    /// The value at a pixel.
    #[inline]
    pub fn at(self, x: f64, y: f64) -> f64 {
        self.base + self.per_x * x + self.per_y * y
    }
}

impl Add for Gradient {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            per_x: self.per_x + other.per_x,
            per_y: self.per_y + other.per_y,
            base: self.base + other.base,
        }
    }
}

impl Sub for Gradient {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Gradient {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { per_x: self.per_x * factor, per_y: self.per_y * factor, base: self.base * factor }
    }
}

/// The projection of a [`View`].
///
/// Depth is measured along the level forward direction. Pixel (x, y) looks through the point
/// (x, y) of the screen, not through the middle of its square.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The eye.
    pub eye: DVec3,
    /// The unit direction in which depth grows.
    pub forward: DVec2,
    /// The depth at which a map unit covers one pixel.
    pub focal: f64,
    /// Where on the screen the forward direction vanishes.
    pub centre: DVec2,
    /// The size of the picture.
    pub size: Size,
    /// In a view out of a line, the distance in front of that line. Nothing behind it is seen.
    pub threshold: Option<Field>,
}

impl Camera {
    /// How many portals deep a view goes. A skybox counts as one.
    pub const MAX_PORTAL_DEPTH: usize = 2;

    /// The projection of `view`.
    pub fn new(view: &View) -> Self {
        let (width, height) = (view.size.width(), view.size.height());
        let focal =
            f64::from(width) / 2.0 / trig::tan((view.fov.clamp(1.0, 179.0) / 2.0).to_radians());
        let shear = focal * trig::tan(view.pitch.clamp(-MAX_PITCH, MAX_PITCH).to_radians());
        Self {
            eye: view.eye,
            forward: trig::direction(view.angle.to_radians()),
            focal,
            centre: DVec2::new(f64::from(width / 2), f64::from(height / 2) + shear),
            size: view.size,
            threshold: None,
        }
    }

    /// The projection that textures flats: SRB2 puts their horizon on a whole row, rounding away
    /// from the top of the screen.
    pub fn for_flats(self) -> Self {
        let row = (self.centre.y.abs() - 1e-6).ceil().copysign(self.centre.y);
        Self { centre: self.centre.with_y(row), ..self }
    }

    /// The unit direction to the right.
    #[inline]
    pub fn right(&self) -> DVec2 {
        -self.forward.perp()
    }

    /// How far `point` is to the right of the eye (x) and ahead of it (y).
    #[inline]
    pub fn relative(&self, point: DVec2) -> DVec2 {
        let offset = point - self.eye.truncate();
        DVec2::new(offset.dot(self.right()), offset.dot(self.forward))
    }

    /// Where `point` is on the screen. It must be ahead of the eye.
    #[inline]
    pub fn project(&self, point: DVec3) -> DVec2 {
        let seen = self.relative(point.truncate());
        self.centre + DVec2::new(seen.x, self.eye.z - point.z) * (self.focal / seen.y)
    }

    /// How much a field with this slope grows per unit of depth along each pixel's ray.
    #[inline]
    pub fn along_rays(&self, slope: DVec3) -> Gradient {
        let per_x = slope.truncate().dot(self.right()) / self.focal;
        let per_y = -slope.z / self.focal;
        let ahead = slope.truncate().dot(self.forward);
        Gradient { per_x, per_y, base: ahead - per_x * self.centre.x - per_y * self.centre.y }
    }

    /// One over the depth at which each pixel's ray meets the surface where `surface` is zero.
    #[inline]
    pub fn inverse_depth(&self, surface: Field) -> Gradient {
        self.along_rays(surface.slope) * (-1.0 / surface.at(self.eye))
    }

    /// `field` over the depth, on the surface with this [`Camera::inverse_depth`].
    #[inline]
    pub fn over_depth(&self, field: Field, inverse_depth: Gradient) -> Gradient {
        inverse_depth * field.at(self.eye) + self.along_rays(field.slope)
    }

    /// The camera whose picture `portal` shows, or none if it shows the sky.
    pub fn through(&self, portal: Portal, level: &Level) -> Option<Self> {
        match portal {
            Portal::Window { entry, exit } => {
                let [(from, entry), (to, exit)] = [entry, exit].map(|line| {
                    let line = &level.lines[line];
                    let [start, end] = level.line_ends(line).map(FixedVec2::to_f64);
                    let floor = level.sectors[line.front_sector].floor.height.to_f64();
                    (start.midpoint(end).extend(floor), trig::heading(end - start))
                });
                let outwards = -trig::direction(exit).perp();
                let threshold = Some(Field::through(to, outwards.extend(0.0)));
                Some(Self {
                    threshold,
                    ..self.moved(from, to, exit - entry - std::f64::consts::PI)
                })
            }
            Portal::Elsewhere { from, to, turn } => {
                Some(self.moved(from.to_f64(), to.to_f64(), turn.to_radians()))
            }
            Portal::Skybox => Some(self.in_skybox(level.skybox?, level.header.skybox_scale)),
            Portal::Horizon(_) => Some(*self),
        }
    }

    /// The eye's position on the map, for looking things up in the level.
    pub(crate) fn map_position(&self) -> FixedVec2 {
        FixedVec2::new(Fixed::from_f64(self.eye.x), Fixed::from_f64(self.eye.y))
    }

    fn moved(&self, from: DVec3, to: DVec3, radians: f64) -> Self {
        let turn = trig::direction(radians);
        let offset = self.eye - from;
        let eye = to + turn.rotate(offset.truncate()).extend(offset.z);
        Self { eye, forward: turn.rotate(self.forward), threshold: None, ..*self }
    }

    fn in_skybox(&self, skybox: Skybox, scale: [i16; 3]) -> Self {
        let scale = DVec3::from(scale.map(|scale| match f64::from(scale) {
            divisor @ 1.0.. => divisor.recip(),
            factor => -factor,
        }));
        let centre = skybox.centre.map_or(self.eye.truncate(), FixedVec2::to_f64);
        let scaled = Self { eye: (self.eye - centre.extend(0.0)) * scale, ..*self };
        let viewpoint = skybox.viewpoint;
        scaled.moved(DVec3::ZERO, viewpoint.position.to_f64(), viewpoint.angle.to_radians())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_gradient_recovers_the_point_that_was_projected(
            angle in 0.0..360.0, pitch in -60.0..60.0, right in -900.0..900.0_f64, depth in 8.0..9000.0_f64,
        ) {
            let camera = Camera::new(&View::new(DVec3::new(70.0, -30.0, 41.0), angle).with_pitch(pitch));
            let point = (camera.eye.truncate() + camera.right() * right + camera.forward * depth).extend(0.0);
            let pixel = camera.project(point);

            let inverse_depth = camera.inverse_depth(Field::through(point, DVec3::Z));
            let east = camera.over_depth(Field::through(DVec3::ZERO, DVec3::X), inverse_depth);

            prop_assert!((inverse_depth.at(pixel.x, pixel.y) * depth - 1.0).abs() < 1e-6);
            prop_assert!((east.at(pixel.x, pixel.y) * depth - point.x).abs() < 1e-3);
        }
    }
}
