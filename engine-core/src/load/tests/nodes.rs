//! The node builder.

use std::f64::consts::TAU;

use proptest::prelude::*;

use super::*;

/// A regular polygon, turned by some part of a turn.
fn round([x, y]: [i32; 2], radius: f64, sides: u32, turn: f64) -> Vec<[i32; 2]> {
    let corner = |n| (TAU * (turn + f64::from(n) / f64::from(sides))).sin_cos();
    (0..sides)
        .map(corner)
        .map(|(s, c)| [x + (c * radius) as i32, y + (s * radius) as i32])
        .collect()
}

#[test]
fn a_convex_room_needs_no_nodes() {
    let (_, level) = MapBuilder::room(256).build();
    assert_eq!((level.nodes.len(), level.subsectors.len(), level.segs.len()), (0, 1, 4));
}

#[test]
fn a_sector_may_share_part_of_a_wall() {
    let mut map = MapBuilder::room(512);
    let step = map.rectangle([100, -256], [200, 256]).id();
    let (_, level) = map.build();
    assert_eq!([50, 150, 250].map(|x| level.sector_at(at(x, 0))), [ROOM, step, ROOM]);
}

#[test]
fn a_pillar_with_thousands_of_sides_does_not_make_the_tree_too_deep() {
    let mut map = MapBuilder::room(32000);
    let pillar = map.polygon(&round([0, 0], 15000.0, 2000, 0.0)).id();
    let (_, level) = map.build();
    assert_eq!([14990, 15010].map(|x| level.sector_at(at(x, 3))), [pillar, ROOM]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_point_is_found_in_its_own_sector(shapes in prop::array::uniform16((3..9_u32, 0.0..1.0))) {
        let mut map = MapBuilder::room(4096);
        let centres = (0..16).map(|n| [n % 4 * 500 - 750, n / 4 * 500 - 750]);
        let islands = Vec::from_iter(centres.zip(shapes).map(|(centre, (sides, turn))| {
            (centre, map.polygon(&round(centre, 200.0, sides, turn)).id())
        }));
        let (_, level) = map.build();
        for ([x, y], island) in islands {
            for [dx, dy] in round([0, 0], 1000.0, 12, 0.0) {
                prop_assert_eq!(level.sector_at(at(x + dx * 9 / 100, y + dy * 9 / 100)), island);
                prop_assert_eq!(level.sector_at(at(x + dx * 21 / 100, y + dy * 21 / 100)), ROOM);
            }
        }
    }
}
