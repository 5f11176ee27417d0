//! What lies between spells of play: getting ready, losing a life, the next level, the end.

use peercade_sim::Seat;

use super::event::Event;
use super::ghost::GhostState;
use super::grid::{Body, Dir, Tile};
use super::pace::{LAST_LEVEL, SECOND};
use super::phase::{Ending, Phase};
use super::player::{FALL_TICKS, Role};
use super::{Maze, Mode};

pub(super) const READY_TICKS: u16 = SECOND * 3 / 2;
const CLEARED_TICKS: u16 = 2 * SECOND;
/// The time for one co-op level. Without it, a heroine who only dodges would play for ever.
pub(super) const LEVEL_TICKS: u16 = 4 * 60 * SECOND;
/// The time in which all ghosts leave the pen in a hunt, where players wait in them.
const HUNT_RELEASE_TICKS: u16 = SECOND * 9 / 4;

impl Maze {
    pub(super) fn step_phase(&mut self, events: &mut Vec<Event>) {
        if self.phase == Phase::Ready(READY_TICKS) {
            events.push(Event::Ready);
        }
        for player in &mut self.players {
            if let Role::Falling(ticks) = &mut player.role {
                *ticks = ticks.saturating_add(1).min(FALL_TICKS);
            }
        }
        match &mut self.phase {
            Phase::Over(_) => {}
            Phase::Playing => {
                self.play(events);
                self.phase = self.phase_after_play();
                if matches!(self.phase, Phase::Cleared(_)) {
                    events.push(Event::Cleared);
                }
            }
            Phase::Ready(0 | 1) => self.phase = Phase::Playing,
            Phase::Lost(0 | 1) if self.players.iter().all(|player| player.lives == 0) => {
                self.phase = Phase::Over(Ending::NoLives);
            }
            Phase::Lost(0 | 1) => self.begin_round(),
            Phase::Cleared(0 | 1) if self.level >= LAST_LEVEL => {
                self.phase = Phase::Over(Ending::LastLevel);
            }
            Phase::Cleared(0 | 1) => self.begin_level(self.level + 1),
            Phase::Ready(ticks) | Phase::Lost(ticks) | Phase::Cleared(ticks) => *ticks -= 1,
        }
    }

    fn phase_after_play(&self) -> Phase {
        match self.mode {
            Mode::Hunt { target } if self.players.iter().any(|player| player.score >= target) => {
                Phase::Over(Ending::Target)
            }
            Mode::Hunt { .. } if self.clock == 0 => Phase::Over(Ending::Clock),
            _ if self.dots == Default::default() => Phase::Cleared(CLEARED_TICKS),
            _ if self.heroines().next().is_none() => Phase::Lost(FALL_TICKS),
            _ => Phase::Playing,
        }
    }

    pub(super) fn begin_level(&mut self, level: u8) {
        self.level = level;
        self.dots = self.board().dots;
        if self.mode == Mode::Coop {
            self.clock = LEVEL_TICKS;
            for player in self.players.iter_mut().filter(|player| player.role != Role::Resigned) {
                player.lives = player.lives.max(1);
            }
        }
        self.begin_round();
    }

    /// Puts everyone in place. The dots stay as they are.
    fn begin_round(&mut self) {
        self.phase = Phase::Ready(READY_TICKS);
        self.fruits = [None, None];
        self.blue_ticks = 0;
        self.wave_ticks = 0;
        for seat in self.seats() {
            let body = self.start_of(seat);
            let player = &mut self.players[seat.index()];
            player.body = body;
            player.role = match self.mode {
                _ if player.role == Role::Resigned => Role::Resigned,
                Mode::Coop if player.lives == 0 => Role::Out,
                Mode::Hunt { .. } if seat != self.next_heroine => Role::Haunting,
                _ => Role::Running,
            };
        }
        self.fill_pen();
    }

    fn fill_pen(&mut self) {
        let (board, heroine) = (self.board(), self.next_heroine.index());
        let (pen, mut order) = (board.pen(), Vec::from_iter(0..self.ghosts.len()));
        let beside =
            [0, -2, 2, -4, 4, -6, 6].map(|by| Tile { x: pen.x.wrapping_add_signed(by), ..pen });
        let mut places = [&[board.door], &beside[..order.len() - 1]].concat();
        let mut release_ticks = self.pace().release_ticks;
        if self.mode != Mode::Coop {
            // Players leave first, from the seat after hers, so that no seat is always in front.
            order.rotate_left(heroine);
            order.sort_by_key(|&ghost| (ghost == heroine, !self.is_steered(ghost)));
            // They fit side by side, where each player can make out their own.
            places.rotate_left(1);
            release_ticks = release_ticks.min(HUNT_RELEASE_TICKS / (order.len() as u16 - 1));
        }
        for ((nth, ghost), place) in (0..).zip(order).zip(places) {
            self.ghosts[ghost].queue(place, nth * release_ticks);
        }
        if self.mode != Mode::Coop {
            self.ghosts[heroine].state = GhostState::Away;
        }
    }

    /// Heroines start side by side, two tiles apart, facing outwards. They change places with
    /// each level, since the outer ones reach the first dots.
    pub(super) fn start_of(&self, seat: Seat) -> Body {
        let row = if self.mode == Mode::Coop { self.players.len() as u8 } else { 1 };
        let place =
            (seat.0 + self.players.len() as u8 - self.first_seat().0 + self.level - 1) % row;
        let start = self.board().start;
        let x = start.x + 2 * place + 1 - row;
        Body::at(Tile { x, ..start }, if x > start.x { Dir::Right } else { Dir::Left })
    }

    pub(super) fn resign(&mut self, seat: Seat) {
        let Some(player) = self.players.get_mut(seat.index()) else { return };
        player.role = Role::Resigned;
        player.lives = 0;
        let stays = |seat: &Seat| self.players[seat.index()].role != Role::Resigned;
        let fewest = if self.mode == Mode::Coop { 1 } else { 2 };
        if self.seats().filter(stays).count() < fewest {
            self.phase = Phase::Over(Ending::Surrender);
        } else if seat == self.next_heroine {
            let mut later = self.seats().cycle().skip(seat.index());
            self.next_heroine = later.find(stays).unwrap_or(seat);
        }
    }
}
