//! Every type of sector portal, seen in a patch of floor.

use engine_core::level::SectorId;
use engine_core::load::MapBuilder;

use crate::studio::*;

const SECTOR_PORTAL: i32 = 6;
/// The values of its third argument.
const IN_FLOOR: i32 = 0;
const IN_BOTH: i32 = 2;
/// The tag of what a portal looks out from.
const SOURCE: i32 = 9;
/// The middle of the patch.
const PATCH: [i32; 3] = [300, 0, 0];

/// A room with a patch in its floor, and far away a lower green room with a red carpet that runs
/// north from (3000, 0). Gives the patch and its tag too.
fn two_rooms() -> (MapBuilder, SectorId, i32) {
    let mut map = MapBuilder::room(1024);
    let patch = map.rectangle([100, -200], [500, 200]).id();
    map.rectangle([2000, -1000], [4000, 1000]).floor(-100).flats(GREEN.name);
    map.rectangle([2800, 0], [3200, 600]).floor(-100).flats(RED.name);
    let tag = map.tag_of(patch);
    (map, patch, tag)
}

/// The patch looks out from an object at the carpet's end, level with the patch and facing north.
fn with_object_portal() -> (MapBuilder, SectorId, i32) {
    let (mut map, patch, tag) = two_rooms();
    map.thing(754, [3000, 10]).height(100).angle(90).tag(SOURCE);
    map.special(patch, SECTOR_PORTAL, &[tag, 8, IN_FLOOR, SOURCE]);
    (map, patch, tag)
}

#[track_caller]
fn assert_sees(map: &MapBuilder, expected: &[([i32; 3], Colour)]) {
    let mut studio = Studio::new(map);
    let shots = studio.shoot(&view([0, 0, 100], 0.0), &[]);
    for &(point, colour) in expected {
        shots.assert_at(point, studio.seen(&[colour]));
    }
}

#[test]
fn linked_lines_move_and_turn_the_view() {
    let (mut map, _, tag) = two_rooms();
    map.line_at([100, 0]).special(SECTOR_PORTAL, &[tag, 0, IN_FLOOR, SOURCE]);
    map.line_at([3000, 0]).special(SECTOR_PORTAL, &[tag, 0, IN_FLOOR, 1]).tag(SOURCE);

    assert_sees(&map, &[(PATCH, RED), ([300, 150, 0], GREEN), ([300, 250, 0], FLOOR)]);
}

#[test]
fn an_object_moves_and_turns_the_view() {
    let (map, ..) = with_object_portal();

    assert_sees(&map, &[(PATCH, RED), ([300, 150, 0], GREEN), ([300, 250, 0], FLOOR)]);
}

#[test]
fn a_copy_continues_the_view_of_its_original() {
    let (mut map, _, original) = with_object_portal();
    let beside = map.rectangle([100, 220], [500, 400]).id();
    map.special(beside, SECTOR_PORTAL, &[0, 1, IN_FLOOR, original]);

    assert_sees(&map, &[([300, 250, 0], GREEN), ([300, -250, 0], FLOOR)]);
}

#[test]
fn a_line_may_copy_the_one_plane_that_is_a_portal() {
    let (mut map, patch, _) = with_object_portal();
    map.line_at([512, 0]).tag(7);
    map.special(patch, SECTOR_PORTAL, &[7, 5, IN_BOTH]);

    assert_sees(&map, &[([512, 0, 10], GREEN)]);
}

#[test]
fn a_floor_may_show_the_skybox() {
    let (mut map, patch, tag) = two_rooms();
    map.thing(780, [2400, 300]).height(200);
    map.special(patch, SECTOR_PORTAL, &[tag, 2, IN_FLOOR]);

    assert_sees(&map, &[(PATCH, RED), ([170, 0, 0], GREEN)]);
}

#[test]
fn planes_and_horizons_show_their_control_sector_without_end() {
    for kind in [3, 4] {
        let (mut map, _, tag) = two_rooms();
        let control = map.control().floor(-50).flats(YELLOW.name).id();
        map.special(control, SECTOR_PORTAL, &[tag, kind, IN_FLOOR]);

        assert_sees(&map, &[(PATCH, YELLOW), ([480, 0, 0], YELLOW), ([300, 250, 0], FLOOR)]);
    }
}

#[test]
fn a_room_stacked_on_itself_comes_to_an_end() {
    let mut map = MapBuilder::room(1024);
    let tag = map.tag_of(MapBuilder::ROOM);
    map.special(MapBuilder::ROOM, SECTOR_PORTAL, &[tag, 7, IN_BOTH, tag]);

    assert_sees(&map, &[(PATCH, WALL)]);
}
