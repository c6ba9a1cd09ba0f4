//! Sprites, floor sprites and translucent FOFs, each in its place by depth.

use std::ops::Range;

use engine_core::level::SectorId;
use engine_core::load::MapBuilder;
use engine_core::render::{Sprite, SpriteShape};

use crate::studio::*;

const ROOM: SectorId = MapBuilder::ROOM;

/// A half-transparent block that casts no shadow.
fn glass(map: &mut MapBuilder, sector: SectorId, heights: Range<i32>, colour: Colour) {
    const NO_SHADOW: i32 = 16;
    map.fof(sector, heights, 100, &[128, 0, NO_SHADOW]).flats(colour.name).walls(colour.name);
}

fn lying(mut sprite: Sprite) -> Sprite {
    sprite.shape = SpriteShape::Floor;
    sprite
}

fn ghostly(mut sprite: Sprite) -> Sprite {
    sprite.blend = HALF;
    sprite
}

#[test]
fn a_sprite_between_two_panes_is_behind_one_and_in_front_of_the_other() {
    let mut map = MapBuilder::room(2048);
    for (x, colour) in [(100, RED), (300, BLUE)] {
        let pane = map.rectangle([x, -200], [x + 8, 200]).id();
        glass(&mut map, pane, 0..256, colour);
    }
    let mut studio = Studio::new(&map);
    let cards = [studio.card(GREEN, [200, 50, 40]), ghostly(studio.card(YELLOW, [200, -50, 40]))];

    let shots = studio.shoot(&view([0, 0, 64], 0.0), &cards);

    shots.assert_at([200, 50, 70], studio.seen(&[GREEN, RED]));
    shots.assert_at([200, -50, 70], studio.seen(&[WALL, BLUE, YELLOW, RED]));
}

#[test]
fn a_sprite_that_stands_through_a_translucent_top_is_tinted_only_below_it() {
    let mut map = MapBuilder::room(2048);
    glass(&mut map, ROOM, 0..32, BLUE);
    let mut studio = Studio::new(&map);
    let card = studio.card(RED, [200, 0, 0]);

    let shots = studio.shoot(&view([0, 0, 96], 0.0), &[card]);

    shots.assert_at([200, 0, 45], studio.seen(&[RED]));
    shots.assert_at([200, 0, 20], studio.seen(&[RED, BLUE]));
}

#[test]
fn floor_sprites_and_translucent_tops_stack_by_height_whichever_is_nearer() {
    let mut map = MapBuilder::room(2048);
    glass(&mut map, ROOM, 0..40, BLUE);
    let mut studio = Studio::new(&map);
    // The high card's origin is the further, though it covers the low one.
    let cards =
        [lying(studio.card(RED, [130, 0, 36])), ghostly(lying(studio.card(GREEN, [140, 0, 44])))];

    let shots = studio.shoot(&view([0, 0, 160], 0.0).with_pitch(-40.0), &cards);

    shots.assert_at([160, 0, 44], studio.seen(&[RED, BLUE, GREEN]));
}

#[test]
fn a_sprite_stands_on_a_floor_sprite_whose_origin_is_nearer() {
    let mut studio = Studio::new(&MapBuilder::room(2048));
    let cards = [studio.card(RED, [220, 0, 0]), lying(studio.card(GREEN, [180, 0, 0]))];

    let shots = studio.shoot(&view([0, 0, 120], 0.0).with_pitch(-25.0), &cards);

    shots.assert_at([220, 0, 4], studio.seen(&[RED]));
    shots.assert_at([190, 0, 0], studio.seen(&[GREEN]));
}

#[test]
fn neither_a_floor_nor_a_fof_cuts_off_feet() {
    let mut map = MapBuilder::room(2048);
    let plinth = map.rectangle([60, 10], [200, 100]).id();
    map.solid_fof(plinth, 8..16).flats(BLUE.name);
    let mut studio = Studio::new(&map);
    let cards = [studio.card(RED, [120, -50, 0]), studio.card(GREEN, [120, 50, 16])];

    let shots = studio.shoot(&view([0, 0, 60], 0.0), &cards);

    shots.assert_at([120, -50, -2], studio.seen(&[RED]));
    shots.assert_at([120, 50, 14], studio.seen(&[GREEN]));
}

#[test]
fn a_sprite_under_a_bridge_is_hidden_by_it_from_above() {
    let mut map = MapBuilder::room(2048);
    let bridge = map.rectangle([100, -300], [300, 300]).id();
    map.solid_fof(bridge, 80..96).flats(BLUE.name).walls(BLUE.name);
    let mut studio = Studio::new(&map);
    let card = studio.card(RED, [260, 0, 0]);

    let shots = studio.shoot(&view([0, 0, 250], 0.0).with_pitch(-40.0), &[card]);

    assert_eq!(shots.count(studio.seen(&[RED])), [0; 2]);
    shots.assert_at([260, 0, 30], studio.seen(&[BLUE]));
}

#[test]
fn of_two_sprites_in_one_place_the_higher_priority_is_in_front() {
    let mut studio = Studio::new(&MapBuilder::room(2048));
    let mut cards = [studio.card(RED, [200, 0, 20]), studio.card(GREEN, [200, 0, 20])];
    for winner in [0, 1] {
        (cards[winner].priority, cards[1 - winner].priority) = (1, 0);
        let shots = studio.shoot(&view([0, 0, 41], 5.0), &cards);
        shots.assert_at([200, 0, 50], studio.seen(&[[RED, GREEN][winner]]));
    }
}

#[test]
fn crossing_translucent_slopes_swap_order_where_they_meet() {
    let mut map = MapBuilder::room(2048);
    for (colour, rise) in [(RED, 0.1), (BLUE, -0.1)] {
        let control = map.fof(ROOM, -200..100, 100, &[128, 0, 16]).flats(colour.name);
        control.ceiling_slope(100.0, [0.0, rise]);
    }
    let mut studio = Studio::new(&map);

    let shots = studio.shoot(&view([0, 0, 300], 0.0).with_pitch(-30.0), &[]);

    shots.assert_at([300, 100, 100], studio.seen(&[FLOOR, BLUE, RED]));
    shots.assert_at([300, -100, 100], studio.seen(&[FLOOR, RED, BLUE]));
}

#[test]
fn a_polyobject_hides_a_sprite_under_it_and_not_one_on_it() {
    let mut map = MapBuilder::room(2048);
    map.polyobject(1, [200, 0], 100, 80..96).special(20, &[1, 0, 0, 0]);
    let mut studio = Studio::new(&map);
    let cards = [studio.card(RED, [260, 0, 0]), studio.card(GREEN, [150, 0, 96])];

    let shots = studio.shoot(&view([0, 0, 250], 0.0).with_pitch(-40.0), &cards);

    assert_eq!(shots.count(studio.seen(&[RED])), [0; 2]);
    shots.assert_at([150, 0, 100], studio.seen(&[GREEN]));
}
