//! One pass of the loop: actions and packets in, packets and events out.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use peercade_session::links::{Introducer, LinkManager, Relays};
use peercade_session::text;
use peercade_session::{Action, Config, Event, LobbyView, NetEvent, PlayView, Room, Status, View};
use web_time::Instant;

use super::outbox::{Change, Outbox};
use crate::carrier::WebRtc;
use crate::relays::Internet;
use crate::signaling::Signaling;
use crate::{IceServers, Invite, Meeting, entropy};

/// The pause between two polls: a quarter of the shortest tick.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// How long links outlive a closed room, for its last packets to get out.
const LINGER: Duration = Duration::from_millis(250);
/// How long a room may take over its goodbye once its driver is gone.
const GOODBYE: Duration = Duration::from_secs(4);
/// The most unread events. A hidden tab reads none, and then misses sounds, never results.
const UNREAD_EVENTS: usize = 4096;
/// The most characters of a panic's text that a player is shown.
const FAULT_CHARS: usize = 120;

/// Where an online room is, and how to reach its people.
#[derive(Clone, Debug)]
pub struct Network {
    /// The room.
    pub invite: Invite,
    /// Used when the signaling server names none, as a stock `matchbox_server` does not, and in
    /// place of those that a link to relays names.
    pub ice: IceServers,
}

type Wake = Box<dyn FnMut(&View, Change) + Send>;

/// A room with its links.
pub(crate) struct Engine {
    started: Instant,
    room: Room,
    links: Option<LinkManager<WebRtc>>,
    inbox: Receiver<Action>,
    outbox: Outbox,
    wake: Wake,
    hidden: bool,
    stop_at: Option<Duration>,
}

impl Engine {
    pub(super) fn new(
        started: Instant,
        config: Config,
        network: Option<Network>,
        inbox: Receiver<Action>,
        wake: Wake,
    ) -> Engine {
        let now = started.elapsed();
        let mut room = Room::new(now, config);
        let links = network.map(connect).transpose().unwrap_or_else(|advice| {
            room.handle(now, NetEvent::Failed(advice.to_owned()));
            None
        });
        let outbox = Outbox::new(room.view(now));
        Engine { started, room, links, inbox, outbox, wake, hidden: false, stop_at: None }
    }

    pub(crate) fn outbox(&self) -> Outbox {
        self.outbox.clone()
    }

    /// Polls once more as the page goes, which saves the match and tells the others.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn close_page(&mut self) {
        self.room.act(self.started.elapsed(), Action::Closing);
        let _ = self.poll(true);
    }

    /// Does all that is due, given whether the page is `hidden`. Breaks when the room is over.
    pub(crate) fn poll(&mut self, hidden: bool) -> ControlFlow<()> {
        panic::catch_unwind(AssertUnwindSafe(|| self.try_turn(hidden))).unwrap_or_else(|payload| {
            let literal = payload.downcast_ref::<&str>().copied();
            let text = literal.or(payload.downcast_ref::<String>().map(String::as_str));
            self.room.abort(text::clean(text.unwrap_or("a panic"), FAULT_CHARS));
            self.publish(Arc::new(self.room.view(self.started.elapsed())));
            ControlFlow::Break(())
        })
    }

    fn try_turn(&mut self, hidden: bool) -> ControlFlow<()> {
        let now = self.started.elapsed();
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            self.room.act(now, Action::Away(hidden));
        }
        self.take_actions(now);
        if let Some(links) = &mut self.links {
            links.poll(now, &mut self.room);
        }
        self.room.advance(now);
        if let Some(links) = &mut self.links {
            links.send(std::iter::from_fn(|| self.room.poll_transmit()));
        }

        let view = self.room.view(now);
        if matches!(view.status, Status::Closed(_)) {
            let end = if self.links.is_some() { now + LINGER } else { now };
            self.stop_at = Some(self.stop_at.map_or(end, |at| at.min(end)));
        }
        self.publish(Arc::new(view));
        match self.stop_at {
            Some(at) if at <= now => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn take_actions(&mut self, now: Duration) {
        while self.stop_at.is_none() {
            match self.inbox.try_recv() {
                Ok(action) => self.room.act(now, action),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.room.act(now, Action::Leave);
                    self.stop_at = Some(now + GOODBYE);
                }
            }
        }
    }

    fn publish(&mut self, view: Arc<View>) {
        let warning = self.links.as_mut().and_then(|links| links.carrier().poll_warning());
        if warning.is_some() {
            self.room.handle(self.started.elapsed(), NetEvent::NoStun);
        }
        let events: Vec<_> = std::iter::from_fn(|| self.room.poll_event()).collect();
        for event in &events {
            if let Event::Recorded(recording) = event {
                (self.wake)(&view, Change::Recorded(recording.clone()));
            }
        }
        let mut published = self.outbox.lock();
        let mut changed = published.warning != warning || !looks_same(&published.view, &view);
        let ticked = ticks(&published.view) != ticks(&view);
        published.view = view.clone();
        published.warning = warning;
        for event in events {
            if let Event::Recorded(new) = &event {
                published
                    .events
                    .retain(|old| !matches!(old, Event::Recorded(old) if old.id == new.id));
            }
            changed |= !matches!(event, Event::Checkpoint(_));
            let lasting =
                matches!(event, Event::Finished(_) | Event::Recorded(_) | Event::Closed(_));
            let stale = self.hidden && matches!(event, Event::Drawn(_));
            if lasting || (!stale && published.events.len() < UNREAD_EVENTS) {
                published.events.push(event);
            }
        }
        drop(published);
        if changed || ticked {
            (self.wake)(&view, if changed { Change::Other } else { Change::Ticked });
        }
    }
}

fn connect(Network { invite, ice }: Network) -> Result<LinkManager<WebRtc>, &'static str> {
    let introducer: Box<dyn Introducer<Hints = IceServers>> = match invite.meeting {
        Meeting::Server(server) => Box::new(Signaling::new(&server, &invite.code)),
        Meeting::Relays { relays, stun, .. } => {
            let secret = invite.code.secret().ok_or("a room on relays needs a long code")?;
            let ice = if ice.urls.is_empty() { stun } else { ice.clone() };
            Box::new(Relays::new(Internet, relays.urls(), secret, ice, entropy()))
        }
    };
    Ok(LinkManager::new(introducer, WebRtc::new(ice)?, entropy()))
}

fn ticks(view: &View) -> Option<impl PartialEq> {
    view.play.as_ref().map(|play| (play.drawn.tick(), play.confirmed.tick()))
}

/// Whether two views are alike but for their ticks.
fn looks_same(a: &View, b: &View) -> bool {
    fn lobby(it: &LobbyView) -> impl PartialEq {
        let people = (it.hosting, &it.members, &it.bots, it.local_players, it.max_players);
        let choices = (it.game.info.id, &it.settings, it.mode, it.input_delay, it.locked);
        (people, choices, &it.blocker)
    }
    fn play(it: &PlayView) -> impl PartialEq {
        (it.id, it.rollbacks, &it.seats, &it.hold, &it.result)
    }
    (&a.status, &a.signaling_down, &a.chat) == (&b.status, &b.signaling_down, &b.chat)
        && lobby(&a.lobby) == lobby(&b.lobby)
        && a.play.as_ref().map(play) == b.play.as_ref().map(play)
}
