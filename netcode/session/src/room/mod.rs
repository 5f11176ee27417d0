//! One player's side of a room: the links, the lobby and the match, tied together.

mod actions;
mod chat;
mod door;

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use peercade_sim::Game;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use self::chat::Chat;
use self::door::{Door, Knock};
use crate::limits::{FREEZE, LINGER, RELINK, REVIEW_EVERY};
use crate::lobby::Lobby;
use crate::mesh::{Mesh, News};
use crate::play::{Controls, Env, Lie, Plan, Play};
use crate::wire::{self, Build, Message};
use crate::{ChatLine, Closed, Config, Entry, Event, NetEvent, PlayerKey, Status, Transmit, View};

/// One player's side of a room. Every `now` is the time since some fixed moment.
pub struct Room {
    games: &'static [Game],
    me: PlayerKey,
    online: bool,
    rng: Pcg64,
    door: Door,
    /// Whether the signaling server is in reach, or why not.
    signaling: Option<Result<(), String>>,
    /// When links that were lost with the network have had time to be made again.
    relinked_at: Duration,
    mesh: Mesh,
    lobby: Lobby,
    chat: Chat,
    play: Option<Play>,
    controls: Controls,
    events: VecDeque<Event>,
    called_at: Duration,
    review_at: Duration,
}

impl Room {
    /// Opens a room, or begins to join one.
    pub fn new(now: Duration, config: Config) -> Room {
        let mut rng = Pcg64::from_seed(config.entropy);
        let online = config.entry != Entry::Offline;
        let answered_at = (!online).then_some(now);
        let mut room = Room {
            games: config.games,
            me: config.identity.key(),
            online,
            door: Door::Knocking(Knock { since: now, answered_at, company: false }),
            signaling: None,
            relinked_at: now,
            lobby: Lobby::new(&config, rng.random()),
            mesh: Mesh::new(config.identity, Build::of(config.games)),
            rng,
            chat: Chat::default(),
            play: None,
            controls: Controls::default(),
            events: VecDeque::new(),
            called_at: now,
            review_at: now,
        };
        room.review(now);
        room
    }

    /// Takes news from the transport.
    pub fn handle(&mut self, now: Duration, event: NetEvent) {
        self.notice_freeze(now);
        if let Door::Knocking(knock) = &mut self.door {
            knock.company |= matches!(event, NetEvent::Dialing | NetEvent::Connected(..));
            knock.answered_at =
                knock.answered_at.or((event == NetEvent::SignalingUp).then_some(now));
        }
        match event {
            _ if matches!(self.door, Door::Closed(_)) => {}
            NetEvent::SignalingUp => {
                if let Some(Err(_)) = self.signaling.replace(Ok(())) {
                    self.relinked_at = now + RELINK;
                }
            }
            NetEvent::SignalingDown(reason) => self.signaling = Some(Err(reason)),
            NetEvent::Failed(reason) => self.close(Closed::Network(reason)),
            NetEvent::Dialing => {}
            NetEvent::Connected(link, ends) => {
                let inside = self.lobby.is_admitted();
                self.mesh.connect(link, ends, inside, self.rng.random());
            }
            NetEvent::Closed(link) => {
                // The last status on a link may hold a signature, and goes with the link.
                self.review_if_due(now);
                self.mesh.close(link);
            }
            NetEvent::Packet(link, channel, bytes) => {
                let Some(news) = self.mesh.receive(now, link, channel, &bytes) else { return };
                if matches!(news, News::Goodbye(..)) {
                    self.review_if_due(now);
                    self.mesh.take_goodbye(link);
                }
                self.hear(now, news);
            }
        }
    }

    fn hear(&mut self, now: Duration, news: News) {
        if !matches!(news, News::Inputs(..)) {
            self.review_at = now;
        }
        let (key, outcome) = match news {
            News::Foreign(build, true) if !self.lobby.is_admitted() => {
                let newer = self.mesh.build.is_newer_than(build);
                return self.close(if newer { Closed::RoomOutdated } else { Closed::Outdated });
            }
            News::Foreign(..) | News::Changed | News::Goodbye(_, None) => return,
            News::Said(key, words) => {
                let line = self.chat.line(now, &self.lobby.charter, (key, false), &words);
                return line.into_iter().for_each(|line| self.add_line(line));
            }
            News::Goodbye(key, Some(goodbye)) => {
                (key, self.play.as_mut().map(|play| play.receive_goodbye(key, &goodbye)))
            }
            News::Feed(key, message) => {
                (key, self.with_play(now, |play, env| play.receive_feed(env, key, message)))
            }
            News::Inputs(key, packet) => {
                (key, self.play.as_mut().map(|play| play.receive_inputs(key, packet)))
            }
        };
        if let Some(Err(offence)) = outcome {
            self.mesh.ignore(key, offence);
        }
    }

    /// Does what is due. Call it every few milliseconds.
    pub fn advance(&mut self, now: Duration) {
        self.notice_freeze(now);
        self.review_if_due(now);
        if !matches!(self.door, Door::Closed(_)) {
            self.with_play(now, Play::advance);
            self.mesh.flush(now, self.play.as_ref().map(Play::progress));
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
        self.with_play(now, |play, env| play.lie(env, lie));
        self.publish();
    }

    /// The next bytes to send.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.mesh.outbox.pop_front()
    }

    /// The next thing that happened.
    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// What to show.
    pub fn view(&self, now: Duration) -> View {
        View {
            status: match &self.door {
                Door::Knocking(_) => Status::Connecting,
                Door::Inside | Door::Lingering(_) | Door::Parting(_) => Status::Open,
                Door::Closed(reason) => Status::Closed(reason.clone()),
            },
            lobby: self.lobby.view(&self.mesh, &self.chat.muted),
            chat: self.chat.shown.clone(),
            play: self.play.as_ref().map(|play| play.view(now, &self.mesh, &self.controls)),
            signaling_down: self.signaling.clone().and_then(Result::err),
        }
    }

