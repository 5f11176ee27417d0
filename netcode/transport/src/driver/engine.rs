//! One pass of the loop: actions and packets in, packets and events out.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use peercade_session::links::LinkManager;
use peercade_session::text;
use peercade_session::{Action, Config, Event, Hold, NetEvent, PlayView, Room, Status, View};
use web_time::Instant;

use super::outbox::{Change, Outbox};
use crate::carrier::WebRtc;
use crate::introducers::Introducers;
use crate::{IceServers, Invitations, Invite, OwnServer, entropy};

/// The pause between two polls: a quarter of the shortest tick.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// The longest pause while no match runs. A packet or an action ends it.
const IDLE_POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The pause between two looks at which links lead into the room.
const INVITE_INTERVAL: Duration = Duration::from_millis(100);
/// How long links outlive a closed room, for its last packets to get out.
const LINGER: Duration = Duration::from_millis(250);
/// How long a room may take over its goodbye once its driver is gone.
const GOODBYE: Duration = Duration::from_secs(4);
/// The most unread events. A hidden tab reads none, and then misses sounds, never results.
const UNREAD_EVENTS: usize = 4096;
/// The most characters of a panic's text that a player is shown.
const FAULT_CHARS: usize = 120;
const NO_WEBRTC: &str = "this browser has no WebRTC, or has it switched off; without that it can \
    join only a room that a friend's desktop game serves";

/// Where an online room is, and how to reach its people.
#[derive(Clone)]
pub struct Network {
    /// The room.
    pub invite: Invite,
    /// Used when the signaling server names none, as a stock `matchbox_server` does not, and in
    /// place of those that a link to relays names.
    pub ice: IceServers,
    /// It serves the room if that was opened on it, or if the game that served it goes.
    pub own_server: OwnServer,
    /// For a room that was opened on that server: the relays that it is on besides.
    pub relays: Option<Invite>,
}

impl From<Invite> for Network {
    /// With no STUN or TURN servers but those that the room names.
    fn from(invite: Invite) -> Network {
        Network {
            invite,
            ice: IceServers::default(),
            own_server: OwnServer::default(),
            relays: None,
        }
    }
}

/// What a driver asks of its engine.
pub(super) enum Request {
    Act(Action),
    AddRelays(Invite),
}

/// How long to wait before the next poll.
pub(crate) struct Pause {
    pub least: Duration,
    /// Unless the engine is [woken](super::waker).
    pub most: Duration,
}

type Links = LinkManager<WebRtc, Introducers>;

type Wake = Box<dyn FnMut(&View, Change) + Send>;

