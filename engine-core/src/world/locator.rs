//! Finding the subsector under a point, without walking the whole BSP tree each time.

use crate::level::{Child, Level, SubsectorId};
use crate::math::{Fixed, FixedVec2};

/// A square is 256 units wide, so 256 of them span all coordinates.
const SQUARE_BITS: u32 = 24;
const SQUARES: usize = 1 << (2 * (32 - SQUARE_BITS));

/// For each square that has been asked about, the deepest part of the tree that has all of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Locator(Vec<Option<Child>>);

impl Locator {
    /// Gives what [`Level::subsector_at`] does. It must always be given the same tree.
    pub fn subsector_at(&mut self, level: &Level, point: FixedVec2) -> SubsectorId {
        let [x, y] = [point.x, point.y].map(|it| it.raw() as u32 >> SQUARE_BITS);
        self.0.resize(SQUARES, None);
        let square = &mut self.0[(y << (32 - SQUARE_BITS) | x) as usize];
        level.subsector_under(*square.get_or_insert_with(|| enclosing(level, x, y)), point)
    }
}

/// Even with its rounding, a node's side changes only one way along each axis. So if a square's
/// corners are on one side, all of it is.
fn enclosing(level: &Level, x: u32, y: u32) -> Child {
    let ends = |square: u32| {
        [0, (1 << SQUARE_BITS) - 1]
            .map(|offset| Fixed::from_raw((square << SQUARE_BITS | offset) as i32))
    };
    let corners = ends(x).map(|x| ends(y).map(|y| FixedVec2::new(x, y)));
    let mut child = level.root();
    while let Child::Node(id) = child {
        let node = &level.nodes[id];
        let face = node.face_towards(corners[0][0]);
        if corners.as_flattened().iter().any(|&corner| node.face_towards(corner) != face) {
            break;
        }
        child = node.children[face as usize];
    }
    child
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::Files;
    use crate::load::MapBuilder;
    use crate::world::Random;

    #[test]
    fn it_agrees_with_a_walk_from_the_root_whatever_the_partitions() {
        let mut map = MapBuilder::room(4096);
        for n in 0..40 {
            map.rectangle([n * 90 - 1900, n * 70 - 1500], [n * 90 - 1850, n * 70 - 1400]);
        }
        let (mut level, mut random) = (map.load(Files::new()).unwrap().1.level, Random::new(1));
        let mut vector = |most_bits: i32| {
            let [x, y] = [(); 2].map(|()| {
                let bits = random.between(14, most_bits);
                Fixed::from_raw(
                    ((i64::from((random.fraction() - Fixed::HALF).raw()) << bits) >> 15) as i32,
                )
            });
            FixedVec2::new(x, y)
        };
        for _ in 0..20 {
            let mut locator = Locator::default();
            for point in (0..3000).map(|_| vector(28)) {
                assert_eq!(locator.subsector_at(&level, point), level.subsector_at(point));
            }
            for id in level.nodes.ids() {
                (level.nodes[id].origin, level.nodes[id].delta) = (vector(28), vector(26));
            }
        }
    }
}
