//! How long a sound is, by its header.

/// The length of a Doom sound, a WAV file or an Ogg Vorbis file.
pub(super) fn milliseconds(bytes: &[u8]) -> Option<u32> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let places = |mark: &'static [u8]| {
        bytes.windows(mark.len()).enumerate().filter(move |it| it.1 == mark).map(|it| it.0)
    };
    let (amount, per_second) = match bytes {
        [3, 0, ..] => (number(4)?, number(0)? >> 16),
        [b'R', b'I', b'F', b'F', ..] => {
            (number(places(b"data").next()? + 4)?, number(places(b"fmt ").next()? + 16)?)
        }
        [b'O', b'g', b'g', b'S', ..] | [b'I', b'D', b'3', ..] => {
            // Pages of another stream, such as cover art, may come first or last.
            let header = places(b"\x01vorbis").next()?;
            let stream = |page: usize| number(page + 14);
            let own = stream(places(b"OggS\0").take_while(|&page| page < header).last()?)?;
            let pages = places(b"OggS\0").rev().filter(|&page| stream(page) == Some(own));
            // A page in which no packet ends has no position.
            let end = pages.filter_map(|page| number(page + 6)).find(|&end| end != u32::MAX)?;
            (end, number(header + 12)?)
        }
        _ => return None,
    };
    (u64::from(amount) * 1000).checked_div(per_second.into())?.try_into().ok()
}

#[test]
fn each_format_says_how_long_it_is() {
    let (rate, count) = (&8000_u32.to_le_bytes()[..], &4000_u32.to_le_bytes()[..]);
    let doom = [&[3, 0], &rate[..2], count].concat();
    let wav = [b"RIFF....WAVEfmt \x10\0\0\0........", rate, b"....data", count].concat();
    let page = |end: &[u8], stream: &[u8]| [b"OggS\0.", end, b"....", stream].concat();
    let (start, cover) = (page(&[0; 4], b"tune"), page(rate, b"art."));
    let ogg =
        [&cover[..], &start, b"\x01vorbis.....", rate, &page(count, b"tune"), &cover].concat();

    assert_eq!([&doom, &wav, &ogg].map(|file| milliseconds(file)), [Some(500); 3]);
    assert_eq!(milliseconds(&wav[..20]), None);
}
