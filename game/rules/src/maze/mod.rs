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
mod play;
mod player;
mod rounds;
mod settings;
mod steering;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use peercade_sim::{Info, Input, Level, Seat, Settings, Setup, Simulation, Stat, SyncMode};
use serde::{Deserialize, Serialize};

pub use self::board::{Board, Cell};
pub use self::event::Event;
pub use self::fruit::Fruit;
pub use self::ghost::{EYES_SPEED, Ghost, Haunt};
pub use self::grid::{Body, COLUMNS, Dir, ROWS, TILE, Tile, TileSet};
use self::pace::Pace;
pub use self::pace::{CATCH_POINTS, FRUIT_POINTS, HARDEST_LEVEL, LAST_LEVEL, LIVES};
pub use self::pace::{SECOND, fruit_of_level};
pub use self::parse::MazeError;
pub use self::player::{FALL_TICKS, Player, Role};
pub use self::rounds::{Ending, Phase};
pub use self::settings::Mode;
pub use self::steering::Steering;
use crate::dice::Dice;

/// A match of Maze.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maze {
    /// How the seats play together.
    pub mode: Mode,
    /// The level, from 1.
    pub level: u8,
    /// Whether play runs, or what it has stopped for.
    pub phase: Phase,
    /// The ticks of play left: in co-op for this level, in a hunt for the match.
    pub clock: u16,
    /// The steps taken so far.
    pub age: u32,
    /// The dots still to eat, small and large.
    pub dots: TileSet,
    /// The seats.
    pub players: Vec<Player>,
    /// The ghosts, in the order of their tempers: chaser, ambusher, flanker, shy.
    pub ghosts: [Ghost; 4],
    /// The level's two fruits, while they are in the maze.
    pub fruits: [Option<Fruit>; 2],
    /// The ticks until the ghosts stop being blue.
    pub blue_ticks: u16,
    /// The ghosts eaten since the last large dot.
    feast: u8,
    /// How far the ghosts are into one round of scattering and chasing.
    wave_ticks: u16,
    /// In a hunt, who has the heroine in the next round.
    next_heroine: Seat,
    seed: u64,
}

impl Maze {
    /// The maze of this level.
    pub fn board(&self) -> &'static Board {
        Board::of_level(self.level)
    }

    /// Whether the blue ghosts are about to turn back.
    pub fn is_flashing(&self) -> bool {
        (1..=(self.pace().blue_ticks / 2).min(2 * SECOND)).contains(&self.blue_ticks)
    }

    /// What a seat steers: its heroine, or in a hunt its ghost.
    pub fn body_of(&self, seat: Seat) -> Body {
        let player = &self.players[seat.index()];
        if player.role == Role::Haunting { self.ghosts[seat.index()].body } else { player.body }
    }

    fn pace(&self) -> Pace {
        Pace::of_level(self.level)
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.players.len() as u8)
    }

    fn is_steered(&self, ghost: usize) -> bool {
        self.players.get(ghost).is_some_and(|player| player.role == Role::Haunting)
    }

    fn heroines(&self) -> impl Iterator<Item = Body> {
        self.players.iter().filter(|player| player.is_running()).map(|player| player.body)
    }
}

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
