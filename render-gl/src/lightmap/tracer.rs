//! A bounding volume hierarchy (BVH) over everything that blocks light.
//!
//! A whole packet of rays walks it as one beam. Neighbouring luxels see nearly the same things,
//! so that costs little more than walking it with a single ray.

use std::ops::Range;

use glam::Vec3A;
use smallvec::SmallVec;

use super::blocker::{Blocker, Kinds};
use super::rays::{Hit, Rays};
use super::sight::Passage;
use crate::geometry::Bounds;

/// The places along each axis at which a split is tried.
const BINS: usize = 8;

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    content: Content,
    /// Those of all its blockers.
    kinds: Kinds,
}

#[derive(Clone, Copy)]
enum Content {
    Blocker(u32),
    /// The first of two nodes.
    Pair(u32),
}

/// Finds what rays meet.
pub struct Tracer {
    pub blockers: Vec<Blocker>,
    pub passages: Vec<Passage>,
    /// The root is first.
    nodes: Vec<Node>,
}

impl Tracer {
    pub fn new(mut blockers: Vec<Blocker>, passages: Vec<Passage>) -> Self {
        (0..).zip(&mut blockers).for_each(|(number, blocker)| blocker.number = number);
        let leaf = |(index, blocker): (u32, &Blocker)| Node {
            bounds: blocker.bounds(),
            content: Content::Blocker(index),
            kinds: blocker.kind,
        };
        let mut leaves = Vec::from_iter((0..).zip(&blockers).map(leaf));
        let mut nodes = Vec::from_iter(leaves.first().copied());
        let mut waiting: Vec<(usize, Range<usize>)> = vec![(0, 0..leaves.len())];
        while let Some((node, range)) = waiting.pop() {
            match &mut leaves[range.clone()] {
                [] => {}
                [leaf] => nodes[node] = *leaf,
                some => {
                    let bounds = some.iter().fold(Bounds::EMPTY, |all, leaf| all.with(leaf.bounds));
                    let (first, middle) = (nodes.len(), range.start + split(some));
                    let kinds = some.iter().map(|leaf| leaf.kinds).collect();
                    nodes[node] = Node { bounds, content: Content::Pair(first as u32), kinds };
                    nodes.extend([nodes[node]; 2]);
                    waiting.extend([(first, range.start..middle), (first + 1, middle..range.end)]);
                }
            }
        }
        Self { blockers, passages, nodes }
    }

    /// A length that takes a ray from anywhere in the level to beyond it.
    pub fn span(&self) -> f32 {
        self.nodes.first().map_or(0.0, |root| root.bounds.size().length()) + 16.0
    }

    pub fn has_sky(&self) -> bool {
        self.nodes.first().is_some_and(|root| root.kinds.contains(Kinds::SKY))
    }

    /// Stops each ray at the first thing of these kinds that it meets.
    pub fn trace(&self, rays: &mut Rays, kinds: Kinds) {
        self.walk(rays, kinds, |rays, index| {
            rays.intersect::<false>(&self.blockers[index as usize]);
        });
    }

    /// The solid or portal at which a traced ray has stopped, and after what share of its length.
    #[inline]
    pub fn met_by(&self, rays: &Rays, ray: usize) -> Option<(&Blocker, f32)> {
        let Hit::Solid(share) = rays.hit(ray) else { return None };
        Some((&self.blockers[rays.met(ray) as usize], share))
    }

    /// Stops every ray that meets anything of these kinds. `last_blocker` is a blocker to try
    /// first: whatever hid one packet from a lamp usually hides the next.
    pub fn occlude(&self, rays: &mut Rays, kinds: Kinds, last_blocker: &mut Option<u32>) {
        if let Some(index) = *last_blocker {
            rays.intersect::<true>(&self.blockers[index as usize]);
        }
        let tried = last_blocker.take_if(|_| rays.furthest() > 0.0);
        self.walk(rays, kinds, |rays, index| {
            if tried != Some(index) && rays.intersect::<true>(&self.blockers[index as usize]) {
                *last_blocker = Some(index);
            }
        });
    }

    /// Whether no wall lies between two points.
    pub fn is_clear(&self, from: Vec3A, to: Vec3A) -> bool {
        let mut rays = Rays::new(&[from]);
        rays.aim_at(to);
        self.occlude(&mut rays, Kinds::WALLS, &mut None);
        rays.hit(0) == Hit::Nothing
    }

