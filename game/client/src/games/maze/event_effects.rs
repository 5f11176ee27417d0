//! Sounds and effects for what happens.
//!
//! What a player does is answered at once, from the predicted match. What would hurt to see taken
//! back, such as a catch or a cleared level, waits for the confirmed one.

use peercade_rules::maze::{CATCH_POINTS, Event, GhostState, Maze, Mode, Phase, SECOND};
use peercade_sim::Seat;
use peercade_ui::{Ui, sound, theme};

use super::{MazeView, look, sounds};
use crate::games::Frame;

/// Bites go round these pitches, a pentatonic figure, so that a row of dots plays a tune.
const NIBBLES: [f32; 4] = [1.0, 1.26, 1.12, 1.5];
/// The clock ticks aloud for this many last seconds.
const LOUD_SECONDS: u16 = 10;

impl MazeView {
    pub(super) fn react(&mut self, ui: &mut Ui, frame: &Frame<Maze>) {
        frame.events.iter().for_each(|&event| self.on_drawn(ui, frame, event));
        frame.confirmed_events.iter().for_each(|&event| self.on_confirmed(ui, frame, event));
        let maze = frame.state;
        if !frame.running || maze.phase != Phase::Playing {
            return;
        }
        if maze.ghosts.iter().any(|ghost| ghost.blue) {
            ui.hum(if maze.is_flashing() { sounds::BLUE_ENDING } else { sounds::BLUE });
        }
        if maze.ghosts.iter().any(|ghost| ghost.state == GhostState::Eyes) {
            ui.hum(sounds::EYES);
        }
        let seconds = maze.clock.div_ceil(SECOND);
        if std::mem::replace(&mut self.clock_seconds, seconds) > seconds && seconds <= LOUD_SECONDS
        {
            ui.play(sound::TICK);
        }
    }

    fn on_drawn(&mut self, ui: &mut Ui, frame: &Frame<Maze>, event: Event) {
        let place = |seat| look::place(frame.state.body_of(seat));
        match event {
            Event::Ready => ui.play(sounds::READY),
            Event::Dot(seat, _) if is_heard(frame, seat) => {
                self.bites += 1;
                ui.play_pitched(sounds::NIBBLE, NIBBLES[self.bites % NIBBLES.len()]);
            }
            Event::LargeDot(_, tile) => {
                ui.play(sounds::LARGE_DOT);
                self.effects.ripple(7.0, look::centre(tile), look::BLUE.lighter(0.4));
            }
            Event::GhostEaten { seat, points, .. } => {
                ui.play_pitched(sounds::GULP, (points as f32 / 200.0).powf(0.25));
                self.effects.ripple(1.8, place(seat), theme::TEXT);
                self.effects.words(points, place(seat), ui.seat_color(seat.index()).lighter(0.4));
            }
            Event::FruitServed => ui.play(sounds::FRUIT_SERVED),
            Event::FruitEaten(seat, points) => {
                ui.play(sounds::FRUIT_EATEN);
                self.effects.ripple(1.8, place(seat), theme::GOOD);
                self.effects.words(points, place(seat), theme::GOOD);
            }
            _ => {}
        }
    }

    fn on_confirmed(&mut self, ui: &mut Ui, frame: &Frame<Maze>, event: Event) {
        let place = |seat| look::place(frame.state.body_of(seat));
        match event {
            Event::Caught(seat) => {
                ui.play(if is_heard(frame, seat) { sounds::CAUGHT } else { sounds::FRIEND_CAUGHT });
                self.effects.ripple(2.5, place(seat), theme::BAD);
            }
            Event::Catch(seat) => {
                ui.play(sounds::CATCH);
                self.effects.words(CATCH_POINTS, place(seat), ui.seat_color(seat.index()));
            }
            Event::LifeWon(seat) => {
                ui.play(sounds::LIFE_WON);
                self.effects.words("+1 life", place(seat) - look::UNIT, theme::GOLD);
            }
            Event::Cleared => ui.play(sounds::CLEARED),
            _ => {}
        }
    }
}

/// Four heroines chewing at once would be a din, so co-op players hear only their own.
fn is_heard(frame: &Frame<Maze>, seat: Seat) -> bool {
    let locals = frame.local_seats();
    frame.state.mode != Mode::Coop || locals.contains(&seat) || locals.is_empty() && seat == Seat(0)
}
