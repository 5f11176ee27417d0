//! The maze itself: walls, dots, and the words that stand in it between spells of play.

use peercade_rules::maze::{Board, Dir, Maze, Mode, Phase, Role, SECOND};
use peercade_sim::Seat;
use peercade_ui::{Color, Rect, Sprite, Text, Ui, Vec2, theme, vec2};

use super::figures::{pulse, seconds};
use super::look::{self, UNIT};
use super::walls::Walls;
use super::{MazeView, tips};
use crate::games::Frame;

impl MazeView {
    /// Draws the maze as large as fits in `area`.
    pub(super) fn draw_field(&mut self, ui: &mut Ui, frame: &Frame<Maze>, area: Rect) {
        let (level, seats) = (frame.state.level, frame.state.players.len());
        let size = look::size(frame.state.board());
        self.walls.take_if(|walls| walls.number != Board::number(level, seats));
        let walls = self.walls.get_or_insert_with(|| Walls::of_level(level, seats));
        ui.world(area, size, |ui| {
            ui.rect(Rect::between(Vec2::ZERO, size).inset(UNIT / 2.0), theme::GROUND);
            walls.draw(ui, celebration(ui, frame));
            draw_dots(ui, frame);
            self.figures.draw(ui, frame);
            self.effects.draw(ui);
            if frame.wants_tips {
                tips::offer(ui, frame);
            }
            if let Some((words, color)) = notice(ui, frame).filter(|_| !frame.demo) {
                draw_notice(ui, frame.state, &words, color);
            }
        });
    }
}

/// How brightly the walls light up, which they do once a level is cleared for good.
fn celebration(ui: &Ui, frame: &Frame<Maze>) -> f32 {
    match (frame.state.phase, frame.confirmed.phase) {
        (Phase::Cleared(left), Phase::Cleared(_)) => {
            let hz = if ui.prefs.reduced_flashing { 0.5 } else { 2.0 };
            pulse(f32::from(left) / f32::from(SECOND), hz)
        }
        _ => 0.0,
    }
}

fn draw_dots(ui: &mut Ui, frame: &Frame<Maze>) {
    let maze = frame.state;
    let beat = if ui.prefs.reduced_motion { 0.5 } else { pulse(seconds(frame), 1.6) };
    // The last few are easy to overlook.
    let few = maze.dots.count() <= 8;
    for tile in maze.dots.iter() {
        let at = look::centre(tile);
        let large = maze.board().large_dots.contains(tile);
        if large || few {
            ui.glow(at, UNIT * (0.8 + 0.3 * beat), look::DOT.alpha(0.3));
        }
        if large {
            let swell = Vec2::splat(0.85 + 0.2 * beat);
            ui.sprite(Sprite::new("maze/large-dot", at, 1.25 * UNIT).stretch(swell));
        } else {
            ui.circle(at, 0.135 * UNIT, look::DOT);
        }
    }
}

fn notice(ui: &Ui, frame: &Frame<Maze>) -> Option<(String, Color)> {
    let maze = frame.state;
    match (maze.phase, frame.confirmed.phase, maze.mode) {
        (_, Phase::Over(_), Mode::Coop) => {
            Some((super::outcome_text(frame.confirmed)?, theme::TEXT))
        }
        (Phase::Cleared(_), Phase::Cleared(_), _) => Some(("Cleared!".into(), theme::GOOD)),
        (Phase::Ready(_), _, Mode::Coop) => Some(("Ready!".into(), theme::GOLD)),
        (Phase::Ready(_), _, Mode::Hunt { .. }) => {
            let runner = maze.players.iter().position(|player| player.role == Role::Running)?;
            let seat = Seat(runner as u8);
            let words = match frame.local_seats()[..] {
                [own] if own == seat => "Run!".into(),
                _ => format!("Catch {}!", frame.name(seat)),
            };
            Some((words, ui.seat_color(runner)))
        }
        _ => None,
    }
}

/// Writes on the corridor below the pen.
fn draw_notice(ui: &mut Ui, maze: &Maze, words: &str, color: Color) {
    let at = look::centre(maze.board().door) + look::way(Dir::Down) * 3.0 * UNIT;
    let style = Text::new(1.1 * UNIT).title().center().color(color);
    let width = ui.measure(words, style).min(16.0 * UNIT);
    let plate = Rect::around(at, vec2(width + UNIT, 1.35 * UNIT));
    ui.round_rect(plate, UNIT, theme::GROUND.alpha(0.92));
    ui.label(words, plate.pad(0.4 * UNIT, 0.0), style);
}
