//! What music should be playing. The app plays it, and nothing here depends on that.

use std::hash::Hash;

use engine_core::tick::TICS_PER_SECOND;

/// The music that the game has asked for. [`Event::MusicChanged`](crate::Event::MusicChanged) tells of a change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Music {
    /// The lump's name without its `O_` or `D_`; empty for silence.
    pub name: String,
    /// Whether it starts again when it ends.
    pub loops: bool,
    /// Whether it is paused.
    pub is_paused: bool,
    /// Its volume, in percent.
    pub volume: u8,
    /// How far it has played, in tics.
    pub tics: u32,
    /// If it is a jingle: the name of what it has interrupted, and whether that loops.
    pub(crate) interrupted: Option<(String, bool)>,
}

impl Music {
    /// A piece from its start, at full volume.
    pub(crate) fn new(name: &str, loops: bool) -> Self {
        Self { name: name.to_owned(), loops, volume: 100, ..Self::default() }
    }

    /// How far it has played.
    pub(crate) fn milliseconds(&self) -> u32 {
        (u64::from(self.tics) * 1000 / u64::from(TICS_PER_SECOND)) as u32
    }

    pub(crate) fn tics_in(milliseconds: u32) -> u32 {
        (u64::from(milliseconds) * u64::from(TICS_PER_SECOND) / 1000) as u32
    }

    pub(crate) fn advance(&mut self) {
        self.tics = self.tics.saturating_add((!self.is_paused).into());
    }
}
