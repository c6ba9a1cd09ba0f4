//! The program's own readers of files, for the fuzzer.

use crate::replay::{Replay, Timeline};
use crate::saves;
use crate::sound::Clip;
use crate::trace::Script;
use crate::variables::{Variable, file};

/// Reads `bytes` as a replay, as an input CSV, as a save, as settings and as a sound, and uses what they give.
pub fn read_as_each(bytes: &[u8]) {
    if let Ok(replay) = Replay::parse(bytes) {
        Timeline::new(Some(&replay)).end();
    }
    if let Ok(script) = Script::parse(bytes) {
        script.at(1);
    }

    let _ = saves::parse(bytes);

    let change = Variable::named("fov").map(|fov| (fov, "123".to_owned()));
    if let Ok(edited) = file::edit(bytes, change.as_slice()) {
        assert_eq!(file::parse(&edited).ok().map(|(settings, _)| settings.fov), Some(123.0));
    }

    if let Ok(clip) = Clip::decode(bytes, None) {
        assert!(clip.loop_start <= clip.frames.len());
    }
}
