//! The settings that a level header gives a map.

use bitflags::bitflags;

use crate::math::Fixed;

bitflags! {
    /// The game modes that a map is for, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct LevelType: u32 {
        /// Single player.
        const SINGLE_PLAYER = 1;
        /// Co-op.
        const COOP = 1 << 1;
        /// Competition.
        const COMPETITION = 1 << 2;
        /// Race.
        const RACE = 1 << 3;
        /// Match.
        const MATCH = 1 << 4;
        /// Tag.
        const TAG = 1 << 5;
        /// Capture the flag.
        const CTF = 1 << 6;
        /// Seen from the side, with movement along x only.
        const TWO_D = 1 << 8;
        /// Mario rules.
        const MARIO = 1 << 9;
        /// NiGHTS flight.
        const NIGHTS = 1 << 10;
        /// The old final boss's rules.
        const OLD_BRAK = 1 << 11;
        /// Christmas.
        const CHRISTMAS = 1 << 12;
    }
}

bitflags! {
    /// A header's switches, with SRB2's values (`LF_`).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct LevelFlags: u16 {
        /// Its script is a file, and not a lump.
        const SCRIPT_IS_FILE = 1;
        /// Speed shoes speed the music up.
        const SPEED_MUSIC = 1 << 1;
        /// A super form has no music of its own.
        const NO_SS_MUSIC = 1 << 2;
        /// It is not loaded again after a death.
        const NO_RELOAD = 1 << 3;
        /// Its title does not end in "Zone".
        const NO_ZONE = 1 << 4;
        /// Reaching it saves the game.
        const SAVE_GAME = 1 << 5;
        /// The NiGHTS countdown is mixed with the music.
        const MIX_NIGHTS_COUNTDOWN = 1 << 6;
        /// Its title card is a warning.
        const WARNING_TITLE = 1 << 7;
        /// It has no title card on the first visit.
        const NO_FIRST_CARD = 1 << 8;
        /// It has none after a death.
        const NO_RESPAWN_CARD = 1 << 9;
        /// It has none in record attack.
        const NO_RECORD_CARD = 1 << 10;
        /// It has none at all.
        const NO_TITLE_CARD = 7 << 8;

        const _ = !0;
    }
}

bitflags! {
    /// How menus list a map, with SRB2's values (`LF2_`).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MenuFlags: u8 {
        /// It is left out of the lists for several players.
        const HIDDEN = 1;
        /// It is left out of the statistics.
        const HIDDEN_IN_STATISTICS = 1 << 1;
        /// Its best time, score and rings count for emblems and conditions.
        const RECORD_ATTACK = 1 << 2;
        /// The player's best NiGHTS mares on the level are kept as records.
        const NIGHTS_ATTACK = 1 << 3;
        /// It is listed before it has been visited.
        const NO_VISIT_NEEDED = 1 << 4;
        /// Its picture takes a whole row.
        const WIDE_ICON = 1 << 5;

        const _ = !0;
    }
}

/// What falls from the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Weather {
    /// Nothing.
    #[default]
    Clear,
    /// Rain, thunder and lightning.
    Storm,
    /// Snow.
    Snow,
    /// Rain.
    Rain,
    /// Thunder and lightning without rain.
    DryStorm,
    /// Rain and thunder without lightning.
    StormWithoutLightning,
}

impl Weather {
    /// The weather that headers and specials know by `number`.
    pub fn from_number(number: i32) -> Self {
        match number {
            1 => Self::Storm,
            2 => Self::Snow,
            3 => Self::Rain,
            5 => Self::DryStorm,
            6 => Self::StormWithoutLightning,
            _ => Self::Clear,
        }
    }

    /// SRB2's number for it.
    pub fn number(self) -> i32 {
        (0..=6).find(|&number| Self::from_number(number) == self).unwrap_or_default()
    }
}

/// The music that a header names. Times are in milliseconds, and an empty name is none.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct LevelMusic {
    /// The level's own, if it is not named after the map.
    pub name: Option<String>,
    /// Which of that file's tracks, from 0.
    pub track: u16,
    /// Where it starts.
    pub position: u32,
    /// What plays with the results.
    pub results: String,
    /// If not 0, the results have no music, and the level's fades out over this time.
    pub results_fade_out: u32,
    /// What plays once the boss is beaten.
    pub after_boss: String,
    /// The track of the music that plays after the boss.
    pub after_boss_track: u16,
    /// Where it starts.
    pub after_boss_position: u32,
    /// How long it takes to fade in.
    pub after_boss_fade_in: u32,
    /// Whether the music starts again after a death, if that is not left to the player.
    pub restarts: Option<bool>,
}

