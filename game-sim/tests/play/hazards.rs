//! Maces, chains and falling rocks.

use super::*;

const MACE: i32 = 1104;
const CHAIN: i32 = 1107;
const FIRE_BAR: i32 = 1109;
const SWINGS: i32 = 8;

/// A pivot 200 units up at x = 500, with spokes of 8 links that go round in 128 tics.
fn room_with_pivot(kind: i32, spokes: i32, options: i32) -> MapBuilder {
    let mut map = MapBuilder::room(2048);
    map.thing(kind, [500, 0]).height(200).args(&[8, spokes - 1, 0, 4, 0, 0, 0, 0, options]);
    map
}

/// The middle of the first object of a type, to the nearest unit.
fn middle_of(play: &Play, kind: &str) -> [i32; 3] {
    let object = play.all(kind)[0];
    let FixedVec3 { x, y, z } = object.position;
    [x, y, z + object.height / 2].map(|part| part.to_f64().round() as i32)
}

#[test]
fn a_mace_goes_round_its_pivot_at_the_end_of_its_chain() {
    let mut play = Play::on(&room_with_pivot(MACE, 1, 0));
    assert_eq!(play.all("SMALLMACECHAIN").len(), 8);

    play.hold_until(IDLE, |play| middle_of(play, "SMALLMACE") == [500, 0, 416]);
    play.hold(IDLE, 32);
    assert_eq!(middle_of(&play, "SMALLMACE"), [284, 0, 200]);
}

#[test]
fn a_swinging_mace_stays_below_its_pivot_and_hurts_whoever_it_meets() {
    let mut play = Play::on(&room_with_pivot(MACE, 1, SWINGS));
    let heights = Vec::from_iter((0..128).map(|_| {
        play.hold(IDLE, 1);
        middle_of(&play, "SMALLMACE")[2]
    }));
    assert_eq!((heights.iter().min(), heights.iter().max()), (Some(&-16), Some(&105)));

    play.player().rings = 5;
    play.put_hero([500, 0, 0]);
    play.hold_until(IDLE, |play| play[HERO].is_in_pain());
}

#[test]
fn a_fire_bar_is_fire_all_along_each_spoke() {
    let play = Play::on(&room_with_pivot(FIRE_BAR, 3, 0));
    assert_eq!((play.all("SMALLFIREBAR").len(), play.all("SMALLMACECHAIN").len()), (3 * 9, 0));
}

#[test]
fn a_chain_carries_a_player_until_a_jump_throws_it_off() {
    let mut play = Play::on(&room_with_pivot(CHAIN, 1, 0));
    play.put_hero([500, 0, 0]);
    play.hold_until(IDLE, |play| play.place()[2] > 200);
    assert!(play.place()[0] > 680);

    play.hold(JUMP, 1);
    assert_eq!(play[HERO].carrier, None);
    play.hold_until(IDLE, |play| play.place()[2] > 420);
}

#[test]
fn a_mace_of_absurd_size_is_cut_short() {
    let mut map = MapBuilder::room(2048);
    map.thing(MACE, [500, 0]).args(&[i32::MIN, i32::MAX, 9999, i32::MIN, i32::MIN, -1, 3, 0, 8]);
    let mut play = Play::on(&map);
    play.hold(IDLE, 2);
    assert_eq!(play.all("SMALLMACE").len() + play.all("SMALLMACECHAIN").len(), 4096);
}

#[test]
fn a_spawner_throws_rocks_that_hurt_and_do_not_pile_up() {
    let mut map = MapBuilder::room(2048);
    map.thing(1202, [600, 0]).height(100).angle(180).args(&[64, 20]);
    let mut play = Play::on(&map);
    play.hold(IDLE, 50);
    assert_eq!(play.all("FALLINGROCK").len(), 3);
    play.hold(IDLE, 1000);
    assert!(play.all("FALLINGROCK").len() < 10);

    play.player().rings = 5;
    play.put_hero([470, 0, 0]);
    play.hold_until(IDLE, |play| play[HERO].is_in_pain());
}
