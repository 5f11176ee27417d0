//! Bots for the heroine and for a steered ghost.
//!
//! Each holds the button for its next turn all the way to that turn. So its buttons seldom change,
//! and it turns in time even when they land a few ticks late.

mod common;
mod danger;
mod forecast;
mod ghost;
mod heroine;

use peercade_sim::{Level, Seat};

use self::common::{Way, moment, ways};
use super::{Dir, GhostState, Maze, Mode, Phase, Role};
use crate::skill::Skill;

/// How far its form takes a bot from its level.
const FORM_PERCENT: i32 = 110;

pub(super) fn play(maze: &Maze, seat: Seat, level: Level) -> Option<Dir> {
    let skill = Skill::in_match(level, maze.seed, seat, FORM_PERCENT);
    steer(maze, seat, skill, heroine::Style::of(skill, maze.mode))
}

/// In co-op it looks after the lives, and leaves the rich pickings to the others. In a hunt it keeps
/// the lead that its player left.
pub(super) fn stand_in(maze: &Maze, seat: Seat) -> Option<Dir> {
    let has_gained = maze.mode != Mode::Coop && maze.absences.has_gained(seat, maze.lead(seat));
    let skill = Skill::usual(if has_gained { Level::Novice } else { Level::Hard });
    let style = heroine::Style::of(skill, maze.mode);
    let greed = if maze.mode == Mode::Coop { 0 } else { style.greed };
    steer(maze, seat, skill, heroine::Style { greed, ..style })
}

fn steer(maze: &Maze, seat: Seat, skill: Skill, style: heroine::Style) -> Option<Dir> {
    if maze.phase != Phase::Playing {
        return None;
    }
    match maze.players.get(seat.index())?.role {
        Role::Running => heroine::choose(maze, seat, &style),
        Role::Haunting if maze.ghosts[seat.index()].state == GhostState::Roaming => {
            ghost::choose(maze, seat, skill)
        }
        _ => None,
    }
}
