//! The automatic rig's exposure. Each place is scaled so that its light is neutral on average,
//! which leaves the mapper's sector light to say how bright it is, and its textures what colour.

use glam::{FloatExt, IVec3, Vec3A, Vec4};

use crate::QuickMap;
use crate::lightmap::survey::{Chart, Survey, luminance};

/// Light over this level is compressed, so that it never passes the second.
const KNEE: f32 = 1.05;
pub const BRIGHTEST: f32 = 1.2;
/// The side of a cell of the grid. Shadows that are much larger than this are evened out.
const CELL: f32 = 512.0;

/// The mean light round each corner of a grid.
#[derive(Default)]
pub struct Exposure {
    /// Sums of light, and of the weights that it was added with.
    sums: QuickMap<IVec3, Vec4>,
}

impl Exposure {
    pub fn add(&mut self, point: Vec3A, light: Vec3A, weight: f32) {
        for (corner, share) in corners(point).filter(|_| weight > 0.0) {
            *self.sums.entry(corner).or_default() += light.extend(1.0) * weight * share;
        }
    }

    /// What to multiply light by at a point.
    pub fn gain(&self, point: Vec3A) -> Option<Vec3A> {
        let sums =
            corners(point).filter_map(|(corner, share)| Some(self.sums.get(&corner)? * share));
        let sum: Vec4 = sums.sum();
        (sum.w > 0.0).then(|| sum.w / Vec3A::from_vec4(sum).max(Vec3A::splat(sum.w)))
    }
}

/// The corners of the cell that a point is in, each with its share of the point.
fn corners(point: Vec3A) -> impl Iterator<Item = (IVec3, f32)> {
    let place = point / CELL;
    let (first, along) = (place.floor().as_ivec3(), place - place.floor());
    (0..8).map(move |bits| {
        let corner = IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
        (first + corner, (1.0 - corner.as_vec3a() - along).abs().element_product())
    })
}

/// How closely a chart follows its exposed light.
pub struct Response {
    mean: f32,
    /// The share that it takes of a rise over the mean.
    rise: f32,
    /// The same for a fall, under cover and in the open.
    fall: [f32; 2],
}

impl Response {
    pub fn of(chart: &Chart, survey: &Survey) -> Self {
        let (up, albedo) = (chart.axes.normal.z, survey.materials[&chart.texture].albedo);
        // A wall may fill a view, which the whole of its shade would turn darker than was meant.
        let share = 0.85 + 0.2 * up.max(0.0);
        let lightness = luminance(albedo) * chart.brightness;
        Self {
            // Light comes from above.
            mean: 0.99 + 0.04 * up,
            // A vivid colour that is brightened looks neon.
            rise: share * (1.0 - 1.2 * (albedo.max_element() - albedo.min_element())).max(0.3),
            // What the mapper made bright stays the brightest thing in view. An open floor
            // falls further, since that is where the shapes of the sun's shadows show.
            fall: [0.7, 0.7 - 0.55 * up.max(0.0)].map(|less| share * (1.0 - less * lightness)),
        }
    }

    /// `sky` is the soft light there, as a share of that of the open air.
    #[inline]
    pub fn to(&self, exposed: Vec3A, sky: f32) -> Vec3A {
        let change = exposed - 1.0;
        let fall = self.fall[0].lerp(self.fall[1], (5.0 * sky - 4.0).clamp(0.0, 1.0));
        let share = if luminance(change) > 0.0 { self.rise } else { fall };
        compressed(self.mean + change * share)
    }
}

/// Light held under [`BRIGHTEST`] without a change of hue.
#[inline]
fn compressed(light: Vec3A) -> Vec3A {
    let (most, room) = (light.max_element(), BRIGHTEST - KNEE);
    if most <= KNEE {
        light
    } else {
        light * (KNEE + room * (most - KNEE) / (most - KNEE + room)) / most
    }
}
