//! Planes, blocks, polyobjects and surfaces that move.

use engine_core::level::{Fof, FofFlags, Sector, SectorId};
use engine_core::math::FixedVec2;

use super::*;

const ROOM: SectorId = MapBuilder::ROOM;

impl Play {
    pub(super) fn sector(&self, id: SectorId) -> &Sector {
        &self.world.level.sectors[id]
    }

    /// A sector's floor and ceiling in whole units.
    pub(super) fn heights(&self, id: SectorId) -> [i32; 2] {
        [self.sector(id).floor.height.to_int(), self.sector(id).ceiling.height.to_int()]
    }

    pub(super) fn only_fof(&self) -> &Fof {
        self.world.level.fofs.first().unwrap()
    }
}

/// Adds an executor whose one action runs as the level loads. Gives its control sector.
pub(super) fn at_load(map: &mut MapBuilder, number: i32, args: &[i32]) -> SectorId {
    let control = map.control().id();
    map.special(control, 399, &[]);
    map.special(control, number, args);
    control
}

/// A room with a FOF under the start, on which the hero stands.
fn hero_on_block(number: i32, args: &[i32]) -> (MapBuilder, SectorId) {
    let mut map = MapBuilder::room(1024);
    let pad = map.rectangle([-64, -64], [64, 64]).id();
    let block = map.fof(pad, 96..128, number, args).id();
    map.edit(MapBuilder::START).height(128);
    (map, block)
}

#[test]
fn a_rising_floor_carries_its_rider() {
    let mut map = MapBuilder::room(512);
    let room = map.tag_of(ROOM);
    let control = at_load(&mut map, 403, &[room, 0, 16]);
    map.edit(control).floor(64);
    let mut play = Play::on(&map);

    play.hold(IDLE, 40);

    assert_eq!((play.heights(ROOM)[0], play.place()[2]), (64, 64));
}

#[test]
fn a_platform_rides_between_its_neighbours_floors() {
    let mut map = MapBuilder::room(1024);
    let lift = map.rectangle([100, 0], [200, 100]).heights(32..200).tag(1).id();
    map.rectangle([200, 0], [300, 100]).floor(128);
    map.special(ROOM, 60, &[1, 16]);
    let mut play = Play::on(&map);

    play.hold_until(IDLE, |play| play.heights(lift) == [128, 296]);
    play.hold_until(IDLE, |play| play.heights(lift) == [0, 168]);
}

#[test]
fn a_crusher_kills_and_opens_again() {
    let mut map = MapBuilder::room(512);
    map.edit(ROOM).ceiling(128).tag(1);
    map.special(ROOM, 61, &[1, 0, 32, 32]);
    let mut play = Play::on(&map);

    play.hold_until(IDLE, |play| !play.hero().is_alive());
    assert!(play.heights(ROOM)[1] < 48);
    play.hold_until(IDLE, |play| play.heights(ROOM)[1] == 128);
}

#[test]
fn a_dynamic_slope_tilts_as_its_floor_moves() {
    let mut map = MapBuilder::room(1024);
    let ramp = map.rectangle([100, 0], [356, 64]).tag(1).id();
    map.line_at([100, 32]).special(700, &[1, 0, 2]);
    at_load(&mut map, 405, &[1, 0, 64, 0, 1]);
    let play = Play::on(&map);

    assert_eq!(play.world.level.floor_at(ramp, FixedVec2::from_int(228, 10)).to_int(), 32);
}

#[test]
fn an_air_bobbing_block_sinks_under_a_player_and_rises_after() {
    let (map, block) = hero_on_block(150, &[16]);
    let mut play = Play::on(&map);

    play.hold_until(IDLE, |play| play.heights(block) == [80, 112]);
    play.put_hero([300, 0, 0]);
    play.hold_until(IDLE, |play| play.heights(block) == [96, 128]);
}

