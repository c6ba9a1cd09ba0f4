//! The two specials that change a sector with the height of the eye: fake and culling planes.

use crate::level::{Level, Plane, Sector, SectorId};
use crate::math::Fixed;
use crate::render::{Camera, Scene};

/// Where the eye is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    /// None for an eye that is between all fake planes, and on both sides of every culling plane.
    z: Option<f64>,
    sector: SectorId,
}

/// Where the eye is against the fake planes of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Layer {
    /// Under the fake floor of its own sector.
    Submerged,
    /// Lower than this sector's fake floor, but not submerged.
    Lower,
    /// Between the fake planes.
    Between,
    /// Over the fake ceiling of its own sector.
    Above,
}

/// All that a sector's look takes from the eye.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::render) struct Standpoint {
    /// The sector that gives the fake planes, and the eye's place among them.
    pub fake: Option<(SectorId, Layer)>,
    /// The height of the culling plane, and whether the eye is over it.
    cull: Option<(f64, bool)>,
}

impl Eye {
    pub const EVERYWHERE: Self = Self { z: None, sector: SectorId(0) };

    pub fn new(level: &Level, camera: &Camera) -> Self {
        Self { z: Some(camera.eye.z), sector: level.sector_at(camera.map_position()) }
    }

    pub fn standpoint(self, level: &Level, sector: &Sector) -> Standpoint {
        let fake = sector.fake_planes.filter(|_| sector.colormap.is_none());
        let cull = sector.culling.filter(|plane| {
            let own = level.sectors[self.sector].culling;
            !plane.grouped || own.is_some_and(|own| own.control == plane.control)
        });
        Standpoint {
            fake: fake.map(|control| (control, self.layer(level, sector, &level.sectors[control]))),
            cull: cull.zip(self.z).map(|(plane, z)| {
                let height = level.sectors[plane.control].floor.height.to_f64();
                (height, z > height)
            }),
        }
    }

    fn layer(self, level: &Level, sector: &Sector, control: &Sector) -> Layer {
        let Some(z) = self.z else { return Layer::Between };
        let own = level.sectors[self.sector].fake_planes.map(|own| &level.sectors[own]);
        if own.is_some_and(|own| z <= own.floor.height.to_f64()) {
            Layer::Submerged
        } else if z <= control.floor.height.to_f64() {
            Layer::Lower
        } else if own.is_some_and(|own| z >= own.ceiling.height.to_f64())
            && sector.ceiling.height > control.ceiling.height
        {
            Layer::Above
        } else {
            Layer::Between
        }
    }
}

impl Standpoint {
    /// Whether something between these heights is on the far side of the culling plane.
    pub fn culls(self, bottom: f64, top: f64) -> bool {
        self.cull.is_some_and(|(plane, over)| if over { top < plane } else { bottom > plane })
    }

    /// The floor, ceiling and light with which `sector` is drawn.
    pub(super) fn drawn(self, scene: &Scene, sector: &Sector) -> (Plane, Plane, i16) {
        let (floor, ceiling) = (&sector.floor, &sector.ceiling);
        let Some((control, layer)) = self.fake else {
            return (floor.clone(), ceiling.clone(), sector.light);
        };
        let control = &scene.level.sectors[control];
        let (low, high) = (control.floor.height, control.ceiling.height);
        let (under_low, over_high) = (low - Fixed::EPSILON, high + Fixed::EPSILON);
        let is_sky = |plane: &Plane| scene.assets.is_sky(plane.texture);

        // For each plane: whose flat it wears, and its height.
        let (lower, upper) = match layer {
            Layer::Submerged if is_sky(&control.ceiling) => {
                ((&control.floor, low), (&control.floor, under_low))
            }
            Layer::Submerged => ((&control.floor, floor.height), (&control.ceiling, under_low)),
            Layer::Lower => ((&control.floor, low), (ceiling, high)),
            Layer::Between => ((floor, low), (ceiling, high)),
            Layer::Above if is_sky(&control.floor) => {
                ((&control.ceiling, over_high), (&control.ceiling, high))
            }
            Layer::Above => ((&control.floor, over_high), (&control.ceiling, ceiling.height)),
        };
        let dress = |own: &Plane, (flat, height): (&Plane, Fixed)| Plane {
            height,
            slope: own.slope,
            ..flat.clone()
        };
        let light = if layer == Layer::Between { sector.light } else { control.light };
        (dress(floor, lower), dress(ceiling, upper), light)
    }
}
