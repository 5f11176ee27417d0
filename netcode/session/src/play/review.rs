//! A match's decisions: who takes part, when an epoch ends, and how the next begins.

use peercade_sim::SyncMode;
use rand::RngExt;

use super::catch_up::CatchUpServer;
use super::epoch::{EpochEnd, EpochStart, Phase, StartStep, Waiting};
use super::participants::{Participants, PeerSummary};
use super::roster::Attendance;
use super::sync::{InputSync, SyncOptions};
use super::{Context, Play};
use crate::limits::COUNTDOWN_AFTER;
use crate::protocol::EpochAck;
use crate::{Event, PlayerKey};

impl Play {
    /// Takes every decision anew from what peers last said.
    pub fn review(&mut self, cx: &mut Context) {
        if let Some(config) = cx.lobby.current.as_ref().filter(|it| it.header == self.config.header)
        {
            self.config.owners.clone_from(&config.owners);
            self.config.locals.clone_from(&config.locals);
            self.me.seats = config.seats_of(self.me.key);
        }
        self.quorum.follow(&self.config, self.confirmed.end());
        // A peer signs the end of a match that it played out, and no other.
        if self.epoch.sync().is_some() && self.me.seats.overlaps(self.confirmed.present()) {
            self.quorum.sign(&self.config, cx.connections.identity());
        }
        self.kept_pause.follow(self.confirmed.state().pause().is_some(), cx.input.away);
        let is_real_time = self.confirmed.state().game().info.real_time;
        self.presence.review(cx.connections, &self.config, is_real_time);
        let mut peers = self.gather(cx);
        self.kept_pause.review(self.epoch.current(), &peers);
        self.roster.note_reachable(&peers);

        peers.me = self.summary();
        self.check_epoch(cx, &peers);
        peers.me = self.summary();
        let eligible = self.roster.check_eligible(&self.epoch, &peers, &self.me, &self.confirmed);
        self.client.choose_sources(&peers, self.epoch.is_idle(), eligible);
        peers.me = self.summary();
        self.select_roster(cx, &peers);
        self.start_epoch(cx, &peers);
    }

    /// The members in this match who are believed, and neither backed off nor gone. Takes in their signatures.
    fn gather(&mut self, cx: &mut Context) -> Participants {
        let in_match = cx.connections.peers().filter_map(|peer| {
            let status = peer.status.match_status.clone().filter(|it| it.match_id == self.id())?;
            cx.lobby.person(peer.key).map(|_| (peer.key, status, peer.progress))
        });
        let mut others = Vec::new();
        for (key, status, progress) in in_match.collect::<Vec<_>>() {
            match self.quorum.receive(&self.config, key, &status) {
                Err(violation) => cx.connections.ignore(key, violation),
                Ok(_) if self.backoff.excludes(cx.now, key) || self.presence.is_gone(key) => {}
                Ok(signers) => {
                    let seats = self.config.seats_of(key);
                    others.push(PeerSummary { key, seats, status, progress, signers });
                }
            }
        }
        let (config, log) = (&self.config, &self.confirmed.log);
        self.quorum.count(config, log);
        let (players, departed) = (config.players(), self.presence.departed.clone());
        let mut peers = Participants { me: self.summary(), others, players, departed };
        // Left out, one who is back could outrank this history and wait for it to give way.
        let here = Vec::from_iter(peers.others.iter().map(|peer| peer.key));
        self.claims.filter(&mut peers, &self.confirmed, |agrees| {
            self.quorum.is_majority(config, log, &here, agrees)
        });
        peers
    }

    fn check_epoch(&mut self, cx: &Context, peers: &Participants) {
        match self.epoch.check_end(cx.now, peers, &self.confirmed, self.counts()) {
            Some(EpochEnd::Finished) => self.enter(cx.now, Phase::Finished),
            Some(EpochEnd::ProposalFailed) => {
                self.roster.delay_proposals(cx.now);
                self.enter(cx.now, Phase::Idle);
            }
            Some(EpochEnd::Broken) => self.enter(cx.now, Phase::Idle),
            None if self.epoch.take_stall(cx.now, self.client.source().is_some()) => {
                let source = self.client.source();
                let peer = source.and_then(|key| cx.connections.peer(key));
                let waiting = Waiting {
                    source,
                    source_is_idle: peer.is_some_and(|peer| peer.incoming_percent.is_none()),
                    has_seat: self.me.has_seat(),
                    cut_off: self.roster.is_cut_off(),
                };
                for key in self.epoch.stalled_by(peers, &self.confirmed, &waiting) {
                    self.backoff.exclude(cx.now, key);
                }
            }
            None => {}
        }
    }

