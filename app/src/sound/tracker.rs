//! Tracker modules: MOD, S3M, XM and IT.

use anyhow::anyhow;
use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

use super::Tune;
use super::mixer::RATE;
use super::stream::{BLOCK, Sink};

/// A module loops as its own orders and jumps say.
pub fn play(bytes: &[u8], tune: &Tune, sink: &Sink) -> anyhow::Result<()> {
    let module = Module::load(bytes).or(Err(anyhow!("it is a damaged tracker module")))?;
    let track = Some(usize::from(tune.track)).filter(|&track| module.song_length(track) > 0);
    let mut player = XmrsPlayer::new(&module, RATE, track.unwrap_or(0));
    player.set_max_loop_count((!tune.loops).into());

    let (start, length) = (f64::from(tune.position) / 1000.0, player.duration_seconds());
    if start > 0.0 && length > 0.0 {
        player.seek_seconds(if tune.loops { start % length } else { start });
    }
    let mut frames = std::iter::from_fn(|| player.sample(true))
        .map(|(left, right)| [left, right].map(|sample| f32::from(sample) / 32_768.0));
    loop {
        let block = Vec::from_iter(frames.by_ref().take(BLOCK));
        if block.is_empty() || !sink.send(block) {
            return Ok(());
        }
    }
}
