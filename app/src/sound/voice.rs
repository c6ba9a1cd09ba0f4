//! One sound or piece of music, part of the way through.

use std::task::Poll;

use super::cache::Pending;
use super::clip::Clip;
use super::mixer::RATE;
use super::stream::Stream;

/// A gain takes at least this many seconds to go from 0 to 1, since a step would click.
const QUICKEST_CHANGE: f32 = 0.005;
/// So it changes by at most this much in a frame.
const SLEW: f32 = 1.0 / (QUICKEST_CHANGE * RATE as f32);

/// Where a voice's frames come from.
pub enum Source {
    Clip(Pending),
    /// It keeps its own time, and does its own looping.
    Stream(Stream),
}

pub struct Voice {
    source: Source,
    /// How far into its source it is.
    pub seconds: f64,
    pub speed: f64,
    pub loops: bool,
    /// In seconds. It overrules the clip's own.
    pub loop_start: Option<f64>,
    pub is_paused: bool,
    /// For the left and the right.
    pub gains: [f32; 2],
    /// How fast the gains are approached.
    slew: f32,
    /// The gains in the latest frame, if there has been one.
    heard: Option<[f32; 2]>,
    is_over: bool,
}

impl Voice {
    pub fn new(source: Source, gains: [f32; 2]) -> Self {
        Self {
            source,
            gains,
            seconds: 0.0,
            speed: 1.0,
            loops: false,
            loop_start: None,
            is_paused: false,
            slew: SLEW,
            heard: None,
            is_over: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn is_silent(&self) -> bool {
        self.is_over || self.heard.is_none_or(|gains| gains == [0.0; 2])
    }

    /// Goes evenly to a gain in both ears.
    pub fn glide_to(&mut self, gain: f32, seconds: f64) {
        let change = (gain - self.gains[0]).abs();
        if change > 0.0 {
            self.slew = (change / (seconds as f32 * RATE as f32)).min(SLEW);
            self.gains = [gain; 2];
        }
    }

    /// A voice that is held fades out, and then keeps its place.
    pub fn add_to(&mut self, out: &mut [[f32; 2]], volume: f32, is_held: bool) {
        let is_held = is_held || self.is_paused;
        let wanted = self.gains.map(|gain| if is_held { 0.0 } else { gain * volume });
        if matches!(&self.source, Source::Clip(clip) if clip.get().is_none()) {
            return;
        }
        let mut gains = self.heard.unwrap_or(wanted);
        for sum in out {
            if gains == wanted || is_held {
                self.slew = SLEW;
            }
            if self.is_over || is_held && gains == wanted {
                break;
            }
            let Some(frame) = self.next_frame() else {
                // With nothing to hear, a voice that is held has no need to fade.
                gains = if is_held { wanted } else { gains };
                break;
            };
            for side in 0..2 {
                gains[side] = wanted[side].clamp(gains[side] - self.slew, gains[side] + self.slew);
                sum[side] += frame[side] * gains[side];
            }
        }
        self.heard = Some(gains);
    }

    /// There is none at the end, or while the source is behind.
    fn next_frame(&mut self) -> Option<[f32; 2]> {
        let frame = match &mut self.source {
            Source::Clip(clip) => {
                let clip = clip.get()?;
                let loop_start = self.loops.then(|| loop_frame(clip, self.loop_start));
                frame_at(clip, &mut self.seconds, loop_start)
            }
            Source::Stream(stream) => match stream.next_frame(self.speed) {
                Poll::Ready(frame) => frame,
                Poll::Pending => return None,
            },
        };
        self.is_over = frame.is_none();
        self.seconds += self.speed / f64::from(RATE);
        frame
    }
}

fn loop_frame(clip: &Clip, seconds: Option<f64>) -> usize {
    let frame = seconds.map(|seconds| (seconds * f64::from(clip.rate)).round() as usize);
    frame.filter(|&frame| frame < clip.frames.len()).unwrap_or(clip.loop_start)
}

/// A time past the end goes back round the loop, if there is one.
fn frame_at(clip: &Clip, seconds: &mut f64, loop_start: Option<usize>) -> Option<[f32; 2]> {
    let (rate, length) = (f64::from(clip.rate), clip.frames.len() as f64);
    let mut place = *seconds * rate;
    if place >= length {
        let start = loop_start.filter(|_| length > 0.0)? as f64;
        place = start + (place - length) % (length - start);
        *seconds = place / rate;
    }
    let frame = |index: usize| clip.frames.get(index).or_else(|| clip.frames.get(loop_start?));
    let [before, after] = [0, 1].map(|ahead| {
        let samples = frame(place as usize + ahead).unwrap_or(&[0; 2]);
        samples.map(|sample| f32::from(sample) / 32_768.0)
    });
    Some(blend(before, after, place.fract() as f32))
}

pub fn blend(before: [f32; 2], after: [f32; 2], along: f32) -> [f32; 2] {
    [0, 1].map(|side| before[side] * (1.0 - along) + after[side] * along)
}
