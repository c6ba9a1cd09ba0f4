use std::fs;

use engine_core::archive::Files;
use engine_core::load::MapBuilder;
use game_sim::Options;

use super::*;

const COUNTER: &str = "
    CV_RegisterVar{'speed', '1', CV_SAVE, CV_Natural}
    CV_RegisterVar{'passing', '1'}
    local file = io.openlocal('client/count.dat', 'r')
    local count = file and file:read('*n') or 0
    file = io.openlocal('client/count.dat', 'w')
    if file then file:write(count + 1, '\\255') end";

/// Loads the script, and gives the variables their stored values.
fn start(storage: &Storage) -> (Game, StorageWriter) {
    let mut files = Files::new();
    files.add_bytes("mod.lua", COUNTER).unwrap();
    let mut game =
        Game::new(MapBuilder::room(64).load(files).unwrap().0, &Options::default()).unwrap();
    game.load_scripts(storage.serve(ScriptOptions::new(|message| panic!("{message:?}"))));
    for (name, value) in storage.values_for(&game) {
        script::set_variable(&mut game, &name, &value).unwrap();
    }
    let writer = StorageWriter::new(storage, &game);
    (game, writer)
}

#[test]
fn a_file_lasts_from_game_to_game_and_a_replay_has_what_was_read() {
    let data = tempfile::tempdir().unwrap();
    let (storage, mut read) = (Storage::User(data.path().into()), FilesRead::default());
    for _ in 0..2 {
        let (mut game, mut writer) = start(&storage);
        writer.finish(&mut game);
        read.update(&game);
    }
    let path = data.path().join("luafiles/client/count.dat");
    assert_eq!(fs::read(&path).unwrap(), b"2\xFF");

    let read = serde_json::from_str(&serde_json::to_string(&read).unwrap()).unwrap();
    let (mut game, _) = start(&Storage::Recorded(Arc::new(read)));
    assert_eq!(script::files_found(&game)["client/count.dat"], StoredFile::Found(b"1\xFF".into()));
    assert_eq!(*script::take_written_files(&mut game)[0].1, b"2\xFF");
}

#[test]
fn a_write_that_fails_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, mut writer) = start(&Storage::Files(folder.path().into()));
    fs::write(folder.path().join("client"), "in the way").unwrap();
    writer.finish(&mut game);

    fs::remove_file(folder.path().join("client")).unwrap();
    writer.finish(&mut game);
    assert_eq!(fs::read(folder.path().join("client/count.dat")).unwrap(), b"1\xFF");
}

#[test]
fn a_file_is_found_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Client/COUNT.dat");
    fs::create_dir(folder.path().join("Client")).unwrap();
    fs::write(&path, "5").unwrap();
    let (mut game, mut writer) = start(&Storage::Files(folder.path().into()));
    writer.finish(&mut game);
    assert_eq!(fs::read(path).unwrap(), b"6\xFF");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(elsewhere.path().join("count.dat"), "5").unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("client")).unwrap();
    let (mut game, mut writer) = start(&Storage::Files(folder.path().into()));
    writer.finish(&mut game);
    assert_eq!(script::files_found(&game)["client/count.dat"], StoredFile::Unreadable);
    assert_eq!(fs::read(elsewhere.path().join("count.dat")).unwrap(), b"5");
}

#[test]
fn saved_variables_of_version_1_are_read_and_other_mods_keep_theirs() {
    let data = tempfile::tempdir().unwrap();
    let (storage, path) =
        (Storage::User(data.path().into()), data.path().join("script-variables.json"));
    let stored = include_str!("../../tests/fixtures/script-variables-1.json");
    fs::write(&path, stored).unwrap();
    let (mut game, mut writer) = start(&storage);
    assert_eq!(script::variables(&game)[0].value, "7");
    script::run_command(&mut game, "speed 8; passing 2").unwrap();
    writer.finish(&mut game);
    assert_eq!(fs::read_to_string(&path).unwrap(), stored.replace('7', "8"));

    fs::write(&path, "{").unwrap();
    script::run_command(&mut game, "speed 9").unwrap();
    writer.finish(&mut game);
    assert_eq!(fs::read_to_string(&path).unwrap(), "{");
}
