//! The name, meaning and place of each of the program's own variables.

use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};

use clap::ValueEnum;

use self::Slot::{Choice, Count, Folder, Number, Single, Switch};
use super::{Action, FOV, Settings, number, switch};

#[rustfmt::skip]
const VARIABLES: &[Variable] = &[
    saved("renderer", |s| Choice(&mut s.renderer), "The renderer: soft or hw"),
    saved("graphics_api", |s| Choice(&mut s.graphics_api), "What hw draws through in the window: auto, vulkan, dx12, metal or gl"),
    saved("lighting", |s| Choice(&mut s.lighting), "How hw lights the level: auto, classic or baked"),
    saved("resolution_scale", |s| Number(&mut s.resolution_scale, 25.0..=100.0), "The picture's size, in percent of the window's"),
    saved("full_screen", |s| Switch(&mut s.full_screen), "Fill the screen"),
    saved("vsync", |s| Switch(&mut s.vsync), "Draw no faster than the display"),
    saved("max_fps", |s| Number(&mut s.max_fps, 0.0..=10_000.0), "The most frames a second; 0 is no limit"),
    saved("fov", |s| Number(&mut s.fov, FOV), "The horizontal field of view, from 60 to 179 degrees"),
    saved("camera_distance", |s| Number(&mut s.camera_distance, 10.0..=1000.0), "How far back the chase camera is, in percent"),
    saved("camera_height", |s| Number(&mut s.camera_height, 0.0..=1000.0), "How high the chase camera is, in percent"),
    saved("mouse_sensitivity", |s| Number(&mut s.mouse_sensitivity, 0.0..=100.0), "Multiplies how fast the mouse turns the view"),
    saved("pad_sensitivity", |s| Number(&mut s.pad_sensitivity, 0.0..=100.0), "Multiplies how fast the right stick turns the view"),
    saved("invert_mouse", |s| Switch(&mut s.invert_mouse), "Pushing the mouse or stick forwards looks down"),
    saved("auto_brake", |s| Switch(&mut s.auto_brake), "Brake when not steering, from the next new game"),
    saved("control_style", |s| Choice(&mut s.control_style), "strafe, manual, automatic or analog, from the next new game"),
    saved("sound_volume", |s| Number(&mut s.sound_volume, 0.0..=100.0), "The volume of sounds, in percent"),
    saved("music_volume", |s| Number(&mut s.music_volume, 0.0..=100.0), "The volume of music, in percent"),
    saved("sound_font", |s| Folder(&mut s.sound_font), "The .sf2 file whose instruments play MIDI music"),
    saved("srb2_folder", |s| Folder(&mut s.srb2_folder), "Where SRB2's data is loaded from, from the next launch"),
    saved("addons_folder", |s| Folder(&mut s.addons_folder), "Where the add-ons menu opens, if not in the usual folder"),
    passing("show_hud", |s| Switch(&mut s.show_hud), "Draw the counters, the title card and scripts' HUDs"),
    passing("show_timings", |s| Switch(&mut s.show_timings), "Draw a graph of frame times, and each stage's time"),
    passing("show_map", |s| Switch(&mut s.show_map), "Draw the overhead map"),
    passing("show_inspector", |s| Switch(&mut s.show_inspector), "Describe what is under the crosshair"),
    passing("show_hitboxes", |s| Switch(&mut s.show_hitboxes), "Outline the boxes by which objects touch"),
    passing("show_lamps", |s| Switch(&mut s.show_lamps), "Mark where the map's lamps are"),
    saved("r_filtering", |s| Switch(&mut s.baked.filtering), "Baked lighting: blend nearby texels"),
    saved("r_bumpiness", |s| Single(&mut s.baked.bumpiness, 0.0..=10.0), "Baked lighting: multiplies the depth of bumps"),
    passing("r_lightmap", |s| Switch(&mut s.baked.only_light), "Baked lighting: show the light without textures"),
    saved("r_worldlight_castshadows", |s| Switch(&mut s.baked.shadows.from_lamps), "Shadows fall away from the brightest lamp"),
    saved("r_worldlight_lerptime", |s| Single(&mut s.baked.shadows.swing_time, -1e3..=1e3), "Seconds for a shadow to swing to another lamp"),
    saved("r_worldlight_shortenfactor", |s| Single(&mut s.baked.shadows.shortening, 0.0..=1e3), "Multiplies the steepness of shadows"),
    saved("r_worldlight_mincastintensity", |s| Single(&mut s.baked.shadows.least_brightness, 0.0..=1e6), "The least brightness of a lamp that casts shadows"),
    passing("r_worldlight_debug", |s| Switch(&mut s.baked.shadows.debug), "Draw a line from each shadow's light to its caster"),
    saved("r_shadowmaxrendered", |s| Count(&mut s.baked.shadows.most_silhouettes, 0.0..=1e3), "The most shadows with a silhouette; the rest are blobs"),
];

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub name: &'static str,
    /// Whether it goes in the settings file.
    pub is_saved: bool,
    help: &'static str,
    place: Place,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Field(fn(&mut Settings) -> Slot<'_>),
    Keys(Action),
}

