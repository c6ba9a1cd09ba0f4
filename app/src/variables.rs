//! Console variables, which `--set NAME=VALUE` changes.
//!
//! The program's own are listed here. Any other name is a script's, or a renderer's switch.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;

use engine_core::render::Renderer;
use game_sim::Game;
use render_gl::BakedSettings;

use crate::cli::BadUsage;

/// The fields of view that the projection is made for, in degrees.
pub const FOV: RangeInclusive<f64> = 60.0..=179.0;

/// The value of every variable.
#[derive(Clone, Debug)]
pub struct Settings {
    pub fov: f64,
    pub mouse_sensitivity: f64,
    pub invert_mouse: bool,
    pub show_hud: bool,
    pub show_timings: bool,
    pub max_fps: Option<f64>,
    pub baked: BakedSettings,
    /// The names and values that are not the program's own.
    others: Vec<(String, String)>,
}

struct Variable {
    name: &'static str,
    help: &'static str,
    set: fn(&mut Settings, &str) -> Result<(), String>,
}

const VARIABLES: &[Variable] = &[
    Variable {
        name: "fov",
        help: "The horizontal field of view, from 60 to 179 degrees [90]",
        set: |settings, text| number(text, FOV).map(|fov| settings.fov = fov),
    },
    Variable {
        name: "mouse_sensitivity",
        help: "Multiplies how fast the mouse turns the view [1]",
        set: |settings, text| number(text, 0.0..=100.0).map(|n| settings.mouse_sensitivity = n),
    },
    Variable {
        name: "invert_mouse",
        help: "Moving the mouse forwards looks down [off]",
        set: |settings, text| switch(text).map(|on| settings.invert_mouse = on),
    },
    Variable {
        name: "show_hud",
        help: "Draw the ring count and the hints in the window [on]",
        set: |settings, text| switch(text).map(|on| settings.show_hud = on),
    },
    Variable {
        name: "show_timings",
        help: "Add a graph of frame times, and each stage's time, to the HUD [off]",
        set: |settings, text| switch(text).map(|on| settings.show_timings = on),
    },
    Variable {
        name: "max_fps",
        help: "The most frames a second in the window [the display's rate]",
        set: |settings, text| number(text, 1.0..=10_000.0).map(|fps| settings.max_fps = Some(fps)),
    },
    Variable {
        name: "r_filtering",
        help: "Baked lighting: blend nearby texels [off]",
        set: |settings, text| switch(text).map(|on| settings.baked.filtering = on),
    },
    Variable {
        name: "r_bumpiness",
        help: "Baked lighting: multiplies the depth of bumps [1]",
        set: |settings, text| number(text, 0.0..=10.0).map(|n| settings.baked.bumpiness = n as f32),
    },
    Variable {
        name: "r_lightmap",
        help: "Baked lighting: show the light without textures [off]",
        set: |settings, text| switch(text).map(|on| settings.baked.only_light = on),
    },
    Variable {
        name: "r_worldlight_castshadows",
        help: "Shadows fall away from the brightest lamp [on]",
        set: |settings, text| switch(text).map(|on| settings.baked.shadows.from_lamps = on),
    },
    Variable {
        name: "r_worldlight_lerptime",
        help: "Seconds for a shadow to swing to another lamp [0.5]",
        set: |settings, text| {
            number(text, -1e3..=1e3).map(|n| settings.baked.shadows.swing_time = n as f32)
        },
    },
    Variable {
        name: "r_worldlight_shortenfactor",
        help: "Multiplies the steepness of shadows [2]",
        set: |settings, text| {
            number(text, 0.0..=1e3).map(|n| settings.baked.shadows.shortening = n as f32)
        },
    },
    Variable {
        name: "r_worldlight_mincastintensity",
        help: "The least brightness of a lamp that casts shadows [0.3]",
        set: |settings, text| {
            number(text, 0.0..=1e6).map(|n| settings.baked.shadows.least_brightness = n as f32)
        },
    },
    Variable {
        name: "r_worldlight_debug",
        help: "Draw a line from each shadow's light to its caster [off]",
        set: |settings, text| switch(text).map(|on| settings.baked.shadows.debug = on),
    },
    Variable {
        name: "r_shadowmaxrendered",
        help: "The most shadows with a silhouette; the rest are blobs [32]",
        set: |settings, text| {
            number(text, 0.0..=1e3).map(|n| settings.baked.shadows.most_silhouettes = n as usize)
        },
    },
];

impl Settings {
    /// The defaults, changed by each assignment in turn.
    pub fn new(assignments: &[Assignment]) -> Result<Self, BadUsage> {
        let mut settings = Self {
            fov: 90.0,
            mouse_sensitivity: 1.0,
            invert_mouse: false,
            show_hud: true,
            show_timings: false,
            max_fps: None,
            baked: BakedSettings::default(),
            others: Vec::new(),
        };
        for Assignment { name, value } in assignments {
            match VARIABLES.iter().find(|variable| variable.name == name) {
                Some(variable) => (variable.set)(&mut settings, value),
                None => {
                    settings.others.push((name.clone(), value.clone()));
                    Ok(())
                }
            }
            .map_err(|cause| BadUsage(format!("--set {name}={value}: {cause}")))?;
        }
        Ok(settings)
    }

    /// Hands over the variables that scripts have registered, and returns them.
    pub fn offer_to_scripts(&mut self, game: &mut Game) -> Result<Vec<(String, String)>, BadUsage> {
        let mut taken = Vec::new();
        let Some(scripts) = game.scripts() else { return Ok(taken) };
        for (name, value) in std::mem::take(&mut self.others) {
            let outcome = scripts.set_variable(game, &name, &value);
            match outcome.map_err(|cause| BadUsage(format!("--set {name}={value}: {cause}")))? {
                true => taken.push((name, value)),
                false => self.others.push((name, value)),
            }
        }
        Ok(taken)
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
                Err(cause) => outcome = Err(BadUsage(format!("--set {name}={value}: {cause}"))),
            }
        }
        outcome
    }
}

fn unknown(switches: &[&str]) -> String {
    let names = VARIABLES.iter().map(|variable| variable.name).chain(switches.iter().copied());
    format!("no such variable here; there are {}", Vec::from_iter(names).join(", "))
}

/// The list of variables for `--help`.
pub fn help() -> String {
    let mut text =
        "Variables for --set (each renderer adds on/off switches of its own):".to_owned();
    for Variable { name, help, .. } in VARIABLES {
        let _ = write!(text, "\n  {name:<29} {help}");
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
        Ok(Self { name: name.to_ascii_lowercase(), value: value.to_owned() })
    }
}
