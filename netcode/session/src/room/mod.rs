//! One player's side of a room: the links, the lobby and the match, tied together.

mod actions;
mod chat;
mod introductions;
mod lifecycle;
mod reactions;

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use peercade_sim::Game;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use self::chat::Chat;
use self::introductions::Introductions;
use self::lifecycle::{JoinAttempt, Lifecycle};
use self::reactions::ReactionLimits;
use crate::connections::{ConnectionId, Connections, Received, Tamper};
use crate::limits::{FREEZE, LINGER, RELINK, REVIEW_EVERY};
use crate::lobby::Lobby;
use crate::netsim::Lie;
use crate::play::{Context, LocalInput, Play};
use crate::protocol::{Build, MatchConfig, Message, PeerStatus};
use crate::{
    Audience, Channel, ChatLine, Closed, Config, Entry, Event, NetEvent, PATH_ADVICE, PlayerKey,
    Status, Transmit, View,
};

/// One player's side of a room. Every `now` is the time since some fixed moment.
///
/// Every few milliseconds its driver does this. `game/rules/examples/two_rooms.rs` plays a whole match so.
///
/// ```
/// use std::time::Duration;
///
/// use peercade_session::{Event, NetEvent, Room, Transmit};
///
/// fn turn(room: &mut Room, now: Duration, arrived: Vec<NetEvent>, send: impl FnMut(Transmit)) {
///     arrived.into_iter().for_each(|event| room.handle(now, event));
///     room.advance(now);
///     std::iter::from_fn(|| room.poll_transmit()).for_each(send);
///     while let Some(event) = room.poll_event() {
///         if let Event::Finished(result) = event {
///             println!("{:?} won", result.winners);
///         }
///     }
/// }
/// ```
pub struct Room {
    games: &'static [Game],
    me: PlayerKey,
    online: bool,
    rng: Pcg64,
    lifecycle: Lifecycle,
    /// Whether the signaling server is in reach, or why not.
    signaling: Option<Result<(), String>>,
    /// When links that were lost with the network have had time to be made again.
    relinked_at: Duration,
    connections: Connections,
    introductions: Introductions,
    lobby: Lobby,
    chat: Chat,
    reaction_limits: ReactionLimits,
    play: Option<Play>,
    input: LocalInput,
    events: VecDeque<Event>,
    called_at: Duration,
    review_at: Duration,
}

impl Room {
    /// Opens a room, or begins to join one.
    pub fn new(now: Duration, config: Config) -> Room {
        let mut rng = Pcg64::from_seed(config.entropy);
        let online = config.entry != Entry::Offline;
        let mut room = Room {
            games: config.games,
            me: config.identity.key(),
            online,
            lifecycle: Lifecycle::Joining(JoinAttempt::new(now, config.entry)),
            signaling: None,
            relinked_at: now,
            lobby: Lobby::new(&config, rng.random()),
            connections: Connections::new(config.identity, Build::of(config.games), config.entropy),
            introductions: Introductions::default(),
            rng,
            chat: Chat::default(),
            reaction_limits: ReactionLimits::new(),
            play: None,
            input: LocalInput::default(),
            events: VecDeque::new(),
            called_at: now,
            review_at: now,
        };
        room.review(now);
        room
    }

