//! The formats that a sound may have.

use std::io::Read;
use std::time::Duration;

use engine_core::panics;
use game_sim::audio::{Format, loop_point_in};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use super::clip::{Clip, ClipError};

/// What to call a format that SRB2 plays and symphonia does not.
fn unsupported(bytes: &[u8]) -> Option<&'static str> {
    match Format::of(bytes)? {
        Format::Opus => Some("Opus"),
        Format::Midi => Some("MIDI as a sound effect"),
        Format::Mus => Some("Doom's MUS"),
        Format::Module => Some("a tracker module as a sound effect"),
        Format::Chip => Some("chip music"),
        _ => None,
    }
}

impl Clip {
    /// Tells the format from the content. `loop_start` overrules a loop point in the bytes.
    pub fn decode(bytes: &[u8], loop_start: Option<Duration>) -> Result<Self, ClipError> {
        let mut clip = if let [3, 0, rate_low, rate_high, a, b, c, d, samples @ ..] = bytes {
            let count = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
            let rate = u16::from_le_bytes([*rate_low, *rate_high]);
            Self::from_doom(samples.get(..count).unwrap_or(samples), rate)?
        } else if let Some(kind) = unsupported(bytes) {
            return Err(ClipError::Unsupported(kind));
        } else {
            // The decoders trust some of their tables, and panic if those are inconsistent.
            panics::catch(|| Self::from_container(bytes)).unwrap_or(Err(ClipError::Unreadable))?
        };
        let time = loop_start.or_else(|| loop_point_in(bytes, clip.rate)).unwrap_or_default();
        let frame = (time.as_secs_f64() * f64::from(clip.rate)).round() as usize;
        clip.loop_start = if frame < clip.frames.len() { frame } else { 0 };
        Ok(clip)
    }

    fn from_doom(samples: &[u8], rate: u16) -> Result<Self, ClipError> {
        let samples = Vec::from_iter(samples.iter().map(|&byte| (i16::from(byte) - 128) << 8));
        let mut clip = Self::default();
        clip.extend(rate.into(), &samples, 1)?;
        Ok(clip)
    }

    /// Everything that can be decoded, up to the end or to where the file is cut off.
    fn from_container(bytes: &[u8]) -> Result<Self, ClipError> {
        // Editors leave a wrong length in a WAV's header, so it is passed on as unknown.
        let (header, rest): (&[u8], _) = match bytes {
            [b'R', b'I', b'F', b'F', _, _, _, _, rest @ ..] => (b"RIFF\xFF\xFF\xFF\xFF", rest),
            _ => (b"", bytes),
        };
        // If it could seek, the reader would begin by looking for an end that may be missing.
        let source = Box::new(ReadOnlySource::new(header.chain(rest)));
        let source = MediaSourceStream::new(source, <_>::default());
        let mut reader = symphonia::default::get_probe()
            .probe(&<_>::default(), source, <_>::default(), <_>::default())
            .or(Err(ClipError::Unreadable))?;
        let mut clip = Self::default();
        while clip.append_stream(&mut *reader)? {}
        if clip.frames.is_empty() { Err(ClipError::Unreadable) } else { Ok(clip) }
    }

    /// Adds one stream without the encoder's padding, and says whether another is chained to it.
    fn append_stream(&mut self, reader: &mut dyn FormatReader) -> Result<bool, ClipError> {
        let Some((track, mut decoder)) = first_sound(reader) else { return Ok(false) };
        let (start, mut samples) = (self.frames.len(), Vec::<i16>::new());
        let (mut lead_in, mut padding) = (None, 0);
        let is_chained = loop {
            let mut packet = match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track => packet,
                Ok(Some(_)) => continue,
                end => break matches!(end, Err(Error::ResetRequired)),
            };
            // Some encoders misnumber an Ogg's pages, so that a packet in the middle seems to have
            // padding. Only that of the last packets is real.
            let excess = std::mem::take(&mut packet.trim_end).get() as usize;
            // A damaged or empty packet costs only itself.
            let Some(audio) = decoder.decode(&packet).ok().filter(|it| it.frames() > 0) else {
                continue;
            };
            let first_frame = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
            lead_in.get_or_insert(first_frame.min(0).unsigned_abs() as usize);
            padding = if excess == 0 { 0 } else { padding + excess.min(audio.frames()) };
            audio.copy_to_vec_interleaved(&mut samples);
            self.extend(audio.spec().rate(), &samples, audio.spec().channels().count())?;
        };
        let length = self.frames.len() - start - padding;
        let lead_in = lead_in.unwrap_or(0).min(length);
        // In a lone page of audio that is not marked as the last, padding looks like a lead-in.
        let skipped = if padding == 0 { 0 } else { lead_in };
        self.frames.drain(start..start + skipped);
        self.frames.truncate(start + length - lead_in);
        Ok(is_chained)
    }
}

/// The first track that can be decoded, and its decoder. Others may hold cover art.
fn first_sound(reader: &dyn FormatReader) -> Option<(u32, Box<dyn AudioDecoder>)> {
    reader.tracks().iter().find_map(|track| {
        let parameters = track.codec_params.as_ref()?.audio()?;
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(parameters, &<_>::default());
        Some((track.id, decoder.ok()?))
    })
}

#[cfg(test)]
mod tests;
