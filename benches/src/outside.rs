//! Scenes from real games, with the times that other engines take on them.
//!
//! The reference material is in `OVERHANG_SHARED`, or else in `../shared`. Freedoom is in
//! `DOOMWADDIR`, or else where Debian puts it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use engine_core::render::{Size, View};
use game_sim::Game;
use glam::DVec3;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::tour::{self, Tour, full_hd};

/// The path of a file in the reference material.
pub fn shared(path: &str) -> PathBuf {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    project.join(env::var_os("OVERHANG_SHARED").unwrap_or("../shared".into())).join(path)
}

/// The scenes, or none and a note of what is missing.
pub fn if_present<T>(scenes: Result<Vec<T>>) -> Vec<T> {
    scenes.inspect_err(|error| eprintln!("skipped: {error:#}")).unwrap_or_default()
}

/// The rows of one of its CSV files.
pub fn rows<Row: DeserializeOwned>(path: &str) -> Result<Vec<Row>> {
    let path = shared(path);
    let rows = csv::Reader::from_path(&path).and_then(|file| file.into_deserialize().collect());
    rows.with_context(|| format!("cannot read {}", path.display()))
}

/// The files that play a map of the corpus, such as `tp-MAPE8`.
pub fn corpus_files(name: &str) -> [PathBuf; 2] {
    [shared("conformance/base.pk3"), shared(&format!("corpus/maps/{name}.wad"))]
}

/// The name of every map of the corpus.
pub fn corpus_names() -> Result<Vec<String>> {
    let folder = shared("corpus/maps");
    let files = fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()));
    let mut names = Vec::new();
    for file in files? {
        let name = file?.file_name();
        names.extend(name.to_str().and_then(|name| name.strip_suffix(".wad")).map(String::from));
    }
    names.sort();
    Ok(names)
}

/// A game on a map of the corpus.
pub fn corpus_game(name: &str) -> Result<Game> {
    tour::start(&corpus_files(name), None)
}

/// The five biggest maps of the corpus, each with SRB2's best time to load it, in milliseconds.
pub fn biggest_maps() -> Result<Vec<(String, f64)>> {
    #[derive(Deserialize)]
    struct Row {
        file: String,
        bytes: u64,
        best_ms: f64,
    }

    let mut maps: Vec<Row> = rows("conformance/levels/load-times.csv")?;
    maps.sort_by_key(|map| std::cmp::Reverse(map.bytes));
    Ok(maps.into_iter().take(5).map(|map| (map.file.replace(".wad", ""), map.best_ms)).collect())
}

/// Full turns at eight spots in Freedoom, with no objects, at dsda-doom's field of view.
pub fn pans() -> Result<Vec<Tour>> {
    const DOOM_FOV: f64 = 106.26;

    #[derive(Deserialize)]
    struct Row {
        id: String,
        files: String,
        map: String,
        x: f64,
        y: f64,
        z: f64,
        frames: u32,
    }

    let wads = PathBuf::from(env::var_os("DOOMWADDIR").unwrap_or("/usr/share/games/doom".into()));
    let pan = |row: Row| {
        let game = tour::start(&[wads.join(row.files)], Some(row.map.parse()?))?;
        let mut view = View::new(DVec3::new(row.x, row.y, row.z), 0.0).with_size(full_hd());
        view.fov = DOOM_FOV;
        Ok(Tour::new(row.id, game, tour::turn(view, row.frames)).without_things())
    };
    rows("conformance/pans.csv")?.into_iter().map(pan).collect()
}

/// The views of each real SRB2 map, with no objects, and SRB2's time for each in milliseconds.
pub fn real_views() -> Result<Vec<(Tour, Vec<f64>)>> {
    #[derive(Deserialize)]
    struct Shot {
        id: String,
        files: String,
        map: String,
        x: f64,
        y: f64,
        z: f64,
        angle: f64,
        pitch: f64,
    }

    #[derive(Deserialize)]
    struct Timed {
        id: String,
        width: u32,
        height: u32,
        ms: f64,
    }

    let timed: Vec<Timed> = rows("conformance/frames/reference-ms.csv")?;
    let timed: HashMap<_, _> = timed.iter().map(|row| (&row.id, row)).collect();
    let mut shots: Vec<Shot> = rows("conformance/frames/views.csv")?;
    shots.retain(|shot| timed.contains_key(&shot.id));

    let view = |shot: &Shot| {
        let Timed { width, height, ms, .. } = *timed[&shot.id];
        let view = View::new(DVec3::new(shot.x, shot.y, shot.z), shot.angle);
        (view.with_pitch(shot.pitch).with_size(Size::new(width, height)), ms)
    };
    let map = |shots: &[Shot]| {
        let Shot { id, files, map, .. } = &shots[0];
        let game = tour::start(&Vec::from_iter(files.split(' ').map(shared)), Some(map.parse()?))?;
        let name = id.rsplit_once('-').map_or(id.as_str(), |(name, _)| name);
        let (views, times) = shots.iter().map(view).unzip();
        Ok((Tour::new(name, game, views).without_things(), times))
    };
    shots.chunk_by(|a, b| a.files == b.files).map(map).collect()
}
