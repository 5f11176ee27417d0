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

use peercade_sim::{Info, Input, Level, Seat, Settings, Setup, Simulation, Stat, SyncMode};

pub use self::board::{Board, Cell};
pub use self::event::Event;
pub use self::fruit::Fruit;
pub use self::ghost::{EYES_SPEED, Ghost, GhostState};
pub use self::grid::{Body, COLUMNS, Dir, ROWS, TILE, Tile, TileSet};
pub use self::pace::{CATCH_POINTS, FRUIT_POINTS, HARDEST_LEVEL, LAST_LEVEL, LIVES};
pub use self::pace::{SECOND, fruit_of_level};
pub use self::parse::MazeError;
pub use self::phase::{Ending, Phase};
pub use self::player::{FALL_TICKS, Player, Role};
pub use self::settings::Mode;
pub use self::state::Maze;
pub use self::steering::Steering;
use crate::dice::Dice;

impl Simulation for Maze {
    const INFO: Info = Info {
        id: "maze",
        name: "Maze",
        version: 1,
        bots_version: 1,
        ticks_per_second: SECOND as u32,
        default_mode: SyncMode::Rollback,
        real_time: true,
        high_scores: true,
        settings: settings::ALL,
        presets: settings::PRESETS,
    };

    type Event = Event;

    fn seats(settings: &Settings) -> RangeInclusive<u8> {
        if Mode::of(settings) == Mode::Coop { 1..=4 } else { 2..=4 }
    }

    fn new(setup: &Setup) -> Maze {
        let level = setup.settings.get(&settings::FIRST_LEVEL) as u8;
        let board = Board::of_level(level);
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
            ghosts: [1, 2, 3, 4].map(|stream| Ghost::new(board, Dice::new(setup.seed, stream))),
            fruits: [None, None],
            blue_ticks: 0,
            feast: 0,
            wave_ticks: 0,
            next_heroine: Seat(Dice::new(setup.seed, 0).below(setup.seats.into()) as u8),
            seed: setup.seed,
        };
        maze.begin_level(level);
        maze
    }

    fn step(&mut self, inputs: &[Input], events: &mut Vec<Event>) {
        self.age = self.age.wrapping_add(1);
        for (seat, input) in self.seats().zip(inputs) {
            let facing = self.body_of(seat).dir;
            self.players[seat.index()].steering.read(input.buttons, facing);
        }
        self.step_phase(events);
    }

    fn surrender(&mut self, seat: Seat, _events: &mut Vec<Event>) {
        self.resign(seat);
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        Input::held(bots::choose(self, seat, level).map_or(0, Dir::button))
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

    fn check(&self, setup: &Setup) -> Result<(), &'static str> {
        check::check(self, setup)
    }
}
