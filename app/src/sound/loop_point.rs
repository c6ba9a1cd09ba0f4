//! Where a piece of music goes back to when it ends.

use std::time::Duration;

use engine_core::archive::Files;

/// SRB2 counts `LOOPPOINT` in samples at this rate, whatever the music's own is.
const LOOP_POINT_RATE: f64 = 44_100.0;

/// The loop point in a lump of any format, in seconds. As in SRB2, it is found by searching the
/// bytes, and the first that is not 0 counts. `LOOPSTART` is in the music's own samples.
pub fn in_bytes(bytes: &[u8], rate: u32) -> Option<f64> {
    let mut tails = (0..bytes.len()).map(|start| &bytes[start..]);
    let seconds = |value: &[u8], per_second: f64| Some(f64::from(number(value)?) / per_second);
    let own = tails.clone().filter_map(|tail| tail.strip_prefix(b"LOOP")).find_map(|tag| {
        let samples = tag.strip_prefix(b"POINT=").and_then(|it| seconds(it, LOOP_POINT_RATE));
        samples.or_else(|| seconds(tag.strip_prefix(b"MS=")?, 1000.0))
    });
    own.or_else(|| {
        tails.find_map(|tail| {
            let (key, value) = tail.split_first_chunk::<10>()?;
            key.eq_ignore_ascii_case(b"LOOPSTART=").then(|| seconds(value, rate.into()))?
        })
    })
}

/// The loop point that the `MUSICDEF` lumps give the music `name`. The last one counts.
pub fn in_definitions(files: &Files, name: &str) -> Option<Duration> {
    let mut milliseconds = None;
    for text in files.iter().filter_map(|file| file.find("MUSICDEF")?.read().ok()) {
        let mut is_about_name = false;
        for line in
            String::from_utf8_lossy(&text).trim_start_matches('\u{feff}').split(['\r', '\n'])
        {
            let mut words = line.split([' ', '\t', '=']).filter(|word| !word.is_empty());
            let Some((key, value)) = words.next().zip(words.next()) else { continue };
            if key.eq_ignore_ascii_case("Lump") {
                is_about_name = value.eq_ignore_ascii_case(name);
            } else if key.eq_ignore_ascii_case("LoopMS") && is_about_name {
                milliseconds = number(value.as_bytes());
            }
        }
    }
    milliseconds.map(|milliseconds| Duration::from_millis(milliseconds.into()))
}

/// The number that a text begins with, unless that is 0.
fn number(text: &[u8]) -> Option<u32> {
    let text = text.trim_ascii_start();
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&text[..digits]).ok()?.parse().ok().filter(|&number| number > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_tag_anywhere_in_the_bytes_counts() {
        for (bytes, seconds) in [
            (&b"ID3\0TXXXLOOPPOINT=22050\x01"[..], Some(0.5)),
            (b"LOOPMS= 250 LOOPPOINT=44100", Some(0.25)),
            (b"LOOPMS=0 LOOPED LOOPPOINT=88200", Some(2.0)),
            (b"LoopStart=4000 LOOPMS=100", Some(0.1)),
            (b"LoopStart=4000", Some(0.5)),
            (b"looppoint=9 LOOPMS=", None),
        ] {
            assert_eq!(in_bytes(bytes, 8000), seconds, "{}", bytes.escape_ascii());
        }
    }

    #[test]
    fn the_last_definition_of_a_piece_counts() {
        let mut files = Files::new();
        files.add_folder("a", [("MUSICDEF", "Lump HILL\nLoopMS = 5\n\nLump CAVE\nLoopMS = 7")]);
        files
            .add_folder("b", [("MUSICDEF.txt", "VERSION 2.2.9\r\nlump hill\r\nloopms = 1500\r\n")]);
        let points = ["HILL", "cave", "SEA"].map(|name| in_definitions(&files, name));
        assert_eq!(points, [Some(1500), Some(7), None].map(|it| it.map(Duration::from_millis)));
    }
}
