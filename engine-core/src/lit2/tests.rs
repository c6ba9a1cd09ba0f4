use proptest::prelude::*;

use super::*;

fn grid(luxels: usize, grey: u8) -> Vec<Luxel> {
    vec![Luxel { rgb: [grey; 3], lux: [128, 128, 255] }; luxels]
}

fn sample() -> Lit2 {
    let mut lit2 = Lit2::default();
    lit2.push([3, 1], 4, &[(5, grid(3, 10)), (0, grid(3, 20))]);
    lit2.push([9, 9], 8, &[]);
    lit2.push([2, 2], 0, &[(32, grid(4, 30))]);
    lit2
}

#[test]
fn grids_start_at_multiples_of_four_and_nothing_pads_the_end() {
    let lit2 = sample();
    let offsets = Vec::from_iter(lit2.surfaces().iter().map(|surface| surface.offset));
    assert_eq!(offsets, [Some(0), None, Some(8)]);
    assert_eq!(Vec::from_iter(lit2.surfaces()[0].slots()), [(5, 0..3), (0, 3..6)]);
    assert_eq!(lit2.to_bytes().len(), 16 + 13 * 3 + 6 * 12);
}

#[test]
fn a_version_1_file_is_only_colours() {
    let bytes = b"QLIT\x01\0\0\0\x01\x02\x03";
    assert_eq!(LitFile::from_bytes(bytes), Ok(LitFile::Lit(vec![[1, 2, 3]])));
    assert_eq!(LitFile::from_bytes(&bytes[..10]), Err(LitError::ColourCut));
    assert_eq!(Lit2::from_bytes(bytes), Err(LitError::NeedsBsp));
}

#[test]
fn the_atlas_shows_every_luxel_once() {
    let atlas = LitFile::Lit2(sample()).atlas().unwrap();
    let count = |colour| atlas.pixels().iter().filter(|&&pixel| pixel == colour).count();
    assert_eq!([[10; 3], [20; 3], [30; 3], [128, 128, 255]].map(count), [3, 3, 4, 10]);
}

#[test]
fn entities_read_alike_whichever_editor_saved_them() {
    let plain = Entity::parse_all(b"{\n\"light\" \"300\"\n}\n").unwrap();
    let untidy = Entity::parse_all(b"\xEF\xBB\xBF{ // hall\r\n\"LIGHT\"\t\"300\"\r\n}").unwrap();
    assert_eq!(plain, untidy);
    assert_eq!(plain[0].1.get("light"), Some("300"));
}

#[test]
fn a_broken_entity_names_its_line() {
    let error = |text: &str| Entity::parse_all(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(error("{}\n{\n\"light\" \"1\"\n"), "line 2: this entity has no closing brace");
    assert_eq!(error("{\n\"light\"\n}"), "line 2: expected a key and a value, each in quotes");
    assert_eq!(error("{\"a\n\" \"1\"}"), "line 1: expected a key and a value, each in quotes");
    assert_eq!(error("\n\"light\" \"1\""), "line 2: expected `{`");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_kept_exactly(
        damage in prop::collection::vec((0..60_usize, any::<u8>()), 0..4),
    ) {
        let mut bytes = sample().to_bytes();
        damage.into_iter().for_each(|(place, byte)| bytes[place] = byte);
        if let Ok(file) = LitFile::from_bytes(&bytes) {
            prop_assert!(file.atlas().is_some());
            prop_assert_eq!(file.to_bytes(), bytes);
        }
    }
}
