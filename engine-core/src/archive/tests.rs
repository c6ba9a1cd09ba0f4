use std::io::{Cursor, Write};

use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use super::*;

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in entries {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn loaded(files: &[(&str, Vec<u8>)]) -> Files {
    let mut all = Files::new();
    files.iter().for_each(|(name, bytes)| all.add_bytes(name, bytes.clone()).unwrap());
    all
}

fn listing(files: &Files) -> Vec<(String, Section)> {
    let lumps = files.iter().flat_map(File::lumps);
    lumps.map(|lump| (lump.name().to_ascii_uppercase(), lump.section())).collect()
}

fn name(text: &str) -> MapName {
    text.parse().unwrap()
}

#[test]
fn the_first_lump_of_the_last_file_wins() {
    let files = loaded(&[
        ("old.wad", write_wad([("NOTE", "old")])),
        ("new.pk3", zip(&[("a/note.txt", b"first"), ("b/Note", b"second")])),
    ]);
    assert_eq!(*files.find("NOTE").unwrap().read().unwrap(), *b"first");
}

#[test]
fn a_name_in_capitals_wins_and_a_script_in_lower_case_is_no_lump() {
    let entries = [("a/note.txt", &b"lower"[..]), ("b/NOTE", b"upper"), ("Lua/title.lua", b"")];
    let files = loaded(&[("a.pk3", zip(&entries))]);
    assert_eq!(*files.find("note").unwrap().read().unwrap(), *b"upper");
    assert!(files.find("TITLE").is_none());
}

/// `bytes` with every `old` changed to `new`.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..][..new.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn entries_of_one_name_are_all_kept_in_order() {
    let bytes = zip(&[("Lua/a.lua", b"1"), ("Lua/b.lua", b"2"), ("Lua/c.lua", b"3")]);
    let files = loaded(&[("a.pk3", patched(bytes, b"c.lua", b"a.lua"))]);
    let scripts = files.section(Section::Lua).map(|lump| (lump.name(), lump.read().unwrap()[0]));
    assert_eq!(Vec::from_iter(scripts), [("a", b'1'), ("b", b'2'), ("a", b'3')]);
}

#[test]
fn a_wrong_checksum_gives_one_warning_when_the_entry_is_read() {
    let sum = crc32fast::hash(b"text").to_le_bytes();
    let files = loaded(&[("a.pk3", patched(zip(&[("NOTE", b"text")]), &sum, b"????"))]);
    for warnings in [&["a.pk3: NOTE: its checksum is wrong, so it may be damaged"][..], &[]] {
        assert_eq!(*files.find("NOTE").unwrap().read().unwrap(), *b"text");
        assert_eq!(files.take_warnings(), warnings);
    }
}

#[test]
fn a_map_in_a_pk3_may_be_loose_lumps_after_a_marker() {
    let files = loaded(&[("a.pk3", zip(&[("Maps/MAP04", b""), ("Maps/TEXTMAP.txt", b"4")]))]);
    assert_eq!(*files.map(name("04")).unwrap().read("TEXTMAP").unwrap().unwrap(), *b"4");
}

#[test]
fn markers_and_names_divide_a_wad_into_sections() {
    let names = ["FF_START", "F1_START", "MUD", "F1_END", "F_END", "LUA_MAIN", "README"];
    let files = loaded(&[("a.wad", write_wad(names.map(|name| (name, "x"))))]);
    let names_in = |section| Vec::from_iter(files.section(section).map(Lump::name));
    assert_eq!(names_in(Section::Flats), ["MUD"]);
    assert_eq!(names_in(Section::Lua), ["LUA_MAIN"]);
}

#[test]
fn an_untidy_pk3_reads_like_a_clean_one() {
    let clean = zip(&[("Flats/MUD.png", b"1"), ("PLAYPAL", b"2")]);
    let untidy = zip(&[
        ("__MACOSX/My Mod/._mud.png", b""),
        ("My Mod\\FLATS\\wet\\mud.lmp", b"1"),
        ("My Mod/flats/Thumbs.db", b""),
        ("My Mod/.DS_Store", b""),
        ("My Mod/playpal.pal", b"2"),
    ]);
    assert_eq!(listing(&loaded(&[("a.PK3", untidy)])), listing(&loaded(&[("a.pk3", clean)])));
}

#[test]
fn a_wrapped_mod_is_found_beside_stray_folders() {
    let files = loaded(&[("a.pk3", zip(&[("shots/1.png", b""), ("Mod/v2/Maps/MAP05.wad", b"")]))]);
    assert_eq!(files.maps(), [name("MAP05")]);
}

#[test]
fn a_backup_beside_a_mods_own_files_is_not_taken_for_the_mod() {
    for (beside, section) in [
        ("init.lua", Section::Other),
        ("TEXTURES.txt", Section::Other),
        ("notes.txt", Section::Soc),
    ] {
        let files = loaded(&[("a.pk3", zip(&[("old/SOC/a.soc", b""), (beside, b"")]))]);
        assert_eq!(listing(&files)[0].1, section, "{beside}");
    }
}

#[test]
fn no_kind_of_definition_is_misread_when_it_is_utf_16() {
    for name in ["TEXTURES", "ANIMDEFS", "SPRTINFO", "S_SKIN", "TRNSLATE", "MUSICDEF"] {
        let files = loaded(&[("a.pk3", zip(&[(name, b"\xFF\xFEa\0")]))]);
        assert!(files.find(name).unwrap().read().unwrap_err().to_string().contains("UTF-16"));
    }
}

