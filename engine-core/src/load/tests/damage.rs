//! Maps that are not as they should be.

use proptest::prelude::*;

use super::binary::{lumps, words};
use super::*;
use crate::level::LineFlags;
use crate::math::Fixed;

fn load_text(text: &str) -> Result<Loaded, LoadError> {
    load_lumps("MAP01", &[("TEXTMAP", text.into())])
}

fn warnings_of(text: &str) -> Vec<String> {
    load_text(text).unwrap().warnings
}

fn error_in(text: &str) -> String {
    load_text(text).unwrap_err().to_string()
}

/// The binary test map with one node, whose children are these.
fn with_node(children: [i32; 2]) -> Vec<(&'static str, Vec<u8>)> {
    let mut map = lumps(0, LineFlags::empty(), "-");
    map.push(("SEGS", words(&[0, 1, 0, 0, 0, 0])));
    map.push(("SSECTORS", words(&[1, 0])));
    map.push(("NODES", words(&[&[0, 0, 0, 1], &[0; 8][..], &children].concat())));
    map
}

#[test]
fn an_error_in_the_text_names_its_file_map_and_line() {
    let error = error_in("namespace = \"srb2\";\n\nvertex { x = 1; }");
    assert!(error.starts_with("test.wad") && error.contains("MAP01"), "{error}");
    assert!(error.ends_with("TEXTMAP, line 3: this vertex has no `y`"), "{error}");
}

#[test]
fn a_missing_brace_is_blamed_on_the_block_that_lacks_it() {
    let error = error_in("namespace = srb2;\nvertex { x = 1; y = 2;\n\n");
    assert!(error.ends_with("line 2: this vertex has no closing brace"), "{error}");
}

#[test]
fn a_value_of_the_wrong_kind_is_not_misread_in_silence() {
    let mut map = MapBuilder::room(64);
    map.edit(ROOM).set("lightlevel", "dim");
    let warnings = load_text(&map.text()).unwrap().warnings;
    assert!(warnings[0].ends_with("lightlevel cannot be \"dim\""), "{warnings:?}");
}

#[test]
fn a_number_that_cannot_be_held_or_is_only_partly_read_gives_a_warning() {
    for (key, value) in [("heightceiling", "40000"), ("gravity", "1e6"), ("lightcolor", "0xFF")] {
        let mut map = MapBuilder::room(64);
        map.edit(ROOM).set(key, value);
        let warnings = load_text(&map.text()).unwrap().warnings;
        assert!(warnings[0].ends_with(&format!("{key} cannot be {value:?}")), "{warnings:?}");
    }
}

#[test]
fn a_fraction_with_a_suffix_keeps_its_number() {
    for (value, gravity) in [("0.5f", 0.5), ("25e-2x", 0.25), ("low", 0.0), ("1e999f", 0.0)] {
        let mut map = MapBuilder::room(64);
        map.edit(ROOM).set("gravity", value);
        let Loaded { level, warnings } = load_text(&map.text()).unwrap();
        assert_eq!((level.sectors[ROOM].gravity, warnings.len()), (Fixed::from_f64(gravity), 1));
    }
}

#[test]
fn text_that_srb2_reads_past_gives_a_warning_and_loses_no_block() {
    for (first, warning) in [
        ("thing { x = 7,5; type = 300; }", "a fraction follows a point"),
        ("thing { x = 7; type = 300;", "this thing has no closing brace"),
        ("thing { x = 7; type = 300; flip; }", "flip has no value"),
        ("stray } word thing { x = 7; type = 300; }", "`}` is out of place"),
    ] {
        let text = MapBuilder::room(64).text() + first + "\nthing { x = 9; type = 300; }";
        let Loaded { level, warnings } = load_text(&text).unwrap();
        let places = level.things.iter().skip(1).map(|thing| thing.position.x.to_int());
        assert_eq!(Vec::from_iter(places), [7, 9], "{first}");
        assert!(matches!(&warnings[..], [only] if only.ends_with(warning)), "{warnings:?}");
    }
}

