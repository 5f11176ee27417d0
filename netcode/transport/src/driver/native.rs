//! On the desktop a thread runs the engine.

use std::ops::ControlFlow;
use std::panic;
use std::sync::{Arc, mpsc};
use std::task::{Wake, Waker};
use std::thread::{self, JoinHandle, Thread};

use super::engine::{Engine, Pause};
use super::outbox::Outbox;

/// The thread that polls an engine.
pub(crate) struct Task(JoinHandle<()>);

impl Task {
    pub(crate) fn wake(&self) {
        self.0.thread().unpark();
    }

    pub(crate) fn join(self) {
        self.wake();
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
        while let ControlFlow::Continue(Pause { least, most }) = engine.poll(false) {
            thread::sleep(least);
            thread::park_timeout(most - least);
        }
    });
    (outbox.recv().expect("the room's thread has begun"), Task(thread))
}

/// Ends the pause of the engine that is being polled.
pub(crate) fn waker() -> Waker {
    struct Unpark(Thread);

    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }

    thread_local!(static WAKER: Waker = Arc::new(Unpark(thread::current())).into());
    WAKER.with(Waker::clone)
}
