//! Files as people really save them. Each must give the same result as the clean one.

use std::fs;
use std::sync::LazyLock;

use engine_core::load::MapBuilder;
use engine_core::render::Frame;
use zip::CompressionMethod;
use zip::write::FullFileOptions;

use super::packing::{Tree, map_wad, patch, pk3, pk3_with, tree};
use super::{Desk, texts};

const SOC: &str = "# A note.\nLevel 1\nLevelName = Mill\nGravity = 0.25\n
Object MT_RING\n# A note.\nSpawnHealth = 77\n";
const LUA: &str = "-- A note.\naddHook('MapLoad', do
    print(mapheaderinfo[1].lvlttl, gravity, mobjinfo[MT_RING].spawnhealth, skins[0].name) end)\n";
const TEXTURES: &str = "// A note.\nWallTexture WALL, 32, 32\n{\nPatch BAR, 0, 0\n}\n";
const ANIMDEFS: &str = "// A note.\nFlat FLOOR Range FLOOR2 Tics 2\n";
const SKIN: &str = "# A note.\nname = mole\nhighresscale = 2\n";
const LIGHTS: &str = "// A note.\n{\n\"classname\" \"light\"\n\"origin\" \"0 0 99\"\n}\n";

/// A mod of which every file shows in the [`Outcome`]. Its texts go through `save`.
fn saved_mod(save: impl Fn(&str) -> Vec<u8>) -> Tree {
    let map = format!("// A note.\n{}", MapBuilder::room(512).text());
    tree([
        ("ANIMDEFS.txt", save(ANIMDEFS)),
        ("Flats/CEILING.lmp", vec![150; 64]),
        ("Flats/FLOOR.lmp", vec![100; 64]),
        ("Flats/FLOOR2.lmp", vec![35; 64]),
        ("Lightmaps/MAP01.ent", save(LIGHTS)),
        ("Lua/first.lua", save("print('first')\n")),
        ("Lua/Second.lua", save(LUA)),
        ("Maps/MAP01.wad", map_wad(save(&map))),
        ("Patches/BAR.lmp", patch(32, 54)),
        ("Skins/Mole/S_SKIN.txt", save(SKIN)),
        ("Skins/Mole/Frames/STNDA0.lmp", patch(32, 180)),
        ("SOC/level.soc", save(SOC)),
        ("Textures/SKY1.lmp", patch(32, 130)),
        ("TEXTURES.txt", save(TEXTURES)),
    ])
}

fn clean_mod() -> Tree {
    saved_mod(|text| text.into())
}

fn with_paths(change: impl Fn(&str) -> String) -> Tree {
    clean_mod().into_iter().map(|(path, content)| (change(&path), content)).collect()
}

/// What is drawn, what is said meanwhile, and what is baked.
#[derive(Debug, PartialEq)]
struct Outcome {
    picture: Frame,
    messages: String,
    lightmap: Vec<u8>,
}

impl Outcome {
    fn of(desk: &Desk, file: &str) -> Self {
        let run = |line: &str| texts(desk.command(line).arg(file).output().unwrap(), 0).1;
        let messages = run("shot --size 64x40 --tic 3 -o out.png");
        run("bake -lmscale 16 -o out.lit2");
        let lightmap = fs::read(desk.0.path().join("out.lit2")).unwrap();
        Self { picture: desk.picture("out.png"), messages, lightmap }
    }

    fn of_pk3(bytes: Vec<u8>) -> Self {
        Self::of(&Desk::new().with("mod.pk3", bytes), "mod.pk3")
    }
}

static CLEAN: LazyLock<Outcome> = LazyLock::new(|| Outcome::of_pk3(pk3(&clean_mod())));

#[test]
fn every_file_of_the_clean_mod_shows() {
    assert_eq!(CLEAN.messages, "first\nMill\n16384\n77\nmole\n");
    for name in ["ANIMDEFS.txt", "MAP01.ent", "BAR.lmp", "STNDA0.lmp"] {
        let mut files = clean_mod();
        files.retain(|(path, _)| !path.ends_with(name));
        assert!(Outcome::of_pk3(pk3(&files)) != *CLEAN, "{name}");
    }
}

#[test]
fn the_spelling_of_paths_makes_no_difference() {
    for (variant, files) in [
        ("lower case", with_paths(str::to_ascii_lowercase)),
        ("upper case", with_paths(str::to_ascii_uppercase)),
        ("wrapped", with_paths(|path| format!("Mon été v2/{path}"))),
    ] {
        assert_eq!(Outcome::of_pk3(pk3(&files)), *CLEAN, "{variant}");
        let desk = Desk::new().with_folder("mod", &files);
        assert_eq!(Outcome::of(&desk, "mod"), *CLEAN, "{variant}, as a folder");
    }
    assert_eq!(Outcome::of_pk3(pk3(&with_paths(|path| path.replace('/', "\\")))), *CLEAN);
}