#[test]
fn lines_of_no_length_load_with_one_warning_between_them() {
    let line = "linedef { v1 = 0; v2 = 0; sidefront = 0; }";
    let Loaded { level, warnings } =
        load_text(&(MapBuilder::room(64).text() + &line.repeat(3))).unwrap();
    assert_eq!((level.lines.len(), level.segs.len()), (7, 4));
    assert_eq!(warnings, ["linedef 4 has no length (3 times; also 5, 6)"]);
}

#[test]
fn capitals_are_read_with_a_warning_that_srb2_skips_them() {
    let text = MapBuilder::room(64).text().replace("thing", "Thing").replace("type", "TYPE");
    let Loaded { level, warnings } = load_text(&text).unwrap();
    assert_eq!(level.things[MapBuilder::START].kind, 1);
    assert!(warnings[1].ends_with("SRB2 needs TYPE in lower case"), "{warnings:?}");
}

#[test]
fn binary_records_of_the_wrong_size_are_not_misread_in_silence() {
    let mut map = lumps(0, LineFlags::empty(), "-");
    map[0].1.pop();
    let warnings = load_lumps("MAP01", &map).unwrap().warnings;
    assert_eq!(warnings, ["THINGS ends in the middle of a record"]);

    let mut map = lumps(0, LineFlags::empty(), "-");
    map.push(("BEHAVIOR", Vec::new()));
    assert_eq!(load_lumps("MAP01", &map).unwrap().warnings, [""; 0]);

    // Seven of Hexen's lines are as long as eight of Doom's.
    for count in [3, 7] {
        let lines = words(&[0, 1, 1, 0, 0, 0, 0, -1]).repeat(count);
        let hexen = [&[("THINGS", vec![0; 20]), ("LINEDEFS", lines)][..], &map].concat();
        assert!(load_lumps("MAP01", &hexen).unwrap_err().to_string().contains("Hexen's format"));
    }
}

#[test]
fn nodes_that_srb2_gets_by_with_are_built_again() {
    let node = |children: [i32; 2]| words(&[&[0, 0, 0, 1], &[0; 8][..], &children].concat());
    let leaves = [0x8000; 2];
    let chain = (0..1000).flat_map(|below| node([below, 0x8000]));
    for (lump, content, oddity) in [
        ("SSECTORS", words(&[1, 0, 1, 0]), "the subsectors hold 2 segs, but there are 1"),
        ("SSECTORS", words(&[0, 0]), "subsector 0 has no seg"),
        ("NODES", [node(leaves), node([0, 0])].concat(), "node 0 is reached twice"),
        ("NODES", [node([9, 9]), node(leaves)].concat(), "node 0 names node 9"),
        ("NODES", node(leaves).into_iter().chain(chain).collect(), "more than 1000 nodes deep"),
    ] {
        let map = [vec![(lump, content)], with_node(leaves)].concat();
        let Loaded { level, warnings } = load_lumps("MAP01", &map).unwrap();
        assert!(
            warnings[0].contains(oddity) && warnings[0].ends_with("were built"),
            "{warnings:?}"
        );
        assert!(level.segs.len() >= level.lines.len());
    }
}

#[test]
fn nodes_or_subsectors_that_are_lost_are_built_again() {
    let mut map = with_node([0x8000, 0x8001]);
    map.insert(0, ("SEGS", words(&[0, 1, 0, 0, 0, 0, 3, 4, 0, 3, 0, 0])));
    map.insert(0, ("SSECTORS", words(&[1, 0, 1, 1])));
    assert_eq!(load_lumps("MAP01", &map).unwrap().warnings, [""; 0]);

    for (lump, length, oddity) in [
        ("NODES", 0, "there are 0 nodes for 2 subsectors"),
        ("NODES", 27, "there are 0 nodes for 2 subsectors"),
        ("SSECTORS", 0, "there are 1 nodes for 0 subsectors"),
    ] {
        let mut map = map.clone();
        map.iter_mut().find(|(name, _)| *name == lump).unwrap().1.truncate(length);
        let Loaded { level, warnings } = load_lumps("MAP01", &map).unwrap();
        assert_eq!(warnings, [format!("NODES: {oddity}; new nodes were built")]);
        assert_eq!([at(32, 32), at(544, -1)].map(|point| level.sector_at(point).0), [0, 1]);
    }
}

