//! What is on each menu.

use engine_core::archive::Files;
use engine_core::load;

use super::{Page, UiCommand};
use crate::variables::{Action, Variable};

pub struct Row {
    pub label: String,
    pub kind: Kind,
}

pub enum Kind {
    Button(UiCommand),
    /// Goes round a variable's words.
    Choice(Variable),
    Slider(Variable, Scale),
    Keys(Action),
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub least: f64,
    pub most: f64,
    pub step: f64,
    pub unit: &'static str,
}

impl Scale {
    /// The nearest stop to a value, as text.
    pub fn stop(self, value: f64) -> String {
        let value = ((value / self.step).round() * self.step).clamp(self.least, self.most);
        ((value * 100.0).round() / 100.0).to_string()
    }
}

impl Page {
    pub fn heading(self) -> Option<&'static str> {
        match self {
            Self::Title | Self::GameOver => None,
            Self::Levels => Some("Levels"),
            Self::Pause => Some("Paused"),
            Self::Options => Some("Options"),
            Self::Controls => Some("Controls"),
        }
    }

    /// Whether it is a wide table, and not a few large buttons.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Levels | Self::Options | Self::Controls)
    }

    pub fn rows(self, files: &Files) -> Vec<Row> {
        let row = |label: &str, kind| Row { label: label.to_owned(), kind };
        let button = |label, command| row(label, Kind::Button(command));
        let variable = |name| Variable::named(name).expect("a menu names only real variables");
        let choice = |label, name| row(label, Kind::Choice(variable(name)));
        let slider = |label, name, [least, most, step]: [f64; 3], unit| {
            row(label, Kind::Slider(variable(name), Scale { least, most, step, unit }))
        };
        let mut rows = match self {
            Self::Title => vec![
                button("Start", UiCommand::NewGame(None)),
                button("Levels", UiCommand::Open(Self::Levels)),
                button("Options", UiCommand::Open(Self::Options)),
                button("Quit", UiCommand::Quit),
            ],
            Self::Pause => vec![
                button("Resume", UiCommand::Back),
                button("Restart level", UiCommand::Restart),
                button("Options", UiCommand::Open(Self::Options)),
                button("Title screen", UiCommand::Title),
                button("Quit", UiCommand::Quit),
            ],
            Self::GameOver => {
                vec![
                    button("Try again", UiCommand::Proceed),
                    button("Title screen", UiCommand::Title),
                ]
            }
            Self::Options => vec![
                choice("Renderer", "renderer"),
                choice("Lighting (hw)", "lighting"),
                slider("Resolution", "resolution_scale", [25.0, 100.0, 5.0], "%"),
                choice("Full screen", "full_screen"),
                choice("Vsync", "vsync"),
                slider("Field of view", "fov", [60.0, 130.0, 5.0], "°"),
                slider("Mouse sensitivity", "mouse_sensitivity", [0.1, 4.0, 0.1], ""),
                slider("Stick sensitivity", "pad_sensitivity", [0.1, 4.0, 0.1], ""),
                choice("Invert look", "invert_mouse"),
                choice("Control style (next game)", "control_style"),
                slider("Sound", "sound_volume", [0.0, 100.0, 5.0], "%"),
                slider("Music", "music_volume", [0.0, 100.0, 5.0], "%"),
                button("Controls", UiCommand::Open(Self::Controls)),
            ],
            Self::Controls => {
                let keys = Action::all().map(|action| row(action.label(), Kind::Keys(action)));
                keys.chain([button("Reset all", UiCommand::ResetKeys)]).collect()
            }
            Self::Levels => {
                let headers = load::headers(files);
                let levels = files.maps().into_iter().map(|map| {
                    let title = headers.get(&map.number()).map_or("", |header| &header.title);
                    row(&format!("{map}   {title}"), Kind::Button(UiCommand::NewGame(Some(map))))
                });
                levels.collect()
            }
        };
        rows.extend(self.is_table().then(|| button("Back", UiCommand::Back)));
        rows
    }
}
