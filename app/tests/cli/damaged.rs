//! Bad files. Each gets a message that says where the fault is, within a cap on time and memory.

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use engine_core::archive::write_wad;
use engine_core::load::MapBuilder;

use super::packing::{Tree, map_wad, patch, pk3, tree, words};
use super::{Desk, texts};

/// Seconds of processor time, KiB of address space, and open files.
const CAPS: &str = "ulimit -t 20; ulimit -v 1500000; ulimit -n 64";
const ROOM: engine_core::level::SectorId = MapBuilder::ROOM;

impl Desk {
    /// The program, started by a shell that has first run `limits`.
    fn limited(&self, limits: &str, line: &str) -> Command {
        let (plain, mut shell) = (self.command(line), Command::new("sh"));
        shell.arg("-c").arg(format!("{limits}; exec \"$0\" \"$@\"")).current_dir(&self.0);
        shell.arg(plain.get_program()).args(plain.get_args());
        // Each thread takes address space, so their number must not depend on the machine.
        shell.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "1");
        shell.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell
    }

    /// As [`Desk::run`], but the program is killed if it passes [`CAPS`].
    pub fn run_capped(&self, line: &str, status: i32) -> (String, String) {
        texts(self.limited(CAPS, line).output().unwrap(), status)
    }

    #[track_caller]
    pub fn says(&self, line: &str, status: i32, message: &str) {
        let (_, errors) = self.run_capped(line, status);
        assert!(errors.contains(message), "no {message:?} in: {errors:.2000}");
    }
}

#[track_caller]
fn refused(name: &str, content: impl AsRef<[u8]>, message: &str) {
    Desk::new().with(name, content).says(&format!("check {name}"), 1, message);
}

/// For a file that SRB2 plays in spite of its fault.
#[track_caller]
fn played(name: &str, content: impl AsRef<[u8]>, warning: &str) {
    Desk::new().with(name, content).says(
        &format!("shot {name} --tic 2 --size 64x40 -o a.png"),
        0,
        warning,
    );
}

/// A small room, followed by more blocks.
fn room_and(blocks: impl AsRef<str>) -> Vec<u8> {
    map_wad(MapBuilder::room(256).text() + blocks.as_ref())
}

fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// `bytes` with a 32-bit field changed.
fn with_field(mut bytes: Vec<u8>, at: usize, value: u32) -> Vec<u8> {
    bytes[at..][..4].copy_from_slice(&value.to_le_bytes());
    bytes
}

/// A PK3 whose one entry claims to unpack to `size` bytes.
fn claiming(path: &str, content: Vec<u8>, size: u32) -> Vec<u8> {
    let bytes = pk3(&tree([(path, content)]));
    let directory = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    with_field(bytes, directory + 24, size)
}

/// A binary map of one triangle, with some of its lumps replaced or added.
fn binary(changed: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let lines = [[0, 1], [1, 2], [2, 0]].map(|[start, end]| [start, end, 1, 0, 0, 0, -1]);
    let usual = [
        ("THINGS", words(&[32, 32, 0, 1, 0])),
        ("LINEDEFS", words(lines.as_flattened())),
        ("SIDEDEFS", vec![0; 30]),
        ("VERTEXES", words(&[0, 0, 0, 256, 256, 0])),
        ("SECTORS", [words(&[0, 128]), vec![0; 22]].concat()),
    ];
    write_wad([&[("MAP01", Vec::new())], changed, &usual].concat())
}

/// The triangle with one subsector, under nodes that have these children.
fn with_nodes(children: &[[i32; 2]]) -> Vec<u8> {
    let nodes = children.iter().flat_map(|two| words(&[&[0, 0, 0, 1], &[0; 8][..], two].concat()));
    binary(&[
        ("SEGS", words(&[0, 1, 0, 0, 0, 0])),
        ("SSECTORS", words(&[1, 0])),
        ("NODES", nodes.collect()),
    ])
}

/// Draws a room that has these files for its art, which must not stop it.
#[track_caller]
fn drawn_with_warning(mut art: Tree, message: &str) {
    art.push(("Maps/MAP01.wad".into(), room_and("")));
    Desk::new().with("a.pk3", pk3(&art)).says("shot a.pk3 --size 64x40 -o a.png", 0, message);
}

