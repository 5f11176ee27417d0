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
mod presence;
mod presentation;
mod quorum;
mod receive;
mod reporter;
mod review;
mod roster;
mod status;
mod sync;
mod view;

use std::collections::VecDeque;
use std::time::Duration;

use peercade_sim::{Game, Tick};
use rand_pcg::Pcg64;

use self::backoff::Backoff;
use self::catch_up::{CatchUpClient, CatchUpServer};
use self::claims::ClaimFilter;
use self::confirmed::ConfirmedState;
use self::epoch::{EpochState, Phase};
use self::kept_pause::KeptPause;
pub(crate) use self::local_input::LocalInput;
use self::local_peer::LocalPeer;
use self::presence::Presence;
use self::presentation::Presentation;
use self::quorum::Quorum;
use self::reporter::{Report, Reporter};
use self::roster::RosterSelection;
use crate::connections::Connections;
use crate::limits::MATCH_SECONDS;
use crate::protocol::{
    CatchUp, EpochHistory, Goodbye, LobbyState, MatchConfig, MatchId, Message, Progress, Seats,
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
    presence: Presence,
    /// When an epoch last confirmed a tick here.
    played_at: Option<Duration>,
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
            presence: Presence::default(),
            played_at: None,
        })
    }

    /// Moves a match that has not begun to the end of `timeline`.
    pub fn resume(&mut self, now: Duration, timeline: &Timeline, practice: bool) {
        self.confirmed.resume(timeline);
        self.me.practice = practice;
        self.reporter = Reporter::saved_at(&self.confirmed);
        self.presentation = Presentation::new(now, self.confirmed.state());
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
        if self.confirmed.tick() != tick {
            self.played_at = Some(now);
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

    /// Has the match recorded as it stands, once the commands that wait are carried out.
    pub fn save(&mut self) {
        self.reporter.request_save();
    }

    /// The last recording of the match, if this peer has had a part in it and there is anything new.
    pub fn record(&mut self) -> Option<Event> {
        let report = Report::new(&self.config, &self.me, &self.confirmed, self.counts());
        self.reporter.record(&report, false)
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

    /// Puts that goodbye into this peer's status, as its page closes.
    pub fn show_goodbye(&mut self, identity: &Identity) {
        self.presence.is_closing = true;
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
