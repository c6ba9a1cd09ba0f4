//! The built-in game: its acts, their replays and its art.

use std::process::Command;

use engine_core::graphics::Assets;
use engine_core::math::Angle;
use game_sim::script::ScriptOptions;
use game_sim::{Game, Options};
use serde_json::Value;

const ACTS: [&str; 3] = ["MAP01", "MAP02", "MAP03"];
const RECORD_AGAIN: &str = "`python scripts/art/build.py replays` records the replays again";

fn built_in() -> Assets {
    app::files::open(&[]).unwrap()
}

fn start(act: &str) -> Game {
    let mut game = Game::new(built_in(), &Options::default()).unwrap();
    game.load_scripts(ScriptOptions::new(|message| panic!("{message:?}")));
    assert_eq!(game.start_map(act.parse().unwrap()).unwrap(), [""; 0], "{act}");
    game
}

#[test]
fn each_act_has_a_replay_that_reaches_its_exit() {
    for act in ACTS {
        let replay = format!("{}/game/Replays/{act}.replay", env!("CARGO_MANIFEST_DIR"));
        let mut program = Command::new(env!("CARGO_BIN_EXE_overhang"));
        let output = program.args(["run", "--json", "--replay", &replay]).output().unwrap();

        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{act}: {RECORD_AGAIN}");
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["map"], act);
        assert_eq!(result["exited"], true, "{act}: {RECORD_AGAIN}");
    }
}

#[test]
fn the_acts_follow_one_another_and_then_end() {
    let next = ACTS.map(|act| start(act).next_map().map(|map| map.to_string()));
    assert_eq!(next, [Some(ACTS[1].to_owned()), Some(ACTS[2].to_owned()), None]);
}

#[test]
fn each_act_has_rings_enemies_monitors_and_checkpoints_and_all_of_its_art() {
    for act in ACTS {
        let game = start(act);
        let things = &game.world.level.things;
        let count = |kinds: std::ops::Range<u16>| {
            things.iter().filter(|thing| kinds.contains(&thing.kind)).count()
        };

        assert!(count(300..301) >= 60, "{act}");
        assert!([100..200, 400..500, 502..503].map(count).iter().all(|&n| n >= 2), "{act}");
        assert_eq!(game.unsupported_specials(), [""; 0], "{act}");
        game.assets().decode_used_textures();
        assert_eq!(game.assets().take_warnings(), [""; 0], "{act}");
    }
}

#[test]
fn the_hero_has_every_basic_animation_from_every_side() {
    let assets = built_in();
    for name in ["STND", "WALK", "RUN_", "ROLL", "SPNG", "FALL", "PAIN", "DEAD"] {
        let sprite = assets.skins()[0].animation(name).expect(name);
        for number in 0..assets.frame_count(sprite) {
            let frame = assets.sprite_frame(sprite, number as u8);
            let side = |n| frame.seen_from(Angle::from_degrees_f64(45.0 * f64::from(n)));
            let sides = std::collections::HashSet::<_>::from_iter((0..8).map(side));
            assert_eq!(sides.len(), if name == "DEAD" { 1 } else { 8 }, "{name}");
            assert!(sides.iter().all(|&(patch, _)| assets.patch(patch).height() > 40));
        }
    }
    assert_eq!(assets.take_warnings(), [""; 0]);
}
