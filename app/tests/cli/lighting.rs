//! Baking, and what the other commands make of the files that it writes.

use std::fs;

use engine_core::load::MapBuilder;
use serde_json::json;

use super::Desk;

const LAMP: &str = r#"{ "classname" "light" "origin" "0 0 101" "light" "300" }"#;
const SHOT: &str = "shot room.wad --renderer hw --size 64x40 --eye -200,0,64 -o shot.png";

fn desk() -> Desk {
    Desk::new().with("room.wad", MapBuilder::room(512).wad())
}

#[test]
fn bake_takes_the_light_tools_spellings_and_lit2_describes_the_result() {
    let desk = desk().with("lamp.ent", LAMP);
    let report = desk.json(
        "bake -soft 0 room.wad -lit2 -autolight 0 -lmscale 2 -range 1 --lights lamp.ent --at 0,0,0,0,0,1 --json",
    );
    assert_eq!(report["probes"][0]["styles"]["0"]["rgb"], json!([200.0, 200.0, 200.0]));

    let described = desk.json("lit2 room.lit2 --atlas atlas.png --json");
    assert_eq!(described["numsurfs"], 6);
    assert_eq!(
        described["surfaces"][0],
        json!({ "offset": 0, "extents": [17, 17], "styles": [0, 255, 255, 255], "shift": 5 })
    );
    assert!(desk.picture("atlas.png").pixels().contains(&[200; 3]));
}

#[test]
fn bake_refuses_bad_lights_and_writes_nothing() {
    let desk = desk().with("open.ent", "{\n").with("dim.ent", LAMP.replace("300", "dim"));
    for (options, status, clue) in [
        ("room.wad --lights open.ent", 1, "open.ent: line 1"),
        ("room.wad --lights dim.ent", 1, "dim.ent: line 1: `light` is \"dim\""),
        ("room.wad -bounce 99", 2, "--bounce"),
        ("", 2, "give -o"),
    ] {
        let (_, errors) = desk.run(&format!("bake {options}"), status);
        assert!(errors.contains(clue), "{options}: {errors}");
    }
    assert!(!desk.0.path().join("room.lit2").exists());
}

#[test]
fn a_lightmap_is_the_same_from_the_cache_from_a_file_and_without_its_companion() {
    let desk = desk().with("ROOM.ENT", LAMP);
    let shoot = |options: &str| {
        let (_, errors) = desk.run(&format!("{SHOT} {options}"), 0);
        assert!(!errors.contains("lit2"), "{errors}");
        desk.picture("shot.png")
    };
    let lit = shoot("");
    assert_ne!(lit, shoot("--lighting classic"));
    assert_eq!(fs::read_dir(desk.0.path().join("lightmaps")).unwrap().count(), 1);
    assert_eq!(shoot(""), lit);

    // Damage that leaves a well-formed file.
    let entry = fs::read_dir(desk.0.path().join("lightmaps")).unwrap().next().unwrap().unwrap();
    let sound = fs::read(entry.path()).unwrap();
    let kept = sound.len() / 4;
    fs::write(entry.path(), [&sound[..kept], &vec![0; sound.len() - kept]].concat()).unwrap();
    assert_eq!(shoot(""), lit);
    assert!(fs::read(entry.path()).unwrap() == sound);

    desk.run("bake room.wad", 0);
    for name in ["room.lights", "ROOM.ENT"] {
        fs::remove_file(desk.0.path().join(name)).unwrap();
    }
    assert_eq!(shoot(""), lit);
}

#[test]
fn a_stale_or_damaged_lightmap_warns_and_the_level_is_still_drawn() {
    let mut desk = desk().with("room.ent", LAMP);
    desk.run("bake room.wad", 0);
    for (name, content, cause) in [
        (
            "room.ent",
            LAMP.replace("101", "102").into_bytes(),
            "room.lit2 is stale: the map's lights",
        ),
        ("room.wad", MapBuilder::room(600).wad(), "room.lit2 is stale: the map's shape"),
        ("room.lit2", b"QLIT".to_vec(), "room.lit2 is damaged"),
    ] {
        desk = desk.with(name, content);
        let (_, errors) = desk.run(SHOT, 0);
        assert!(errors.contains(cause) && errors.contains("run `overhang bake` again"), "{errors}");
        let drawn = desk.picture("shot.png");
        desk.run(&format!("{SHOT} --lighting classic"), 0);
        assert_eq!(drawn, desk.picture("shot.png"));
    }
}

#[test]
fn an_add_on_with_nothing_but_a_sidecar_lights_an_earlier_files_map() {
    let desk = desk();
    fs::create_dir_all(desk.0.path().join("lights/lightmaps")).unwrap();
    let desk = desk.with("lights/lightmaps/map01.ent", LAMP);
    assert_eq!(desk.json("bake room.wad lights --json")["lights"], 1);
    assert_eq!(desk.json("bake lights room.wad --json")["lights"], 0);
}

