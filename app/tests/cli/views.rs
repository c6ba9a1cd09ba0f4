//! Replays, starting places and the HUD in `shot`, `compare` and `bench`.

use std::fs;

use engine_core::render::Frame;
use serde_json::Value;

use crate::{Desk, room};

const INPUTS: &str =
    "tic,forward,side,angle,buttons\n3,20,0,16384,\n9,20,0,20000,jump\n20,0,0,0,\n";
const FRAME: &[u8] = include_bytes!("../../game/Skins/Tokay/frames/STNDA1.png");
const DRAWERS: [&str; 3] = ["shot -o x.png", "compare", "bench"];

/// A room, and `a.replay`: 30 tics of running and jumping in it.
pub fn desk_with_replay() -> Desk {
    let desk = Desk::new().with("room.wad", room("MAP07", "BRICK")).with("in.csv", INPUTS);
    desk.run("run room.wad --inputs in.csv --tics 30 --record a.replay", 0);
    desk
}

#[test]
fn a_shot_of_a_replay_is_of_its_last_tic_unless_another_is_named() {
    let desk = desk_with_replay();
    let at = |options: &str| desk.shot(&format!("room.wad --replay a.replay {options}"));

    assert_eq!(at(""), at("--tic 30"));
    assert_ne!(at(""), at("--tic 15"));
    assert_eq!(at("--tic 2 --pitch 0"), desk.shot("room.wad --tic 2"));
    assert_ne!(at("--tic 15 --pitch 0"), desk.shot("room.wad --tic 15"));
}

#[test]
fn a_replay_is_seen_with_the_cameras_pitch_unless_one_is_given() {
    let desk = desk_with_replay();
    let mut replay: Value =
        serde_json::from_slice(&fs::read(desk.0.path().join("a.replay")).unwrap()).unwrap();
    // An eighth of a turn upwards, in the fourth field of each input.
    replay["inputs"].as_array_mut().unwrap().iter_mut().for_each(|row| row[1][3] = 8192.into());
    let desk = desk.with("up.replay", replay.to_string());
    let shot = |options: &str| desk.shot(&format!("room.wad --tic 20 --replay {options}"));

    assert_ne!(shot("up.replay"), shot("a.replay"));
    assert_ne!(shot("up.replay"), shot("up.replay --pitch 0"));
    assert_eq!(shot("up.replay --eye 0,0,60"), shot("up.replay --eye 0,0,60 --pitch 0"));
}

#[test]
fn warp_and_skin_start_the_player_as_they_do_for_run() {
    let script = "addHook('ThinkFrame', do local mo = players[0].mo
        if leveltime == 1 print(mo.x / FU .. ' ' .. mo.skin) end end)";
    let desk = desk_with_replay().with("a.lua", script);
    fs::create_dir_all(desk.0.path().join("twin/Skins/Twin/frames")).unwrap();
    let desk = (desk.with("twin/Skins/Twin/S_SKIN", "name = twin\n"))
        .with("twin/Skins/Twin/frames/STNDA0.png", FRAME);
    for (start, expected) in
        [("--warp -64,-64,0 --skin tokay", "-64 tokay\n"), ("--skin twin", "0 twin\n")]
    {
        let common = format!("room.wad twin a.lua {start}");
        assert_eq!(desk.run(&format!("run {common} --tics 2"), 0).0, expected);
        for command in ["shot -o x.png", "compare --between soft,soft", "bench --frames 2"] {
            let (_, printed) = desk.run(&format!("{command} {common} --tic 2 --size 32x20"), 0);
            assert!(printed.contains(expected), "{command} {start}: {printed}");
        }
    }
    assert_ne!(desk.shot("room.wad --warp -64,-64,0"), desk.shot("room.wad"));
}

