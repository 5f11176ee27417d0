//! The rules of Maze, mostly played out on the first maze.

mod bots;
mod fairness;
mod files;
mod ghosts;
mod properties;
mod scoring;
mod steering;
mod together;

use super::*;

const UP: u8 = Dir::Up.button();
const LEFT: u8 = Dir::Left.button();
const DOWN: u8 = Dir::Down.button();
const RIGHT: u8 = Dir::Right.button();
const COOP: i32 = 0;
const HUNT: i32 = 1;
const FIRST: Seat = Seat(0);

fn setup(mode: i32, seats: u8, level: u8, seed: u64) -> Setup {
    let mut settings = Settings::default();
    settings.set(&settings::MODE, mode).unwrap();
    settings.set(&settings::FIRST_LEVEL, level.into()).unwrap();
    Setup { seed, seats, settings }
}

/// A match on the tick that play begins.
fn playing(mode: i32, seats: u8) -> Maze {
    let mut maze = Maze::new(&setup(mode, seats, 1, 7));
    maze.wait(rounds::READY_TICKS);
    assert_eq!(maze.phase, Phase::Playing);
    maze
}

/// A co-op match without ghosts. A test adds those that it needs.
fn quiet(seats: u8) -> Maze {
    let mut maze = playing(COOP, seats);
    maze.banish_ghosts();
    maze
}

const fn tile(x: u8, y: u8) -> Tile {
    Tile { x, y }
}

impl Maze {
    /// Steps with the first seat holding `buttons`.
    fn hold(&mut self, buttons: u8, ticks: u16) -> Vec<Event> {
        let mut events = Vec::new();
        let mut inputs = vec![Input::NONE; self.players.len()];
        inputs[0] = Input::held(buttons);
        (0..ticks).for_each(|_| self.step(&inputs, &mut events));
        events
    }

    fn wait(&mut self, ticks: u16) -> Vec<Event> {
        self.hold(0, ticks)
    }

    /// The ticks until `done` holds, which must be within ten minutes.
    fn wait_until(&mut self, done: impl Fn(&Maze) -> bool) -> u16 {
        let ticks = (1..=600 * SECOND).find(|_| {
            self.wait(1);
            done(self)
        });
        ticks.expect("it happens within ten minutes")
    }

    fn banish_ghosts(&mut self) {
        self.ghosts.iter_mut().for_each(|ghost| ghost.state = GhostState::Away);
    }

    fn her(&self) -> Body {
        self.players[0].body
    }

    fn place(&mut self, tile: Tile, dir: Dir) {
        self.players[0].body = Body::at(tile, dir);
    }

    fn loose(&mut self, ghost: usize, body: Body) {
        self.ghosts[ghost].body = body;
        self.ghosts[ghost].state = GhostState::Roaming;
    }

    /// Has a ghost touch the seat's heroine.
    fn touch(&mut self, ghost: usize, seat: Seat) -> Vec<Event> {
        self.loose(ghost, self.players[seat.index()].body);
        self.wait(1)
    }

    /// Has the first heroine eat the dot on `tile`.
    fn eat(&mut self, tile: Tile) -> Vec<Event> {
        self.place(tile, Dir::Up);
        self.wait(1)
    }

    fn eat_large_dot(&mut self) -> Vec<Event> {
        let large = |&tile: &Tile| self.board().large_dots.contains(tile);
        self.eat(self.dots_left().into_iter().find(large).unwrap())
    }

    fn dots_left(&self) -> Vec<Tile> {
        self.dots.iter().collect()
    }

    /// Has the first heroine eat every dot, and waits for what comes next.
    fn clear_level(&mut self) -> Vec<Event> {
        self.banish_ghosts();
        let events = self.dots_left().into_iter().flat_map(|tile| self.eat(tile)).collect();
        self.wait_until(|maze| !matches!(maze.phase, Phase::Cleared(_)));
        events
    }
}
