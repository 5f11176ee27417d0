//! Everything that peers send each other. `docs/protocol.md` explains it.

use std::sync::Arc;

use peercade_sim::{Game, Hash, codec};
use serde::{Deserialize, Serialize};

use crate::lobby::{Allegiance, Charter};
use crate::play::{FeedMessage, Goodbye, InputPacket, Progress, Standing};
use crate::{PlayerKey, limits};

/// Raised with every change to this module or to a type in it.
const PROTOCOL: u16 = 2;

/// One packet.
#[derive(Serialize, Deserialize)]
pub(crate) enum Frame {
    /// Stays first, and keeps its layout, so that any two builds can tell which must update.
    Hello(Hello),
    /// The signature that answers a hello's challenge.
    Proof(Vec<u8>),
    Piece(Piece),
    Beat(Beat),
    Inputs(InputPacket, Beat),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub build: Build,
    /// Whether the sender is in the room already, rather than knocking.
    pub inside: bool,
    pub key: PlayerKey,
    pub challenge: [u8; 16],
}

/// What must be equal for two peers to play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    protocol: u16,
    /// The sum of all rules' versions, which grows with each release that changes a game.
    rules: u32,
    games: Hash,
}

impl Build {
    pub fn of(games: &[Game]) -> Build {
        let list: Vec<_> = games.iter().map(|game| (game.info.id, game.info.version)).collect();
        let rules = list.iter().map(|&(_, version)| u32::from(version)).sum();
        Build { protocol: PROTOCOL, rules, games: Hash::of(&codec::encode(&list)) }
    }

    pub fn is_newer_than(self, other: Build) -> bool {
        (self.protocol, self.rules) > (other.protocol, other.rules)
    }
}

/// Part of a [`Message`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Piece {
    /// How many bytes all pieces before it had.
    pub offset: u64,
    pub bytes: Vec<u8>,
    /// How many of the message's bytes are still to come.
    pub missing: u32,
}

/// What peers keep telling each other, with their inputs or alone.
#[derive(Serialize, Deserialize)]
pub(crate) struct Beat {
    pub heartbeat: Heartbeat,
    /// How many bytes of pieces have been received.
    pub received_bytes: u64,
    /// Inputs leave it out if it was sent a moment ago.
    pub progress: Option<Progress>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Heartbeat {
    pub serial: u32,
    /// The last beat received, and the milliseconds since.
    pub echo: Option<(u32, u32)>,
    /// How many runs of the receiver's beats were lost, modulo 256.
    pub gaps: u8,
    /// Asks for a prompt beat in return.
    pub urgent: bool,
}

/// What travels reliably, in pieces.
#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    /// A [`State`], as the next part of the link's deflate stream.
    State(Vec<u8>),
    Say(String),
    Feed(FeedMessage),
    /// With a signed one for the match, from a player who leaves it before its end.
    Goodbye(Option<Goodbye>),
}

/// What a peer keeps the others told of. Each replaces the last of its kind.
#[derive(Serialize, Deserialize)]
pub(crate) enum State {
    Status(Arc<Status>),
    /// From whoever claims the host's controls.
    Charter(Arc<Charter>),
}

/// All that a peer says about itself, sent whole whenever it changes. Every decision is a function
/// of the latest statuses, so no lost, late or skipped message can leave peers stuck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub name: String,
    pub spectate: bool,
    /// The [`Charter::round`] for which the player said Ready.
    pub ready: Option<u32>,
    /// The host that it follows and hears.
    pub follows: Option<Allegiance>,
    pub hears: Vec<PlayerKey>,
    pub standing: Option<Arc<Standing>>,
}

impl Status {
    pub fn is_sound(&self) -> bool {
        crate::text::is_name(&self.name)
            && self.hears.len() <= limits::LINKS
            && self.standing.as_deref().is_none_or(Standing::is_sound)
    }
}

/// Something that no honest peer sends. Its sender is ignored from then on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offence(pub &'static str);

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<(), Offence> {
    condition.then_some(()).ok_or(Offence(otherwise))
}
