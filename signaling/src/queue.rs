//! The frames that wait for each peer, bounded for one peer and for all together.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Notify, oneshot};

use crate::Limits;
use crate::wire::Refusal;

/// What a frame costs beyond its text: its place in the queue, and its allocation.
const FRAME_OVERHEAD: usize = 64;
/// More than a passed-on signal can cost beyond the message that brought it.
const RELAY_OVERHEAD: usize = 2 * FRAME_OVERHEAD;
/// How many places an empty queue keeps, so that a burst leaves no memory behind.
const PLACES_KEPT: usize = 4;
/// A peer whose queue has not been empty for this long is behind.
const BEHIND_AFTER: Duration = Duration::from_secs(1);

/// All peers' queues.
pub struct Queues {
    max_frames: usize,
    max_bytes: usize,
    max_total_bytes: usize,
    total_bytes: AtomicUsize,
    /// Locked before any one queue, and not for a signal unless the total is exceeded.
    open: Mutex<HashMap<u64, Arc<Queue>>>,
}

/// The frames for one connection.
pub struct Queue {
    all: Arc<Queues>,
    state: Mutex<State>,
    filled: Notify,
}

struct State {
    frames: VecDeque<Utf8Bytes>,
    bytes: usize,
    last_empty: Instant,
    /// Taken when the peer is dismissed, after which the queue takes no frames.
    dismiss: Option<oneshot::Sender<Refusal>>,
}

impl Queues {
    /// No queues yet.
    pub fn new(limits: &Limits) -> Arc<Self> {
        // Otherwise a message that is allowed would cost its receiver the connection.
        let one_message = limits.message_bytes().saturating_add(RELAY_OVERHEAD);
        Arc::new(Self {
            max_frames: limits.max_queue.get().into(),
            max_bytes: limits.max_queue_bytes.get().max(one_message),
            max_total_bytes: limits.max_total_queue_bytes.get().max(one_message),
            total_bytes: AtomicUsize::new(0),
            open: Mutex::default(),
        })
    }

    /// An empty queue, and what fires if its peer has to go. It must be [closed](Self::close).
    pub fn open(self: &Arc<Self>, connection: u64) -> (Arc<Queue>, oneshot::Receiver<Refusal>) {
        let (dismiss, dismissed) = oneshot::channel();
        let (frames, last_empty) = (VecDeque::new(), Instant::now());
        let state = Mutex::new(State { frames, bytes: 0, last_empty, dismiss: Some(dismiss) });
        let queue = Arc::new(Queue { all: self.clone(), state, filled: Notify::new() });
        self.open.lock().unwrap().insert(connection, queue.clone());
        (queue, dismissed)
    }

    /// Frees the queue of a connection that has ended.
    pub fn close(&self, connection: u64) {
        let mut open = self.open.lock().unwrap();
        if let Some(queue) = open.remove(&connection) {
            queue.discard();
        }
    }

    /// What all waiting frames cost.
    pub fn bytes(&self) -> usize {
        self.total_bytes.load(Relaxed)
    }

    fn exceeded(&self) -> bool {
        self.bytes() > self.max_total_bytes
    }

    /// Dismisses the peers that hold the most until the rest fit. Those that are behind go first,
    /// since a burst can make a prompt reader's queue the longest for a moment.
    fn shed(&self, now: Instant) {
        let open = self.open.lock().unwrap();
        while self.exceeded() {
            let ranked = open.values().filter_map(|queue| {
                let state = queue.state.lock().unwrap();
                let behind = now >= state.last_empty + BEHIND_AFTER;
                (state.bytes > 0).then_some(((behind, state.bytes), queue))
            });
            let Some((_, worst)) = ranked.max_by_key(|(rank, _)| *rank) else { return };
            worst.dismiss(Refusal::TooSlow);
        }
    }
}

impl Queue {
    /// Adds a frame. Past a limit, this peer or one that holds more is dismissed.
    pub fn push(&self, frame: Utf8Bytes, now: Instant) {
        let mut state = self.state.lock().unwrap();
        let cost = cost(&frame);
        if state.dismiss.is_none() {
            return;
        }
        if state.frames.is_empty() {
            state.last_empty = now;
        }
        if state.frames.len() >= self.all.max_frames || state.bytes + cost > self.all.max_bytes {
            drop(state);
            return self.dismiss(Refusal::TooSlow);
        }
        state.frames.push_back(frame);
        state.bytes += cost;
        self.all.total_bytes.fetch_add(cost, Relaxed);
        drop(state);
        self.filled.notify_one();
        if self.all.exceeded() {
            self.all.shed(now);
        }
    }