    fn select_roster(&mut self, cx: &mut Context, peers: &Participants) {
        let Context { now, connections, lobby, .. } = cx;
        let is_expected =
            |key: &PlayerKey| !peers.departed.contains(key) && lobby.person(*key).is_some();
        let is_reachable = |key: &PlayerKey| {
            connections.peer(*key).is_some()
                && !self.backoff.excludes(*now, *key)
                && !self.presence.is_gone(*key)
        };
        let expected = Vec::from_iter(self.last_players().filter(is_expected));
        let attendance = Attendance {
            is_left_alone: expected
                .iter()
                .all(|&key| key == self.me.key || self.presence.has_hung_up(key)),
            expected,
            reachable: self.last_players().filter(is_reachable).collect(),
            signaling_up: cx.signaling_up,
        };
        let new_id = || cx.rng.random();
        if let Some(epoch) = self.roster.select(cx.now, &self.epoch, peers, &attendance, new_id) {
            self.claims.note_ack(epoch.id);
            let was_playing = self.played_at.is_some_and(|at| cx.now < at + COUNTDOWN_AFTER);
            self.enter(cx.now, Phase::acked(EpochAck { was_playing, ..self.confirmed.ack(epoch) }));
        }
    }

    fn start_epoch(&mut self, cx: &mut Context, peers: &Participants) {
        if let Some(tick) = self.epoch.resolve(peers) {
            self.client.restore(tick);
        }
        match self.epoch.start_step(peers, self.confirmed.point(), self.client.is_restoring()) {
            Some(StartStep::FetchFrom(source)) => {
                let (epoch, tick) = (self.epoch.current().map(|it| it.id), self.confirmed.tick());
                match epoch.and_then(|epoch| self.client.take_start(source, epoch, tick)) {
                    Some(update) => match self.apply(cx, source, &update) {
                        Ok(()) => self.start_epoch(cx, peers),
                        Err(violation) => cx.connections.ignore(source, violation),
                    },
                    None => self.client.fetch_from(source),
                }
            }
            Some(StartStep::Run(start)) => self.run_epoch(cx, start),
            None => {}
        }
    }

    fn run_epoch(&mut self, cx: &mut Context, start: EpochStart) {
        let EpochStart { ack, history, mut dropped, desync, was_playing, behind } = start;
        let (epoch, tick) = (&ack.epoch, self.confirmed.tick());
        let start_for =
            |(key, from)| Some((key, CatchUpServer::start(epoch.id, from, &self.confirmed)?));
        self.send(cx.connections, behind.into_iter().filter_map(start_for).collect());
        self.confirmed.history = history;
        cx.events.extend(desync.map(Event::Desync));
        // One who is alone cannot tell who dropped.
        dropped
            .extend(self.last_players().filter(|&key| epoch.roster.len() > 1 && !epoch.has(key)));
        dropped.into_iter().for_each(|key| self.backoff.note_drop(cx.now, key));

        let links = epoch.keys().filter_map(|key| cx.connections.peer(key));
        let ping_ms = links.map(|peer| peer.quality.ping_ms).max();
        let options = SyncOptions::choose(&self.config, &self.confirmed, ping_ms, was_playing);
        let sync = match InputSync::new(cx.now, self.me.key, epoch, &self.confirmed, &options) {
            Ok(sync) => Box::new(sync),
            Err(error) => return self.fail(cx.now, &error),
        };
        self.confirmed.history.push(epoch.id, tick);
        self.claims.note_play(epoch.id, tick);
        if self.config.mode == SyncMode::Rollback || epoch.roster.len() == 1 {
            self.presentation.jump_to(self.confirmed.state());
        }
        self.roster.note_start();
        cx.input.requeue(&self.confirmed.log);
        cx.events.push_back(Event::Started { seat: self.me.seats.first(), tick });
        self.enter(cx.now, Phase::Running { ack, sync, mismatch: None });
    }

    /// The people who were playing at the last confirmed tick.
    fn last_players(&self) -> impl Iterator<Item = PlayerKey> {
        self.confirmed
            .present()
            .iter()
            .filter_map(|seat| self.config.owners.get(seat.index())?.key())
    }
}
