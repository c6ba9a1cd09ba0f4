//! Reads `stock/names.txt`. The build script uses it too, to make a constant of each name.

const NAMES: &str = include_str!("stock/names.txt");

/// The stock names of one kind, such as `states`, in the order of their numbers.
pub(super) fn stock_names(kind: &str) -> impl Iterator<Item = String> {
    let heading = format!("[{kind}]");
    let words = NAMES.split_whitespace().skip_while(move |&word| word != heading).skip(1);
    words.take_while(|word| !word.starts_with('[')).flat_map(expand)
}

/// Spells out `RUN1..3`.
fn expand(word: &str) -> Vec<String> {
    let run = word.split_once("..").and_then(|(first, last)| {
        let digits = first.len() - first.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let stem = first[..first.len() - digits].len();
        let zeros = first[stem..first.len() - 1].bytes().take_while(|&b| b == b'0').count();
        let (stem, first) = first.split_at(stem + zeros);
        let numbers = first.parse::<u32>().ok()?..=last.parse().ok()?;
        Some(numbers.map(|number| format!("{stem}{number}")).collect())
    });
    run.unwrap_or_else(|| vec![word.to_owned()])
}

#[test]
fn runs_of_names_keep_their_leading_zeros() {
    assert_eq!(expand("RUN9..11"), ["RUN9", "RUN10", "RUN11"]);
    assert_eq!(expand("FLICKY_01..2"), ["FLICKY_01", "FLICKY_02"]);
    assert_eq!(expand("STG0..1"), ["STG0", "STG1"]);
}
