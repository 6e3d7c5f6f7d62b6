//! The pads of Windows and macOS, through gilrs.

use std::sync::mpsc::Sender;

use gilrs::{Axis, Button, EventType, Filter, Gamepad, GilrsBuilder};

use super::Report;
use crate::runtime::PadButton;
use crate::studio::Reading;

const BUTTONS: [(Button, PadButton); 16] = [
    (Button::South, PadButton::A),
    (Button::East, PadButton::B),
    (Button::West, PadButton::X),
    (Button::North, PadButton::Y),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::LeftTrigger, PadButton::Lb),
    (Button::RightTrigger, PadButton::Rb),
    (Button::LeftTrigger2, PadButton::Lt),
    (Button::RightTrigger2, PadButton::Rt),
    (Button::Select, PadButton::Back),
    (Button::Start, PadButton::Start),
    (Button::LeftThumb, PadButton::LeftStick),
    (Button::RightThumb, PadButton::RightStick),
];

fn reading(pad: &Gamepad) -> Reading {
    let held = BUTTONS.iter().filter(|(theirs, _)| pad.is_pressed(*theirs)).map(|(_, ours)| *ours).collect();
    // For gilrs, up is positive.
    let stick = |x, y| [pad.value(x), -pad.value(y)];
    let sticks = [stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY)];
    Reading { held, sticks }
}

/// Until the window has closed.
pub fn listen(reports: &Sender<Report>) {
    // Its usual filters have a dead zone, which would add to ours.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let Ok(mut gilrs) = builder.with_force_feedback(false).build() else { return };
    for (id, pad) in gilrs.gamepads() {
        let _ = reports.send((id.into(), Some(reading(&pad))));
    }
    loop {
        let event =
            gilrs.next_event_blocking(None).filter_ev(&gilrs::ev::filter::axis_dpad_to_button, &mut gilrs);
        let Some(event) = event else { continue };
        gilrs.update(&event);
        let pad = gilrs.connected_gamepad(event.id).filter(|_| event.event != EventType::Disconnected);
        if reports.send((event.id.into(), pad.as_ref().map(reading))).is_err() {
            return;
        }
    }
}
