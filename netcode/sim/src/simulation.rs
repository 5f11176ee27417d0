//! The trait that a game implements.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Command, Input, Preset, Seat, Setting, Settings, Team, codec};

/// The whole state of one match, and the rules that move it on.
///
/// Equal states given equal inputs must stay equal on every platform: no floats, no `usize` in
/// the state, no hash-map order, no clock. It is cloned on every tick, so keep what never changes
/// behind an `Arc` with `#[serde(skip)]`, and see [`Simulation::relink`].
pub trait Simulation: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What the lobby and the netcode need to know.
    const INFO: Info;

    /// Named policies that only the arena offers, to measure the bots against.
    const YARDSTICKS: &'static [(&'static str, Policy<Self>)] = &[];

    /// Something to show or sound. After a rollback, an event equal to one already reported is
    /// not reported again, so leave out what a correction would shift, such as the time.
    type Event: Serialize + DeserializeOwned;

    /// How many may play under these settings.
    fn seats(settings: &Settings) -> RangeInclusive<u8>;

    /// The team of one of so many `seats`, if these settings make teams.
    fn team(_settings: &Settings, _seats: u8, _seat: Seat) -> Option<Team> {
        None
    }

    /// The state at tick 0. The seats and settings have been checked.
    fn new(setup: &Setup) -> Self;

    /// Takes one tick, given one input for each seat. An illegal input does nothing.
    fn step(&mut self, inputs: &[Input], events: &mut Vec<Self::Event>);

    /// The seat gives up. It may be asked at any time, and more than once.
    fn surrender(&mut self, seat: Seat, events: &mut Vec<Self::Event>);

    /// What a bot does on this tick. It never reads the match's RNG or what the seat cannot see.
    ///
    /// A bot that plays over the network sees its commands land late, so it must repeat a command
    /// until the state shows it, and never wait for one exact tick.
    fn bot(&self, seat: Seat, level: Level) -> Input;

    /// What the bot of an absent player does. It should hand the match back as it found it. In a
    /// game of turns it should first let the clock run for a while, so that a reload costs no move.
    fn stand_in(&self, seat: Seat) -> Input {
        self.bot(seat, Level::Medium)
    }

    /// What the seat sends now on account of a `secret`: something that its player has decided and
    /// the others may not know yet. The room keeps it, so that it is sent with nobody looking too.
    /// Like a bot's, the command is asked for on every tick until the state shows it.
    fn disclose(&self, _seat: Seat, _secret: &[u8]) -> Option<Command> {
        None
    }

    /// In a game of turns, the seats in the order in which the match began.
    fn turn_order(&self) -> Vec<Seat> {
        Vec::new()
    }

    /// Whether the game is waiting for this seat to take a turn.
    fn awaits(&self, _seat: Seat) -> bool {
        false
    }

    /// Whether the seat is out for good while others may play on: it cannot act again, or win.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// Once the match is over, who won. It may be nobody.
    fn winners(&self) -> Option<Vec<Seat>>;

    /// Each seat's score.
    fn scores(&self) -> Vec<i64>;

    /// Named figures for results and the arena.
    fn stats(&self) -> Vec<(&'static str, Stat)>;

    /// The bytes that its hash is taken of. See [`Versioned`] for when they are not all of it.
    fn hashed(&self) -> Vec<u8> {
        codec::encode(self)
    }

    /// After decoding, takes the shared parts that serde skips from `other`, a state of the same match.
    fn relink(&mut self, _other: &Self) {}

    /// Names an invariant that this state breaks, given its match's setup. A snapshot from a peer
    /// is used only if it passes, so a state that passes must never panic the rules or the drawing.
    fn check(&self, setup: &Setup) -> Result<(), &'static str>;
}

/// A simulation that still plays earlier versions of its rules, through switches in its state.
///
/// An earlier version must keep its hashes, so for that [`Simulation::hashed`] leaves out all that
/// came later. Copy the version in [`Simulation::relink`], so that no snapshot can change it.
pub trait Versioned: Simulation {
    /// The state at tick 0 under an earlier `version`.
    fn with_version(setup: &Setup, version: u16) -> Self;

    /// How many may play under an earlier `version`.
    fn seats_in_version(settings: &Settings, _version: u16) -> RangeInclusive<u8> {
        Self::seats(settings)
    }
}

/// A pure function that plays a seat.
pub type Policy<S> = fn(&S, Seat) -> Input;

/// The fixed facts of a game.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// Its name in files and on the command line.
    pub id: &'static str,
    /// Its name for players.
    pub name: &'static str,
    /// The version of its rules. Released rules never change: a change is a new version.
    pub version: u16,
    /// The version of its bots. Every peer computes them, so only equal ones can play together:
    /// raise it with any change to what a bot decides. Replays do not depend on it.
    pub bots_version: u16,
    /// How often it steps.
    pub ticks_per_second: u32,
    /// The sync mode that a lobby starts with.
    pub default_mode: SyncMode,
    /// Whether players steer all the time, and do not take turns. Then a countdown comes before play.
    pub real_time: bool,
    /// Whether its scores go on high-score boards.
    pub high_scores: bool,
    /// What a host may choose.
    pub settings: &'static [Setting],
    /// Ready-made choices.
    pub presets: &'static [Preset],
}

/// All that a match starts from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The source of all its randomness.
    pub seed: u64,
    /// How many play.
    pub seats: u8,
    /// What the host chose.
    pub settings: Settings,
}

/// One of [`Simulation::stats`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Stat {
    /// A count.
    Number(i64),
    /// A word.
    Word(&'static str),
}

/// How well a bot plays. Replays store the position in this list; [`Level::ALL`] goes by strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// Sensible, and often careless.
    Easy,
    /// A fair match.
    Medium,
    /// Seldom slips.
    Hard,
    /// For a first match.
    Novice,
    /// As good as it gets.
    Expert,
}

impl Level {
    /// Its position in [`Level::ALL`].
    pub const fn rank(self) -> usize {
        match self {
            Level::Novice => 0,
            Level::Easy => 1,
            Level::Medium => 2,
            Level::Hard => 3,
            Level::Expert => 4,
        }
    }
}

/// How peers hide the delay between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SyncMode {
    /// Show a prediction at once, and correct it.
    Rollback,
    /// Show only what every peer has confirmed.
    Lockstep,
}

/// A word that is none of those expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{typed:?} is not one of {known}")]
pub struct UnknownName {
    typed: String,
    known: String,
}

macro_rules! named {
    ($kind:ident: $($variant:ident = $name:literal),+) => {
        impl $kind {
            /// Every one, in order.
            pub const ALL: &[$kind] = &[$($kind::$variant),+];
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $($kind::$variant => $name),+ })
            }
        }

        impl FromStr for $kind {
            type Err = UnknownName;

            fn from_str(typed: &str) -> Result<$kind, UnknownName> {
                match typed.trim().to_lowercase().as_str() {
                    $($name => Ok($kind::$variant),)+
                    _ => Err(UnknownName { typed: typed.to_owned(), known: [$($name),+].join(", ") }),
                }
            }
        }
    };
}

named!(Level: Novice = "novice", Easy = "easy", Medium = "medium", Hard = "hard", Expert = "expert");
named!(SyncMode: Rollback = "rollback", Lockstep = "lockstep");
