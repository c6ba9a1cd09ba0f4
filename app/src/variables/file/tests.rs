use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::backend::Backend;
use crate::variables::Action;

const VERSION_1: &str = include_str!("../../../tests/fixtures/settings-1.cfg");

fn change(path: &Path, name: &str, value: &str) -> Result<()> {
    let mut file = SettingsFile::new(Some(path.to_owned()));
    file.remember(Variable::named(name).unwrap(), value);
    file.save()
}

/// Loads a file with this text, and then tries to change its field of view to 120.
fn load_and_change(text: impl AsRef<[u8]>) -> (Settings, String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.cfg");
    fs::write(&path, text).unwrap();
    let (settings, fault) = SettingsFile::new(Some(path.clone())).load();
    let _ = change(&path, "fov", "120");
    (settings, fault.unwrap_or_default(), fs::read(path).unwrap())
}

#[test]
fn version_1_is_read_however_it_was_saved_and_only_one_line_changes() {
    let notepad = format!("\u{feff}{}", VERSION_1.replace("hw", "HW").replace('\n', "\r\n"));
    for text in [VERSION_1, &notepad] {
        let (settings, fault, saved) = load_and_change(text);
        assert_eq!((fault.as_str(), settings.fov, settings.renderer), ("", 110.0, Backend::Hw));
        assert_eq!(settings.bindings.spell(Action::Jump), "mouse2, pad_b");
        assert_eq!(String::from_utf8(saved).unwrap(), text.replace("fov = 110", "fov = 120"));
    }
}

#[test]
fn a_damaged_line_is_reported_and_kept_and_the_rest_is_used_and_saved() {
    for (line, cause) in [
        (&b"vsync maybe\n"[..], "line 2: expected NAME=VALUE"),
        (b"fov = 1 # caf\xE9\n", "line 2: expected a number"),
        (b"colour = red\n", "line 2: there is no variable"),
        (b"version = one", "line 2: expected a version"),
    ] {
        let text = [b"max_fps = 30\n", line].concat();
        let (settings, fault, saved) = load_and_change(&text);
        assert!(fault.contains(cause) && saved.starts_with(&text), "{fault}");
        assert_eq!((settings.max_fps, parse(&saved).unwrap().0.fov), (30.0, 120.0));
    }
}

#[test]
fn a_file_that_is_not_understood_at_all_is_left_alone() {
    for (text, cause) in
        [(&b"version = 2\nfov = 100\n"[..], "version 2"), (b"\xFF\xFEf\0", "UTF-16")]
    {
        let (settings, fault, saved) = load_and_change(text);
        assert!(fault.contains(cause), "{fault}");
        assert_eq!((settings.fov, &saved[..]), (90.0, text));
    }
}

#[test]
fn launches_that_save_at_once_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("overhang/settings.cfg");
    let names = ["fov", "max_fps", "sound_volume", "music_volume", "resolution_scale"];
    std::thread::scope(|scope| {
        for name in names {
            scope.spawn(move || change(path, name, "77").unwrap());
        }
    });

    let (settings, _) = SettingsFile::new(Some(path.clone())).load();
    assert_eq!(names.map(|name| Variable::named(name).unwrap().get(&settings)), ["77"; 5]);
}

fn assignments() -> impl Strategy<Value = Vec<(Variable, String)>> {
    let keys = (
        select(&["key_jump", "key_forward", "key_map"][..]),
        select(&["w", "k, m", "m", "none", "space, pad_a", "m, pad_back"][..]),
    );
    let one = prop_oneof![keys, (Just("fov"), select(&["90", "100"][..]))];
    let one = one.prop_map(|(name, value)| (Variable::named(name).unwrap(), value.to_owned()));
    prop::collection::vec(one, 0..6)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..<_>::default() })]

    #[test]
    fn an_edited_file_gives_its_old_settings_and_then_the_changes(
        old in assignments(),
        changes in assignments(),
    ) {
        let text = String::from_iter(old.iter().map(|(it, value)| format!("{}={value}\n", it.name)));
        let mut wanted = Settings::default();
        old.iter().chain(&changes).for_each(|(it, value)| it.set(&mut wanted, value).unwrap());

        let (read, faults) = parse(&edit(text.as_bytes(), &changes).unwrap()).unwrap();

        prop_assert!(faults.is_empty());
        for variable in Variable::all() {
            prop_assert_eq!(variable.get(&read), variable.get(&wanted), "{}", variable.name);
        }
    }
}

#[test]
fn a_folder_keeps_its_name_whatever_is_in_it() {
    let desk = tempfile::tempdir().unwrap();
    let path = desk.path().join("settings.cfg");
    for name in ["plain", "SRB2 #2", "say \"#\" \\ = ", "plain"] {
        let folder = desk.path().join(name);
        change(&path, "srb2_folder", &crate::variables::spell_folder(&folder)).unwrap();
        let (settings, fault) = SettingsFile::new(Some(path.clone())).load();
        assert_eq!((settings.srb2_folder, fault), (Some(folder), None));
    }
}