/// A room with its links.
pub(crate) struct Engine {
    started: Instant,
    room: Room,
    links: Option<Links>,
    invite_at: Duration,
    inbox: Receiver<Request>,
    is_shown: Arc<AtomicBool>,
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
        (inbox, is_shown): (Receiver<Request>, Arc<AtomicBool>),
        wake: Wake,
    ) -> Engine {
        let now = started.elapsed();
        let mut room = Room::new(now, config);
        let mut links = network.map(connect).transpose().unwrap_or_else(|advice| {
            room.handle(now, NetEvent::Failed(advice.to_owned()));
            None
        });
        let outbox =
            Outbox::new(room.view(now), links.as_mut().map(|it| it.introducer().invitations()));
        Engine {
            started,
            room,
            links,
            invite_at: now,
            inbox,
            is_shown,
            outbox,
            wake,
            hidden: false,
            stop_at: None,
        }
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
    pub(crate) fn poll(&mut self, hidden: bool) -> ControlFlow<(), Pause> {
        panic::catch_unwind(AssertUnwindSafe(|| self.try_turn(hidden))).unwrap_or_else(|payload| {
            let literal = payload.downcast_ref::<&str>().copied();
            let text = literal.or(payload.downcast_ref::<String>().map(String::as_str));
            self.room.abort(text::clean(text.unwrap_or("a panic"), FAULT_CHARS));
            self.publish(Arc::new(self.room.view(self.started.elapsed())));
            ControlFlow::Break(())
        })
    }

    fn try_turn(&mut self, hidden: bool) -> ControlFlow<(), Pause> {
        let now = self.started.elapsed();
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            self.room.act(now, Action::Away(hidden));
        }
        self.take_actions(now);
        if let Some(links) = &mut self.links {
            links.poll(now, &mut self.room);
            if links.carrier().is_missed() && !links.introducer().is_guest_of_a_game() {
                self.room.handle(now, NetEvent::Failed(NO_WEBRTC.to_owned()));
            }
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
        let rests = |play: &PlayView| play.result.is_some() || play.hold == Some(Hold::Suspended);
        let is_idle = view.status == Status::Open && view.play.as_ref().is_none_or(rests);
        // Where nobody waits for a key to show, once a tick will do.
        let is_shown = !hidden && self.is_shown.load(Ordering::Relaxed);
        let unseen = view.play.as_ref().filter(|_| !is_shown && !is_idle);
        let tick =
            |play: &PlayView| Duration::from_secs(1) / play.drawn.game().info.ticks_per_second;
        let least = unseen.map_or(POLL_INTERVAL, tick).min(IDLE_POLL_INTERVAL);
        let most = if is_idle && self.stop_at.is_none() { IDLE_POLL_INTERVAL } else { least };
        self.publish(Arc::new(view));
        match self.stop_at {
            Some(at) if at <= now => ControlFlow::Break(()),
            _ => ControlFlow::Continue(Pause { least, most }),
        }
    }

    fn take_actions(&mut self, now: Duration) {
        while self.stop_at.is_none() {
            match self.inbox.try_recv() {
                Ok(Request::Act(action)) => self.room.act(now, action),
                Ok(Request::AddRelays(invite)) => {
                    self.links.as_mut().and_then(|links| links.introducer().add_relays(invite));
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.room.act(now, Action::Leave);
                    self.stop_at = Some(now + GOODBYE);
                }
            }
        }
    }

    fn warning(&mut self) -> Option<String> {
        let links = self.links.as_mut()?;
        let stun = links.carrier().poll_stun_warning();
        if stun.is_some() {
            self.room.handle(self.started.elapsed(), NetEvent::NoStun);
        }
        // A game carries its guests' packets if need be.
        stun.filter(|_| !links.introducer().is_guest_of_a_game())
            .or_else(|| links.carrier().turn_warning())
    }

    /// Gives the room's links if they are due to be looked at, and announces it on the network.
    fn invite(&mut self, view: &View) -> Option<Invitations> {
        let now = self.started.elapsed();
        let introducers = self.links.as_mut().filter(|_| now >= self.invite_at)?.introducer();
        self.invite_at = now + INVITE_INTERVAL;
        let invitations = introducers.invitations();
        let is_listed = invitations.own_port.is_some() && view.status == Status::Open;
        introducers.served().inspect(|served| served.announce(is_listed.then_some(&view.lobby)));
        Some(invitations)
    }

    fn publish(&mut self, view: Arc<View>) {
        let events: Vec<_> = std::iter::from_fn(|| self.room.poll_event()).collect();
        if events.iter().any(|event| matches!(event, Event::Joined)) {
            self.invite_at = Duration::ZERO;
        }
        let (warning, invitations) = (self.warning(), self.invite(&view));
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
        if invitations.is_some() && invitations != published.invitations {
            (published.invitations, changed) = (invitations, true);
        }
        for event in events {
            if let Event::Recorded(new) = &event {
                published
                    .events
                    .retain(|old| !matches!(old, Event::Recorded(old) if old.id == new.id));
            }
            changed |= !matches!(event, Event::Checkpoint(_));
            let lasting =
                matches!(event, Event::Finished(_) | Event::Recorded(_) | Event::Closed(_));
            let stale = self.hidden && matches!(event, Event::Drawn(_) | Event::Reacted(..));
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

fn connect(network: Network) -> Result<Links, &'static str> {
    let (ice, introducers) = (network.ice.clone(), Introducers::new(network)?);
    // A room on this program's own server contacts others only along with relays.
    let ice = if introducers.served().is_some() { IceServers::default() } else { ice };
    let carrier = WebRtc::new(ice, introducers.served());
    Ok(LinkManager::new(Box::new(introducers), carrier, entropy()))
}

fn ticks(view: &View) -> Option<impl PartialEq> {
    view.play.as_ref().map(|play| (play.drawn.tick(), play.confirmed.tick()))
}

/// Whether two views are alike but for their ticks.
fn looks_same(a: &View, b: &View) -> bool {
    fn play(it: &PlayView) -> impl PartialEq {
        (it.id, it.rollbacks, &it.seats, &it.hold, &it.result)
    }
    (&a.status, &a.signaling_down, &a.chat) == (&b.status, &b.signaling_down, &b.chat)
        && a.lobby == b.lobby
        && a.play.as_ref().map(play) == b.play.as_ref().map(play)
}
