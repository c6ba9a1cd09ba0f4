//! The automatic rig's exposure. Each place is scaled so that its light is neutral on average,
//! which leaves the mapper's sector light to say how bright it is, and its textures what colour.

use glam::{IVec3, Vec3A, Vec4};

use crate::QuickMap;
use crate::lightmap::tune;

/// Light over this level is compressed, so that it never passes the second.
const KNEE: f32 = 1.08;
pub const BRIGHTEST: f32 = 1.3;

/// The mean light round each corner of a grid.
pub struct Exposure {
    /// Sums of light, and of the weights that it was added with.
    sums: QuickMap<IVec3, Vec4>,
    /// The side of a cell. Shadows that are much larger than this are evened out.
    cell: f32,
}

impl Exposure {
    pub fn new() -> Self {
        Self { sums: QuickMap::default(), cell: tune("CELL", 1024.0) }
    }

    pub fn add(&mut self, point: Vec3A, light: Vec3A, weight: f32) {
        for (corner, share) in self.corners(point) {
            *self.sums.entry(corner).or_default() += light.extend(1.0) * weight * share;
        }
    }

    /// What to multiply light by at a point.
    pub fn gain(&self, point: Vec3A) -> Option<Vec3A> {
        let sums =
            self.corners(point).filter_map(|(corner, share)| Some(self.sums.get(&corner)? * share));
        let sum: Vec4 = sums.sum();
        (sum.w > 0.0).then(|| sum.w / Vec3A::from_vec4(sum).max(Vec3A::splat(sum.w)))
    }

    fn corners(&self, point: Vec3A) -> impl Iterator<Item = (IVec3, f32)> + use<> {
        let place = point / self.cell;
        let (first, along) = (place.floor().as_ivec3(), place - place.floor());
        (0..8).map(move |bits| {
            let corner = IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
            (first + corner, (1.0 - corner.as_vec3a() - along).abs().element_product())
        })
    }
}

/// Exposed light, held under [`BRIGHTEST`] without a change of hue.
#[inline]
pub fn compressed(light: Vec3A) -> Vec3A {
    let (most, room) = (light.max_element(), BRIGHTEST - KNEE);
    if most <= KNEE {
        light
    } else {
        light * (KNEE + room * (most - KNEE) / (most - KNEE + room)) / most
    }
}
