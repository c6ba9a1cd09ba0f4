//! Runs the real program, as a script would.

mod comparing;
#[cfg(target_os = "linux")]
mod damaged;
mod lighting;
mod manual;
mod mods;
mod ordinary;
#[cfg(target_os = "linux")]
mod outputs;
mod packing;
mod replays;
mod tools;
mod views;

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Output, Stdio};

use engine_core::archive::write_wad;
use engine_core::load::MapBuilder;
use engine_core::render::{Comparison, Frame, Size};
use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the program in, with no display.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overhang"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("TMPDIR", self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        command.env("OVERHANG_CACHE", self.0.path());
        command
    }

    /// Standard output and standard error of a run that must end with `status`.
    fn run(&self, line: &str, status: i32) -> (String, String) {
        texts(self.command(line).output().unwrap(), status)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(line, 0).0).unwrap()
    }

    fn picture(&self, name: &str) -> Frame {
        Frame::open(self.0.path().join(name)).unwrap()
    }

    fn shot(&self, options: &str) -> Frame {
        self.run(&format!("shot --size 160x100 -o shot.png {options}"), 0);
        self.picture("shot.png")
    }
}

fn texts(output: Output, status: i32) -> (String, String) {
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(status), "{errors}");
    (out, errors)
}

/// A WAD with one triangular room, whose walls have the texture `wall`.
fn room(map: &str, wall: &str) -> Vec<u8> {
    let text = format!(
        r#"namespace = "srb2";
        vertex {{ x = -512; y = -512; }} vertex {{ x = 0; y = 512; }} vertex {{ x = 512; y = -512; }}
        linedef {{ v1 = 0; v2 = 1; sidefront = 0; }} linedef {{ v1 = 1; v2 = 2; sidefront = 0; }}
        linedef {{ v1 = 2; v2 = 0; sidefront = 0; }}
        sidedef {{ sector = 0; texturemiddle = "{wall}"; }}
        sector {{ heightceiling = 256; texturefloor = "SAND"; textureceiling = "F_SKY1"; }}
        thing {{ x = 0; y = 0; angle = 90; type = 1; }}"#
    );
    write_wad([(map, ""), ("TEXTMAP", &text), ("ENDMAP", "")])
}

fn colour_count(frame: &Frame) -> usize {
    HashSet::<_>::from_iter(frame.pixels()).len()
}

#[test]
fn the_built_in_level_needs_no_files_and_gives_no_warnings() {
    let desk = Desk::new();
    assert_eq!(desk.run("shot -o first.png", 0), (String::new(), String::new()));

    let frame = desk.picture("first.png");
    assert_eq!(frame.size(), Size::new(1280, 800));
    assert!(colour_count(&frame) > 60);
}

#[test]
fn every_view_option_changes_the_picture() {
    let desk = Desk::new();
    let changes = ["--eye -64,-900,41", "--angle -30", "--pitch -20", "--fov 120", "--tic 9"];
    let plain = desk.shot("");
    assert_eq!(desk.shot("--map 01 --lighting classic"), plain);
    for change in changes.into_iter().chain(["--no-things", "--set fov=60"]) {
        assert_ne!(desk.shot(change), plain, "{change}");
    }
}

#[test]
fn with_an_eye_the_player_is_not_drawn() {
    let desk = Desk::new().with("room.wad", room("MAP01", "BRICK"));
    let behind = "room.wad --eye 0,-200,41";
    assert_eq!(desk.shot(behind), desk.shot(&format!("{behind} --no-things")));
    assert_ne!(desk.shot("room.wad"), desk.shot("room.wad --no-things"));
}

#[test]
fn the_default_map_is_in_the_last_file_and_never_the_built_in_one() {
    let desk =
        Desk::new().with("a.wad", room("MAP02", "BRICK")).with("b.wad", room("MAPG8", "ICE"));
    assert_eq!(desk.shot("a.wad b.wad"), desk.shot("a.wad b.wad --map g8"));
    assert_ne!(desk.shot("a.wad b.wad"), desk.shot("a.wad b.wad --map map02"));

    let (_, errors) = desk.run("shot a.wad --map 01 -o x.png", 1);
    assert_eq!(errors, "error: no loaded file has MAP01; they hold MAP02; did you mean MAP02?\n");
}

