//! The program's own readers of files, for the fuzzer.

use crate::replay::Replay;
use crate::sound::Clip;
use crate::trace::Script;
use crate::variables::SettingsFile;

/// Reads `bytes` as a replay, as an input CSV, as settings and as a sound, and uses what they give.
pub fn read_as_each(bytes: &[u8]) {
    if let Ok(replay) = Replay::parse(bytes) {
        replay.at(replay.tics());
    }
    if let Ok(script) = Script::parse(bytes) {
        script.at(1);
    }

    let empty = || SettingsFile::open(None).0;
    let mut read = empty();
    if read.parse(&String::from_utf8_lossy(bytes)).is_ok() {
        let (written, mut again) = (read.text(), empty());
        assert_eq!((again.parse(&written), again.text()), (Ok(()), written));
    }

    if let Ok(clip) = Clip::decode(bytes) {
        assert!(clip.loop_start <= clip.frames.len());
    }
}
