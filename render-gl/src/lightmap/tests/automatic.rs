//! The automatic rig.

use proptest::prelude::*;

use super::*;

fn automatic(map: &MapBuilder) -> Lightmap {
    bake_with(map, "").unwrap().0
}

fn yard() -> MapBuilder {
    let mut map = MapBuilder::room(2048);
    map.edit(ROOM).sky();
    map.thing(WORLD, [0, 0]).set("_lightmapscale", 2);
    map
}

#[test]
fn it_keeps_a_dim_sector_dim_and_adds_a_sun() {
    let mut map = yard();
    map.rectangle([-600, 0], [-300, 300]).sky().light(128);
    let roofed = map.rectangle([-900, -900], [0, -200]).sky().id();
    map.solid_fof(roofed, 200..216);
    let keys = r#"{ "classname" "worldspawn" "_autolight" "1" "_sunlight" "150" }"#;
    let lightmap = bake_with(&map, keys).unwrap().0;

    let [sunny, shaded, dim] =
        [(0.0, 150.0), (-500.0, -600.0), (-450.0, 150.0)].map(|(x, y)| on_floor(&lightmap, x, y));
    assert!(
        sunny > 128.0 && (80.0..120.0).contains(&shaded) && dim < 0.6 * sunny,
        "{sunny} {shaded} {dim}"
    );
}

#[test]
fn a_lamp_adds_to_it_unless_the_map_has_a_sky_of_its_own() {
    let mut map = yard();
    let before = automatic(&map);
    map.thing(LAMP, [600, 0]).height(101).set("light", 200);
    let far_and_near = |lightmap: &Lightmap| [-600.0, 600.0].map(|x| on_floor(lightmap, x, 0.0));
    let ([far, near], [far_now, near_now]) =
        (far_and_near(&before), far_and_near(&automatic(&map)));
    assert!(far_now == far && (near_now - near - 48.0).abs() < 3.0, "{near} {near_now}");

    for (keys, is_automatic) in [
        (r#""_autolight" "0""#, false),
        (r#""_sunlight" "100""#, false),
        (r#""_sunlight2" "100""#, false),
        (r#""_minlight" "20""#, false),
        (r#""_minlight" "20" "_autolight" "1""#, true),
        (r#""_sun_mangle" "0 -30 0""#, true),
    ] {
        let lights = lights_of(&map, &format!(r#"{{ "classname" "worldspawn" {keys} }}"#));
        assert_eq!(Rig::new(&lights).unwrap().is_automatic(), is_automatic, "{keys}");
    }
}

#[test]
fn the_rig_that_it_writes_out_bakes_the_same() {
    let map = yard();
    let lightmap = automatic(&map);
    let written = Rig::new(&lights_of(&map, "")).unwrap().automatic_lights(&lightmap.survey);
    assert!(written.to_string().contains("_sunlight2_color"));
    assert!(bake_with(&map, &written.to_string()).unwrap().0.lit2 == lightmap.lit2);
}

#[test]
fn glowing_walls_on_all_sides_add_a_limited_light_and_none_to_each_other() {
    let glow = |texture: &str| {
        format!(
            r#"{{ "classname" "light" "_surface" "{texture}" "_surface_area" "1" "light" "900" }}"#
        )
    };
    let mut map = MapBuilder::room(256);
    map.edit(ROOM).light(160);
    let floor = |keys: &str| on_floor(&bake_with(&map, keys).unwrap().0, 0.0, 0.0);

    let added = floor(&glow("WALL")) - floor("");
    assert!((48.0..=64.0).contains(&added), "{added}");
    assert_eq!(floor(&(glow("WALL") + &glow("FLOOR"))), floor(&glow("FLOOR")));
}

#[test]
fn a_draft_is_near_the_finished_light() {
    let mut map = yard();
    let old = automatic(&map);
    map.thing(LAMP, [0, 0]).height(64);
    let (rig, time) = (Rig::new(&lights_of(&map, "")).unwrap(), Duration::from_secs(600));
    let draft = Lightmap::draft(old.survey.clone(), rig, Some(&old), Vec3::ZERO, time).unwrap();
    let [old, draft, done] = [old, draft, automatic(&map)].map(|it| on_floor(&it, 0.0, 0.0));
    assert!((draft - done).abs() < 0.25 * (done - old), "{old} {draft} {done}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn an_open_floor_stays_near_its_sector_light(size in 300..1500, light in 64..256, sky: bool) {
        let mut map = MapBuilder::room(size);
        map.thing(WORLD, [0, 0]).set("_lightmapscale", 4);
        map.edit(ROOM).light(light);
        if sky {
            map.edit(ROOM).sky();
        }
        let lightmap = automatic(&map);
        let share = on_floor(&lightmap, 0.0, 0.0) / 128.0 / lightmap.survey.charts[0].brightness;
        prop_assert!((0.85..=BRIGHTEST).contains(&share), "{share}");
    }
}
