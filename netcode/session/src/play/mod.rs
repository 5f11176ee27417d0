//! One match at one peer, whether it plays, watches or is on its way back in.
//!
//! [`Play`] only coordinates. Each part owns its state, and none of them knows `Play`. Offline play
//! takes the same path with a roster of one.

mod backoff;
mod catch_up;
mod claims;
mod confirmed;
mod epoch;
#[cfg(test)]
mod fixtures;
mod input_log;
mod kept_pause;
mod lies;
mod local_input;
mod local_peer;
mod participants;
mod presentation;
mod quorum;
mod reporter;
mod roster;
mod status;
mod sync;
mod view;

use std::collections::VecDeque;
use std::time::Duration;

use peercade_sim::{Game, SyncMode, Tick};
use rand::RngExt;
use rand_pcg::Pcg64;

use self::backoff::Backoff;
use self::catch_up::{CatchUpClient, CatchUpServer};
use self::claims::ClaimFilter;
use self::confirmed::ConfirmedState;
use self::epoch::{EpochEnd, EpochStart, EpochState, Phase, StartStep, Waiting};
use self::kept_pause::KeptPause;
pub(crate) use self::local_input::LocalInput;
use self::local_peer::LocalPeer;
use self::participants::{Participants, PeerSummary};
use self::presentation::Presentation;
use self::quorum::Quorum;
use self::reporter::{Report, Reporter};
use self::roster::{Attendance, RosterSelection};
use self::sync::{InputSync, SyncOptions};
use crate::connections::Connections;
use crate::limits::MATCH_SECONDS;
use crate::protocol::{
    CatchUp, EpochHistory, Goodbye, InputPacket, LobbyState, MatchConfig, MatchId, Message,
    Progress, ProtocolViolation, Seats, Update,
};
use crate::{Event, Identity, MatchResult, PlayerKey, Timeline};

/// The parts of a room that a match works with.
pub(crate) struct Context<'a> {
    pub now: Duration,
    pub connections: &'a mut Connections,
    pub lobby: &'a LobbyState,
    pub input: &'a mut LocalInput,
    pub events: &'a mut VecDeque<Event>,
    pub rng: &'a mut Pcg64,
    pub signaling_up: bool,
}

pub(crate) struct Play {
    config: MatchConfig,
    me: LocalPeer,
    confirmed: ConfirmedState,
    presentation: Presentation,
    roster: RosterSelection,
    backoff: Backoff,
    epoch: EpochState,
    server: CatchUpServer,
    client: CatchUpClient,
    claims: ClaimFilter,
    quorum: Quorum,
    reporter: Reporter,
    kept_pause: KeptPause,
}

impl Play {
    /// Every peer starts from tick 0. One that is late learns of a better history, and fetches it.
    pub fn new(
        now: Duration,
        games: &'static [Game],
        config: &MatchConfig,
        key: PlayerKey,
        online: bool,
        entropy: u64,
    ) -> Option<Play> {
        let header = &config.header;
        let game = Game::find(games, &header.game, header.version)?;
        let longest = Tick(MATCH_SECONDS * game.info.ticks_per_second);
        let last_tick = config.max_ticks.map_or(longest, |tick| tick.min(longest));
        let (start, history) = (game.start(&header.setup).ok()?, EpochHistory::new(config.id));
        let mut confirmed = ConfirmedState::new(header.clone(), start, last_tick, history);
        confirmed.ends_without_people = !online;
        Some(Play {
            config: config.clone(),
            me: LocalPeer { key, seats: config.seats_of(key), online, practice: false },
            presentation: Presentation::new(now, confirmed.state()),
            confirmed,
            roster: RosterSelection::new(entropy),
            backoff: Backoff::default(),
            epoch: EpochState::new(now),
            server: CatchUpServer::default(),
            client: CatchUpClient::new(entropy as u32),
            claims: ClaimFilter::default(),
            quorum: Quorum::default(),
            reporter: Reporter::default(),
            kept_pause: KeptPause::default(),
        })
    }

    /// Moves a match that has not begun to the end of `timeline`.
    pub fn resume(&mut self, now: Duration, timeline: &Timeline, practice: bool) {
        self.confirmed.resume(timeline);
        self.me.practice = practice;
        self.reporter = Reporter::saved_at(self.confirmed.point());
        self.presentation = Presentation::new(now, self.confirmed.state());
    }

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

