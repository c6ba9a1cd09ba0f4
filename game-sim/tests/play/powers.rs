use engine_core::archive::Files;
use game_sim::player::{Carrier, ControlStyle, Life, Shield};

use super::*;

/// The hero at the middle of a room, and a sidekick that flies.
fn with_sidekick() -> Play {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("S_SKIN"), "name = flier\nability = CA_FLY\n").unwrap();
    let mut files = Files::new();
    files.open(folder.path()).unwrap();
    let (assets, loaded) = MapBuilder::room(4096).load(files).unwrap();
    let mut options = Options::default();
    options.bot_skin = Some("flier".to_owned());
    let mut game = Game::new(assets, &options).unwrap();
    game.start_level(loaded.level);
    Play(game)
}

const SIDEKICK: PlayerId = PlayerId(1);

#[test]
fn a_sidekick_keeps_up_with_its_leader() {
    let mut play = with_sidekick();
    play.hold(RUN, 40);
    play.hold(IDLE, 200);
    assert!(play.place()[0] > 500);
    assert!((play.body(SIDEKICK).xy() - play.hero().xy()).length() < Fixed::from(100));
}

#[test]
fn a_sidekick_that_stands_by_gives_a_lift_for_a_jump() {
    let mut play = with_sidekick();
    play.put_hero([10, 0, 0]);
    play.hold(IDLE, 5);
    let is_carried = (0..10).any(|_| {
        play.hold(JUMP, 15);
        play.hold(IDLE, 30);
        play[HERO].is_carried_by(Carrier::Player)
    });
    assert!(is_carried);
}

#[test]
fn a_player_drowns_in_thirty_seconds_unless_a_shield_gives_air() {
    let mut map = MapBuilder::room(512);
    map.water(MapBuilder::ROOM, 0..400);
    let life_with = |shield| {
        let mut play = Play::on(&map);
        play.player().shield = shield;
        play.hold(IDLE, 31 * 35);
        play[HERO].life
    };
    assert_eq!([Shield::PITY, Shield::BUBBLE].map(life_with), [Life::Dead, Life::Alive]);
}

#[test]
fn the_camera_stands_off_as_its_style_says() {
    let place_in = |style| {
        let mut options = Options::default();
        options.control_style = Some(style);
        let FixedVec3 { x, z, .. } =
            Play::with(&MapBuilder::room(2048), &options, |_| {})[HERO].camera.position();
        [x, z].map(|part| part.to_f64().round() as i32)
    };
    assert_eq!(
        [ControlStyle::Automatic, ControlStyle::Manual].map(place_in),
        [[-256, 101], [-192, 81]]
    );
}
