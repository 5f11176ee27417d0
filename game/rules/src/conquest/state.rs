//! A match, and the parts of it that change.

use super::{Map, Round, Rules};
use crate::absence::Absences;
use crate::dice::Dice;
use peercade_sim::{MAX_SEATS, Seat};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

use super::TerritoryId;

/// Who and what is on a territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Land {
    /// None if it is neutral.
    pub owner: Option<Seat>,
    /// At least one.
    pub troops: u16,
    /// What its first conqueror finds.
    pub power_up: Option<PowerUp>,
    /// Whether it is under a [`PowerUp::Shield`].
    pub shielded: bool,
}

impl Land {
    pub(super) const fn held(owner: Option<Seat>, troops: u16) -> Land {
        Land { owner, troops, power_up: None, shielded: false }
    }
}

/// An ability that is used once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PowerUp {
    /// Adds [`RECRUITS`](super::RECRUITS) troops to an own territory.
    Recruits,
    /// Halves the troops on a territory that borders own land.
    Catapult,
    /// Keeps an own territory from all harm until the next own turn.
    Shield,
}

impl PowerUp {
    /// Every kind.
    pub const ALL: [PowerUp; 3] = [PowerUp::Recruits, PowerUp::Catapult, PowerUp::Shield];
}

/// What a seat has besides land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// Its capital, in capture the flag, until that falls.
    pub capital: Option<TerritoryId>,
    /// How many turns it began on the hill.
    pub hill_turns: u8,
    pub(super) power_ups: [u8; PowerUp::ALL.len()],
    pub(super) counter: u8,
    /// Whether its last order came from a stand-in.
    pub(super) away: bool,
}

impl Player {
    /// How many of these it has.
    pub fn holds(&self, power_up: PowerUp) -> u8 {
        self.power_ups[power_up as usize]
    }
}

/// The turn in progress. Under simultaneous turns, only its round and its clock mean anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Counted from 1.
    pub round: u16,
    /// Who plays.
    pub seat: Seat,
    /// What is left on the clock.
    pub ticks_left: u16,
    /// How often troops may still be moved.
    pub moves_left: u8,
    /// The orders carried out so far.
    pub orders: u16,
    /// The ticks since the last of them, by which bots pace themselves.
    pub(super) idle_ticks: u16,
}

/// All that a seat owns. More territories rank higher, and then more troops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Holding {
    /// None once the player is out.
    pub territories: u8,
    /// On all of them.
    pub troops: u32,
}

impl Holding {
    pub(super) fn sum<'a>(parts: impl Iterator<Item = &'a Holding>) -> Holding {
        parts.fold(Holding::default(), |sum, part| Holding {
            territories: sum.territories + part.territories,
            troops: sum.troops + part.troops,
        })
    }
}

/// Why a match is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The last rival lost their last territory.
    Conquest,
    /// The last rival lost their capital.
    Capitals,
    /// A player began [`HILL_TURNS`](super::HILL_TURNS) turns on the hill.
    Hill,
    /// The last rival gave up.
    Surrender,
    /// The last round was played.
    RoundLimit,
    /// One side was far ahead, and all agreed to stop.
    Agreement,
}

impl Ending {
    pub(super) fn name(self) -> &'static str {
        match self {
            Ending::Conquest => "conquest",
            Ending::Capitals => "capitals",
            Ending::Hill => "hill",
            Ending::Surrender => "surrender",
            Ending::RoundLimit => "round_limit",
            Ending::Agreement => "agreement",
        }
    }
}

/// A match of Conquest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conquest {
    #[serde(skip)]
    pub(super) map: Arc<Map>,
    #[serde(skip)]
    pub(super) rules: Rules,
    pub(super) dice: Dice,
    pub(super) lands: Vec<Land>,
    pub(super) players: Vec<Player>,
    /// Who plays first in every round. It is drawn by lot.
    pub(super) opener: Seat,
    pub(super) turn: Turn,
    pub(super) history: Arc<Vec<Vec<Holding>>>,
    pub(super) ending: Option<Ending>,
    /// The attacks made, and those of them that won, which show whether bots throw troops away.
    pub(super) attacks: (u32, u32),
    /// Under simultaneous turns, the round in progress.
    pub(super) round: Option<Round>,
    /// By seat, whether it has surrendered.
    pub(super) gave_up: [bool; MAX_SEATS as usize],
    /// By seat, whether it would end a match that is decided.
    pub(super) agrees: [bool; MAX_SEATS as usize],
    pub(super) absences: Absences,
}
