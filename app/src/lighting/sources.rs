//! Where a map's sidecar and lightmap are kept.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use engine_core::archive::{File, Files, MapName};

/// The folder for these files in a PK3.
const FOLDER: &str = "Lightmaps";

/// The largest of these files that is read, in bytes.
const MAX_SIZE: u64 = 1 << 30;

/// A file's content, and its name for messages.
pub struct Found {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Found {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let file = fs::metadata(path).with_context(|| name.clone())?;
        ensure!(file.is_file(), "{name}: this is not a file");
        ensure!(
            file.len() <= MAX_SIZE,
            "{name}: it has {} bytes, but the limit is {MAX_SIZE}",
            file.len()
        );
        Ok(Self { bytes: fs::read(path).with_context(|| name.clone())?, name })
    }

    /// The file at `path` in any letter case, if there is one.
    pub fn at(path: &Path) -> anyhow::Result<Option<Self>> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let is_alike = |other: &PathBuf| {
            other.file_name().zip(path.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let neighbours =
            fs::read_dir(folder.unwrap_or(".".as_ref())).into_iter().flatten().flatten();
        let alike = || neighbours.map(|entry| entry.path()).filter(is_alike).min();
        let found = path.exists().then(|| path.to_owned()).or_else(alike);
        found.map(|path| Self::read(&path)).transpose()
    }
}

/// The files that may light one map.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub files: &'a Files,
    pub map: MapName,
}

impl<'a> Sources<'a> {
    /// The map's file with this extension: beside the file that has the map, or else inside that
    /// file or a later one.
    pub fn find(self, extension: &str) -> anyhow::Result<Option<Found>> {
        if let Some(found) =
            self.beside(extension).map(|path| Found::at(&path)).transpose()?.flatten()
        {
            return Ok(Some(found));
        }
        let path = format!("{FOLDER}/{}.{extension}", self.map);
        for file in self.files.iter().rev() {
            if let Some(lump) = file.lumps().find(|lump| lump.path().eq_ignore_ascii_case(&path)) {
                return Ok(Some(Found {
                    name: lump.to_string(),
                    bytes: lump.read()?.into_owned(),
                }));
            }
            if self.has_map(file) {
                break;
            }
        }
        Ok(None)
    }

    /// Where on the disk the map's file with this extension belongs. The built-in level has no
    /// such place.
    pub fn beside(self, extension: &str) -> Option<PathBuf> {
        let home = self
            .files
            .iter()
            .rev()
            .find(|&file| self.has_map(file))
            .filter(|file| !file.is_fallback())?;
        let (path, long) = (Path::new(home.name()), format!("{}.{extension}", self.map));
        Some(if path.is_dir() {
            path.join(FOLDER).join(long)
        } else if home.is_wad() && home.map_names().count() == 1 {
            path.with_extension(extension)
        } else {
            path.with_extension(long)
        })
    }

    fn has_map(self, file: File<'a>) -> bool {
        file.map_names().any(|name| name == self.map)
    }
}