#[test]
fn a_crumbling_block_falls_after_a_second_and_returns_after_fifteen_more() {
    let (map, block) = hero_on_block(170, &[255]);
    let mut play = Play::on(&map);

    let held = play.hold_until(IDLE, |play| play.heights(block)[1] < 128);
    let gone = play.hold_until(IDLE, |play| play.heights(block) == [96, 128]);

    assert!((33..=36).contains(&held), "{held}");
    assert_eq!(gone, 15 * 35 + 1);
}

#[test]
fn a_floating_block_settles_half_under_the_water() {
    let mut map = MapBuilder::room(1024);
    let pool = map.rectangle([100, 0], [300, 200]).id();
    map.water(pool, 0..128);
    let raft = map.fof(pool, 200..232, 160, &[]).id();
    let mut play = Play::on(&map);

    play.hold(IDLE, 700);

    assert_eq!(play.heights(raft), [112, 144]);
}

#[test]
fn a_thwomp_waits_for_a_player_and_then_drops() {
    let mut map = MapBuilder::room(1024);
    let pad = map.rectangle([200, -32], [264, 32]).id();
    let thwomp = map.fof(pad, 256..320, 251, &[80, 16]).id();
    let mut play = Play::on(&map);

    play.hold(IDLE, 50);
    assert_eq!(play.heights(thwomp), [256, 320]);
    play.put_hero([150, 0, 0]);
    play.hold_until(IDLE, |play| play.heights(thwomp)[0] == 0);
    play.hold_until(IDLE, |play| play.heights(thwomp) == [256, 320]);
}

#[test]
fn a_mario_block_gives_up_its_ring_when_hit_from_below() {
    let mut map = MapBuilder::room(1024);
    let pad = map.rectangle([-32, -32], [32, 32]).tag(1).id();
    let store = map.rectangle([2000, 0], [2064, 64]).heights(96..160).id();
    map.special(store, 250, &[1]);
    map.thing(300, [2032, 32]);
    let mut play = Play::on(&map);
    assert_eq!(play.only_fof().target, pad);

    play.hold_until(JUMP, |play| play[HERO].rings == 1);
    play.hold_until(IDLE, |play| play.heights(store) == [128, 192]);
    play.hold_until(IDLE, |play| play.heights(store) == [96, 160]);
}

#[test]
fn a_bustable_block_breaks_into_debris() {
    let mut map = MapBuilder::room(1024);
    let wall = map.rectangle([128, -32], [192, 32]).id();
    map.fof(wall, 0..64, 254, &[255]);
    let mut play = Play::on(&map);

    play.hold_until(RUN, |play| !play.only_fof().exists());

    assert_eq!(play.all("ROCKCRUMBLE1").len(), 8);
}

#[test]
fn a_laser_hurts() {
    let mut map = MapBuilder::room(1024);
    let beam = map.rectangle([128, -256], [136, 256]).id();
    map.fof(beam, 16..24, 258, &[128]);
    let mut play = Play::on(&map);

    play.hold_until(RUN, |play| !play.hero().is_alive());
}

#[test]
fn a_blinking_block_keeps_time() {
    let mut map = MapBuilder::room(512);
    map.solid_fof(ROOM, 200..232).tag(5);
    map.special(ROOM, 64, &[0, 5, 10, 20]);
    let mut play = Play::on(&map);

    play.hold_until(IDLE, |play| play.only_fof().exists());
    assert_eq!(play.hold_until(IDLE, |play| !play.only_fof().exists()), 10);
    assert_eq!(play.hold_until(IDLE, |play| play.only_fof().exists()), 20);
}

#[test]
fn a_block_that_fades_away_drops_its_rider() {
    let (mut map, block) = hero_on_block(100, &[255]);
    let (pad, block) = (map.tag_of(SectorId(1)), map.tag_of(block));
    at_load(&mut map, 453, &[pad, block, 0, 20, 4]);
    let mut play = Play::on(&map);

    play.hold(IDLE, 8);
    assert_eq!((play.only_fof().alpha, play.place()[2]), (128, 128));
    assert!(play.only_fof().flags.contains(FofFlags::TRANSLUCENT));
    play.hold_until(IDLE, |play| play.place()[2] == 0);
}

