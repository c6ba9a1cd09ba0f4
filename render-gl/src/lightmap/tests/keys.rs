//! Keys that copy a lamp, change its kind or mean nothing.

use super::*;

fn lit_by(map: &MapBuilder, lamp: &str) -> (Lightmap, Vec<String>) {
    bake_with(map, &format!(r#"{OWN_LIGHTS} {{ "classname" "light" {lamp} }}"#)).unwrap()
}

#[test]
fn a_lamp_is_copied_over_a_texture_and_onto_things() {
    let mut map = MapBuilder::room(2048);
    map.rectangle([500, -64], [628, 64]).floor(-32).flats("HOT");
    map.thing(1234, [-600, 0]);
    for (keys, lit, dark) in [
        (r#""_surface" "hot" "_surface_offset" "64""#, 660.0, -600.0),
        (r#""_thing" "1234""#, -600.0, 660.0),
    ] {
        let (lightmap, warnings) = lit_by(&map, keys);
        assert!(on_floor(&lightmap, lit, 0.0) > 40.0 && warnings.is_empty(), "{keys}");
        assert_eq!(on_floor(&lightmap, dark, 0.0), 0.0);
    }
    assert!(lit_by(&map, r#""_surface" "COLD""#).1[0].contains("no lit surface has the texture"));
}

#[test]
fn no_scale_is_ignored_in_silence() {
    let scaled = |index, scale| {
        let keys = format!(r#""classname" "sector" "index" "{index}" "_lightmapscale" "{scale}""#);
        bake_with(&MapBuilder::room(16), &format!("{OWN_LIGHTS} {{ {keys} }}")).unwrap()
    };
    let (lightmap, warnings) = scaled(0, 0.03);
    assert_eq!((lightmap.lit2.surfaces()[0].shift, warnings.len()), (0, 0));
    assert!(scaled(99, 2.0).1[0].ends_with("the map has no sector 99"));
}

#[test]
fn a_lamp_can_be_the_sun_or_have_its_reach_set() {
    let mut map = MapBuilder::room(2048);
    map.edit(ROOM).sky();
    let sun = lit_by(&map, r#""_sun" "1" "light" "200""#).0;
    assert_eq!(on_floor(&sun, 900.0, 900.0), 100.0);
    let lamp = lit_by(&map, r#""origin" "0 0 101" "light" "100" "_falloff" "400""#).0;
    assert_eq!(on_floor(&lamp, 0.0, 0.0), 37.0);
}

#[test]
fn a_lamp_on_a_surface_shines_and_a_buried_one_is_reported() {
    let map = MapBuilder::room(512);
    let (flush, warnings) = lit_by(&map, r#""origin" "256 0 64""#);
    assert!(on_floor(&flush, 200.0, 0.0) > 50.0 && warnings.is_empty());
    assert!(
        lit_by(&map, r#""origin" "300 0 64""#).1[0].contains("line 1: this lamp lights nothing")
    );
}

#[test]
fn a_lamp_with_a_style_and_a_name_has_both() {
    let map = MapBuilder::room(512);
    let (lightmap, _) = lit_by(&map, r#""origin" "0 0 64" "style" "5" "targetname" "a""#);
    let (style, (_, mut level)) =
        (lightmap.measure(Vec3::ZERO, Vec3::Z).unwrap()[0].style, map.build());
    assert_eq!(lightmap.rig.switches.pattern_of(&level, style), Some(5));
    level.light_switches.toggle("a");
    assert_eq!(lightmap.rig.switches.pattern_of(&level, style), None);
}

#[test]
fn a_key_that_means_nothing_is_named_with_its_line_and_a_guess() {
    let text = "{\n\"classname\" \"light\"\n\"_colour\" \"1 0 0\"\n\"_tb_layer\" \"1\"\n}";
    assert_eq!(
        lights_of(&MapBuilder::room(256), text).warnings(),
        ["a.ent: line 3: `_colour` means nothing in a light; did you mean _color?"]
    );
}
