//! Sound and music. The game only says what has happened, and never hears back.

mod cache;
mod clip;
mod decode;
#[cfg_attr(target_os = "linux", path = "miniaudio.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
mod effects;
mod midi;
mod mixer;
mod music;
#[cfg(any(test, not(target_os = "linux")))]
mod resampler;
mod stream;
#[cfg(test)]
mod tests;
mod tracker;
mod voice;

use std::path::Path;
use std::sync::Arc;

use engine_core::world::PlayerId;
use game_sim::{Event, Game};
use parking_lot::Mutex;

use self::cache::SoundCache;
pub use self::clip::Clip;
pub use self::effects::Listener;
use self::effects::{Cue, Effect};
use self::mixer::{Layer, Mixer};
use self::music::Programme;
pub use self::music::Tune;
use crate::terminal;

/// The player whose own sounds are always near.
const PLAYER: PlayerId = PlayerId(0);

/// Everything that is heard.
pub struct Sound {
    mixer: Arc<Mutex<Mixer<Effect>>>,
    cache: SoundCache,
    programme: Programme,
    /// The identity of the assets that the cache was filled from.
    assets: Option<u64>,
    _device: Option<device::Device>,
}

impl Sound {
    /// Plays on the default device. If there is none, it says so.
    pub fn open() -> Option<Self> {
        let sound = Self::in_memory();
        let mixer = sound.mixer.clone();
        let device = device::open(move |frames| mixer.lock().render(frames));
        let complain = |_: &_| terminal::note("No audio device was found, so the game is silent");
        Some(Self { _device: Some(device.inspect_err(complain).ok()?), ..sound })
    }

    fn in_memory() -> Self {
        Self {
            mixer: Arc::new(Mutex::new(Mixer::new())),
            cache: SoundCache::default(),
            programme: Programme::default(),
            assets: None,
            _device: None,
        }
    }

    /// Plays what the latest tic asked for, and moves the sounds. Call it once after each tic.
    pub fn follow(&mut self, game: &Game, listener: Listener) {
        self.notice_files(game);
        if game.events().contains(&Event::LevelStarted) {
            self.mixer.lock().stop(|_| true);
        }
        self.mixer.lock().follow(game, listener);
        for &event in game.events() {
            match event {
                Event::Sound(sound, origin, volume) => {
                    // The device must not wait for the mixer while a clip is decoded.
                    let cue = Cue::new(game, &mut self.cache, listener, (sound, origin, volume));
                    cue.into_iter().for_each(|cue| self.mixer.lock().start(cue));
                }
                Event::StopSound(sound, origin) => self.mixer.lock().silence(sound, origin),
                _ => {}
            }
        }
        self.follow_music(game);
    }

    /// Starts afresh if other files have been loaded.
    fn notice_files(&mut self, game: &Game) {
        let assets = Some(game.assets().identity());
        if std::mem::replace(&mut self.assets, assets) != assets {
            self.cache.open(game.assets().files());
            self.programme = Programme::default();
            let mut mixer = self.mixer.lock();
            mixer.stop(|_| true);
            mixer.replace_music(Layer::Screen, None);
        }
    }

    /// Stops the sounds of a time that the game has left. The music follows when it runs again.
    pub fn jump(&mut self) {
        self.mixer.lock().stop(|_| true);
        self.programme.forget_game();
    }

    /// Plays a sound of the interface, such as `menu1`, even during a pause.
    pub fn play(&mut self, game: &Game, name: &str) {
        let voice = self.cache.sound(game.assets().files(), name, [1.0; 2]);
        self.mixer.lock().interface = voice;
    }

    /// Each volume is from 0 to 1, in steps that sound about even.
    pub fn set_volumes(&mut self, sounds: f64, music: f64) {
        let mut mixer = self.mixer.lock();
        [mixer.sound_volume, mixer.music_volume] =
            [sounds, music].map(|volume| volume.powi(2) as f32);
    }

    /// Names the instruments that MIDI is played on.
    pub fn set_sound_font(&mut self, path: Option<&Path>) {
        if self.cache.set_sound_font(path) {
            self.programme = Programme::default();
            self.mixer.lock().replace_music(Layer::Screen, None);
        }
    }

    /// Holds the game's sounds and music where they are, or lets them go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.mixer.lock().is_paused = is_paused;
    }

    /// What could not be played, and has not been mentioned yet.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.cache.take_warnings()
    }
}
