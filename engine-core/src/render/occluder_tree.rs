//! The one-sided lines of a level. They never move, and hide all that is behind them.

use std::ops::Range;

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::outlook::MapBox;
use super::{Camera, Outlook};
use crate::level::{Child, Level, Seg, SubsectorId};
use crate::math::Bounds;

/// Node builders round the points at which they split lines, by less than this many map units.
const ROUNDING: f64 = 2.0;

/// A level's BSP tree, less every branch that has no such line.
#[derive(Debug, Default)]
pub(super) struct OccluderTree {
    root: Option<Branch>,
    forks: Vec<Fork>,
    /// The left and right ends of each seg.
    walls: Vec<[DVec2; 2]>,
}

#[derive(Clone, Debug)]
struct Branch {
    bounds: Bounds,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    Fork(u32),
    Walls(Range<u32>),
}

#[derive(Debug)]
struct Fork {
    origin: DVec2,
    delta: DVec2,
    /// On the right of the line, and on its left.
    branches: [Branch; 2],
}

impl OccluderTree {
    pub fn new(level: &Level) -> Self {
        let mut tree = Self::default();
        let mut leaves = Vec::from_iter(level.subsectors.ids().map(|id| tree.leaf(level, id)));
        let mut nodes: Vec<Option<Branch>> = Vec::with_capacity(level.nodes.len());
        let mut take = |child, nodes: &mut Vec<Option<Branch>>| match child {
            Child::Subsector(id) => leaves.get_mut(id.0 as usize)?.take(),
            Child::Node(id) => nodes.get_mut(id.0 as usize)?.take(),
        };
        // Builders put a node after its children. Any other order only leaves walls out.
        for node in level.nodes.iter() {
            let branch = match node.children.map(|child| take(child, &mut nodes)) {
                [Some(right), Some(left)] => {
                    let bounds = right.bounds.including(left.bounds.min).including(left.bounds.max);
                    let (origin, delta) = (node.origin.to_f64(), node.delta.to_f64());
                    let contents = Contents::Fork(tree.forks.len() as u32);
                    tree.forks.push(Fork { origin, delta, branches: [right, left] });
                    Some(Branch { bounds, contents })
                }
                [right, left] => right.or(left),
            };
            nodes.push(branch);
        }
        Self { root: take(level.root(), &mut nodes), ..tree }
    }

    fn leaf(&mut self, level: &Level, id: SubsectorId) -> Option<Branch> {
        let (first, mut bounds) = (self.walls.len() as u32, Bounds::EMPTY);
        for seg in walls_of(level, id) {
            let [left, right] = [seg.start, seg.end].map(|end| level.vertices[end].position);
            bounds = bounds.including(left).including(right);
            self.walls.push([left.to_f64(), right.to_f64()]);
        }
        let walls = first..self.walls.len() as u32;
        (!walls.is_empty()).then_some(Branch { bounds, contents: Contents::Walls(walls) })
    }

    /// Walks from near to far, until walls fill the picture.
    pub fn outlook(&self, level: &Level, camera: &Camera) -> Outlook {
        let mut outlook = Outlook::open(camera);
        if camera.threshold.is_some() || !is_indoors(level, camera) {
            return outlook;
        }
        outlook.is_enclosed = true;
        outlook.depths.fill(0.0);
        let (eye, mut gaps) = (camera.eye.truncate(), Gaps(smallvec![outlook.edges]));
        let mut branches = SmallVec::<[_; 128]>::from_iter(&self.root);
        while let Some(branch) = branches.pop().filter(|_| !gaps.0.is_empty()) {
            let extent = outlook.extent(MapBox::around(branch.bounds, 0.0));
            if extent.is_none_or(|(slants, _)| gaps.meeting(slants).is_empty()) {
                continue;
            }
            match &branch.contents {
                &Contents::Fork(fork) => {
                    let Fork { origin, delta, branches: [right, left] } =
                        &self.forks[fork as usize];
                    let is_left = delta.perp_dot(eye - *origin) >= 0.0;
                    branches.extend(if is_left { [right, left] } else { [left, right] });
                }
                Contents::Walls(walls) => {
                    for wall in &self.walls[walls.start as usize..walls.end as usize] {
                        block(&mut outlook, &mut gaps, wall.map(|end| camera.relative(end)));
                    }
                }
            }
        }
        for gap in gaps.0 {
            let slices = outlook.slices(gap);
            outlook.depths[slices].fill(f32::MAX);
        }
        outlook
    }
}

fn walls_of(level: &Level, id: SubsectorId) -> impl Iterator<Item = &Seg> {
    level.subsectors[id].seg_ids().map(|seg| &level.segs[seg]).filter(|seg| {
        let line = seg.line.map(|line| &level.lines[line]);
        line.is_some_and(|line| line.back.is_none() && line.polyobject.is_none())
    })
}

