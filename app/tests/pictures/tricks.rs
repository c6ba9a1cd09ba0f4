//! What mappers do on purpose because a column renderer lets them.

use engine_core::level::Face;
use engine_core::load::MapBuilder;
use engine_core::table::Id;

use crate::studio::*;

#[test]
fn a_floor_floods_the_gap_of_a_missing_lower_texture() {
    let mut map = MapBuilder::room(2048);
    map.rectangle([100, -100], [300, 100]).floor(-64).flats(BLUE.name).walls("-");
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 100], 0.0).with_pitch(-20.0), &[]);

    shots.assert_at([300, 0, -20], studio.seen(&[FLOOR]));
    shots.assert_at([290, 0, -64], studio.seen(&[BLUE]));
}

#[test]
fn a_ceiling_floods_the_gap_of_a_missing_upper_texture() {
    let mut map = MapBuilder::room(2048);
    map.edit(MapBuilder::ROOM).ceiling(200);
    map.rectangle([200, -100], [400, 100]).ceiling(160).flats(BLUE.name).walls("-");
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 100], 0.0), &[]);

    shots.assert_at([200, 0, 180], studio.seen(&[BLUE]));
}

#[test]
fn a_self_referencing_sector_is_drawn_as_the_one_around_it() {
    let mut map = MapBuilder::room(2048);
    let pit = map.rectangle([100, -100], [300, 100]).floor(-64).flats(BLUE.name).id();
    for middle in [[100, 0], [300, 0], [200, -100], [200, 100]] {
        map.line_at(middle).set_side(Face::Back, "sector", pit.index() as i32);
    }
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 100], 0.0).with_pitch(-20.0), &[]);

    assert_eq!(studio.level.sectors[MapBuilder::ROOM].lines.len(), 4);
    shots.assert_at([200, 0, 0], studio.seen(&[FLOOR]));
    assert_eq!(shots.count(studio.seen(&[BLUE])), [0; 2]);
}

#[test]
fn a_tall_wall_shows_beyond_a_low_sky() {
    let mut map = MapBuilder::room(2048);
    map.edit(MapBuilder::ROOM).sky();
    map.rectangle([-100, -100], [100, 100]).ceiling(64).sky();
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 41], 0.0), &[]);

    shots.assert_at([1024, 0, 480], studio.seen(&[WALL]));
}
