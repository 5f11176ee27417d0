//! A [`Simulation`] with its type hidden, so that one room can play any game.

use std::any::TypeId;
use std::fmt;
use std::ops::RangeInclusive;

use crate::state::State;
use crate::{Info, Seat, SettingError, Settings, Setup, Simulation, Team, Versioned};

/// One version of one game's rules: an entry in a list of games.
pub struct Game {
    /// Its fixed facts.
    pub info: Info,
    seats: fn(&Settings, u16) -> RangeInclusive<u8>,
    team: fn(&Settings, u8, Seat) -> Option<Team>,
    new: fn(&Setup, u16) -> Box<dyn State>,
    state_type: TypeId,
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
            seats: |settings, _| S::seats(settings),
            team: S::team,
            new: |setup, _| Box::new(S::new(setup)),
            state_type: TypeId::of::<S>(),
            yardsticks: || S::YARDSTICKS.iter().map(|(name, _)| *name).collect(),
        }
    }

    /// The entry for the earlier version of `S` that `info` names.
    pub const fn earlier<S: Versioned>(info: Info) -> Game {
        let new = |setup: &Setup, version| Box::new(S::with_version(setup, version)) as _;
        Game { info, new, seats: S::seats_in_version, ..Game::of::<S>() }
    }

    /// Whether its matches hold an `S`.
    pub fn is<S: Simulation>(&self) -> bool {
        self.state_type == TypeId::of::<S>()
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
        (self.seats)(settings, self.info.version)
    }

    /// See [`Simulation::team`].
    pub fn team(&self, settings: &Settings, seats: u8, seat: Seat) -> Option<Team> {
        (self.team)(settings, seats, seat)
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

    pub(crate) fn new_state(&self, setup: &Setup) -> Box<dyn State> {
        (self.new)(setup, self.info.version)
    }
}

/// The same version of the same game.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.info.id, self.info.version) == (other.info.id, other.info.version)
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} v{}", self.info.id, self.info.version)
    }
}