    /// The members in this match who are believed and not backed off. Takes in their signatures.
    fn gather(&mut self, cx: &mut Context) -> Participants {
        let in_match = cx.connections.peers().filter_map(|peer| {
            let status = peer.status.match_status.clone().filter(|it| it.match_id == self.id())?;
            cx.lobby.person(peer.key).map(|_| (peer.key, status, peer.progress))
        });
        let mut others = Vec::new();
        for (key, status, progress) in in_match.collect::<Vec<_>>() {
            match self.quorum.receive(&self.config, key, &status) {
                Err(violation) => cx.connections.ignore(key, violation),
                Ok(_) if self.backoff.excludes(cx.now, key) => {}
                Ok(signers) => {
                    let seats = self.config.seats_of(key);
                    others.push(PeerSummary { key, seats, status, progress, signers });
                }
            }
        }
        let (config, log) = (&self.config, &self.confirmed.log);
        self.quorum.count(config, log);
        let mut peers = Participants { me: self.summary(), others, players: config.players() };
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
            |key: &PlayerKey| !connections.has_departed(*key) && lobby.person(*key).is_some();
        let is_reachable = |key: &PlayerKey| {
            connections.peer(*key).is_some() && !self.backoff.excludes(*now, *key)
        };
        let attendance = Attendance {
            expected: self.last_players().filter(is_expected).collect(),
            reachable: self.last_players().filter(is_reachable).collect(),
            signaling_up: cx.signaling_up,
        };
        let new_id = || cx.rng.random();
        if let Some(epoch) = self.roster.select(cx.now, &self.epoch, peers, &attendance, new_id) {
            self.claims.note_ack(epoch.id);
            self.enter(cx.now, Phase::acked(self.confirmed.ack(epoch)));
        }
    }

    fn start_epoch(&mut self, cx: &mut Context, peers: &Participants) {
        if let Some(tick) = self.epoch.resolve(peers) {
            self.client.restore(tick);
        }
        match self.epoch.start_step(peers, self.confirmed.point(), self.client.is_restoring()) {
            Some(StartStep::FetchFrom(source)) => self.client.fetch_from(source),
            Some(StartStep::Run(start)) => self.run_epoch(cx, start),
            None => {}
        }
    }

