//! SRB2's own demos, played as replays.

use anyhow::{Context, Result};
use game_sim::{Demo, Game};

use super::log::InputLog;
use super::{FORMAT, Replay, VERSION};
use crate::game::Setup;

impl Replay {
    pub(super) fn from_demo(bytes: &[u8]) -> Result<Self> {
        let demo = Demo::parse(bytes).context("SRB2's demo cannot be played")?;
        let mut log = InputLog::default();
        demo.inputs().for_each(|input| _ = log.push(Some(input)));
        let setup = Setup {
            skin: Some(demo.skin),
            variables: demo.variables,
            demo: Some(bytes.to_vec()),
            ..Setup::new(demo.map)
        };
        let InputLog { tics, inputs, commands } = log;
        let (files, outcome, whole_outcome) = Default::default();
        let format = FORMAT.to_owned();
        Ok(Self {
            format,
            version: VERSION,
            setup,
            files,
            tics,
            outcome,
            whole_outcome,
            inputs,
            commands,
            files_read: Default::default(),
        })
    }

    /// The demo that it was made from, unless it is a recording of this program's.
    pub(super) fn demo(&self) -> Option<Demo> {
        Demo::parse(self.setup.demo.as_ref().filter(|_| self.outcome.is_empty())?).ok()
    }
}

/// A warning, if a demo names add-ons that are not loaded.
pub(super) fn compare_files(demo: &Demo, game: &Game) -> Option<String> {
    let is_loaded = |name: &str| {
        let mut loaded = game.assets().files().iter().map(|file| std::path::Path::new(file.name()));
        loaded.any(|path| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    };
    let absent =
        Vec::from_iter(demo.files.iter().map(String::as_str).filter(|name| !is_loaded(name)));
    (!absent.is_empty()).then(|| {
        format!("the demo was recorded with files that are not loaded: {}", absent.join(", "))
    })
}
