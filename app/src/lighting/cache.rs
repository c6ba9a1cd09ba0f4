//! The lightmaps that were baked because a map came without one.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::{env, fs};

use engine_core::lit2::Lit2;
use render_gl::lightmap::{Lightmap, Lights, Rig, Survey};

use crate::output;

/// The most lightmaps that are kept. The oldest go first.
const KEPT: usize = 24;
const EXTENSION: &str = "lit2";

/// The place in the cache for one map with one set of lights.
pub struct Entry {
    folder: PathBuf,
    /// How the file's name begins. The checksum of its content follows.
    key: String,
}

impl Entry {
    pub fn new(survey: &Survey, rig: &Rig, lights: &Lights) -> Option<Self> {
        let usual = || Some(dirs::cache_dir()?.join("overhang"));
        let folder =
            env::var_os("OVERHANG_CACHE").map(PathBuf::from).or_else(usual)?.join("lightmaps");
        let (version, shape, lights) = (
            env!("CARGO_PKG_VERSION"),
            Lightmap::checksum_of_inputs(survey, rig),
            lights.checksum(),
        );
        Some(Self { folder, key: format!("{version}-{shape:08x}-{lights:08x}-") })
    }

    /// A damaged entry is as good as none: it is baked again.
    pub fn read(&self) -> Option<Lit2> {
        let has_key = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&self.key))
        };
        self.all().filter(has_key).find_map(|path| {
            let bytes = fs::read(&path).ok().filter(|bytes| self.path_for(bytes) == path)?;
            Lit2::from_bytes(&bytes).ok()
        })
    }

    pub fn write(&self, lit2: &Lit2) -> anyhow::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let bytes = lit2.to_bytes();
        output::save(&self.path_for(&bytes), &bytes)?;
        let mut paths = Vec::from_iter(self.all());
        paths.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        // Another run may be tidying up too.
        paths.iter().skip(KEPT).for_each(|path| _ = fs::remove_file(path));
        Ok(())
    }

    fn path_for(&self, content: &[u8]) -> PathBuf {
        self.folder.join(format!("{}{:08x}.{EXTENSION}", self.key, crc32fast::hash(content)))
    }

    /// Every lightmap in the cache.
    fn all(&self) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        paths.filter(|path| path.extension() == Some(EXTENSION.as_ref()))
    }
}
