//! On the desktop a thread runs the engine.

use std::panic;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use super::engine::{Engine, POLL_INTERVAL};
use super::outbox::Outbox;

/// The thread that polls an engine.
pub(crate) struct Task(JoinHandle<()>);

impl Task {
    pub(crate) fn join(self) {
        if let Err(payload) = self.0.join() {
            panic::resume_unwind(payload);
        }
    }
}

/// Makes an engine on a new thread, since a room cannot move, and polls it until it is over.
pub(crate) fn spawn(make: impl FnOnce() -> Engine + Send + 'static) -> (Outbox, Task) {
    let (made, outbox) = mpsc::channel();
    let thread = thread::spawn(move || {
        let mut engine = make();
        made.send(engine.outbox()).expect("the driver waits for this");
        while engine.poll(false).is_continue() {
            thread::sleep(POLL_INTERVAL);
        }
    });
    (outbox.recv().expect("the room's thread has begun"), Task(thread))
}
