//! From keys, pads, touch and the mouse to a ship's buttons.

use peercade_rules::atoms::{Atoms, ELECTRON_GUN, IONISER, LEFT, RIGHT, Ship, Weapon};
use peercade_ui::{Device, Rect, Ui};

use super::look;
use crate::games::{Control, Frame};

/// The ticks that a ship goes on for after its button is let go, through input delay and a frame.
const COAST_TICKS: f32 = 3.0;
const NEAR_ENOUGH: f32 = 14.0;

/// Steering by mouse. A click on the field turns it on and a direction turns it off, so that a
/// mouse left lying there never drags a ship.
#[derive(Default)]
pub struct Mouse {
    steers: bool,
}

impl Mouse {
    /// What fires a weapon, while the mouse steers.
    pub fn name(&self, weapon: Option<Weapon>) -> Option<&'static str> {
        let weapon = weapon.filter(|_| self.steers)?;
        Some(if weapon == Weapon::Ioniser { "Click" } else { "Right-click" })
    }

    fn buttons(&mut self, ui: &Ui, ship: &Ship, field: Rect, scale: f32) -> u8 {
        let pointer = ui.pointer();
        let Some(at) = pointer.position.filter(|_| ui.device() == Device::Mouse) else { return 0 };
        let fires = pointer.down || pointer.click.is_some();
        self.steers |= (fires || pointer.second_click) && field.contains(at);
        let stops_at = ship.x.to_num::<f32>() + ship.dx.to_num::<f32>() * COAST_TICKS;
        let way = (at.x - field.x) / scale - stops_at;
        let wanted = [
            (way < -NEAR_ENOUGH, LEFT),
            (way > NEAR_ENOUGH, RIGHT),
            (fires, IONISER),
            (pointer.second_click, ELECTRON_GUN),
        ];
        wanted.into_iter().filter(|&(on, _)| on && self.steers).map(|(_, button)| button).sum()
    }
}

/// Holds each local seat's buttons. The mouse belongs to the first, whose field is drawn in `area`.
pub fn steer(ui: &Ui, frame: &Frame<Atoms>, mouse: &mut Mouse, area: Rect) {
    for (nth, seat) in frame.local_seats().into_iter().enumerate() {
        let held = &frame.controls(seat).held;
        // Of two opposed keys the later counts, so that rolling from one to the other is instant.
        let way = held.iter().rev().find_map(|control| match control {
            Control::Left => Some(LEFT),
            Control::Right => Some(RIGHT),
            _ => None,
        });
        let trigger = held.iter().rev().find_map(|&control| {
            [Weapon::Ioniser, Weapon::ElectronGun]
                .into_iter()
                .find(|&it| look::control(it) == control)
        });
        let mut buttons = way.unwrap_or(0) | trigger.map_or(0, Weapon::button);
        if let Some((_, ship)) = frame.state.find(seat).filter(|_| nth == 0) {
            let size = look::field_size(frame.state);
            let field = area.fit(size);
            mouse.steers &= way.is_none();
            let keys_steer = way.map_or(0, |_| LEFT | RIGHT);
            buttons |= mouse.buttons(ui, ship, field, field.w / size.x) & !keys_steer;
        }
        frame.hold(seat, buttons);
    }
}
