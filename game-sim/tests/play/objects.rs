//! Rings, monitors, enemies and the rest.

use engine_core::table::Id;
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{ObjectFlags, TypeId};
use game_sim::definitions::damage_types;
use game_sim::player::{Life, Shield};

use super::*;

fn room_with(kind: i32, args: &[i32]) -> MapBuilder {
    let mut map = MapBuilder::room(2048);
    map.thing(kind, [200, 0]).args(args);
    map
}

fn jump_on_it(play: &mut Play) {
    play.hold(JUMP, 19);
    play.put_hero([200, 0, 100]);
    play.hold_until(IDLE, |play| play.hero().momentum.z > Fixed::from(2));
}

fn hit(play: &mut Play, harm: DamageType) -> bool {
    play.player().powers.flashing = 0;
    let hero = play[HERO].object;
    play.damage(hero, Damage::of(harm))
}

#[test]
fn a_monitor_pays_out_seventeen_tics_after_it_pops() {
    let mut play = Play::on(&room_with(400, &[]));
    jump_on_it(&mut play);
    assert_eq!(play.hold_until(IDLE, |play| play[HERO].rings == 10), 17);
}

#[test]
fn a_force_shield_takes_two_hits_and_then_the_rings_go() {
    let mut play = Play::on(&room_with(403, &[]));
    jump_on_it(&mut play);
    play.hold(IDLE, 40);
    play.give_rings(HERO, 40);
    assert_eq!(play.all("FORCE_ORB").len(), 1);

    hit(&mut play, damage_types::PLAIN);
    hit(&mut play, damage_types::PLAIN);
    assert_eq!((play[HERO].shield, play[HERO].rings), (Shield::NONE, 40));
    hit(&mut play, damage_types::PLAIN);
    assert_eq!((play[HERO].rings, play.all("FLINGRING").len()), (0, 32));
    hit(&mut play, damage_types::PLAIN);
    assert_eq!(play[HERO].life, Life::Dead);
}

#[test]
fn an_elemental_shield_wards_off_fire_but_not_spikes() {
    let mut play = Play::on(&room_with(406, &[]));
    jump_on_it(&mut play);
    play.hold(IDLE, 40);
    assert!(!hit(&mut play, damage_types::FIRE) && hit(&mut play, damage_types::SPIKE));
}

#[test]
fn an_attraction_shield_draws_rings_in() {
    let mut map = room_with(402, &[]);
    map.thing(300, [200, 400]);
    map.thing(300, [200, 900]);
    let mut play = Play::on(&map);
    jump_on_it(&mut play);
    play.hold(IDLE, 90);
    assert_eq!(play[HERO].rings, 1);
}

#[test]
fn an_invincible_player_walks_through_an_enemy_and_scores() {
    let mut play = Play::on(&room_with(100, &[]));
    play.player().powers.invincibility = 700;
    play.hold(RUN, 60);
    assert_eq!((play[HERO].score, play.all("BLUECRAWLA").len()), (100, 0));
    assert_eq!(play.all("FLICKY_01").len(), 1);
}

#[test]
fn enemies_that_see_the_player_come_and_hurt_it() {
    for (kind, height) in [(100, 0), (101, 0), (1801, 0), (103, 100), (108, 100), (113, 0)] {
        let mut map = MapBuilder::room(2048);
        map.thing(kind, [150, 30]).angle(180).height(height);
        let mut play = Play::on(&map);
        assert!(play.hold_until(IDLE, |play| play[HERO].life == Life::Dead) < 330, "thing {kind}");
    }
}

#[test]
fn a_crawla_sleeps_behind_a_wall_and_stops_at_a_ledge() {
    let crawla_after_a_while = |height| {
        let mut map = MapBuilder::room(1024);
        map.rectangle([100, -512], [200, 512]).floor(height);
        map.thing(100, [400, 0]).angle(180);
        let mut play = Play::on(&map);
        play.hold(IDLE, 400);
        play.all("BLUECRAWLA")[0].position.x.to_int()
    };
    assert_eq!(crawla_after_a_while(200), 400);
    assert!((224..400).contains(&crawla_after_a_while(-100)));
}

#[test]
fn a_fish_leaps_as_high_as_its_thing_says() {
    let mut play = Play::on(&room_with(102, &[40]));
    play.hold_until(IDLE, |play| play.all("GFZFISH")[0].momentum.z.is_negative());
    assert_eq!(play.all("GFZFISH")[0].position.z.to_int(), 105);
}

#[test]
fn a_gargoyle_is_pushed_unless_it_is_immovable() {
    for (mode, moves) in [(0, true), (2, false)] {
        let mut play = Play::on(&room_with(1000, &[mode]));
        play.hold(RUN, 100);
        assert_eq!(play.all("GARGOYLE")[0].position.x > Fixed::from(250), moves);
    }
}

