//! A bounding volume hierarchy over things that stay near where they began.

use std::ops::Range;

use glam::{Vec2, Vec3A};
use smallvec::{SmallVec, smallvec};

use crate::geometry::Bounds;

/// The most items in a leaf.
const LEAF_SIZE: usize = 8;

/// Items are split by where they are on the map, once. Boxes start empty and only ever grow.
pub struct Bvh<T> {
    /// In the order of the leaves.
    items: Vec<T>,
    /// For each item in the order given, its place in `items` and its leaf.
    places: Vec<[u32; 2]>,
    nodes: Vec<Node>,
}

struct Node {
    bounds: Bounds,
    parent: u32,
    content: Content,
}

enum Content {
    Items(Range<u32>),
    /// The next node is below `middle` on `axis`, and `second` is above.
    Split {
        axis: u8,
        middle: f32,
        second: u32,
    },
}

impl<T: Default> Bvh<T> {
    /// Makes an empty item for each of `centres`.
    pub fn new(centres: impl Iterator<Item = Vec2>) -> Self {
        let mut entries = Vec::from_iter(centres.zip(0..));
        let items = entries.iter().map(|_| T::default()).collect();
        let mut bvh = Self { items, places: vec![[0; 2]; entries.len()], nodes: Vec::new() };
        bvh.split(&mut entries, 0, 0);
        bvh
    }

    fn split(&mut self, entries: &mut [(Vec2, u32)], first: u32, parent: u32) {
        let node = self.nodes.len();
        let content = Content::Items(first..first + entries.len() as u32);
        self.nodes.push(Node { bounds: Bounds::EMPTY, parent, content });
        if entries.len() <= LEAF_SIZE {
            for (&(_, number), place) in entries.iter().zip(first..) {
                self.places[number as usize] = [place, node as u32];
            }
            return;
        }
        let spread = Bounds::around(entries.iter().map(|entry| entry.0.extend(0.0).into())).size();
        let (axis, half) = (usize::from(spread.y > spread.x), entries.len() / 2);
        entries.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        let middle = entries[half].0[axis];
        let (low, high) = entries.split_at_mut(half);
        self.split(low, first, node as u32);
        let second = self.nodes.len() as u32;
        self.nodes[node].content = Content::Split { axis: axis as u8, middle, second };
        self.split(high, first + half as u32, node as u32);
    }
}

impl<T> Bvh<T> {
    /// Where an item is in the order of the leaves. Records that are stored in that order are read
    /// with fewer cache misses.
    pub fn place_of(&self, number: usize) -> u32 {
        self.places[number][0]
    }

    pub fn item(&self, number: usize) -> &T {
        &self.items[self.places[number][0] as usize]
    }

    pub fn item_mut(&mut self, number: usize) -> &mut T {
        &mut self.items[self.places[number][0] as usize]
    }

    /// Makes sure that an item is found by any search that takes in part of `bounds`.
    pub fn grow(&mut self, number: usize, bounds: Bounds) {
        let mut node = &mut self.nodes[self.places[number][1] as usize];
        // The root is its own parent.
        while !node.bounds.contains(bounds) {
            node.bounds = node.bounds.with(bounds);
            let parent = node.parent;
            node = &mut self.nodes[parent as usize];
        }
    }

    /// Visits the items of the boxes that `wants`, from `start` outwards. Both callbacks share
    /// `state`, so that what has been visited can rule out what is further away.
    #[inline]
    pub fn walk<S>(
        &self,
        start: Vec3A,
        state: &mut S,
        wants: impl Fn(&S, Bounds) -> bool,
        mut visit: impl FnMut(&mut S, &T),
    ) {
        let mut waiting: SmallVec<[u32; 32]> = smallvec![0];
        while let Some(index) = waiting.pop() {
            let Node { bounds, content, .. } = &self.nodes[index as usize];
            match *content {
                _ if bounds.is_empty() || !wants(state, *bounds) => {}
                Content::Items(ref items) => {
                    let items = &self.items[items.start as usize..items.end as usize];
                    items.iter().for_each(|item| visit(state, item));
                }
                Content::Split { axis, middle, second } if start[axis.into()] < middle => {
                    waiting.extend([second, index + 1]);
                }
                Content::Split { second, .. } => waiting.extend([index + 1, second]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_item_is_found_wherever_it_has_moved_to(
            paths in prop::collection::vec([[-99.0..99.0_f32, -99.0..99.0], [-99.0..99.0, -99.0..99.0]], 1..90),
        ) {
            let mut bvh = Bvh::<usize>::new(paths.iter().map(|&[start, _]| start.into()));
            let ends = Vec::from_iter(paths.iter().map(|&[_, [x, y]]| Bounds::around([Vec3A::new(x, y, 0.0)])));
            for (number, &end) in ends.iter().enumerate() {
                *bvh.item_mut(number) = number;
                bvh.grow(number, end);
            }
            for (number, &end) in ends.iter().enumerate() {
                let mut count = 0;
                bvh.walk(Vec3A::ZERO, &mut count, |_, bounds| bounds.overlaps(end), |count, &item| *count += u32::from(item == number));
                prop_assert_eq!(count, 1);
            }
        }
    }
}
