//! Values for testing the parts of a match alone. Player `n` has seat `n`.

use std::collections::VecDeque;
use std::sync::Arc;

use peercade_sim::{Input, Tick};

use super::confirmed::ConfirmedState;
use super::participants::{Participants, PeerSummary};
use crate::protocol::{
    Epoch, EpochAck, EpochHistory, EpochStatus, MatchStatus, Member, RosterVote, Row, Seats,
};
use crate::test_game::{self, GAMES};
use crate::{Identity, PlayerKey};

pub fn key(seat: u8) -> PlayerKey {
    Identity::from_secret([seat; 32]).key()
}

pub fn keys(seats: &[u8]) -> Vec<PlayerKey> {
    seats.iter().copied().map(key).collect()
}

/// A match of two after this many ticks.
pub fn confirmed(ticks: u32) -> ConfirmedState {
    let header = test_game::header("Ann");
    let start = GAMES[0].start(&header.setup).unwrap();
    let mut confirmed = ConfirmedState::new(header, start, Tick(u32::MAX), EpochHistory::new(1));
    for tick in 0..ticks {
        let inputs = [Input::held(tick as u8), Input::NONE];
        confirmed.append(Row { present: Seats(0b11), inputs: &inputs }, &mut VecDeque::new());
    }
    confirmed
}

pub fn epoch(seats: &[u8]) -> Epoch {
    let member = |&seat: &u8| Member { key: key(seat), seats: Seats(1 << seat), nonce: 0 };
    Epoch { id: 7, roster: seats.iter().map(member).collect() }
}

/// An eligible, idle player at tick 0, but for `change`.
pub fn summary(seat: u8, change: impl FnOnce(&mut MatchStatus)) -> PeerSummary {
    let mut status = MatchStatus {
        match_id: 1,
        history: EpochHistory::new(1),
        log_start: Tick(0),
        vote: RosterVote { eligible: true, ..RosterVote::default() },
        epoch: EpochStatus::Idle,
        end: None,
        signatures: Default::default(),
        goodbyes: Default::default(),
        keeps_pause: false,
        unheard: Vec::new(),
        is_closing: false,
    };
    change(&mut status);
    let (seats, status) = (Seats(1 << seat), Arc::new(status));
    PeerSummary { key: key(seat), seats, status, progress: None, signers: 0 }
}

pub fn acking(seat: u8, ack: EpochAck) -> PeerSummary {
    summary(seat, |status| status.epoch = EpochStatus::Acked(Arc::new(ack)))
}

pub fn participants(
    me: PeerSummary,
    others: impl IntoIterator<Item = PeerSummary>,
) -> Participants {
    let others = Vec::from_iter(others);
    let players = others.iter().chain([&me]).map(|peer| peer.key).collect();
    Participants { me, others, players, departed: Vec::new() }
}
