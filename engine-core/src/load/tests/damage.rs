//! Maps that are not as they should be.

use proptest::prelude::*;

use super::binary::{lumps, words};
use super::*;
use crate::level::LineFlags;

fn load_text(text: &str) -> Result<Loaded, LoadError> {
    load_lumps("MAP01", &[("TEXTMAP", text.into())])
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
    let error = error_in("namespace = srb2;\nvertex { x = 1; y = 2;\nvertex { x = 3; y = 4; }");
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
fn a_decimal_comma_is_refused() {
    let error = error_in("namespace = srb2;\nvertex { x = 1,5; y = 2; }");
    assert!(error.contains("line 2: `,` is out of place"), "{error}");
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

    map.push(("BEHAVIOR", Vec::new()));
    assert!(load_lumps("MAP01", &map).unwrap_err().to_string().contains("Hexen's format"));
}

#[test]
fn subsectors_that_share_segs_are_refused() {
    let mut map = with_node([0x8000, 0x8001]);
    map[6] = ("SSECTORS", words(&[1, 0, 1, 0]));
    let error = load_lumps("MAP01", &map).unwrap_err().to_string();
    assert!(error.contains("the subsectors hold 2 segs, but there are 1"), "{error}");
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
fn an_index_out_of_range_is_an_error_unless_nothing_uses_it() {
    let text = MapBuilder::room(64).text();
    let error = error_in(&text.replacen("sector = 0", "sector = 9", 1));
    assert!(error.ends_with("TEXTMAP: sidedef 0 names sector 9, but the last is 0"), "{error}");
    assert!(load_text(&(text + "sidedef { sector = 9; }")).is_ok());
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
    assert!(error.contains("NODES: node 0 is reached twice"), "{error}");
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
