//! The tops and bottoms of polyobjects. Their walls are those of their lines.

use glam::DAffine2;

use super::sector::block_shade;
use super::{Facing, Flat, SectorSurfaces};
use crate::graphics::{Blend, BlendMode};
use crate::level::{Polyobject, PolyobjectFlags};
use crate::math::trig;
use crate::render::Scene;
use crate::table::Id;

/// The flats that fill the outline of `polyobject`.
pub(super) fn flats<'a>(
    scene: &'a Scene,
    sectors: &[SectorSurfaces],
    polyobject: &'a Polyobject,
) -> impl Iterator<Item = Flat> + 'a {
    let level = scene.level;
    let inner = &level.sectors[polyobject.inner_sector];
    let home = &sectors[level.sector_at(polyobject.centre).index()];
    let band = home.lights.over(inner.floor.height.to_f64());
    let blend = Blend { mode: BlendMode::Translucent, level: polyobject.translucency };
    let shade = block_shade(level, band.light.into(), band, blend);
    let onto_polyobject = trig::rotation(-polyobject.angle.to_radians())
        * DAffine2::from_translation(-polyobject.centre.to_f64());

    let faces = [
        (PolyobjectFlags::RENDER_TOP, &inner.ceiling, Facing::Up),
        (PolyobjectFlags::RENDER_BOTTOM, &inner.floor, Facing::Down),
    ];
    let visible = !polyobject.lines.is_empty() && blend.level < Blend::INVISIBLE;
    faces.into_iter().filter(move |(flag, ..)| visible && polyobject.flags.contains(*flag)).map(
        move |(_, plane, facing)| {
            let flat = Flat::new(scene, plane, facing, shade);
            let masked = polyobject.flags.contains(PolyobjectFlags::SPLAT);
            Flat { mapping: flat.mapping * onto_polyobject, blend, masked, ..flat }.sealed()
        },
    )
}