#[test]
fn a_timed_spike_goes_in_and_out() {
    let mut play = Play::on(&room_with(523, &[50, 10]));
    let is_out = |play: &Play| play.all("SPIKE")[0].flags.contains(ObjectFlags::SOLID);
    play.hold_until(IDLE, |play| !is_out(play));
    assert_eq!(play.hold_until(IDLE, is_out), 50);
}

#[test]
fn a_flame_jet_burns_what_is_in_front_of_it() {
    let mut map = MapBuilder::room(1024);
    map.thing(1300, [150, 0]).angle(180).height(16).args(&[35, 35]);
    let mut play = Play::on(&map);
    assert!(play.hold_until(IDLE, |play| play[HERO].life == Life::Dead) > 30);
}

#[test]
fn a_custom_row_takes_its_types_in_turn() {
    let mut map = MapBuilder::room(2048);
    map.thing(610, [200, 0]).args(&[5, 50, 0]).set("stringarg0", "MT_RING MT_COIN");
    let play = Play::on(&map);
    let places = |kind| Vec::from_iter(play.all(kind).iter().map(|item| item.position.x.to_int()));
    assert_eq!((places("RING"), places("COIN")), (vec![250, 350, 450], vec![300, 400]));
}

#[test]
fn every_stock_type_can_be_spawned_met_and_killed() {
    let mut map = MapBuilder::room(1024);
    map.water(MapBuilder::ROOM, 0..20);
    let mut play = Play::on(&map);
    for kind in (0..play.definitions.types.entries().len()).map(TypeId::from_index) {
        play.player().powers.invincibility = 100;
        let Some(id) = play.spawn(kind, FixedVec3::from_int(10, 10, 10)) else { continue };
        assert_eq!(play[id].kind, kind);
        play.hold(IDLE, 8);
        if play.world.contains(id) {
            play.kill(id, Damage::of(damage_types::PLAIN));
        }
        play.hold(IDLE, 8);
        play.remove_object(id);
        play.put_hero([0, 0, 0]);
    }
}

#[test]
fn an_id_stays_stale_when_its_slot_is_used_again() {
    let mut play = Play::on(&MapBuilder::room(1024));
    let first = play.add("RING", [200, 0, 0]);
    play.remove_object(first);
    play.hold(IDLE, 1);
    let second = play.add("RING", [200, 0, 0]);
    assert!(play.world.get(first).is_none() && play.world.contains(second));
}

#[test]
fn a_swimmer_dives_after_a_player_beneath_it() {
    let mut map = MapBuilder::room(1024);
    map.water(MapBuilder::ROOM, 0..400);
    map.thing(113, [100, 0]).angle(180).height(120);
    let mut play = Play::on(&map);
    assert!(play.hold_until(IDLE, |play| play[HERO].life == Life::Dead) < 200);
}

#[test]
fn a_skim_drops_mines_on_a_player_under_the_water() {
    let mut map = MapBuilder::room(1024);
    map.water(MapBuilder::ROOM, 0..200);
    map.thing(109, [150, 0]).angle(180).height(200);
    let mut play = Play::on(&map);
    play.hold_until(IDLE, |play| !play.all("MINE").is_empty());
    assert_eq!(play.all("SKIM")[0].position.z, Fixed::from(200));
}

#[test]
fn steam_and_a_springshell_throw_a_player_upwards() {
    for (kind, speed) in [(541, 20), (122, 15)] {
        let mut play = Play::on(&room_with(kind, &[]));
        play.put_hero([200, 0, 60]);
        play.hold_until(IDLE, |play| play.hero().momentum.z > Fixed::from(speed - 2));
        assert_eq!(play[HERO].life, Life::Alive);
    }
}

#[test]
fn things_of_absurd_scale_are_played_without_a_panic() {
    for scale in [0.0, -3.0, 0.0001, 900.0, 20_000.0] {
        let mut map = MapBuilder::room(1024);
        for kind in [100, 300, 400, 523, 540, 555, 558, 604, 1000, 1200, 1300] {
            map.thing(kind, [60, 0]).set("mobjscale", scale);
        }
        let mut play = Play::on(&map);
        play.player().powers.invincibility = 100;
        play.hold(RUN, 30);
        assert_eq!(play.world.time, 30);
    }
}

#[test]
fn a_sliding_pushable_carries_its_rider() {
    let mut play = Play::on(&MapBuilder::room(1024));
    let gargoyle = play.add("GARGOYLE", [200, 0, 0]);
    play.put_hero([200, 0, 60]);
    play.hold(IDLE, 20);

    play[gargoyle].momentum.x = Fixed::from_int(8);
    play.hold(IDLE, 60);

    assert!(play.place()[0] > 260);
    // The rider is given its speed as well as being carried, and so gets ahead.
    assert!(play.hero().position.x > play[gargoyle].position.x);
}
