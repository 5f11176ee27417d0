//! Why the lobby does not do what a player asks.

use peercade_sim::SettingError;

use crate::Blocker;
use crate::limits::{CUP_ROUNDS, LOCAL_PLAYERS, PLAYERS};

/// The text is meant for the player.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("only the host can do that")]
    NotHost,
    #[error("there is no game {0:?}")]
    UnknownGame(String),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Blocked(#[from] Blocker),
    #[error("{0} must be from {1} to {2}")]
    Range(&'static str, u8, u8),
    #[error("every seat is taken")]
    NoSeat,
    #[error("no more than {LOCAL_PLAYERS} can play at one screen")]
    ScreenFull,
    #[error("no more than {PLAYERS} can play in one room")]
    RoomFull,
    #[error("that person is not in the room")]
    Nobody,
    #[error("only a bot's seat in a running match can be given away, and only to a spectator")]
    SeatNotFree,
    #[error("the cup decides that; end it first")]
    InCup,
    #[error("a cup has from 1 to {CUP_ROUNDS} rounds, of games that this version of Peercade has")]
    UnplayableCup,
}

impl From<Refusal> for String {
    fn from(refusal: Refusal) -> String {
        refusal.to_string()
    }
}

pub(super) fn within(what: &'static str, value: u8, min: u8, max: u8) -> Result<u8, Refusal> {
    (min..=max).contains(&value).then_some(value).ok_or(Refusal::Range(what, min, max))
}
