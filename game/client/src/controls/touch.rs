//! The stick and buttons on a touch screen.

use peercade_profile::Control;
use peercade_ui::{Color, Contact, Rect, Text, Ui, Vec2, theme, vec2};

use super::{Devices, Source};
use crate::games::{Steering, TouchPad};

/// How far a thumb moves to tilt the stick fully.
const REACH: f32 = 26.0;
const BASE_RADIUS: f32 = 52.0;
const BUTTON_RADIUS: f32 = 40.0;

/// The touch pad of one match.
#[derive(Default)]
pub struct TouchControls {
    /// The steering finger, and the point that it tilts from, which trails it.
    grip: Option<(u64, Vec2)>,
    tilt: Vec2,
    held: Vec<Control>,
    stick: Vec2,
    buttons: Vec<Vec2>,
}

impl TouchControls {
    /// Takes the room for the thumbs off `area`: below the game, or beside it.
    pub fn make_room(&mut self, pad: TouchPad, area: &mut Rect) {
        let (left, right, step) = if area.is_upright() {
            let mut strip = area.cut_bottom((area.h * 0.22).clamp(116.0, 150.0));
            let right = strip.cut_right(pad.buttons.len() as f32 * 94.0);
            (strip.center(), right.center(), vec2(-90.0, 22.0))
        } else {
            let for_buttons = if pad.buttons.is_empty() { 0.0 } else { 120.0 };
            (
                area.cut_left(120.0).at(0.5, 0.7),
                area.cut_right(for_buttons).at(0.5, 0.62),
                vec2(-18.0, 96.0),
            )
        };
        let middle = (pad.buttons.len() as f32 - 1.0) / 2.0;
        self.stick = left;
        self.buttons = (0..pad.buttons.len()).map(|n| right + step * (n as f32 - middle)).collect();
    }

    /// Turns this frame's fingers into controls.
    pub fn read(&mut self, ui: &Ui, pad: TouchPad, devices: &mut Devices) {
        devices.shows_touch_pad = true;
        let fingers: Vec<Contact> =
            ui.contacts().into_iter().filter(|it| it.finger.is_some()).collect();
        let near = |at: Vec2| self.buttons.iter().any(|it| it.distance(at) < BUTTON_RADIUS * 1.6);
        // A thumb may roll from one button to the other without lifting.
        let nearest = |at: Vec2| {
            let buttons = self.buttons.iter().zip(pad.buttons);
            buttons.min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at))).map(|(_, it)| it.0)
        };
        self.held = fingers
            .iter()
            .filter(|it| near(it.start))
            .filter_map(|it| nearest(it.position))
            .collect();
        for (control, ..) in pad.buttons {
            devices.set(Source::Touch, *control, self.held.contains(control));
        }

        let thumb = fingers.iter().rfind(|it| !near(it.start));
        if pad.steering == Steering::Drag {
            devices.finger = thumb.copied();
            return;
        }
        self.grip = thumb.and_then(|thumb| {
            let finger = thumb.finger?;
            let known = self.grip.filter(|(id, _)| *id == finger && !thumb.began).map(|(_, at)| at);
            // On the stick itself a tap is enough; elsewhere it takes a swipe.
            let on_stick = thumb.start.distance(self.stick) < BASE_RADIUS * 1.3;
            let from = known.unwrap_or(if on_stick { self.stick } else { thumb.start });
            Some((finger, thumb.position - (thumb.position - from).clamp_length_max(REACH)))
        });
        let pull =
            thumb.zip(self.grip).map_or(Vec2::ZERO, |(it, (_, from))| (it.position - from) / REACH);
        let sideways = pull.x.abs() > pull.y.abs();
        self.tilt = pull * if sideways { Vec2::X } else { Vec2::Y };
        devices.tilt(Source::Touch, self.tilt);
    }

    /// Draws the stick and the buttons.
    pub fn draw(&self, ui: &mut Ui, pad: TouchPad) {
        match pad.steering {
            Steering::Stick => self.draw_stick(ui),
            Steering::Drag => self.draw_track(ui),
        }
        for (&center, (control, label, color)) in self.buttons.iter().zip(pad.buttons) {
            let face = center + vec2(0.0, if self.held.contains(control) { 3.0 } else { -1.0 });
            ui.circle(center + vec2(0.0, 4.0), BUTTON_RADIUS, color.darker(0.5));
            ui.circle(face, BUTTON_RADIUS, *color);
            ui.ring(face, BUTTON_RADIUS - 5.0, 2.0, Color::WHITE.alpha(0.3));
            let room = Rect::around(face, Vec2::splat(BUTTON_RADIUS * 1.6));
            ui.label(label, room, Text::new(15.0).bold().center().color(theme::INK));
            ui.mark(&format!("touch-{control:?}").to_lowercase(), room);
        }
    }

    fn draw_stick(&self, ui: &mut Ui) {
        ui.circle(self.stick, BASE_RADIUS, theme::PANEL);
        ui.ring(self.stick, BASE_RADIUS - 1.0, 2.0, theme::LINE);
        for (name, way) in
            [("left", Vec2::NEG_X), ("right", Vec2::X), ("up", Vec2::NEG_Y), ("down", Vec2::Y)]
        {
            let at = self.stick + way * 38.0;
            arrowhead(ui, at, way);
            ui.mark(&format!("stick-{name}"), Rect::around(at, Vec2::splat(24.0)));
        }
        ui.circle(self.stick + self.tilt * REACH, 23.0, theme::LINE.lighter(0.25));
    }

    /// A place to drag on that hides nothing of the game.
    fn draw_track(&self, ui: &mut Ui) {
        let track = Rect::around(self.stick, vec2(2.0 * BASE_RADIUS + 8.0, 72.0));
        ui.round_rect(track, theme::RADIUS, theme::PANEL);
        ui.border(track, theme::RADIUS, 2.0, theme::LINE);
        [Vec2::NEG_X, Vec2::X]
            .into_iter()
            .for_each(|way| arrowhead(ui, self.stick + way * 38.0, way));
        ui.text("Drag", self.stick, Text::new(15.0).bold().center().color(theme::MUTED));
        ui.mark("drag", track);
    }
}

fn arrowhead(ui: &mut Ui, at: Vec2, way: Vec2) {
    let base = at - way * 3.0;
    ui.polygon(&[at + way * 6.0, base + way.perp() * 7.0, base - way.perp() * 7.0], theme::MUTED);
}