#[test]
fn a_portal_to_nowhere_gives_a_warning() {
    let mut map = MapBuilder::room(64);
    let tag = map.tag_of(ROOM);
    map.special(ROOM, 6, &[tag, 7, 0, 99]);
    let warnings = load_text(&map.text()).unwrap().warnings;
    assert_eq!(warnings, ["linedef 0 makes no portal: check its type and its tags"]);
}

#[test]
fn an_index_out_of_range_gets_srb2s_repair_and_a_warning_unless_nothing_uses_it() {
    let text = MapBuilder::room(64).text();
    let sides = "sidedef { sector = 9; } linedef { v1 = 1; v2 = 3; sidefront = 4; }";
    let line = "linedef { v1 = -2; v2 = 2; sidefront = 77; sideback = 88; twosided = true; }";
    let Loaded { level, warnings } = load_text(&format!("{text} {sides} {line}")).unwrap();

    let line = level.lines.iter().last().unwrap();
    assert_eq!(
        (line.start.0, line.front.0, line.back, line.flags),
        (0, 0, None, LineFlags::empty())
    );
    assert_eq!(level.sides.iter().last().unwrap().sector, ROOM);
    assert_eq!(warnings[0], "sidedef 4 names sector 9, but the last is 0");
    assert_eq!(warnings[1], "linedef 5 names vertex -2, but the last is 3");
    assert_eq!(warnings[2], "linedef 5 names sidedef 77, but the last is 4 (2 times; also 5)");
    assert_eq!(warnings_of(&(text + "sidedef { sector = 9; }")), [""; 0]);
}

#[test]
fn a_sector_may_have_any_number_of_tags() {
    let tags = String::from_iter((1..=5000).chain(1..=5000).map(|tag| format!("{tag} ")));
    let text = MapBuilder::room(64).text() + &format!("sector {{ moreids = \"{tags}\"; }}");
    let Loaded { level, warnings } = load_text(&text).unwrap();
    assert_eq!((level.tagged_sectors(5000).count(), warnings.len()), (1, 0));
    assert_eq!(level.sectors.iter().last().unwrap().tags.iter().count(), 5001);
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let text = format!("\u{FEFF}{}", MapBuilder::room(64).text().replace('\n', "\r\n"));
    let Loaded { level, warnings } = load_text(&text).unwrap();
    assert_eq!((level.lines.len(), warnings.len()), (4, 0));
}

#[test]
fn nodes_that_loop_are_refused() {
    assert!(load_lumps("MAP01", &with_node([0x8000, 0x8000])).is_ok());
    let error = load_lumps("MAP01", &with_node([0x8000, 0])).unwrap_err().to_string();
    assert!(error.contains("NODES: node 0 is inside itself"), "{error}");
}

/// Loading may fail, but a level that does come out can be walked.
fn survives(loaded: Result<Loaded, LoadError>) {
    if let Ok(Loaded { level, .. }) = loaded {
        level.floor_at(level.sector_at(at(10, 10)), at(10, 10));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_damage_to_a_binary_map_panics(
        special in 0..950,
        flags: u16,
        has_nodes: bool,
        damage in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, u8)>(), 0..6),
    ) {
        let mut map = lumps(special, LineFlags::from_bits_retain(flags), "#1A");
        if has_nodes {
            map.extend(with_node([0x8000; 2]).split_off(5));
        }
        for (lump, byte, value) in damage {
            *byte.get_mut(&mut lump.get_mut(&mut map).1) = value;
        }
        survives(load_lumps("MAP01", &map));
    }

    #[test]
    fn no_arguments_to_a_special_panic(
        special in prop_oneof![0..80, 100..260, 400..800],
        args in prop::array::uniform6(prop_oneof![-2..8, any::<i32>()]),
    ) {
        let mut map = MapBuilder::room(512);
        map.rectangle([0, 0], [64, 64]).floor(8).tag(1);
        map.line_at([0, 32]).special(special, &args).tag(1);
        survives(load_text(&map.text()));
    }
}
