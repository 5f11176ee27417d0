//! What the host announces about a match.

use std::collections::BTreeSet;

use peercade_sim::{Game, MAX_SEATS, Seat, SyncMode, Tick};
use serde::{Deserialize, Serialize};

use crate::limits::INPUT_DELAY_TICKS;
use crate::{Header, LocalId, Player, PlayerId, PlayerKey, text};

/// The same at every peer, and after a reload.
pub(crate) type MatchId = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchConfig {
    pub id: MatchId,
    pub header: Header,
    /// Who each seat belongs to now. The host may give a bot's seat away.
    pub owners: Vec<Player>,
    /// By seat, which of its owner's players has it.
    pub locals: Vec<LocalId>,
    pub mode: SyncMode,
    pub input_delay: Option<u8>,
    pub max_ticks: Option<Tick>,
    /// Whether the host has counted its result.
    pub over: bool,
}

impl MatchConfig {
    pub fn seats_of(&self, who: PlayerKey) -> Seats {
        Seats::of(&self.owners, |key| key == who)
    }

    /// Who has a seat, unless a bot does.
    pub fn player(&self, seat: Seat) -> Option<PlayerId> {
        let key = self.owners.get(seat.index())?.key()?;
        Some(PlayerId { key, local: *self.locals.get(seat.index())? })
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::all(MAX_SEATS).find(|&seat| self.player(seat) == Some(player))
    }

    /// Every peer that began in a seat, or has one now.
    pub fn players(&self) -> BTreeSet<PlayerKey> {
        self.header.players.iter().chain(&self.owners).filter_map(Player::key).collect()
    }

    /// Whether an online room can play it.
    pub fn is_valid(&self, games: &'static [Game]) -> bool {
        let mut seated = BTreeSet::new();
        let valid = |(player, local): (&Player, &LocalId)| match player {
            Player::Person { key, name } => text::is_name(name) && seated.insert((*key, *local)),
            Player::Bot(_) => true,
        };
        self.header.is_valid(games)
            && self.owners.len() == self.header.players.len()
            && self.locals.len() == self.owners.len()
            && self.owners.iter().zip(&self.locals).all(valid)
            && self.input_delay <= Some(INPUT_DELAY_TICKS)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seats(pub u8);

impl Seats {
    /// The seats of those people among `players` that `chosen` picks.
    pub fn of(players: &[Player], chosen: impl Fn(PlayerKey) -> bool) -> Seats {
        let seats = Seat::all(MAX_SEATS).zip(players);
        seats
            .filter(|(_, player)| player.key().is_some_and(&chosen))
            .map(|(seat, _)| seat)
            .collect()
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0.unbounded_shr(seat.0.into()) & 1 == 1
    }

    pub fn overlaps(self, other: Seats) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(MAX_SEATS).filter(move |&seat| self.contains(seat))
    }

    pub fn first(self) -> Option<Seat> {
        self.iter().next()
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |set, seat| set | 1 << seat.0))
    }
}
