//! Gamepads through the kernel's event devices, which need no library.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};

use super::Report;

/// How often to look for a pad that has just been plugged in.
const SEARCH_INTERVAL: Duration = Duration::from_secs(1);

const BUTTONS: [(KeyCode, &str); 16] = [
    (KeyCode::BTN_SOUTH, "pad_a"),
    (KeyCode::BTN_EAST, "pad_b"),
    // The kernel's BTN_X and BTN_Y are these two, and Xbox pads go by the letter.
    (KeyCode::BTN_NORTH, "pad_x"),
    (KeyCode::BTN_WEST, "pad_y"),
    (KeyCode::BTN_TL, "pad_l"),
    (KeyCode::BTN_TR, "pad_r"),
    (KeyCode::BTN_TL2, "pad_lt"),
    (KeyCode::BTN_TR2, "pad_rt"),
    (KeyCode::BTN_THUMBL, "pad_ls"),
    (KeyCode::BTN_THUMBR, "pad_rs"),
    (KeyCode::BTN_SELECT, "pad_back"),
    (KeyCode::BTN_START, "pad_start"),
    (KeyCode::BTN_DPAD_UP, "pad_up"),
    (KeyCode::BTN_DPAD_DOWN, "pad_down"),
    (KeyCode::BTN_DPAD_LEFT, "pad_left"),
    (KeyCode::BTN_DPAD_RIGHT, "pad_right"),
];

pub struct Devices(Receiver<Report>);

impl Devices {
    pub fn open() -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || search(&sender));
        Self(receiver)
    }

    pub(super) fn reports(&mut self) -> impl Iterator<Item = Report> {
        self.0.try_iter()
    }
}

/// Gives each gamepad a thread. Other devices are opened once, to see what they are.
fn search(sender: &Sender<Report>) {
    let mut known = HashMap::<PathBuf, Option<JoinHandle<()>>>::new();
    loop {
        known.retain(|path, reader| {
            path.exists() && !reader.as_ref().is_some_and(JoinHandle::is_finished)
        });
        for entry in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(b"event")
                && !known.contains_key(&entry.path())
                && let Ok(device) = Device::open(entry.path())
            {
                let is_pad =
                    device.supported_keys().is_some_and(|k| k.contains(KeyCode::BTN_SOUTH));
                let sender = sender.clone();
                let read = move || {
                    let _ = listen(device, &sender);
                    let _ = sender.send(Report::Unplugged);
                };
                known.insert(entry.path(), is_pad.then(|| thread::spawn(read)));
            }
        }
        thread::sleep(SEARCH_INTERVAL);
    }
}

/// Passes events on, until the device or the receiver has gone.
fn listen(mut device: Device, sender: &Sender<Report>) -> io::Result<()> {
    let ranges = Vec::from_iter(device.get_absinfo()?);
    loop {
        for event in device.fetch_events()? {
            let reports = match event.destructure() {
                EventSummary::Key(_, code, value) => {
                    let known = BUTTONS.iter().filter(|button| button.0 == code);
                    known.map(|button| Report::Button(button.1, value != 0)).collect()
                }
                EventSummary::AbsoluteAxis(_, axis, value) => {
                    let range = ranges.iter().find(|range| range.0 == axis).map(|range| range.1);
                    let ends = range.map_or([-1, 1], |range| [range.minimum(), range.maximum()]);
                    read_axis(axis, value, ends)
                }
                _ => Vec::new(),
            };
            reports
                .into_iter()
                .try_for_each(|report| sender.send(report).map_err(io::Error::other))?;
        }
    }
}

fn read_axis(axis: Axis, value: i32, ends: [i32; 2]) -> Vec<Report> {
    let [low, high] = ends.map(f64::from);
    let push = 2.0 * (f64::from(value) - low) / (high - low).max(1.0) - 1.0;
    let hat =
        |less, more| vec![Report::Button(less, push < -0.5), Report::Button(more, push > 0.5)];
    match axis {
        Axis::ABS_X => vec![Report::Stick(0, 0, push)],
        Axis::ABS_Y => vec![Report::Stick(0, 1, -push)],
        Axis::ABS_RX => vec![Report::Stick(1, 0, push)],
        Axis::ABS_RY => vec![Report::Stick(1, 1, -push)],
        Axis::ABS_Z => vec![Report::Button("pad_lt", push > 0.0)],
        Axis::ABS_RZ => vec![Report::Button("pad_rt", push > 0.0)],
        Axis::ABS_HAT0X => hat("pad_left", "pad_right"),
        Axis::ABS_HAT0Y => hat("pad_up", "pad_down"),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variables::Key;

    #[test]
    fn axes_are_scaled_by_their_own_ranges_with_up_positive() {
        assert_eq!(read_axis(Axis::ABS_Y, 0, [0, 255]), [Report::Stick(0, 1, 1.0)]);
        assert_eq!(read_axis(Axis::ABS_RX, 32767, [-32768, 32767]), [Report::Stick(1, 0, 1.0)]);
        let up = [Report::Button("pad_up", true), Report::Button("pad_down", false)];
        assert_eq!(read_axis(Axis::ABS_HAT0Y, -1, [-1, 1]), up);
        assert!(BUTTONS.iter().all(|button| Key::named(button.1).is_some()));
    }
}
