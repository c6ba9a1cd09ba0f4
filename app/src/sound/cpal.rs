//! The audio device on Windows and macOS. On Linux `cpal` would need ALSA's headers to build.

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

use super::mixer::RATE;

/// It plays until it is dropped.
pub type Device = cpal::Stream;

/// Opens the default device, which calls `fill` on its own thread for stereo frames.
pub fn open(mut fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> anyhow::Result<Device> {
    let device = cpal::default_host().default_output_device().context("there is no device")?;
    let config = StreamConfig { channels: 2, sample_rate: RATE, buffer_size: BufferSize::Default };
    let write = move |samples: &mut [f32], _: &_| fill(samples.as_chunks_mut().0);
    let warn = |error| crate::terminal::warn([format!("the audio device reports: {error}")]);
    let stream = device.build_output_stream(config, write, warn, None)?;
    stream.play()?;
    Ok(stream)
}
