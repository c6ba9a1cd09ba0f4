//! How long a sound is, without decoding it.

use super::Format;

/// How many samples a sound has in each channel, and how many are played in a second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Length {
    samples: u32,
    pub rate: u32,
}

impl Length {
    /// There is none for MIDI and tracker modules, which would have to be played through.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let (samples, rate) = match Format::of(bytes)? {
            Format::Doom => (number(bytes, 4)?, number(bytes, 0)? >> 16),
            Format::Wave if bytes.starts_with(b"FORM") => aiff(bytes)?,
            Format::Wave => wav(bytes)?,
            Format::Ogg => ogg(bytes)?,
            Format::Flac => flac(bytes)?,
            Format::Mp3 => {
                let sound = after_tag(bytes)?;
                if sound.starts_with(b"OggS") { ogg(sound)? } else { mp3(sound)? }
            }
            _ => return None,
        };
        Some(Self { samples, rate })
    }

    pub fn milliseconds(self) -> Option<u32> {
        (u64::from(self.samples) * 1000).checked_div(self.rate.into())?.try_into().ok()
    }
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn places<'a>(bytes: &'a [u8], mark: &'a [u8]) -> impl DoubleEndedIterator<Item = usize> {
    bytes.windows(mark.len()).enumerate().filter(move |it| it.1 == mark).map(|it| it.0)
}

fn wav(bytes: &[u8]) -> Option<(u32, u32)> {
    let (format, data) = (places(bytes, b"fmt ").next()?, places(bytes, b"data").next()?);
    let (rate, bytes_per_second) = (number(bytes, format + 12)?, number(bytes, format + 16)?);
    let samples = u64::from(number(bytes, data + 4)?) * u64::from(rate);
    Some((samples.checked_div(bytes_per_second.into())?.try_into().ok()?, rate))
}

fn aiff(bytes: &[u8]) -> Option<(u32, u32)> {
    let common = places(bytes, b"COMM").next()?;
    let number = |at| number(bytes, common + at).map(u32::swap_bytes);
    // The rate is an 80-bit float. This exponent would make the top of its mantissa whole.
    let shift = 0x401E_u32.checked_sub(number(16)? >> 16)?;
    Some((number(10)?, number(18)?.checked_shr(shift)?))
}

fn ogg(bytes: &[u8]) -> Option<(u32, u32)> {
    // Pages of another stream, such as cover art, may come first or last.
    let header = places(bytes, b"\x01vorbis").next()?;
    let stream = |page: usize| number(bytes, page + 14);
    let own = stream(places(bytes, b"OggS\0").take_while(|&page| page < header).last()?)?;
    let pages = places(bytes, b"OggS\0").rev().filter(|&page| stream(page) == Some(own));
    // A page in which no packet ends has no position.
    let end = pages.filter_map(|page| number(bytes, page + 6)).find(|&end| end != u32::MAX)?;
    Some((end, number(bytes, header + 12)?))
}

fn flac(bytes: &[u8]) -> Option<(u32, u32)> {
    let fields = u64::from_be_bytes(*bytes.get(18..)?.first_chunk()?);
    Some((fields as u32, (fields >> 44) as u32))
}

/// What follows any ID3 tag.
fn after_tag(bytes: &[u8]) -> Option<&[u8]> {
    if !bytes.starts_with(b"ID3") {
        return Some(bytes);
    }
    let size = bytes.get(6..10)?.iter().fold(0, |size, &byte| size << 7 | usize::from(byte));
    bytes.get(10 + size..)
}

/// Counts the frames, which may each have their own bit rate.
fn mp3(mut bytes: &[u8]) -> Option<(u32, u32)> {
    let mut total = None;
    while !bytes.is_empty() {
        let frame = mp3_frame(bytes);
        if let Some((_, samples, rate)) = frame {
            let (sum, _) = total.get_or_insert((0_u32, rate));
            *sum = sum.saturating_add(samples);
        }
        bytes = bytes.get(frame.map_or(1, |(size, ..)| size)..).unwrap_or_default();
    }
    total
}

/// The bytes, samples and rate of the Layer III frame that starts here.
fn mp3_frame(bytes: &[u8]) -> Option<(usize, u32, u32)> {
    const MPEG_1: [u32; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
    const MPEG_2: [u32; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    let &[0xFF, kind, rates, ..] = bytes else { return None };
    let (kilobits, samples, divisor) = match kind & !1 {
        0xFA => (MPEG_1, 1152, 1),
        0xF2 => (MPEG_2, 576, 2),
        0xE2 => (MPEG_2, 576, 4),
        _ => return None,
    };
    let bit_rate = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)? * 1000;
    let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
    let padding = u32::from(rates >> 1 & 1);
    Some(((samples / 8 * bit_rate / rate + padding) as usize, samples, rate))
}

#[test]
fn each_format_says_how_long_it_is() {
    let milliseconds = |bytes: &[u8]| Length::of(bytes)?.milliseconds();
    let (rate, count) = (&8000_u32.to_le_bytes()[..], &4000_u32.to_le_bytes()[..]);
    let doom = [&[3, 0], &rate[..2], count].concat();
    let wav = [b"RIFF....WAVEfmt \x10\0\0\0....", rate, rate, b"....data", count].concat();
    let aiff = b"FORM....AIFFCOMM\0\0\0\x12..\0\0\x0F\xA0..\x40\x0B\xFA\0\0\0\0\0\0\0".to_vec();
    let page = |end: &[u8], stream: &[u8]| [b"OggS\0.", end, b"....", stream].concat();
    let (start, cover) = (page(&[0; 4], b"tune"), page(rate, b"art."));
    let ogg =
        [&cover[..], &start, b"\x01vorbis.....", rate, &page(count, b"tune"), &cover].concat();
    let flac = [&b"fLaC"[..], &[0; 14], &(8000_u64 << 44 | 4000).to_be_bytes()].concat();
    // 24 ms at 32 kilobits and 48 kHz.
    let frame = [&[0xFF, 0xFB, 0x14][..], &[0; 93]].concat();
    let mp3 = [&b"ID3\x03\0\0\0\0\0\x02.."[..], &frame.repeat(10)].concat();

    assert_eq!([&doom, &wav, &aiff, &ogg, &flac].map(|file| milliseconds(file)), [Some(500); 5]);
    assert_eq!(milliseconds(&mp3), Some(240));
    assert_eq!(milliseconds(&wav[..20]), None);
}