    /// Takes an event from the transport.
    pub fn handle(&mut self, now: Duration, event: NetEvent) {
        self.notice_freeze(now);
        if let Lifecycle::Joining(attempt) = &mut self.lifecycle {
            attempt.note(now, &event);
        }
        match event {
            _ if matches!(self.lifecycle, Lifecycle::Closed(_)) => {}
            NetEvent::SignalingUp => {
                if let Some(Err(_)) = self.signaling.replace(Ok(())) {
                    self.relinked_at = now + RELINK;
                }
            }
            NetEvent::SignalingDown(reason) => self.signaling = Some(Err(reason)),
            NetEvent::Failed(reason) => self.close(Closed::Network(reason)),
            NetEvent::Dialing | NetEvent::Handshaking(_) | NetEvent::NoStun => {}
            NetEvent::NoLink(id) => {
                if self.lobby.is_hosting() && self.connections.peers().all(|peer| peer.id != id) {
                    let text =
                        format!("Somebody tried to join, but found no path here; {PATH_ADVICE}.");
                    self.add_line(ChatLine { from: None, to: Audience::Room, text });
                }
            }
            NetEvent::HungUp(id) => self.connections.note_hang_up(now, id),
            NetEvent::Sealed(link, hash) => self.connections.set_sealed(link, hash),
            NetEvent::Turn(link, turn) => self.connections.set_turn(link, turn),
            NetEvent::Connected(link, ends) => {
                let joined = self.lobby.is_admitted();
                self.connections.connect(link, ends, joined, self.rng.random());
            }
            NetEvent::Closed(link) => {
                // The last status on a link may hold a signature, and goes with the link.
                self.review_if_due(now);
                self.connections.close(link);
                self.review_at = now;
            }
            NetEvent::Packet(link, channel, bytes) => {
                self.receive_packet(now, ConnectionId::Link(link), channel, &bytes);
                while let Some((key, bytes)) = self.connections.poll_forwarded(now) {
                    // A forwarder chooses the channel, so the ends rely on neither.
                    self.receive_packet(
                        now,
                        ConnectionId::Tunnel(key),
                        Channel::Unreliable,
                        &bytes,
                    );
                }
            }
        }
    }

    fn receive_packet(&mut self, now: Duration, id: ConnectionId, channel: Channel, bytes: &[u8]) {
        let Some(received) = self.connections.receive(now, id, channel, bytes) else { return };
        if matches!(received, Received::Goodbye(..)) {
            self.review_if_due(now);
            let id = self.connections.take_goodbye(id);
            id.into_iter().for_each(|id| self.introductions.note_departure(id));
        }
        self.receive(now, received);
    }

    fn receive(&mut self, now: Duration, received: Received) {
        if !matches!(received, Received::Inputs(..)) {
            self.review_at = now;
        }
        let (key, outcome) = match received {
            Received::OtherBuild(build, true) if !self.lobby.is_admitted() => {
                let newer = self.connections.build.is_newer_than(build);
                return self.close(if newer { Closed::RoomOutdated } else { Closed::Outdated });
            }
            Received::OtherBuild(..) | Received::Changed | Received::Goodbye(_, None) => return,
            Received::Introduction(text) => return self.introductions.receive(text),
            Received::Signal(key, text) => {
                return self.introductions.receive_signal(self.connections.peer(key), text);
            }
            Received::Said(key, to, words) => {
                let line = self.chat.line(now, &self.lobby.state, (key, false), to, &words);
                let line = line.filter(|_| self.is_in_audience(to, key));
                return line.into_iter().for_each(|line| self.add_line(line));
            }
            Received::Reacted(from, reaction) => {
                self.take_reaction(now, from, reaction);
                return;
            }
            Received::Goodbye(key, Some(goodbye)) => {
                (key, self.play.as_mut().map(|play| play.receive_goodbye(key, &goodbye)))
            }
            Received::CatchUp(key, id, message) => {
                if self.play.as_ref().map(Play::id) != Some(id)
                    || self.lobby.state.person(key).is_none()
                {
                    return;
                }
                (key, self.with_play(now, |play, cx| play.receive_catch_up(cx, key, message)))
            }
            Received::Inputs(key, packet) => {
                (key, self.play.as_mut().map(|play| play.receive_inputs(key, packet)))
            }
        };
        if let Some(Err(violation)) = outcome {
            self.connections.ignore(key, violation);
        }
    }

    /// Does what is due. Call it every few milliseconds.
    pub fn advance(&mut self, now: Duration) {
        self.notice_freeze(now);
        self.review_if_due(now);
        if !matches!(self.lifecycle, Lifecycle::Closed(_)) {
            self.with_play(now, Play::advance);
            self.connections.flush(now, self.play.as_ref().map(Play::progress));
        }
    }

