//! The settings that last from one launch to the next.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use anyhow::Context;

use super::{Assignment, Settings, Variable};
use crate::files;

const VERSION: &str = "1";
const MAX_BYTES: u64 = 1 << 20;

/// What the file holds. The command line's choices are never in it.
pub struct SettingsFile {
    pub settings: Settings,
    /// Absent if the file is damaged, so that it is never written.
    path: Option<PathBuf>,
    has_changed: bool,
}

impl SettingsFile {
    /// Where the platform keeps such files.
    pub fn usual_path() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("overhang").join("settings.cfg"))
    }

    /// Reads as much as can be read, and says what is wrong if that is not all.
    pub fn open(path: Option<PathBuf>) -> (Self, Option<String>) {
        let mut file = Self { settings: Settings::default(), path: None, has_changed: false };
        let Some(path) = path else { return (file, None) };
        let mut bytes = Vec::new();
        let fault = match File::open(&path).and_then(|f| f.take(MAX_BYTES).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => Some(error.to_string()),
            Ok(length) if length as u64 == MAX_BYTES => Some("it is far too long".to_owned()),
            Ok(_) => file.parse(&String::from_utf8_lossy(&bytes)).err(),
        };
        let kept = "the file is kept as it is, and changes to the settings will not be saved";
        let fault = fault.map(|fault| format!("{}: {fault}; {kept}", path.display()));
        file.path = fault.is_none().then_some(path);
        (file, fault)
    }

    pub fn parse(&mut self, text: &str) -> Result<(), String> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let lines = lines.map(|line| line.split('#').next().unwrap_or_default().trim()).zip(1..);
        let mut outcome = Ok(());
        for (line, number) in lines.filter(|(line, _)| !line.is_empty()) {
            let read = match line.parse::<Assignment>() {
                Ok(Assignment { name, value }) if name == "version" && value != VERSION => {
                    return Err(format!(
                        "it has version {value}, and this program reads {VERSION}"
                    ));
                }
                Ok(Assignment { name, .. }) if name == "version" => Ok(()),
                Ok(Assignment { name, value }) => Variable::named(&name)
                    .ok_or_else(|| format!("there is no variable called {name}"))
                    .and_then(|variable| variable.set(&mut self.settings, &value)),
                Err(cause) => Err(cause.to_owned()),
            };
            outcome = outcome.and(read.map_err(|cause| format!("line {number}: {cause}")));
        }
        outcome
    }

    /// Notes a change that the player has made.
    pub fn remember(&mut self, variable: Variable, value: &str) {
        self.has_changed |= variable.is_saved && variable.set(&mut self.settings, value).is_ok();
    }

    /// Writes the file, if anything has changed.
    pub fn save(&mut self) -> anyhow::Result<()> {
        let has_changed = std::mem::take(&mut self.has_changed);
        let Some(path) = self.path.as_ref().filter(|_| has_changed) else { return Ok(()) };
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.with_context(|| format!("cannot write {}", path.display()))?;
        files::write(path, self.text().as_bytes())
    }

    /// Defaults are commented out, so that they follow the program's.
    pub fn text(&self) -> String {
        let usual = Settings::default();
        let mut text =
            format!("# Overhang's settings. It rewrites this file.\nversion = {VERSION}\n\n");
        for variable in Variable::all().filter(|variable| variable.is_saved) {
            let value = variable.get(&self.settings);
            let mark = if value == variable.get(&usual) { "# " } else { "" };
            let line = format!("{mark}{} = {value}", variable.name);
            text += &format!("{line:<40} # {}\n", variable.description());
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Backend;
    use crate::variables::Action;

    const VERSION_1: &str = include_str!("../../tests/fixtures/settings-1.cfg");

    /// Opens a file with this text and changes a setting. Gives what is on the disk afterwards too.
    fn edit(text: &str) -> (Settings, Option<String>, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.cfg");
        fs::write(&path, text).unwrap();
        let (mut file, fault) = SettingsFile::open(Some(path.clone()));
        file.remember(Variable::named("vsync").unwrap(), "off");
        file.save().unwrap();
        (file.settings, fault, fs::read_to_string(path).unwrap())
    }

    #[test]
    fn version_1_is_read_however_it_was_saved_and_survives_rewriting() {
        let notepad = format!("\u{feff}{}", VERSION_1.to_uppercase().replace('\n', "\r\n"));
        let (.., rewritten) = edit(VERSION_1);
        assert!(rewritten.contains("\nvsync = off "), "{rewritten}");
        for text in [VERSION_1, &notepad, &rewritten] {
            let (settings, fault, saved) = edit(text);
            assert_eq!((fault, &saved), (None, &rewritten));
            assert_eq!((settings.fov, settings.renderer), (110.0, Backend::Hw));
            assert_eq!(settings.bindings.spell(Action::Jump), "mouse2, pad_b");
        }
    }

    #[test]
    fn a_damaged_file_is_reported_and_kept_and_its_sound_lines_count() {
        for (text, cause, fov) in [
            ("version = 1\nvsync maybe\nfov = 100\n", "line 2: expected NAME=VALUE", 100.0),
            ("fov = 1\n", "line 1: expected a number", 90.0),
            ("fov = 100\ncolour = red\n", "line 2: there is no variable", 100.0),
            ("version = 2\nfov = 100\n", "it has version 2", 90.0),
        ] {
            let (settings, fault, saved) = edit(text);
            assert!(fault.as_ref().unwrap().contains(cause), "{fault:?}");
            assert_eq!((settings.fov, saved.as_str()), (fov, text));
        }
    }
}
