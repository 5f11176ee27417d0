//! Reconnecting, in virtual time, to a server that the test plays.

use std::cell::RefCell;
use std::rc::Rc;

use futures::channel::mpsc;
use futures::{FutureExt, future};

use super::*;

const STEP: Duration = Duration::from_millis(100);
const ASSIGNED: &str = r#"{"IdAssigned":"00000000-0000-0000-0000-000000000007"}"#;
const FULL: &str = r#"{"Refused":{"reason":"The room is full.","retry":false}}"#;

struct Rig {
    signaling: Signaling,
    /// The server's end of each socket that was opened.
    sockets: Rc<RefCell<Vec<mpsc::Sender<String>>>>,
    now: Duration,
}

impl Rig {
    fn new() -> Rig {
        let sockets = Rc::new(RefCell::new(Vec::new()));
        let opened = sockets.clone();
        let open = move || {
            let (to_peer, incoming) = mpsc::channel(9);
            opened.borrow_mut().push(to_peer);
            Socket {
                pump: future::maybe_done(future::pending().boxed_local()),
                outgoing: mpsc::channel(9).0,
                incoming,
            }
        };
        let mut signaling = Signaling::over(
            "ws://a.test/ws".parse().unwrap(),
            Box::new(open),
            Box::new(|| future::ready(Health::Running).boxed_local()),
        );
        signaling.poll(Duration::ZERO, false);
        Rig { signaling, sockets, now: Duration::ZERO }
    }

    fn send(&self, frame: &str) {
        self.sockets.borrow_mut().last_mut().unwrap().try_send(frame.to_owned()).unwrap();
    }

    /// The next event, and how long it took.
    fn next(&mut self, worried: bool) -> (Event, Duration) {
        let since = self.now;
        let event = (0..600).find_map(|_| {
            self.now += STEP;
            self.signaling.poll(self.now, worried).pop()
        });
        (event.expect("something happens within a minute"), self.now - since)
    }

    /// How long it takes until another socket is opened.
    fn reconnect(&mut self) -> Duration {
        let (since, opened) = (self.now, self.sockets.borrow().len());
        while self.sockets.borrow().len() == opened {
            self.now += STEP;
            assert_eq!(self.signaling.poll(self.now, false), []);
        }
        self.now - since
    }
}

#[test]
fn a_silent_server_is_reported_slow_then_given_up_and_dialed_again() {
    for (worried, probe_after) in [(false, PROBE_IDLE), (true, PROBE_WORRIED)] {
        let mut rig = Rig::new();
        rig.send(ASSIGNED);
        assert!(matches!(rig.next(worried).0, Event::Up { id: PeerId(7), .. }));
        assert!(
            matches!(rig.next(worried), (Event::Slow(_), after) if after == probe_after + SLOW)
        );
        assert!(matches!(rig.next(worried), (Event::Down(_), after) if after == GIVE_UP - SLOW));
        assert_eq!(rig.reconnect(), RETRY);
    }
}

#[test]
fn a_slow_server_that_answers_keeps_its_connection() {
    let mut rig = Rig::new();
    rig.send(ASSIGNED);
    rig.next(true);
    assert!(matches!(rig.next(true).0, Event::Slow(_)));
    rig.send(ASSIGNED);
    assert_eq!((rig.next(true).0, rig.sockets.borrow().len()), (Event::Recovered, 1));
}

#[test]
fn a_refusal_is_final_only_for_a_peer_that_was_never_let_in() {
    let (mut new, mut returning) = (Rig::new(), Rig::new());
    new.send(FULL);
    assert_eq!(new.next(false).0, Event::Refused("The room is full.".into()));
    returning.send(ASSIGNED);
    returning.next(false);
    returning.send(FULL);
    assert_eq!(returning.next(false).0, Event::Down("The room is full.".into()));
    assert_eq!(returning.reconnect(), RETRY_REFUSED);
}

#[test]
fn a_websocket_that_hangs_while_the_server_is_running_is_put_down_to_a_proxy() {
    let (event, after) = Rig::new().next(false);
    assert!(matches!(&event, Event::Slow(why) if why.contains("blocks WebSockets")), "{event:?}");
    assert_eq!(after, STUCK + STEP);
}
