//! What music should be playing. The app plays it, and nothing here depends on that.

use std::hash::Hash;

use engine_core::math::Fixed;
use engine_core::tick::{MusicRequest, TICS_PER_SECOND};
use strum::FromRepr;

/// The music that the game has asked for. [`Event::MusicChanged`](crate::Event::MusicChanged) tells of a change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Music {
    /// The lump's name without its `O_` or `D_`; empty for silence.
    pub name: String,
    /// Which song of a tracker module, from 0.
    pub track: u16,
    /// Whether it starts again when it ends.
    pub loops: bool,
    /// The millisecond that it goes back to, if a script has overruled its own loop point.
    pub loop_point: Option<u32>,
    /// Whether it is paused.
    pub is_paused: bool,
    /// Its volume, in percent. A fade changes it in each tic.
    pub volume: u8,
    /// How fast it plays. Only a tracker module's speed can change.
    pub speed: Fixed,
    /// How far it has played, in tics.
    pub tics: u32,
    /// How often the music has started or been moved. Play it from its position when this changes.
    pub starts: u32,
    /// What `tics` leaves over of a position that was set in milliseconds.
    pub(crate) spare_milliseconds: u32,
    pub(crate) fade: Option<Fade>,
}

impl Default for Music {
    fn default() -> Self {
        Self {
            name: String::new(),
            track: 0,
            loops: false,
            loop_point: None,
            is_paused: false,
            volume: Self::FULL_VOLUME,
            speed: Fixed::ONE,
            tics: 0,
            starts: 0,
            spare_milliseconds: 0,
            fade: None,
        }
    }
}

impl Music {
    pub(crate) const FULL_VOLUME: u8 = 100;

    /// How far it has played, with every time round its loop.
    pub fn milliseconds(&self) -> u32 {
        milliseconds_in(self.tics).saturating_add(self.spare_milliseconds)
    }

    pub(crate) fn move_to(&mut self, milliseconds: u32) {
        self.tics = (u64::from(milliseconds) * u64::from(TICS_PER_SECOND) / 1000) as u32;
        self.spare_milliseconds = milliseconds - milliseconds_in(self.tics);
        self.starts = self.starts.wrapping_add(1);
    }
}

pub(crate) fn milliseconds_in(tics: u32) -> u32 {
    (u64::from(tics) * 1000 / u64::from(TICS_PER_SECOND)).try_into().unwrap_or(u32::MAX)
}

/// A steady change of the music's volume.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fade {
    pub from: u8,
    pub to: u8,
    pub milliseconds: u32,
    /// How long it has run.
    pub tics: u32,
    /// What plays when it is over. An empty name is silence.
    pub next: Option<MusicRequest>,
}

impl Fade {
    /// The volume by now, or nothing once it is over.
    pub fn volume(&self) -> Option<u8> {
        let elapsed = milliseconds_in(self.tics);
        let change = (i64::from(self.to) - i64::from(self.from)) * i64::from(elapsed);
        (elapsed < self.milliseconds && self.from != self.to)
            .then(|| (i64::from(self.from) + change / i64::from(self.milliseconds)) as u8)
    }
}

/// Why a piece is on the music stack. The numbers are SRB2's `JT_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr)]
pub(crate) enum Jingle {
    /// It is played, but not stacked.
    None,
    /// A script's, which goes on while a hook wants it.
    Other,
    /// The level's music, at the bottom.
    Level,
    ExtraLife,
    Shoes,
    Invincibility,
    MarioInvincibility,
    Drowning,
    Super,
    GameOver,
    MareTimeOut,
    SpecialStageTimeOut,
}

/// A piece that a jingle may interrupt. Its time runs on while it is not heard.
#[derive(Clone, Debug, Hash)]
pub(crate) struct StackedMusic {
    pub kind: Jingle,
    /// Its position is the one that it had when it was stacked.
    pub request: MusicRequest,
    /// How long it has been stacked.
    pub tics: u32,
}

/// The music to come back to.
#[derive(Clone, Debug, Hash)]
pub(crate) struct MusicStack {
    /// The level's music, as its header, an executor or a script has set it.
    #[doc(alias = "mapmusname")]
    pub level: MusicRequest,
    /// The oldest first, and at most one of each kind. It is empty while no jingle has played.
    pub pieces: Vec<StackedMusic>,
}

impl Default for MusicStack {
    fn default() -> Self {
        let level =
            MusicRequest { flags: MusicRequest::ENDS_WITH_LIFE, ..MusicRequest::new("", true) };
        Self { level, pieces: Vec::new() }
    }
}
