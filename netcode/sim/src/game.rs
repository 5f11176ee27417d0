//! A [`Simulation`] with its type hidden, so that one room can play any game.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;

use crate::matches::MAX_STATE_BYTES;
use crate::{Info, Input, Level, Match, Seat, SettingError, Settings, Setup, Simulation};
use crate::{SnapshotError, Stat, codec};

/// One version of one game's rules: an entry in a list of games.
pub struct Game {
    /// Its fixed facts.
    pub info: Info,
    seats: fn(&Settings) -> RangeInclusive<u8>,
    new: fn(&Setup) -> Box<dyn State>,
    yardsticks: fn() -> Vec<&'static str>,
}

/// Why a match cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    /// A setting is unknown or out of range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// Too few or too many play.
    #[error("{game} takes {} players, not {seats}", span(allowed))]
    Seats {
        /// The game's name.
        game: &'static str,
        /// How many were seated.
        seats: u8,
        /// How many it takes.
        allowed: RangeInclusive<u8>,
    },
}

fn span(range: &RangeInclusive<u8>) -> String {
    match (range.start(), range.end()) {
        (min, max) if min == max => min.to_string(),
        (min, max) => format!("{min} to {max}"),
    }
}

impl Game {
    /// The entry for `S`.
    pub const fn of<S: Simulation>() -> Game {
        Game {
            info: S::INFO,
            seats: S::seats,
            new: |setup| Box::new(S::new(setup)),
            yardsticks: || S::YARDSTICKS.iter().map(|(name, _)| *name).collect(),
        }
    }

    /// The newest rules of the game called `id`, whatever the letter case.
    pub fn newest(games: &'static [Game], id: &str) -> Option<&'static Game> {
        let named = games.iter().filter(|game| game.info.id.eq_ignore_ascii_case(id.trim()));
        named.max_by_key(|game| game.info.version)
    }

    /// Exactly these rules.
    pub fn find(games: &'static [Game], id: &str, version: u16) -> Option<&'static Game> {
        games.iter().find(|game| game.info.id == id && game.info.version == version)
    }

    /// How many may play under these settings.
    pub fn seats(&self, settings: &Settings) -> RangeInclusive<u8> {
        (self.seats)(settings)
    }

    /// The names of the policies that only the arena offers.
    pub fn yardsticks(&self) -> Vec<&'static str> {
        (self.yardsticks)()
    }

    /// Checks a setup that came from a person, a peer or a file.
    pub fn check(&self, setup: &Setup) -> Result<(), SetupError> {
        setup.settings.check(self.info.settings)?;
        let allowed = self.seats(&setup.settings);
        if !allowed.contains(&setup.seats) {
            return Err(SetupError::Seats { game: self.info.name, seats: setup.seats, allowed });
        }
        Ok(())
    }

    /// A match at tick 0.
    pub fn start(&'static self, setup: &Setup) -> Result<Match, SetupError> {
        self.check(setup)?;
        Ok(Match::new(self, setup, (self.new)(setup)))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} v{}", self.info.id, self.info.version)
    }
}

/// A [`Simulation::Event`] with its type hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameEvent(Vec<u8>);

impl GameEvent {
    /// The event, given the game that reported it.
    pub fn read<S: Simulation>(&self) -> Option<S::Event> {
        codec::decode::<_, MAX_STATE_BYTES>(&self.0).ok()
    }
}

/// The object-safe face of [`Simulation`].
pub(crate) trait State: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn State>;
    fn step(&mut self, surrenders: &[Seat], inputs: Option<&[Input]>) -> Vec<GameEvent>;
    fn bot(&self, seat: Seat, level: Level) -> Input;
    fn stand_in(&self, seat: Seat) -> Input;
    fn yardstick(&self, seat: Seat, name: &str) -> Option<Input>;
    fn awaits(&self, seat: Seat) -> bool;
    fn is_out(&self, seat: Seat) -> bool;
    fn winners(&self) -> Option<Vec<Seat>>;
    fn scores(&self) -> Vec<i64>;
    fn stats(&self) -> Vec<(&'static str, Stat)>;
    fn encode(&self) -> Vec<u8>;
    fn decode(&self, bytes: &[u8], setup: &Setup) -> Result<Box<dyn State>, SnapshotError>;
    fn fields(&self) -> serde_json::Value;
}

impl<S: Simulation> State for S {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn step(&mut self, surrenders: &[Seat], inputs: Option<&[Input]>) -> Vec<GameEvent> {
        let mut events = Vec::new();
        for &seat in surrenders {
            if Simulation::winners(self).is_none() {
                self.surrender(seat, &mut events);
            }
        }
        if let Some(inputs) = inputs
            && Simulation::winners(self).is_none()
        {
            Simulation::step(self, inputs, &mut events);
        }
        events.iter().map(|event| GameEvent(codec::encode(event))).collect()
    }

    fn bot(&self, seat: Seat, level: Level) -> Input {
        Simulation::bot(self, seat, level)
    }

    fn stand_in(&self, seat: Seat) -> Input {
        Simulation::stand_in(self, seat)
    }

    fn yardstick(&self, seat: Seat, name: &str) -> Option<Input> {
        S::YARDSTICKS.iter().find(|(known, _)| *known == name).map(|(_, policy)| policy(self, seat))
    }

    fn awaits(&self, seat: Seat) -> bool {
        Simulation::awaits(self, seat)
    }

    fn is_out(&self, seat: Seat) -> bool {
        Simulation::is_out(self, seat)
    }

    fn winners(&self) -> Option<Vec<Seat>> {
        Simulation::winners(self)
    }

    fn scores(&self) -> Vec<i64> {
        Simulation::scores(self)
    }

    fn stats(&self) -> Vec<(&'static str, Stat)> {
        Simulation::stats(self)
    }

    fn encode(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn decode(&self, bytes: &[u8], setup: &Setup) -> Result<Box<dyn State>, SnapshotError> {
        let mut state = codec::decode::<S, MAX_STATE_BYTES>(bytes)?;
        state.relink(self);
        state.check(setup).map_err(SnapshotError::Invalid)?;
        Ok(Box::new(state))
    }

    fn fields(&self) -> serde_json::Value {
        // Through text, because `to_value` refuses the 128-bit numbers in an RNG.
        serde_json::to_string(self)
            .and_then(|text| serde_json::from_str(&text))
            .unwrap_or_else(|error| error.to_string().into())
    }
}