#[test]
fn missing_art_is_one_warning_and_puts_no_control_codes_on_the_terminal() {
    let desk = Desk::new().with("room.wad", room("MAP01", "\x1b[2J"));
    let (_, errors) = desk.run("shot room.wad --size 64x40 -o x.png", 0);
    assert_eq!(errors.lines().count(), 1, "{errors}");
    assert!(errors.contains(r"\u001b[2J") && !errors.contains('\x1b'), "{errors}");
}

#[test]
fn a_lone_script_runs_on_the_built_in_level() {
    let desk = Desk::new().with("mod.lua", "addHook('MapLoad', do print(#players) end)");
    assert_eq!(desk.shot("mod.lua"), desk.shot(""));
    assert_eq!(desk.run("run mod.lua --tics 1", 0).0, "32\n");
    assert_eq!(desk.json("run mod.lua --tics 1 --json")["printed"][0], "32");
}

#[test]
fn a_failed_assertion_fails_the_run_once_it_has_finished() {
    let script =
        "addHook('PostThinkFrame', do\n print(leveltime) assert(leveltime != 1, 'oh') end)";
    let (printed, errors) = Desk::new().with("test.lua", script).run("run test.lua --tics 2", 1);
    assert!(printed.ends_with("1\n2\n") && errors.contains("test.lua:2: oh"), "{errors}");
}

#[test]
fn hooks_are_traced_and_profiled_beside_the_output() {
    let desk = Desk::new().with("a.lua", "addHook('MobjThinker', do return false end)");
    let line = "run a.lua --tics 1 --trace-hooks --type MT_PLAYER --profile-hooks";
    let (printed, trace) = desk.run(line, 0);
    assert!(printed.is_empty() && !trace.contains("MT_RING"), "{trace}");
    assert!(trace.contains("MobjThinker(MT_PLAYER #") && trace.contains("MobjThinker  a.lua:1"));
    desk.run("run a.lua --tics 1 --trace-hooks --hook Nonesuch", 2);
}

#[test]
fn check_names_what_a_script_lacks_and_where_it_is_broken() {
    let desk =
        Desk::new().with("a.lua", "print(1)\nCOM_BufAddText(server, 'kick')").with("b.lua", "\nif");
    let lack = &desk.json("check a.lua --json")["scripts"]["unsupported"][0];
    assert_eq!([&lack["name"], &lack["at"]], ["kick", "a.lua:2"]);
    desk.says("check a.lua --strict", 1, "what this engine lacks");
    desk.run("check --strict", 0);
    let errors = desk.run("check a.lua b.lua --syntax-only", 1).1;
    assert!(errors.starts_with("error: b.lua:2: expected"), "{errors}");
}

#[test]
fn set_reaches_a_scripts_variable() {
    let script = "local pace = CV_RegisterVar{'pace', '1', 0, CV_Natural}
        addHook('MapLoad', do print(pace.value) end)";
    let desk = Desk::new().with("a.lua", script);
    assert_eq!(desk.run("run a.lua --tics 0 --set pace=7", 0).0, "7\n");
    desk.run("run a.lua --tics 0 --set pace=fast", 2);
}

#[test]
fn the_example_mods_pass_their_own_tests() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
    for name in ["ring-trail", "lantern", "speedometer"] {
        let mut command = Desk::new().command("run --tics 150");
        command.current_dir(examples).args([name, &format!("tests/{name}.lua")]);
        assert_eq!(texts(command.output().unwrap(), 0).0, "passed\n", "{name}");
    }
}

#[test]
fn compare_scores_the_renderers_and_draws_a_sheet() {
    let desk = Desk::new();
    let report = desk.json("compare --size 320x200 -o sheet.png --min-match 97 --json");
    let [soft, hw] = ["soft", "hw"].map(|name| {
        desk.run(
            &format!("shot --size 320x200 --renderer {name} --lighting classic -o one.png"),
            0,
        );
        desk.picture("one.png")
    });

    assert!(
        (report["match"].as_f64().unwrap() - Comparison::new(&soft, &hw).percent()).abs() < 1e-9
    );
    assert!(desk.picture("sheet.png").size().width() >= 3 * 320);
    assert!(desk.run("compare --size 64x40 --min-match 101", 1).1.contains("--min-match"));
}

#[test]
fn bench_reports_every_key() {
    for name in ["soft", "hw"] {
        let line = format!("bench --size 64x40 --frames 3 --threads 1 --renderer {name} --json");
        let report = Desk::new().json(&line);

        assert_eq!((&report["frames"], &report["threads"]), (&3.into(), &1.into()));
        assert!(report["adapter"].is_string() && report["stages"].is_object());
        assert!(report["counters"].is_object() && report["counted_frames"] == 3);
        for key in ["render_ms", "present_ms", "cpu_ms"] {
            assert!(["mean", "p50", "p99"].iter().all(|part| report[key][part].is_f64()), "{key}");
        }
    }
}

