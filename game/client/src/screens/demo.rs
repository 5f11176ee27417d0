//! Bots playing a game, for show.

use std::sync::Arc;
use std::time::Duration;

use peercade_session::{Control, PlayView, SeatView};
use peercade_sim::{Game, Input, Level, Seat, Settings, Setup};
use peercade_ui::{Rect, Ui, theme};

use crate::games::{AnyView, FrameInput, ViewEntry};

/// Matches open with a wait, which is skipped.
const HEAD_START_SECONDS: f32 = 4.0;
/// A hard bot can think for most of a frame.
const LEVEL: Level = Level::Medium;
/// How long the end of a match stays up.
const LINGER_SECONDS: f32 = 2.5;

/// One game's endless run of bot matches.
pub struct Demo {
    pub game: &'static Game,
    pub entry: &'static ViewEntry,
    play: PlayView,
    view: Box<dyn AnyView>,
    ticks_due: f32,
    seconds_over: f32,
}

impl Demo {
    /// Begins the run.
    pub fn new(game: &'static Game, entry: &'static ViewEntry) -> Demo {
        let mut settings = Settings::default();
        for (key, value) in entry.card.demo_settings {
            settings
                .set_typed(game.info.settings, key, value)
                .expect("a card names its own game's settings");
        }
        let seed =
            peercade_transport::entropy().iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        let setup = Setup { seed, seats: entry.card.demo_seats, settings };
        let start = Arc::new(game.start(&setup).expect("a card seats as many as its game takes"));
        let bot = SeatView::new("Bot".into(), Control::Bot(LEVEL));
        let play = PlayView {
            id: seed,
            drawn: start.clone(),
            previous: start.clone(),
            drawn_at: Duration::ZERO,
            confirmed: start,
            seats: vec![bot; setup.seats.into()],
            mode: game.info.default_mode,
            input_delay: 0,
            rollbacks: 0,
            hold: None,
            result: None,
        };
        let mut demo =
            Demo { game, entry, play, view: entry.new_view(), ticks_due: 0.0, seconds_over: 0.0 };
        demo.advance(HEAD_START_SECONDS);
        demo
    }

    /// Plays on and draws the match in `area`. With reduced motion it is a still.
    pub fn show(&mut self, ui: &mut Ui, area: Rect) {
        if self.seconds_over > LINGER_SECONDS {
            *self = Demo::new(self.game, self.entry);
        }
        let still = ui.prefs.reduced_motion;
        let events = if still { Vec::new() } else { self.advance(ui.dt()) };
        ui.round_rect(area, 8.0, theme::GROUND);
        ui.scope(|ui| {
            ui.set_inert();
            let input = FrameInput::watching(area.inset(3.0), &self.play, self.ticks_due, &events);
            self.view.show(ui, FrameInput { demo: true, ..input });
        });
        if !still {
            ui.animate();
        }
    }

    fn advance(&mut self, seconds: f32) -> Vec<peercade_sim::GameEvent> {
        let (play, mut events) = (&mut self.play, Vec::new());
        self.seconds_over += if play.drawn.is_over() { seconds } else { 0.0 };
        self.ticks_due += seconds * self.game.info.ticks_per_second as f32;
        while self.ticks_due >= 1.0 {
            self.ticks_due -= 1.0;
            let mut next = (*play.drawn).clone();
            let seats = Seat::all(next.setup().seats);
            let inputs: Vec<Input> = seats.map(|seat| next.bot(seat, LEVEL)).collect();
            events.extend(next.step(&inputs));
            play.previous = std::mem::replace(&mut play.drawn, Arc::new(next));
        }
        play.confirmed = play.drawn.clone();
        events
    }
}

#[cfg(test)]
mod tests {
    use peercade_ui::{Viewport, vec2};

    use super::*;
    use crate::controls::Devices;
    use crate::screens::rules;

    #[test]
    fn every_game_has_a_card_and_a_rules_page_with_all_their_art() {
        const MISSING_ART: [f32; 4] = [1.0, 0.0, 1.0, 1.0];
        let mut ui = Ui::new(crate::assets::HOST);
        for game in peercade_rules::GAMES {
            let entry = crate::games::view_of(game).expect("every game has a view");
            let viewport = Viewport { pixels: vec2(1000.0, 3000.0), density: 1.0 };
            let output = ui.frame(viewport, 0.0, |ui| {
                ui.art(entry.card.icon, Rect::new(0.0, 0.0, 40.0, 40.0));
                Demo::new(game, entry).show(ui, Rect::new(0.0, 0.0, 160.0, 110.0));
                rules::rules(ui, game, entry, &Devices::default());
            });
            assert!(!output.mesh.colors.contains(&MISSING_ART), "{game:?}");
            assert!(
                entry.rules.iter().all(|it| output.texts.iter().any(|text| text == it.title)),
                "{game:?}"
            );
        }
    }
}
