//! From keys, pads, touch and the mouse to a ship's buttons.

use peercade_rules::atoms::tuning::SHIP_RADIUS;
use peercade_rules::atoms::{Atoms, ELECTRON_GUN, IONISER, LEFT, RIGHT, Weapon};
use peercade_ui::{Contact, Device, Rect, Ui};

use super::course::Course;
use super::look;
use crate::games::{Control, Frame};

/// Steering by mouse or by touch, which belong to the first player at this screen.
#[derive(Default)]
pub struct Pointing {
    /// A click on the field turns the mouse on and a direction turns it off, so that one left lying
    /// there never drags a ship.
    by_mouse: bool,
    /// Where a finger has sent the ship. It outlasts the touch until the ship is there.
    goal: Option<f32>,
    /// From the finger to that goal, in the field's units.
    offset: f32,
    course: Course,
    /// What the last frame held.
    buttons: u8,
}

impl Pointing {
    /// What fires a weapon, while the mouse steers.
    pub fn name(&self, weapon: Option<Weapon>) -> Option<&'static str> {
        let weapon = weapon.filter(|_| self.by_mouse)?;
        Some(if weapon == Weapon::Ioniser { "Click" } else { "Right-click" })
    }

    /// Where the mouse points on a field that is drawn at `scale`, and its triggers.
    fn follow_mouse(&mut self, ui: &Ui, field: Rect, scale: f32) -> Option<(f32, u8)> {
        let pointer = ui.pointer();
        let at = pointer.position.filter(|_| ui.device() == Device::Mouse)?;
        let fires = pointer.down || pointer.click.is_some();
        self.by_mouse |= (fires || pointer.second_click) && field.contains(at);
        let triggers = u8::from(fires) * IONISER + u8::from(pointer.second_click) * ELECTRON_GUN;
        self.by_mouse.then_some(((at.x - field.x) / scale, triggers))
    }

    /// Sends the ship at `x` to a finger on the field, or as far as one beside it has moved.
    fn follow_finger(&mut self, finger: Contact, x: f32, field: Rect, scale: f32) {
        let (on_field, is_beside) = (|x: f32| (x - field.x) / scale, !field.contains(finger.start));
        if finger.began || self.goal.is_none() {
            let from = self.goal.unwrap_or(x);
            self.offset = if is_beside { from - on_field(finger.start.x) } else { 0.0 };
        }
        let (wanted, margin) = (on_field(finger.position.x) + self.offset, SHIP_RADIUS as f32);
        let goal = wanted.min(field.w / scale - margin).max(margin);
        if is_beside {
            // So that the ship leaves the wall as soon as the finger turns back.
            self.offset += goal - wanted;
        }
        self.goal = Some(goal);
    }
}

/// Holds each local seat's buttons. The field of the first is drawn in `area`.
pub fn steer(ui: &Ui, frame: &Frame<Atoms>, pointing: &mut Pointing, area: Rect) {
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
        if let Some((_, ship)) =
            frame.state.find(seat).filter(|_| nth == 0 && !frame.is_on_phone(seat))
        {
            let size = look::field_size(frame.state);
            let field = area.fit(size);
            let (x, scale, finger) =
                (ship.x.to_num(), field.w / size.x, frame.controls(seat).finger);
            pointing.course.note(pointing.buttons, ui.dt());
            finger.into_iter().for_each(|it| pointing.follow_finger(it, x, field, scale));
            pointing.by_mouse &= way.is_none();
            let (mouse, triggers) = pointing.follow_mouse(ui, field, scale).unzip();
            let goal = mouse.or(pointing.goal).filter(|_| way.is_none() && frame.running);
            let steering = goal.map_or(0, |goal| pointing.course.towards(x, goal, frame.lag));
            pointing.goal.take_if(|_| steering == 0 && finger.is_none());
            buttons |= steering | triggers.unwrap_or(0);
            pointing.buttons = buttons;
        }
        frame.hold(seat, buttons);
    }
}
