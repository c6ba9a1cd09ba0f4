//! Triggers, and the actions that they run.

use engine_core::level::{SectorId, Weather};

use super::movers::at_load;
use super::*;

const ROOM: SectorId = MapBuilder::ROOM;
const GIVE_RINGS: i32 = 460;

/// A room with a strip across it, from x = 100 to 200, that sets off this trigger.
/// Gives the trigger's sector, for the actions.
fn room_with_trigger(number: i32, args: &[i32]) -> (MapBuilder, SectorId) {
    let mut map = MapBuilder::room(2048);
    map.rectangle([100, -1024], [200, 1024]).set("triggertag", 1);
    let control = map.control().id();
    map.special(control, number, args).tag(1);
    (map, control)
}

/// The rings that a trigger gives, one at a time, over two visits of five tics.
fn firings(number: i32, args: &[i32]) -> i32 {
    let (mut map, control) = room_with_trigger(number, args);
    map.special(control, GIVE_RINGS, &[1]);
    let mut play = Play::on(&map);
    for x in [150, 0, 150, 0] {
        play.put_hero([x, 0, 0]);
        play.hold(IDLE, 5);
    }
    play[HERO].rings
}

#[test]
fn a_trigger_fires_every_tic_or_once_or_on_each_crossing() {
    assert_eq!([0, 1, 2, 3].map(|mode| firings(300, &[mode])), [10, 1, 2, 4]);
}

#[test]
fn a_trigger_fires_only_while_its_condition_holds() {
    let at_most_two_rings = [0, 2, 1];
    let every_fourth_call = [0, 4, 1];
    let in_a_race = [0, 4096, 1];
    assert_eq!(firings(303, &at_most_two_rings), 3);
    assert_eq!(firings(321, &every_fourth_call), 2);
    assert_eq!(firings(308, &in_a_race), 0);
}

#[test]
fn a_delayed_action_waits_its_tics() {
    let (mut map, control) = room_with_trigger(300, &[1]);
    map.special(control, GIVE_RINGS, &[1]).set("executordelay", 10);
    let mut play = Play::on(&map);
    play.put_hero([150, 0, 0]);

    assert_eq!(play.hold_until(IDLE, |play| play[HERO].rings == 1), 11);
}

#[test]
fn a_door_opens_when_the_last_enemy_dies() {
    let mut map = MapBuilder::room(2048);
    map.rectangle([500, 500], [900, 900]).tag(1);
    map.thing(100, [700, 700]);
    let door = map.rectangle([-500, 0], [-400, 100]).ceiling(0).tag(2).id();
    let control = map.control().ceiling(128).id();
    map.special(control, 313, &[1]);
    map.special(control, 400, &[2, 1]);
    let mut play = Play::on(&map);

    play.hold(IDLE, 5);
    assert_eq!(play.heights(door), [0, 0]);
    let crawla = play.world.objects().find(|(_, object)| object.player.is_none()).unwrap().0;
    play.remove_object(crawla);
    play.hold(IDLE, 1);
    assert_eq!(play.heights(door), [0, 128]);
}

#[test]
fn a_teleport_stops_and_turns_the_player() {
    let (mut map, control) = room_with_trigger(300, &[]);
    map.special(control, 412, &[9]);
    map.thing(751, [-500, 300]).angle(90).tag(9);
    let mut play = Play::on(&map);

    play.hold_until(RUN, |play| play.place()[0] < 0);

    assert_eq!(play.place(), [-500, 300, 0]);
    assert_eq!((play.hero().angle, play.hero().momentum), (Angle::DEG_90, FixedVec3::ZERO));
}

#[test]
fn an_executor_can_grant_a_power_by_name() {
    let (mut map, control) = room_with_trigger(300, &[1]);
    map.special(control, 434, &[]).set("stringarg0", "pw_sneakers").set("stringarg1", "3*TICRATE");
    let mut play = Play::on(&map);

    play.hold_until(RUN, |play| play[HERO].powers.speed_shoes > 0);

    assert_eq!(play[HERO].powers.speed_shoes, 105);
}

#[test]
fn an_executors_gravity_is_the_number_that_its_text_starts_with() {
    for (text, gravity) in [("0.25", 0.25), (" 0.5f", 0.5), ("low", 0.0)] {
        let mut map = MapBuilder::room(512);
        let (room, control) = (map.tag_of(ROOM), at_load(&mut map, GIVE_RINGS, &[0]));
        map.special(control, 469, &[room]).set("stringarg0", text);
        assert_eq!(Play::on(&map).world.level.sectors[ROOM].gravity, Fixed::from_f64(gravity));
    }
}

