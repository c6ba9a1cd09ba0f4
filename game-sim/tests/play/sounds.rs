//! What the common actions sound like.

use game_sim::Event;
use game_sim::player::Ability;

use super::*;

/// The names of the sounds that start while each input is held for its number of tics.
fn heard(play: &mut Play, inputs: &[(Input, u32)]) -> String {
    let mut names = Vec::new();
    for input in inputs.iter().flat_map(|&(input, tics)| (0..tics).map(move |_| input)) {
        play.tick(&[input]);
        names.extend(play.events().iter().filter_map(|event| match event {
            Event::Sound(sound, ..) => Some(play.definitions.sounds.name(*sound).to_lowercase()),
            _ => None,
        }));
    }
    names.join(" ")
}

/// What is heard when the hero falls, or else rolls, into an object.
fn meeting(kind: &str, rings: i32, is_rolling: bool) -> String {
    let mut play = Play::on(&MapBuilder::room(4096));
    play.player().rings = rings;
    if is_rolling {
        play.hold(SPIN, 2);
        play.hold(IDLE, 2);
    } else {
        play.put_hero([100, 0, 50]);
    }
    play.add(kind, [100, 0, 0]);
    heard(&mut play, &[(IDLE, 30)])
}

#[test]
fn the_heros_moves_are_heard() {
    let moves = |inputs: &[(Input, u32)]| {
        let mut play = Play::on(&MapBuilder::room(4096));
        play.player().stats.ability = Ability::Thok;
        heard(&mut play, inputs)
    };
    assert_eq!(moves(&[(JUMP, 5), (IDLE, 1), (JUMP, 1)]), "jump thok");
    assert_eq!(moves(&[(SPIN, 5), (IDLE, 2)]), "spndsh zoom");
    assert_eq!(moves(&[(RUN, 30), (SPIN, 1)]), "spin");
}

#[test]
fn meetings_are_heard() {
    assert_eq!(meeting("RING", 0, true), "itemup");
    assert_eq!(meeting("YELLOWSPRING", 0, true), "spring");
    assert_eq!(meeting("STARPOST", 0, true), "strpst");
    assert_eq!(meeting("BLUECRAWLA", 0, true), "pop");
    assert_eq!(meeting("BLUECRAWLA", 1, false), "altow1");
    assert_eq!(meeting("BLUECRAWLA", 0, false), "altdi1");
    assert_eq!(meeting("RING_BOX", 0, true), "pop itemup");
    assert_eq!(meeting("PITY_BOX", 0, true), "pop shield");
    assert_eq!(meeting("1UP_BOX", 0, true), "pop oneup");
}

#[test]
fn water_splashes_and_an_ambient_thing_repeats() {
    let mut map = MapBuilder::room(1024);
    map.water(MapBuilder::ROOM, 0..64);
    map.thing(700, [0, 0]).args(&[20]).set("stringarg0", "sfx_amwtr1");
    let mut play = Play::on(&map);
    play.put_hero([0, 0, 100]);
    let sounds = heard(&mut play, &[(IDLE, 40)]);
    assert_eq!(["splish", "amwtr1"].map(|name| sounds.matches(name).count()), [1, 2], "{sounds}");
}

#[test]
fn a_crusher_thuds_when_it_shuts() {
    let mut map = MapBuilder::room(1024);
    map.rectangle([100, 100], [200, 200]).heights(0..64).tag(5);
    let control = map.control().id();
    map.special(control, 61, &[5, 0, 32, 4]);
    assert_eq!(heard(&mut Play::on(&map), &[(IDLE, 30)]), "pstop");
}

#[test]
fn an_executor_changes_the_music() {
    let mut map = MapBuilder::room(1024);
    let control = map.control().id();
    map.special(control, 399, &[]);
    map.special(control, 413, &[1 | 4 | 32, 2000, 0, 0, 50, -1]).set("stringarg0", "boss");
    let mut play = Play::on(&map);
    play.hold(IDLE, 1);
    let music = &play.music;
    assert_eq!((music.name.as_str(), music.loops, music.volume), ("boss", false, 50));
    assert!((70..=71).contains(&music.tics));
}
