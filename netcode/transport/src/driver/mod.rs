//! Runs a room apart from drawing.

mod engine;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use peercade_session::{Action, Config, Event, Recording, View};
use web_time::Instant;

pub(crate) use self::engine::Engine;
use crate::{IceServers, Invite, platform};

/// The pause between two turns of the loop: a quarter of the shortest tick.
pub(crate) const TURN: Duration = Duration::from_millis(4);

/// Where an online room is, and how to reach its people.
#[derive(Clone, Debug)]
pub struct Network {
    /// The room.
    pub invite: Invite,
    /// Used when the signaling server names none, as a stock `matchbox_server` does not.
    pub ice: IceServers,
}

/// Why a driver wakes its screen.
#[derive(Clone, Debug)]
pub enum Change {
    /// Only the match's clock has moved on, which an idle turn need not draw.
    Ticked,
    /// There is a match to save, which cannot wait for a frame. Its event follows.
    Recorded(Arc<Recording>),
    /// There are events, or the view differs in some other way.
    Other,
}

/// A running room. It goes on whether or not anything is drawn: on a thread of its own on the
/// desktop, and on a worker's ticks in a browser, where it also tells the room of a hidden tab.
///
/// On the desktop a panic in it closes the room, with the match recorded.
///
/// Dropping it says goodbye to the others in the background.
pub struct Driver {
    started: Instant,
    actions: Sender<Action>,
    outbox: Outbox,
    task: platform::Task,
}

impl Driver {
    /// Opens the room of `config`. Without a `network` no socket is opened.
    ///
    /// `wake` is called whenever there are new events or the view has changed, also in a hidden
    /// tab. It must return quickly.
    pub fn start(
        config: Config,
        network: Option<Network>,
        wake: impl FnMut(&View, Change) + Send + 'static,
    ) -> Driver {
        let started = Instant::now();
        let (actions, inbox) = mpsc::channel();
        let (outbox, task) =
            platform::spawn(move || Engine::new(started, config, network, inbox, Box::new(wake)));
        Driver { started, actions, outbox, task }
    }

    /// Passes on the player's wish.
    pub fn act(&self, action: Action) {
        // Only a closed room has stopped listening.
        let _ = self.actions.send(action);
    }

    /// What to show.
    pub fn view(&self) -> Arc<View> {
        self.outbox.lock().view.clone()
    }

    /// What has happened since the last call, oldest first.
    pub fn events(&self) -> Vec<Event> {
        std::mem::take(&mut self.outbox.lock().events)
    }

    /// A fault that does not end the room but may keep friends out, such as a dead STUN server.
    pub fn warning(&self) -> Option<String> {
        self.outbox.lock().warning.clone()
    }

    /// The clock of [`PlayView::blend`](peercade_session::PlayView::blend).
    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Says goodbye and, on the desktop, waits the moment that this takes, so that the process may
    /// exit. Returns the last events.
    pub fn leave(self) -> Vec<Event> {
        let Driver { actions, outbox, task, .. } = self;
        drop(actions);
        task.join();
        std::mem::take(&mut outbox.lock().events)
    }
}

/// What the engine leaves for its driver.
#[derive(Clone)]
pub(crate) struct Outbox(Arc<Mutex<News>>);

struct News {
    view: Arc<View>,
    events: Vec<Event>,
    warning: Option<String>,
}

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