#[test]
fn a_file_that_is_cut_off_says_where() {
    let (wad, zip) = (write_wad([("NOTE", "text")]), pk3(&tree([("NOTE", vec![1])])));
    refused("a.wad", &wad[..7], "a.wad: the header ends at byte 12, but the file has 7");
    refused("a.wad", &wad[..20], "a.wad: the directory ends at byte 32, but the file has 20");
    played("a.wad", with_field(wad, 20, 900), "a.wad: NOTE: the lump ends at byte 912");
    let cut_map = with_field(room_and(""), room_and("").len() - 28, 1 << 20);
    refused("a.wad", cut_map, "error: a.wad: MAP01: TEXTMAP: the lump ends at byte 1048588");
    refused("a.pk3", &zip[..zip.len() - 30], "a.pk3: cannot be read as a PK3");
    refused("a.wad", "", "a.wad: this is not a WAD");

    let text = MapBuilder::room(64).text();
    let map = tree([("Maps/MAP01.wad", map_wad(&text[..40]))]);
    refused("a.pk3", pk3(&map), "a.pk3: Maps/MAP01.wad: TEXTMAP, line 2: ");
    played("a.soc", b"\xFF\xFEL\0", "error: a.soc: a.soc: the text is saved as UTF-16");
    played("a.wad", write_wad([("PLAYPAL", "ab")]), "a.wad: PLAYPAL: the lump has 2 bytes");
    refused(
        "a.wad",
        write_wad([("TEXTURES", "\nTexture A, 4")]),
        "a.wad: TEXTURES, line 2: expected",
    );
    Desk::new().with("a.lit2", "QLIT\x02\0\0\0").says("lit2 a.lit2", 1, "a.lit2: it ends within");
}

#[test]
fn lumps_that_overlap_give_a_warning_unless_they_are_the_same_bytes() {
    const SECOND_OFFSET: usize = 12 + 8 + 16;

    let wad = write_wad([("ONE", "1111"), ("TWO", "2222")]);
    let moved = |offset| with_field(wad.clone(), SECOND_OFFSET, offset);
    played("a.wad", moved(14), "a.wad: lump ONE and lump TWO: they overlap");
    played("a.wad", moved(30), "a.wad: the directory and lump TWO: they overlap");
    assert_eq!(Desk::new().with("a.wad", moved(12)).run("check a.wad --syntax-only", 0).1, "");
}

#[test]
fn a_bomb_is_refused_before_it_is_unpacked() {
    let (map, past) = ("Maps/MAP01.wad", "but the limit for a file of its size is");
    refused("a.pk3", claiming(map, vec![0; 99], u32::MAX - 1), past);
    refused("a.pk3", claiming(map, vec![0; 1 << 20], 99), "a.pk3: Maps/MAP01.wad: ");
    let packed = |name| [b"Z", &write_wad([(name, b"\0\0\0\x7F\0x")])[1..]].concat();
    refused("a.wad", packed("LUA_BOMB"), "a.wad: LUA_BOMB: the file's lumps unpack to");
    played("a.wad", packed("UNUSED"), "");

    // Ten thousand records, all for the same megabyte.
    let wad = write_wad([("S_SKIN", vec![b' '; 1 << 20])]);
    let records = wad[wad.len() - 16..].repeat(9_999);
    refused("a.wad", with_field([wad, records].concat(), 4, 10_000), "but the limit is");
}

#[test]
fn files_past_the_limits_are_refused() {
    let desk = Desk::new().with_folder("mod", &tree([("Maps/MAP01.wad", vec![])]));
    let grow =
        |name, length| fs::File::create(desk.0.path().join(name)).unwrap().set_len(length).unwrap();
    grow("a.wad", (2 << 30) + 1);
    desk.says("check a.wad", 1, "a.wad: the file has 2147483649 bytes, but the limit is");
    desk.says("lit2 a.wad", 1, "a.wad: it has 2147483649 bytes, but the limit is");
    grow("mod/Maps/MAP01.wad", (256 << 20) + 1);
    desk.says(
        "check mod",
        1,
        "mod: Maps/MAP01.wad: the lump has 268435457 bytes, but the limit is",
    );
    grow("a.lua", (32 << 20) + 1);
    desk.says("check a.lua", 1, "a.lua: the file's scripts and definitions have 33554433 bytes");
    refused("a.wad", with_field(write_wad([("A", "")]), 4, 500_001), "more than 500000 lumps");

    let desk = desk.with("a.wad", room_and("")).with("a.ent", "{}\n".repeat(65_537));
    desk.says("bake a.wad", 1, "a.ent: line 65537: the limit is 65536 entities");
}