/// A map's settings. A map without a header has the defaults.
#[derive(Clone, Debug, Hash)]
#[doc(alias = "mapheader_t")]
#[non_exhaustive]
pub struct LevelHeader {
    /// The title.
    pub title: String,
    /// The act number; 0 is none.
    pub act: u8,
    /// The game modes that it is for.
    pub kind: LevelType,
    /// The header's yes-or-no keys.
    pub flags: LevelFlags,
    /// The sky is the texture `SKY` followed by this.
    pub sky_number: u16,
    /// How the skybox follows the eye on x, y and z: positive divides and negative multiplies.
    pub skybox_scale: [i16; 3],
    /// The number of the `PAL` and `CLM` lumps that replace the palette and colormap.
    pub palette: Option<u16>,
    /// Speed gained per tic of falling.
    pub gravity: Fixed,
    /// The weather.
    pub weather: Weather,
    /// The number of the map that follows, if it is not simply the next.
    pub next_map: Option<u16>,
    /// The same in a marathon; 0 is no other.
    pub marathon_next: u16,
    /// The number that the weather was given.
    pub weather_number: u8,
    /// The music.
    pub songs: LevelMusic,
    /// The line under the title.
    pub subtitle: String,
    /// Further words by which a search finds it.
    pub keywords: String,
    /// The title card's zigzag, zigzag text and act diamond, where they are not the usual ones.
    pub title_card: [String; 3],
    /// The picture behind the results.
    pub results_picture: Option<String>,
    /// The number of the cutscene that comes before it; 0 is none.
    pub cutscene_before: u8,
    /// That of the cutscene after it.
    pub cutscene_after: u8,
    /// The heading that a level select lists it under.
    pub select_heading: String,
    /// One bit for each level select that lists it.
    pub level_selects: u8,
    /// How menus list it.
    pub menu_flags: MenuFlags,
    /// The number of the unlockable that opens it; 0 is none.
    pub unlockable: u8,
    /// The skin that every player wears, unless this is empty.
    pub forced_skin: String,
    /// The rings that players start with.
    pub starting_rings: u16,
    /// The seconds that players have; 0 is no limit.
    pub time_limit: i16,
    /// The laps of a race.
    pub laps: u8,
    /// Which bonuses the results give: from -1, none, normal, boss, ERZ3, NiGHTS or NiGHTS link.
    pub bonus_type: i8,
    /// The most lives that those can earn, unless this is negative.
    pub most_bonus_lives: i8,
    /// The seconds of a special stage on foot.
    pub stage_seconds: i32,
    /// The spheres that win it.
    pub stage_spheres: i32,
    /// The seconds of each NiGHTS mare; 0 leaves that to the drone.
    pub mare_seconds: [i32; 8],
    /// For each mare, the scores that earn the grades from E to S.
    pub grades: Vec<[u32; 6]>,
    /// The list of animals that enemies release, in upper case.
    pub animals: Option<String>,
    /// The lump of SOC that is read each time that it loads.
    pub soc: Option<String>,
    /// The lump of console commands that is run then.
    pub console_script: Option<String>,
    /// The `Lua.` keys, without that prefix, and their values.
    pub script_options: Vec<(String, String)>,
    /// Every key, in lower case, with its value as it was written.
    pub other_settings: Vec<(String, String)>,
}

impl LevelHeader {
    /// The last value of a key, as it was written.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.other_settings.iter().rfind(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// The name of the music, given that of the map.
    pub fn music(&self, map: &str) -> String {
        self.songs.name.clone().unwrap_or_else(|| format!("{map}M"))
    }
}

impl Default for LevelHeader {
    fn default() -> Self {
        Self {
            title: String::new(),
            act: 0,
            kind: LevelType::empty(),
            flags: LevelFlags::empty(),
            sky_number: 1,
            skybox_scale: [16; 3],
            palette: None,
            gravity: Fixed::HALF,
            weather: Weather::Clear,
            next_map: None,
            marathon_next: 0,
            weather_number: 0,
            songs: LevelMusic::default(),
            subtitle: String::new(),
            keywords: String::new(),
            title_card: Default::default(),
            results_picture: None,
            cutscene_before: 0,
            cutscene_after: 0,
            select_heading: String::new(),
            level_selects: 0,
            menu_flags: MenuFlags::empty(),
            unlockable: 0,
            forced_skin: String::new(),
            starting_rings: 0,
            time_limit: 0,
            laps: 4,
            bonus_type: 0,
            most_bonus_lives: -1,
            stage_seconds: 90,
            stage_spheres: 1,
            mare_seconds: [0; 8],
            grades: Vec::new(),
            animals: None,
            soc: None,
            console_script: None,
            script_options: Vec::new(),
            other_settings: Vec::new(),
        }
    }
}