    /// A peer that was itself frozen must not take the gap for the others' silence.
    fn notice_freeze(&mut self, now: Duration) {
        let gap = now.saturating_sub(std::mem::replace(&mut self.called_at, now));
        if gap >= FREEZE {
            self.mesh.excuse(gap);
            self.play.iter_mut().for_each(|play| play.excuse(gap));
            if let Door::Knocking(knock) = &mut self.door {
                knock.excuse(gap);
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
        self.mesh.review(now);
        if matches!(self.door, Door::Knocking(_) | Door::Inside) {
            self.review_lobby(now);
        }
        self.review_door(now);
        if matches!(self.door, Door::Inside | Door::Lingering(_)) {
            self.follow_plan(now);
            self.with_play(now, Play::review);
            for text in self.chat.notices(&self.lobby.charter) {
                self.add_line(ChatLine { from: None, text });
            }
        }
        self.publish();
    }

    fn publish(&mut self) {
        let passing = matches!(self.door, Door::Knocking(_) | Door::Parting(_));
        let play = self.play.as_ref();
        self.mesh.set_needed(|key, status| {
            passing || play.is_some_and(|play| play.plays_with(key, status.standing.as_deref()))
        });
        let lobby = &self.lobby;
        let status = wire::Status {
            name: lobby.name.clone(),
            spectate: lobby.spectate,
            ready: lobby.ready,
            follows: lobby.allegiance(),
            hears: self.mesh.peers().map(|peer| peer.key).collect(),
            standing: self.play.as_ref().map(Play::standing),
        };
        self.mesh.publish(status, lobby.is_hosting().then_some(&lobby.charter));
    }

    fn review_lobby(&mut self, now: Duration) {
        self.lobby.find_host(now, &mut self.mesh, self.rng.random());
        if let Some(reason) = self.lobby.refusal() {
            self.close(reason);
        } else if self.lobby.is_hosting() {
            self.lobby.take_attendance(&self.mesh);
            if let Some(play) = &self.play
                && let Some(result) = play.result(&self.lobby.charter)
            {
                let (winners, present) = (result.winners.iter().copied(), play.present());
                self.lobby
                    .tally(winners.filter(|&it| result.counts && present.contains(it)).collect());
            }
            self.lobby.start_if_ready(&self.mesh, self.rng.random());
        }
    }

    fn review_door(&mut self, now: Duration) {
        match self.door {
            Door::Knocking(Knock { answered_at: Some(_), .. }) if self.lobby.is_admitted() => {
                self.door = Door::Inside;
                self.events.push_back(Event::Joined);
            }
            Door::Knocking(ref knock) => {
                let complaint = self.signaling.as_ref().and_then(|state| state.as_ref().err());
                knock.failure(now, complaint).into_iter().for_each(|reason| self.close(reason));
            }
            Door::Lingering(since) => {
                let needed = self.play.as_ref().is_some_and(|play| play.is_needed(&self.mesh));
                if !needed || now >= since + LINGER {
                    let heard: Vec<_> = self.mesh.peers().map(|peer| peer.key).collect();
                    let signed = self.play.as_ref().and_then(|it| it.goodbye(self.mesh.identity()));
                    let goodbye = Message::Goodbye(signed);
                    heard.into_iter().for_each(|key| self.mesh.send(key, &goodbye));
                    self.door = Door::Parting(now);
                }
            }
            Door::Parting(since) if self.mesh.is_delivered() || now >= since + LINGER => {
                self.close(Closed::Left);
            }
            Door::Inside | Door::Parting(_) | Door::Closed(_) => {}
        }
    }

    /// Plays the match that the lobby names, and no other.
    fn follow_plan(&mut self, now: Duration) {
        let plan = self.lobby.charter.plan.as_ref().filter(|plan| self.has_part_in(plan));
        if self.play.as_ref().map(Play::id) != plan.map(|plan| plan.id) {
            self.events.extend(self.play.take().and_then(|mut play| play.record()));
            self.controls.reset();
            let ticket = self.rng.random();
            self.play = plan
                .and_then(|plan| Play::new(now, self.games, plan, self.me, self.online, ticket));
        }
    }

    /// A match that is over is only for those who were there, and for its players while somebody
    /// can hand it to them.
    fn has_part_in(&self, plan: &Plan) -> bool {
        let mut standings = self.mesh.peers().filter_map(|peer| peer.status.standing.as_deref());
        !plan.over
            || self.play.as_ref().is_some_and(|play| play.id() == plan.id && play.has_begun())
            || plan.players().contains(&self.me) && standings.any(|it| it.has_end_of(plan.id))
    }

    fn with_play<T>(
        &mut self,
        now: Duration,
        act: impl FnOnce(&mut Play, &mut Env) -> T,
    ) -> Option<T> {
        let mut env = Env {
            now,
            mesh: &mut self.mesh,
            charter: &self.lobby.charter,
            controls: &mut self.controls,
            events: &mut self.events,
            rng: &mut self.rng,
            signaling_up: self.signaling == Some(Ok(())) && now >= self.relinked_at,
        };
        self.play.as_mut().map(|play| act(play, &mut env))
    }

    fn add_line(&mut self, line: ChatLine) {
        if self.chat.add(line.clone()) {
            self.events.push_back(Event::Chat(line));
        }
    }

    fn close(&mut self, reason: Closed) {
        self.events.extend(self.play.take().and_then(|mut play| play.record()));
        self.events.push_back(Event::Closed(reason.clone()));
        self.door = Door::Closed(reason);
    }
}
