//! The view of Atoms.

mod about;
mod course;
mod effects;
mod event_effects;
mod field;
mod flask;
mod gauges;
mod input;
mod layout;
mod look;
mod periodic;
mod sounds;
mod tips;
mod view;

use peercade_rules::atoms::tuning::SECOND;
use peercade_rules::atoms::{Atoms, Event, Mode, Weapon};
use peercade_sim::Seat;
use peercade_ui::{Rect, Text, Ui, theme};
use serde_json::json;

pub use self::view::AtomsView;
use super::{Card, Control, Frame, GameView, Hint, Page, Section, Steering, TouchPad};

impl GameView for AtomsView {
    type Rules = Atoms;

    const CARD: Card = Card {
        tagline: "Shoot electrons, complete the shells",
        color: look::ORANGE,
        icon: "atoms/icon",
        demo_seats: 2,
        demo_settings: &[("level", "12")],
    };
    const RULES: &'static [Section] = about::RULES;
    const CONTROLS: &'static [Hint] = &[
        Hint {
            action: "Move",
            controls: &[Control::Left, Control::Right],
            mouse: "Click, then point",
            touch: "Drag sideways",
        },
        Hint {
            action: "Ioniser, for orange atoms",
            controls: &[Control::Primary],
            mouse: "Click",
            touch: "Orange button",
        },
        Hint {
            action: "Electron gun, for blue atoms",
            controls: &[Control::Secondary],
            mouse: "Right-click",
            touch: "Blue button",
        },
    ];
    const PAGES: &'static [Page] = &[
        Page { title: "About", key: 'h', draw: about::page },
        Page { title: "Periodic table", key: 't', draw: periodic::page },
    ];
    const OPENING: Option<fn(&mut Ui, Rect)> = Some(about::opening);
    const TOUCH: Option<TouchPad> = Some(TouchPad {
        steering: Steering::Drag,
        buttons: &[
            (look::control(Weapon::Ioniser), "Ioniser", look::ORANGE),
            (look::control(Weapon::ElectronGun), "Electron", look::BLUE),
        ],
    });
    const LENGTH: &'static str = "8 min";
    const CUP_AIM: &'static str = "Shoot each atom's outer shell full or empty before it lands. Every \
        second one that you finish falls on a rival. The last one standing wins.";
    const RESULT_HEIGHT: f32 = 24.0;

    fn draw(&mut self, ui: &mut Ui, frame: &Frame<Atoms>) {
        let state = frame.state;
        self.effects.advance(ui.dt());
        self.react(ui, frame);
        if frame.demo {
            return self.draw_field(ui, frame, 0, frame.area);
        }
        let played: Vec<_> = frame
            .local_seats()
            .into_iter()
            .map(|seat| event_effects::field_of(state, seat))
            .collect();
        let (large, small): (Vec<_>, Vec<_>) =
            (0..state.fields.len()).partition(|index| played.is_empty() || played.contains(index));
        let layout = layout::arrange(frame.area, look::field_size(state), large.len(), small.len());
        for (&index, slot) in large.iter().zip(&layout.large) {
            self.draw_field(ui, frame, index, slot.field);
            gauges::draw(ui, frame, &state.fields[index].ships, slot.gauges);
        }
        for (&index, slot) in small.iter().zip(&layout.small) {
            self.draw_field(ui, frame, index, slot.field);
            gauges::rival(ui, frame, &state.fields[index].ships[0], slot.gauges);
        }
        if let Some(spare) = layout.spare {
            gauges::sidebar(ui, spare, &self.collected);
        }
        input::steer(ui, frame, &mut self.pointing, layout.large[0].field);
        publish(frame, large[0]);
    }

    fn hit(event: &Event) -> Option<Seat> {
        if let Event::Struck { seat, .. } | Event::Fell(seat) = event { Some(*seat) } else { None }
    }

    fn headline(&self, frame: &Frame<Atoms>) -> Option<String> {
        (frame.confirmed.mode == Mode::Coop).then(|| "Game over".into())
    }

    fn result(&mut self, ui: &mut Ui, frame: &Frame<Atoms>) {
        let state = frame.confirmed;
        let (level, seconds) = (state.level(), state.clock / u32::from(SECOND));
        let atoms: u64 = state.ships().map(|ship| u64::from(ship.neutralised)).sum();
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        let line = format!("Level {level} · Time {time} · Shells completed: {atoms}");
        ui.label(&line, frame.area, Text::BODY.color(theme::MUTED).center());
    }
}

/// What a test needs to play by: the first ship of a field, and the atoms above it.
fn publish(frame: &Frame<Atoms>, index: usize) {
    let field = &frame.state.fields[index];
    let ship = &field.ships[0];
    frame.publish("clock", frame.state.clock);
    frame.publish("x", ship.x.to_num::<i32>());
    let seats = Seat::all(frame.seats.len() as u8);
    let places = seats.map(|seat| frame.state.find(seat).map(|(_, ship)| ship.x.to_num::<i32>()));
    frame.publish("ships", Vec::from_iter(places));
    frame.publish("health", ship.health);
    frame.publish("ammo", ship.ammo);
    frame.publish("score", ship.score);
    let atoms = field
        .atoms
        .iter()
        .map(|atom| json!({ "x": atom.x.to_num::<i32>(), "oxidation": atom.element.oxidation() }));
    frame.publish("atoms", atoms.collect::<Vec<_>>());
}
