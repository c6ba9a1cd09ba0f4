//! The rows of the add-ons menu: the files that are loaded, and what a folder holds.

use std::fs;
use std::path::{Path, PathBuf};

use super::UiCommand;
use super::row::{Kind, Row};
use crate::play::library::Library;

const EXTENSIONS: [&str; 4] = ["pk3", "wad", "lua", "soc"];
/// A folder that has one of these is itself an add-on.
const PARTS: [&str; 7] = ["init.lua", "lua", "maps", "skins", "soc", "sprites", "textures"];
/// A path is shown by this many of its last letters.
const PATH_LENGTH: usize = 54;

pub fn rows(folder: &Path, library: &Library) -> Vec<Row> {
    let toggle = |label: String, path: &Path| {
        let value = if library.find(path).is_some() { "unload" } else { "load" };
        Row::button(label, UiCommand::ToggleAddOn(path.to_owned())).with_value(value)
    };
    let mut rows = vec![Row::new(tail(folder), Kind::Path)];
    let (folders, files): (Vec<_>, Vec<_>) = entries(folder).partition(|path| path.is_dir());
    if folders.iter().chain(&files).any(|path| PARTS.contains(&&*name(path).to_lowercase())) {
        rows.push(toggle("This whole folder".to_owned(), folder));
    }
    rows.extend(files.iter().filter(|path| is_add_on(path)).map(|path| toggle(name(path), path)));
    rows.extend(folders.into_iter().map(|it| Row::button(name(&it) + "/", UiCommand::Browse(it))));
    if rows.len() == 1 {
        rows.push(Row::new("Put add-ons here, or drop one on the window", Kind::Note));
    }
    rows.extend(folder.parent().map(|up| Row::button("Up a folder", UiCommand::Browse(up.into()))));
    if !library.add_ons.is_empty() {
        rows.push(Row::new("Loaded, in this order", Kind::Heading));
        rows.extend(library.add_ons.iter().map(|path| toggle(name(path), path)));
    }
    rows
}

/// What is not hidden, by name in any letter case.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(found.map(|entry| entry.path()));
    paths.sort_by_cached_key(|path| name(path).to_lowercase());
    paths.into_iter().filter(|path| !name(path).starts_with('.'))
}

fn is_add_on(path: &Path) -> bool {
    path.extension().is_some_and(|end| EXTENSIONS.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn tail(path: &Path) -> String {
    let letters = Vec::from_iter(path.to_string_lossy().chars());
    let cut = letters.len().saturating_sub(PATH_LENGTH);
    format!("{}{}", if cut > 0 { "..." } else { "" }, String::from_iter(&letters[cut..]))
}
