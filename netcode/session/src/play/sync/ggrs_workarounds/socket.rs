//! The socket that ggrs talks to. Only its inputs travel, and only checked ones reach it.
//!
//! Its handshake is answered on the spot, since an epoch has just done that job, and its timed
//! messages are dropped, since they follow the real clock and heartbeats do their job.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::message::{self, Body};
use crate::protocol::InputRuns;

/// Messages on their way into and out of ggrs, by the remote's position.
#[derive(Clone, Default)]
pub(super) struct Socket(Rc<RefCell<Queues>>);

#[derive(Default)]
struct Queues {
    incoming: Vec<(usize, ggrs::Message)>,
    /// The latest inputs for each remote: their start, and their frames.
    outgoing: BTreeMap<usize, (u32, InputRuns)>,
}

impl Socket {
    pub fn deliver(&self, remote: usize, body: Body) {
        self.0.borrow_mut().incoming.extend(body.into_message().map(|message| (remote, message)));
    }

    pub fn take_outgoing(&self, remote: usize) -> Option<(u32, InputRuns)> {
        self.0.borrow_mut().outgoing.remove(&remote)
    }
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, &remote: &usize) {
        match Body::of(message) {
            Some(Body::SyncRequest(number)) => self.deliver(remote, Body::SyncReply(number)),
            Some(Body::Input { start, bytes, .. }) => {
                let inputs = message::unpack(&bytes).map(|runs| (remote, (start as u32, runs)));
                self.0.borrow_mut().outgoing.extend(inputs);
            }
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().incoming)
    }
}
