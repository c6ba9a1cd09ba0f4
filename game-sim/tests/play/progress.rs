//! Air, lives, star posts and exits.

use engine_core::archive::Files;
use engine_core::graphics::Assets;
use engine_core::tick::Damage;
use game_sim::Event;
use game_sim::definitions::damage_types;
use game_sim::player::{Ability, Life};

use super::*;

fn die_and_return(play: &mut Play) {
    let hero = play[HERO].object;
    play.damage(hero, Damage::of(damage_types::INSTANT_DEATH));
    play.hold_until(IDLE, |play| play[HERO].life == Life::Alive);
}

fn flooded_room() -> MapBuilder {
    let mut map = MapBuilder::room(1024);
    map.water(MapBuilder::ROOM, 0..400);
    map
}

#[test]
fn air_lasts_thirty_seconds() {
    let mut play = Play::on(&flooded_room());
    let warm_up = 2;
    assert_eq!(play.hold_until(IDLE, |play| play[HERO].life == Life::Dead) + warm_up, 1050);
}

#[test]
fn a_bubble_patch_keeps_a_player_breathing() {
    let mut map = flooded_room();
    map.thing(500, [0, 0]);
    let mut play = Play::on(&map);
    play.hold(IDLE, 1500);
    assert_eq!(play[HERO].lives, 3);
}

#[test]
fn the_first_two_hundreds_of_rings_each_give_a_life() {
    let mut play = Play::on(&MapBuilder::room(512));
    let lives = [99, 1, 100, 100].map(|rings| {
        play.give_rings(HERO, rings);
        play[HERO].lives
    });
    assert_eq!(lives, [3, 4, 5, 5]);
}

#[test]
fn death_returns_to_the_star_post_until_the_lives_run_out() {
    let mut map = MapBuilder::room(2048);
    map.thing(502, [400, 0]).args(&[0, 1]);
    map.thing(300, [100, 0]);
    let mut play = Play::on(&map);
    play.hold(RUN, 50);

    for lives in [2, 1] {
        die_and_return(&mut play);
        assert_eq!((play.place(), play[HERO].lives), ([400, 0, 0], lives));
        assert_eq!((play[HERO].rings, play.all("RING").len()), (0, 1));
    }
    die_and_return(&mut play);
    assert!(play.events().contains(&Event::GameOver));
    assert_eq!((play.place(), play[HERO].lives), ([0, 0, 0], 5));
}

#[test]
fn an_exit_leads_to_the_map_that_the_header_names() {
    let mut map = MapBuilder::room(2048);
    map.rectangle([200, -200], [600, 200]).set("exit", true);
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Maps")).unwrap();
    for name in ["MAP01", "MAP02", "MAP07"] {
        std::fs::write(folder.path().join(format!("Maps/{name}.wad")), map.wad()).unwrap();
    }
    let mut files = Files::new();
    files.open(folder.path()).unwrap();
    files.add_bytes("levels.soc", b"Level 1\nNextLevel = 7\n".to_vec()).unwrap();
    let assets = Assets::new(files).unwrap();
    let mut play = Play(Game::start(assets, "01".parse().unwrap(), &Options::default()).unwrap().0);
    play.give_score(HERO, 500);

    play.hold_until(RUN, |play| play.has_exited());
    assert_eq!(
        (play.phase(), play.results()[0].time_bonus),
        (game_sim::GamePhase::Results, 50_000)
    );
    let next = play.next_map().unwrap();
    play.start_map(next).unwrap();
    assert_eq!((play.world.level.name.as_str(), play[HERO].score), ("MAP07", 500 + 50_000));
    assert!(!play.has_exited() && play.next_map().is_none());
}

#[test]
fn an_unknown_skin_is_refused_by_name() {
    let mut options = Options::default();
    options.skin = Some("nobody".to_owned());
    let error = Game::new(MapBuilder::room(512).build().0, &options).err().unwrap();
    assert!(error.to_string().contains("no skin called \"nobody\""));
}

#[test]
fn a_player_has_the_ability_that_its_skin_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("S_SKIN"), "name = amy\nability = CA_TWINSPIN\n").unwrap();
    let mut files = Files::new();
    files.open(folder.path()).unwrap();
    let (assets, _) = MapBuilder::room(512).load(files).unwrap();

    let (game, _) = Game::start(assets, "01".parse().unwrap(), &Options::default()).unwrap();
    assert_eq!(game[HERO].stats.ability, Ability::TwinSpin);
}
