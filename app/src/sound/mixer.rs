//! Adds up what is playing. It knows nothing of the game, or of the device.

use super::voice::Voice;

/// Frames a second.
pub const RATE: u32 = 48_000;

/// The sum is left alone up to this level, and is bent to stay below 1 from there.
const KNEE: f32 = 0.75;

/// Whose music a voice is. A screen's plays on during a pause.
#[derive(Clone, Copy)]
pub enum Layer {
    Game,
    Screen,
}

/// `T` is what the owner wants to remember about each of the game's sounds.
pub struct Mixer<T> {
    /// The game's sounds.
    pub channels: Vec<(T, Voice)>,
    /// By [`Layer`].
    music: [Option<Voice>; 2],
    /// A menu's sound, which plays during a pause.
    pub interface: Option<Voice>,
    pub sound_volume: f32,
    pub music_volume: f32,
    /// Holds the game's sounds and music.
    pub is_paused: bool,
    /// Voices that have been stopped, and are fading out.
    dying: Vec<Voice>,
}

impl<T> Mixer<T> {
    pub fn new() -> Self {
        Self {
            channels: Vec::new(),
            music: [None, None],
            interface: None,
            sound_volume: 1.0,
            music_volume: 1.0,
            is_paused: false,
            dying: Vec::new(),
        }
    }

    pub fn stop(&mut self, mut is_meant: impl FnMut(&T) -> bool) {
        let stopped = self.channels.extract_if(.., |(about, _)| is_meant(about));
        self.dying.extend(stopped.map(|(_, voice)| voice).filter(|voice| !voice.is_silent()));
    }

    pub fn replace_music(&mut self, layer: Layer, voice: Option<Voice>) {
        self.dying.extend(std::mem::replace(&mut self.music[layer as usize], voice));
    }

    pub fn music_mut(&mut self, layer: Layer) -> Option<&mut Voice> {
        self.music[layer as usize].as_mut()
    }

    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for (_, voice) in &mut self.channels {
            voice.add_to(out, self.sound_volume, self.is_paused);
        }
        if let Some(voice) = &mut self.interface {
            voice.add_to(out, self.sound_volume, false);
        }
        for (voice, is_held) in self.music.iter_mut().zip([self.is_paused, false]) {
            voice.iter_mut().for_each(|voice| voice.add_to(out, self.music_volume, is_held));
        }
        self.dying.iter_mut().for_each(|voice| voice.add_to(out, 0.0, true));
        self.dying.retain(|voice| !voice.is_silent());
        self.channels.retain(|(_, voice)| !voice.is_over());
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample = limit(*sample));
    }
}

fn limit(sample: f32) -> f32 {
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 {
        return sample;
    }
    (KNEE + (1.0 - KNEE) * excess / (excess + 1.0 - KNEE)).copysign(sample)
}
