//! How Sticks looks.

use peercade_rules::sticks::Sticks;
use peercade_ui::{Text, Ui, sound, theme};

use super::{Card, Frame, GameView, Hint, Section};

#[derive(Default)]
pub struct SticksView;

impl GameView for SticksView {
    type Rules = Sticks;

    const CARD: Card = Card {
        tagline: "Take the last one",
        color: theme::GOOD,
        icon: "ui/flag",
        demo_seats: 2,
        demo_settings: &[],
    };
    const RULES: &'static [Section] = &[Section {
        title: "Taking",
        text: "Take up to three sticks. Whoever takes the last one wins.",
        art: None,
    }];
    const CONTROLS: &'static [Hint] =
        &[Hint { action: "Take", controls: &[], mouse: "Click a number", touch: "Tap a number" }];

    fn draw(&mut self, ui: &mut Ui, frame: &Frame<Sticks>) {
        let (sticks, mut room) = (frame.state, frame.area.inset(16.0).at_most(420.0, 260.0));
        ui.label(frame.name(sticks.turn), room.row(30.0), Text::HEADING.center());
        if frame.running && frame.is_local(sticks.turn) {
            for (count, cell) in
                (1..=sticks.most()).zip(room.cut_bottom(theme::ROW).columns::<3>(theme::GAP))
            {
                if ui.button(cell, count.to_string().as_str()) {
                    frame.send(sticks.turn, sticks.take(count));
                }
            }
        }
        for stick in room.pad(0.0, 8.0).grid(21, 1, 3.0).take(sticks.left.into()) {
            ui.round_rect(stick, 4.0, theme::GOLD);
        }
        if !frame.events.is_empty() {
            ui.play(sound::TICK);
        }
    }
}
