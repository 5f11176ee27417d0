//! Fetches the confirmed match: whom to ask, when, and what to do with the answers.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use peercade_sim::{Hash, Match, Tick};

use crate::limits::{ASK_AGAIN, BACKFILL_TICKS, CATCH_UP_TICKS, FOLLOW_EVERY};
use crate::play::confirmed::ConfirmedState;
use crate::play::participants::{Participants, PeerSummary};
use crate::play::presentation::Presentation;
use crate::protocol::{CatchUp, EpochId, Fetch, ProtocolViolation, Segment, Update, require};
use crate::{Event, PlayerKey};

pub(in crate::play) struct CatchUpClient {
    /// For what follows the last confirmed tick.
    fetch: Request,
    /// For the input log before its first tick here.
    backfill: Request,
    /// See [`Fetch::restore`].
    restore: Option<Tick>,
    /// A [`CatchUp::Start`] and its sender, which may come before the last ack.
    start: Option<(PlayerKey, Update)>,
}

impl CatchUpClient {
    /// `serial` must be random, since a source may still answer what was asked before a restart.
    pub fn new(serial: u32) -> CatchUpClient {
        let fetch = Request { serial, ..Request::default() };
        CatchUpClient { fetch, backfill: Request::default(), restore: None, start: None }
    }

    /// Whom it fetches from.
    pub fn source(&self) -> Option<PlayerKey> {
        self.fetch.source
    }

    pub fn fetch_from(&mut self, source: PlayerKey) {
        self.fetch.set_source(Some(source));
    }

    /// Has this peer's state replaced by the source's of `tick`.
    pub fn restore(&mut self, tick: Tick) {
        self.restore = Some(tick);
    }

    pub fn is_restoring(&self) -> bool {
        self.restore.is_some()
    }

    /// Stops fetching. The backfill goes on.
    pub fn stop(&mut self) {
        (self.restore, self.start) = (None, None);
        self.fetch.set_source(None);
    }

    /// Chooses whom to ask, given whether this peer is in no epoch, and could be in one.
    pub fn choose_sources(&mut self, peers: &Participants, idle: bool, eligible: bool) {
        let (me, leader) = (&peers.me, peers.leader());
        if idle {
            // A player that is about to take an epoch follows nobody: a vote decides whose state
            // is right, and that needs its own.
            let with_me = leader.status.ack().is_some_and(|ack| ack.epoch.has(me.key));
            let follows = leader.key != me.key && (!eligible || leader.is_settled() && !with_me);
            let as_good =
                |peer: &&PeerSummary| peer.shares_latest_epoch(leader) && peer.is_settled();
            let current = self.fetch.source.and_then(|key| peers.get(key)).filter(as_good);
            let source = player_to_watch(peers, as_good).or(current).unwrap_or(leader);
            self.fetch.set_source(follows.then_some(source.key));
        }

        let has_more = |peer: &&PeerSummary| {
            peer.status.log_start < me.status.log_start && peer.shares_latest_epoch(me)
        };
        let current = self.backfill.source.and_then(|key| peers.get(key)).filter(has_more);
        let longest = peers.others.iter().filter(has_more).min_by_key(|it| it.status.log_start);
        self.backfill.set_source(current.or(longest).map(|peer| peer.key));
    }

    /// What is due, for those sources from which no long message is under way.
    pub fn requests(
        &mut self,
        now: Duration,
        confirmed: &ConfirmedState,
        is_idle: impl Fn(PlayerKey) -> bool,
    ) -> Vec<(PlayerKey, CatchUp)> {
        let fetch = self.fetch.take_due(now, &is_idle).map(|source| {
            let (serial, from) = (self.fetch.serial, confirmed.progress());
            (source, CatchUp::Fetch(Fetch { serial, from, restore: self.restore }))
        });
        let backfill = self.backfill.take_due(now, &is_idle);
        let backfill =
            backfill.map(|source| (source, CatchUp::FetchBackfill(confirmed.log.start())));
        fetch.into_iter().chain(backfill).collect()
    }

    /// Whether `update` answers the open request. If so the next is made: at once for an epoch that
    /// waits, and after a while if this peer is `idle`.
    pub fn accept(
        &mut self,
        key: PlayerKey,
        update: &Update,
        idle: bool,
        confirmed: &ConfirmedState,
    ) -> Result<bool, ProtocolViolation> {
        if (Some(key), update.serial) != (self.fetch.source, self.fetch.serial) {
            return Ok(false);
        }
        self.fetch.renew();
        if idle {
            self.fetch.ask_at = self.fetch.asked_at + FOLLOW_EVERY;
        }
        check(update, confirmed).map(|()| true)
    }

