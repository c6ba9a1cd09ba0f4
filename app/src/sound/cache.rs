//! Finds lumps, makes voices of them, and keeps them decoded.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use engine_core::archive::{Files, Lump};
use game_sim::audio::{Format, MusicDefs, music_lump};
use parking_lot::Mutex;

use super::clip::Clip;
use super::midi::{self, Instruments};
use super::music::Tune;
use super::stream::Stream;
use super::tracker;
use super::voice::{Source, Voice};

/// A clip that is there once it has been decoded. If that fails, it has no length.
pub type Pending = Arc<OnceLock<Clip>>;

/// A lump of more bytes is decoded on another thread, so that no frame waits for it.
const LARGEST_PROMPT_LUMP: u64 = 16 << 10;
/// Clips of more frames are forgotten, but for the latest few, which a jingle may go back to.
const LONGEST_KEPT: usize = 1 << 20;
const LATEST_KEPT: usize = 3;

const NO_SOUND_FONT: &str =
    "MIDI music is not played until the setting sound_font names a .sf2 file";

#[derive(Default)]
pub struct SoundCache {
    /// By the names of their lumps.
    clips: HashMap<String, Pending>,
    /// The latest music, which is held here so that it stays among the clips.
    latest: VecDeque<Pending>,
    definitions: MusicDefs,
    instruments: Option<Arc<Instruments>>,
    /// Those that have not been handed over. Other threads add to them.
    warnings: Arc<Mutex<Vec<String>>>,
    mentioned: HashSet<String>,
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
        let mut voice = Voice::new(self.source(files, lump, tune)?, [1.0; 2]);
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

    /// Says whether that is a change.
    pub fn set_sound_font(&mut self, path: Option<&Path>) -> bool {
        let is_new = self.instruments.as_ref().map(|it| it.path.as_path()) != path;
        if is_new {
            self.instruments = path.map(|path| Arc::new(Instruments::at(path)));
        }
        is_new
    }

    /// Each thing is said once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = std::mem::take(&mut *self.warnings.lock());
        warnings.retain(|warning| self.mentioned.insert(warning.clone()));
        warnings
    }

    fn expect<'a>(&self, lump: Option<Lump<'a>>, name: &str) -> Option<Lump<'a>> {
        if lump.is_none() {
            let name = name.to_ascii_uppercase();
            self.warnings.lock().push(format!("no loaded file has the sound or music {name}"));
        }
        lump
    }

    fn source(&mut self, files: &Files, lump: Lump, tune: &Tune) -> Option<Source> {
        let is_decoded = self.clips.contains_key(lump.name());
        let bytes = if is_decoded { Vec::new() } else { lump.read().unwrap_or_default().into() };
        let (own_tune, complain) = (tune.clone(), self.complaint(lump));
        let as_midi = files.find(&format!("D_{:.6}", tune.name)).filter(|it| it.id() != lump.id());
        let stream = match (Format::of(&bytes), as_midi) {
            (Some(Format::Chip | Format::Opus), Some(midi)) if self.instruments.is_some() => {
                return self.source(files, midi, tune);
            }
            (Some(Format::Module), _) => {
                Stream::start(move |sink| tracker::play(&bytes, &own_tune, sink), complain)
            }
            (Some(Format::Midi), _) => {
                let Some(instruments) = self.instruments.clone() else {
                    self.warnings.lock().push(NO_SOUND_FONT.to_owned());
                    return None;
                };
                Stream::start(
                    move |sink| midi::play(&bytes, &own_tune, &instruments, sink),
                    complain,
                )
            }
            _ => return Some(Source::Clip(self.recording(lump, &tune.name))),
        };
        Some(Source::Stream(stream))
    }

    fn recording(&mut self, lump: Lump, name: &str) -> Pending {
        let clip = self.clip(lump, self.definitions.find(name).and_then(|piece| piece.loop_point));
        self.latest.retain(|other| !Arc::ptr_eq(other, &clip));
        self.latest.push_front(clip.clone());
        self.latest.truncate(LATEST_KEPT);
        clip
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
        let (slot, complain) = (pending.clone(), self.complaint(lump));
        let bytes = lump.read().map(Cow::into_owned);
        let job = move || {
            let bytes = bytes.map_err(anyhow::Error::from);
            let clip = bytes.and_then(|bytes| Ok(Clip::decode(&bytes, loop_start)?));
            slot.get_or_init(|| clip.map_err(complain).unwrap_or_default());
        };
        if lump.size() > LARGEST_PROMPT_LUMP {
            thread::spawn(job);
        } else {
            job();
        }
        pending
    }

    /// A way for any thread to say why a lump is not played.
    fn complaint(&self, lump: Lump) -> impl FnOnce(anyhow::Error) + Send + use<> {
        let (warnings, name) = (self.warnings.clone(), lump.to_string());
        move |error| warnings.lock().push(format!("{name} is not played: {error:#}"))
    }

    #[cfg(test)]
    pub fn wait(&self) {
        self.clips.values().for_each(|clip| _ = clip.wait());
    }
}
