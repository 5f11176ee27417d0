//! Which players are gone, although their links have yet to time out. Everyone waits until then,
//! so a link's silence is believed sooner where something else bears it out.

use crate::connections::{Connections, Peer, Silence};
use crate::protocol::{MatchConfig, MatchStatus};
use crate::{Path, PlayerKey};

#[derive(Default)]
pub(super) struct Presence {
    /// See [`MatchStatus::unheard`].
    pub unheard: Vec<PlayerKey>,
    /// See [`MatchStatus::is_closing`].
    pub is_closing: bool,
    /// Those who have said goodbye, or are ignored.
    pub departed: Vec<PlayerKey>,
    /// Those whose program has ended.
    hung_up: Vec<PlayerKey>,
    /// Those whom no player hears.
    vanished: Vec<PlayerKey>,
}

impl Presence {
    /// A game of turns runs on for a second without a player, and so is in no hurry to have a bot
    /// move for one who may only have a bad moment.
    pub fn review(&mut self, connections: &Connections, config: &MatchConfig, is_real_time: bool) {
        let players = connections.peers().filter(|peer| !config.seats_of(peer.key).is_empty());
        let status = |peer| status_in(peer, config);
        let those = |test: &dyn Fn(Peer) -> bool| -> Vec<_> {
            players.clone().filter(|&peer| test(peer)).map(|peer| peer.key).collect()
        };
        let witnesses = players.clone().filter(|peer| peer.silence.is_none()).filter_map(status);
        let is_heard_by_none = |key| {
            let hears =
                |it: &MatchStatus| it.vote.reachable.contains(&key) && !it.unheard.contains(&key);
            witnesses.clone().next().is_some() && !witnesses.clone().any(hears)
        };
        self.unheard = those(&|peer| telling_silence(peer).is_some());
        self.hung_up = those(&|peer| peer.silence == Some(Silence::HungUp));
        self.vanished = those(&|peer| {
            is_real_time
                && telling_silence(peer) == Some(Silence::Long)
                && is_heard_by_none(peer.key)
        });
        self.departed = those(&|peer| status_in(peer, config).is_some_and(|it| it.is_closing));
        self.departed
            .extend(config.players().into_iter().filter(|&it| connections.has_departed(it)));
    }

    /// Whether nobody need wait for this player.
    pub fn is_gone(&self, key: PlayerKey) -> bool {
        [&self.departed, &self.hung_up, &self.vanished].iter().any(|keys| keys.contains(&key))
    }

    /// Whether it is known to be their program that ended, and not this peer's network.
    pub fn has_hung_up(&self, key: PlayerKey) -> bool {
        self.hung_up.contains(&key)
    }
}

/// TCP shows no loss, and stalls for it instead, so silence on a path that may use it tells nothing.
fn telling_silence(peer: Peer) -> Option<Silence> {
    peer.silence.filter(|_| !matches!(peer.quality.path, Path::Socket | Path::Turn))
}

fn status_in<'a>(peer: Peer<'a>, config: &MatchConfig) -> Option<&'a MatchStatus> {
    peer.status.match_status.as_deref().filter(|it| it.match_id == config.id)
}
