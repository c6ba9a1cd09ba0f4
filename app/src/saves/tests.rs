use std::fs;

use proptest::prelude::*;

use super::*;

const VERSION_1: &str = include_str!("../../tests/fixtures/save-1.json");

fn at_map(map: u16) -> SavedGame {
    SavedGame { map, ..SavedGame::default() }
}

fn with_emblem(from: &Saves, emblem: u16, tics: u32) -> Progress {
    let mut progress = from.progress().clone();
    progress.emblems.insert(emblem);
    progress.play_tics += tics;
    progress
}

#[test]
fn version_1_is_read_whole_and_written_as_it_was() {
    let saved = parse(VERSION_1.as_bytes()).unwrap();
    let (game, record) = (&saved.games[0], saved.progress.maps[&1].record.unwrap());
    assert_eq!((game.map, game.lives, game.emeralds, game.banks[0]), (2, 4, 5, 7));
    assert_eq!((record.tics, record.rings), (1050, 48));
    assert_eq!(serde_json::to_string(&saved).unwrap(), VERSION_1.trim_end());
    assert_eq!(parse(format!("\u{feff}{VERSION_1}").as_bytes()).unwrap(), saved);
}

#[test]
fn two_launches_that_continue_one_game_both_keep_theirs() {
    let desk = tempfile::tempdir().unwrap();
    let path = desk.path().join("a.json");
    fs::write(&path, VERSION_1).unwrap();
    let mut launches = [(); 2].map(|()| Saves::open(path.clone()).0);
    for (launch, number) in launches.iter_mut().zip([10, 20]) {
        launch.take_up(launch.games()[0].clone());
        let earned = with_emblem(launch, number, 100);
        for map in [number, number + 1] {
            launch.save(&earned, Some(at_map(map))).unwrap();
        }
    }
    let saves = Saves::open(path).0;
    assert_eq!(saves.games(), [at_map(21), at_map(11)]);
    assert_eq!(saves.progress().emblems, [2, 5, 10, 20].into());
    assert_eq!((saves.progress().play_tics, saves.progress().times_beaten), (4400, 1));
}

#[test]
fn a_file_that_is_damaged_or_later_is_copied_before_it_is_replaced() {
    let desk = tempfile::tempdir().unwrap();
    let path = desk.path().join("a.json");
    let later = VERSION_1.replace("\"version\":1", "\"version\":2");
    let texts = [(&VERSION_1[..99], "damaged"), (&later, "has version 2"), ("", "damaged")];
    for ((text, cause), number) in texts.into_iter().zip(1..) {
        fs::write(&path, text).unwrap();
        let (mut saves, fault) = Saves::open(path.clone());
        assert!(fault.unwrap().contains(cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);

        let copy = saves.save(&Progress::default(), Some(at_map(3))).unwrap().unwrap();
        assert_eq!(copy, desk.path().join(format!("a.json.{number}.bak")));
        assert_eq!(fs::read_to_string(copy).unwrap(), text);
        assert_eq!(Saves::open(path.clone()).0.games(), [at_map(3)]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(8)
    })]

    #[test]
    fn launches_that_save_at_once_lose_nothing(
        runs in prop::collection::vec(prop::collection::vec(1..99u16, 1..4), 2..4)
    ) {
        let desk = tempfile::tempdir().unwrap();
        let path = desk.path().join("saves/a.json");
        std::thread::scope(|scope| {
            for (emblems, map) in runs.iter().zip(1..) {
                let mut saves = Saves::open(path.clone()).0;
                let mut earned = saves.progress().clone();
                scope.spawn(move || emblems.iter().for_each(|&emblem| {
                    earned.emblems.insert(emblem);
                    earned.play_tics += 1;
                    saves.save(&earned, Some(at_map(map))).unwrap();
                }));
            }
        });
        let (saves, all) = (Saves::open(path).0, runs.concat());
        prop_assert_eq!((saves.games().len(), saves.progress().play_tics), (runs.len(), all.len() as u32));
        prop_assert_eq!(&saves.progress().emblems, &all.into_iter().collect());
    }
}
