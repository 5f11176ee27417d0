//! Who is in which room. A room exists for as long as somebody is in it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use matchbox_protocol::PeerId;
use serde_json::value::RawValue;
use tokio::sync::{oneshot, watch};
use url::Host;

use crate::Limits;
use crate::metrics::Metrics;
use crate::queue::{Queue, Queues};
use crate::wire::{self, Event, Refusal};

/// All rooms. Joining and leaving lock the directory and then one room; a signal locks only the
/// room, so that a busy room does not hold up the others.
pub struct Rooms {
    limits: Limits,
    metrics: Metrics,
    queues: Arc<Queues>,
    directory: Mutex<Directory>,
}

#[derive(Default)]
struct Directory {
    rooms: HashMap<String, Arc<Room>>,
    peers: usize,
    connections_ever: u64,
    closed: bool,
}

#[derive(Default)]
struct Room {
    members: Mutex<Vec<Member>>,
    /// The first public name by which a member called the server.
    public_name: watch::Sender<Option<Host>>,
}

struct Member {
    id: PeerId,
    /// Tells a resumed connection from the one that it replaced.
    connection: u64,
    queue: Arc<Queue>,
}

/// One connection's place in a room. Dropping it leaves the room.
pub struct Membership {
    /// How many others were there first.
    pub others: usize,
    /// Frames for this peer.
    pub queue: Arc<Queue>,
    pub id: PeerId,
    connection: u64,
    code: String,
    room: Arc<Room>,
    rooms: Arc<Rooms>,
}

impl Rooms {
    /// No rooms yet.
    pub fn new(limits: Limits, metrics: Metrics) -> Arc<Self> {
        Arc::new(Self {
            limits,
            metrics,
            queues: Queues::new(&limits),
            directory: Mutex::default(),
        })
    }

    /// Puts `id` into the room `code`, in place of an older connection with that id, and tells
    /// the others to call it. The receiver fires if this peer has to go.
    pub fn join(
        self: &Arc<Self>,
        code: String,
        id: PeerId,
    ) -> Result<(Membership, oneshot::Receiver<Refusal>), Refusal> {
        let mut directory = self.directory.lock().unwrap();
        let room = directory.rooms.get(&code).cloned().unwrap_or_default();
        let mut members = room.members.lock().unwrap();
        if directory.closed {
            return Err(Refusal::ShuttingDown);
        } else if let Some(older) = members.iter().position(|member| member.id == id) {
            members.swap_remove(older).queue.dismiss(Refusal::Replaced);
        } else if members.len() >= self.limits.max_room_peers.get() {
            return Err(Refusal::RoomFull);
        } else if directory.peers >= self.limits.max_peers.get() {
            return Err(Refusal::TooManyPeers);
        } else if members.is_empty() && directory.rooms.len() >= self.limits.max_rooms.get() {
            return Err(Refusal::TooManyRooms);
        } else {
            directory.peers += 1;
        }

        broadcast(&members, &Event::NewPeer(id));
        let others = members.len();
        directory.connections_ever += 1;
        let connection = directory.connections_ever;
        let (queue, dismissed) = self.queues.open(connection);
        members.push(Member { id, connection, queue: queue.clone() });
        drop(members);
        directory.rooms.insert(code.clone(), room.clone());
        self.metrics.joins.inc();
        self.publish(&directory);
        let rooms = self.clone();
        Ok((Membership { others, queue, id, connection, code, room, rooms }, dismissed))
    }

    /// Sends everybody away. Nobody is told that the others left, for their matches go on.
    pub fn close(&self) {
        let mut directory = self.directory.lock().unwrap();
        directory.closed = true;
        for (_, room) in directory.rooms.drain() {
            for member in room.members.lock().unwrap().drain(..) {
                member.queue.dismiss(Refusal::ShuttingDown);
            }
        }
    }

    /// How many bytes wait for all peers together.
    pub fn queued_bytes(&self) -> usize {
        self.queues.bytes()
    }

    fn publish(&self, directory: &Directory) {
        self.metrics.peers.set(directory.peers as i64);
        self.metrics.rooms.set(directory.rooms.len() as i64);
    }
}

impl Membership {
    /// Follows the first public name by which a member has called the server, which may be `own`.
    pub fn public_name(&self, own: Option<&Host>) -> watch::Receiver<Option<Host>> {
        self.room.public_name.send_if_modified(|name| {
            let is_first = name.is_none() && own.is_some();
            *name = name.take().or(own.cloned());
            is_first
        });
        self.room.public_name.subscribe()
    }

    /// Passes a signal to `receiver`, if that peer is in this room.
    pub fn pass_on(&self, receiver: PeerId, data: &RawValue) {
        let frame = wire::encode(&Event::Signal { sender: self.id, data });
        let members = self.room.members.lock().unwrap();
        if let Some(member) = members.iter().find(|member| member.id == receiver) {
            member.queue.push(frame, Instant::now());
            self.rooms.metrics.signals.inc();
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.rooms.queues.close(self.connection);
        let mut directory = self.rooms.directory.lock().unwrap();
        let mut members = self.room.members.lock().unwrap();
        let Some(own) = members.iter().position(|member| member.connection == self.connection)
        else {
            return;
        };
        members.swap_remove(own);
        broadcast(&members, &Event::PeerLeft(self.id));
        directory.peers -= 1;
        if members.is_empty() {
            directory.rooms.remove(&self.code);
        }
        self.rooms.publish(&directory);
    }
}

fn broadcast(members: &[Member], event: &Event) {
    let (frame, now) = (wire::encode(event), Instant::now());
    for member in members {
        member.queue.push(frame.clone(), now);
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Config;

    #[test]
    fn a_peer_whose_queue_overflows_is_dismissed_and_nobody_else() {
        let limits = Config::parse_from(["server", "--max-queue", "2"]).limits;
        let rooms = Rooms::new(limits, Metrics::default());
        let join = || rooms.join("A".into(), PeerId(uuid::Uuid::new_v4())).unwrap();
        let ((sender, mut sender_dismissed), (slow, mut slow_dismissed)) = (join(), join());
        sender.pass_on(slow.id, RawValue::NULL);
        sender.pass_on(slow.id, RawValue::NULL);
        assert!(slow_dismissed.try_recv().is_err());
        sender.pass_on(slow.id, RawValue::NULL);
        assert_eq!(slow_dismissed.try_recv(), Ok(Refusal::TooSlow));
        assert!(sender_dismissed.try_recv().is_err());
    }
}
