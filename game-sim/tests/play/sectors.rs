//! What sectors and FOFs do to a player.

use engine_core::level::FofId;
use game_sim::player::{Carrier, Life, PlayerFlags};

use super::*;

const WAYPOINT: i32 = 753;

#[test]
fn a_zoom_tube_takes_the_player_through_its_waypoints() {
    let mut map = MapBuilder::room(2048);
    map.rectangle([100, -64], [200, 64]).set("zoomtubestart", true).tag(5);
    let control = map.control().id();
    map.special(control, 3, &[8 * 20, 1]).tag(5);
    map.thing(WAYPOINT, [300, 0]).args(&[1, 0]);
    map.thing(WAYPOINT, [300, 500]).height(200).args(&[1, 1]);
    map.thing(WAYPOINT, [-200, 500]).height(200).args(&[1, 2]);
    let mut play = Play::on(&map);

    play.hold_until(RUN, |play| play[HERO].carrier.is_some());
    play.hold_until(JUMP, |play| play[HERO].carrier.is_none());
    let [x, y, z] = play.place();
    assert!(x < -190 && y == 500 && z == 200, "the player came out at {x}, {y}, {z}");
    assert_eq!(play.hero().momentum.x, Fixed::from(-20));
}

#[test]
fn a_rope_carries_the_player_until_it_jumps_off() {
    let mut map = MapBuilder::room(2048);
    let rope = map.fof(MapBuilder::ROOM, 120..130, 223, &[]).set("ropehang", true).tag(5).id();
    map.special(rope, 11, &[8 * 4, 1, 1]).tag(5);
    map.thing(WAYPOINT, [-100, 0]).height(125).args(&[1, 0]);
    map.thing(WAYPOINT, [900, 0]).height(125).args(&[1, 1]);
    let mut play = Play::on(&map);

    play.hold_until(JUMP, |play| matches!(play[HERO].carrier, Some(Carrier::Rope)));
    play.hold(IDLE, 50);
    assert_eq!((play.place()[0], play.hero().top().to_int()), (200, 125));
    play.hold(JUMP, 1);
    assert!(play[HERO].carrier.is_none() && play[HERO].is(PlayerFlags::JUMPED));
}

#[test]
fn a_force_spin_sector_keeps_the_player_rolling() {
    let mut map = MapBuilder::room(8192);
    map.edit(MapBuilder::ROOM).set("forcespin", true);
    let mut play = Play::on(&map);
    play.hold(IDLE, 300);
    assert!(play[HERO].is(PlayerFlags::SPINNING) && play.hero().momentum.x >= Fixed::from(4));
}

#[test]
fn a_sector_can_double_the_step() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([128, -512], [512, 512]).floor(48);
    map.edit(MapBuilder::ROOM).set("doublestepup", true);
    let mut play = Play::on(&map);
    play.hold(RUN, 40);
    assert_eq!(play.place()[2], 48);
}

#[test]
fn space_suffocates_in_under_twelve_seconds() {
    let mut map = MapBuilder::room(1024);
    map.edit(MapBuilder::ROOM).set("outerspace", true);
    let mut play = Play::on(&map);
    assert_eq!(play.hold_until(IDLE, |play| play[HERO].life == Life::Dead), 401);
}

#[test]
fn a_damaging_block_hurts_only_those_who_touch_it() {
    let mut map = MapBuilder::room(1024);
    map.solid_fof(MapBuilder::ROOM, 200..220).set("damagetype", "Electric");
    let mut play = Play::on(&map);
    play.hold(JUMP, 40);
    assert_eq!(play[HERO].life, Life::Alive);

    play.put_hero([0, 0, 230]);
    play.hold(IDLE, 10);
    assert_eq!(play[HERO].life, Life::Dead);
}

#[test]
fn a_bouncy_block_throws_a_falling_player_back_up() {
    let mut map = MapBuilder::room(1024);
    map.solid_fof(MapBuilder::ROOM, 100..120);
    let (assets, mut level) = map.build();
    level.fofs[FofId(0)].bounce = Some(Fixed::ONE);
    let mut play = Play(Game::new(assets, &Options::default()).unwrap());
    play.start_level(level);

    play.put_hero([0, 0, 320]);
    play.hold_until(IDLE, |play| play.hero().momentum.z.is_positive());
    play.hold_until(IDLE, |play| play.hero().momentum.z.is_negative());
    assert!(play.place()[2] > 310);
}
