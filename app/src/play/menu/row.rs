//! One line of a menu.

use engine_core::graphics::{PatchId, RemapId};

use super::UiCommand;
use crate::variables::{Action, Variable};

pub struct Row {
    pub label: String,
    /// What stands at its right end, unless a variable's value does.
    pub value: String,
    pub kind: Kind,
    pub details: Details,
}

pub enum Kind {
    Button(UiCommand),
    /// Goes round a variable's words.
    Choice(Variable),
    Slider(Variable, Scale),
    Keys(Action),
    /// It can be chosen for its details, and does nothing.
    Note,
    /// It names the rows below it, and cannot be chosen.
    Heading,
    /// The same in the small font, which has lower case.
    Path,
}

/// What shows beside a list while the row is chosen.
#[derive(Default)]
pub struct Details {
    pub picture: Option<PatchId>,
    /// A skin's colours, for a picture that is one of its sprites.
    pub remap: Option<RemapId>,
    pub heading: String,
    /// A picture in place of a character's name.
    pub name_tag: Option<PatchId>,
    /// In SRB2's encoding, with its colours.
    pub text: Vec<u8>,
    /// Labels and their values.
    pub figures: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub least: f64,
    pub most: f64,
    pub step: f64,
    pub unit: &'static str,
}

impl Row {
    pub fn new(label: impl Into<String>, kind: Kind) -> Self {
        Self { label: label.into(), value: String::new(), kind, details: Details::default() }
    }

    pub fn button(label: impl Into<String>, command: UiCommand) -> Self {
        Self::new(label, Kind::Button(command))
    }

    pub fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn with_details(self, details: Details) -> Self {
        Self { details, ..self }
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Heading | Kind::Path)
    }
}

impl Scale {
    /// The nearest stop to a value, as text.
    pub fn stop(self, value: f64) -> String {
        let value = ((value / self.step).round() * self.step).clamp(self.least, self.most);
        ((value * 100.0).round() / 100.0).to_string()
    }
}
