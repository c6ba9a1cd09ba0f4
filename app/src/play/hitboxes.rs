//! Outlining the boxes by which objects touch each other.

use engine_core::graphics::Blend;
use engine_core::render::{Ink, Overlay, Scene, View};
use game_sim::{Game, Hitbox};
use glam::{BVec3, DVec2, DVec3, IVec2};

use super::projection::Projection;

/// Only this many of the nearest are shown, within this distance.
const MOST: usize = 128;
const RANGE: f64 = 1536.0;
/// Lines are cut off at this depth.
const NEAREST: f64 = 1.0;
/// Lines gain a pixel of width for each this many rows of the picture.
const ROWS_PER_WIDTH: u32 = 400;

/// Outlines each box, whatever is in front of it. `is_pitched` is as for [`Projection::new`].
pub fn draw(
    overlay: &mut Overlay,
    (game, fraction): (&Game, f64),
    (scene, view): (&Scene, &View),
    is_pitched: bool,
) {
    let projection = Projection::new(view, is_pitched);
    let depth = |it: &Hitbox| projection.relative(it.corners[0].midpoint(it.corners[1])).z;
    let is_ahead = |it: &Hitbox| {
        let has_eye = view.eye.cmpge(it.corners[0]).all() && view.eye.cmple(it.corners[1]).all();
        !has_eye && depth(it) > -it.corners[0].distance(it.corners[1])
    };
    let mut seen = Vec::from_iter(game_sim::hitboxes(game, fraction).filter(is_ahead));
    let distance = |it: &Hitbox| {
        view.eye.distance(
            view.eye.clamp(it.corners[0].min(it.corners[1]), it.corners[0].max(it.corners[1])),
        )
    };
    seen.retain(|it| distance(it) < RANGE);
    seen.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    let size = DVec2::new(view.size.width().into(), view.size.height().into());
    let width = (view.size.height() / ROWS_PER_WIDTH).max(1);
    for hitbox in seen.iter().take(MOST).rev() {
        let ink = Ink::Colour(scene.colours().nearest(hitbox.colour));
        for edge in edges(hitbox.corners) {
            let Some(edge) = in_front(edge.map(|end| projection.relative(end))) else { continue };
            let mut ends = edge.map(|end| projection.pixel(end));
            if scene.effects.flipped {
                ends = ends.map(|end| end.with_y(size.y - end.y));
            }
            for [from, to] in runs(ends, size) {
                let extent = (to - from).abs().as_uvec2() + width;
                overlay.paint(from.min(to), extent, ink, Blend::OPAQUE);
            }
        }
    }
}

/// Each corner is joined to those that differ from it along one axis.
fn edges([low, high]: [DVec3; 2]) -> impl Iterator<Item = [DVec3; 2]> {
    let corner = move |bits: u8| {
        DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), high, low)
    };
    let pairs = (0..8).flat_map(|bits| [1, 2, 4].map(|axis| [bits, bits | axis]));
    pairs.filter(|[from, to]| from != to).map(move |pair| pair.map(corner))
}

/// The part of an edge that is in front of the eye.
fn in_front([a, b]: [DVec3; 2]) -> Option<[DVec3; 2]> {
    let [near, far] = if a.z < b.z { [a, b] } else { [b, a] };
    let hidden = if near.z < NEAREST { (NEAREST - near.z) / (far.z - near.z) } else { 0.0 };
    (far.z > NEAREST).then(|| [near.lerp(far, hidden), far])
}

/// The straight runs of pixels that make up a line, within a picture of this size.
fn runs([from, to]: [DVec2; 2], size: DVec2) -> Vec<[IVec2; 2]> {
    let span = to - from;
    let [along, across] = if span.x.abs() >= span.y.abs() { [0, 1] } else { [1, 0] };
    let [first, last] = [from[along].min(to[along]), from[along].max(to[along])];
    let mut runs = Vec::<[IVec2; 2]>::new();
    for step in first.max(0.0) as i32..last.min(size[along]).ceil() as i32 {
        let share = ((f64::from(step) + 0.5 - from[along]) / span[along]).clamp(0.0, 1.0);
        let mut pixel = from.lerp(to, share).as_ivec2();
        pixel[along] = step;
        match runs.last_mut() {
            Some(run) if run[1][across] == pixel[across] => run[1] = pixel,
            _ if (0..size[across] as i32).contains(&pixel[across]) => runs.push([pixel; 2]),
            _ => {}
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, ivec2};

    use super::*;

    #[test]
    fn a_shallow_line_is_one_run_for_each_row_that_shows() {
        let found = runs([dvec2(-4.0, 0.0), dvec2(1e9, 2.5e8)], dvec2(6.0, 100.0));
        assert_eq!(found, [[ivec2(0, 1), ivec2(3, 1)], [ivec2(4, 2), ivec2(5, 2)]]);
    }

    #[test]
    fn a_box_has_twelve_edges_along_its_axes() {
        let lengths = edges([DVec3::ZERO, DVec3::new(1.0, 2.0, 4.0)]).map(|[a, b]| a.distance(b));
        assert_eq!(lengths.sum::<f64>(), 28.0);
    }
}
