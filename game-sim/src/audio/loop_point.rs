//! Where a piece of music goes back to when it ends.

use std::time::Duration;

/// SRB2 counts `LOOPPOINT` in samples at this rate, whatever the music's own is.
const LOOP_POINT_RATE: u32 = 44_100;
/// SRB2 goes back to this much after a `LOOPPOINT`, and music is tagged to suit that.
const LOOP_POINT_DELAY: Duration = Duration::from_millis(1);

/// The loop point in a lump of any format. As in SRB2, it is found by searching the bytes for
/// `LOOPPOINT=` or `LOOPMS=`. Failing those, `LOOPSTART=` counts samples at the music's own `rate`.
pub fn loop_point_in(bytes: &[u8], rate: u32) -> Option<Duration> {
    let tails = (0..bytes.len()).filter(|&at| matches!(bytes[at], b'L' | b'l'));
    let mut tails = tails.map(|start| &bytes[start..]);
    let time =
        |value: &[u8], per_second| Duration::from_secs(number(value)).checked_div(per_second);
    let own = tails.clone().find_map(|tail| match tail.strip_prefix(b"LOOPPOINT=") {
        Some(value) => Some(time(value, LOOP_POINT_RATE)? + LOOP_POINT_DELAY),
        None => time(tail.strip_prefix(b"LOOPMS=")?, 1000).filter(|time| !time.is_zero()),
    });
    own.or_else(|| {
        tails.find_map(|tail| {
            let (key, value) = tail.split_first_chunk::<10>()?;
            key.eq_ignore_ascii_case(b"LOOPSTART=").then(|| time(value, rate))?
        })
    })
}

/// The number that a text begins with, or else 0.
pub(super) fn number(text: &[u8]) -> u64 {
    let digits = text.trim_ascii_start().iter().take_while(|byte| byte.is_ascii_digit());
    digits.take(10).fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))
}

#[test]
fn the_first_tag_anywhere_in_the_bytes_counts() {
    for (bytes, milliseconds) in [
        (&b"ID3\0TXXXLOOPPOINT=22050\x01"[..], Some(501)),
        (b"LOOPMS= 250 LOOPPOINT=44100", Some(250)),
        (b"LOOPMS=0 LOOPED LOOPPOINT=88200", Some(2001)),
        (b"LoopStart=4000 LOOPMS=100", Some(100)),
        (b"LoopStart=4000", Some(500)),
        (b"looppoint=9 LOOPMS=", None),
    ] {
        let expected = milliseconds.map(Duration::from_millis);
        assert_eq!(loop_point_in(bytes, 8000), expected, "{}", bytes.escape_ascii());
    }
}
