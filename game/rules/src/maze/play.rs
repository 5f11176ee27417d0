//! One tick of play: everyone moves, then eats, then touches.

use peercade_sim::Seat;

use super::board::SMALL_SEATS;
use super::event::Event;
use super::fruit::{DUE_PERCENT, Fruit};
use super::ghost::{GhostState, Personality};
use super::grid::{Body, TILE};
use super::pace::{
    CATCH_POINTS, CROWD_FIRST_RUN_POINTS, DOT_POINTS, EXTRA_LIFE_SCORE, FRUIT_POINTS, GHOST_POINTS,
};
use super::pace::{FIRST_RUN_LEAD, LARGE_DOT_POINTS, LIVES, SECOND, fruit_of_level};
use super::player::{FALL_TICKS, RETURN_TICKS, Role};
use super::{Maze, Mode};
use crate::dice::Dice;

/// Two bodies touch when they are nearer than this. Passing through each other untouched would
/// take twice as much in one tick, which is more than any two can close.
pub(super) const TOUCH: i32 = 500;
/// A heroine does not return while a ghost is nearer to the start than this.
const RETURN_CLEARANCE: i32 = 4 * TILE;
/// The time that a life buys when the level's clock has run out.
const OVERTIME_TICKS: u16 = 60 * SECOND;

impl Maze {
    pub(super) fn play(&mut self, events: &mut Vec<Event>) {
        self.step_moods();
        self.move_heroines();
        self.move_ghosts();
        let board = self.board();
        for fruit in &mut self.fruits {
            fruit.take_if(|fruit| !fruit.step(board));
        }
        // Who goes first changes with every tick, so that no seat wins every dead heat.
        let (seats, first) = (self.players.len() as u32, u32::from(self.first_seat().0));
        for turn in 0..seats {
            let seat = Seat(((self.age % seats + first + turn) % seats) as u8);
            if self.players[seat.index()].is_running() {
                self.eat_dot(seat, events);
                self.eat_fruit(seat, events);
                self.touch_ghosts(seat, events);
            }
        }
        self.step_clock(events);
    }

    pub(super) fn is_scattering(&self) -> bool {
        self.wave_ticks < self.pace().scatter_ticks
    }

    /// The ticks until the ghosts next turn round of their own accord.
    pub(super) fn ticks_to_turn(&self) -> u16 {
        let pace = self.pace();
        let chase = if self.is_scattering() { 0 } else { pace.chase_ticks };
        (pace.scatter_ticks + chase).saturating_sub(self.wave_ticks).saturating_add(self.blue_ticks)
    }

    /// Blue time, which holds the round of scattering and chasing still.
    fn step_moods(&mut self) {
        if self.blue_ticks > 0 {
            self.blue_ticks -= 1;
            if self.blue_ticks == 0 {
                self.ghosts.iter_mut().for_each(|ghost| ghost.blue = false);
            }
            return;
        }
        let (pace, was_scattering) = (self.pace(), self.is_scattering());
        self.wave_ticks = self.wave_ticks.wrapping_add(1) % (pace.scatter_ticks + pace.chase_ticks);
        if self.is_scattering() != was_scattering {
            self.turn_ghosts_round();
        }
    }

    fn turn_ghosts_round(&mut self) {
        for index in 0..self.ghosts.len() {
            if self.ghosts[index].state == GhostState::Roaming && !self.is_steered(index) {
                self.ghosts[index].body = self.ghosts[index].body.reversed();
            }
        }
    }

    fn move_heroines(&mut self) {
        let (board, speed) = (self.board(), self.pace().heroine_speed);
        for seat in self.seats() {
            let at = seat.index();
            match self.players[at].role {
                Role::Running => {
                    let player = &mut self.players[at];
                    player.steering.drive(&mut player.body, board, speed);
                }
                Role::Falling(FALL_TICKS) if self.players[at].lives == 0 => {
                    self.players[at].role = Role::Out;
                }
                Role::Falling(FALL_TICKS) => {
                    self.players[at].body = self.start_of(seat);
                    self.players[at].role = Role::Returning(RETURN_TICKS);
                }
                Role::Returning(0) if self.is_clear(self.players[at].body) => {
                    self.players[at].role = Role::Running;
                }
                Role::Returning(ticks) => {
                    self.players[at].role = Role::Returning(ticks.saturating_sub(1));
                }
                _ => {}
            }
        }
    }

    fn is_clear(&self, place: Body) -> bool {
        let mut dangers = self.ghosts.iter().filter(|ghost| ghost.is_dangerous());
        dangers.all(|ghost| ghost.body.gap(place) >= RETURN_CLEARANCE)
    }

    fn move_ghosts(&mut self) {
        let (board, speed) = (self.board(), self.pace().ghost_speed);
        let (scattering, chaser) = (self.is_scattering(), self.ghosts[self.chaser()].body);
        let (seats, personalities) = (self.seats_in_order(), Personality::ALL.into_iter().cycle());
        for (index, (ghost, personality)) in self.ghosts.iter_mut().zip(personalities).enumerate() {
            let driver = self.players.get(index).filter(|player| player.role == Role::Haunting);
            let mut steering = driver.map(|player| player.steering);
            ghost.step(board, speed, steering.as_mut(), |tile| {
                let players = seats.clone().map(|seat| &self.players[seat.index()]);
                let heroines = players.filter(|player| player.is_running());
                match heroines.min_by_key(|her| board.distance(tile, her.body.tile())) {
                    Some(her) if !scattering => {
                        personality.aim(board, tile, her.body, chaser.tile())
                    }
                    _ => personality.corner(board),
                }
            });
            if let Some(steering) = steering {
                self.players[index].steering = steering;
            }
        }
    }

