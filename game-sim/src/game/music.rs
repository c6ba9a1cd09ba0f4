//! What music should be playing. The app plays it, and nothing here depends on that.

/// The music that the game has asked for. [`Event::MusicChanged`](super::Event) tells of a change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
}

impl Music {
    /// A piece from its start, at full volume.
    pub(crate) fn new(name: &str, loops: bool) -> Self {
        Self { name: name.to_owned(), loops, volume: 100, ..Self::default() }
    }

    pub(super) fn advance(&mut self) {
        self.tics = self.tics.saturating_add((!self.is_paused).into());
    }
}
