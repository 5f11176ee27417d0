//! The settings' tab for keys and gamepad buttons.

use peercade_profile::{Control, Device, Preferences};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use crate::controls::KeyboardLayout;
use crate::screens::dialog::{confirm, message};

const DEVICES: [&str; 5] = ["Keys 1", "Keys 2", "Keys 3", "Keys 4", "Pad"];

#[derive(Default)]
pub struct BindingsTab {
    /// A position in [`DEVICES`].
    device: usize,
    /// The control that the next press is for.
    waiting: Option<Control>,
    /// Whether a frame has passed since, so that the press that asked is not taken as the answer.
    armed: bool,
    asks_to_reset: bool,
}

impl BindingsTab {
    fn device(&self) -> Device {
        if self.device == DEVICES.len() - 1 { Device::Pad } else { Device::Keyboard(self.device) }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        column: &mut Rect,
        settings: &Preferences,
        layout: &KeyboardLayout,
    ) {
        ui.tabs(column.row(theme::ROW), &DEVICES, &mut self.device);
        let note = match self.device() {
            Device::Keyboard(0 | 1) => {
                "Alone you have keys 1 and 2. At one keyboard, each has a set."
            }
            Device::Keyboard(_) => "For a third and a fourth player at one keyboard.",
            Device::Pad => "For every gamepad. The left stick always steers.",
        };
        ui.prose(column, note, Text::SMALL);
        for control in Control::ALL {
            let mut row = column.cut_top(theme::ROW + 4.0).pad(0.0, 2.0);
            let id = format!("bind-{control:?}").to_lowercase();
            let bound = layout.label(settings.bindings(self.device())[control]);
            let (place, name) =
                (row.cut_right((row.w * 0.5).min(190.0)), format!("{}: {bound}", purpose(control)));
            ui.label(purpose(control), row, Text::BODY);
            if ui.button(place, Button::new(&bound).id(&id).spoken(&name)) {
                (self.waiting, self.armed) = (Some(control), false);
            }
        }
        column.cut_top(theme::GAP);
        self.asks_to_reset |=
            ui.button(column.row(theme::ROW), Button::new("Reset all controls").flat());
    }

    /// Asks for the key or button once a control has been chosen, or whether to reset them all.
    pub fn listen(&mut self, ui: &mut Ui, pressed: &[String], settings: &mut Preferences) {
        let text = "Every key and button that you have changed goes back to what it was at first.";
        if self.asks_to_reset
            && let Some(agreed) = confirm(ui, "Reset all controls?", text, "Reset")
        {
            let Preferences { keys, pad, .. } =
                if agreed { Preferences::default() } else { settings.clone() };
            (settings.keys, settings.pad, self.asks_to_reset) = (keys, pad, false);
        }
        let Some(control) = self.waiting else { return };
        let device = self.device();
        let title = if device == Device::Pad { "Press a button" } else { "Press a key" };
        let text = format!("For: {}. If it is in use, the two change places.", purpose(control));
        let buttons = message(ui, title, &text);
        let cancelled = ui.button(buttons, Button::new("Cancel").key(Key::Escape));
        // By the exact name, or a pad's "Select" could pass for a key.
        let bindable = |name: &String| device.find(name).filter(|found| found == name);
        let answer = pressed.iter().find_map(bindable).filter(|_| self.armed);
        self.armed = true;
        if let Some(name) = answer {
            settings.bind(device, control, name);
        }
        if cancelled || answer.is_some() {
            self.waiting = None;
        }
    }
}

fn purpose(control: Control) -> &'static str {
    match control {
        Control::Up => "Up",
        Control::Down => "Down",
        Control::Left => "Left",
        Control::Right => "Right",
        Control::Primary => "Main action",
        Control::Secondary => "Second action",
    }
}
