//! Maps and sizes that break fixed tables and fixed-point renderers.

use engine_core::load::MapBuilder;
use engine_core::render::Size;
use glam::DVec3;

use crate::studio::*;

#[test]
fn a_fof_whose_bottom_crosses_its_top_ends_in_a_point() {
    let mut map = MapBuilder::room(2048);
    let wedge = map.rectangle([200, -150], [300, 150]).id();
    // Its bottom meets its top at y = 0, and is above it to the north.
    map.fof(wedge, 40..100, 100, &[255, 0, 16])
        .flats(BLUE.name)
        .walls(RED.name)
        .floor_slope(100.0, [0.0, 0.5]);
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 100], 0.0), &[]);

    shots.assert_at([200, -100, 80], studio.seen(&[RED]));
    shots.assert_only(&[RED, BLUE, WALL, FLOOR, CEILING].map(|colour| studio.seen(&[colour])));
    for frame in &shots.frames {
        let north_half = (0..200).flat_map(|y| (0..159).map(move |x| frame.pixel(x, y)));
        assert_eq!(north_half.filter(|&pixel| pixel == studio.seen(&[RED])).count(), 0);
    }
}

#[test]
fn a_fof_whose_bottom_meets_its_top_leaves_no_gap() {
    let mut map = MapBuilder::room(2048);
    map.edit(MapBuilder::ROOM).floor(-128);
    let ramp = map.rectangle([200, -150], [400, 150]).floor(-128).id();
    map.fof(ramp, 20..120, 100, &[255, 0, 16])
        .flats(BLUE.name)
        .walls(RED.name)
        .ceiling_slope(-80.0, [0.5, 0.0]);
    let mut studio = Studio::new(&map);

    let (from_above, from_below) = (view([0, 0, 90], 0.0), view([0, 0, -90], 0.0));

    let [top, bottom] = [from_above, from_below].map(|view| studio.shoot(&view, &[]));

    for x in (204..390).step_by(2) {
        top.assert_at([x, 0, x / 2 - 80], studio.seen(&[BLUE]));
        bottom.assert_at([x, 0, 20], studio.seen(&[BLUE]));
    }
    assert_eq!([top, bottom].map(|shots| shots.count(studio.seen(&[RED]))), [[0; 2]; 2]);
}

#[test]
fn a_hundred_fofs_in_one_sector_are_all_drawn() {
    let mut map = MapBuilder::room(4096);
    map.edit(MapBuilder::ROOM).ceiling(2100);
    let rack = map.rectangle([1000, -200], [1010, 200]).ceiling(2100).id();
    let colour = |shelf: i32| [RED, GREEN, BLUE][shelf as usize % 3];
    for shelf in 0..100 {
        let control = map.fof(rack, 50 + 20 * shelf..58 + 20 * shelf, 100, &[255, 0, 16]);
        control.flats(YELLOW.name).walls(colour(shelf).name);
    }
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 1050], 0.0).with_size(Size::new(1200, 1300)), &[]);

    for shelf in 0..100 {
        shots.assert_at([1000, 0, 54 + 20 * shelf], studio.seen(&[colour(shelf)]));
    }
    shots.assert_at([1005, 0, 58], studio.seen(&[YELLOW]));
    shots.assert_at([1005, 0, 2030], studio.seen(&[YELLOW]));
}

#[test]
fn a_hundred_translucent_fofs_are_all_seen_through() {
    let mut map = MapBuilder::room(4096);
    map.edit(MapBuilder::ROOM).ceiling(1200);
    let mut layers = vec![FLOOR];
    for shelf in 0..100 {
        layers.push([RED, GREEN, BLUE][shelf as usize % 3]);
        map.fof(MapBuilder::ROOM, 10 * shelf + 5..10 * shelf + 8, 100, &[128, 0, 16])
            .flats(layers[layers.len() - 1].name);
    }
    let mut studio = Studio::new(&map);

    let shots =
        studio.shoot(&view([0, 0, 1100], 0.0).with_pitch(-60.0).with_size(Size::new(64, 40)), &[]);

    shots.assert_at([600, 0, 0], studio.seen(&layers));
}