#[test]
fn check_reports_a_stale_lightmap_and_a_bad_sidecar() {
    let mut desk = desk().with("room.ent", LAMP);
    desk.run("bake room.wad -lmscale 4", 0);
    desk.run("check room.wad", 0);
    for (lamp, clue) in
        [(LAMP.replace("101", "102"), "is stale"), (LAMP.replace("300", "dim"), "line 1")]
    {
        desk = desk.with("room.ent", lamp);
        let (out, errors) = desk.run("check room.wad", 1);
        assert!((out + &errors).contains(clue), "{errors}");
    }
}

#[test]
fn the_written_rig_keeps_the_mappers_lamps_bakes_the_same_and_replaces_nothing() {
    let desk = desk().with("room.ent", format!("// Mine\n{LAMP}"));
    let read = |name| fs::read(desk.0.path().join(name)).unwrap();
    desk.run("bake room.wad --write-lights rig.ent -o a.lit2", 0);
    desk.run("bake room.wad --lights rig.ent -o b.lit2", 0);
    assert!(read("a.lit2") == read("b.lit2") && read("rig.ent").ends_with(&read("room.ent")));
    assert!(desk.run("bake room.wad --write-lights", 1).1.contains("room.ent exists"));
}

#[test]
fn a_mod_that_has_no_folder_for_lights_gets_one_for_its_rig() {
    let desk = Desk::new();
    let root = desk.0.path().join("mod");
    fs::create_dir_all(root.join("Maps")).unwrap();
    fs::write(root.join("Maps/MAP01.wad"), MapBuilder::room(256).wad()).unwrap();
    desk.run("bake mod --write-lights", 0);
    assert!(root.join("Lightmaps/MAP01.ent").is_file());
}

#[test]
fn a_pack_is_baked_map_by_map_and_one_bad_map_stops_no_other() {
    let text = MapBuilder::room(256).text();
    let map = |name| [(name, ""), ("TEXTMAP", text.as_str()), ("ENDMAP", "")];
    let wad = engine_core::archive::write_wad([map("MAP01"), map("MAP02")].concat());
    let desk = Desk::new().with("pack.wad", wad).with("pack.MAP01.ent", "{");
    let (_, errors) = desk.run("bake pack.wad --map all", 1);
    assert!(errors.contains("baking MAP02 (2 of 2)") && errors.contains("1 of 2 maps"), "{errors}");
    assert!(desk.0.path().join("pack.MAP02.lit2").exists());
}

#[test]
fn torches_and_a_mods_own_lights_shine_in_a_dark_room() {
    const FLAME: i32 = 1101;
    const FLOWER: i32 = 800;
    let red_beside = |soc: &str, dress: fn(&mut MapBuilder)| {
        let mut map = MapBuilder::room(1024);
        map.edit(MapBuilder::ROOM).light(96);
        dress(&mut map);
        let desk = Desk::new().with("room.wad", map.wad()).with("a.soc", soc);
        let report = desk.json("bake a.soc room.wad -lmscale 2 --at 100,0,0,0,0,1 --json");
        report["probes"][0]["styles"]["0"]["rgb"][0].as_f64().unwrap()
    };
    let dark = red_beside("", |map| _ = map.thing(FLOWER, [0, 0]));
    let soc = "Light 1\nDynamicRadius = 400\nDynamicColor = 0x0000FF\n\nSprite FWR1\nLightType = 1";
    assert!(red_beside(soc, |map| _ = map.thing(FLOWER, [0, 0])) > dark + 20.0);
    assert!(red_beside("", |map| _ = map.thing(FLAME, [0, 0])) > dark + 10.0);
}

#[test]
fn a_lightmap_without_its_companion_keeps_its_rig_in_a_dim_room() {
    let mut map = MapBuilder::room(512);
    map.edit(MapBuilder::ROOM).light(96);
    let desk = Desk::new().with("room.wad", map.wad()).with("room.ent", LAMP);
    for automatic in [0, 1] {
        desk.run(&format!("bake room.wad -autolight {automatic}"), 0);
        desk.run(SHOT, 0);
        let whole = desk.picture("shot.png");
        fs::remove_file(desk.0.path().join("room.lights")).unwrap();
        desk.run(SHOT, 0);
        assert_eq!(desk.picture("shot.png"), whole);
    }
}

#[test]
fn check_fails_for_damaged_luxels_and_warns_of_new_textures() {
    let desk = desk();
    desk.run("bake room.wad -lmscale 4", 0);
    let mut map = MapBuilder::room(512);
    map.edit(MapBuilder::ROOM).flats("LAVA1");
    let desk = desk.with("room.wad", map.wad());
    let (out, errors) = desk.run("check room.wad", 0);
    assert!((out + &errors).contains("baked with other textures"));

    let mut bytes = fs::read(desk.0.path().join("room.lit2")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    let (out, errors) = desk.with("room.lit2", bytes).run("check room.wad", 1);
    assert!((out + &errors).contains("room.lit2 is damaged"));
}
