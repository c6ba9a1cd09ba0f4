//! Adds up what is playing. It knows nothing of the game, or of the device.

use super::cache::Pending;
use super::clip::Clip;

/// Frames a second.
pub const RATE: u32 = 48_000;

/// A gain changes by at most this much in a frame, since a step would click. It is 5 ms in all.
const SLEW: f32 = 200.0 / RATE as f32;

/// The sum is left alone up to this level, and is bent to stay below 1 from there.
const KNEE: f32 = 0.75;

/// One clip, part of the way through.
pub struct Voice {
    pub clip: Pending,
    pub seconds: f64,
    pub loops: bool,
    pub is_paused: bool,
    /// For the left and the right.
    pub gains: [f32; 2],
    /// The gains in the latest frame, if there has been one.
    heard: Option<[f32; 2]>,
    is_over: bool,
}

impl Voice {
    pub fn new(clip: Pending, gains: [f32; 2]) -> Self {
        Self {
            clip,
            gains,
            seconds: 0.0,
            loops: false,
            is_paused: false,
            heard: None,
            is_over: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    fn is_silent(&self) -> bool {
        self.is_over || self.heard.is_none_or(|gains| gains == [0.0; 2])
    }

    /// A voice that is held fades out, and then keeps its place.
    fn add_to(&mut self, out: &mut [[f32; 2]], volume: f32, is_held: bool) {
        let Some(clip) = self.clip.get() else { return };
        let is_held = is_held || self.is_paused;
        let wanted = self.gains.map(|gain| if is_held { 0.0 } else { gain * volume });
        let gains = self.heard.get_or_insert(wanted);
        self.is_over |= clip.frames.is_empty();
        for sum in out {
            if self.is_over || is_held && *gains == wanted {
                return;
            }
            let Some(frame) = frame_at(clip, self.seconds, self.loops) else {
                self.is_over = true;
                return;
            };
            for side in 0..2 {
                gains[side] = wanted[side].clamp(gains[side] - SLEW, gains[side] + SLEW);
                sum[side] += frame[side] * gains[side];
            }
            self.seconds += 1.0 / f64::from(RATE);
        }
    }
}

fn frame_at(clip: &Clip, seconds: f64, loops: bool) -> Option<[f32; 2]> {
    let frame = |index: usize| match index.checked_sub(clip.frames.len()) {
        None => Some(clip.frames[index]),
        Some(past) => loops
            .then(|| clip.frames[clip.loop_start + past % (clip.frames.len() - clip.loop_start)]),
    };
    let place = seconds * f64::from(clip.rate);
    let (before, after) = (frame(place as usize)?, frame(place as usize + 1).unwrap_or_default());
    let along = (place - (place as usize) as f64) as f32;
    let blend =
        |side: usize| f32::from(before[side]) * (1.0 - along) + f32::from(after[side]) * along;
    Some([blend(0) / 32_768.0, blend(1) / 32_768.0])
}

/// `T` is what the owner wants to remember about each of the game's sounds.
pub struct Mixer<T> {
    /// The game's sounds.
    pub channels: Vec<(T, Voice)>,
    /// The level's music, a jingle, and a screen's music. The last that exists holds the others.
    pub music: [Option<Voice>; 3],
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
            music: [None, None, None],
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

    pub fn replace_music(&mut self, layer: usize, voice: Option<Voice>) {
        self.dying.extend(std::mem::replace(&mut self.music[layer], voice));
    }

    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        for (_, voice) in &mut self.channels {
            voice.add_to(out, self.sound_volume, self.is_paused);
        }
        if let Some(voice) = &mut self.interface {
            voice.add_to(out, self.sound_volume, false);
        }
        let [level, jingle, screen] = &mut self.music;
        let is_covered = self.is_paused || screen.is_some();
        for (is_held, voice) in
            [(is_covered || jingle.is_some(), level), (is_covered, jingle), (false, screen)]
        {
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
