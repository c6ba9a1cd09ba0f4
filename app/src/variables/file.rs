//! The settings that last from one launch to the next.
//!
//! A save edits the file as it is at that moment, and only the lines of the variables that this
//! launch has changed. So the user's comments, damaged lines and another launch's changes all stay.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Assignment, Settings, Variable};
use crate::output;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
/// Where the comment after a value starts.
const COMMENT_COLUMN: usize = 41;

/// The file, and the changes that are waiting to go in it. The command line's choices never do.
pub struct SettingsFile {
    path: Option<PathBuf>,
    changes: Vec<(Variable, String)>,
    /// Whether there has been a change since the last attempt to save.
    is_due: bool,
}

impl SettingsFile {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, changes: Vec::new(), is_due: false }
    }

    /// Reads as much as can be read, and says what is wrong if that is not all.
    pub fn load(&self) -> (Settings, Option<String>) {
        let Some(path) = &self.path else { return (Settings::default(), None) };
        let (settings, fault) = match read(path).and_then(|text| parse(&text)) {
            Ok((settings, faults)) if faults.is_empty() => return (settings, None),
            Ok((settings, faults)) => {
                (settings, format!("{}; the rest is used", faults.join("; ")))
            }
            Err(error) => {
                let kept = "the file is kept as it is, and changes to the settings are not saved";
                (Settings::default(), format!("{error:#}; {kept}"))
            }
        };
        (settings, Some(format!("{}: {fault}", path.display())))
    }

    /// Notes a change that the player has made.
    pub fn remember(&mut self, variable: Variable, value: &str) {
        if variable.is_saved {
            self.changes.push((variable, value.to_owned()));
            self.is_due = true;
        }
    }

    /// Writes any changes. If that fails, they are tried again with the next change.
    pub fn save(&mut self) -> Result<()> {
        let is_due = std::mem::take(&mut self.is_due);
        let Some(path) = self.path.as_ref().filter(|_| is_due) else { return Ok(()) };
        let unsaved = || format!("the settings are not saved in {}", path.display());
        let _lock = output::lock(path, ".settings.lock").with_context(unsaved)?;
        let text = read(path).and_then(|text| edit(&text, &self.changes)).with_context(unsaved)?;
        output::save(path, &text)?;
        self.changes.clear();
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut text)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        length => ensure!((length? as u64) < MAX_BYTES, "it is far too long"),
    }
    Ok(text)
}

/// What one line says.
enum Line {
    Blank,
    Version(u32),
    Value(Variable, String),
}

impl Line {
    fn parse(line: &[u8]) -> Result<Self, String> {
        let code = String::from_utf8_lossy(&line[..comment_start(line).unwrap_or(line.len())]);
        let code = code.trim_start_matches('\u{feff}').trim();
        if code.is_empty() {
            return Ok(Self::Blank);
        }
        let Assignment { name, value } = code.parse()?;
        if name == "version" {
            return value.parse().map(Self::Version).or(Err("expected a version number".into()));
        }
        let variable =
            Variable::named(&name).ok_or(format!("there is no variable called {name}"))?;
        variable.set(&mut Settings::default(), &value).map(|()| Self::Value(variable, value))
    }

    /// Whether a line is sound, and sets `variable`.
    fn sets(line: &[u8], variable: Variable) -> bool {
        matches!(Self::parse(line), Ok(Self::Value(named, _)) if named.name == variable.name)
    }
}

/// The first `#` that is not in quotes.
fn comment_start(line: &[u8]) -> Option<usize> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    line.iter().position(|&byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = is_quoted && byte == b'\\' && !is_escaped;
        byte == b'#' && !is_quoted
    })
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The settings in a text, and what is wrong with its damaged lines.
pub fn parse(text: &[u8]) -> Result<(Settings, Vec<String>)> {
    let is_utf16 = matches!(text, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    ensure!(!is_utf16, "it is saved as UTF-16; save it as UTF-8");
    let (mut settings, mut faults) = (Settings::default(), Vec::new());
    for (line, number) in lines(text).zip(1..) {
        match Line::parse(line) {
            Ok(Line::Blank | Line::Version(VERSION)) => {}
            Ok(Line::Version(other)) => {
                bail!("it has version {other}, and this program reads {VERSION}")
            }
            Ok(Line::Value(variable, value)) => _ = variable.set(&mut settings, &value),
            Err(cause) => faults.push(format!("line {number}: {cause}")),
        }
    }
    Ok((settings, faults))
}

/// A text with some variables changed.
pub fn edit(text: &[u8], changes: &[(Variable, String)]) -> Result<Vec<u8>> {
    let (mut wanted, _) = parse(text)?;
    for (variable, value) in changes {
        variable.set(&mut wanted, value).map_err(anyhow::Error::msg)?;
    }
    let mut text = if text.is_empty() { template().into_bytes() } else { text.to_vec() };
    // Giving a key to one action takes it from another, so one line can affect other variables.
    // Each line that is written is final, which bounds the loop.
    for _ in Variable::all() {
        let (now, _) = parse(&text)?;
        let differs = |variable: &Variable| variable.get(&now) != variable.get(&wanted);
        let mut stale = Variable::all().filter(differs).peekable();
        if stale.peek().is_none() {
            break;
        }
        text = stale.fold(text, |text, variable| with_value(&text, variable, &wanted));
    }
    Ok(text)
}

/// A text in which one line gives `variable` the value that it has in `settings`.
fn with_value(text: &[u8], variable: Variable, settings: &Settings) -> Vec<u8> {
    let ending: &[u8] = if text.windows(2).any(|pair| pair == b"\r\n") { b"\r\n" } else { b"\n" };
    let mut lines = Vec::from_iter(lines(text).map(<[u8]>::to_vec));
    // With no line of its own, it takes the place of its commented-out default.
    let usual = spell(variable, &Settings::default());
    let old = (lines.iter().rposition(|line| Line::sets(line, variable)))
        .or_else(|| lines.iter().position(|line| line.starts_with(usual.as_bytes())));

    let comment = match old.map(|old| &lines[old]) {
        Some(line) => comment_start(&line[1..]).map(|at| line[1 + at..].to_vec()),
        None => Some(format!("# {}", variable.description()).into_bytes()),
    };
    let code = spell(variable, settings);
    let new = [code.as_bytes(), &comment.unwrap_or_default()].concat();
    let new = [new.trim_ascii_end(), ending].concat();

    let place = old.unwrap_or_else(|| {
        if let Some(last) = lines.last_mut().filter(|last| !last.ends_with(b"\n")) {
            last.extend(ending);
        }
        lines.push(Vec::new());
        lines.len() - 1
    });
    lines.iter_mut().filter(|line| Line::sets(line, variable)).for_each(Vec::clear);
    lines[place] = new;
    lines.concat()
}

/// A variable's line, up to its comment. A default is commented out, so that it follows the program's.
fn spell(variable: Variable, settings: &Settings) -> String {
    let value = variable.get(settings);
    let mark = if value == variable.get(&Settings::default()) { "# " } else { "" };
    format!("{:<COMMENT_COLUMN$}", format!("{mark}{} = {value} ", variable.name))
}

fn template() -> String {
    let usual = Settings::default();
    let saved = Variable::all().filter(|variable| variable.is_saved);
    let lines = saved.map(|it| format!("{}# {}\n", spell(it, &usual), it.description()));
    format!("# Overhang's settings\nversion = {VERSION}\n\n{}", String::from_iter(lines))
}

#[cfg(test)]
mod tests;
