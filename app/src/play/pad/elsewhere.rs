//! Gamepads through `gilrs`, which on Linux would need udev's headers to build.

use std::iter;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder};

use super::Report;

pub struct Devices(Option<Gilrs>);

impl Devices {
    pub fn open() -> Self {
        // The usual filters would add a dead zone to ours.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self(builder.build().ok())
    }

    pub(super) fn reports(&mut self) -> impl Iterator<Item = Report> {
        let events = iter::from_fn(|| {
            let pads = self.0.as_mut()?;
            let event = pads.next_event().filter_ev(&axis_dpad_to_button, pads)?;
            // The filter lets go only of buttons that the state has down.
            pads.update(&event);
            Some(event)
        });
        events.filter_map(|event| match event.event {
            EventType::ButtonPressed(button, _) => Some(Report::Button(name(button)?, true)),
            EventType::ButtonReleased(button, _) => Some(Report::Button(name(button)?, false)),
            EventType::AxisChanged(axis, push, _) => {
                let axes =
                    [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];
                let place = axes.iter().position(|&known| known == axis)?;
                Some(Report::Stick(place / 2, place % 2, push.into()))
            }
            EventType::Disconnected => Some(Report::Unplugged),
            _ => None,
        })
    }
}

fn name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "pad_a",
        Button::East => "pad_b",
        Button::West => "pad_x",
        Button::North => "pad_y",
        Button::LeftTrigger => "pad_l",
        Button::RightTrigger => "pad_r",
        Button::LeftTrigger2 => "pad_lt",
        Button::RightTrigger2 => "pad_rt",
        Button::LeftThumb => "pad_ls",
        Button::RightThumb => "pad_rs",
        Button::Select => "pad_back",
        Button::Start => "pad_start",
        Button::DPadUp => "pad_up",
        Button::DPadDown => "pad_down",
        Button::DPadLeft => "pad_left",
        Button::DPadRight => "pad_right",
        _ => return None,
    })
}
