//! What a match reports.

use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::state::PowerUp;
use super::{Battle, Order, Refusal, Rolls, TerritoryId};

/// Something that a seat did, or that befell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Whom it is about.
    pub seat: Seat,
    /// The seat's action counter, which tells two like events apart.
    pub counter: u8,
    /// What happened.
    pub what: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    /// Its turn began, and its land gained this many troops.
    TurnBegan(u32),
    /// Its clock ran out.
    TimedOut,
    /// It attacked.
    Attacked {
        /// From here.
        from: TerritoryId,
        /// To here.
        to: TerritoryId,
        /// Who held that.
        defender: Option<Seat>,
        /// The stacks beforehand.
        battle: Battle,
        /// What decided it.
        rolls: Rolls,
    },
    /// It moved troops or used a power-up.
    Did(Order),
    /// It took a territory that held a power-up.
    Found(PowerUp, TerritoryId),
    /// It began a turn on the hill.
    HeldHill,
    /// It is out: beaten by this seat, or by its own surrender.
    Out(Option<Seat>),
    /// Its order did nothing.
    Refused(Refusal),
    /// Under simultaneous turns, its order was no longer possible when its step came.
    Lapsed(Order),
    /// It did not reveal the orders that it had committed to, and so passes.
    Withheld,
    /// It would end the match, which is decided.
    Agreed,
}
