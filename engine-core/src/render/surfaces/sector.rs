//! The flats of a sector and of the FOFs in it.

use glam::DVec2;

use super::eye::{Eye, Standpoint};
use super::{Band, Facing, Flat, Height, LightList};
use crate::graphics::{Blend, BlendMode};
use crate::level::{Fof, FofFlags, Level, Plane, PlaneKind, Sector, SectorId};
use crate::render::{Ripple, Scene, Shade};

/// Planes that overlap by less than this, in map units, only meet.
const TOUCHING: f64 = 0.5;

/// What there is to draw in one sector.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SectorSurfaces {
    /// The floor.
    pub floor: Flat,
    /// The ceiling.
    pub ceiling: Flat,
    /// The tops and bottoms of its FOFs. Unless they are tangled, any ray meets them in this order.
    pub fof_flats: Vec<Flat>,
    /// Its light from top to bottom.
    pub lights: LightList,
    /// The floor's height without its slope, which textures hang from.
    pub(super) stored_floor: f64,
    pub(super) stored_ceiling: f64,
    pub(in crate::render) standpoint: Standpoint,
}

/// Which flats look different across a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seam {
    pub floor: bool,
    pub ceiling: bool,
    pub fofs: bool,
}

impl SectorSurfaces {
    pub(super) fn seam_with(&self, other: &Self) -> Seam {
        let key = |flat: &Flat| flat.key;
        Seam {
            floor: self.floor.key != other.floor.key,
            ceiling: self.ceiling.key != other.ceiling.key,
            fofs: !self.fof_flats.iter().map(key).eq(other.fof_flats.iter().map(key)),
        }
    }

    pub(super) fn rebuild(&mut self, scene: &Scene, id: SectorId, eye: Eye) {
        let (level, sector) = (scene.level, &scene.level.sectors[id]);
        self.standpoint = eye.standpoint(level, sector);
        let (floor, ceiling, light) = self.standpoint.drawn(scene, sector);
        self.lights.rebuild(level, id, light);
        self.stored_floor = floor.height.to_f64();
        self.stored_ceiling = ceiling.height.to_f64();

        let centre = |plane: &Plane| level.height_at(plane, sector.centre).to_f64();
        let own_flat = |plane: &Plane, facing| {
            let band = self.lights.over(centre(plane));
            let light = match plane.light_source {
                Some(source) => level.sectors[source].light.into(),
                None => plane_light(plane, band),
            };
            Flat::new(scene, plane, facing, Shade::new(light, 0, band.colormap)).sealed()
        };
        (self.floor, self.ceiling) =
            (own_flat(&floor, Facing::Up), own_flat(&ceiling, Facing::Down));

        self.fof_flats.clear();
        let room = centre(&floor)..=centre(&ceiling);
        for (fof_id, fof) in level.fofs_in(id) {
            if !self.draws(level, fof, FofFlags::RENDER_PLANES) {
                continue;
            }
            for (kind, facing) in faces(fof) {
                let plane = level.sectors[fof.control].plane(kind);
                let z = centre(plane);
                if room.contains(&z) && !is_inside_its_like(level, id, fof, z) {
                    let flat = self.fof_flat(scene, fof, plane, facing, z);
                    self.fof_flats.push(Flat { block: Some((fof_id, kind)), ..flat });
                }
            }
        }
        self.order_fof_flats(level, sector);
    }

    /// Whether `part` of a FOF in this sector is to be drawn.
    pub(super) fn draws(&self, level: &Level, fof: &Fof, part: FofFlags) -> bool {
        let (bottom, top) = (level.fof_bottom(fof).height, level.fof_top(fof).height);
        fof.flags.contains(FofFlags::EXISTS | part)
            && fof_blend(fof).level < Blend::INVISIBLE
            && !self.standpoint.culls(bottom.to_f64(), top.to_f64())
    }

    fn fof_flat(&self, scene: &Scene, fof: &Fof, plane: &Plane, facing: Facing, z: f64) -> Flat {
        let band = match facing {
            Facing::Up => self.lights.over(z),
            Facing::Down => self.lights.under(z),
        };
        let blend = fof_blend(fof);
        let translucent = fof.flags.contains(FofFlags::TRANSLUCENT);
        let shade = block_shade(scene.level, plane_light(plane, band), band, blend);
        let ripples = fof.flags.contains(FofFlags::RIPPLE) && blend.mode != BlendMode::Fog;
        Flat {
            blend,
            masked: fof.flags.contains(FofFlags::SPLAT) || (translucent && blend.is_opaque()),
            ripple: ripples.then(|| Ripple { rotation: plane.rotation.to_radians() }),
            ..Flat::new(scene, plane, facing, shade)
        }
    }

