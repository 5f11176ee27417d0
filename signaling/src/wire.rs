//! The frames on a WebSocket: matchbox's own, and the three that Peercade adds.
//!
//! A client that asks with `?resume=SECRET` keeps its id from one connection to the next, and is
//! sent a `Welcome` before anything else, and `Ice` when that part of it changes. Any client may be
//! sent a `Refused` before the close; an unmodified `matchbox_socket` logs it and goes on.

use axum::extract::ws::Utf8Bytes;
use matchbox_protocol::{PeerEvent, PeerId, PeerRequest};
use serde::Serialize;
use serde_json::value::RawValue;
use sha1::{Digest, Sha1};
use uuid::{Builder, Uuid};

use crate::ice::IceServers;

const CODE_CHARS: usize = 64;
const SECRET_DIGITS: std::ops::RangeInclusive<usize> = 32..=64;

/// What a peer sends. A signal's content is passed on as it came, never parsed into values.
pub type Request<'a> = PeerRequest<&'a RawValue>;
/// What a peer is sent.
pub type Event<'a> = PeerEvent<&'a RawValue>;

/// Peercade's additions to [`Event`].
#[derive(Serialize)]
pub enum Notice {
    Welcome {
        peers: usize,
        ice: IceServers,
        #[serde(skip_serializing_if = "Option::is_none")]
        game: Option<Game>,
        /// For a peer on the server's own network: the page as the internet reaches it.
        #[serde(skip_serializing_if = "Option::is_none")]
        public: Option<String>,
    },
    Ice(IceServers),
    Refused {
        reason: String,
        retry: bool,
    },
}

/// The game that a server runs in.
#[derive(Serialize)]
pub struct Game {
    /// Its id in the room.
    pub peer: PeerId,
    /// Whether it has a browser client to serve.
    pub page: bool,
}

/// Why a peer is turned away or sent away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("A room code has 1 to {CODE_CHARS} letters, digits or dashes.")]
    BadCode,
    #[error("The resume secret must be 32 to 64 hex digits.")]
    BadSecret,
    #[error("The server was sent something that is not a matchbox signal.")]
    BadMessage,
    #[error("A message was larger than the server allows.")]
    MessageTooLarge,
    #[error(
        "This link leads to a player's game, which holds no room of that code. Check it, or ask for a new link."
    )]
    OtherRoom,
    #[error("The room is full. Try again when somebody has left.")]
    RoomFull,
    #[error("The server has no space for another room. Try again in a while.")]
    TooManyRooms,
    #[error("The server is full. Try again in a while.")]
    TooManyPeers,
    #[error("The server has too many connections. Try again in a while.")]
    TooManyConnections,
    #[error("The server is at its limit of open files. Try again in a while.")]
    OutOfFiles,
    #[error(
        "Too many players are connected from your network. Try again when one has left, or from mobile data."
    )]
    TooManyFromAddress,
    #[error("Too many attempts to join came from your network. Wait a minute.")]
    TooManyJoins,
    #[error("Too many messages were sent to the server.")]
    TooManyMessages,
    #[error("The connection to the server is too slow.")]
    TooSlow,
    #[error("The connection to the server was silent for too long.")]
    Idle,
    #[error("A newer connection has taken this one's place.")]
    Replaced,
    #[error("The server is shutting down.")]
    ShuttingDown,
}

impl Refusal {
    /// The frame that tells the peer, and whether trying again unasked can help.
    pub fn notice(self) -> Notice {
        let hopeless = [Self::BadCode, Self::BadSecret, Self::OtherRoom, Self::RoomFull];
        Notice::Refused { reason: self.to_string(), retry: !hopeless.contains(&self) }
    }
}

/// An [`Event`] or a [`Notice`] as the text of a frame.
pub fn encode(frame: &impl Serialize) -> Utf8Bytes {
    let mut text = serde_json::to_string(frame).expect("frames hold only strings and numbers");
    // Queues count a frame's length, and a string that has grown may hold twice that.
    text.shrink_to_fit();
    text.into()
}

/// The one spelling of a room's code.
pub fn room_code(typed: &str) -> Result<String, Refusal> {
    let code = typed.trim();
    let allowed = |c: u8| c.is_ascii_alphanumeric() || c == b'-' || c == b'_';
    let valid = (1..=CODE_CHARS).contains(&code.len()) && code.bytes().all(allowed);
    valid.then(|| code.to_ascii_uppercase()).ok_or(Refusal::BadCode)
}

/// A fresh id, or the one that `secret` stands for in this room. Being a hash, it outlives a
/// restart of the server, and those who see the id cannot claim it.
pub fn peer_id(code: &str, secret: Option<&str>) -> Result<PeerId, Refusal> {
    let Some(secret) = secret else { return Ok(PeerId(Uuid::new_v4())) };
    if !SECRET_DIGITS.contains(&secret.len()) || !secret.bytes().all(|c| c.is_ascii_hexdigit()) {
        return Err(Refusal::BadSecret);
    }
    Ok(resumed_id(code, secret))
}

/// The id that `secret` stands for in the room `code`.
pub fn resumed_id(code: &str, secret: &str) -> PeerId {
    let hash = Sha1::digest(format!("{code}/{secret}"));
    PeerId(Builder::from_sha1_bytes(std::array::from_fn(|i| hash[i])).into_uuid())
}
