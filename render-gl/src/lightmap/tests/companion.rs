//! A companion of each version must stay readable, and its checksums right.

use super::*;

const POST: i32 = 1234;

fn map(size: i32, lamp: [i32; 2], post: [i32; 2]) -> MapBuilder {
    let mut map = MapBuilder::room(size);
    map.thing(LAMP, lamp).height(64).set("_color", "255 128 0");
    map.thing(POST, post);
    map
}

fn check(fixture: &str, map: &MapBuilder) -> Result<Rig, Stale> {
    let (assets, level) = map.build();
    let companion = Companion::parse("fixture", fixture.as_bytes()).unwrap();
    let survey = companion.survey(&level, &assets, &[]);
    companion.check(&survey, &Lights::of_level(&level)).map(|lights| Rig::new(lights).unwrap())
}

#[test]
fn each_version_knows_its_map_and_its_lights() {
    for (fixture, is_automatic) in
        [(include_str!("companion-1.lights"), false), (include_str!("companion-2.lights"), true)]
    {
        let rig = check(fixture, &map(256, [8, 0], [64, 0])).unwrap();
        assert_eq!(rig.lamps[0].position.to_array(), [8.0, 0.0, 64.0]);
        assert_eq!(rig.is_automatic(), is_automatic);
        assert_eq!(check(fixture, &map(256, [9, 0], [64, 0])).err(), Some(Stale::Lights));
        assert_eq!(check(fixture, &map(254, [8, 0], [64, 0])).err(), Some(Stale::Shape));
    }
}

#[test]
fn version_2_is_what_is_written_and_knows_its_things() {
    let (fixture, baked) = (include_str!("companion-2.lights"), map(256, [8, 0], [64, 0]));
    let sidecar = format!(r#"{{ "classname" "light" "_thing" "{POST}" }}"#);
    let (lightmap, _) = bake_with(&baked, &sidecar).unwrap();
    let written = Companion::new(&lightmap, &lights_of(&baked, ""), lights_of(&baked, &sidecar));
    // The lightmap's own checksum changes whenever the baker does.
    let steady = |text: &str| {
        String::from_iter(text.split_inclusive('\n').filter(|it| !it.starts_with("\"lightmap\"")))
    };
    assert_eq!(steady(&written.to_string()), steady(fixture));
    assert_eq!(check(fixture, &map(256, [8, 0], [65, 0])).err(), Some(Stale::Things(1234)));

    let later = fixture.replace("\"version\" \"2\"", "\"version\" \"3\"");
    let refusal = Companion::parse("later", later.as_bytes()).unwrap_err();
    assert_eq!(refusal.to_string(), "later: it is version \"3\", and the latest known is 2");
}

#[test]
fn a_block_that_has_become_see_through_is_noticed() {
    let with_block = |alpha| {
        let mut map = MapBuilder::room(256);
        let (tag, control) = (map.tag_of(ROOM), map.control().floor(64).ceiling(96).id());
        map.special(control, 100, &[tag, alpha]);
        map
    };
    let (baked, none) = (with_block(255), Lights::default);
    let companion = Companion::new(&bake(&baked), &none(), none());
    let is_noticed = |(assets, level)| companion.has_other_scenery(&Survey::new(&level, &assets));
    assert_eq!([255, 64].map(|alpha| is_noticed(with_block(alpha).build())), [false, true]);
}

#[test]
fn version_1_passes_over_the_keys_that_it_did_not_know() {
    let fixture = include_str!("companion-1.lights");
    let fixture = fixture.replace("\"origin\"", "\"color\" \"red\" \"_sun\" \"1\" \"origin\"");
    assert_eq!(check(&fixture, &map(256, [8, 0], [64, 0])).unwrap().lamps.len(), 1);
}