#[test]
fn zip64_a_comment_and_folder_entries_make_no_difference() {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().large_file(true);
    writer.set_comment("Made with a zip tool").unwrap();
    writer.add_directory("Flats", options).unwrap();
    writer.start_file("Flats/boue séchée/MUD", options).unwrap();
    writer.write_all(b"1").unwrap();
    let files = loaded(&[("mon été.zip", writer.finish().unwrap().into_inner())]);

    assert_eq!(listing(&files), [("MUD".to_owned(), Section::Flats)]);
    assert_eq!(*files.find("MUD").unwrap().read().unwrap(), *b"1");
}

#[test]
fn a_zip_entry_that_understates_its_size_is_not_unpacked_in_full() {
    let mut bytes = zip(&[("BOMB", &[0; 100_000])]);
    let directory = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[directory + 24..][..4].copy_from_slice(&10_u32.to_le_bytes());
    let error = loaded(&[("a.pk3", bytes)]).find("BOMB").unwrap().read().unwrap_err();
    assert!(error.to_string().starts_with("a.pk3: BOMB: "), "{error}");
}

#[test]
fn a_folder_is_read_in_path_order_whatever_the_letter_case_and_without_backups() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Lua")).unwrap();
    for path in ["Lua/B.lua", "Lua/a.lua", "Lua/a.lua~", "Lua/a.lua.BAK", "Lua/#a.lua#"] {
        std::fs::write(folder.path().join(path), path).unwrap();
    }
    let mut files = Files::new();
    files.open(folder.path()).unwrap();

    let scripts = Vec::from_iter(files.section(Section::Lua).map(|lump| lump.read().unwrap()));
    assert_eq!(scripts, [&b"Lua/a.lua"[..], b"Lua/B.lua"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_skipped_with_a_warning_unless_it_is_hidden() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("NOTE"), "text").unwrap();
    for (to, name) in [(".", "again"), ("gone", "broken"), ("me@host.1:2", ".#NOTE"), (".", ".up")]
    {
        std::os::unix::fs::symlink(to, folder.path().join(name)).unwrap();
    }
    let mut files = Files::new();
    files.open(folder.path()).unwrap();

    assert_eq!(listing(&files), [("NOTE".to_owned(), Section::Other)]);
    let [again, broken] = &files.take_warnings()[..] else { panic!() };
    assert!(again.ends_with("again: skipped: it is a loop") && broken.contains("broken: skipped"));
}

#[test]
fn a_map_ends_at_the_next_marker() {
    let wad = write_wad([("MAP07", ""), ("THINGS", "7"), ("MAP02", ""), ("TEXTMAP", "2")]);
    let files = loaded(&[("a.wad", wad)]);

    assert_eq!(files.default_map(), Some(name("MAP02")));
    let map = files.map(name("MAP07")).unwrap();
    assert_eq!(*map.read("THINGS").unwrap().unwrap(), *b"7");
    assert!(map.find("TEXTMAP").is_none());
    let missing = files.map(name("G8")).unwrap_err().to_string();
    assert_eq!(missing, "no loaded file has MAPG8; they hold MAP02, MAP07");
}

#[test]
fn in_a_pk3_the_file_names_the_map() {
    let wad = write_wad([("MAP01", ""), ("THINGS", "g8")]);
    let files = loaded(&[("a.pk3", zip(&[("maps/x/mapg8.WAD", &wad), ("Maps/MAP03.dbs", b"")]))]);

    assert_eq!(files.maps(), [name("G8")]);
    assert_eq!(*files.map(name("G8")).unwrap().read("things").unwrap().unwrap(), *b"g8");
}

#[test]
fn a_zwad_holds_stored_and_packed_lumps() {
    let mut wad =
        write_wad([("PLAIN", &b"\0\0\0\0hi"[..]), ("PACKED", b"\x07\0\0\0\x01ab\x60\x01")]);
    wad[0] = b'Z';
    let files = loaded(&[("a.wad", wad)]);

    assert_eq!(*files.find("PLAIN").unwrap().read().unwrap(), *b"hi");
    assert_eq!(*files.find("PACKED").unwrap().read().unwrap(), *b"abababa");
}

#[test]
fn a_lump_past_the_limit_is_refused_before_it_is_unpacked() {
    let mut wad = write_wad([("BOMB", &b"\x01\0\0\x10\0x"[..]), ("BULK", &vec![0; 2 << 20])]);
    wad[0] = b'Z';
    let error = loaded(&[("a.wad", wad)]).find("BOMB").unwrap().read().unwrap_err();
    assert!(error.to_string().starts_with("a.wad: BOMB: the lump has 268435457 bytes"));
}

#[test]
fn a_cut_off_wad_says_so() {
    let error = Files::new().add_bytes("a.wad", &write_wad([("A", "text")])[..20]).unwrap_err();
    assert!(error.to_string().starts_with("a.wad: the directory ends at byte 32"), "{error}");
}

proptest! {
    #[test]
    fn damaged_files_give_errors_and_not_panics(
        kind in 0..3,
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut bytes = write_wad([("MAP01", &b""[..]), ("THINGS", b"\x07\0\0\0\x01ab\x60\x01")]);
        match kind {
            0 => bytes[0] = b'Z',
            1 => bytes = zip(&[("Maps/MAP01.wad", &bytes)]),
            _ => {}
        }
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        let mut files = Files::new();
        if files.add_bytes("a", bytes).is_ok() {
            for lump in files.iter().flat_map(File::lumps) {
                prop_assert!(lump.read().map_or(true, |bytes| bytes.len() as u64 == lump.size()));
            }
            files.maps().into_iter().for_each(|name| drop(files.map(name)));
        }
    }
}