    fn eat_dot(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let tile = self.players[seat.index()].body.tile();
        if !self.dots.contains(tile) {
            return;
        }
        self.dots.remove(tile);
        if self.board().large_dots.contains(tile) {
            events.push(Event::LargeDot(seat, tile));
            self.award(seat, LARGE_DOT_POINTS, events);
            self.frighten();
        } else {
            events.push(Event::Dot(seat, tile));
            self.award(seat, DOT_POINTS, events);
        }
        self.serve_fruit(events);
    }

    fn frighten(&mut self) {
        self.blue_ticks = self.pace().blue_ticks;
        self.feast = 0;
        self.turn_ghosts_round();
        for ghost in &mut self.ghosts {
            ghost.blue = !matches!(ghost.state, GhostState::Eyes | GhostState::Away);
        }
    }

    fn serve_fruit(&mut self, events: &mut Vec<Event>) {
        let board = self.board();
        let all = board.dots.count();
        let eaten = all - self.dots.count();
        if let Some(due) = DUE_PERCENT.iter().position(|percent| eaten == all * percent / 100) {
            let stream = u64::from(self.level) << 8 | due as u64;
            self.fruits[due] = Fruit::enter(board, Dice::new(self.seed, stream));
            events.push(Event::FruitServed);
        }
    }

    fn eat_fruit(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let her = self.players[seat.index()].body;
        for index in 0..self.fruits.len() {
            if self.fruits[index].take_if(|fruit| fruit.body.gap(her) < TOUCH).is_some() {
                let points = FRUIT_POINTS[fruit_of_level(self.level)];
                events.push(Event::FruitEaten(seat, points));
                self.award(seat, points, events);
            }
        }
    }

    fn touch_ghosts(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let her = self.players[seat.index()].body;
        let mut caught = false;
        for index in 0..self.ghosts.len() {
            let ghost = &mut self.ghosts[index];
            if !ghost.is_solid() || ghost.body.gap(her) >= TOUCH {
                continue;
            }
            if !ghost.blue {
                caught = true;
                continue;
            }
            (ghost.state, ghost.blue) = (GhostState::Eyes, false);
            let points = GHOST_POINTS[usize::from(self.feast) % GHOST_POINTS.len()];
            self.feast = self.feast.saturating_add(1);
            events.push(Event::GhostEaten { seat, ghost: index as u8, points });
            self.award(seat, points, events);
        }
        if caught {
            self.catch(seat, events);
        }
    }

    fn catch(&mut self, seat: Seat, events: &mut Vec<Event>) {
        events.push(Event::Caught(seat));
        let player = &mut self.players[seat.index()];
        player.role = Role::Falling(0);
        if self.mode == Mode::Coop {
            player.lives = player.lives.saturating_sub(1);
            return;
        }
        self.is_first_run = false;
        // When a ghost that nobody steers makes the catch, the nearest player takes her place.
        let her = self.players[seat.index()].body;
        let from_her = self.seats().cycle().skip(seat.index()).take(self.players.len());
        let hunters = from_her.filter(|hunter| self.is_steered(hunter.index()));
        let standing = hunters.map(|hunter| {
            let ghost = &self.ghosts[hunter.index()];
            let gap = ghost.body.gap(her);
            (!(ghost.is_dangerous() && gap < TOUCH), gap, hunter)
        });
        if let Some((missed, _, hunter)) = standing.min_by_key(|&(missed, gap, _)| (missed, gap)) {
            self.next_heroine = hunter;
            if !missed {
                events.push(Event::Catch(hunter));
                self.award(hunter, CATCH_POINTS, events);
            }
        }
    }

    fn award(&mut self, seat: Seat, points: u32, events: &mut Vec<Event>) {
        let is_limited = self.is_first_run && self.players.len() > SMALL_SEATS;
        let most = if is_limited { CROWD_FIRST_RUN_POINTS } else { u32::MAX };
        let player = &mut self.players[seat.index()];
        let before = player.score;
        player.score = before.saturating_add(points).min(most);
        if before < EXTRA_LIFE_SCORE && player.score >= EXTRA_LIFE_SCORE && player.lives < LIVES {
            player.lives += 1;
            events.push(Event::LifeWon(seat));
        }
        if self.is_first_run {
            let lead = FIRST_RUN_LEAD[self.players.len()];
            let least = self.players[seat.index()].score.saturating_sub(lead);
            for hunter in self.players.iter_mut().filter(|it| it.role == Role::Haunting) {
                hunter.score = hunter.score.max(least);
            }
        }
    }

    fn step_clock(&mut self, events: &mut Vec<Event>) {
        self.clock = self.clock.saturating_sub(1);
        if self.clock == 0 && self.mode == Mode::Coop {
            self.clock = OVERTIME_TICKS;
            for seat in self.seats() {
                if self.players[seat.index()].is_running() {
                    self.catch(seat, events);
                }
            }
        }
    }
}
