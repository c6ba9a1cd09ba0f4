//! Showing where a map's lamps are.

use engine_core::render::{Camera, View};
use glam::{DVec2, DVec3, Vec2, vec2};
use render_gl::lightmap::PlacedLamp;

use super::under_crosshair;
use crate::play::projection::Projection;
use crate::play::ui::theme::{NIGHT, WHITE, YELLOW};
use crate::play::ui::{Align, Pen, hud};

/// Only this many of the nearest are shown.
const MOST: usize = 256;
/// A marker is as large as something of this radius in map units, within these sizes on the page.
const RADIUS: f64 = 10.0;
const RADII: [f32; 2] = [1.5, 6.0];

/// Draws a square for each lamp, whatever is in front of it, and describes the one that is aimed at.
/// A view that `is_pitched` turns to look up and down, as it does in baked lighting.
pub fn draw(pen: &mut Pen, lamps: &[PlacedLamp], view: &View, is_pitched: bool) {
    let aimed = under_crosshair(lamps, view, f64::INFINITY);
    let mut seen = Vec::from_iter(
        lamps.iter().filter_map(|lamp| Some((lamp, project(view, is_pitched, lamp)?))),
    );
    seen.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
    let scale = pen.page.x / view.size.width() as f32;
    for &(lamp, pixel) in seen.iter().take(MOST).rev() {
        let (middle, is_aimed) = (pixel.truncate().as_vec2() * scale, aimed == Some(lamp));
        let radius =
            ((RADIUS * Camera::new(view).focal / pixel.z) as f32 * scale).clamp(RADII[0], RADII[1]);
        let colour = (lamp.colour * 255.0 / lamp.colour.max_element()).as_u8vec3().to_array();
        for (rim, colour) in
            [(2.0, if is_aimed { YELLOW } else { WHITE }), (1.0, NIGHT), (0.0, colour)]
        {
            let reach = Vec2::splat(radius + 0.7 * rim);
            pen.fill(middle - reach, 2.0 * reach, colour);
        }
    }
    hud::crosshair(pen);
    if let Some(PlacedLamp { light, place, .. }) = aimed {
        let source = place.rsplit(['/', '\\']).next().unwrap_or_default();
        pen.print(
            pen.page / 2.0 + vec2(0.0, 16.0),
            Align::Centre,
            YELLOW,
            &format!("light {light}, {source}"),
        );
    }
}

/// A lamp's pixel and depth, if it is in the picture.
fn project(view: &View, is_pitched: bool, lamp: &PlacedLamp) -> Option<DVec3> {
    let projection = Projection::new(view, is_pitched);
    let relative = projection.relative(lamp.position.as_dvec3());
    let (pixel, depth) = (projection.pixel(relative), relative.z);
    let size = DVec2::new(view.size.width().into(), view.size.height().into());
    (depth > 1.0 && pixel.clamp(DVec2::ZERO, size) == pixel).then_some(pixel.extend(depth))
}
