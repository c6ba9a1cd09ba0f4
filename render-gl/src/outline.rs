//! The triangles that fill a sector or a polyobject.
//!
//! They come from the lines and not from the BSP tree. So their corners are the map's own
//! vertices, which walls and neighbouring sectors share, and no crack can open between them.

use engine_core::level::{Level, Line, Polyobject, SectorId};
use glam::Vec2;
use lyon_tessellation::geometry_builder::{BuffersBuilder, Positions};
use lyon_tessellation::{FillOptions, FillTessellator, VertexBuffers};

/// From one corner to the next.
type Border = [Vec2; 2];

/// An area of the map.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub triangles: Vec<[Vec2; 3]>,
    /// Whether its borders fail to join up. The triangles are then a guess.
    pub leaks: bool,
}

impl Outline {
    pub fn of_sector(level: &Level, id: SectorId) -> Self {
        let mut lines = level.sectors[id].lines.clone();
        lines.dedup();
        let lines = lines.iter().map(|&line| &level.lines[line]);
        let borders = lines
            .filter(|line| line.polyobject.is_none() && line.back_sector != Some(line.front_sector))
            .map(|line| {
                let [start, end] = ends(level, line);
                if line.front_sector == id { [start, end] } else { [end, start] }
            });
        Self::within(borders.collect())
    }

    pub fn of_polyobject(level: &Level, polyobject: &Polyobject) -> Self {
        Self::within(polyobject.lines.iter().map(|&line| ends(level, &level.lines[line])).collect())
    }

    fn within(borders: Vec<Border>) -> Self {
        let (loops, mut leaks) = join(borders);
        let mut mesh = VertexBuffers::<_, u32>::new();
        let mut output = BuffersBuilder::new(&mut mesh, Positions);
        let (mut tessellator, options) = (FillTessellator::new(), FillOptions::tolerance(1e-3));
        let mut path = tessellator.builder(&options, &mut output);
        for corners in loops {
            path.begin(corners[0].to_array().into());
            for corner in &corners[1..] {
                path.line_to(corner.to_array().into());
            }
            path.end(true);
        }
        leaks |= path.build().is_err();
        let corner = |index: u32| Vec2::from(mesh.vertices[index as usize].to_array());
        let triangles = mesh.indices.as_chunks().0.iter().map(|indices| indices.map(corner));
        Self { triangles: triangles.collect(), leaks }
    }
}

fn ends(level: &Level, line: &Line) -> Border {
    level.line_ends(line).map(|end| end.to_f64().as_vec2())
}

/// Follows borders end to start. Returns the corners of each chain, and whether any is open.
fn join(mut borders: Vec<Border>) -> (Vec<Vec<Vec2>>, bool) {
    let key = |corner: Vec2| corner.to_array().map(f32::to_bits);
    borders.sort_by_key(|&[start, _]| key(start));
    let mut taken = vec![false; borders.len()];
    let mut take_from = |corner: Vec2| {
        let first = borders.partition_point(|&[start, _]| key(start) < key(corner));
        let mut leaving = (first..borders.len()).take_while(|&index| borders[index][0] == corner);
        let index = leaving.find(|&index| !taken[index])?;
        taken[index] = true;
        Some(borders[index][1])
    };
    let (mut chains, mut open) = (Vec::new(), false);
    for &[start, _] in &borders {
        let chain: Vec<_> =
            std::iter::successors(Some(start), |&corner| take_from(corner)).collect();
        if chain.len() > 1 {
            open |= chain.last() != Some(&start);
            chains.push(chain);
        }
    }
    (chains, open)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(x: f32, y: f32, size: f32) -> Vec<Border> {
        let corners = [(x, y), (x, y + size), (x + size, y + size), (x + size, y)].map(Vec2::from);
        (0..4).map(|index| [corners[index], corners[(index + 1) % 4]]).collect()
    }

    fn area(outline: &Outline) -> f32 {
        outline.triangles.iter().map(|&[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum()
    }

    #[test]
    fn a_pillar_leaves_a_hole() {
        let pillar = square(10.0, 10.0, 20.0).into_iter().map(|[start, end]| [end, start]);
        let outline = Outline::within(square(0.0, 0.0, 100.0).into_iter().chain(pillar).collect());
        assert_eq!((area(&outline), outline.leaks), (9600.0, false));
    }

    #[test]
    fn rooms_that_touch_at_a_corner_are_both_filled() {
        let outline = Outline::within([square(0.0, 0.0, 8.0), square(8.0, 8.0, 4.0)].concat());
        assert_eq!((area(&outline), outline.leaks), (80.0, false));
    }

    #[test]
    fn a_missing_border_is_a_leak() {
        assert!(Outline::within(square(0.0, 0.0, 8.0).split_off(1)).leaks);
    }
}
