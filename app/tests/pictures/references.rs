//! Baked lighting, on Vulkan and on GL, against the pictures in `references`.
//!
//! After a change that is meant to alter them, run `scripts/renew-references` and look at each.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use engine_core::archive::write_wad;
use engine_core::level::SectorId;
use engine_core::load::MapBuilder;

const MIN_MATCH: &str = "99.9";
const RENEW: &str = "OVERHANG_RENEW_REFERENCES";

const LAMP: i32 = 9876;
const SPOT: i32 = 9881;
const WORLD: i32 = 9890;
const RING: i32 = 300;
const CYPRESS: i32 = 3000;
const URN: i32 = 3001;
const CRYSTAL: i32 = 3003;

/// From the south-west corner of the yard, and well above it.
const OVERVIEW: &str = "--eye -330,-400,230 --angle 55 --pitch -24";

/// The yard's sectors, in the order that they are made, and the control sector of its bridge.
const YARD: [SectorId; 4] = [MapBuilder::ROOM, SectorId(1), SectorId(2), SectorId(3)];
const BRIDGE: SectorId = SectorId(4);

/// A paved yard with a pillar, a ramp and a bridge, in the built-in game's art.
fn yard(ceiling: &str) -> MapBuilder {
    let mut map = MapBuilder::room(1024);
    let under = map.rectangle([-200, 200], [400, 300]).id();
    map.rectangle([150, -250], [400, -100]).floor_slope(-60.0, [0.4, 0.0]);
    map.rectangle([-160, 0], [-96, 64]).floor(180);
    for sector in YARD {
        let sector = map.edit(sector).ceiling(280).flats("OHPAVING").walls("OHASHLAR");
        sector.set("textureceiling", ceiling);
    }
    map.solid_fof(under, 110..134).flats("OHPLANKS").walls("OHBEAM");
    map
}

fn sunny_yard() -> MapBuilder {
    let mut map = yard("F_SKY1");
    (map.thing(WORLD, [0, 0]).set("_sunlight", 220).set("_sun_mangle", "-20 -42 0"))
        .set("_sunlight_color", "255 220 170")
        .set("_sunlight2", 260)
        .set("_dirt", 1)
        .set("_shadow_distance", 300);
    map
}

fn dark_hall() -> MapBuilder {
    let mut map = yard("OHSLATEF");
    map.thing(WORLD, [0, 0]).set("light", 50).set("_addmin", 1).set("_shadow_distance", 400);
    map
}

fn lamp(map: &mut MapBuilder, [x, y, z]: [i32; 3], colour: &str, style: i32) {
    map.thing(LAMP, [x, y]).height(z).set("light", 420).set("_color", colour).set("style", style);
}

/// Checks the picture that `options` ask for, of `map` or else of the built-in game.
#[track_caller]
fn check(name: &str, map: Option<&MapBuilder>, options: &str) {
    let (home, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let mut files = Vec::new();
    if let Some(map) = map {
        // The built-in game has no lights for a map of this number.
        let wad = write_wad([("MAP09", ""), ("TEXTMAP", &map.text()), ("ENDMAP", "")]);
        files = vec![home.join("game"), scratch.path().join("map.wad")];
        fs::write(&files[1], wad).unwrap();
    }
    let overhang = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overhang"));
        command.args(arguments).args(&files).args(options.split_whitespace());
        command.args(["--size", "320x200", "--lighting", "baked"]);
        command.current_dir(home.join("tests/pictures/references"));
        let output = command.env("OVERHANG_CACHE", scratch.path()).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        println!("{arguments:?}: {said}");
        assert!(!said.contains("warning"), "{said}");
        output.status.success()
    };

    let reference = format!("{name}.png");
    if env::var_os(RENEW).is_some() {
        assert!(overhang(&["shot", "--renderer", "hw", "-o", &reference]));
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures");
    fs::create_dir_all(&folder).unwrap();
    for api in ["vulkan", "gl"] {
        let sides = format!("hw:{api},{reference}");
        let sheet = folder.join(format!("references-{name}.{api}.png")).display().to_string();
        assert!(
            overhang(&["compare", "--between", &sides, "--min-match", MIN_MATCH, "-o", &sheet]),
            "see {sheet}; if the change is meant, run scripts/renew-references"
        );
    }
}

#[test]
fn the_sun_and_the_sky() {
    check("sun", Some(&sunny_yard()), "--eye -330,-400,150 --angle 55 --pitch 3");
}

#[test]
fn coloured_lamps_and_a_spot() {
    let mut map = dark_hall();
    lamp(&mut map, [-260, -60, 90], "255 140 50", 0);
    lamp(&mut map, [200, 250, 60], "70 130 255", 0);
    map.thing(SPOT, [60, -120]).height(260).set("light", 420).set("mangle", "0 -90 0");
    check("lamps", Some(&map), OVERVIEW);
}

#[test]
fn light_styles_at_two_times() {
    let mut map = dark_hall();
    lamp(&mut map, [-260, -60, 90], "255 60 40", 9);
    lamp(&mut map, [200, 50, 90], "60 255 90", 2);
    for tic in [21, 42] {
        check(&format!("styles-{tic}"), Some(&map), &format!("{OVERVIEW} --tic {tic}"));
    }
}

#[test]
fn objects_cast_shadows_away_from_a_lamp() {
    let mut map = dark_hall();
    map.thing(LAMP, [10, 90]).height(90).set("light", 400).set("wait", 0.6);
    map.edit(MapBuilder::START).at([0, -60]).angle(90);
    for (kind, place) in [(URN, [-70, -30]), (URN, [110, -20]), (CYPRESS, [180, 90])] {
        map.thing(kind, place).set("_shadow", 1);
    }
    map.thing(RING, [50, -80]).height(10);
    check("shadows", Some(&map), "--tic 35 --pitch -10");
}

#[test]
fn objects_carry_lights() {
    let mut map = dark_hall();
    for (place, colour) in [([-190, -60], "60 255 160"), ([60, -100], "255 80 200")] {
        map.thing(CRYSTAL, place).set("_glow", 260).set("_glow_color", colour).set("_corona", 50);
    }
    check("carried-lights", Some(&map), OVERVIEW);
}

#[test]
fn water_from_above_and_from_within() {
    let mut map = sunny_yard();
    let pool = map.rectangle([-300, -400], [120, -40]).heights(-140..280);
    let pool = pool.flats("OHTILES").walls("OHMARBLE").sky().id();
    (map.water(pool, -140..-16).flats("OHWATER1").walls("OHFALL1").light(220))
        .set("lightcolor", 0x2060ff)
        .set("lightalpha", 10);
    map.thing(URN, [-60, -130]);
    check("water", Some(&map), OVERVIEW);
    check("underwater", Some(&map), "--eye -250,-350,-70 --angle 50 --pitch 10");
}

#[test]
fn fog() {
    let mut map = sunny_yard();
    for sector in YARD.into_iter().chain([BRIDGE]) {
        map.edit(sector).light(170).set("fadecolor", 0xc8d2e6).set("lightalpha", 0);
    }
    map.thing(CYPRESS, [0, 100]);
    check("fog", Some(&map), OVERVIEW);
}

#[test]
fn the_built_in_game_in_play_with_its_hud() {
    check("hud", None, "--replay ../../../game/Replays/MAP01.replay --tic 80 --hud");
}
