//! Emblems that are hidden in levels.

/// The kinds of emblem, in the order of their numbers. Only the first two are objects in a level.
pub(crate) const EMBLEM_KINDS: [&str; 8] =
    ["GLOBAL", "SKIN", "MAP", "SCORE", "TIME", "RINGS", "NGRADE", "NTIME"];

/// What a SOC says about one emblem.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Emblem {
    /// Its place in [`EMBLEM_KINDS`].
    pub kind: usize,
    pub map: u16,
    /// The tag of the thing that places it.
    pub tag: i32,
    /// Which of the 26 pictures it shows.
    pub picture: u8,
    /// 0 is the usual blue.
    pub colour: u16,
    /// The `GE_` options of a global one, or the name or number of the skin that can take it.
    pub detail: String,
}

impl Emblem {
    pub fn is_global(&self) -> bool {
        self.kind == 0
    }

    pub fn is_for_one_skin(&self) -> bool {
        self.kind == 1
    }
}
