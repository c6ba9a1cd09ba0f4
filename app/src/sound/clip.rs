//! A sound or a piece of music, decoded.

use std::ops::RangeInclusive;

/// An hour at 48 kHz, which takes 691 MB.
pub(super) const MAX_FRAMES: usize = 60 * 60 * 48_000;
pub(super) const RATES: RangeInclusive<u32> = 1000..=384_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClipError {
    #[error("it is {0}, which is unsupported; convert it to Ogg Vorbis")]
    Unsupported(&'static str),
    #[error("it is damaged, or is not Ogg Vorbis, WAV, AIFF, FLAC, MP3 or a Doom sound")]
    Unreadable,
    #[error("it has {0} samples a second, and the limits are {RATES:?}")]
    Rate(u32),
    #[error("it is longer than the limit of {MAX_FRAMES} samples (an hour at 48 kHz)")]
    TooLong,
}

/// The default is a silence of no length.
#[derive(Debug, Default)]
pub struct Clip {
    pub frames: Vec<[i16; 2]>,
    /// Frames a second.
    pub rate: u32,
    /// The frame that a loop goes back to. It exists, unless there are no frames.
    pub loop_start: usize,
}

impl Clip {
    /// Appends interleaved samples, of which it keeps the first two channels.
    pub fn extend(&mut self, rate: u32, samples: &[i16], channels: usize) -> Result<(), ClipError> {
        if !RATES.contains(&rate) {
            return Err(ClipError::Rate(rate));
        } else if std::mem::replace(&mut self.rate, rate) != rate && !self.frames.is_empty() {
            return Err(ClipError::Unsupported("a chain of sounds with different rates"));
        }
        let frames = samples.chunks_exact(channels.max(1));
        if self.frames.len() + frames.len() > MAX_FRAMES {
            return Err(ClipError::TooLong);
        }
        self.frames.extend(frames.map(|frame| [frame[0], frame[1.min(frame.len() - 1)]]));
        Ok(())
    }
}
