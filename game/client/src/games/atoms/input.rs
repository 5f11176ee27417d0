//! From keys, pads, touch and the mouse to a ship's buttons.

use peercade_rules::atoms::tuning::{SECOND, SHIP_RADIUS, SHIP_SPEED};
use peercade_rules::atoms::{Atoms, ELECTRON_GUN, IONISER, LEFT, RIGHT, Ship, Weapon};
use peercade_ui::{Contact, Device, Rect, Ui};

use super::look;
use crate::games::{Control, Frame};

/// The ticks that a ship goes on for after its button is let go, apart from the frame's own.
const COAST_TICKS: f32 = 2.0;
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
        let triggers = u8::from(fires) * IONISER + u8::from(pointer.second_click) * ELECTRON_GUN;
        if self.steers { triggers | towards(ui, ship, (at.x - field.x) / scale) } else { 0 }
    }
}

/// Steering by touch. The ship goes to a finger on the field, and as far as one beside it moves.
#[derive(Default)]
pub struct Finger {
    /// From the finger to where the ship belongs, in the field's units.
    offset: f32,
    /// It outlasts the touch until the ship is there.
    goal: Option<f32>,
}

impl Finger {
    fn buttons(
        &mut self,
        ui: &Ui,
        touch: Option<Contact>,
        ship: &Ship,
        field: Rect,
        scale: f32,
    ) -> u8 {
        if let Some(Contact { start, position, began, .. }) = touch {
            let on_field = |x: f32| (x - field.x) / scale;
            if began || self.goal.is_none() {
                let ship = ship.x.to_num::<f32>();
                self.offset = if field.contains(start) { 0.0 } else { ship - on_field(start.x) };
            }
            let (wanted, margin) = (on_field(position.x) + self.offset, SHIP_RADIUS as f32);
            let goal = wanted.min(field.w / scale - margin).max(margin);
            if !field.contains(start) {
                // So that the ship leaves the wall as soon as the finger turns back.
                self.offset += goal - wanted;
            }
            self.goal = Some(goal);
        }
        let buttons = self.goal.map_or(0, |goal| towards(ui, ship, goal));
        self.goal.take_if(|_| buttons == 0 && touch.is_none());
        buttons
    }
}

/// The button that brings a ship to rest at `goal`. It is held for a whole frame, however slow.
fn towards(ui: &Ui, ship: &Ship, goal: f32) -> u8 {
    let frame_ticks = ui.dt() * f32::from(SECOND);
    let way = goal - ship.x.to_num::<f32>() - ship.dx.to_num::<f32>() * COAST_TICKS;
    let near = NEAR_ENOUGH.max(0.75 * frame_ticks * SHIP_SPEED.to_num::<f32>());
    u8::from(way < -near) * LEFT + u8::from(way > near) * RIGHT
}

/// Holds each local seat's buttons. The mouse and the finger belong to the first, whose field is drawn in `area`.
pub fn steer(
    ui: &Ui,
    frame: &Frame<Atoms>,
    (mouse, finger): (&mut Mouse, &mut Finger),
    area: Rect,
) {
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
            let (touch, scale) = (frame.controls(seat).finger, field.w / size.x);
            finger.goal.take_if(|_| way.is_some() || !frame.running);
            let pointed = mouse.buttons(ui, ship, field, scale)
                | finger.buttons(ui, touch, ship, field, scale);
            buttons |= pointed & !keys_steer;
        }
        frame.hold(seat, buttons);
    }
}
