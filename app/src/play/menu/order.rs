//! What a menu, a key or the console can ask for.

use engine_core::archive::MapName;

use crate::variables::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Levels,
    Pause,
    Options,
    Controls,
    GameOver,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Open(Page),
    /// Closes the menu that shows.
    Back,
    /// From a map, or from the first.
    NewGame(Option<MapName>),
    /// Leaves the results, the ending or the game-over screen.
    Proceed,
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
}

impl Order {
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
            _ => return None,
        })
    }
}