    /// Closes a room in which a call has panicked with `text`. The confirmed match is recorded, as
    /// it only ever changes by whole ticks.
    pub fn abort(&mut self, text: String) {
        // Recording asks the rules for the scores, and it may be the rules that panic.
        let mut play = self.play.take();
        let record = AssertUnwindSafe(|| play.as_mut().and_then(Play::record));
        self.events.extend(panic::catch_unwind(record).unwrap_or_default());
        self.close(Closed::Fault(text));
    }

    /// Has the match claim something untrue.
    pub(crate) fn lie(&mut self, now: Duration, lie: Lie) {
        self.play.iter_mut().for_each(|play| play.lie(now, self.connections.identity(), lie));
        self.publish();
    }

    /// Has this peer forward badly, or well again.
    pub(crate) fn tamper(&mut self, tamper: Option<Tamper>) {
        self.connections.tamper(tamper);
    }

    /// The next bytes to send.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.connections.outbox.pop_front()
    }

    /// The next thing that happened.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// What to show.
    pub fn view(&self, now: Duration) -> View {
        View {
            status: match &self.lifecycle {
                Lifecycle::Joining(attempt) => attempt.status(now),
                Lifecycle::Joined | Lifecycle::Draining(_) | Lifecycle::Leaving(_) => Status::Open,
                Lifecycle::Closed(reason) => Status::Closed(reason.clone()),
            },
            lobby: self.lobby.view(&self.connections, &self.chat.muted),
            chat: self.chat.shown.clone(),
            play: self.play.as_ref().map(|play| play.view(now, &self.connections, &self.input)),
            signaling_down: self.signaling.clone().and_then(Result::err),
        }
    }

    /// A peer that was itself frozen must not take the gap for the others' silence.
    fn notice_freeze(&mut self, now: Duration) {
        let gap = now.saturating_sub(std::mem::replace(&mut self.called_at, now));
        if gap >= FREEZE {
            self.connections.skip_freeze(gap);
            self.play.iter_mut().for_each(|play| play.skip_freeze(gap));
            if let Lifecycle::Joining(attempt) = &mut self.lifecycle {
                attempt.skip_freeze(gap);
            }
        }
    }

    fn review_if_due(&mut self, now: Duration) {
        if now >= self.review_at {
            self.review(now);
        }
    }

    /// Takes every decision anew from what peers last said, and tells them the outcome.
    fn review(&mut self, now: Duration) {
        self.review_at = now + REVIEW_EVERY;
        self.connections.review(now, &self.lobby.state);
        self.introductions.review(&self.connections, &self.lobby.state);
        if matches!(self.lifecycle, Lifecycle::Joining(_) | Lifecycle::Joined) {
            self.review_lobby(now);
        }
        self.review_lifecycle(now);
        if matches!(self.lifecycle, Lifecycle::Joined | Lifecycle::Draining(_)) {
            self.follow_config(now);
            self.with_play(now, Play::review);
            for text in self.chat.notices(&self.lobby.state) {
                self.add_line(ChatLine { from: None, to: Audience::Room, text });
            }
        }
        self.publish();
    }

    fn publish(&mut self) {
        let passing = matches!(self.lifecycle, Lifecycle::Joining(_) | Lifecycle::Leaving(_));
        let play = self.play.as_ref();
        self.connections.set_needed(|key, status| {
            passing || play.is_some_and(|play| play.plays_with(key, status.match_status.as_deref()))
        });
        let lobby = &self.lobby;
        let status = PeerStatus {
            players: lobby.players.clone(),
            spectate: lobby.spectate,
            ready: lobby.ready,
            follows: lobby.followed_claim(),
            reachable: self.connections.peers().map(|peer| peer.key).collect(),
            linked: self.connections.linked(),
            match_status: self.play.as_ref().map(Play::status),
            on_relays: self.introductions.on_relays,
            server: self.introductions.server.clone(),
            issued: lobby.issued,
            shown: lobby.shown.filter(|_| !lobby.is_admitted()),
            recalled: lobby.missing_wins(),
        };
        self.connections.publish(&status, lobby.is_hosting().then_some(&lobby.state));
    }

    fn review_lobby(&mut self, now: Duration) {
        self.lobby.find_host(now, &mut self.connections, self.rng.random());
        self.lobby.review_local_players();
        self.lobby.review_paths(now, &self.connections);
        if let Some(reason) = self.lobby.refusal() {
            self.close(reason);
        } else if self.lobby.is_hosting() {
            self.lobby.update_members(&self.connections);
            if let Some(play) = &self.play
                && self.lobby.state.running().is_some_and(|config| config.id == play.id())
                && let Some(result) = play.result()
            {
                self.lobby.tally(result);
            }
            self.lobby.merge_wins(&self.connections);
            self.lobby.review_cup();
            self.lobby.start_if_ready(&self.connections, self.rng.random());
        }
    }

    fn review_lifecycle(&mut self, now: Duration) {
        match self.lifecycle {
            Lifecycle::Joining(ref attempt)
                if attempt.has_reached_server() && self.lobby.is_admitted() =>
            {
                self.lifecycle = Lifecycle::Joined;
                self.events.push_back(Event::Joined);
            }
            Lifecycle::Joining(ref attempt) => {
                let server_error = self.signaling.as_ref().and_then(|state| state.as_ref().err());
                attempt
                    .failure(now, server_error)
                    .into_iter()
                    .for_each(|reason| self.close(reason));
            }
            Lifecycle::Draining(since) => {
                let needed =
                    self.play.as_ref().is_some_and(|play| play.is_needed(&self.connections));
                if !needed || now >= since + LINGER {
                    let signed =
                        self.play.as_ref().and_then(|it| it.goodbye(self.connections.identity()));
                    self.connections.say_goodbye(now, &Message::Goodbye(signed));
                    self.lifecycle = Lifecycle::Leaving(now);
                }
            }
            Lifecycle::Leaving(since)
                if self.connections.is_delivered() || now >= since + LINGER =>
            {
                self.close(Closed::Left);
            }
            Lifecycle::Joined | Lifecycle::Leaving(_) | Lifecycle::Closed(_) => {}
        }
    }

    /// Plays the match that the lobby names, and no other.
    fn follow_config(&mut self, now: Duration) {
        let config = self.lobby.state.current.as_ref().filter(|config| self.has_part_in(config));
        if self.play.as_ref().map(Play::id) != config.map(|config| config.id) {
            self.events.extend(self.play.take().and_then(|mut play| play.record()));
            self.input.reset();
            let entropy = self.rng.random();
            self.play = config.and_then(|config| {
                Play::new(now, self.games, config, self.me, self.online, entropy)
            });
        }
    }

    /// A match that is over is only for those who were there, and for its players while somebody
    /// can hand it to them.
    fn has_part_in(&self, config: &MatchConfig) -> bool {
        let mut statuses =
            self.connections.peers().filter_map(|peer| peer.status.match_status.as_deref());
        !config.over
            || self.play.as_ref().is_some_and(|play| play.id() == config.id && play.has_begun())
            || config.players().contains(&self.me)
                && statuses.any(|it| it.match_id == config.id && it.is_finished())
    }

    fn with_play<T>(
        &mut self,
        now: Duration,
        act: impl FnOnce(&mut Play, &mut Context) -> T,
    ) -> Option<T> {
        let mut cx = Context {
            now,
            connections: &mut self.connections,
            lobby: &self.lobby.state,
            input: &mut self.input,
            events: &mut self.events,
            rng: &mut self.rng,
            signaling_up: self.signaling == Some(Ok(())) && now >= self.relinked_at,
        };
        self.play.as_mut().map(|play| act(play, &mut cx))
    }

    fn add_line(&mut self, line: ChatLine) {
        if self.chat.add(line.clone()) {
            self.events.push_back(Event::Chat(line));
        }
    }

    fn close(&mut self, reason: Closed) {
        self.events.extend(self.play.take().and_then(|mut play| play.record()));
        self.events.push_back(Event::Closed(reason.clone()));
        self.lifecycle = Lifecycle::Closed(reason);
    }
}
