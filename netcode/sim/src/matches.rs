//! A match of any game.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::pause::Pauses;
use crate::state::{MAX_STATE_BYTES, State};
use crate::{Command, Game, GameEvent, Hash, Input, Level, MAX_SEATS, Pause, Seat, Setup};
use crate::{SetupError, Simulation, SnapshotError, Stat, Team, Tick, codec};

/// A match at one tick. Clones are independent.
pub struct Match {
    game: &'static Game,
    setup: Arc<Setup>,
    tick: Tick,
    pauses: Pauses,
    state: Box<dyn State>,
}

impl Game {
    /// A match at tick 0.
    pub fn start(&'static self, setup: &Setup) -> Result<Match, SetupError> {
        self.check(setup)?;
        let (state, setup) = (self.new_state(setup), Arc::new(setup.clone()));
        Ok(Match { game: self, setup, tick: Tick(0), pauses: Pauses::default(), state })
    }
}

impl Match {
    /// Its rules.
    pub fn game(&self) -> &'static Game {
        self.game
    }

    /// What it started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The steps taken so far, paused ones included.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The game's own state, if the game is `S`.
    pub fn state<S: Simulation>(&self) -> Option<&S> {
        (self.state.as_ref() as &dyn Any).downcast_ref()
    }

    /// Takes one tick, given inputs by seat; missing ones are empty. A finished match stays as it is.
    pub fn step(&mut self, inputs: &[Input]) -> Vec<GameEvent> {
        if self.is_over() {
            return Vec::new();
        }
        let mut own = [Input::NONE; MAX_SEATS as usize];
        let mut surrenders = Vec::new();
        for (seat, &input) in Seat::all(self.setup.seats).zip(inputs) {
            own[seat.index()] = input;
            match own[seat.index()].command.take_if(|command| command.is_shared()) {
                Some(Command::SURRENDER) => surrenders.push(seat),
                Some(command) => self.pauses.obey(seat, command, self.game.info.ticks_per_second),
                None => {}
            }
        }
        self.tick = self.tick + 1;
        let running = !self.pauses.tick();
        self.state.step(&surrenders, running.then_some(&own[..self.setup.seats.into()]))
    }

    /// The pause in progress.
    pub fn pause(&self) -> Option<Pause> {
        self.pauses.current
    }

    /// How often this seat may still pause.
    pub fn pauses_left(&self, seat: Seat) -> u8 {
        self.pauses.left(seat)
    }

    /// See [`Simulation::bot`].
    pub fn bot(&self, seat: Seat, level: Level) -> Input {
        if self.can_act(seat) { self.state.bot(seat, level) } else { Input::NONE }
    }

    /// See [`Simulation::stand_in`].
    pub fn stand_in(&self, seat: Seat) -> Input {
        if self.can_act(seat) { self.state.stand_in(seat) } else { Input::NONE }
    }

    /// What one of [`Game::yardsticks`] does; `None` if there is none by that name.
    pub fn yardstick(&self, seat: Seat, name: &str) -> Option<Input> {
        if self.can_act(seat) { self.state.yardstick(seat, name) } else { Some(Input::NONE) }
    }

    /// See [`Simulation::disclose`].
    pub fn disclose(&self, seat: Seat, secret: &[u8]) -> Option<Command> {
        self.can_act(seat).then(|| self.state.disclose(seat, secret))?
    }

    /// See [`Simulation::team`].
    pub fn team(&self, seat: Seat) -> Option<Team> {
        self.game.team(&self.setup.settings, self.setup.seats, seat)
    }

    /// See [`Simulation::turn_order`].
    pub fn turn_order(&self) -> Vec<Seat> {
        self.state.turn_order()
    }

    /// See [`Simulation::awaits`].
    pub fn awaits(&self, seat: Seat) -> bool {
        self.can_act(seat) && self.state.awaits(seat)
    }

    /// See [`Simulation::is_out`].
    pub fn is_out(&self, seat: Seat) -> bool {
        seat.0 < self.setup.seats && self.state.is_out(seat)
    }

    fn can_act(&self, seat: Seat) -> bool {
        seat.0 < self.setup.seats && self.pause().is_none() && !self.is_over()
    }

    /// Whether the rules have ended it.
    pub fn is_over(&self) -> bool {
        self.winners().is_some()
    }

    /// See [`Simulation::winners`].
    pub fn winners(&self) -> Option<Vec<Seat>> {
        self.state.winners()
    }

    /// See [`Simulation::scores`].
    pub fn scores(&self) -> Vec<i64> {
        self.state.scores()
    }

    /// See [`Simulation::stats`].
    pub fn stats(&self) -> Vec<(&'static str, Stat)> {
        self.state.stats()
    }

    /// All that changes in a match, encoded.
    pub fn snapshot(&self) -> Vec<u8> {
        codec::encode(&(self.tick, self.pauses, self.state.encode()))
    }

    /// Its fingerprint.
    pub fn hash(&self) -> Hash {
        Hash::of(&codec::encode(&(self.tick, self.pauses, self.state.hashed())))
    }

    /// The same match as it stood in `snapshot`, which may come from anyone.
    pub fn restore(&self, snapshot: &[u8]) -> Result<Match, SnapshotError> {
        let (tick, pauses, state): (Tick, Pauses, Vec<u8>) =
            codec::decode::<_, MAX_STATE_BYTES>(snapshot)?;
        if !pauses.is_sound(self.setup.seats, self.game.info.ticks_per_second) {
            return Err(SnapshotError::Invalid("an impossible pause"));
        }
        let state = self.state.decode(&state, &self.setup)?;
        Ok(Match { game: self.game, setup: self.setup.clone(), tick, pauses, state })
    }

    /// The state as named fields, for a desync report.
    pub fn fields(&self) -> serde_json::Value {
        serde_json::json!({ "tick": self.tick, "pauses": self.pauses, "state": self.state.fields() })
    }
}

impl Clone for Match {
    fn clone(&self) -> Match {
        Match { setup: self.setup.clone(), state: self.state.duplicate(), ..*self }
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at tick {}", self.game, self.tick)
    }
}