#[test]
fn the_sky_the_skybox_and_the_weather_can_change() {
    let mut map = MapBuilder::room(512);
    map.thing(780, [100, 100]).tag(3);
    let control = at_load(&mut map, 423, &[7, 1]);
    map.special(control, 424, &[2, 1]);
    map.special(control, 448, &[3, 0, 0, 1]);
    let play = Play::on(&map);

    assert_eq!(play.assets().texture_name(play.world.level.sky), "SKY7");
    assert_eq!(
        play.world.level.skybox.unwrap().viewpoint.position,
        FixedVec3::from_int(100, 100, 0)
    );
    assert_eq!(play.weather, Weather::Snow);
}

#[test]
fn an_executor_changes_the_music_without_starting_it_again() {
    let (mut map, control) = room_with_trigger(300, &[]);
    map.special(control, 413, &[32]).set("stringarg0", "BOSS");
    let mut play = Play::on(&map);
    play.put_hero([150, 0, 0]);

    play.hold(IDLE, 10);

    assert_eq!((play.music.name.as_str(), play.music.loops, play.music.tics), ("BOSS", false, 9));
}

#[test]
fn an_executor_switches_a_baked_light_by_name() {
    let (mut map, control) = room_with_trigger(300, &[1]);
    map.special(control, 499, &[]).set("stringarg0", "lamp");
    let mut play = Play::on(&map);
    let before = play.world.level.light_switches.clone();

    play.hold_until(RUN, |play| play.world.level.light_switches != before);
}

#[test]
fn lightning_lights_only_what_is_under_the_sky_and_fades() {
    let mut map = MapBuilder::room(1024);
    let porch = map.rectangle([100, 0], [200, 100]).light(128).id();
    let yard = map.rectangle([-200, 0], [-100, 100]).light(128).sky().id();
    at_load(&mut map, 424, &[1, 1]);
    let mut play = Play::on(&map);

    play.hold_until(IDLE, |play| play.sector(yard).light == 255);

    assert_eq!(play.sector(porch).light, 128);
    assert!(matches!(play.events(), [game_sim::Event::Sound(..)]));
    assert_eq!(play.hold_until(IDLE, |play| play.sector(yard).light == 128), 32);
}

/// The light levels of a room over some tics, with a special that is given the room's tag.
fn lights(number: i32, args: &[i32], tics: usize) -> Vec<i16> {
    let mut map = MapBuilder::room(512);
    map.edit(ROOM).light(200).tag(1);
    at_load(&mut map, number, &[&[1], args].concat());
    let mut play = Play::on(&map);
    let mut next = || {
        play.hold(IDLE, 1);
        play.sector(ROOM).light
    };
    (0..tics).map(|_| next()).collect()
}

#[test]
fn lights_glow_strobe_and_fade() {
    assert_eq!(lights(417, &[40, 160, 1], 6), [180, 170, 170, 180, 190, 190]);
    assert_eq!(lights(418, &[2, 1, 100, 3], 5), [200, 100, 100, 200, 100]);
    assert_eq!(lights(420, &[100, 5, 4], 4), [140, 120, 100, 100]);
}

#[test]
fn a_colormap_fades_to_that_of_the_control_sector() {
    let mut map = MapBuilder::room(512);
    let room = map.tag_of(ROOM);
    let control = at_load(&mut map, 455, &[room, 0, 10]);
    map.edit(control).set("lightcolor", 0xFF_0000);
    let mut play = Play::on(&map);
    let tint = |play: &Play| play.world.level.colormaps[play.sector(ROOM).colormap.unwrap()].tint;

    play.hold(IDLE, 3);
    assert_eq!(tint(&play), [255, 0, 0, 127]);
    play.hold(IDLE, 5);
    assert_eq!(tint(&play), [255, 0, 0, 255]);
}

#[test]
fn no_arguments_make_a_special_panic() {
    const ARGS: [i32; 8] = [0, 1, 1, 2, -1, 77, i32::MAX, i32::MIN];
    let mut random = world::Random::new(1);
    for _ in 0..6 {
        for first in (1..620).step_by(20) {
            let mut map = MapBuilder::room(512);
            let block = map.solid_fof(ROOM, 100..132).tag(1).id();
            map.edit(ROOM).tag(1).set("triggertag", 1);
            map.polyobject(1, [100, 100], 32, 0..64);
            map.thing(753, [0, 50]).args(&[1]);
            for number in first..first + 20 {
                let control = map.control().id();
                let args = [(); 8].map(|()| ARGS[random.below(ARGS.len() as i32) as usize]);
                map.special(control, 300, &[]).tag(1);
                map.special(control, number, &args).tag(1).back(block);
            }
            let mut play = Play::on(&map);
            play.hold(RUN, 12);
            assert_eq!(play.world.time, 12);
        }
    }
}
