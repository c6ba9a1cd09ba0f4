//! The audio device on Linux, which is all that is asked of miniaudio.

use std::path::{Path, PathBuf};
use std::{env, fs};

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::RATE;

/// It plays until it is dropped.
pub type Device = maudio::device::Device<f32>;

/// Left to itself, miniaudio would go on to a device that plays to nobody.
const AUDIBLE: [Backend; 5] =
    [Backend::Sndio, Backend::Oss, Backend::PulseAudio, Backend::Alsa, Backend::Jack];

/// Opens the default device, which calls `fill` on its own thread for stereo frames.
pub fn open(fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> MaResult<Device> {
    // These two print pages of complaints when they find nothing to play on.
    let is_noisy = |backend: &Backend| matches!(backend, Backend::Alsa | Backend::Jack);
    let is_hopeless = !has_card(Path::new("/dev/snd")) && !is_alsa_configured();
    open_on(AUDIBLE.into_iter().filter(|backend| !(is_hopeless && is_noisy(backend))), fill)
}

fn has_card(devices: &Path) -> bool {
    let mut entries = fs::read_dir(devices).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().starts_with("pcm"))
}

/// A configuration can send the sound elsewhere than to a card.
fn is_alsa_configured() -> bool {
    let files = [
        env::var_os("ALSA_CONFIG_PATH").map(PathBuf::from),
        dirs::home_dir().map(|home| home.join(".asoundrc")),
        dirs::config_dir().map(|folder| folder.join("alsa/asoundrc")),
        Some("/etc/asound.conf".into()),
    ];
    files.into_iter().flatten().any(|file| file.exists())
}

fn open_on(
    backends: impl IntoIterator<Item = Backend>,
    mut fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static,
) -> MaResult<Device> {
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = (DeviceBuilder::playback().f32().context(&context))
        .playback_channels(2)
        .sample_rate(SampleRate::Custom(RATE))
        .with_callback(move |_, samples| fill(samples.as_chunks_mut().0))?;
    device.device_start()?;
    Ok(device)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_timer_is_no_sound_card() {
        let devices = tempfile::tempdir().unwrap();
        assert!(!has_card(&devices.path().join("absent")));
        for (name, is_card) in [("timer", false), ("pcmC0D0p", true)] {
            fs::write(devices.path().join(name), "").unwrap();
            assert_eq!(has_card(devices.path()), is_card);
        }
    }

    #[test]
    fn an_open_device_asks_for_frames() {
        let (sender, asked) = mpsc::channel();
        let _device =
            open_on([Backend::Null], move |frames| _ = sender.send(frames.len())).unwrap();
        assert!(asked.recv_timeout(Duration::from_secs(60)).unwrap() > 0);
    }
}
