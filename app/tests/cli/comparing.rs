//! `compare` between any two sides, and along a replay.

use std::fs;

use engine_core::render::{Comparison, Frame, Size};
use serde_json::json;

use crate::views::desk_with_replay;
use crate::{Desk, room};

fn desk() -> Desk {
    Desk::new().with("room.wad", room("MAP01", "BRICK"))
}

/// The two pictures of a sheet whose panels have this size.
fn panels(sheet: &Frame, size: Size) -> [Frame; 2] {
    let gap = (sheet.size().width() - 3 * size.width()) / 2;
    let top = sheet.size().height() - size.height();
    [0, size.width() + gap].map(|left| Frame::from_fn(size, |x, y| sheet.pixel(left + x, top + y)))
}

#[test]
fn a_png_can_be_either_side_and_sets_the_size() {
    let desk = desk();
    let [turned, plain] =
        ["--angle 0", ""].map(|options| desk.shot(&format!("room.wad {options}")));
    turned.save(desk.0.path().join("one,two.PNG")).unwrap();
    let apart = Comparison::new(&plain, &turned).percent();
    assert!(apart < 99.0);

    for (sides, expected) in [
        ("soft,shot.png", 100.0),
        ("shot.png,soft --size 160x100", 100.0),
        ("one,two.PNG,shot.png", apart),
        ("soft,one,two.PNG -o sheet.png", apart),
    ] {
        let report = desk.json(&format!("compare room.wad --json --between {sides}"));
        assert!((report["match"].as_f64().unwrap() - expected).abs() < 1e-9, "{sides}: {report}");
    }
    assert_eq!(panels(&desk.picture("sheet.png"), plain.size()), [plain, turned]);
}

#[test]
fn lighting_is_baked_when_no_side_is_soft() {
    let desk = desk();
    let baked = desk.shot("room.wad --renderer hw --lighting baked");
    let compare = |sides: &str| {
        let options = "room.wad --size 160x100 --lighting baked --min-match 99 -o sheet.png";
        let (_, warnings) = desk.run(&format!("compare {options} --between {sides}"), 0);
        let [first, _] = panels(&desk.picture("sheet.png"), baked.size());
        (Comparison::new(&first, &baked).percent() > 99.0, warnings.contains("classic lighting"))
    };
    assert_eq!(compare("hw:gl,hw:vulkan"), (true, false));
    assert_eq!(compare("hw,shot.png"), (true, false));
    assert_eq!(compare("hw,soft"), (false, true));
}

#[test]
fn a_named_interface_overrules_the_environment() {
    let desk = desk();
    for (sides, status) in [("hw:gl,hw:gl", 0), ("hw:vulkan,soft", 0), ("hw,soft", 1)] {
        let mut command = desk.command(&format!("compare room.wad --size 32x20 --between {sides}"));
        crate::texts(command.env("WGPU_BACKEND", "dx12").output().unwrap(), status);
    }
}

#[test]
fn every_nth_tic_is_scored_and_the_worst_get_sheets() {
    let desk = desk_with_replay();
    // Wires in one picture make the tics score differently.
    let options = "room.wad --replay a.replay --size 160x100 --set wireframe=1";
    let report = desk.json(&format!("compare {options} --every 7 -o s.png --sheets 2 --json"));
    let mut frames = report["frames"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(frames.iter().map(|it| &it["tic"])), [7, 14, 21, 28]);

    let percent = |frame: &serde_json::Value| frame["match"].as_f64().unwrap();
    frames.sort_by(|a, b| percent(a).total_cmp(&percent(b)));
    let (worst, mean) = (percent(&frames[0]), frames.iter().map(percent).sum::<f64>() / 4.0);
    assert!(worst < mean && (report["mean"].as_f64().unwrap() - mean).abs() < 1e-9, "{report}");
    assert_eq!([&report["worst"], &report["match"]], [worst; 2]);
    assert_eq!(report["worst_tic"], frames[0]["tic"]);

    for (rank, name) in ["s.png", "s-2.png"].into_iter().enumerate() {
        let (tic, score) = (&frames[rank]["tic"], percent(&frames[rank]));
        assert_eq!(report["sheets"][rank], json!({ "file": name, "tic": tic, "match": score }));
        let [soft, hw] = panels(&desk.picture(name), Size::new(160, 100));
        assert_eq!(soft, desk.shot(&format!("room.wad --replay a.replay --tic {tic}")));
        assert!((Comparison::new(&soft, &hw).percent() - score).abs() < 1e-9);
    }
    assert!(!desk.0.path().join("s-3.png").exists());

    let gate = (worst + mean) / 2.0;
    let (text, _) = desk.run(&format!("compare {options} --every 7 --min-match {gate}"), 1);
    let tic = &frames[0]["tic"];
    assert_eq!(text, format!("frames: 4; mean: {mean:.2}%; worst: {worst:.2}% at tic {tic}\n"));
}

#[test]
fn tic_names_the_first_of_the_tics_that_are_compared() {
    let line = "compare room.wad --replay a.replay --size 32x20 --between soft,soft --json";
    let desk = desk_with_replay();
    for (options, tics) in
        [("--tic 0 --every 15", &[0, 15, 30][..]), ("--tic 9 --every 4294967295", &[9])]
    {
        let frames = Vec::from_iter(tics.iter().map(|tic| json!({ "tic": tic, "match": 100.0 })));
        assert_eq!(desk.json(&format!("{line} {options}"))["frames"], json!(frames));
    }
}

#[test]
fn bad_sides_and_sheets_are_refused_and_no_picture_is_lost() {
    let desk = desk_with_replay().with("text.png", "hello").with("s-2.png", room("MAP01", "ICE"));
    let picture = desk.shot("room.wad");
    desk.run("shot room.wad --size 32x20 -o small.png", 0);
    let whole = fs::read(desk.0.path().join("shot.png")).unwrap();
    let desk = desk.with("cut.png", &whole[..whole.len() / 2]);
    for (options, status, clue) in [
        ("--between soft", 2, "expected A,B"),
        ("--between soft,hw,soft", 2, "expected A,B"),
        ("--between soft,hw:metal", 2, "hw:vulkan"),
        ("--between soft,absent.png", 1, "absent.png"),
        ("--between soft,text.png", 1, "text.png"),
        ("--between cut.png,soft", 1, "cut.png"),
        ("--between soft,shot.png --size 64x40", 1, "shot.png is 160x100, but --size is 64x40"),
        ("--between shot.png,small.png", 1, "small.png is 32x20, but shot.png is 160x100"),
        ("--between soft,shot.png -o shot.png", 1, "one of this command's inputs"),
        ("--between shot.png,soft -o ./shot.png", 1, "one of this command's inputs"),
        ("--every 5", 2, "--replay"),
        ("--every 5 --skin tokay", 2, "cannot be used with"),
        ("--replay a.replay --every 0", 2, "--every"),
        ("--replay a.replay --every 31", 1, "the replay ends at tic 30"),
        ("--replay a.replay --every 5 --between soft,shot.png", 2, "two renderers"),
        ("--replay a.replay --every 5 --sheets 2", 2, "--output"),
        ("--replay a.replay --every 5 -o s.png", 1, "s-2.png: a PNG would replace a WAD"),
    ] {
        let (_, errors) = desk.run(&format!("compare room.wad {options}"), status);
        assert!(errors.contains(clue), "{options}: {errors}");
    }
    assert_eq!(desk.picture("shot.png"), picture);
}
