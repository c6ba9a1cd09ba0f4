//! The settings of a whole game.

use std::ops::RangeInclusive;

use engine_core::tick::TICS_PER_SECOND;

use super::TitlePictures;
use crate::definitions::colours;

const SECOND: u16 = TICS_PER_SECOND as u16;

/// How many tics powers and the like last.
#[derive(Clone, Copy, Debug, Hash)]
#[non_exhaustive]
pub struct Timers {
    /// Invincibility.
    pub invincibility: u16,
    /// Speed shoes.
    pub speed_shoes: u16,
    /// Immunity after a hit, counted from the end of the knock-back.
    pub flashing: u16,
    /// Flight.
    pub flight: u16,
    /// A breath under water.
    pub air: u16,
    /// A breath in space.
    pub space_air: u16,
    /// The jingle of an extra life.
    pub extra_life: u16,
    /// The time in which a NiGHTS link can be extended.
    pub link: u16,
    /// The wait after the last life is lost.
    pub game_over: i32,
    /// The notice that ammunition has been taken.
    pub ammo_removal: u8,
}

impl Timers {
    /// A player who has been hurt collects nothing until its flashing timer is down to this.
    pub(crate) fn recovered(&self) -> u16 {
        self.flashing / 4 * 3
    }
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            invincibility: 20 * SECOND,
            speed_shoes: 20 * SECOND,
            flashing: 3 * SECOND,
            flight: 8 * SECOND,
            air: 30 * SECOND,
            space_air: 11 * SECOND + SECOND / 2,
            extra_life: 4 * SECOND,
            link: 2 * SECOND,
            game_over: (11 * SECOND).into(),
            ammo_removal: 2 * SECOND as u8,
        }
    }
}

/// The `MainCfg` block. Map 0 and cutscene 0 are none.
#[derive(Clone, Debug, Hash)]
#[non_exhaustive]
pub struct MainConfig {
    /// The name that its progress is saved under, in lower case and without `.dat`. It has only
    /// letters, digits, `_`, `-` and `.`, and may be all dots.
    pub game_data: Option<String>,
    /// The name and version to show on the title.
    pub version: Option<String>,
    /// The first map of a new game, if the pack names one. Otherwise it is map 1.
    pub start_map: Option<i16>,
    /// That of a marathon.
    pub marathon_map: i16,
    /// The map behind the title.
    pub title_map: i16,
    /// The map that starts at once, in place of the title.
    pub boot_map: i16,
    /// The tutorial.
    pub tutorial_map: i16,
    /// The special stages of one player.
    pub special_stages: RangeInclusive<i16>,
    /// Those of several.
    pub shared_special_stages: RangeInclusive<i16>,
    /// The cutscene before the title.
    pub intro: u8,
    /// The cutscene in place of the credits.
    pub credits: u8,
    /// The place in the character select at which it opens.
    pub first_character: i16,
    /// The title's pictures.
    pub title: TitlePictures,
    /// Whether the title's music repeats.
    pub loops_title_music: bool,
    /// Whether the evaluation shows the Black Rock.
    pub shows_black_rock: bool,
    /// How many `DEMO_` lumps the title plays.
    pub demos: u8,
    /// The tics before the first, and the further tics without input before each.
    pub demo_waits: [u32; 2],
    /// How long things last.
    pub timers: Timers,
    /// How many lives rings can earn in one life.
    pub most_ring_lives: u8,
    /// Whether an extra life plays a sound, and not a jingle.
    pub has_life_sound: bool,
    /// Whether even a game that is being saved needs continues.
    pub uses_continues: bool,
    /// Whether an emblem that one player finds is everyone's.
    pub shares_emblems: bool,
    /// Whether players' animations keep their pace whatever their speed.
    pub has_fixed_animations: bool,
    /// The skin colours of the red and the blue team.
    pub team_colours: [u16; 2],
    /// Those of their rings.
    pub team_ring_colours: [u16; 2],
}

impl MainConfig {
    /// Whether a map is a special stage.
    #[doc(alias = "G_IsSpecialStage")]
    pub fn is_special_stage(&self, map: i32) -> bool {
        let is_among =
            |map| self.special_stages.contains(&map) || self.shared_special_stages.contains(&map);
        map.try_into().is_ok_and(is_among)
    }
}

impl Default for MainConfig {
    fn default() -> Self {
        Self {
            game_data: None,
            version: None,
            start_map: None,
            marathon_map: 1,
            title_map: 0,
            boot_map: 0,
            tutorial_map: 0,
            special_stages: 50..=57,
            shared_special_stages: 60..=66,
            intro: 0,
            credits: 0,
            first_character: 0,
            title: TitlePictures::default(),
            loops_title_music: false,
            shows_black_rock: true,
            demos: 0,
            demo_waits: [15 * TICS_PER_SECOND, 3 * TICS_PER_SECOND],
            timers: Timers::default(),
            most_ring_lives: 2,
            has_life_sound: false,
            uses_continues: false,
            shares_emblems: false,
            has_fixed_animations: false,
            team_colours: [colours::RED, colours::BLUE],
            team_ring_colours: [colours::SALMON, colours::CORNFLOWER],
        }
    }
}