#[test]
fn a_link_that_never_ends_is_not_followed() {
    let desk = Desk::new().with_folder("mod", &tree([("Lua/a.lua", vec![])]));
    let link = |to, name| symlink(to, desk.0.path().join(name)).unwrap();
    link("..", "mod/Lua/up");
    desk.says("check mod", 0, "mod: Lua/up: skipped: it is a loop");
    link("self.pk3", "self.pk3");
    desk.says("check self.pk3", 1, "self.pk3: Too many levels of symbolic links");
    link("/dev/zero", "zero.wad");
    desk.says("check zero.wad", 1, "zero.wad: this is not a WAD");
    desk.says("lit2 zero.wad", 1, "zero.wad: this is not a file");
}

#[test]
fn an_index_out_of_range_names_its_record() {
    let side = [vec![0; 28], words(&[5])].concat();
    played("a.wad", binary(&[("SIDEDEFS", side)]), "sidedef 0 names sector 5, but the last is 0");
    let line = "linedef { v1 = -2; v2 = 2; sidefront = 0; }";
    played("a.wad", room_and(line), "linedef 4 names vertex -2");

    let nodes = ("NODES", b"XGL3\x03\0\0\0\xFF\xFF\xFF\xFF".to_vec());
    refused("a.wad", binary(&[nodes]), "a.wad: MAP01: NODES: the lump ends before its vertices do");
    refused("a.wad", with_nodes(&[[0x8000, 0x8004]]), "NODES: node 0 names subsector 4");
}

#[test]
fn nodes_may_be_deep_but_may_not_loop() {
    refused("a.wad", with_nodes(&[[1, 0x8000], [0, 0x8000]]), "NODES: node 1 is inside itself");
    let chain =
        |length| Vec::from_iter((0..length).map(|n| [if n == 0 { 0x8000 } else { n - 1 }, 0x8000]));
    played("a.wad", with_nodes(&chain(1001)), "NODES: the tree is more than 1000 nodes deep");
    played("a.wad", with_nodes(&chain(1000)), "");
}

#[test]
fn a_line_of_no_length_is_played_baked_and_drawn_whatever_its_special() {
    let specials = [0, 6, 7, 20, 40, 41, 100, 502, 510, 541, 700, 704, 720];
    let lines = repeated(specials.len(), |n| {
        let special = format!("special = {}; arg0 = 1; arg1 = 1; id = 1;", specials[n]);
        format!(
            "linedef {{ v1 = 4; v2 = 4; sidefront = 0; sideback = 1; twosided = true; {special} }}"
        )
    });
    let desk = Desk::new().with("a.wad", room_and(lines + "vertex { x = 20; y = 0; }"));
    let desk = desk.with("in.csv", "tic,forward,side,angle,buttons\n1,50,0,0,");
    desk.says("run a.wad --tics 35 --inputs in.csv", 0, "linedef 4 has no length (13 times");
    for line in ["bake", "map -o a.png", "compare --size 160x100 --min-match 99"] {
        desk.run(&format!("{line} a.wad"), 0);
    }
    refused("a.wad", binary(&[("VERTEXES", vec![0; 12])]), "the map has no linedefs of any length");
}

#[test]
fn a_map_is_refused_for_its_size_only_far_beyond_any_real_one() {
    let line = |fields: &str| format!("linedef {{ v1 = 0; v2 = 0; sidefront = 0; {fields} }}");
    let fof = |n| {
        format!("sector {{}} sidedef {{ sector = {}; }}", n + 1)
            + &line(&format!("sidefront = {}; special = 100; arg0 = 1;", n + 4))
    };
    for (blocks, message) in [
        (
            repeated(16_385, |n| format!("sector {{ lightcolor = {n}; }}")),
            "more than 16384 colormaps",
        ),
        (repeated(33_000, fof) + "sector { id = 1; }", "the specials reach too many"),
        (repeated(1000, fof) + &"sector { id = 1; }".repeat(1049), "more than 1048576 FOFs"),
        (
            ("sector {}".to_owned() + &line("special = 510;")).repeat(3000),
            "by linedef 2799 the specials",
        ),
    ] {
        refused("a.wad", room_and(blocks), message);
    }
    refused("a.wad", binary(&[("VERTEXES", vec![0; (4 << 20) + 4])]), "more than 1048576 VERTEXES");
    refused("a.wad", room_and("vertex{x=0;y=0;}".repeat(1 << 20)), "more than 1048576");

    played("a.wad", room_and("thing { type = 761; }".repeat(3000)), "");
    played("a.wad", room_and(repeated(2000, fof) + "sector { id = 1; }"), "");
    played("a.wad", room_and(("sector {}".to_owned() + &line("special = 600;")).repeat(3000)), "");
}

