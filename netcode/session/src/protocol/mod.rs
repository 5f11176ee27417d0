//! Every message that peers send each other. `docs/protocol.md` explains them.
//!
//! The rest of the crate builds on this module, which imports none of it but plain values.

mod catch_up;
mod epoch;
mod forwarding;
mod hello;
mod inputs;
mod lobby;
mod match_config;
mod match_status;
mod message;
mod packet;
mod segment;
mod violation;

pub(crate) use self::catch_up::{CatchUp, Fetch, Snapshot, Update};
pub(crate) use self::epoch::{
    Digest, Epoch, EpochAck, EpochHistory, EpochId, Member, Progress, SyncPoint,
};
pub(crate) use self::forwarding::{Envelope, TunnelFrame, TunnelPacket};
pub(crate) use self::hello::{Build, Hello};
pub(crate) use self::inputs::{InputPacket, InputRuns};
pub(crate) use self::lobby::{HostClaim, LobbyState, LocalPlayer, Person, PlayerState};
pub(crate) use self::match_config::{MatchConfig, MatchId, Seats};
pub(crate) use self::match_status::{EpochStatus, Goodbye, MatchStatus, RosterVote, Signatures};
pub(crate) use self::message::{Message, PeerStatus, State};
pub(crate) use self::packet::{Fragment, Heartbeat, Packet, Ping};
pub(crate) use self::segment::{Row, Segment};
pub(crate) use self::violation::{ProtocolViolation, require};
