//! Finds lumps, and keeps them decoded.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use engine_core::archive::{Files, Lump};
use parking_lot::Mutex;

use super::clip::Clip;
use super::loop_point;

/// A clip that is there once it has been decoded. If that fails, it has no length.
pub type Pending = Arc<OnceLock<Clip>>;

/// A lump of more bytes is decoded on another thread, so that no frame waits for it.
const LARGEST_PROMPT_LUMP: u64 = 16 << 10;
/// A clip of more frames is forgotten when it is no longer playing.
const LONGEST_KEPT: usize = 1 << 20;

#[derive(Default)]
pub struct SoundCache {
    clips: HashMap<String, Pending>,
    missing: HashSet<String>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl SoundCache {
    pub fn sound(&mut self, files: &Files, name: &str) -> Option<Pending> {
        self.fetch(files, &["DS"], name, || None)
    }

    pub fn music(&mut self, files: &Files, name: &str) -> Option<Pending> {
        self.fetch(files, &["O_", "D_"], name, || loop_point::in_definitions(files, name))
    }

    /// For when the files have changed.
    pub fn clear(&mut self) {
        self.clips.clear();
    }

    /// Each thing is said once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock())
    }

    fn fetch(
        &mut self,
        files: &Files,
        prefixes: &[&str],
        name: &str,
        loop_start: impl FnOnce() -> Option<Duration>,
    ) -> Option<Pending> {
        let lump_name = |prefix: &str| format!("{prefix}{name:.6}").to_ascii_uppercase();
        let key = lump_name(prefixes[0]);
        if let Some(clip) = self.clips.get(&key) {
            return Some(clip.clone());
        }
        let Some(lump) = prefixes.iter().find_map(|prefix| files.find(&lump_name(prefix))) else {
            if self.missing.insert(key.clone()) {
                self.warnings.lock().push(format!("no loaded file has the sound or music {key}"));
            }
            return None;
        };
        let is_long = |clip: &Clip| clip.frames.len() > LONGEST_KEPT;
        self.clips
            .retain(|_, clip| Arc::strong_count(clip) > 1 || !clip.get().is_some_and(is_long));
        let clip = self.decode(lump, loop_start());
        self.clips.insert(key, clip.clone());
        Some(clip)
    }

    fn decode(&self, lump: Lump, loop_start: Option<Duration>) -> Pending {
        let pending = Pending::default();
        let (slot, warnings, name) = (pending.clone(), self.warnings.clone(), lump.to_string());
        let bytes = lump.read().map(Cow::into_owned);
        let job = move || {
            let bytes = bytes.map_err(anyhow::Error::from);
            let clip = bytes.and_then(|bytes| Ok(Clip::decode(&bytes, loop_start)?));
            let warn = |error: &anyhow::Error| {
                warnings.lock().push(format!("{name} is not played: {error}"))
            };
            slot.get_or_init(|| clip.inspect_err(warn).unwrap_or_default());
        };
        if lump.size() > LARGEST_PROMPT_LUMP {
            thread::spawn(job);
        } else {
            job();
        }
        pending
    }

    #[cfg(test)]
    pub fn wait(&self) {
        self.clips.values().for_each(|clip| _ = clip.wait());
    }
}
