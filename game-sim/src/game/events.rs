//! What a tic tells the app.

use std::hash::Hash;

use engine_core::archive::MapName;
use engine_core::level::SectorId;
use engine_core::math::{Angle, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::SoundId;
use crate::state::{Award, SoundSource};

/// Something that happened in a tic, for the app to act on. None of it feeds back into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A sound starts, with a volume out of 255.
    Sound(SoundId, Origin, u8),
    /// One sound stops, or all do: those from one origin.
    StopSound(Option<SoundId>, Origin),
    /// [`GameState::music`](crate::GameState::music) has changed.
    MusicChanged,
    /// The game has turned a player. Input gives an absolute facing, so it should follow suit.
    Turned(PlayerId, Angle),
    /// An automatic camera has come round to this angle. Input that steers by it should follow.
    Swung(PlayerId, Angle),
    /// A script has made a player look up or down. Input should follow.
    Aimed(PlayerId, Angle),
    /// A level has begun, or begun again.
    LevelStarted,
    /// The game has gone back or forward to a snapshot. No sound of the last one should go on.
    Restored,
    /// The last life is gone, and the level starts again with a continue or as a new game.
    GameOver,
    /// An emblem has been earned, or something unlocked.
    Earned(Award),
    /// [`GameState::progress`](crate::GameState::progress) may have gained more than time.
    ProgressChanged,
}

/// What a script's console command asks of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// To end.
    Quit,
    /// To leave the game for the title screen.
    Title,
    /// To go to a map.
    Map(MapName),
    /// To pause.
    Pause,
    /// To save a picture of the window.
    Screenshot,
    /// To start saving the window as a movie.
    StartMovie,
    /// To finish that.
    StopMovie,
    /// To finish the replay that is being recorded.
    StopRecording,
    /// To load a file or a folder. The name is the script's, so it may lead anywhere.
    AddOn(String),
    /// To show the controls.
    Manual,
    /// To leave the game for its intro.
    Intro,
    /// To open the sound device again.
    RestartSound,
    /// To say how the picture is drawn.
    VideoReport,
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// It is as loud in one place as in another.
    Everywhere,
    /// An object, and where it was at the time: it may be gone by the end of the tic.
    Object(ObjectId, FixedVec3),
    /// The middle of a sector.
    Sector(SectorId),
}

impl Origin {
    pub(crate) fn source(self) -> SoundSource {
        match self {
            Self::Everywhere => SoundSource::Everywhere,
            Self::Object(id, _) => SoundSource::Object(id),
            Self::Sector(id) => SoundSource::Sector(id),
        }
    }
}
