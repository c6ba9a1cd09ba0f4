//! What a menu, a key or the console can ask for.

use std::path::PathBuf;

use engine_core::archive::MapName;
use engine_core::tick::TICS_PER_SECOND;
use game_sim::pack::Character;

use crate::variables::Action;

const SKIP: i32 = 5 * TICS_PER_SECOND as i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    /// The games that Continue can take up.
    SavedGames,
    /// For a new game from a map, or from the first.
    Characters(Option<MapName>),
    Levels,
    Extras,
    AddOns,
    Warnings,
    Pause,
    Options,
    Controls,
    GameOver,
}

/// The skins of a player and of its sidekick.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    pub skin: String,
    pub bot: Option<String>,
}

impl From<Character> for Team {
    fn from(character: Character) -> Self {
        Self { skin: character.skin, bot: character.bot_skin }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum UiCommand {
    Open(Page),
    /// Closes the menu that shows.
    Back,
    /// From a map, or from the first, as the last game's character.
    NewGame(Option<MapName>),
    /// The same, after a choice of character if there is one to make.
    ChooseCharacter(Option<MapName>),
    PlayAs(Team, Option<MapName>),
    /// Takes up a saved game, counting from the latest.
    Continue(usize),
    Credits,
    /// Shows a folder in the add-ons menu.
    Browse(PathBuf),
    /// Loads an add-on, or unloads one that is loaded.
    ToggleAddOn(PathBuf),
    DismissProblem,
    /// Leaves a screen that waits for the player, or hurries a cutscene on.
    Proceed,
    /// The same, but ends a cutscene.
    Skip,
    Restart,
    Reload,
    Title,
    Quit,
    /// One of the program's own variables, and its new value.
    Set(&'static str, String),
    /// The same with its next word.
    Cycle(&'static str),
    ResetKeys,
    Warp([f64; 3]),
    NextCamera,
    Screenshot,
    ToggleConsole,
    Time(TimeCommand),
}

/// A move along the game's timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeCommand {
    /// Goes back for as long as its key is held.
    Rewind,
    QuickSave,
    QuickLoad,
    /// Stops the clock, or starts it again.
    Freeze,
    /// Stops the clock, and goes one tic on or back.
    Step {
        is_forwards: bool,
    },
    SeekBy(i32),
    SeekTo(u32),
}

impl UiCommand {
    /// What pressing a key does, unless its action is one that is held.
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Camera => Self::NextCamera,
            Action::Map => Self::Cycle("show_map"),
            Action::Inspector => Self::Cycle("show_inspector"),
            Action::Timings => Self::Cycle("show_timings"),
            Action::Renderer => Self::Cycle("renderer"),
            Action::FullScreen => Self::Cycle("full_screen"),
            Action::Console => Self::ToggleConsole,
            Action::Restart => Self::Restart,
            Action::Reload => Self::Reload,
            Action::Screenshot => Self::Screenshot,
            Action::Rewind => Self::Time(TimeCommand::Rewind),
            Action::QuickSave => Self::Time(TimeCommand::QuickSave),
            Action::QuickLoad => Self::Time(TimeCommand::QuickLoad),
            Action::Freeze => Self::Time(TimeCommand::Freeze),
            Action::StepBack => Self::Time(TimeCommand::Step { is_forwards: false }),
            Action::StepOn => Self::Time(TimeCommand::Step { is_forwards: true }),
            Action::SkipBack => Self::Time(TimeCommand::SeekBy(-SKIP)),
            Action::SkipOn => Self::Time(TimeCommand::SeekBy(SKIP)),
            _ => return None,
        })
    }
}