    fn run_epoch(&mut self, cx: &mut Context, start: EpochStart) {
        let EpochStart { ack, history, mut dropped, desync } = start;
        let (epoch, tick) = (&ack.epoch, self.confirmed.tick());
        self.confirmed.history = history;
        cx.events.extend(desync.map(Event::Desync));
        // One who is alone cannot tell who dropped.
        dropped
            .extend(self.last_players().filter(|&key| epoch.roster.len() > 1 && !epoch.has(key)));
        dropped.into_iter().for_each(|key| self.backoff.note_drop(cx.now, key));

        let links = epoch.keys().filter_map(|key| cx.connections.peer(key));
        let ping_ms = links.map(|peer| peer.quality.ping_ms).max();
        let options = SyncOptions::choose(&self.config, &self.confirmed, ping_ms);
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

    /// Plays, serves and presents what is due.
    pub fn advance(&mut self, cx: &mut Context) {
        let (now, tick, is_kept) = (cx.now, self.confirmed.tick(), self.kept_pause.is_agreed());
        let stopped = is_kept || self.is_stopped(cx.input);
        if let Some(sync) = self.epoch.sync_mut() {
            let (confirmed, presentation) = (&mut self.confirmed, &mut self.presentation);
            match sync.advance(now, stopped, cx.input, confirmed, presentation, cx.events) {
                Ok(()) => {
                    sync.send(now, cx.connections);
                    self.claims.note_play(sync.epoch(), confirmed.tick());
                }
                Err(error) => self.fail(now, &error),
            }
        }
        if self.confirmed.tick() != tick || is_kept && self.epoch.sync().is_some() {
            self.epoch.note_progress(now);
        }
        let is_idle =
            |key| cx.connections.peer(key).is_some_and(|it| it.incoming_percent.is_none());
        let requests = self.client.requests(now, &self.confirmed, is_idle);
        self.send(cx.connections, requests);
        let is_clear = |key| cx.connections.peer(key).is_some_and(|it| it.clear);
        let answers = self.server.answers(now, &self.confirmed, is_clear);
        self.send(cx.connections, answers);
        self.presentation.advance(now, cx.events);

        let ended = self.epoch.is_finished() && self.presentation.is_idle();
        if ended && self.reporter.result().is_none() {
            self.presentation.jump_to(self.confirmed.state());
        }
        let alone = self.epoch.current().is_some_and(|epoch| epoch.roster.len() == 1);
        let report = Report::new(&self.config, &self.me, &self.confirmed, self.counts());
        self.reporter.report(&report, ended, alone, cx.events);
    }

    fn send(&self, connections: &mut Connections, messages: Vec<(PlayerKey, CatchUp)>) {
        for (key, message) in messages {
            connections.send(key, &Message::CatchUp(self.id(), message));
        }
    }

    pub fn receive_inputs(
        &mut self,
        key: PlayerKey,
        packet: InputPacket,
    ) -> Result<(), ProtocolViolation> {
        self.epoch.sync_mut().map_or(Ok(()), |sync| sync.receive(key, &packet))
    }

    pub fn receive_goodbye(
        &mut self,
        key: PlayerKey,
        goodbye: &Goodbye,
    ) -> Result<(), ProtocolViolation> {
        self.quorum.receive_goodbye(&self.config, key, goodbye)
    }

    pub fn receive_catch_up(
        &mut self,
        cx: &mut Context,
        key: PlayerKey,
        message: CatchUp,
    ) -> Result<(), ProtocolViolation> {
        match message {
            CatchUp::Fetch(fetch) => self.server.receive_fetch(key, fetch),
            CatchUp::FetchBackfill(end) => self.server.receive_backfill_request(key, end),
            CatchUp::Update(update) => {
                if self.client.accept(key, &update, self.epoch.is_idle(), &self.confirmed)? {
                    self.apply(cx, key, &update)?;
                }
            }
            CatchUp::Backfill(segment, hashes) => {
                self.client.receive_backfill(key, &segment, &hashes, &mut self.confirmed)?;
            }
        }
        Ok(())
    }

    fn apply(
        &mut self,
        cx: &mut Context,
        source: PlayerKey,
        update: &Update,
    ) -> Result<(), ProtocolViolation> {
        let (confirmed, idle) = (&mut self.confirmed, self.epoch.is_idle());
        let outvoted = !idle && self.client.is_restoring();
        if self.claims.is_forged(update, confirmed, self.me.seats, cx.input)
            || self.claims.contradicts(update, confirmed, outvoted)
        {
            self.backoff.exclude(cx.now, source);
            return Ok(());
        }
        if !self.claims.believes(update, confirmed, outvoted) {
            return Ok(());
        }
        let before = confirmed.progress();
        if let Some(doubted) = self.client.go_to_start(update, confirmed, &mut self.presentation)? {
            self.epoch.describe_desync(&doubted, confirmed.state());
        }
        cx.events.extend(self.reporter.start_watching(&self.me, confirmed.tick()));
        self.client.append(cx.now, update, idle, confirmed, &mut self.presentation, cx.events);
        self.reporter.note_seen(confirmed);
        if !self.claims.is_backed() {
            confirmed.history = update.history.clone();
        }
        if confirmed.progress() != before {
            self.epoch.note_progress(cx.now);
        }
        Ok(())
    }

    /// Has the match recorded as it stands, once the commands that wait are carried out.
    pub fn save(&mut self) {
        self.reporter.request_save();
    }

    /// The recording of the match, if this peer has had a part in it and there is anything new.
    pub fn record(&mut self) -> Option<Event> {
        self.reporter.record(&Report::new(&self.config, &self.me, &self.confirmed, self.counts()))
    }

    pub fn keep_pause(&mut self, keeps: bool) {
        self.kept_pause.ask(keeps);
    }

    pub fn go_on_with_bots(&mut self) {
        self.roster.override_quorum();
    }

    /// What tells the others that this player leaves on purpose, unless the match is over.
    pub fn goodbye(&self, identity: &Identity) -> Option<Goodbye> {
        (self.confirmed.end().is_none() && self.config.players().contains(&self.me.key))
            .then(|| quorum::sign_goodbye(identity, self.id(), self.confirmed.tick()))
    }

    /// Puts that goodbye into this peer's status.
    pub fn show_goodbye(&mut self, identity: &Identity) {
        self.quorum.goodbyes.extend(self.goodbye(identity).map(|it| (self.me.key, it)));
    }

    /// Does not count time in which this peer itself stood still.
    pub fn skip_freeze(&mut self, frozen_for: Duration) {
        self.epoch.skip_freeze(frozen_for);
    }

    pub fn id(&self) -> MatchId {
        self.config.id
    }

    /// Whether this peer has played or fetched any of the match.
    pub fn has_begun(&self) -> bool {
        self.confirmed.history.has_begun()
    }

    /// The seats that people are playing.
    pub fn present(&self) -> Seats {
        self.epoch.current().map_or(self.confirmed.present(), |epoch| epoch.seats())
    }

    /// How the match ended, once all agree.
    pub fn result(&self) -> Option<&MatchResult> {
        self.reporter.result()
    }

    pub fn progress(&self) -> Progress {
        self.confirmed.progress()
    }

    /// See [`MatchResult::counts`].
    fn counts(&self) -> bool {
        !self.me.practice && (!self.me.online || self.quorum.is_reached())
    }

    fn is_stopped(&self, input: &LocalInput) -> bool {
        !self.me.online && (input.suspended || input.away)
    }

    /// The people who were playing at the last confirmed tick.
    fn last_players(&self) -> impl Iterator<Item = PlayerKey> {
        self.confirmed
            .present()
            .iter()
            .filter_map(|seat| self.config.owners.get(seat.index())?.key())
    }

    fn enter(&mut self, now: Duration, phase: Phase) {
        self.epoch.enter(now, phase);
        self.roster.note_phase_change();
        self.client.stop();
        self.reporter.withdraw_result();
    }

    /// ggrs refused something. A new epoch gives it a clean start.
    fn fail(&mut self, now: Duration, error: &ggrs::GgrsError) {
        tracing::error!("leaving the epoch: {error}");
        self.enter(now, Phase::Idle);
    }
}
