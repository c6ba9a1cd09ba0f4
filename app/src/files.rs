//! The user's files, with the built-in game underneath.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use engine_core::archive::{ArchiveError, File, Files, MapName};
use engine_core::graphics::Assets;
use engine_core::load;
use include_dir::{Dir, include_dir};

use crate::spelling;
use crate::terminal::{self, BadUsage};

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/game");

/// The folders of the built-in game that any map can use.
const CAST: [&str; 4] = ["Music", "Skins", "Sounds", "Sprites"];

/// Opens files in load order. The built-in hero, sprites and sounds fill their gaps, and the
/// built-in level is there too if they have no map.
pub fn open(paths: &[PathBuf]) -> anyhow::Result<Assets> {
    let mut files = Files::new();
    paths.iter().try_for_each(|path| files.open(path))?;

    let needs_level = files.default_map().is_none();
    let mut game = contents(&GAME);
    game.retain(|(path, _)| needs_level || CAST.iter().any(|folder| path.starts_with(folder)));
    game.sort_by_key(|&(path, _)| path);
    files.add_fallback("the built-in game", game);
    terminal::warn(files.take_warnings());
    Ok(Assets::new(files)?)
}

/// The map that was asked for, or else the first of the last file that has one.
pub fn choose_map(assets: &Assets, wanted: Option<MapName>) -> anyhow::Result<MapName> {
    wanted.or_else(|| assets.files().default_map()).context("no loaded file has a map")
}

/// The map that the user has named. If the files lack it, the error offers the likeliest one.
pub(crate) fn find_map(files: &Files, name: &str) -> anyhow::Result<MapName> {
    let (maps, parsed) = (files.maps(), name.parse::<MapName>());
    if let Some(&map) = parsed.as_ref().ok().filter(|map| maps.contains(map)) {
        return Ok(map);
    }
    let headers = load::headers(files);
    let titles =
        maps.iter().filter_map(|&map| Some((headers.get(&map.number())?.title.clone(), map)));
    let known = maps.iter().map(|&map| (map.to_string(), map)).chain(titles);
    let spelt = parsed.as_ref().map_or(name.to_owned(), MapName::to_string);
    let guess = spelling::suggest(spelling::nearest(&spelt, known));
    match parsed {
        Ok(wanted) => bail!("{}{guess}", ArchiveError::NoSuchMap { wanted, available: maps }),
        Err(error) => bail!(BadUsage(format!("{error}{guess}"))),
    }
}

/// The last file that has a map.
pub(crate) fn with_maps(files: &Files) -> Option<File<'_>> {
    files.iter().rfind(|file| file.map_names().next().is_some())
}

/// A file's name without its folder or extension.
pub(crate) fn stem(file: File) -> String {
    let path = Path::new(file.name());
    // A folder may have been named as `.` or `..`.
    let path = if path.is_dir() { path.canonicalize().unwrap_or_default() } else { path.into() };
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file of the built-in game.
pub(crate) fn built_in(path: &str) -> Option<&'static [u8]> {
    GAME.get_file(path).map(|file| file.contents())
}

fn contents(folder: &Dir<'static>) -> Vec<(&'static str, &'static [u8])> {
    let own = folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents())));
    own.chain(folder.dirs().flat_map(contents)).collect()
}
