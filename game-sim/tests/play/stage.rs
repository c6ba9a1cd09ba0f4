//! What is handed to a renderer.

use game_sim::{Stage, Viewpoint};

use super::*;

const CHASE: Viewpoint = Viewpoint::Chase(HERO);

#[test]
fn objects_are_drawn_between_their_last_two_places() {
    let (mut play, mut stage) = (Play::on(&MapBuilder::room(4096)), Stage::default());
    play.hold(RUN, 30);
    let before = play.hero().position.x.to_f64();
    play.hold(RUN, 1);
    let now = play.hero().position.x.to_f64();

    let x_at = |stage: &mut Stage, time| stage.present(&play, CHASE, time).0.sprites[0].position.x;
    assert_eq!(
        [0.0, 0.5, 1.0].map(|time| x_at(&mut stage, time)),
        [before, (before + now) / 2.0, now]
    );
}

#[test]
fn a_moved_floor_glides_in_the_scene_and_not_in_the_game() {
    let (mut play, mut stage) = (Play::on(&MapBuilder::room(1024)), Stage::default());
    let mut floor_at = |play: &Play, time| {
        stage.present(play, CHASE, time).0.level.sectors[MapBuilder::ROOM].floor.height.to_int()
    };
    play.hold(IDLE, 1);
    play.world.level.sectors[MapBuilder::ROOM].floor.height = Fixed::from(16);
    play.0.refit_sector(MapBuilder::ROOM);
    let hash = play.hash();

    assert_eq!([0.75, 0.25].map(|time| floor_at(&play, time)), [12, 4]);
    assert_eq!((play.hash(), play.place()[2]), (hash, 16));
    play.hold(IDLE, 3);
    assert_eq!(floor_at(&play, 0.25), 16);
}

#[test]
fn a_lamp_that_is_switched_during_play_is_switched_in_the_scene() {
    let (mut play, mut stage) = (Play::on(&MapBuilder::room(1024)), Stage::default());
    for is_on in [true, false, true] {
        let (scene, _) = stage.present(&play, CHASE, 1.0);
        assert_eq!(scene.level.light_switches.is_on("hall", true), is_on);
        play.world.level.light_switches.toggle("hall");
    }
}

#[test]
fn the_player_is_not_drawn_from_its_own_eyes() {
    let (play, mut stage) = (Play::on(&MapBuilder::room(1024)), Stage::default());
    let (scene, view) = stage.present(&play, Viewpoint::FirstPerson(HERO), 1.0);
    assert_eq!((scene.sprites.len(), view.eye.z.round()), (0, 41.0));
}

#[test]
fn the_chase_camera_stays_in_front_of_a_wall_and_under_a_block() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([-512, -512], [-100, 512]).floor(400);
    map.solid_fof(MapBuilder::ROOM, 64..96);
    let mut play = Play::on(&map);
    play.hold(IDLE, 30);

    let eye = Stage::default().present(&play, CHASE, 1.0).1.eye;
    assert!((-100.0..-60.0).contains(&eye.x) && eye.z < 64.0, "the eye is at {eye}");
}

#[test]
fn the_picture_sways_while_the_eye_is_underwater() {
    let mut map = MapBuilder::room(1024);
    map.water(MapBuilder::ROOM, 0..60);
    let (play, mut stage) = (Play::on(&map), Stage::default());
    assert!(stage.present(&play, Viewpoint::FirstPerson(HERO), 1.0).0.effects.underwater);
    assert!(!stage.present(&play, CHASE, 1.0).0.effects.underwater);
}

#[test]
fn a_scanner_line_sets_the_cameras_distance_height_and_turn() {
    let mut map = MapBuilder::room(2048);
    map.edit(MapBuilder::ROOM).tag(7);
    let settings = map.control().heights(100..300).id();
    map.special(settings, 5, &[]).tag(7);
    let mut play = Play::on(&map);
    play.hold(IDLE, 70);

    let eye = Stage::default().present(&play, CHASE, 1.0).1.eye;
    assert_eq!(eye.round().to_array(), [300.0, 0.0, 149.0]);
}

#[test]
fn a_player_who_fills_the_view_is_not_drawn() {
    let (play, mut stage) = (Play::on(&MapBuilder::room(1024)), Stage::default());
    let mut drawn_from = |distance| {
        let view = engine_core::render::View::new([distance, 0.0, 24.0].into(), 180.0);
        stage.present(&play, Viewpoint::Free(view), 1.0).0.sprites.len()
    };
    assert_eq!([drawn_from(100.0), drawn_from(20.0)], [1, 0]);
}

#[test]
fn mistakes_in_a_things_light_fields_are_named() {
    let mut map = MapBuilder::room(512);
    map.thing(300, [0, 99]).set("_glow", 90).set("_glow_color", "1 2 3").set("_corona", 9);
    map.thing(300, [99, 0]).set("_glow", 90).set("_glow_color", "1,2,3").set("_glow_colour", 1);
    map.thing(300, [99, 99]).set("_corona", 9);
    let mut faults = Play::on(&map).faults_in_light_fields();
    faults.sort();
    assert_eq!(
        faults,
        [
            "thing 2: `_glow_color` needs three numbers, with spaces between them",
            "thing 2: `_glow_colour` means nothing",
            "thing 3: `_corona` has no effect without `_glow`",
        ]
    );
}
