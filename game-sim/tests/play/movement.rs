//! Running, jumping and colliding.

use engine_core::level::{Face, LevelType};
use engine_core::world::Modes;
use game_sim::Viewpoint;
use proptest::prelude::*;

use super::*;

#[test]
fn running_settles_at_the_skins_speed() {
    let mut play = Play::on(&MapBuilder::room(16384));
    play.hold(RUN, 90);
    let start = play.place()[0];
    play.hold(RUN, 10);
    assert_eq!(play.place()[0] - start, 360);
}

#[test]
fn speed_shoes_raise_that_by_two_thirds() {
    let mut play = Play::on(&MapBuilder::room(30000));
    play.player().powers.speed_shoes = 700;
    play.hold(RUN, 120);
    let start = play.place()[0];
    play.hold(RUN, 10);
    assert_eq!(play.place()[0] - start, 600);
}

#[test]
fn a_step_of_24_is_climbed_and_one_of_25_is_a_wall() {
    for (step, height_reached) in [(24, 24), (25, 0)] {
        let mut map = MapBuilder::room(1024);
        map.rectangle([128, -512], [512, 512]).floor(step);
        let mut play = Play::on(&map);
        play.hold(RUN, 40);
        assert_eq!(play.place()[2], height_reached);
    }
}

#[test]
fn letting_go_of_jump_cuts_it_short() {
    let peak = |tics_held| {
        let mut play = Play::on(&MapBuilder::room(1024));
        play.hold(JUMP, tics_held);
        while play.hero().momentum.z.is_positive() {
            play.hold(IDLE, 1);
        }
        play.place()[2]
    };
    assert_eq!((peak(1), peak(20)), (33, 100));
}

#[test]
fn auto_brake_stops_a_runner_sooner() {
    let stopping_place = |auto_brake| {
        let mut options = Options::default();
        options.auto_brake = auto_brake;
        let mut play = Play::with(&MapBuilder::room(8192), &options, |_| {});
        play.hold(RUN, 60);
        play.hold_until(IDLE, |play| play.hero().momentum.x.is_zero());
        play.place()[0]
    };
    assert!(stopping_place(true) < stopping_place(false) - 50);
}

#[test]
fn a_solid_middle_texture_is_a_fence_to_stand_on() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([128, -512], [512, 512]);
    map.line_at([128, 0]).middle("FENCE").set("midsolid", true).set("midpeg", true);
    map.line_at([128, 0]).set_side(Face::Front, "offsety", -32);
    let mut play = Play::on(&map);
    let texture = play.assets_mut().middle_texture("FENCE");
    let top = i32::from(play.assets().texture(texture).height()) - 32;

    play.hold(RUN, 40);
    assert!(play.place()[0] < 128);
    play.put_hero([128, 0, 400]);
    play.hold(IDLE, 60);
    assert_eq!(play.place()[2], top);
}

#[test]
fn a_flipped_player_falls_to_the_ceiling_and_jumps_downwards() {
    let mut play = Play::on(&MapBuilder::room(1024));
    play.parts(HERO).1.modes.insert(Modes::FLIP);
    play.hold(IDLE, 60);
    assert_eq!(play.hero().top(), Fixed::from(512));

    play.hold(JUMP, 20);
    assert_eq!(play.hero().top().to_int(), 512 - 101);
}

#[test]
fn a_player_of_twice_the_size_jumps_twice_as_high() {
    let mut play = Play::on(&MapBuilder::room(1024));
    play.parts(HERO).1.goal_scale = Fixed::from(2);
    play.hold(IDLE, 20);
    assert_eq!(play.hero().height, Fixed::from(96));

    play.hold(JUMP, 20);
    assert_eq!(play.place()[2], 200);
}

#[test]
fn in_two_dimensions_left_and_right_run_along_x() {
    let mut play = Play::on(&MapBuilder::room(4096));
    play.world.level.header.kind.insert(LevelType::TWO_D);
    play.hold(Input { side: -Input::FULL, angle: Angle::DEG_45, ..RUN }, 30);

    let [x, y, _] = play.place();
    assert!(x < -200 && y == 0, "the player is at {x}, {y}");
    let (_, view) = game_sim::Stage::default().present(&play, Viewpoint::Chase(HERO), 1.0);
    assert!((view.angle - 90.0).abs() < 5.0, "the camera looks along {}", view.angle);
}

#[test]
fn each_of_several_players_follows_its_own_input() {
    let mut map = MapBuilder::room(2048);
    map.thing(2, [0, 200]);
    let mut options = Options::default();
    options.players = 2;
    let mut play = Play::with(&map, &options, |_| {});

    (0..20).for_each(|_| play.tick(&[RUN, JUMP]));
    let second = play.body(PlayerId(1)).position;
    assert!(play.place()[0] > 50 && play.place()[2] == 0);
    assert_eq!([second.x, second.y, second.z].map(Fixed::to_int), [0, 200, 100]);
}

fn any_input() -> impl Strategy<Value = Input> {
    let buttons = prop::sample::select(vec![Buttons::empty(), Buttons::JUMP, Buttons::SPIN]);
    (-50..=50_i8, -50..=50_i8, any::<u32>(), buttons).prop_map(|(forward, side, angle, buttons)| {
        Input { forward, side, angle: Angle::from_raw(angle), buttons, ..IDLE }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_takes_the_player_or_the_camera_out_of_the_room(
        ability in prop::sample::select(abilities::ALL.to_vec()),
        inputs in prop::collection::vec((any_input(), 1..25_u32), 40),
    ) {
        let mut map = MapBuilder::room(768);
        map.polygon(&[[100, 0], [200, 150], [300, -40]]).floor(90);
        map.rectangle([-300, -300], [-100, -100]).floor_slope(150.0, [0.5, 0.0]);
        let bay = map.rectangle([-300, 100], [-100, 300]).id();
        map.solid_fof(bay, 60..90);
        map.water(MapBuilder::ROOM, 0..30);
        map.thing(555, [0, -200]);
        let mut play = Play::on(&map);
        play.player().stats.ability = ability;

        for (input, tics) in inputs {
            play.hold(input, tics);
            let (hero, camera) = (play.hero(), play[HERO].camera.position());
            for (position, reach) in [(hero.position, 384 - 16), (camera, 384)] {
                prop_assert!(position.x.abs().max(position.y.abs()) <= Fixed::from(reach));
            }
            prop_assert!(hero.position.z >= hero.floor && hero.top() <= Fixed::from(512));
        }
    }
}
