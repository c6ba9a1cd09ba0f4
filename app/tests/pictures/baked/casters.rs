//! What casts a shadow, besides walls and objects in the open.

use super::*;

const RISING_BLOCK: i32 = 190;

/// A room with a lamp high in the west.
fn room() -> MapBuilder {
    let mut map = MapBuilder::room(1024);
    lamp(&mut map, [-300, 0, 300], "");
    map
}

#[test]
fn a_fence_casts_its_shadow_through_its_holes() {
    let mut lumps = art();
    let bars = |x| if x < 64 { RED.index } else { engine_core::graphics::HOLE };
    lumps.push(("Textures/BARS".into(), studio::patch(128, 128, [0, 0], bars)));
    let mut map = room();
    map.rectangle([0, -128], [200, 128]);
    map.line_at([0, 0]).middle("BARS").set("midpeg", true);
    let set = Set::with_lumps(&map, lumps);

    let light =
        |y: f32| set.lightmap.measure([20.0, y, 0.0].into(), glam::Vec3::Z).unwrap()[0].rgb.x;
    let mut lit = [-102.0, -34.0, 34.0, 102.0].map(|y| light(y) > 50.0);
    let first_bar = usize::from(lit[0]);
    lit.rotate_left(first_bar);
    assert_eq!(lit, [false, true, false, true]);
}

#[test]
fn the_shadow_of_a_moving_block_goes_with_it() {
    let mut map = room();
    let under = map.rectangle([-100, -40], [-20, 40]).id();
    let control = map.fof(under, 60..68, RISING_BLOCK, &[255]).id();
    let mut set = Set::new(&map);
    set.settings.shadows.shortening = 1.0;
    let plain = Set::new(&room()).shoot(&[]);
    let is_shaded = |set: &mut Set| {
        let shot = set.shoot(&[]);
        [20, 180].map(|x| shot.at([x, -20, 0]) < 0.8 * plain.at([x, -20, 0]))
    };
    assert_eq!(is_shaded(&mut set), [true, false]);

    let block = &mut set.level.sectors[control];
    (block.floor.height, block.ceiling.height) = (Fixed::from(150), Fixed::from(158));
    assert_eq!(is_shaded(&mut set), [false, true]);
}

#[test]
fn a_carried_light_stops_at_a_wall() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([40, -200], [44, 200]).floor(60);
    let mut set = Set::new(&map);
    let mut object = set.caster([0, 0, 0]);
    object.glow = Some(Glow::new([0, 255, 0], 250.0));
    let shot = set.shoot(&[object]);
    assert!(shot.at([-90, 0, 0]) > 30.0 && shot.at([90, 0, 0]) == 0.0);
}

#[test]
fn an_object_is_lit_where_it_is_and_not_by_the_floor_below() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([-60, -60], [60, 60]).floor(-400);
    lamp(&mut map, [-300, -300, 40], "");
    let mut set = Set::new(&map);
    let full = set.assets.colours(None).palette(0)[usize::from(RED.index)][0];
    assert!(set.shoot(&[set.caster([0, 0, 20])]).colour([0, 0, 36])[0] > full / 4 * 3);
}
