//! Rain and snow. A drop's place follows from its cell and the time, so none is stored.

use glam::{DAffine2, DVec2, IVec2};

use super::Circle;
use super::sheet::Sheet;
use super::{Cutout, Placer, Stencil};
use crate::graphics::{Blend, BlendMode};
use crate::level::{FofFlags, SectorFlags, Weather};
use crate::math::{Fixed, FixedVec2};
use crate::render::effects::scramble;
use crate::render::surfaces::{Fill, Height};
use crate::render::{Camera, Scene};

/// There is one drop in each square this many units wide.
const CELL: f64 = 128.0;
/// Drops are drawn within this many units of the eye.
const RANGE: f64 = 1024.0;
/// Nothing falls in a sector lower than this.
const LEAST_HEADROOM: f64 = 32.0;
/// A drop's column repeats after this many units, so that tall sectors are as wet as low ones.
const REPEAT: f64 = 1024.0;

/// One kind of precipitation.
pub(super) struct Drop {
    /// Units per tic.
    speed: f64,
    size: DVec2,
    /// Its size in the moment after it lands.
    splash: Option<DVec2>,
    colour: [u8; 3],
    transparency: u8,
}

const RAIN: Drop = Drop {
    speed: 72.0,
    size: DVec2::new(1.0, 48.0),
    splash: Some(DVec2::new(10.0, 2.0)),
    colour: [190, 210, 255],
    transparency: 4,
};

const SNOW: Drop =
    Drop { speed: 2.0, size: DVec2::splat(4.0), splash: None, colour: [255; 3], transparency: 0 };

fn drop_of(weather: Weather) -> Option<&'static Drop> {
    match weather {
        Weather::Rain | Weather::Storm | Weather::StormWithoutLightning => Some(&RAIN),
        Weather::Snow => Some(&SNOW),
        Weather::Clear | Weather::DryStorm => None,
    }
}

/// What falls in a scene, and its picture.
pub(super) fn drops(scene: &Scene) -> Option<(&'static Drop, Stencil)> {
    drop_of(scene.weather).map(|drop| (drop, Stencil::Solid(scene.colours().nearest(drop.colour))))
}

/// The cells around the eye, if anything falls.
pub(super) fn circles(scene: &Scene, camera: &Camera) -> impl Iterator<Item = (IVec2, Circle)> {
    let eye = camera.eye.truncate();
    let [first, last] = [-RANGE, RANGE].map(|reach| ((eye + reach) / CELL).floor().as_ivec2());
    drop_of(scene.weather).into_iter().flat_map(move |drop| {
        let radius = drop.size.max(drop.splash.unwrap_or_default()).x;
        let row = move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y));
        let cells = (first.y..=last.y).flat_map(row);
        cells.map(move |cell| (cell, Circle { centre: scatter(cell).0, radius }))
    })
}

/// Where a cell's drops fall, and their phase from 0 to 1.
fn scatter(cell: IVec2) -> (DVec2, f64) {
    let seed = scramble((cell.x as u32) << 16 ^ cell.y as u32 & 0xFFFF);
    let [x, y, phase] = [0, 8, 16].map(|bits| f64::from((seed >> bits) as u8) / 256.0);
    ((cell.as_dvec2() + DVec2::new(x, y)) * CELL, phase)
}

impl Placer<'_> {
    pub(super) fn column_of_drops(&mut self, drop: &Drop, stencil: Stencil, cell: IVec2) {
        let (place, phase) = scatter(cell);
        let seen = self.camera.relative(place);
        if seen.y < drop.size.x * 8.0 || seen.length() > RANGE {
            return;
        }
        let Some((ground, sky)) = self.open_air(place) else { return };
        let offset = phase * REPEAT - drop.speed * self.scene.smooth_time();
        let lowest = (self.camera.eye.z - RANGE).max(ground - 2.0 * drop.speed);
        let mut z = lowest + (offset - lowest).rem_euclid(REPEAT);
        while z < sky.min(self.camera.eye.z + RANGE) {
            if let Some(size) = if z >= ground { Some(drop.size) } else { drop.splash } {
                let layout = DAffine2::from_scale_angle_translation(
                    size,
                    0.0,
                    size * DVec2::new(-0.5, -1.0),
                );
                let sheet = Sheet::upright(
                    place.extend(z.max(ground)),
                    self.camera.right(),
                    layout,
                    stencil,
                );
                let blend = Blend { mode: BlendMode::Translucent, level: drop.transparency };
                self.placed.extend(self.project(&sheet).map(|cutout| Cutout { blend, ..cutout }));
            }
            z += REPEAT;
        }
    }

    /// The heights between which weather falls at `place`, if it does.
    fn open_air(&self, place: DVec2) -> Option<(f64, f64)> {
        let level = self.scene.level;
        let id =
            level.sector_at(FixedVec2::new(Fixed::from_f64(place.x), Fixed::from_f64(place.y)));
        let sector = self.surfaces.sector(id);
        let inverted = level.sectors[id].flags.contains(SectorFlags::INVERT_PRECIPITATION);
        let (floor, sky) = (sector.floor.height.at(place), sector.ceiling.height.at(place));
        let shelters = level.fofs_in(id).filter(|(_, fof)| {
            fof.exists() && fof.flags.intersects(FofFlags::BLOCK_OTHERS | FofFlags::SWIMMABLE)
        });
        let roofs = shelters.map(|(_, fof)| Height::of(level.fof_top(fof), level).at(place));
        let falls = (sector.ceiling.fill == Fill::SKY) != inverted && sky - floor >= LEAST_HEADROOM;
        falls.then(|| (roofs.fold(floor, f64::max), sky))
    }
}
