//! Scripted input and replays.

use std::fs;

use crate::{Desk, room};

const INPUTS: &str =
    "tic,forward,side,angle,buttons\n3,50,0,16384,\n9,50,0,16384,jump\n20,0,0,0,\n";
const RECORD: &str = "run room.wad --inputs in.csv --tics 60 --record a.replay --json";

fn desk() -> Desk {
    Desk::new().with("room.wad", room("MAP07", "BRICK")).with("in.csv", INPUTS)
}

#[test]
fn a_replay_repeats_a_run_with_all_its_options() {
    let script = "local pace = CV_RegisterVar{'pace', '1', 0, CV_Natural}
        addHook('MapLoad', do print(pace.value, P_RandomByte()) end)";
    let desk = desk().with("a.lua", script);
    let mut hashes = Vec::new();
    for options in ["", "--auto-brake", "--seed 9 --set pace=4", "--warp -64,-64,90"] {
        let recorded = desk.json(&format!("{RECORD} a.lua {options}"));
        let (played, warnings) = desk.run("run room.wad a.lua --replay a.replay --json", 0);

        assert_eq!((played.trim(), warnings.as_str()), (recorded.to_string().as_str(), ""));
        assert!(!hashes.contains(&recorded["hash"]), "{options} changed nothing");
        hashes.push(recorded["hash"].clone());
    }
}

#[test]
fn a_replay_says_when_the_files_differ() {
    let desk = desk().with("extra.lua", "addHook('MapLoad', do players[0].rings = 5 end)");
    desk.run(RECORD, 0);

    let (_, warnings) = desk.run("run room.wad extra.lua --replay a.replay", 0);
    assert!(warnings.contains("files differ") && warnings.contains("extra.lua"), "{warnings}");
    assert!(warnings.contains("did not end as it was recorded"), "{warnings}");

    let desk = desk.with("room.wad", room("MAP07", "STONE"));
    assert!(desk.run("run room.wad --replay a.replay", 0).1.contains("MAP07 is not as it was"));
}

#[test]
fn a_damaged_or_huge_replay_is_refused() {
    let desk = desk();
    desk.run(RECORD, 0);
    let file = fs::File::options().write(true).open(desk.0.path().join("a.replay")).unwrap();
    for (length, cause) in [(100, "the replay is damaged"), (1 << 32, "at most 256 MiB")] {
        file.set_len(length).unwrap();
        let (_, errors) = desk.run("run room.wad --replay a.replay", 1);
        assert!(errors.contains("a.replay") && errors.contains(cause), "{errors}");
    }
}

#[test]
fn input_from_a_spreadsheet_reads_as_clean_input() {
    let saved = "\u{feff}\"Tic\",\"FORWARD\",Side,Angle,\"Buttons\",,\r\n\"3\",50,0,16384,\"\",,\r\n\
        9,\"50\",0,16384,\"Jump\",,\r\n20,0,0,0,,,\r\n,,,,,,\r\n\r\n,,,,,,\r\n";
    let clean = desk().json(RECORD);
    assert_eq!(desk().with("in.csv", saved).json(RECORD), clean);
    assert_eq!(desk().with("in.csv", saved.replace(',', ";")).json(RECORD), clean);
}

#[test]
fn a_rewind_prints_its_tics_again_and_ends_as_a_plain_run_does() {
    let script =
        "local n = 0 addHook('ThinkFrame', do n = $ + 1 print(n .. ':' .. P_RandomByte()) end)";
    let desk = desk().with("a.lua", script);
    let run = |more: &str| desk.json(&format!("run room.wad a.lua --json {more}"));
    let plain = run("--inputs in.csv --tics 30");
    let rewound = run("--inputs in.csv --tics 30 --rewind 20:5 --record a.replay");

    // Two tics warm the level up.
    let lines = plain["printed"].as_array().unwrap();
    assert_eq!(*rewound["printed"].as_array().unwrap(), [&lines[..22], &lines[7..]].concat());
    assert_eq!(rewound["hash"], plain["hash"]);
    assert_eq!(run("--replay a.replay"), plain);
    assert_eq!(run("--replay a.replay --rewind 30:0")["hash"], plain["hash"]);
    desk.says("run room.wad --tics 9 --rewind 20:5", 1, "no tic 20 to rewind from");
    desk.says("run room.wad --tics 9 --rewind 2:5", 2, "TO must not be after AT");
}

#[test]
fn an_old_replay_plays_whole_and_says_only_that_its_hash_cannot_be_checked() {
    let desk = desk();
    let recorded = desk.json(RECORD);
    let text = fs::read_to_string(desk.0.path().join("a.replay")).unwrap();
    let desk = desk.with("old.replay", text.replace("\"version\":4", "\"version\":1"));

    let (printed, warnings) = desk.run("run room.wad --replay old.replay --json", 0);
    assert_eq!(printed.trim(), recorded.to_string());
    assert_eq!(
        warnings,
        "warning: the replay is from an earlier version, so its hash cannot be checked\n"
    );
}