/// 60,000 units wide and 30,000 high, with slanted walls that the node builder has to split.
fn vast_room() -> Studio {
    let mut map = MapBuilder::default();
    let corners = [[-30000, -29000], [-29500, 30000], [30000, 29000], [29700, -30000]];
    map.polygon(&corners).heights(-15000..15000).walls("STRIPES");
    for [x, y] in [[-9000, 7001], [12345, -3000], [20001, 20003]] {
        map.polygon(&[[x, y], [x + 301, y + 977], [x + 1103, y + 7]])
            .heights(-14900..15000)
            .walls("STRIPES");
    }
    Studio::new(&map)
}

#[test]
fn a_vast_room_has_no_unwritten_pixel_and_no_slime_trail() {
    let mut studio = vast_room();
    let [floor, ceiling, red, blue] =
        [FLOOR, CEILING, RED, BLUE].map(|colour| studio.seen(&[colour]));

    for (eye, angle) in
        [([-29000, -28000, 0], 44.0), ([29000, 28000, -14800], 200.0), ([0, 0, 14000], 301.0)]
    {
        let shots = studio.shoot(&view(eye, angle).with_size(Size::new(640, 400)), &[]);

        shots.assert_only(&[floor, ceiling, red, blue]);
        let horizon = 200;
        for frame in &shots.frames {
            let strays = |rows: std::ops::Range<u32>, colour| {
                rows.filter(|&y| (0..640).any(|x| frame.pixel(x, y) == colour)).count()
            };
            assert_eq!((strays(0..horizon, floor), strays(horizon..400, ceiling)), (0, 0));
            // A trail is a column of floor that reaches higher than both of its neighbours.
            let skyline = Vec::from_iter(
                (0..640).map(|x| (0..400).filter(|&y| frame.pixel(x, y) == floor).count()),
            );
            assert!(
                skyline.windows(3).all(|near| near[1] <= near[0].max(near[2]) + 1),
                "{}",
                shots.save()
            );
        }
    }
}

#[test]
fn the_texture_of_a_long_wall_keeps_its_place_from_end_to_end() {
    let mut studio = vast_room();
    let (start, end) = (DVec3::new(-29500.0, 30000.0, 0.0), DVec3::new(30000.0, 29000.0, 0.0));

    for repeat in [1, 57, 114] {
        // Where red turns blue, seen from 100 units away.
        let edge = start + (end - start).normalize() * (512.0 * f64::from(repeat) + 256.0);
        let [x, y, z] = edge.round().as_ivec3().to_array();
        let shots = studio.shoot(&view([x, y - 100, z], 80.0), &[]);

        shots.assert_at([x - 2, y, z], studio.seen(&[RED]));
        shots.assert_at([x + 2, y, z], studio.seen(&[BLUE]));
    }
}

#[test]
fn every_size_of_picture_is_filled() {
    let mut map = MapBuilder::room(1024);
    let block = map.rectangle([200, -40], [260, 40]).id();
    map.fof(block, 20..100, 100, &[255, 0, 16]).flats(BLUE.name).walls(RED.name);
    let mut studio = Studio::new(&map);

    for (width, height) in
        [(1, 1), (2, 1), (1, 77), (17, 13), (129, 65), (333, 1001), (5120, 1440), (3840, 2160)]
    {
        let size = Size::new(width, height);
        let shots = studio.shoot(&view([0, 0, 60], 0.0).with_size(size), &[]);

        assert!(shots.frames.iter().all(|frame| frame.size() == size));
        shots.assert_only(&[RED, WALL, FLOOR, CEILING].map(|colour| studio.seen(&[colour])));
        shots.assert_at([200, 0, 60], studio.seen(&[RED]));
    }
}
