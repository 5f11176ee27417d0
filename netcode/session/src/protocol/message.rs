//! What travels reliably, in fragments.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::catch_up::CatchUp;
use super::forwarding::Envelope;
use super::lobby::{HostClaim, LobbyState, LocalPlayer};
use super::match_config::MatchId;
use super::match_status::{Goodbye, MatchStatus};
use crate::{Audience, LocalId, PlayerKey, Reaction, ServerRole, Ticket, Wins, limits};

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    /// A [`State`], as the next part of the link's deflate stream.
    State(Vec<u8>),
    Say(Audience, String),
    CatchUp(MatchId, CatchUp),
    /// With a signed one for the match, from a player who leaves it before its end.
    Goodbye(Option<Goodbye>),
    /// Forwarded packets of the reliable channel.
    Forward(Vec<Envelope>),
    /// From the sender's introducer to the receiver's, while they have only a tunnel.
    Introduction(String),
    /// A step towards a link, between two who have no introducer in common.
    Signal(String),
    React(LocalId, Reaction),
}

/// What a peer keeps the others told of. Each replaces those of its kind with a lower serial.
#[derive(Serialize, Deserialize)]
pub(crate) enum State {
    Status(u32, Arc<PeerStatus>),
    /// From whoever claims to be the host.
    Lobby(u32, Arc<LobbyState>),
}

/// All that a peer says about itself, sent whole whenever it changes. Every decision is a function
/// of the latest statuses, so no lost, late or skipped message can leave peers stuck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PeerStatus {
    /// Who plays at its screen, the owner first.
    pub players: Vec<LocalPlayer>,
    pub spectate: bool,
    /// The [`LobbyState::round`] for which the player said Ready.
    pub ready: Option<u32>,
    /// The host that it follows and reaches.
    pub follows: Option<HostClaim>,
    pub reachable: Vec<PlayerKey>,
    /// Those that it has a link to and so can forward to, each with a rough ping.
    pub linked: BTreeMap<PlayerKey, u32>,
    pub match_status: Option<Arc<MatchStatus>>,
    /// Whether relays introduce it.
    pub on_relays: bool,
    pub server: ServerRole,
    /// The hash of the ticket that it has issued.
    pub issued: Option<Ticket>,
    /// The ticket that it shows, until it is let in.
    pub shown: Option<Ticket>,
    /// Those of the wins that it remembers of a kept room which the lobby lacks.
    pub recalled: Wins,
}

impl PeerStatus {
    pub fn is_valid(&self) -> bool {
        LocalPlayer::are_valid(self.players.iter())
            && self.recalled.len() <= limits::KNOWN_WINNERS
            && self.reachable.len() <= limits::LINKS
            && self.linked.len() <= limits::LINKS
            && !matches!(&self.server, ServerRole::Running(at) if at.len() > limits::SERVER_ADDRESSES)
            && self.match_status.as_deref().is_none_or(MatchStatus::is_valid)
    }
}
