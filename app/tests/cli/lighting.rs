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
        "bake -soft 0 room.wad -lit2 -lmscale 2 -range 1 --lights lamp.ent --at 0,0,0,0,0,1 --json",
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
    assert_eq!(desk.json("bake lights room.wad --json")["automatic"], true);
}
