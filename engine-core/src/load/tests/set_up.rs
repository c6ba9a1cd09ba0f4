//! Slopes, FOFs, polyobjects and portals.

use super::*;
use crate::level::{FofFlags, FofId, Portal, SlopeId};
use crate::math::{Angle, Fixed, FixedVec3};

#[test]
fn a_line_slope_meets_its_neighbour_at_the_line() {
    let mut map = MapBuilder::room(1024);
    let ramp = map.rectangle([0, 0], [256, 64]).floor(128).id();
    map.line_at([0, 32]).special(700, &[1]);
    let (_, level) = map.build();

    assert_eq!([0, 64, 256].map(|x| level.floor_at(ramp, at(x, 10)).to_int()), [0, 32, 128]);
    assert_eq!(level.slopes[SlopeId(0)].equation.to_array(), [0.5, 0.0, 0.0]);
}

#[test]
fn a_dynamic_slope_follows_its_sectors_height() {
    let mut map = MapBuilder::room(1024);
    let ramp = map.rectangle([0, 0], [256, 64]).floor(128).id();
    map.line_at([0, 32]).special(700, &[1, 0, 2]);
    let (_, mut level) = map.build();

    level.sectors[ramp].floor.height = Fixed::from(-64);
    level.refresh_dynamic_slopes();

    assert_eq!(level.floor_at(ramp, at(128, 10)).to_int(), -32);
    assert!(level.sectors[ramp].floor.movable);
}

#[test]
fn a_corners_height_slopes_a_triangle() {
    let mut map = MapBuilder::room(1024);
    let triangle = map.polygon(&[[0, 0], [0, 128], [128, 0]]).id();
    map.set_vertex([128, 0], "zfloor", 64);
    let (_, level) = map.build();
    assert!((level.floor_at(triangle, at(64, 10)).to_f64() - 32.0).abs() < 0.01);
}

#[test]
fn an_upside_down_control_sector_is_put_right() {
    let mut map = MapBuilder::room(256);
    let control = map.solid_fof(ROOM, 0..0).floor(64).ceiling(32).id();
    let (_, level) = map.build();
    assert_eq!(level.sectors[control].ceiling.height, Fixed::from(64));
}

#[test]
fn only_a_control_sectors_first_line_counts_for_a_target() {
    let mut map = MapBuilder::room(256);
    let (control, tag) = (map.water(ROOM, 0..32).id(), map.tag_of(ROOM));
    map.special(control, 100, &[tag, 255]);
    let (_, level) = map.build();

    assert_eq!(level.fofs.len(), 1);
    assert!(level.fofs[FofId(0)].flags.contains(FofFlags::SWIMMABLE));
}

#[test]
fn a_polyobject_appears_at_its_spawn_point_and_turns_about_it() {
    let mut map = MapBuilder::room(1024);
    let line = map.polyobject(5, [100, 200], 32, 0..64).id();
    let (_, mut level) = map.build();
    let id = level.polyobject_numbered(5).unwrap();
    assert_eq!(level.polyobjects[id].centre, at(100, 200));
    let before = level.lines[line].delta;

    level.turn_polyobject(id, Angle::DEG_90);
    level.move_polyobject(id, at(10, 0));

    assert_eq!(level.polyobjects[id].centre, at(110, 200));
    assert_eq!(level.lines[line].delta, before.rotated(Angle::DEG_90));
}

#[test]
fn a_sector_portal_joins_a_floor_to_a_ceiling() {
    let mut map = MapBuilder::room(256);
    let cellar = map.rectangle([1000, 0], [1200, 200]).ceiling(100).id();
    let [above, below] = [ROOM, cellar].map(|sector| map.tag_of(sector));
    map.special(ROOM, 6, &[above, 7, 0, below]);
    let (_, level) = map.build();

    let (from, to) = (FixedVec3::ZERO, FixedVec3::from_int(1100, 100, 100));
    assert_eq!(
        level.sectors[ROOM].floor.portal,
        Some(Portal::Elsewhere { from, to, turn: Angle::ZERO })
    );
}

#[test]
fn a_plane_is_movable_even_if_it_gets_its_tag_later() {
    let mut map = MapBuilder::room(256);
    let (control, tag) = (map.control().id(), map.tag_of(ROOM));
    map.special(control, 409, &[tag, 5]);
    map.special(control, 403, &[5, 1, 8]);
    let (_, level) = map.build();

    let room = &level.sectors[ROOM];
    assert_eq!((room.floor.movable, room.ceiling.movable), (false, true));
}

#[test]
fn a_sector_can_take_its_light_table_from_a_lump() {
    let mut map = MapBuilder::room(256);
    map.edit(ROOM).set("colormap", "DUSK");
    let mut files = Files::new();
    files.add_bytes("dusk.wad", write_wad([("DUSK", [7; 32 * 256])])).unwrap();
    let (assets, Loaded { level, .. }) = map.load(files).unwrap();

    let colormap = &level.colormaps[level.sectors[ROOM].colormap.unwrap()];
    assert_eq!(assets.colours(None).light_table(colormap)[3][40], 7);
}
