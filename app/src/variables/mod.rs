//! Console variables, which `--set`, the console, the menus and the settings file all change.
//!
//! The program's own are listed in [`table`]. Any other name is a script's, or a renderer's switch.

pub mod file;
mod keys;
mod table;

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;
use engine_core::render::Renderer;
use game_sim::player::ControlStyle;
use game_sim::{Game, script};
use render_gl::BakedSettings;
use serde::{Deserialize, Serialize};

pub use self::file::SettingsFile;
pub use self::keys::{Action, Bindings, Key};
pub use self::table::{Variable, spell_folder};
use crate::backend::{Backend, GraphicsApi};
use crate::terminal::BadUsage;

/// The fields of view that the projection is made for, in degrees.
pub const FOV: RangeInclusive<f64> = 60.0..=179.0;

/// How the hardware renderer lights a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum LightingMode {
    /// Baked if the map has a lightmap or lights
    Auto,
    /// Palette and colormaps, as in the software renderer
    Classic,
    /// Lightmaps and shadows
    Baked,
}

/// A [`ControlStyle`], by the name that settings and replays give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Steering {
    Strafe,
    Manual,
    Automatic,
    Analog,
}

impl From<Steering> for ControlStyle {
    fn from(steering: Steering) -> Self {
        match steering {
            Steering::Strafe => Self::Strafe,
            Steering::Manual => Self::Manual,
            Steering::Automatic => Self::Automatic,
            Steering::Analog => Self::Analog,
        }
    }
}

/// The value of every variable.
#[derive(Clone, Debug)]
pub struct Settings {
    pub renderer: Backend,
    pub graphics_api: GraphicsApi,
    pub lighting: LightingMode,
    pub resolution_scale: f64,
    pub full_screen: bool,
    pub vsync: bool,
    /// Zero is no limit.
    pub max_fps: f64,
    pub fov: f64,
    /// In percent of SRB2's usual ones.
    pub camera_distance: f64,
    pub camera_height: f64,
    pub mouse_sensitivity: f64,
    pub pad_sensitivity: f64,
    pub invert_mouse: bool,
    pub auto_brake: bool,
    pub control_style: Steering,
    pub sound_volume: f64,
    pub music_volume: f64,
    pub sound_font: Option<PathBuf>,
    pub srb2_folder: Option<PathBuf>,
    pub addons_folder: Option<PathBuf>,
    pub show_hud: bool,
    pub show_timings: bool,
    pub show_map: bool,
    pub show_inspector: bool,
    pub show_lamps: bool,
    pub show_hitboxes: bool,
    pub baked: BakedSettings,
    pub bindings: Bindings,
    /// The names and values that are not the program's own.
    others: Vec<(String, String)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            renderer: Backend::default(),
            graphics_api: GraphicsApi::default(),
            lighting: LightingMode::Auto,
            resolution_scale: 100.0,
            full_screen: false,
            vsync: true,
            max_fps: 0.0,
            fov: 90.0,
            camera_distance: 100.0,
            camera_height: 100.0,
            mouse_sensitivity: 1.0,
            pad_sensitivity: 1.0,
            invert_mouse: false,
            auto_brake: true,
            control_style: Steering::Manual,
            sound_volume: 80.0,
            music_volume: 60.0,
            sound_font: None,
            srb2_folder: None,
            addons_folder: None,
            show_hud: true,
            show_timings: false,
            show_map: false,
            show_inspector: false,
            show_lamps: false,
            show_hitboxes: false,
            baked: BakedSettings::default(),
            bindings: Bindings::default(),
            others: Vec::new(),
        }
    }
}

impl Settings {
    /// The defaults, changed by each assignment in turn.
    pub fn new(assignments: &[Assignment]) -> Result<Self, BadUsage> {
        Self::default().with(assignments)
    }

    pub fn with(mut self, assignments: &[Assignment]) -> Result<Self, BadUsage> {
        for Assignment { name, value } in assignments {
            match Variable::named(name) {
                Some(variable) => variable.set(&mut self, value).map_err(refusal(name, value))?,
                None => self.others.push((name.clone(), value.clone())),
            }
        }
        Ok(self)
    }

    /// Hands over the variables that scripts have registered, and returns them.
    pub fn offer_to_scripts(&mut self, game: &mut Game) -> Result<Vec<(String, String)>, BadUsage> {
        let mut taken = Vec::new();
        for (name, value) in std::mem::take(&mut self.others) {
            match script::set_variable(game, &name, &value).map_err(refusal(&name, &value))? {
                true => taken.push((name, value)),
                false => self.others.push((name, value)),
            }
        }
        Ok(taken)
    }

    /// The game's variables for the chase camera, and the values that these settings give them.
    pub fn camera_variables(&self) -> [(String, String); 4] {
        let (distance, height) = (self.camera_distance, self.camera_height);
        [
            ("cam_dist", 192.0 * distance),
            ("cam_height", 40.0 * height),
            ("cam_simpledist", 256.0 * distance),
            ("cam_simpleheight", 60.0 * height),
        ]
        .map(|(name, hundredths)| (name.to_owned(), (hundredths / 100.0).round().to_string()))
    }

    /// Hands the switches to the renderers in use. It is an error if one suits none of them.
    pub fn configure(&self, renderers: &mut [&mut dyn Renderer]) -> Result<(), BadUsage> {
        let known = renderers.iter().flat_map(|renderer| renderer.switches());
        let known = Vec::from_iter(known.map(|switch| switch.name));
        let mut outcome = Ok(());
        for (name, value) in &self.others {
            let on =
                if known.contains(&name.as_str()) { switch(value) } else { Err(unknown(&known)) };
            match on {
                Ok(on) => renderers.iter_mut().for_each(|renderer| renderer.set_switch(name, on)),
                Err(cause) => outcome = Err(refusal(name, value)(cause)),
            }
        }
        outcome
    }

    /// Whether a renderer's switch has been turned on.
    pub fn is_switched_on(&self, name: &str) -> bool {
        let last = self.others.iter().rfind(|(other, _)| other == name);
        last.is_some_and(|(_, value)| switch(value) == Ok(true))
    }

    pub fn set_switch(&mut self, name: &str, value: &str) -> Result<(), String> {
        switch(value).map(|_| self.others.push((name.to_owned(), value.to_owned())))
    }
}

fn refusal(name: &str, value: &str) -> impl FnOnce(String) -> BadUsage {
    move |cause| BadUsage(format!("--set {name}={value}: {cause}"))
}

fn unknown(switches: &[&str]) -> String {
    let listed = "no such variable here; `overhang --help` lists them";
    match switches {
        [] => listed.to_owned(),
        _ => format!("{listed}, and this renderer adds {}", switches.join(", ")),
    }
}

/// The list of variables for `--help`.
pub fn help() -> String {
    let mut text = "Variables for --set (each renderer adds switches of its own):".to_owned();
    for variable in Variable::all() {
        let _ = write!(text, "\n  {:<29} {}", variable.name, variable.description());
    }
    text
}

/// Parses a number and checks its range.
pub fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    (text.trim().parse().ok().filter(|number| range.contains(number)))
        .ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

fn switch(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "on" | "true" | "yes" => Ok(true),
        "0" | "off" | "false" | "no" => Ok(false),
        _ => Err("expected on or off".to_owned()),
    }
}

/// `NAME=VALUE`.
#[derive(Clone, Debug)]
pub struct Assignment {
    name: String,
    value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
        Ok(Self { name: name.trim().to_ascii_lowercase(), value: value.trim().to_owned() })
    }
}
