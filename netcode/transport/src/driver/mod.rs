//! Runs a room apart from drawing.

mod engine;
mod outbox;
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use peercade_session::{Action, Config, Event, View};
use web_time::Instant;

pub use self::engine::Network;
use self::engine::{Engine, Request};
pub use self::outbox::Change;
use self::outbox::Outbox;
pub(crate) use self::platform::waker;
use crate::{Invitations, Invite};

/// A running room. It goes on whether or not anything is drawn: on a thread of its own on the
/// desktop, and on a worker's ticks in a browser, where it also tells the room of a hidden tab.
///
/// On the desktop a panic in it closes the room, with the match recorded.
///
/// Dropping it says goodbye to the others in the background.
///
/// ```
/// use peercade_session::{Action, Config, Entry, Identity};
/// use peercade_transport::{AddressError, Driver, Invite, Network, entropy};
///
/// /// Joins the room of a pasted link, and says Ready.
/// fn join(games: &'static [peercade_sim::Game], link: &str) -> Result<Driver, AddressError> {
///     let network = Network::from(Invite::parse(link, None)?);
///     let (identity, name) = (Identity::from_secret(entropy()), "Ada".to_owned());
///     let config = Config { games, identity, name, entry: Entry::Join, spectate: false, entropy: entropy() };
///     let driver = Driver::start(config, Some(network), |_view, _change| { /* redraw */ });
///     driver.act(Action::Ready(true));
///     Ok(driver)
/// }
/// ```
pub struct Driver {
    started: Instant,
    actions: Sender<Request>,
    is_shown: Arc<AtomicBool>,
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
        let is_shown = Arc::new(AtomicBool::new(true));
        let inbox = (inbox, is_shown.clone());
        let (outbox, task) =
            platform::spawn(move || Engine::new(started, config, network, inbox, Box::new(wake)));
        Driver { started, actions, is_shown, outbox, task }
    }

    /// Says whether the desktop's window can be seen. While it cannot, a match is polled less often.
    pub fn set_shown(&self, is_shown: bool) {
        self.is_shown.store(is_shown, Ordering::Relaxed);
    }

    /// Passes on the player's action.
    pub fn act(&self, action: Action) {
        self.request(Request::Act(action));
    }

    fn request(&self, request: Request) {
        // Only a closed room has stopped listening.
        let _ = self.actions.send(request);
        self.task.wake();
    }

    /// Puts a room that was opened on this program's own server on the relays of `invite` too.
    pub fn add_relays(&self, invite: Invite) {
        self.request(Request::AddRelays(invite));
    }

    /// The links that lead into an online room just now.
    pub fn invitations(&self) -> Option<Invitations> {
        self.outbox.lock().invitations.clone()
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
