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
    for (length, cause) in [(100, "the replay is damaged"), (1 << 32, "at most 64 MiB")] {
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