#[test]
fn a_fading_block_takes_its_shadow_with_it() {
    let shadow_half_way = |options: i32| {
        let mut map = MapBuilder::room(1024);
        let pad = map.rectangle([100, -64], [200, 64]).light(200).id();
        let block = map.solid_fof(pad, 96..128).light(100).set("lightcolor", 0xFF_0000).id();
        let tags = [pad, block].map(|sector| map.tag_of(sector));
        at_load(&mut map, 453, &[tags[0], tags[1], 0, 20, 4 | options]);
        let mut play = Play::on(&map);
        play.hold(IDLE, 8);
        let level = &play.world.level;
        (
            level.sectors[block].light,
            level.colormaps[level.sectors[block].colormap.unwrap()].tint[3],
        )
    };
    let (light, tint) = shadow_half_way(128 | 256);
    assert_eq!(light, 100);
    assert_eq!(shadow_half_way(0), (150, (u32::from(tint) * 128 / 255) as u8));
}

#[test]
fn a_polyobject_follows_its_waypoints_with_its_rider() {
    let mut map = MapBuilder::room(2048);
    map.polyobject(1, [0, 0], 96, 0..32);
    map.edit(MapBuilder::START).height(32);
    map.thing(753, [0, 0]).height(16).args(&[7, 0]);
    map.thing(753, [0, 400]).height(116).args(&[7, 1]);
    at_load(&mut map, 488, &[1, 16, 7]);
    let mut play = Play::on(&map);

    play.hold(IDLE, 300);

    assert_eq!(play.world.level.polyobjects.first().unwrap().centre.y.to_f64().round(), 400.0);
    let [_, y, z] = play.place();
    assert!((380..420).contains(&y) && z == 132, "{y} {z}");
}

#[test]
fn a_polyobject_door_opens_waits_and_closes() {
    let mut map = MapBuilder::room(2048);
    map.polyobject(1, [300, 300], 32, 0..128);
    at_load(&mut map, 480, &[1, 32, 70, 30]);
    let mut play = Play::on(&map);
    let offset = |play: &Play| {
        (play.world.level.polyobjects.first().unwrap().pivot - FixedVec2::from_int(300, 300))
            .length()
            .to_f64()
            .round()
    };

    play.hold_until(IDLE, |play| offset(play) == 70.0);
    assert_eq!(play.hold_until(IDLE, |play| offset(play) < 70.0), 31);
    play.hold(IDLE, 100);
    assert_eq!(offset(&play), 0.0);
}

#[test]
fn a_conveyor_moves_the_player_as_fast_as_its_flat() {
    let mut map = MapBuilder::room(4096);
    let (control, room) = (map.control().id(), map.tag_of(ROOM));
    map.special(control, 510, &[room, 0, 0, 128]);
    let mut play = Play::on(&map);
    play.hold(IDLE, 100);
    let (x, flat) = (play.hero().position.x, play.sector(ROOM).floor.offset.x);

    play.hold(IDLE, 10);

    assert_eq!((play.hero().position.x - x).to_f64().round(), 40.0);
    assert_eq!(play.sector(ROOM).floor.offset.x - flat, Fixed::from(-40));
}

#[test]
fn an_updraught_in_a_fof_lifts_only_to_its_top() {
    let mut map = MapBuilder::room(512);
    let draught = map.fof(ROOM, 0..100, 223, &[]).id();
    map.special(draught, 541, &[0, 0, 160, 1]);
    let mut play = Play::on(&map);

    play.hold_until(IDLE, |play| play.place()[2] > 100);
    play.hold_until(IDLE, |play| play.hero().momentum.z.is_negative());
    assert!(play.place()[2] < 400);
}

#[test]
fn a_player_slides_further_on_ice() {
    let slide = |friction: f64| {
        let mut map = MapBuilder::room(8192);
        map.edit(ROOM).set("friction", friction);
        let mut play = Play::on(&map);
        let hero = play[HERO].object;
        play[hero].momentum.x = Fixed::from(10);
        play.hold(IDLE, 200);
        play.place()[0]
    };
    assert!(slide(0.98) > 3 * slide(0.90625));
}
