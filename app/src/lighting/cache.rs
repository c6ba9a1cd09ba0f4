//! The lightmaps that were baked because a map came without one.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::{env, fs};

use engine_core::lit2::Lit2;
use render_gl::lightmap::{Lights, Survey};

use crate::files;

/// The most lightmaps that are kept. The oldest go first.
const KEPT: usize = 24;
const EXTENSION: &str = "lit2";

/// The place in the cache for one map with one set of lights.
pub struct Entry {
    folder: PathBuf,
    path: PathBuf,
}

impl Entry {
    pub fn new(survey: &Survey, lights: &Lights) -> Option<Self> {
        let usual = || Some(dirs::cache_dir()?.join("overhang"));
        let folder =
            env::var_os("OVERHANG_CACHE").map(PathBuf::from).or_else(usual)?.join("lightmaps");
        let (version, shape, lights) =
            (env!("CARGO_PKG_VERSION"), survey.checksum(), lights.checksum());
        Some(Self {
            path: folder.join(format!("{version}-{shape:08x}-{lights:08x}.{EXTENSION}")),
            folder,
        })
    }

    /// A damaged entry is as good as none: it is baked again.
    pub fn read(&self) -> Option<Lit2> {
        Lit2::from_bytes(&fs::read(&self.path).ok()?).ok()
    }

    pub fn write(&self, lit2: &Lit2) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)?;
        files::write(&self.path, &lit2.to_bytes())?;
        let paths = fs::read_dir(&self.folder)?.flatten().map(|entry| entry.path());
        let mut paths =
            Vec::from_iter(paths.filter(|path| path.extension() == Some(EXTENSION.as_ref())));
        paths.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        // Another run may be tidying up too.
        paths.iter().skip(KEPT).for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }
}
