//! The view of Maze.

mod about;
mod effects;
mod event_effects;
mod field;
mod figures;
mod gauges;
mod input;
mod look;
mod sounds;
mod tips;
mod walls;

use peercade_rules::maze::{Ending, Event, Maze, Mode, Phase};
use peercade_sim::Seat;
use peercade_ui::{Rect, Text, Ui, theme};

use self::look::COLOR;
use super::{Card, Control, Frame, GameView, Hint, Section, Steering, TouchPad};

/// What the picture remembers between frames. None of it affects the match.
#[derive(Default)]
pub struct MazeView {
    walls: Option<walls::Walls>,
    figures: figures::Figures,
    effects: effects::Effects,
    swipe: input::Swipe,
    /// The dots heard so far.
    bites: usize,
    /// What the clock showed in the last frame.
    clock_seconds: u16,
}

impl GameView for MazeView {
    type Rules = Maze;

    const CARD: Card = Card {
        tagline: "Eat the dots, dodge the ghosts",
        color: COLOR,
        icon: "maze/icon",
        demo_seats: 1,
        demo_settings: &[],
    };
    const RULES: &'static [Section] = about::RULES;
    const CONTROLS: &'static [Hint] = &[Hint {
        action: "Steer",
        controls: &[Control::Up, Control::Left, Control::Down, Control::Right],
        mouse: "or hold the mouse button",
        touch: "Swipe anywhere",
    }];
    const OPENING: Option<fn(&mut Ui, Rect)> = Some(about::opening);
    const TOUCH: Option<TouchPad> = Some(TouchPad { steering: Steering::Stick, buttons: &[] });
    const LENGTH: &'static str = "4 min";
    const CUP_AIM: &'static str = "One of you is Pip and eats dots, and the others steer ghosts. Catch \
        her to take her place. The first to 7,000 wins, or the best after four minutes.";
    const RESULT_HEIGHT: f32 = 24.0;

    fn draw(&mut self, ui: &mut Ui, frame: &Frame<Maze>) {
        self.react(ui, frame);
        let field = if frame.demo { frame.area } else { gauges::draw(ui, frame) };
        self.draw_field(ui, frame, field);
        input::steer(ui, frame, &mut self.swipe, field);
        publish(frame);
    }

    fn hit(event: &Event) -> Option<Seat> {
        if let Event::Caught(seat) = event { Some(*seat) } else { None }
    }

    fn headline(&self, frame: &Frame<Maze>) -> Option<String> {
        outcome_text(frame.confirmed)
    }

    fn result(&mut self, ui: &mut Ui, frame: &Frame<Maze>) {
        let maze = frame.confirmed;
        let line = match (maze.mode, maze.phase) {
            (Mode::Hunt { target }, Phase::Over(Ending::Target)) => format!("First to {target}"),
            (_, Phase::Over(Ending::Clock)) => "The best score when time ran out".to_owned(),
            _ => format!("Level {} · {}", maze.level, maze.board().name),
        };
        ui.label(&line, frame.area, Text::BODY.color(theme::MUTED).center());
    }
}

/// How a co-op match ended.
fn outcome_text(maze: &Maze) -> Option<String> {
    match (maze.mode, maze.phase) {
        (Mode::Coop, Phase::Over(Ending::LastLevel)) => Some("Every maze cleared!".into()),
        (Mode::Coop, Phase::Over(_)) => Some("Game over".into()),
        _ => None,
    }
}

/// What a test needs to see that its keys arrive: each seat's confirmed tile and score.
fn publish(frame: &Frame<Maze>) {
    let maze = frame.confirmed;
    let seats = Seat::all(maze.players.len() as u8);
    let tiles = seats.map(|seat| maze.body_of(seat).tile()).map(|tile| vec![tile.x, tile.y]);
    frame.publish("playing", maze.phase == Phase::Playing);
    frame.publish("tiles", tiles.collect::<Vec<_>>());
    frame.publish("scores", maze.players.iter().map(|player| player.score).collect::<Vec<_>>());
}
