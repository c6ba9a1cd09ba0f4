//! What is on each menu.

use std::path::Path;

use engine_core::archive::MapName;
use game_sim::{Game, SavedGame};

use super::row::{Details, Kind, Row, Scale};
use super::{Page, UiCommand, add_ons, extras, games};
use crate::play::library::Library;
use crate::variables::{Action, Variable};

/// All that a menu's rows depend on.
pub struct Context<'a> {
    pub game: &'a Game,
    pub is_pack: bool,
    pub is_in_level: bool,
    pub is_saved: bool,
    pub first_map: MapName,
    pub saved_games: &'a [SavedGame],
    pub library: &'a Library,
    /// Where the add-ons menu is.
    pub folder: &'a Path,
    pub problem: Option<&'a (&'static str, String)>,
}

impl Page {
    pub fn heading(self) -> Option<&'static str> {
        Some(match self {
            Self::Title | Self::GameOver | Self::Characters(_) => return None,
            Self::SavedGames => "Continue",
            Self::Levels => "Levels",
            Self::Extras => "Extras",
            Self::AddOns => "Add-ons",
            Self::Warnings => "Warnings",
            Self::Pause => "Paused",
            Self::Options => "Options",
            Self::Controls => "Controls",
        })
    }

    /// Whether it changes the settings.
    pub fn has_options(self) -> bool {
        matches!(self, Self::Options | Self::Controls)
    }

    /// There is at least one that can be chosen.
    pub(super) fn rows(self, context: &Context) -> Vec<Row> {
        let mut rows = match self {
            Self::Title => return title(context),
            Self::Pause => return pause(context),
            Self::GameOver => return game_over(context),
            Self::Characters(map) => games::characters(context, map),
            Self::SavedGames => games::saved(context),
            Self::Levels => games::levels(context),
            Self::Extras => extras::rows(context),
            Self::AddOns => add_ons::rows(context.folder, context.library),
            Self::Warnings => Vec::from_iter(context.problem.map(warnings)),
            Self::Options => options(),
            Self::Controls => {
                let keys = Action::all().map(|it| Row::new(it.label(), Kind::Keys(it)));
                keys.chain([Row::button("Reset all", UiCommand::ResetKeys)]).collect()
            }
        };
        if rows.is_empty() || self.heading().is_some() {
            rows.push(Row::button("Back", UiCommand::Back));
        }
        rows
    }

    fn link(self) -> Option<Row> {
        self.heading().map(|heading| Row::button(heading, UiCommand::Open(self)))
    }
}

fn title(context: &Context) -> Vec<Row> {
    let resume = match &games::saved(context)[..] {
        [] => None,
        [Row { kind: Kind::Button(only), .. }] => Some(Row::button("Continue", only.clone())),
        _ => Page::SavedGames.link(),
    };
    let start = if resume.is_some() { "New game" } else { "Start" };
    let rows = [
        resume,
        Some(Row::button(start, UiCommand::ChooseCharacter(None))),
        Page::Levels.link(),
        Page::Extras.link().filter(|_| extras::has_any(context.game)),
        Page::Options.link(),
        Page::AddOns.link(),
        context.problem.and(Page::Warnings.link()),
        Some(Row::button("Quit", UiCommand::Quit)),
    ];
    rows.into_iter().flatten().collect()
}

fn pause(context: &Context) -> Vec<Row> {
    let rows = [
        Some(Row::button("Resume", UiCommand::Back)),
        Some(Row::button("Restart level", UiCommand::Restart)),
        Page::Options.link(),
        Page::Extras.link().filter(|_| extras::has_any(context.game)),
        context.problem.and(Page::Warnings.link()),
        Some(Row::button("Title screen", UiCommand::Title)),
        Some(Row::button("Quit", UiCommand::Quit)),
    ];
    rows.into_iter().flatten().collect()
}

/// Trying again starts afresh, which must not happen to a saved game.
fn game_over(context: &Context) -> Vec<Row> {
    let onwards = match context.game.can_continue() {
        true => Some("Continue"),
        false => (!context.is_saved).then_some("Try again"),
    };
    let onwards = onwards.map(|label| Row::button(label, UiCommand::Proceed));
    onwards.into_iter().chain([Row::button("Title screen", UiCommand::Title)]).collect()
}

fn warnings((heading, text): &(&str, String)) -> Row {
    let (heading, text) = ((*heading).to_owned(), text.clone().into_bytes());
    let details = Details { heading, text, ..Details::default() };
    Row::button("Dismiss", UiCommand::DismissProblem).with_details(details)
}

fn options() -> Vec<Row> {
    let variable = |name| Variable::named(name).expect("a menu names only real variables");
    let choice = |label: &str, name| Row::new(label, Kind::Choice(variable(name)));
    let slider = |label: &str, name, [least, most, step]: [f64; 3], unit| {
        Row::new(label, Kind::Slider(variable(name), Scale { least, most, step, unit }))
    };
    vec![
        choice("Renderer", "renderer"),
        choice("Lighting (hw)", "lighting"),
        slider("Resolution", "resolution_scale", [25.0, 100.0, 5.0], "%"),
        choice("Full screen", "full_screen"),
        choice("Vsync", "vsync"),
        slider("Field of view", "fov", [60.0, 130.0, 5.0], "°"),
        slider("Camera distance", "camera_distance", [50.0, 300.0, 10.0], "%"),
        slider("Camera height", "camera_height", [0.0, 300.0, 10.0], "%"),
        choice("Control style (next game)", "control_style"),
        slider("Mouse sensitivity", "mouse_sensitivity", [0.1, 4.0, 0.1], ""),
        slider("Stick sensitivity", "pad_sensitivity", [0.1, 4.0, 0.1], ""),
        choice("Invert look", "invert_mouse"),
        Row::button("Controls", UiCommand::Open(Page::Controls)),
        slider("Sound", "sound_volume", [0.0, 100.0, 5.0], "%"),
        slider("Music", "music_volume", [0.0, 100.0, 5.0], "%"),
        choice("Graphics interface (hw)", "graphics_api"),
    ]
}
