//! From keys, pads, touch and the mouse to a seat's buttons. The rules remember early turns.

use peercade_rules::maze::{Dir, Maze};
use peercade_ui::{Device, Rect, Ui, Vec2};

use super::look::{self, UNIT, WIDTH};
use crate::games::{Control, Frame};

/// A swipe is less exact than a key, so it counts as held for this long after the finger lifts.
const SWIPE_SECONDS: f32 = 0.35;

/// The last swipe of the first player at this screen.
#[derive(Default)]
pub struct Swipe {
    buttons: u8,
    seconds_left: f32,
}

impl Swipe {
    fn prolong(&mut self, buttons: u8, seconds: f32) -> u8 {
        if buttons != 0 {
            *self = Swipe { buttons, seconds_left: SWIPE_SECONDS };
            return buttons;
        }
        self.seconds_left -= seconds;
        if self.seconds_left > 0.0 { self.buttons } else { 0 }
    }
}

/// Holds each local seat's buttons. Touch and the mouse belong to the first. The maze is in `field`.
pub fn steer(ui: &Ui, frame: &Frame<Maze>, swipe: &mut Swipe, field: Rect) {
    for (nth, seat) in frame.local_seats().into_iter().enumerate() {
        let held = frame.controls(seat).held.iter().filter_map(|control| match control {
            Control::Up => Some(Dir::Up),
            Control::Left => Some(Dir::Left),
            Control::Down => Some(Dir::Down),
            Control::Right => Some(Dir::Right),
            _ => None,
        });
        let mut buttons = held.fold(0, |buttons, dir| buttons | dir.button());
        let pointer = ui.pointer();
        let pressed = pointer.click.or(pointer.position.filter(|_| pointer.down));
        match (nth, ui.device(), pressed) {
            _ if frame.is_on_phone(seat) => {}
            (0, ..) if frame.controls(seat).bindings.is_none() => {
                buttons = swipe.prolong(buttons, ui.dt())
            }
            (0, Device::Mouse, Some(at)) if field.contains(at) => {
                let aim = (at - field.min()) * WIDTH / field.w;
                buttons |= toward(aim - look::place(frame.state.body_of(seat)));
            }
            _ => {}
        }
        frame.hold(seat, buttons);
    }
}

/// The buttons that lead along `offset`: two if it is diagonal.
fn toward(offset: Vec2) -> u8 {
    let leads = |dir: &Dir| look::way(*dir).dot(offset) > UNIT * 0.6;
    Dir::ALL.into_iter().filter(leads).map(Dir::button).sum()
}
