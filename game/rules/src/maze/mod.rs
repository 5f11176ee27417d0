//! Maze: eat the dots, dodge the ghosts.

mod board;
mod bots;
mod check;
mod event;
mod fruit;
mod ghost;
mod grid;
mod pace;
mod parse;
mod phase;
mod play;
mod player;
mod rounds;
mod settings;
mod state;
mod steering;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use peercade_sim::{Info, Input, Level, MAX_SEATS, Seat, Settings, Setup, Simulation, Stat};
use peercade_sim::{SyncMode, Versioned, codec};

pub use self::board::{Board, Cell};
pub use self::event::Event;
pub use self::fruit::Fruit;
pub use self::ghost::{EYES_SPEED, Ghost, GhostState};
pub use self::grid::{Body, COLUMNS, Dir, TILE, Tile, TileSet};
pub use self::pace::{CATCH_POINTS, FRUIT_POINTS, HARDEST_LEVEL, LAST_LEVEL, LIVES};
pub use self::pace::{SECOND, fruit_of_level};
pub use self::parse::MazeError;
pub use self::phase::{Ending, Phase};
pub use self::player::{FALL_TICKS, Player, Role};
pub use self::settings::Mode;
pub use self::state::Maze;
pub use self::steering::Steering;
use crate::absence::{Absences, STAND_IN_BUTTON};
use crate::dice::Dice;

fn first_heroine(seed: u64, seats: u8) -> Seat {
    Seat(Dice::new(seed, 0).below(seats.into()) as u8)
}

impl Versioned for Maze {
    fn with_version(setup: &Setup, version: u16) -> Maze {
        let level = setup.settings.get(&settings::FIRST_LEVEL) as u8;
        let board = Board::of_level(level, setup.seats.into());
        let is_hunt = Mode::of(&setup.settings) != Mode::Coop;
        let ghost = |stream| Ghost::new(board, Dice::new(setup.seed, stream));
        let player = Player {
            body: Body::at(board.start, Dir::Left),
            role: Role::Running,
            lives: LIVES,
            score: 0,
            steering: Steering::default(),
        };
        let mut maze = Maze {
            mode: Mode::of(&setup.settings),
            level,
            phase: Phase::Playing,
            clock: setup.settings.get(&settings::HUNT_MINUTES) as u16 * 60 * SECOND,
            age: 0,
            dots: board.dots,
            players: vec![player; setup.seats.into()],
            ghosts: (1..=setup.seats.max(4).into()).map(ghost).collect(),
            fruits: [None, None],
            blue_ticks: 0,
            feast: 0,
            wave_ticks: 0,
            next_heroine: first_heroine(setup.seed, setup.seats),
            seed: setup.seed,
            is_first_run: is_hunt && version > 1,
            absences: Absences::default(),
            version,
        };
        maze.begin_level(level);
        maze
    }

    fn seats_in_version(settings: &Settings, _: u16) -> RangeInclusive<u8> {
        *<Maze as Simulation>::seats(settings).start()..=4
    }
}

impl Simulation for Maze {
    const INFO: Info = Info {
        id: "maze",
        name: "Maze",
        version: 2,
        bots_version: 2,
        ticks_per_second: SECOND as u32,
        default_mode: SyncMode::Rollback,
        real_time: true,
        high_scores: true,
        settings: settings::ALL,
        presets: settings::PRESETS,
    };

    type Event = Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        if Mode::of(settings) == Mode::Coop { 1..=MAX_SEATS } else { 2..=MAX_SEATS }
    }

    fn new(setup: &Setup) -> Maze {
        Maze::with_version(setup, Maze::INFO.version)
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.age = self.age.wrapping_add(1);
        for (seat, input) in self.seats().zip(inputs) {
            let facing = self.body_of(seat).dir;
            self.players[seat.index()].steering.read(input.buttons, facing);
            let is_away = input.buttons & STAND_IN_BUTTON != 0;
            if is_away != self.absences.is_away(seat) {
                self.absences.set(seat, is_away.then(|| self.lead(seat)));
            }
        }
        self.step_phase(events);
    }

    fn surrender(&mut self, seat: Seat, _events: &mut Vec<Event>) {
        self.resign(seat);
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        Input::held(bots::play(self, seat, level).map_or(0, Dir::button))
    }

    fn stand_in(&self, seat: Seat) -> Input {
        Input::held(bots::stand_in(self, seat).map_or(0, Dir::button) | STAND_IN_BUTTON)
    }

    /// A hunt has no turns, but somebody has the first run.
    fn turn_order(&self) -> Vec<Seat> {
        let seats = self.players.len() as u8;
        let round = self.seats().cycle().skip(first_heroine(self.seed, seats).index());
        round.take(if self.mode == Mode::Coop { 0 } else { seats.into() }).collect()
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.players[seat.index()].role == Role::Resigned
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        let Phase::Over(ending) = self.phase else { return None };
        if self.players.len() == 1 && ending != Ending::LastLevel {
            return Some(Vec::new());
        }
        let score = |seat: &Seat| self.players[seat.index()].score;
        let stayed = self.seats().filter(|seat| self.players[seat.index()].role != Role::Resigned);
        let best = stayed.clone().map(|seat| score(&seat)).max();
        Some(stayed.filter(|seat| Some(score(seat)) == best).collect())
    }

    fn scores(&self) -> Vec<i64> {
        self.players.iter().map(|player| player.score.into()).collect()
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        let mut stats = vec![("level", Stat::Number(self.level.into()))];
        if let Phase::Over(ending) = self.phase {
            stats.push(("ended_by", Stat::Word(ending.word())));
        }
        stats
    }

    fn hashed(&self) -> Vec<u8> {
        let Maze { mode, level, phase, clock, age, players, fruits, blue_ticks, .. } = self;
        let Maze { feast, wave_ticks, next_heroine, seed, .. } = self;
        match (self.version, self.dots.small_rows(), self.ghosts.first_chunk::<4>()) {
            (1, Some(dots), Some(ghosts)) => codec::encode(&(
                (mode, level, phase, clock, age, dots, players, ghosts),
                (fruits, blue_ticks, feast, wave_ticks, next_heroine, seed),
            )),
            _ => codec::encode(self),
        }
    }

    fn relink(&mut self, other: &Maze) {
        self.version = other.version;
    }

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        check::check(self, setup)
    }
}
