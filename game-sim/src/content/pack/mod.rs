//! What makes a set of files a game: its settings, maps, characters, cutscenes and secrets.
//!
//! SOC defines all of it. Things are known by the numbers that SOC gives them, which start at 1.

mod character;
mod config;
mod cutscene;
mod game_type;
mod menu;
mod secrets;

use std::collections::BTreeMap;

use engine_core::level::LevelHeader;

pub use self::character::Character;
pub use self::config::{MainConfig, Timers};
pub use self::cutscene::{Cutscene, Picture, Scene, Song};
pub use self::game_type::GameType;
pub(crate) use self::game_type::{FIRST_ADDED_GAME_TYPE, MAX_GAME_TYPES};
pub use self::menu::{Menu, MenuChange, TitleMode, TitlePictures};
pub use self::secrets::{
    Condition, ConditionSet, Emblem, EmblemKind, ExtraEmblem, Measure, Unlockable, UnlockableKind,
};

/// The parts of a game that are not its rules or its art.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Pack {
    /// The `MainCfg` block.
    pub config: MainConfig,
    /// The maps' headers.
    pub headers: BTreeMap<u16, LevelHeader>,
    /// The slots of the character select, from 0.
    pub characters: BTreeMap<u16, Character>,
    /// The cutscenes.
    pub cutscenes: BTreeMap<u8, Cutscene>,
    /// The `Menu` blocks, by the value of their `MN_` constant.
    pub menus: BTreeMap<u8, Menu>,
    /// The `Wipes` block: the number of a fade mask, or none for no wipe, by keys such as `level_toblack`.
    pub wipes: BTreeMap<String, Option<u8>>,
    /// The emblems of levels.
    pub emblems: BTreeMap<u16, Emblem>,
    /// The emblems that conditions earn.
    pub extra_emblems: BTreeMap<u8, ExtraEmblem>,
    /// What can be unlocked.
    pub unlockables: BTreeMap<u8, Unlockable>,
    /// What earns and unlocks those.
    pub condition_sets: BTreeMap<u8, ConditionSet>,
    /// The game types that mods have added, in the order of their numbers.
    pub game_types: Vec<GameType>,
}

impl Pack {
    /// The cutscene that comes before a map.
    pub fn cutscene_before(&self, map: u16) -> Option<&Cutscene> {
        self.cutscenes.get(&self.headers.get(&map)?.cutscene_before)
    }
}