#[test]
fn the_zip_tool_makes_no_difference() {
    let (files, usual) = (clean_mod(), FullFileOptions::default());
    let mut extra = usual.clone();
    extra.add_extra_field(0xBEEF, b"a tool's own".as_slice(), false).unwrap();
    let stored = usual.clone().compression_method(CompressionMethod::Stored);
    let folders = tree([("Flats/", vec![]), ("Lua/", vec![]), ("Maps/", vec![])]);
    for (variant, bytes) in [
        ("comment", pk3_with(&files, &usual, |zip| zip.set_comment("PK \u{e9}").unwrap())),
        ("extra fields", pk3_with(&files, &extra, |_| {})),
        ("stored", pk3_with(&files, &stored, |_| {})),
        ("Zip64", pk3_with(&files, &usual.clone().large_file(true), |_| {})),
        ("folder entries", pk3(&[folders, clean_mod()].concat())),
    ] {
        assert_eq!(Outcome::of_pk3(bytes), *CLEAN, "{variant}");
    }
}

#[test]
fn only_scripts_skins_and_animations_go_by_the_order_of_entries() {
    let files = clean_mod();
    let shuffled = |order: [usize; 14]| pk3(&order.map(|index| files[index].clone()).into());
    assert_eq!(Outcome::of_pk3(shuffled([13, 5, 2, 9, 7, 3, 12, 10, 0, 6, 11, 1, 8, 4])), *CLEAN);

    let messages =
        Outcome::of_pk3(shuffled([13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0])).messages;
    assert!(messages.contains("FLOOR stays still, as no FLOOR2 comes after it"), "{messages}");
    assert!(messages.contains("skin mole has no STND sprites after its S_SKIN"), "{messages}");
}

#[test]
fn what_desktops_leave_behind_is_passed_over() {
    let litter =
        ["Flats/Thumbs.db", "Lua/.DS_Store", "SOC/desktop.ini", "__MACOSX/Lua/._first.lua"];
    let mut files = clean_mod();
    files.splice(3..3, litter.map(|path| (path.to_owned(), b"\0\x05\x16\x07".to_vec())));
    assert_eq!(Outcome::of_pk3(pk3(&files)), *CLEAN);
    assert_eq!(Outcome::of(&Desk::new().with_folder("mod", &files), "mod"), *CLEAN);
}

#[test]
fn the_text_editor_makes_no_difference() {
    let is_lua = |text: &str| text.contains("print");
    for (variant, files) in [
        ("CRLF", saved_mod(|text| text.replace('\n', "\r\n").into())),
        ("CR", saved_mod(|text| text.replace('\n', "\r").into())),
        ("no last line break", saved_mod(|text| text.trim_end().into())),
        (
            "BOM",
            saved_mod(|text| [if is_lua(text) { "" } else { "\u{feff}" }, text].concat().into()),
        ),
        (
            "Latin-1",
            saved_mod(|text| {
                text.replace("A note", "Caf\u{e9}").chars().map(|c| c as u8).collect()
            }),
        ),
    ] {
        assert_eq!(Outcome::of_pk3(pk3(&files)), *CLEAN, "{variant}");
    }
}

#[test]
fn a_file_may_have_any_name() {
    for name in ["Mon été (v1.2) #3.PK3", "mod.zip", "mod"] {
        assert_eq!(Outcome::of(&Desk::new().with(name, pk3(&clean_mod())), name), *CLEAN, "{name}");
    }
}

#[test]
fn what_cannot_be_read_as_it_was_saved_names_the_cause() {
    let marked = Desk::new().with("a.lua", format!("\u{feff}{LUA}")).run("check a.lua", 1).1;
    assert!(marked.contains("a.lua:1") && marked.contains("byte-order mark"), "{marked}");

    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wide = saved_mod(utf16);
    for (command, index) in [("check", 0), ("bake", 4), ("check", 5), ("check", 7), ("check", 11)] {
        let mut files = clean_mod();
        files[index] = wide[index].clone();
        let errors = Desk::new().with("a.pk3", pk3(&files)).run(&format!("{command} a.pk3"), 1).1;
        assert!(errors.contains(&files[index].0) && errors.contains("saved as UTF-16"), "{errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn three_hundred_files_load_in_order_without_being_held_open() {
    let (mut desk, mut line) = (Desk::new(), "run --tics 1".to_owned());
    for number in 0..300 {
        let (name, script) = (format!("{number}.pk3"), format!("print({number})"));
        desk = desk.with(&name, pk3(&tree([("Lua/a.lua", script.into())])));
        line += &format!(" {name}");
    }
    let expected = String::from_iter((0..300).map(|number| format!("{number}\n")));
    assert_eq!(desk.run_capped(&line, 0).0, expected);
}
