//! A change of music, as the `MusicChange` hook sees it.

/// Music that is to be played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MusicRequest {
    /// The lump's name without its `O_` or `D_`; empty for silence.
    pub name: String,
    /// The track, with [`Self::RESTARTS`] and [`Self::ENDS_WITH_LIFE`].
    pub flags: u16,
    /// Whether it starts again when it ends.
    pub loops: bool,
    /// The millisecond at which it starts.
    pub position: u32,
    /// How many milliseconds the music before it takes to fade out.
    pub fade_out: u32,
    /// How many milliseconds it takes to fade in.
    pub fade_in: u32,
}

impl MusicRequest {
    /// The flags that choose one song of a tracker module.
    pub const TRACK: u16 = 0x0FFF;
    /// It starts again even if it is playing.
    #[doc(alias = "MUSIC_FORCERESET")]
    pub const RESTARTS: u16 = 0x4000;
    /// As a level's music, it gives way to the header's when the level starts again.
    #[doc(alias = "MUSIC_RELOADRESET")]
    pub const ENDS_WITH_LIFE: u16 = 0x8000;
    /// How many letters of a name count.
    pub const LONGEST_NAME: usize = 6;

    /// A piece from its start, at once.
    pub fn new(name: &str, loops: bool) -> Self {
        Self { name: name.chars().take(Self::LONGEST_NAME).collect(), loops, ..Self::default() }
    }

    /// Whether it names this piece, in any letter case.
    pub fn is_for(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}
