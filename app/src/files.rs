//! The user's files, with the built-in game underneath.

use std::path::PathBuf;

use anyhow::Context;
use engine_core::archive::{Files, MapName};
use engine_core::graphics::Assets;
use include_dir::{Dir, include_dir};

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/game");

/// The folders of the built-in game that any map can use.
const CAST: [&str; 2] = ["Skins", "Sprites"];

/// Opens files in load order. The built-in hero and sprites fill their gaps, and the built-in
/// level is there too if they have no map.
pub fn open(paths: &[PathBuf]) -> anyhow::Result<Assets> {
    let mut files = Files::new();
    paths.iter().try_for_each(|path| files.open(path))?;

    let needs_level = files.default_map().is_none();
    let mut game = contents(&GAME);
    game.retain(|(path, _)| needs_level || CAST.iter().any(|folder| path.starts_with(folder)));
    game.sort_by_key(|&(path, _)| path);
    files.add_fallback("the built-in game", game);
    Ok(Assets::new(files)?)
}

/// The map that was asked for, or else the first of the last file that has one.
pub fn choose_map(assets: &Assets, wanted: Option<MapName>) -> anyhow::Result<MapName> {
    wanted.or_else(|| assets.files().default_map()).context("no loaded file has a map")
}

fn contents(folder: &Dir<'static>) -> Vec<(&'static str, &'static [u8])> {
    let own = folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents())));
    own.chain(folder.dirs().flat_map(contents)).collect()
}