    /// Sorts the FOFs' flats outwards from the middle of the sector, and marks those that cross.
    fn order_fof_flats(&mut self, level: &Level, sector: &Sector) {
        if self.fof_flats.is_empty() {
            return;
        }
        let corners = || {
            let ends = sector.lines.iter().flat_map(|&line| level.line_ends(&level.lines[line]));
            ends.map(|end| end.to_f64())
        };
        let middle = corners().sum::<DVec2>() / (2 * sector.lines.len()).max(1) as f64;
        let distance = |flat: &Flat| match flat.facing {
            Facing::Up => -flat.height.at(middle),
            Facing::Down => flat.height.at(middle),
        };
        // Of flats at one height, the later FOF's is in front.
        self.fof_flats.reverse();
        self.fof_flats.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

        let dips_under = |a: Height, b: Height| {
            a.slope != b.slope && corners().any(|corner| a.at(corner) < b.at(corner) - TOUCHING)
        };
        for index in 0..self.fof_flats.len() {
            let height = self.fof_flats[index].height;
            let crosses =
                |other: &Flat| dips_under(height, other.height) && dips_under(other.height, height);
            let tangled = dips_under(height, self.floor.height)
                || dips_under(self.ceiling.height, height)
                || self.fof_flats.iter().any(crosses);
            self.fof_flats[index] = Flat { tangled, ..self.fof_flats[index] }.sealed();
        }
    }
}

/// The planes of a FOF, each with every side that it is seen from.
fn faces(fof: &Fof) -> impl Iterator<Item = (PlaneKind, Facing)> {
    let [bottom, top] = PlaneKind::BOTH;
    let both = fof.flags.contains(FofFlags::BOTH_PLANES);
    let inverted = fof.flags.contains(FofFlags::INVERT_PLANES);
    let outside = (both || !inverted).then_some([(bottom, Facing::Down), (top, Facing::Up)]);
    let inside = (both || inverted).then_some([(bottom, Facing::Up), (top, Facing::Down)]);
    outside.into_iter().chain(inside).flatten()
}

/// Whether a plane of `fof` at height `z` lies within more of the same stuff, such as water.
fn is_inside_its_like(level: &Level, sector: SectorId, fof: &Fof, z: f64) -> bool {
    let centre = |plane| level.height_at(plane, level.sectors[sector].centre).to_f64();
    fof.flags.contains(FofFlags::EXTRA | FofFlags::CUT_EXTRA)
        && level.fofs_in(sector).any(|(_, other)| {
            other.flags.contains(FofFlags::EXISTS | FofFlags::EXTRA)
                && same_stuff(fof, other)
                && centre(level.fof_bottom(other)) < z
                && z < centre(level.fof_top(other))
        })
}

/// Whether two see-through FOFs run together where they touch.
pub(super) fn same_stuff(a: &Fof, b: &Fof) -> bool {
    !(a.flags ^ b.flags).intersects(FofFlags::FOG | FofFlags::SWIMMABLE)
}

pub(super) fn fof_blend(fof: &Fof) -> Blend {
    if fof.flags.contains(FofFlags::TRANSLUCENT) {
        let level = 10 * (268 - u32::from(fof.alpha)) / 255;
        Blend { mode: fof.blend_mode, level: level as u8 }
    } else if fof.flags.contains(FofFlags::FOG) {
        Blend { mode: BlendMode::Fog, level: 0 }
    } else {
        Blend::OPAQUE
    }
}

/// The shade of a FOF's or polyobject's flat, which is full bright if it blends.
pub(super) fn block_shade(level: &Level, light: i32, band: &Band, blend: Blend) -> Shade {
    let glows = !blend.is_opaque() && blend.mode != BlendMode::Fog && !band.is_foggy(level);
    Shade::new(if glows { 255 } else { light }, 0, band.colormap)
}

fn plane_light(plane: &Plane, band: &Band) -> i32 {
    adjusted_light(band.light, plane.light, plane.light_is_absolute)
}

/// A band's light with a surface's own setting applied.
pub(super) fn adjusted_light(light: i16, own: i16, absolute: bool) -> i32 {
    (i32::from(own) + if absolute { 0 } else { i32::from(light) }).clamp(0, 255)
}
