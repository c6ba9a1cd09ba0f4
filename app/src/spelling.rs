//! "Did you mean".

use std::fmt::Display;

/// How alike two words must be, from 0 to 1.
const ALIKE: f64 = 0.8;

/// The meaning of the known word that is most like `word`, or the first of several.
pub fn nearest<T>(word: &str, known: impl IntoIterator<Item = (String, T)>) -> Option<T> {
    let word = word.to_lowercase();
    let likeness = |other: String| {
        let other = other.to_lowercase();
        // One slip spoils too much of a short word's score.
        let least = if strsim::damerau_levenshtein(&word, &other) == 1 { ALIKE } else { 0.0 };
        strsim::jaro_winkler(&word, &other).max(least)
    };
    let rated = known.into_iter().map(|(other, meaning)| (likeness(other), meaning));
    let best = rated.filter(|found| found.0 >= ALIKE).min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, meaning)| meaning)
}

/// The end of an error message.
pub fn suggest(guess: Option<impl Display>) -> String {
    guess.map_or(String::new(), |guess| format!("; did you mean {guess}?"))
}
