//! What a player keeps from one game to the next. The app stores it, and gives it back.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::pack::Measure;

/// The ways in which a map has been visited, as bits.
pub struct Visit;

impl Visit {
    /// It has been started.
    pub const ENTERED: u8 = 1;
    /// It has been finished.
    pub const BEATEN: u8 = 1 << 1;
    /// It has been finished with every emerald.
    pub const ALL_EMERALDS: u8 = 1 << 2;
    /// It has been finished in ultimate mode.
    pub const ULTIMATE: u8 = 1 << 3;
    /// It has been finished with every ring.
    pub const PERFECT: u8 = 1 << 4;
}

/// The best that has been done in a map or a mare, each in whichever run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The shortest time.
    pub tics: u32,
    /// The most points.
    pub score: u32,
    /// The most rings.
    pub rings: u32,
    /// The best NiGHTS grade, from 0 for F to 6 for S.
    pub grade: u8,
}

impl Record {
    fn improve(&mut self, run: Self) {
        self.tics = [self.tics, run.tics].into_iter().filter(|&tics| tics > 0).min().unwrap_or(0);
        self.score = self.score.max(run.score);
        self.rings = self.rings.max(run.rings);
        self.grade = self.grade.max(run.grade);
    }

    pub(crate) fn get(&self, measure: Measure) -> u32 {
        match measure {
            Measure::Time if self.tics == 0 => u32::MAX,
            Measure::Time => self.tics,
            Measure::Score => self.score,
            Measure::Rings => self.rings,
            Measure::Grade => self.grade.into(),
        }
    }
}

/// What has been done in one map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct MapProgress {
    /// Its [`Visit`] bits.
    pub visits: u8,
    /// Its record, once it has been finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
    /// In a NiGHTS map, the record of all its mares together, and then of each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mares: Vec<Record>,
}

impl MapProgress {
    pub(crate) fn merge(&mut self, other: &Self) {
        self.visits |= other.visits;
        other.record.into_iter().for_each(|run| self.record.get_or_insert_default().improve(run));
        self.mares.resize(self.mares.len().max(other.mares.len()), Record::default());
        self.mares.iter_mut().zip(&other.mares).for_each(|(best, &run)| best.improve(run));
    }
}

/// All that has been earned in a pack. The numbers are those of its SOC.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[doc(alias = "gamedata_t")]
pub struct Progress {
    /// The tics spent in levels.
    pub play_tics: u32,
    /// How often the game has been finished.
    pub times_beaten: u32,
    /// How often with every emerald.
    pub times_beaten_with_emeralds: u32,
    /// The maps that have been visited.
    pub maps: BTreeMap<u16, MapProgress>,
    /// The levels' emblems.
    pub emblems: BTreeSet<u16>,
    /// The extra emblems.
    pub extra_emblems: BTreeSet<u8>,
    /// The condition sets that have been met.
    pub conditions_met: BTreeSet<u8>,
    /// The unlockables.
    pub unlocked: BTreeSet<u8>,
}

impl Progress {
    /// Takes in all that another has earned. Of each count, the greater stays.
    pub fn merge(&mut self, other: &Self) {
        self.play_tics = self.play_tics.max(other.play_tics);
        self.times_beaten = self.times_beaten.max(other.times_beaten);
        self.times_beaten_with_emeralds =
            self.times_beaten_with_emeralds.max(other.times_beaten_with_emeralds);
        other.maps.iter().for_each(|(&map, done)| self.maps.entry(map).or_default().merge(done));
        self.emblems.extend(&other.emblems);
        self.extra_emblems.extend(&other.extra_emblems);
        self.conditions_met.extend(&other.conditions_met);
        self.unlocked.extend(&other.unlocked);
    }

    /// Whether a map has been visited in all the ways that these [`Visit`] bits name.
    pub fn has_visited(&self, map: u16, ways: u8) -> bool {
        self.maps.get(&map).is_some_and(|map| map.visits & ways == ways)
    }
}

/// Something that has just been earned, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Award {
    /// A level's emblem.
    Emblem(u16),
    /// An extra emblem.
    ExtraEmblem(u8),
    /// An unlockable.
    Unlockable(u8),
}

/// A game that can be taken up again at the start of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGame {
    /// The number of that map.
    pub map: u16,
    /// The name of the player's skin.
    pub skin: String,
    /// That of its sidekick's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
    /// Its lives. With none, it gets those of a continue.
    pub lives: i32,
    /// The player's score.
    pub score: u32,
    /// The continues that the player has left.
    pub continues: i8,
    /// How often it has lost its last life. Each time, it goes on with more.
    pub game_overs: u8,
    /// One bit for each emerald.
    pub emeralds: u8,
    /// Whether the game has been finished.
    pub is_complete: bool,
    /// What a script has stored in `luabanks`.
    pub banks: [i32; 16],
}