    pub fn receive_start(
        &mut self,
        key: PlayerKey,
        update: Update,
        confirmed: &ConfirmedState,
    ) -> Result<(), ProtocolViolation> {
        check(&update, confirmed).map(|()| self.start = Some((key, update)))
    }

    /// What `source` has sent for the start of `epoch`, if it leads on from here.
    pub fn take_start(&mut self, source: PlayerKey, epoch: EpochId, tick: Tick) -> Option<Update> {
        let (key, update) = self.start.take().filter(|_| !self.is_restoring())?;
        ((key, update.serial, update.rows.start) == (source, epoch, tick)).then_some(update)
    }

    /// Goes to where the update's rows start. If that restores a state that lost a vote, gives it.
    pub fn go_to_start(
        &mut self,
        update: &Update,
        confirmed: &mut ConfirmedState,
        presentation: &mut Presentation,
    ) -> Result<Option<Arc<Match>>, ProtocolViolation> {
        let mut doubted = None;
        if let Some(snapshot) = &update.snapshot {
            let restore = self.restore.take();
            doubted = restore.and_then(|tick| confirmed.state_at(tick));
            confirmed.replace(snapshot, restore.is_none())?;
            presentation.jump_to(confirmed.state());
            self.backfill.renew();
        }
        let (rows, point) = (&update.rows, confirmed.point());
        require((rows.start, rows.chain) == (point.tick, point.chain), "rows that do not fit")?;
        Ok(doubted)
    }

    /// Confirms the update's rows, from their start.
    pub fn append(
        &mut self,
        now: Duration,
        update: &Update,
        idle: bool,
        confirmed: &mut ConfirmedState,
        presentation: &mut Presentation,
        events: &mut VecDeque<Event>,
    ) {
        for row in update.rows.rows() {
            if confirmed.end().is_none() {
                let happened = confirmed.append(row, events);
                presentation.enqueue(now, confirmed.state(), happened);
            }
        }
        // Within an epoch a vote settles whose state is right. Outside one, the source is believed.
        if idle && confirmed.point() != update.point {
            self.restore(Tick(u32::MAX));
        }
    }

    pub fn receive_backfill(
        &mut self,
        key: PlayerKey,
        segment: &Segment,
        hashes: &[Hash],
        confirmed: &mut ConfirmedState,
    ) -> Result<(), ProtocolViolation> {
        if Some(key) == self.backfill.source {
            require(segment.is_valid(confirmed.seats(), BACKFILL_TICKS), "a broken log")?;
            if confirmed.add_past(segment, hashes) {
                self.backfill.renew();
            }
        }
        Ok(())
    }
}

fn check(update: &Update, confirmed: &ConfirmedState) -> Result<(), ProtocolViolation> {
    let valid = update.rows.is_valid(confirmed.seats(), CATCH_UP_TICKS);
    require(valid && update.history.is_valid(), "a broken log")
}

/// Whom a spectator follows. Spectators share out the `able` players, to spread the traffic.
fn player_to_watch(
    peers: &Participants,
    able: impl Fn(&&PeerSummary) -> bool,
) -> Option<&PeerSummary> {
    let players = || peers.others.iter().filter(|peer| !peer.seats.is_empty()).filter(&able);
    let is_before = |peer: &&PeerSummary| peer.seats.is_empty() && peer.key < peers.me.key;
    let place = peers.others.iter().filter(is_before).count().checked_rem(players().count())?;
    players().nth(place).filter(|_| peers.me.seats.is_empty())
}

/// The open request of one kind.
#[derive(Default)]
struct Request {
    source: Option<PlayerKey>,
    /// An answer with another serial is to an earlier request, and is dropped.
    serial: u32,
    asked_at: Duration,
    ask_at: Duration,
}

impl Request {
    fn set_source(&mut self, source: Option<PlayerKey>) {
        if self.source != source {
            self.source = source;
            self.renew();
        }
    }

    /// Makes it a new request, to be sent at once.
    fn renew(&mut self) {
        self.serial = self.serial.wrapping_add(1);
        self.ask_at = Duration::ZERO;
    }

    /// Whom to ask now, if it is time to.
    fn take_due(
        &mut self,
        now: Duration,
        is_idle: impl Fn(PlayerKey) -> bool,
    ) -> Option<PlayerKey> {
        let source = self.source.filter(|&key| now >= self.ask_at && is_idle(key))?;
        (self.asked_at, self.ask_at) = (now, now + ASK_AGAIN);
        Some(source)
    }
}
