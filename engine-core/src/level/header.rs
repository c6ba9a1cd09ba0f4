//! The settings that a level header gives a map.

use bitflags::bitflags;

use crate::math::Fixed;

bitflags! {
    /// The game modes that a map is for, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
        /// It has no title card: on the first visit, after a death or in record attack.
        const NO_TITLE_CARD = 7 << 8;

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

/// A map's settings. A map without a header has the defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelHeader {
    /// The title.
    pub title: String,
    /// The act number; 0 is none.
    pub act: u8,
    /// The game modes that it is for.
    pub kind: LevelType,
    /// Its switches.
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
    /// Every other key, in lower case, with its value.
    pub other_settings: Vec<(String, String)>,
}

impl LevelHeader {
    /// The last value of one of the other keys.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.other_settings.iter().rfind(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// The name of the music, given that of the map.
    pub fn music(&self, map: &str) -> String {
        self.setting("music").map_or_else(|| format!("{map}M"), str::to_ascii_uppercase)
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
            other_settings: Vec::new(),
        }
    }
}
