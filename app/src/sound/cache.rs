//! Finds lumps, and keeps them decoded.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use engine_core::archive::{Files, Lump};
use game_sim::audio::{MusicDefs, music_lump};
use parking_lot::Mutex;

use super::clip::Clip;
use super::music::Tune;
use super::voice::{Source, Voice};

/// A clip that is there once it has been decoded. If that fails, it has no length.
pub type Pending = Arc<OnceLock<Clip>>;

/// A lump of more bytes is decoded on another thread, so that no frame waits for it.
const LARGEST_PROMPT_LUMP: u64 = 16 << 10;
/// Clips of more frames are forgotten, but for the latest few, which a jingle may go back to.
const LONGEST_KEPT: usize = 1 << 20;
const LATEST_KEPT: usize = 3;

#[derive(Default)]
pub struct SoundCache {
    /// By the names of their lumps.
    clips: HashMap<String, Pending>,
    /// The latest music, which is held here so that it stays among the clips.
    latest: VecDeque<Pending>,
    definitions: MusicDefs,
    missing: HashSet<String>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl SoundCache {
    pub fn sound(&mut self, files: &Files, name: &str, gains: [f32; 2]) -> Option<Voice> {
        let name = format!("DS{name:.6}");
        let lump = self.expect(files.find(&name), &name)?;
        Some(Voice::new(Source::Clip(self.clip(lump, None)), gains))
    }

    pub fn music(&mut self, files: &Files, tune: &Tune) -> Option<Voice> {
        let name = Some(&tune.name).filter(|name| !name.is_empty())?;
        let lump = self.expect(music_lump(files, name), &format!("O_{name:.6}"))?;
        let clip = self.clip(lump, self.definitions.find(name).and_then(|piece| piece.loop_point));
        self.latest.retain(|other| !Arc::ptr_eq(other, &clip));
        self.latest.push_front(clip.clone());
        self.latest.truncate(LATEST_KEPT);
        let mut voice = Voice::new(Source::Clip(clip), [1.0; 2]);
        (voice.loops, voice.seconds) = (tune.loops, f64::from(tune.position) / 1000.0);
        Some(voice)
    }

    /// Forgets the clips of any other files.
    pub fn open(&mut self, files: &Files) {
        self.clips.clear();
        self.latest.clear();
        self.definitions = MusicDefs::read(files);
        self.warnings.lock().append(&mut self.definitions.warnings);
    }

    /// Each thing is said once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock())
    }

    fn expect<'a>(&mut self, lump: Option<Lump<'a>>, name: &str) -> Option<Lump<'a>> {
        let name = name.to_ascii_uppercase();
        if lump.is_none() && self.missing.insert(name.clone()) {
            self.warnings.lock().push(format!("no loaded file has the sound or music {name}"));
        }
        lump
    }

    fn clip(&mut self, lump: Lump, loop_start: Option<Duration>) -> Pending {
        if let Some(clip) = self.clips.get(lump.name()) {
            return clip.clone();
        }
        let is_long = |clip: &Clip| clip.frames.len() > LONGEST_KEPT;
        self.clips
            .retain(|_, clip| Arc::strong_count(clip) > 1 || !clip.get().is_some_and(is_long));
        let clip = self.decode(lump, loop_start);
        self.clips.insert(lump.name().to_owned(), clip.clone());
        clip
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
