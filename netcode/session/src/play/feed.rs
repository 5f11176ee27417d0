//! Handing the confirmed match to whoever lacks it: a spectator, a returning player, a member of
//! a new epoch. The follower asks, and asks again when answered, so a slow one costs nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use peercade_sim::{Hash, Tick};
use serde::{Deserialize, Serialize};

use super::ledger::{Ledger, Snapshot};
use super::log::Segment;
use super::standing::{Lineage, Mark, Progress};
use crate::PlayerKey;
use crate::limits::{ASK_AGAIN, BULK_EVERY, FEED_TICKS, FOLLOW_EVERY, PAST_TICKS};
use crate::mesh::Mesh;
use crate::wire::Message;

#[derive(Serialize, Deserialize)]
pub(crate) struct FeedMessage {
    pub(super) plan: u64,
    pub(super) body: Feed,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Feed {
    /// Asks for what comes next. It is answered as soon as there is something.
    Fetch(Fetch),
    Update(Update),
    /// Asks for the log before this tick.
    Recall(Tick),
    /// Part of the log, with the hash at each whole second.
    Past(Segment, Vec<Hash>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fetch {
    pub serial: u32,
    pub from: Progress,
    /// Asks for a snapshot in any case: of this tick, if it is recent.
    pub restore: Option<Tick>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Update {
    pub serial: u32,
    pub snapshot: Option<Snapshot>,
    pub rows: Segment,
    /// Where the rows lead.
    pub mark: Mark,
    pub lineage: Lineage,
}

impl Feed {
    pub fn send(self, mesh: &mut Mesh, to: PlayerKey, plan: u64) {
        mesh.send(to, &Message::Feed(FeedMessage { plan, body: self }));
    }
}

/// The requests that this peer has yet to answer: at most one of each kind from each member.
#[derive(Default)]
pub(super) struct Desk(BTreeMap<PlayerKey, Client>);

#[derive(Default)]
pub(super) struct Client {
    pub fetch: Option<Fetch>,
    pub recall: Option<Tick>,
    bulk_at: Duration,
}

impl Desk {
    pub fn client(&mut self, key: PlayerKey) -> &mut Client {
        self.0.entry(key).or_default()
    }

    pub fn serve(&mut self, now: Duration, mesh: &mut Mesh, plan: u64, ledger: &Ledger) {
        for (&key, client) in &mut self.0 {
            if mesh.peer(key).is_some_and(|peer| peer.clear)
                && let Some(answer) = client.answer(now, ledger)
            {
                answer.send(mesh, key, plan);
            }
        }
    }
}

impl Client {
    fn answer(&mut self, now: Duration, ledger: &Ledger) -> Option<Feed> {
        self.update(now, ledger).map(Feed::Update).or_else(|| {
            let end = self.recall.take_if(|_| now >= self.bulk_at)?;
            self.bulk_at = now + BULK_EVERY;
            let (segment, hashes) = ledger.past(Tick(end.0.saturating_sub(PAST_TICKS)), end)?;
            Some(Feed::Past(segment, hashes))
        })
    }

    fn update(&mut self, now: Duration, ledger: &Ledger) -> Option<Update> {
        let Fetch { serial, from: Progress { home, mark: from }, restore } = self.fetch?;
        let (tick, at_home) = (ledger.tick(), home == ledger.lineage.home());
        let prefix = ledger.log.chain_at(from.tick) == Some(from.chain);
        let (snapshot, start) = match restore {
            None if at_home && (from.tick > tick || from.tick == tick && prefix) => return None,
            None if prefix && tick - from.tick <= FEED_TICKS => (None, from.tick),
            _ if now < self.bulk_at => return None,
            _ => {
                self.bulk_at = now + BULK_EVERY;
                let (snapshot, start) = ledger.snapshot(restore.unwrap_or(tick));
                (Some(snapshot), start)
            }
        };
        self.fetch = None;
        let rows = ledger.log.segment(start, tick)?;
        Some(Update {
            serial,
            snapshot,
            rows,
            mark: ledger.mark(),
            lineage: ledger.lineage.clone(),
        })
    }
}

/// This peer's own open request of one kind.
#[derive(Default)]
pub(super) struct Request {
    /// Who is asked.
    pub source: Option<PlayerKey>,
    /// An answer with another serial is to an earlier question, and is dropped.
    pub serial: u32,
    asked_at: Duration,
    ask_at: Duration,
}

impl Request {
    /// `serial` must be random, since a source may still answer what was asked before a restart.
    pub fn new(serial: u32) -> Request {
        Request { serial, ..Request::default() }
    }

    pub fn turn_to(&mut self, source: Option<PlayerKey>) {
        if self.source != source {
            self.source = source;
            self.renew();
        }
    }

    /// Makes it a new question, to be asked at once.
    pub fn renew(&mut self) {
        self.serial = self.serial.wrapping_add(1);
        self.ask_at = Duration::ZERO;
    }

    /// Makes it a new question, to be asked once there is a packet's worth to answer.
    pub fn follow_up(&mut self) {
        self.renew();
        self.ask_at = self.asked_at + FOLLOW_EVERY;
    }

    /// Who to ask now, if it is time to.
    pub fn due(&mut self, now: Duration, mesh: &Mesh) -> Option<PlayerKey> {
        let source = self.source.filter(|_| now >= self.ask_at)?;
        mesh.peer(source).filter(|peer| peer.incoming_percent.is_none())?;
        (self.asked_at, self.ask_at) = (now, now + ASK_AGAIN);
        Some(source)
    }
}
