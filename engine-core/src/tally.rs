//! Warnings, with the repeats of each counted instead of listed.

use std::collections::HashMap;
use std::fmt::{Display, Write};

/// How many of a warning's further places are named.
const MAX_PLACES: usize = 3;

/// Groups of warnings, in the order of their first.
#[derive(Debug)]
pub struct Tally {
    groups: Vec<Group>,
    by_key: HashMap<String, usize>,
    limit: usize,
    left_out: usize,
}

#[derive(Debug)]
struct Group {
    first: String,
    count: usize,
    other_places: Vec<String>,
}

impl Tally {
    /// Warnings that would start a group beyond `limit` are only counted.
    pub fn new(limit: usize) -> Self {
        Self { groups: Vec::new(), by_key: HashMap::new(), limit, left_out: 0 }
    }

    /// Adds a warning that has no place, and says whether it starts a group.
    pub fn add(&mut self, warning: &str) -> bool {
        self.add_at(warning, "", warning)
    }

    /// Adds a warning to the group called `key`, and says whether it is the first there. Of a
    /// repeat only the `place` is kept.
    pub fn add_at(&mut self, key: &str, place: &str, warning: impl Display) -> bool {
        if let Some(&index) = self.by_key.get(key) {
            let group = &mut self.groups[index];
            group.count += 1;
            if !place.is_empty() && group.other_places.len() < MAX_PLACES {
                group.other_places.push(place.to_owned());
            }
            return false;
        }
        if self.groups.len() == self.limit {
            self.left_out += 1;
            return false;
        }
        self.by_key.insert(key.to_owned(), self.groups.len());
        self.groups.push(Group { first: warning.to_string(), count: 1, other_places: Vec::new() });
        true
    }

    /// One line for each group. The tally starts again.
    pub fn take(&mut self) -> Vec<String> {
        let Self { groups, left_out, .. } = std::mem::replace(self, Self::new(self.limit));
        let rest = (left_out > 0).then(|| format!("{left_out} more warnings are left out"));
        groups.into_iter().map(Group::into_line).chain(rest).collect()
    }
}

impl Group {
    fn into_line(self) -> String {
        let Self { first: mut line, count, other_places } = self;
        let places = other_places.join(", ");
        let _ = match (count, other_places.len()) {
            (1, _) => Ok(()),
            (_, 0) => write!(line, " ({count} times)"),
            (_, named) if named + 1 == count => write!(line, " ({count} times; also {places})"),
            _ => write!(line, " ({count} times; also {places} and more)"),
        };
        line
    }
}

#[test]
fn repeats_are_counted_and_do_not_use_up_the_limit() {
    let mut tally = Tally::new(3);
    for line in 1..=9 {
        tally.add_at("short", &line.to_string(), format_args!("line {line} is short"));
    }
    let are_new = ["odd", "odd", "rare", "late", "later"].map(|warning| tally.add(warning));

    assert_eq!(are_new, [true, false, true, false, false]);
    let short = "line 1 is short (9 times; also 2, 3, 4 and more)";
    assert_eq!(tally.take(), [short, "odd (2 times)", "rare", "2 more warnings are left out"]);
    assert_eq!(tally.take(), [""; 0]);
}