    /// Takes the oldest frame.
    pub fn pop(&self) -> Option<Utf8Bytes> {
        let mut state = self.state.lock().unwrap();
        let frame = state.frames.pop_front()?;
        state.bytes -= cost(&frame);
        self.all.total_bytes.fetch_sub(cost(&frame), Relaxed);
        if state.frames.is_empty() {
            state.frames.shrink_to(PLACES_KEPT);
        }
        Some(frame)
    }

    /// Waits until there are frames, and says how many.
    pub async fn waiting(&self) -> usize {
        loop {
            let frames = self.state.lock().unwrap().frames.len();
            if frames > 0 {
                return frames;
            }
            self.filled.notified().await;
        }
    }

    /// Sends the peer away. Its frames are freed at once, not when its task next runs.
    pub fn dismiss(&self, why: Refusal) {
        if let Some(dismiss) = self.discard() {
            // It fails only if the connection has ended by itself.
            dismiss.send(why).ok();
        }
    }

    fn discard(&self) -> Option<oneshot::Sender<Refusal>> {
        let mut state = self.state.lock().unwrap();
        state.frames = VecDeque::new();
        self.all.total_bytes.fetch_sub(std::mem::take(&mut state.bytes), Relaxed);
        state.dismiss.take()
    }
}

fn cost(frame: &Utf8Bytes) -> usize {
    frame.len() + FRAME_OVERHEAD
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Config;

    fn queues(flags: &str) -> Arc<Queues> {
        let flags = format!("server --max-message-bytes 1000 {flags}");
        Queues::new(&Config::parse_from(flags.split_whitespace()).limits)
    }

    /// Pushes frames that cost 1,000 bytes each.
    fn fill(queue: &Queue, frames: usize, now: Instant) {
        for _ in 0..frames {
            queue.push("x".repeat(1000 - FRAME_OVERHEAD).into(), now);
        }
    }

    #[test]
    fn a_queue_past_its_bytes_is_dismissed_and_holds_nothing_more() {
        let (all, now) = (queues("--max-queue-bytes 3000"), Instant::now());
        let (queue, mut dismissed) = all.open(0);
        fill(&queue, 3, now);
        assert!(dismissed.try_recv().is_err());
        fill(&queue, 2, now);
        assert_eq!(dismissed.try_recv(), Ok(Refusal::TooSlow));
        assert_eq!((all.bytes(), queue.pop()), (0, None));
    }

    #[test]
    fn past_the_total_the_peer_that_holds_the_most_goes() {
        let (all, now) = (queues("--max-total-queue-bytes 5000"), Instant::now());
        let mut peers = [0, 1, 2].map(|connection| all.open(connection));
        for ((queue, _), frames) in peers.iter().zip([2, 3, 1]) {
            fill(queue, frames, now);
        }
        assert_eq!(peers.each_mut().map(|peer| peer.1.try_recv().is_ok()), [false, true, false]);
        assert_eq!(all.bytes(), 3000);
    }

    #[test]
    fn peers_that_are_behind_go_before_one_that_is_sent_a_burst() {
        let (all, now) = (queues("--max-total-queue-bytes 5000"), Instant::now());
        let mut peers = [0, 1, 2].map(|connection| all.open(connection));
        peers.iter().for_each(|(queue, _)| fill(queue, 1, now));
        peers[2].0.pop();
        fill(&peers[2].0, 5, now + BEHIND_AFTER);
        assert_eq!(peers.each_mut().map(|peer| peer.1.try_recv().is_ok()), [true, true, false]);
    }

    #[test]
    fn frames_that_are_taken_or_left_behind_no_longer_count() {
        let all = queues("");
        let (queue, _dismissed) = all.open(0);
        fill(&queue, 3, Instant::now());
        queue.pop();
        assert_eq!(all.bytes(), 2000);
        all.close(0);
        assert_eq!((all.bytes(), Arc::strong_count(&queue)), (0, 1));
    }
}