#[test]
fn lines_that_cover_each_other_are_refused() {
    let pile = |count| ("LINEDEFS", words(&[0, 1, 1, 0, 0, 0, -1]).repeat(count));
    let vertices = ("VERTEXES", words(&[0, -32000, 0, 32000]));
    refused("a.wad", binary(&[pile(20_000)]), "lines cross or cover each other too often");

    let nodes = [("SEGS", words(&[0, 1, 0, 0, 0, 0])), ("SSECTORS", words(&[1, 0]))];
    let long = binary(&[&[pile(40_000), vertices][..], &nodes].concat());
    refused("a.wad", long, "the blockmap would have more than 16777216 entries");
}

#[test]
fn a_huge_picture_fails_a_check_and_gives_way_to_a_stand_in() {
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap());
    let files = tree([("Flats/FLOOR.png", png.clone()), ("Maps/MAP01.wad", room_and(""))]);
    refused("a.pk3", pk3(&files), "cannot be used: a.pk3: Flats/FLOOR.png: it is 60000 by 60000");
    drawn_with_warning(
        tree([("Flats/FLOOR.png", png)]),
        "a.pk3: Flats/FLOOR.png: it is 60000 by 60000",
    );
    drawn_with_warning(
        tree([("Textures/WALL", patch(9000, 1))]),
        "Textures/WALL: it is 9000 by 9000",
    );
    drawn_with_warning(
        tree([("TEXTURES", "Texture WALL, 9000, 9000 {}".into())]),
        "TEXTURES: WALL: it is 9000 by 9000",
    );
}

#[test]
fn a_picture_in_another_format_is_called_by_its_name() {
    let jpeg = [b"\xFF\xD8\xFF\xE0\0\x10JFIF", &[7; 5000][..]].concat();
    for (path, content, format) in [
        ("Textures/WALL.jpg", jpeg.clone(), "JPEG"),
        ("Flats/FLOOR.jpg", jpeg, "JPEG"),
        ("Textures/WALL.gif", b"GIF89a\x10\0\x10\0".into(), "GIF"),
    ] {
        drawn_with_warning(tree([(path, content)]), &format!("{path}: {format} is not supported"));
    }
}

#[test]
fn definitions_cannot_multiply_pictures_without_end() {
    let spent = "the pictures in use have more than 536870912 pixels between them";
    let frames = repeated(20_000, |n| format!("Texture F{n}, 4096, 4096 {{}}\n"));
    let textures = format!("Texture WALL, 1, 1 {{}}\n{frames}");
    let ranges = repeated(20_000, |n| format!("Texture F{n} Range F19999 Tics 1\n"));
    let animations = ranges + "Texture WALL Range F19999 Tics 1";
    drawn_with_warning(
        tree([("TEXTURES", textures.into()), ("ANIMDEFS", animations.into())]),
        spent,
    );

    let layers = format!("Texture WALL, 64, 64 {{ {} }}", "Patch BIG, 0, 0 ".repeat(50_000));
    drawn_with_warning(tree([("TEXTURES", layers.into()), ("BIG", patch(2048, 1))]), spent);
}

#[test]
fn there_is_a_limit_to_skins_and_warnings() {
    let skins = write_wad([("S_SKIN", ""); 256]);
    Desk::new().with("a.wad", skins).says("check a.wad", 0, "a.wad: S_SKIN is left out");

    let faults = "radius = wide\n".repeat(100_000);
    let desk = Desk::new().with("a.wad", write_wad([("S_SKIN", &faults), ("SOC_A", &faults)]));
    let (_, errors) = desk.run_capped("check a.wad", 0);
    assert!(errors.lines().count() < 1100 && errors.contains("left out"), "{errors:.2000}");
}