    /// The blockers whose boxes touch `bounds`.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Blocker> {
        let mut waiting = SmallVec::<[&Node; 64]>::from_iter(self.nodes.first());
        std::iter::from_fn(move || {
            loop {
                let node = waiting.pop()?;
                match node.content {
                    _ if !node.bounds.overlaps(bounds) => {}
                    Content::Blocker(index) => return Some(&self.blockers[index as usize]),
                    Content::Pair(first) => waiting.extend(&self.nodes[first as usize..][..2]),
                }
            }
        })
    }

    /// Visits the blockers that the rays may still meet, nearer ones first.
    #[inline]
    fn walk(&self, rays: &mut Rays, kinds: Kinds, mut visit: impl FnMut(&mut Rays, u32)) {
        let Some(root) = self.nodes.first().filter(|root| root.kinds.intersects(kinds)) else {
            return;
        };
        let mut waiting = SmallVec::<[(f32, Content); 64]>::new();
        waiting.push((0.0, root.content));
        while let Some((entry, mut content)) = waiting.pop() {
            if entry >= rays.furthest() {
                continue;
            }
            loop {
                let [a, b] = match content {
                    Content::Blocker(index) => break visit(rays, index),
                    Content::Pair(first) => [0, 1].map(|it| &self.nodes[first as usize + it]),
                };
                let enter =
                    |node: &Node| rays.entry(node.bounds).filter(|_| node.kinds.intersects(kinds));
                content = match (enter(a), enter(b)) {
                    (Some(at_a), Some(at_b)) => {
                        let (near, far) = if at_a < at_b {
                            (a, (at_b, b.content))
                        } else {
                            (b, (at_a, a.content))
                        };
                        waiting.push(far);
                        near.content
                    }
                    (Some(_), None) => a.content,
                    (None, Some(_)) => b.content,
                    (None, None) => break,
                };
            }
        }
    }
}

/// Sorts two or more leaves into the two groups that rays are least likely to meet, going by the
/// areas of their boxes. Returns the size of the first.
fn split(leaves: &mut [Node]) -> usize {
    let centre = |leaf: &Node| leaf.bounds.low + leaf.bounds.high;
    let spread = Bounds::around(leaves.iter().map(centre));
    let per_unit = BINS as f32 / (spread.size() * 1.001 + 1e-3);
    let bins_of = |leaf: &Node| ((centre(leaf) - spread.low) * per_unit).as_usizevec3();

    let mut bins = [[(Bounds::EMPTY, 0); BINS]; 3];
    for leaf in &*leaves {
        for (row, bin) in bins.iter_mut().zip(bins_of(leaf).to_array()) {
            let (bounds, count) = &mut row[bin.min(BINS - 1)];
            (*bounds, *count) = (bounds.with(leaf.bounds), *count + 1);
        }
    }
    let cost = |bins: &[(Bounds, u32)]| {
        let size = bins.iter().fold(Bounds::EMPTY, |all, bin| all.with(bin.0)).size();
        let count: u32 = bins.iter().map(|bin| bin.1).sum();
        (count > 0).then(|| (size.x * size.y + size.y * size.z + size.z * size.x) * count as f32)
    };
    let cuts = (0..3).flat_map(|axis| (1..BINS).map(move |cut| (axis, cut)));
    let priced = cuts.filter(|&(axis, cut)| bins[axis][cut].1 > 0).filter_map(|(axis, cut)| {
        Some((cost(&bins[axis][..cut])? + cost(&bins[axis][cut..])?, axis, cut))
    });
    let Some((_, axis, cut)) = priced.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return leaves.len() / 2;
    };
    let mut middle = 0;
    for index in 0..leaves.len() {
        if bins_of(&leaves[index])[axis] < cut {
            leaves.swap(index, middle);
            middle += 1;
        }
    }
    middle
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn point() -> impl Strategy<Value = Vec3A> {
        prop::array::uniform3(-200.0..200.0_f32).prop_map(Vec3A::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_packet_in_the_bvh_hits_what_each_ray_alone_hits_in_the_list(
            triangles in prop::collection::vec(prop::array::uniform3(point()), 0..30),
            segments in prop::collection::vec((point(), point()), 1..10),
        ) {
            let blockers = triangles.iter().filter_map(|&[a, b, c]| Blocker::new([a, b, c, c], Kinds::SOLID));
            let tracer = Tracer::new(blockers.collect(), Vec::new());
            let (starts, ends): (Vec<_>, Vec<_>) = segments.iter().map(|&(a, b)| (a / 8.0, b)).unzip();
            let mut packet = Rays::new(&starts);
            packet.aim_each(&ends);
            tracer.trace(&mut packet, Kinds::all());

            for (index, (&start, &end)) in starts.iter().zip(&ends).enumerate() {
                let mut alone = Rays::new(&[start]);
                alone.aim_at(end);
                tracer.blockers.iter().for_each(|blocker| _ = alone.intersect::<false>(blocker));
                prop_assert_eq!(packet.hit(index), alone.hit(0));
                prop_assert_eq!(tracer.is_clear(start, end), alone.hit(0) == Hit::Nothing);
            }
        }
    }
}
