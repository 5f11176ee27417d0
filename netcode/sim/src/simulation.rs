//! The trait that a game implements.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Input, Preset, Seat, Setting, Settings};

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

    /// What the bot of an absent player does. In a turn-based game it should first let the clock
    /// run for a while, so that a reload costs nobody a move.
    fn stand_in(&self, seat: Seat) -> Input {
        self.bot(seat, Level::Medium)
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

    /// After decoding, takes the shared parts that serde skips from `other`, a state of the same match.
    fn relink(&mut self, _other: &Self) {}

    /// Names an invariant that this state breaks, given its match's setup. A snapshot from a peer
    /// is used only if it passes, so a state that passes must never panic the rules or the drawing.
    fn check(&self, setup: &Setup) -> Result<(), &'static str>;
}

/// A simulation that still plays earlier versions of its rules, through switches in its state.
///
/// An earlier version must keep its hashes, and so its encoded state. Mark the version and every
/// field that came later `#[serde(skip)]` or leave them out for that version, and copy the version
/// in [`Simulation::relink`].
pub trait Versioned: Simulation {
    /// The state at tick 0 under an earlier `version`.
    fn with_version(setup: &Setup, version: u16) -> Self;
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

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    /// Sensible, and beatable by a newcomer.
    Easy,
    /// A fair match.
    Medium,
    /// As good as it gets.
    Hard,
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

named!(Level: Easy = "easy", Medium = "medium", Hard = "hard");
named!(SyncMode: Rollback = "rollback", Lockstep = "lockstep");
