//! The files that the window plays, and the user's own folders.

use std::path::{Path, PathBuf};

use engine_core::graphics::Assets;

use super::Play;
use crate::variables::Settings;
use crate::{files, installation, terminal};

/// Where a launch keeps things for the next.
#[derive(Clone)]
pub struct UserDirs {
    pub settings: PathBuf,
    pub data: PathBuf,
}

impl UserDirs {
    /// Where the platform keeps such things.
    pub fn usual() -> Option<Self> {
        Some(Self {
            settings: dirs::config_dir()?.join("overhang").join("settings.cfg"),
            data: dirs::data_dir()?.join("overhang"),
        })
    }
}

#[derive(Clone)]
pub struct Library {
    /// SRB2's own files, which are loaded first.
    data: Vec<PathBuf>,
    /// The user's, in load order.
    pub add_ons: Vec<PathBuf>,
}

impl Library {
    /// A remembered folder of SRB2's that has gone is only a warning.
    pub fn new(play: &Play, settings: &Settings) -> anyhow::Result<Self> {
        let add_ons = play.content.files.clone();
        let needs_none = play.no_srb2 || add_ons.iter().any(|it| installation::is_base_game(it));
        let data = match (&play.content.srb2, &settings.srb2_folder) {
            (Some(folder), _) => installation::data_files(folder)?,
            (None, Some(folder)) if !needs_none => installation::data_files(folder)
                .inspect_err(|error| terminal::warn([format!("srb2_folder: {error:#}")]))
                .unwrap_or_default(),
            (None, _) => Vec::new(),
        };
        Ok(Self { data, add_ons })
    }

    pub fn open(&self) -> anyhow::Result<Assets> {
        files::open(&[&self.data[..], &self.add_ons].concat())
    }

    /// Whether there is nothing but the built-in game.
    pub fn is_empty(&self) -> bool {
        self.data.is_empty() && self.add_ons.is_empty()
    }

    /// The place of a file among the add-ons.
    pub fn find(&self, path: &Path) -> Option<usize> {
        let is_same =
            |it: &PathBuf| it == path || same_file::is_same_file(it, path).is_ok_and(|it| it);
        self.add_ons.iter().position(is_same)
    }
}
