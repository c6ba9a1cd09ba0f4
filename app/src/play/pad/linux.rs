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

const BUTTONS: [(KeyCode, &str); 15] = [
    (KeyCode::BTN_SOUTH, "pad_a"),
    (KeyCode::BTN_EAST, "pad_b"),
    (KeyCode::BTN_TL, "pad_l"),
    (KeyCode::BTN_TR, "pad_r"),
    (KeyCode::BTN_TL2, "pad_lt"),
    (KeyCode::BTN_TR2, "pad_rt"),
    (KeyCode::BTN_THUMBL, "pad_ls"),
    (KeyCode::BTN_THUMBR, "pad_rs"),
    (KeyCode::BTN_SELECT, "pad_back"),
    // Xbox pads with older firmware send this over Bluetooth.
    (KeyCode::KEY_BACK, "pad_back"),
    (KeyCode::BTN_START, "pad_start"),
    (KeyCode::BTN_DPAD_UP, "pad_up"),
    (KeyCode::BTN_DPAD_DOWN, "pad_down"),
    (KeyCode::BTN_DPAD_LEFT, "pad_left"),
    (KeyCode::BTN_DPAD_RIGHT, "pad_right"),
];

/// The USB vendor numbers of Sony and Nintendo, whose drivers name buttons by their place.
const POSITIONAL_VENDORS: [u16; 2] = [0x054c, 0x057e];

/// The codes on which drivers disagree.
#[derive(Clone, Copy)]
struct Layout {
    /// The left and the top face button.
    face: [KeyCode; 2],
    right_stick: [Axis; 2],
    /// A pad that also reports its triggers as buttons needs none.
    triggers: Option<[Axis; 2]>,
}

impl Layout {
    fn new(vendor: u16, axes: &[Axis]) -> Self {
        let is_positional = POSITIONAL_VENDORS.contains(&vendor);
        // The kernel's BTN_X is also its BTN_NORTH, and other drivers go by the letter.
        let face = match is_positional {
            true => [KeyCode::BTN_WEST, KeyCode::BTN_NORTH],
            false => [KeyCode::BTN_NORTH, KeyCode::BTN_WEST],
        };
        // Xbox pads on Bluetooth have no RX, nor do most that follow Android's layout.
        let (right_stick, triggers) = match axes.contains(&Axis::ABS_RX) {
            true => ([Axis::ABS_RX, Axis::ABS_RY], [Axis::ABS_Z, Axis::ABS_RZ]),
            false => ([Axis::ABS_Z, Axis::ABS_RZ], [Axis::ABS_BRAKE, Axis::ABS_GAS]),
        };
        Self { face, right_stick, triggers: (!is_positional).then_some(triggers) }
    }

    fn read_button(self, code: KeyCode, is_down: bool) -> Option<Report> {
        let mut known = BUTTONS.into_iter().chain(self.face.into_iter().zip(["pad_x", "pad_y"]));
        known.find(|button| button.0 == code).map(|button| Report::Button(button.1, is_down))
    }

    fn read_axis(self, axis: Axis, value: i32, ends: [i32; 2]) -> Vec<Report> {
        let [low, high] = ends.map(f64::from);
        let push = 2.0 * (f64::from(value) - low) / (high - low).max(1.0) - 1.0;
        let hat =
            |less, more| vec![Report::Button(less, push < -0.5), Report::Button(more, push > 0.5)];
        let is_trigger = |side: usize| self.triggers.is_some_and(|it| it[side] == axis);
        match axis {
            Axis::ABS_X => vec![Report::Stick(0, 0, push)],
            Axis::ABS_Y => vec![Report::Stick(0, 1, -push)],
            Axis::ABS_HAT0X => hat("pad_left", "pad_right"),
            Axis::ABS_HAT0Y => hat("pad_up", "pad_down"),
            _ if axis == self.right_stick[0] => vec![Report::Stick(1, 0, push)],
            _ if axis == self.right_stick[1] => vec![Report::Stick(1, 1, -push)],
            _ if is_trigger(0) => vec![Report::Button("pad_lt", push > 0.0)],
            _ if is_trigger(1) => vec![Report::Button("pad_rt", push > 0.0)],
            _ => Vec::new(),
        }
    }
}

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
    let axes = Vec::from_iter(ranges.iter().map(|range| range.0));
    let layout = Layout::new(device.input_id().vendor(), &axes);
    loop {
        for event in device.fetch_events()? {
            let reports = match event.destructure() {
                EventSummary::Key(_, code, value) => {
                    Vec::from_iter(layout.read_button(code, value != 0))
                }
                EventSummary::AbsoluteAxis(_, axis, value) => {
                    let range = ranges.iter().find(|range| range.0 == axis).map(|range| range.1);
                    let ends = range.map_or([-1, 1], |range| [range.minimum(), range.maximum()]);
                    layout.read_axis(axis, value, ends)
                }
                _ => Vec::new(),
            };
            reports
                .into_iter()
                .try_for_each(|report| sender.send(report).map_err(io::Error::other))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variables::Key;

    fn xbox() -> Layout {
        Layout::new(0x045e, &[Axis::ABS_Z, Axis::ABS_RX])
    }

    #[test]
    fn the_left_face_button_is_x_on_every_pad() {
        let x = Some(Report::Button("pad_x", true));
        assert_eq!(xbox().read_button(KeyCode::BTN_NORTH, true), x);
        for vendor in POSITIONAL_VENDORS {
            let pad = Layout::new(vendor, &[Axis::ABS_RX]);
            assert_eq!(pad.read_button(KeyCode::BTN_WEST, true), x);
            assert_eq!(pad.read_axis(Axis::ABS_Z, 9, [0, 255]), []);
        }
    }

    #[test]
    fn z_is_the_right_stick_only_on_a_pad_that_has_no_other() {
        let bluetooth = Layout::new(0x045e, &[Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE]);
        let (stick, trigger) = ([Report::Stick(1, 0, 1.0)], [Report::Button("pad_lt", true)]);
        assert_eq!(bluetooth.read_axis(Axis::ABS_Z, 65535, [0, 65535]), stick);
        assert_eq!(bluetooth.read_axis(Axis::ABS_BRAKE, 1023, [0, 1023]), trigger);
        assert_eq!(xbox().read_axis(Axis::ABS_Z, 255, [0, 255]), trigger);
    }

    #[test]
    fn axes_are_scaled_by_their_own_ranges_with_up_positive() {
        let read_axis = |axis, value, ends| xbox().read_axis(axis, value, ends);
        assert_eq!(read_axis(Axis::ABS_Y, 0, [0, 255]), [Report::Stick(0, 1, 1.0)]);
        assert_eq!(read_axis(Axis::ABS_RX, 32767, [-32768, 32767]), [Report::Stick(1, 0, 1.0)]);
        let up = [Report::Button("pad_up", true), Report::Button("pad_down", false)];
        assert_eq!(read_axis(Axis::ABS_HAT0Y, -1, [-1, 1]), up);
        assert!(BUTTONS.iter().all(|button| Key::named(button.1).is_some()));
    }
}