/// An eye that has left the level can look over its walls.
fn is_indoors(level: &Level, camera: &Camera) -> bool {
    let (place, eye) = (camera.map_position(), camera.eye.truncate());
    let subsector = level.subsector_at(place);
    let sector = &level.sectors[level.subsectors[subsector].sector];
    let [floor, ceiling] = [&sector.floor, &sector.ceiling].map(|it| level.height_at(it, place));
    let faces_eye = |seg: &Seg| {
        let [left, right] = [seg.start, seg.end].map(|end| level.vertices[end].position.to_f64());
        (right - left).perp_dot(eye - left) <= 0.0
    };
    (floor.to_f64()..ceiling.to_f64()).contains(&camera.eye.z)
        && walls_of(level, subsector).all(faces_eye)
}

/// Closes the gaps that a wall covers, and ends their slices there. The wall is relative to the eye.
fn block(outlook: &mut Outlook, gaps: &mut Gaps, [left, right]: [DVec2; 2]) {
    let area = right.perp_dot(left);
    if area <= 0.0 || (left.y <= 0.0 && right.y <= 0.0) {
        return;
    }
    // A rounded wall counts as a little further away, and not at all if the eye may be behind it.
    let (way, spare_area) = (right - left, ROUNDING * left.distance(right));
    if area < spare_area {
        return;
    }
    let depth_at = |slant: f64| (area + spare_area) / (way.x - slant * way.y).max(0.0);
    let slant = |end: DVec2, behind: f64| if end.y > 0.0 { end.x / end.y } else { behind };
    gaps.close([slant(left, f64::MIN), slant(right, f64::MAX)], |[start, end]| {
        for slice in outlook.slices([start, end]) {
            let part = [outlook.start_of(slice).max(start), outlook.start_of(slice + 1).min(end)];
            let depth = depth_at(if way.y > 0.0 { part[1] } else { part[0] });
            outlook.depths[slice] = outlook.depths[slice].max(depth as f32).min(f32::MAX);
        }
    });
}

/// The ranges of slants that no wall has covered yet, from the left.
struct Gaps(SmallVec<[[f64; 2]; 64]>);

impl Gaps {
    #[inline]
    fn meeting(&self, [left, right]: [f64; 2]) -> Range<usize> {
        self.0.partition_point(|gap| gap[1] <= left)..self.0.partition_point(|gap| gap[0] < right)
    }

    /// Passes each part of a gap between two slants to `closed`, and removes it.
    fn close(&mut self, [left, right]: [f64; 2], mut closed: impl FnMut([f64; 2])) {
        let met = self.meeting([left, right]);
        if met.is_empty() {
            return;
        }
        let rest = [[self.0[met.start][0], left], [right, self.0[met.end - 1][1]]];
        self.0.drain(met.clone()).for_each(|gap| closed([gap[0].max(left), gap[1].min(right)]));
        self.0.insert_many(met.start, rest.into_iter().filter(|gap| gap[0] < gap[1]));
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use proptest::prelude::*;

    use super::*;
    use crate::load::MapBuilder;
    use crate::math::FixedVec2;
    use crate::render::View;

    fn outlook_from(level: &Level, eye: DVec3, angle: f64) -> Outlook {
        OccluderTree::new(level).outlook(level, &Camera::new(&View::new(eye, angle)))
    }

    /// The depth at which a ray meets the front of a line, by trying them all.
    fn cast(level: &Level, camera: &Camera, slant: f64) -> f64 {
        let depths = level.lines.iter().filter_map(|line| {
            let [left, right] = level.line_ends(line).map(|end| camera.relative(end.to_f64()));
            let (ray, area) = (DVec2::new(slant, 1.0), right.perp_dot(left));
            let is_between = ray.perp_dot(left) >= 0.0 && right.perp_dot(ray) >= 0.0;
            (area > 0.0 && is_between).then(|| area / (right - left).perp_dot(ray))
        });
        depths.fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn a_room_ends_at_its_wall_unless_the_eye_has_left_it() {
        let (_, level) = MapBuilder::room(1024).build();
        let ahead = |eye| outlook_from(&level, eye, 0.0).depths[Outlook::SLICES / 2];

        assert_eq!(ahead(DVec3::new(12.0, 0.0, 41.0)), 502.0);
        assert_eq!(ahead(DVec3::new(12.0, 0.0, 9000.0)), f32::MAX);
        assert_eq!(ahead(DVec3::new(-600.0, 0.0, 41.0)), f32::MAX);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_ray_goes_deeper_than_its_slice(
            radii in prop::collection::vec(100.0..3000.0, 8..40), place in [-300..300, -300..300], angle in 0.0..360.0,
        ) {
            let turn = -std::f64::consts::TAU / radii.len() as f64;
            let corner = |(n, radius): (i32, f64)| (DVec2::from_angle(turn * f64::from(n)) * radius).as_ivec2().into();
            let mut map = MapBuilder::default();
            map.polygon(&Vec::from_iter((0..).zip(radii).map(corner)));
            let (_, level) = map.build();
            let eye = FixedVec2::from_int(place[0], place[1]).to_f64().extend(41.0);

            let outlook = outlook_from(&level, eye, angle);

            for slant in (-500..=500).map(|step| f64::from(step) / 500.0) {
                let depth = cast(&level, &outlook.camera, slant).min(f32::MAX.into());
                prop_assert!(outlook.reaches([slant; 2], depth), "{depth} at {slant}");
            }
        }
    }
}
