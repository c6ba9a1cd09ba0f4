//! Emblems, unlockables, and the conditions that earn them.

use strum::{EnumString, FromRepr};

/// How an emblem is earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, FromRepr)]
#[strum(serialize_all = "UPPERCASE")]
#[non_exhaustive]
#[repr(u8)]
pub enum EmblemKind {
    /// It is found in the level. Its value has `GE_` options.
    #[default]
    Global,
    /// Likewise, by one skin.
    Skin,
    /// The level is finished, in the ways that the `ME_` bits of its value name.
    Map,
    /// The level's best score reaches its value.
    Score,
    /// The best time does, in tics.
    Time,
    /// The most rings do.
    Rings,
    /// The best grade over all mares does.
    #[strum(serialize = "NGRADE")]
    NightsGrade,
    /// The best time over all mares does.
    #[strum(serialize = "NTIME")]
    NightsTime,
}

/// An emblem that belongs to a level.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Emblem {
    /// How it is earned.
    pub kind: EmblemKind,
    /// The number of its map.
    pub map: u16,
    /// The tag of the thing that places it.
    pub tag: i16,
    /// Its picture, as a letter from `A` to `Z`: `GOTITA` is the small one, and `EMBMA0` the large.
    pub picture: char,
    /// The skin colour that the emblem is drawn in.
    pub colour: u16,
    /// What its kind needs.
    pub value: i32,
    /// The same as it was written, which may be a skin's name.
    pub written: String,
    /// A clue to where it is.
    pub hint: String,
}

impl Emblem {
    /// Whether it is an object in its level.
    pub fn is_placed(&self) -> bool {
        matches!(self.kind, EmblemKind::Global | EmblemKind::Skin)
    }
}

/// An emblem that a set of conditions earns.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct ExtraEmblem {
    /// The name that players see.
    pub name: String,
    /// What must be done.
    pub objective: String,
    /// The condition set that earns it; 0 is none.
    pub conditions: u8,
    /// The one without which it is not listed; 0 is none.
    pub shown_by: u8,
    /// Its picture, as an [`Emblem`]'s.
    pub picture: char,
    /// The skin colour that the emblem is drawn in.
    pub colour: u16,
}

/// What an unlockable gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, FromRepr)]
#[strum(serialize_all = "UPPERCASE")]
#[non_exhaustive]
#[repr(i16)]
pub enum UnlockableKind {
    /// Nothing but what maps and executors make of it.
    None = -6,
    /// A radar for emblems.
    ItemFinder,
    /// Emblems' hints.
    EmblemHints,
    /// A menu of cheats.
    Pandora,
    /// Record attack.
    RecordAttack,
    /// NiGHTS mode.
    NightsMode,
    /// A heading in the list of extras.
    #[default]
    Header,
    /// A level select, of the maps that have a bit of its value.
    LevelSelect,
    /// A way straight to the map that is its value.
    Warp,
    /// The sound test.
    SoundTest,
    /// The credits.
    Credits,
    /// A skin.
    Skin,
}

/// Something that a set of conditions opens.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Unlockable {
    /// The name that players see.
    pub name: String,
    /// What must be done, if the pack words that itself.
    pub objective: Option<String>,
    /// What it gives.
    pub kind: UnlockableKind,
    /// What its kind needs.
    pub value: i16,
    /// The same as it was written, which may be a skin's name.
    pub written: String,
    /// The condition set that opens it; 0 is none.
    pub conditions: u8,
    /// The one without which it is not listed; 0 is none.
    pub shown_by: u8,
    /// How far down the list of extras it is.
    pub height: u16,
    /// Whether it opens without a notice.
    pub is_quiet: bool,
    /// Whether the checklist leaves it out.
    pub is_unlisted: bool,
}

/// What a record measures. A time must be at most its goal, and the others at least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Points.
    Score,
    /// Tics.
    Time,
    /// Rings.
    Rings,
    /// A NiGHTS grade, from 0 for F to 6 for S.
    Grade,
}

/// Something that the player may have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// Played for so many tics.
    PlayTime(u32),
    /// Finished the game so many times.
    GameClear(u32),
    /// Likewise, with every emerald.
    AllEmeralds(u32),
    /// Likewise, in ultimate mode.
    UltimateClear(u32),
    /// Passed a goal with the sum of every map's record.
    Overall(Measure, i32),
    /// Visited a map in the ways that these [`Visit`](crate::Visit) bits name.
    Map(u16, u8),
    /// Reached a goal with a map's record.
    Record(u16, Measure, i32),
    /// Likewise in a NiGHTS map, with one mare, from 1, or with 0 for all.
    Mare(u16, u8, Measure, i32),
    /// Set off the executor with this trigger number.
    Trigger(u8),
    /// Earned so many emblems.
    TotalEmblems(i32),
    /// Earned this emblem.
    Emblem(u16),
    /// Earned this extra emblem.
    ExtraEmblem(u8),
    /// Met this condition set.
    Set(u8),
}

/// Ways to earn something. It is met when all the conditions of any one way are.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct ConditionSet {
    /// The ways, by their numbers.
    pub ways: std::collections::BTreeMap<u8, Vec<Condition>>,
}