#[test]
fn portals_that_show_each_other_come_to_an_end() {
    let mut map = MapBuilder::room(512);
    for x in [-256, 256] {
        map.line_at([x, 0]).special(40, &[]).tag(5);
    }
    let (tag, control) = (map.tag_of(ROOM), map.control().id());
    map.special(control, 6, &[tag, 7, 2, tag]);
    let desk = Desk::new().with("a.wad", map.wad()).with("plain.wad", MapBuilder::room(512).wad());
    desk.run_capped("shot a.wad --size 160x100 -o a.png", 0);
    assert_ne!(desk.picture("a.png"), desk.shot("plain.wad"));
    desk.run("compare a.wad --size 160x100 --min-match 90", 0);
}

#[test]
fn states_and_executors_that_loop_come_to_an_end() {
    let soc = "State S_RING\nDuration = 0\nNext = S_RING\n\nState S_PLAY_STND\nDuration = 1\nNext = S_RING\n";
    let mut map = MapBuilder::room(512);
    let control = map.control().id();
    map.special(control, 300, &[]).tag(7);
    for _ in 0..3 {
        map.special(control, 451, &[7, 7]);
    }
    map.edit(ROOM).set("triggertag", 7);
    let desk =
        Desk::new().with("a.soc", soc).with("plain.wad", room_and("")).with("a.wad", map.wad());
    desk.says(
        "run plain.wad a.soc --tics 10",
        1,
        "S_RING is in a cycle of states with no duration",
    );
    desk.says("run a.wad --tics 10", 1, "MAP01: executors run each other without end, at line 4");
}

#[test]
fn an_object_that_breeds_on_the_spot_comes_to_an_end() {
    let soc = "Object MT_RING\nFlags = MF_SHOOTABLE\n
State S_RING\nDuration = 1\nAction = A_SmokeTrailer\nVar1 = MT_RING\nNext = S_RING\n";
    let desk =
        Desk::new().with("a.wad", room_and("thing { type = 300; x = 64; }")).with("a.soc", soc);
    desk.says("run a.wad a.soc --tics 20", 1, "actions can spawn no more where 512 objects crowd");
}

#[test]
fn a_breeding_crowd_of_explosions_comes_to_an_end() {
    let soc = "State S_RING\nDuration = 1\nAction = A_TNTExplode\nVar1 = MT_RING\nNext = S_RING\n";
    let desk =
        Desk::new().with("a.wad", room_and("thing { type = 300; x = 64; }")).with("a.soc", soc);
    desk.says("run a.wad a.soc --tics 20", 1, "a limit was reached");
}

#[test]
fn a_breeding_crowd_of_fast_specks_is_cut_short() {
    let soc = "Object MT_RING\nRadius = 0\nFlags = 0\n
State S_RING\nDuration = 1\nAction = A_NapalmScatter\nVar1 = MT_RING\nVar2 = -1\nNext = S_RING\n";
    let desk =
        Desk::new().with("a.wad", room_and("thing { type = 300; x = 64; }")).with("a.soc", soc);
    for limit in ["too many spawns find no room", "too many objects move far"] {
        desk.says("run a.wad a.soc --tics 1", 1, limit);
    }
}

#[test]
fn a_crowd_that_searches_the_level_is_cut_short() {
    let soc = "State S_RING\nDuration = 1\nAction = A_FindTarget\nVar1 = MT_RING\nNext = S_RING\n";
    let crowd = "thing { type = 300; x = 64; }".repeat(3000);
    let desk = Desk::new().with("a.wad", room_and(crowd)).with("a.soc", soc);
    desk.says("run a.wad a.soc --tics 20", 1, "too many objects search the level, so S_RING does");
}

#[test]
fn a_falling_pile_of_solid_objects_comes_to_an_end() {
    let pile = "thing { type = 1000; x = 64; height = 60; }".repeat(100_000);
    let desk = Desk::new().with("a.wad", room_and(pile));
    desk.says("run a.wad --tics 5", 1, "too many objects move in a pile");
}