#[test]
fn a_trace_has_each_step_of_each_frame_on_a_named_track() {
    for (renderer, step, track) in [("soft", "prepare", "thread 0"), ("hw", "overlay", "GPU")] {
        let desk = Desk::new();
        desk.run(
            &format!("bench --size 64x40 --frames 3 --hud --renderer {renderer} --trace t.json"),
            0,
        );

        let file = fs::read(desk.0.path().join("t.json")).unwrap();
        let trace: Value = serde_json::from_slice(&file).unwrap();
        let events = trace["traceEvents"].as_array().unwrap();
        let title = events.iter().find(|event| event["args"]["name"] == track).unwrap();
        let steps = Vec::from_iter(events.iter().filter(|event| event["name"] == step));
        assert_eq!(steps.len(), 3);
        assert!(steps.iter().all(|step| step["tid"] == title["tid"] && step["dur"].is_f64()));
        assert!(steps.is_sorted_by(|a, b| a["ts"].as_f64() < b["ts"].as_f64()));
    }
}

#[test]
fn bad_input_is_status_1_and_bad_usage_is_status_2() {
    let desk = Desk::new().with("notes.wad", "hello");
    for (options, status, clue) in [
        ("absent.pk3", 1, "absent.pk3"),
        ("notes.wad", 1, "notes.wad: this is not a WAD"),
        ("--lighting classic --lit2 x.lit2", 2, "cannot be used with"),
        ("--map MAP1000", 2, "not a map name"),
        ("--eye 1,2", 2, "X,Y,Z"),
        ("--angle nan", 2, "expected a number"),
        ("--size 99999x1", 2, "limit"),
        ("--set fov=10", 2, "from 60 to 179"),
        ("--set colour=1", 2, "no such variable"),
    ] {
        let (_, errors) = desk.run(&format!("shot -o x.png {options}"), status);
        assert!(errors.contains(clue), "{options}: {errors}");
    }
    assert!(desk.run("--replay notes.wad", 1).1.contains("not an Overhang replay"));
    assert!(desk.run("--record absent/a.replay", 1).1.contains("cannot write"));
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    let mut command = desk.command("bench --size 32x20 --frames 2");
    assert_eq!(texts(command.stdout(Stdio::from(writer)).output().unwrap(), 0).1, "");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_bare_launch_draws_a_picture() {
    let desk = Desk::new();
    let (path, errors) = desk.run("", 0);
    assert!(errors.contains("no display"), "{errors}");
    assert!(colour_count(&Frame::open(path.trim()).unwrap()) > 60);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_adapter_hw_names_the_other_renderer() {
    let desk = Desk::new();
    let mut command = desk.command("shot --renderer hw -o x.png");
    let (_, errors) = texts(command.env("WGPU_BACKEND", "metal").output().unwrap(), 1);
    assert!(errors.contains("no usable graphics adapter") && errors.contains("--renderer soft"));
}

#[test]
fn check_probes_a_point_and_names_what_is_unsupported() {
    let mut map = MapBuilder::room(512);
    map.solid_fof(MapBuilder::ROOM, 1..2);
    map.edit(MapBuilder::ROOM).set("redteambase", true);
    let report = Desk::new().with("room.wad", map.wad()).json("check room.wad --at -64,8 --json");

    let map = &report["maps"][0];
    assert_eq!(map["unsupported"][0], "sector effect: red team's base");
    assert_eq!(map["probes"][0]["x"], -64);
    assert_eq!(map["probes"][0]["fofs"], "65536:131072:415");
}

#[test]
fn check_goes_on_past_a_broken_map_and_then_fails() {
    let sound = MapBuilder::room(512).text();
    let lumps = [("MAP01", ""), ("TEXTMAP", "vertex {"), ("MAP02", ""), ("TEXTMAP", &sound)];
    let (report, errors) = Desk::new().with("two.wad", write_wad(lumps)).run("check two.wad", 1);

    assert!(report.starts_with("MAP02: 4 lines"), "{report}");
    assert!(
        errors.contains("MAP01: TEXTMAP, line 1") && errors.contains("1 of 2 maps"),
        "{errors}"
    );
}
