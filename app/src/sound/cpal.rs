//! The audio device on Windows and macOS. On Linux `cpal` would need ALSA's headers to build.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Stream, StreamConfig};
use parking_lot::Mutex;

use super::resampler::Resampler;

/// How often to look for a stream that has stopped, as when headphones are unplugged.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

type Source = Arc<Mutex<dyn FnMut(&mut [[f32; 2]]) + Send>>;

/// It plays until it is dropped.
pub struct Device {
    _keep_open: Sender<()>,
}

/// Opens the default device, which calls `fill` on its own thread for stereo frames.
pub fn open(fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> anyhow::Result<Device> {
    let (source, is_broken): (Source, _) = (Arc::new(Mutex::new(fill)), Arc::default());
    let mut stream = Some(start(&source, &is_broken)?);
    let (sender, closed) = mpsc::channel();
    thread::Builder::new().name("audio device".into()).spawn(move || {
        while closed.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if is_broken.swap(false, Ordering::Relaxed) || stream.is_none() {
                drop(stream);
                stream = start(&source, &is_broken).ok();
            }
        }
    })?;
    Ok(Device { _keep_open: sender })
}

fn start(source: &Source, is_broken: &Arc<AtomicBool>) -> anyhow::Result<Stream> {
    let device = cpal::default_host().default_output_device().context("there is no device")?;
    // On macOS, another rate would change the device's for every program.
    let sample_rate = device.default_output_config()?.sample_rate();
    let config = StreamConfig { channels: 2, sample_rate, buffer_size: BufferSize::Default };

    let (source, is_broken) = (source.clone(), is_broken.clone());
    let mut resampler = Resampler::to(sample_rate);
    let write = move |samples: &mut [f32], _: &_| {
        resampler.render(samples.as_chunks_mut().0, &mut *source.lock());
    };
    let report = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        let goes_on = matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun);
        is_broken.fetch_or(!goes_on, Ordering::Relaxed);
    };
    let stream = device.build_output_stream(config, write, report, None)?;
    stream.play()?;
    Ok(stream)
}