#[test]
fn things_cannot_multiply_objects_without_end() {
    refused("a.wad", room_and("thing { type = 611; arg0 = 2000; }"), "only 1024 of its 2000 items");
    refused("a.wad", room_and("thing { type = 1104; arg0 = 99; arg1 = 99; }"), "first 4096 pieces");
    let maces = "thing { type = 1104; arg0 = 1000; }".repeat(5000);
    Desk::new().with("a.wad", room_and(maces)).says(
        "check a.wad",
        1,
        "the level has 200000 objects",
    );
}

#[test]
fn a_script_that_spawns_without_end_is_stopped_even_if_it_hides_its_errors() {
    for spawn in ["P_SpawnMobj(", "pcall(P_SpawnMobj, "] {
        let script =
            format!("addHook('MobjThinker', function(m) {spawn}0, 0, 99, MT_RING) end, MT_RING)");
        let desk = Desk::new().with("a.wad", room_and("thing { type = 300; x = 64; }"));
        desk.with("a.lua", script).says("run a.wad a.lua --tics 1", 1, "a.lua has been stopped");
    }
}

#[test]
fn no_command_lets_a_mods_control_codes_reach_the_terminal() {
    const CODES: &str = "\x1b[2J\x07\x08\x7f\u{9b}";

    let mut map = MapBuilder::room(64).text().replace("FLOOR", CODES);
    map += &format!("thing {{ type = 9876; x = \"{CODES}\"; }}");
    let script = format!("print('{CODES}', '\\r\\155') CONS_Printf(nil, '{CODES}')");
    let files = tree([
        ("Maps/MAP01.wad", map_wad(map)),
        (&format!("Lua/{CODES}.lua"), format!("addHook('ThinkFrame', do end) {script}").into()),
        ("SOC/a.soc", format!("{CODES}\n\nLevel 1\nLevelName = {CODES}\nAct = {CODES}").into()),
        ("S_SKIN", format!("name = {CODES}").into()),
    ]);
    let desk = Desk::new()
        .with("a.pk3", pk3(&files))
        .with("a.ent", format!("{{ \"classname\" \"light\" \"origin\" \"{CODES}\" }}"));
    for line in [
        "",
        "check",
        "check --json",
        "run --tics 1 --trace-hooks --profile-hooks",
        "run --tics 1 --json",
        "run --tics 1 --skin nobody",
        "shot --size 32x20 -o a.png",
        "compare --size 32x20",
        "bench --size 32x20 --frames 1",
        "bake --lights a.ent",
    ] {
        let output = desk.command(&format!("{line} a.pk3")).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("[2") && !text.contains("panicked"), "{line}: {text}");
        assert!(
            !text.contains(|c: char| c.is_control() && !"\n\t".contains(c)),
            "{line}: {text:?}"
        );
    }
}

#[test]
fn a_mod_cannot_choose_where_a_lightmap_is_written() {
    let files = tree([("../Lightmaps/MAP01.lit2", vec![1]), ("Maps/MAP01.wad", room_and(""))]);
    let desk =
        Desk::new().with_folder("in", &tree([("a.pk3", pk3(&files))])).with("precious", "mine");
    symlink("../precious", desk.0.path().join("in/a.MAP01.lit2")).unwrap();
    symlink("../new", desk.0.path().join("in/b.lights")).unwrap();
    desk.says("bake in/a.pk3", 1, "a.MAP01.lit2: it is a link, and not to a lightmap");
    desk.says("bake in/a.pk3 -o in/b.lit2", 1, "b.lights: it is a link");
    assert_eq!(fs::read(desk.0.path().join("precious")).unwrap(), b"mine");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn a_bake_that_is_killed_while_writing_leaves_the_old_lightmap_and_the_next_tidies_up() {
    let desk = Desk::new().with("a.wad", room_and(""));
    desk.run("bake a.wad -lmscale 16", 0);
    let lightmap = || fs::read(desk.0.path().join("a.lit2")).unwrap();
    let old = lightmap();

    // The system kills a process in the very write that takes a file past its limit.
    let output = desk.limited("ulimit -c 0; ulimit -f 2", "bake a.wad").output().unwrap();
    assert!(output.status.signal().is_some(), "{output:?}");
    assert_eq!(lightmap(), old);

    let count = || fs::read_dir(&desk.0).unwrap().count();
    assert_eq!(count(), 4);
    desk.run("bake a.wad -lmscale 16", 0);
    assert_eq!(count(), 3);
}