#[test]
fn the_hud_is_the_windows_with_what_scripts_draw_and_hide() {
    // The bar grows with each call of its hook.
    let script = "local calls = 0
        hud.add(function(v) calls = $ + 1 v.drawFill(100, 0, calls, 20, 35) end)
        hud.add(function(v, player, tic) v.drawFill(200, 0, tic, 20, 152) end, 'titlecard')
        hud.disable('time')";
    let desk = desk_with_replay().with("a.lua", script).with("a.soc", "Level 7\nLevelName = Room");
    let shot = |options: &str| {
        desk.run(&format!("shot room.wad a.soc --size 320x200 --tic 70 -o shot.png {options}"), 0);
        desk.picture("shot.png")
    };
    let [bare, hud, scripted] = ["", "--hud", "--hud a.lua"].map(shot);
    assert_eq!(shot("a.lua"), bare);

    let differs = |frame: &Frame, (x, y)| frame.pixel(x, y) != bare.pixel(x, y);
    let [score, time, bar, card] = [(88, 12), (86, 24), (170, 5), (269, 5)];
    assert_eq!([score, time, bar, card].map(|at| differs(&hud, at)), [true, true, false, false]);
    assert_eq!(
        [score, time, bar, card].map(|at| differs(&scripted, at)),
        [true, false, true, true]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_replay_with_its_hud_looks_as_it_does_in_the_game() {
    let desk =
        desk_with_replay().with("a.lua", "hud.add(function(v) v.drawFill(150, 9, 30, 9, 35) end)");
    desk.run("run room.wad a.lua --inputs in.csv --tics 90 --record a.replay", 0);
    let options = "room.wad a.lua --replay a.replay --size 320x200";
    // With no display the game draws its 70th tic. Its notices are at the foot.
    let game = Frame::open(desk.run(options, 0).0.trim()).unwrap();
    desk.run(&format!("shot {options} --tic 70 --hud -o shot.png"), 0);

    let above_notices = ..320 * 140;
    assert!(game.pixels()[above_notices] == desk.picture("shot.png").pixels()[above_notices]);
}

#[test]
fn a_replay_that_goes_astray_is_drawn_with_one_warning() {
    let script = "addHook('MapLoad', do print('loaded') players[0].rings = 5 end)";
    let desk = desk_with_replay().with("a.lua", script);
    for command in ["shot -o x.png", "compare --between soft,soft --every 7", "bench"] {
        let line = format!("{command} room.wad a.lua --replay a.replay --size 32x20");
        let (_, errors) = desk.run(&line, 0);
        for remark in ["files differ", "loaded\n", "did not end as it was recorded"] {
            assert_eq!(errors.matches(remark).count(), 1, "{command}: {errors}");
        }
    }
}

#[test]
fn a_bad_start_is_refused_with_its_cause() {
    let desk = desk_with_replay().with("other.wad", room("MAP02", "ICE"));
    for (options, status, clue) in [
        ("--replay absent.replay", 1, "absent.replay"),
        ("--replay in.csv", 1, "not an Overhang replay"),
        ("--replay a.replay other.wad --map 02", 1, "the replay is of MAP07"),
        ("--replay a.replay --tic 31", 1, "the replay ends at tic 30"),
        ("--replay a.replay --warp 0,0,0", 2, "cannot be used with"),
        ("--replay a.replay --skin tokay", 2, "cannot be used with"),
        ("--skin nobody", 1, "the skins are: tokay"),
        ("--warp 1,2", 2, "X,Y,Z"),
    ] {
        for command in DRAWERS {
            let line = format!("{command} room.wad --size 32x20 {options}");
            let (_, errors) = desk.run(&line, status);
            assert!(errors.contains(clue), "{line}: {errors}");
        }
    }
    assert!(desk.run("shot other.wad --replay a.replay -o x.png", 1).1.contains("MAP07"));
    let (_, errors) = desk.run("shot room.wad --replay a.replay -o a.replay", 1);
    assert!(errors.contains("one of this command's inputs"), "{errors}");
}

#[test]
fn a_timedemo_has_a_frame_for_each_tic_and_times_the_tics_apart() {
    let desk = desk_with_replay();
    let line = "bench room.wad --replay a.replay --size 64x40";
    for (options, frames) in
        [("--renderer hw --lighting baked --hud", 30), ("--tic 25", 5), ("--frames 7", 7)]
    {
        let report = desk.json(&format!("{line} {options} --trace t.json --json"));
        assert_eq!([&report["frames"], &report["counted_frames"]], [frames; 2], "{options}");
        let parts = ["tic_ms", "scene_ms", "render_ms", "present_ms"];
        let total: f64 = parts.iter().map(|part| report[part]["mean"].as_f64().unwrap()).sum();
        assert!((report["fps"].as_f64().unwrap() * total - 1000.0).abs() < 1e-6, "{report}");

        let trace = fs::read_to_string(desk.0.path().join("t.json")).unwrap();
        assert_eq!(trace.matches(r#""name":"tic""#).count(), frames);
    }
    assert_eq!(fs::read_dir(desk.0.path().join("lightmaps")).unwrap().count(), 1);
    assert!(desk.run(line, 0).0.lines().any(|row| row.starts_with("tic ")));
    assert!(desk.run(&format!("{line} --tic 30"), 1).1.contains("ends at tic 30"));
    assert!(desk.json("bench room.wad --size 64x40 --frames 2 --json").get("tic_ms").is_none());
}

#[test]
fn a_replay_plays_on_past_the_end_of_its_level() {
    let script = "addHook('ThinkFrame', do if leveltime == 5 G_ExitLevel() end end)";
    let desk = desk_with_replay().with("a.lua", script);
    let options = "room.wad a.lua --replay a.replay";
    let tics = &desk.json(&format!("run {options} --json"))["tics"];

    assert_eq!(tics, &desk.json("run room.wad --replay a.replay --json")["tics"]);
    assert_eq!(&desk.json(&format!("bench {options} --size 32x20 --json"))["frames"], tics);
    let (_, errors) = desk.run(&format!("shot {options} --tic 999 -o x.png"), 1);
    assert!(errors.contains(&format!("ends at tic {tics},")), "{errors}");
}