/// A field of the settings, and what it may hold.
enum Slot<'a> {
    Switch(&'a mut bool),
    Number(&'a mut f64, RangeInclusive<f64>),
    Single(&'a mut f32, RangeInclusive<f64>),
    Count(&'a mut usize, RangeInclusive<f64>),
    Choice(&'a mut dyn Word),
    Folder(&'a mut Option<PathBuf>),
}

const fn saved(
    name: &'static str,
    field: fn(&mut Settings) -> Slot<'_>,
    help: &'static str,
) -> Variable {
    Variable { name, is_saved: true, help, place: Place::Field(field) }
}

const fn passing(
    name: &'static str,
    field: fn(&mut Settings) -> Slot<'_>,
    help: &'static str,
) -> Variable {
    Variable { is_saved: false, ..saved(name, field, help) }
}

impl Variable {
    pub fn all() -> impl Iterator<Item = Self> {
        VARIABLES.iter().copied().chain(Action::all().map(Self::for_keys_of))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|variable| variable.name.eq_ignore_ascii_case(name))
    }

    pub fn for_keys_of(action: Action) -> Self {
        let (name, help) = (action.variable(), action.label());
        Self { name, is_saved: true, help, place: Place::Keys(action) }
    }

    /// What it does, and its default.
    pub fn description(self) -> String {
        format!("{} [{}]", self.help, self.get(&Settings::default()))
    }

    pub fn get(self, settings: &Settings) -> String {
        let field = match self.place {
            Place::Keys(action) => return settings.bindings.spell(action),
            Place::Field(field) => field,
        };
        match field(&mut settings.clone()) {
            Switch(on) => if *on { "on" } else { "off" }.to_owned(),
            Number(value, _) => value.to_string(),
            Single(value, _) => value.to_string(),
            Count(value, _) => value.to_string(),
            Choice(word) => word.spell(),
            Folder(folder) => folder.as_deref().map_or("none".to_owned(), spell_folder),
        }
    }

    pub fn set(self, settings: &mut Settings, text: &str) -> Result<(), String> {
        let field = match self.place {
            Place::Keys(action) => return settings.bindings.assign(action, text),
            Place::Field(field) => field,
        };
        match field(settings) {
            Switch(on) => *on = switch(text)?,
            Number(value, range) => *value = number(text, range)?,
            Single(value, range) => *value = number(text, range)? as f32,
            Count(value, range) => *value = number(text, range)? as usize,
            Choice(word) => word.assign(text)?,
            Folder(folder) => *folder = parse_folder(text)?,
        }
        Ok(())
    }

    /// Its values, if they are words.
    pub fn choices(self) -> Vec<String> {
        let Place::Field(field) = self.place else { return Vec::new() };
        match field(&mut Settings::default()) {
            Switch(_) => vec!["off".to_owned(), "on".to_owned()],
            Choice(word) => word.choices(),
            _ => Vec::new(),
        }
    }

    /// The word that is `steps` further on among its choices, going round.
    pub fn cycled(self, settings: &Settings, steps: isize) -> String {
        let (choices, now) = (self.choices(), self.get(settings));
        let Some(place) = choices.iter().position(|choice| *choice == now) else { return now };
        choices[(place as isize + steps).rem_euclid(choices.len() as isize) as usize].clone()
    }
}

/// A path that a settings file would misread goes in quotes, as in JSON.
pub fn spell_folder(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    let is_plain = !text.contains(['#', '"', '\n']) && text.trim() == text;
    if is_plain { text.into_owned() } else { serde_json::Value::from(text).to_string() }
}

fn parse_folder(text: &str) -> Result<Option<PathBuf>, String> {
    let path = match text {
        "" | "none" => return Ok(None),
        _ if text.starts_with('"') => unquote(text).ok_or("the quotes are wrong")?.into(),
        _ => PathBuf::from(text),
    };
    path::absolute(path).map(Some).map_err(|error| error.to_string())
}

/// Reads a JSON string, or else a Windows path in plain quotes, as Explorer copies one.
fn unquote(text: &str) -> Option<String> {
    let inside = text.strip_prefix('"')?.strip_suffix('"')?;
    let is_windows = |path: &str| path.get(1..3) == Some(r":\") || path.starts_with(r"\\");
    match serde_json::from_str::<String>(text) {
        // In `"D:\new"`, JSON would find a line break.
        Ok(path) if is_windows(&path) || !is_windows(inside) => Some(path),
        _ => (!inside.contains('"')).then(|| inside.to_owned()),
    }
}

/// A value that is one of a few words.
trait Word {
    fn spell(&self) -> String;
    fn choices(&self) -> Vec<String>;
    fn assign(&mut self, text: &str) -> Result<(), String>;
}

impl<T: ValueEnum> Word for T {
    fn spell(&self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn choices(&self) -> Vec<String> {
        T::value_variants().iter().map(Word::spell).collect()
    }

    fn assign(&mut self, text: &str) -> Result<(), String> {
        let expected = |_| format!("expected {}", self.choices().join(" or "));
        *self = T::from_str(text, true).map_err(expected)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_in_quotes_keeps_its_backslashes() {
        for path in [r"C:\Games\SRB2", r"D:\new\tools", r"\\nas\backup", r"C:\#1", "/a \"b\"\n"] {
            let json = serde_json::Value::from(path).to_string();
            assert_eq!(unquote(&json).unwrap(), path);
            assert!(path.contains('"') || unquote(&format!("\"{path}\"")).unwrap() == path);
        }
    }

    #[test]
    fn every_variable_accepts_its_own_value_and_is_in_the_manual() {
        let manual = include_str!("../../../docs/playing.md");
        let mut settings = Settings::default();
        for variable in Variable::all() {
            let value = variable.get(&settings);
            assert_eq!(variable.set(&mut settings, &value), Ok(()), "{}", variable.name);
            assert_eq!(variable.get(&settings), value);
            let is_elsewhere = variable.name.starts_with("r_");
            assert!(is_elsewhere || manual.contains(variable.name), "{}", variable.name);
        }
    }
}
