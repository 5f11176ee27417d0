//! Public Nostr relays as the introducer. Every event goes to all of them, so one is enough.
//!
//! No relay knows who is in a room. A newcomer announces itself, each member welcomes it, and it
//! dials them. From then on a peer is present while the room has a path to it.

mod announcements;
mod contact;
mod event;
mod relay;

use std::collections::BTreeMap;
use std::time::Duration;

use self::announcements::Announcements;
use self::contact::{Contact, Content, NOTE_BYTES, Note};
use self::event::{Event, Keys};
use self::relay::{Need, Relay};
pub use self::relay::{RelayNetwork, RelaySocket};
use super::{Introducer, IntroducerEvent, PeerId, PeerMessage};
use crate::limits::SERVER_TIMEOUT;
use crate::protocol::Message;
use crate::rate_limit::RateLimit;
use crate::{Path, Room};

/// The most peers that are remembered. An event to them all stays below 64 KiB.
const CONTACTS: usize = 192;
/// How long a peer without a path may be silent before it counts as gone.
const ABSENT_AFTER: Duration = Duration::from_secs(15);
/// The most events that a peer sends. Messages that wait go together.
const EVENTS_PER_SECOND: u32 = 4;
const EVENT_BURST: u32 = 12;
/// How long relays get before their silence is reported, in time for a room to give the reason.
const FIRST_ANSWER: Duration = SERVER_TIMEOUT.saturating_sub(Duration::from_secs(1));

/// Introduces the peers who share a secret, through relays that learn nothing of it.
pub struct Relays<N: RelayNetwork, Hints> {
    network: N,
    keys: Keys,
    id: PeerId,
    relays: Vec<Relay<N::Socket>>,
    /// For the carrier, until a relay first works.
    hints: Option<Hints>,
    /// Whether the last report was that a relay works.
    reported: Option<bool>,
    now: Duration,
    contacts: BTreeMap<PeerId, Contact>,
    last_note: u64,
    /// To each peer that the room reaches.
    paths: BTreeMap<PeerId, Path>,
    announcements: Announcements,
    rate: RateLimit,
    events: Vec<IntroducerEvent<Hints>>,
}

impl<N: RelayNetwork, Hints> Relays<N, Hints> {
    /// For the room of `secret`, on the relays at `urls`. `entropy` must be fresh random bytes.
    pub fn new(
        network: N,
        urls: &[String],
        secret: [u8; 16],
        hints: Hints,
        entropy: [u8; 32],
    ) -> Self {
        let keys = Keys::new(secret, entropy);
        Relays {
            network,
            id: keys.id(),
            keys,
            relays: urls.iter().cloned().map(Relay::new).collect(),
            hints: Some(hints),
            reported: None,
            now: Duration::ZERO,
            contacts: BTreeMap::new(),
            last_note: 0,
            paths: BTreeMap::new(),
            announcements: Announcements::new(),
            rate: RateLimit::new(EVENTS_PER_SECOND, EVENT_BURST),
            events: Vec::new(),
        }
    }

    /// What relays will call the peer that begins with `entropy`, in any room.
    pub fn id_for(entropy: [u8; 32]) -> PeerId {
        Keys::new([0; 16], entropy).id()
    }

    fn works(&self) -> bool {
        self.relays.iter().any(Relay::works)
    }

    /// Keeps the relays connected, and gives the events of others that they have sent.
    fn poll_relays(&mut self, worried: bool) -> Vec<Event> {
        let (need, mut arrived) = (Need { urgent: !self.works(), worried }, Vec::new());
        let mut returned = false;
        for relay in &mut self.relays {
            if relay.is_due(self.now, need) {
                relay.open(self.now, self.network.connect(&relay.url), &self.keys.filter());
            }
            let news = relay.poll(self.now, need);
            returned |= news.returned;
            for event in news.events {
                if event.sender() == self.id { relay.note_echo() } else { arrived.push(event) }
            }
        }
        if returned && need.urgent {
            self.announcements.search_room(self.now);
            self.contacts.values_mut().for_each(|contact| contact.hurry(self.now));
        }
        arrived
    }

    /// Says when the relays begin or cease to work. This peer's id and its dialing outlast that.
    fn report(&mut self) {
        let works = self.works();
        let all_failed = self.relays.iter().all(|relay| relay.fault.is_some());
        let too_early = self.reported.is_none() && !works && !all_failed && self.now < FIRST_ANSWER;
        if too_early || self.reported.replace(works) == Some(works) {
            return;
        }
        if !works {
            self.events.push(IntroducerEvent::Slow(self.failure()));
        } else if !self.report_up() {
            self.events.push(IntroducerEvent::Recovered);
        }
    }

    /// Gives the link manager this peer's id, and says whether that was still to do.
    fn report_up(&mut self) -> bool {
        let Some(hints) = self.hints.take() else { return false };
        self.events.push(IntroducerEvent::Up { id: self.id, others: false, hints });
        self.reported = Some(true);
        true
    }

    fn failure(&self) -> String {
        let mut causes = BTreeMap::<&str, Vec<&str>>::new();
        for relay in &self.relays {
            let name = relay.url.split_once("://").map_or(&*relay.url, |(_, name)| name);
            causes.entry(relay.fault.as_deref().unwrap_or("no answer")).or_default().push(name);
        }
        let causes = causes.iter().map(|(cause, names)| format!("{}: {cause}", names.join(", ")));
        let causes = Vec::from_iter(causes).join("; ");
        format!(
            "no relay works; check your connection and your clock, or try another network ({causes})"
        )
    }

    fn receive(&mut self, event: &Event) {
        let (now, sender) = (self.now, event.sender());
        let Some((serial, bytes)) = self.keys.unseal(event).filter(|_| sender != self.id) else {
            return;
        };
        let is_new = self.contacts.get(&sender).is_none_or(|it| it.window.is_new(serial));
        let Ok(Content { announce, parts }) = serde_json::from_slice(&bytes) else { return };
        let own_part = parts.into_iter().find(|part| part.to == self.id.0.to_be_bytes());
        let has_path = self.paths.contains_key(&sender);
        if !is_new || has_path && own_part.is_none() || !event.is_signed() {
            return;
        }
        let Some(contact) = self.contact(sender) else { return };
        contact.window.take(serial);
        let notes = own_part.map(|part| contact.receive(now, part)).unwrap_or_default();
        let was_present = contact.present;
        contact.present |= !notes.is_empty();
        // Any event of a stranger's stands in for an announcement that was missed.
        let welcome = !has_path && (announce || !contact.present);
        if !notes.is_empty() {
            // It could only answer because a relay works.
            self.report_up();
            self.announcements.found_room(now);
        }
        for note in notes {
            self.events.extend(match note {
                Note::Welcome => (!was_present).then_some(IntroducerEvent::Arrived(sender)),
                Note::Message(message) => Some(IntroducerEvent::Message(sender, message)),
            });
        }
        if welcome {
            self.queue(sender, Note::Welcome);
        }
    }

    /// The contact for `id`, which is made if there is room for it.
    fn contact(&mut self, id: PeerId) -> Option<&mut Contact> {
        if !self.contacts.contains_key(&id) && self.contacts.len() >= CONTACTS {
            let absent = self.contacts.iter().filter(|(_, contact)| !contact.present);
            let oldest = *absent.min_by_key(|(_, contact)| contact.heard_at)?.0;
            self.contacts.remove(&oldest);
        }
        Some(self.contacts.entry(id).or_default())
    }

    fn queue(&mut self, to: PeerId, note: Note) {
        self.last_note += 1;
        let (now, number) = (self.now, self.last_note);
        if let Some(contact) = self.contact(to) {
            contact.push(now, number, note);
        }
    }

    /// Counts in those with a path, and counts out those who have long been silent without one.
    fn review_presence(&mut self) {
        let mut lost = false;
        for (&id, contact) in &mut self.contacts {
            if let Some(path) = self.paths.get(&id) {
                contact.heard_at = self.now;
                if !std::mem::replace(&mut contact.present, true) {
                    self.events.push(IntroducerEvent::Arrived(id));
                }
                if !is_tunnel(Some(path)) {
                    contact.settle();
                }
            } else if contact.present && self.now >= contact.heard_at + ABSENT_AFTER {
                (contact.present, lost) = (false, true);
                contact.clear();
                self.events.push(IntroducerEvent::Left(id));
            }
        }
        if lost {
            self.announcements.search_peer(self.now);
        }
    }

    /// Sends the relays one event, with all that is due and fits.
    fn publish(&mut self) {
        let now = self.now;
        self.announcements.set_failing(now, self.reported == Some(false));
        let announce = self.announcements.poll(now, self.paths.keys().all(|&id| id > self.id));
        let is_due =
            |id: &PeerId, contact: &Contact| contact.is_due(now) && !is_tunnel(self.paths.get(id));
        if !announce && !self.contacts.iter().any(|(id, it)| is_due(id, it))
            || !self.rate.spend(now)
        {
            return;
        }
        let (mut parts, mut space) = (Vec::new(), NOTE_BYTES);
        for (id, contact) in self.contacts.iter_mut().filter(|(id, it)| is_due(id, it)) {
            if let Some(left) = space.checked_sub(contact.bytes()) {
                space = left;
                parts.push(contact.next_part(now, id.0.to_be_bytes()));
            }
        }
        if announce {
            self.announcements.note_sent(now);
        }
        let event = self.seal(&Content { announce, parts });
        self.relays.iter_mut().for_each(|relay| relay.publish(&event));
    }

    fn seal(&mut self, content: &Content) -> Event {
        let bytes = serde_json::to_vec(content).expect("content is plain data");
        self.keys.seal(self.network.unix_time(), &bytes)
    }
}

fn is_tunnel(path: Option<&Path>) -> bool {
    matches!(path, Some(Path::Player(_)))
}

impl<N: RelayNetwork, Hints> Introducer for Relays<N, Hints> {
    type Hints = Hints;

    fn poll(&mut self, now: Duration, worried: bool) -> Vec<IntroducerEvent<Hints>> {
        self.now = now;
        let arrived = self.poll_relays(worried);
        self.report();
        arrived.iter().for_each(|event| self.receive(event));
        self.review_presence();
        self.publish();
        std::mem::take(&mut self.events)
    }

    fn send(&mut self, to: PeerId, message: PeerMessage) {
        self.queue(to, Note::Message(message));
    }

    /// Two peers in a tunnel send their events through it, so their tries cost the relays nothing.
    fn consult(&mut self, room: &mut Room) {
        self.paths.clear();
        for (id, path) in room.meet_on_relays().map(|(id, path)| (PeerId(id), path)) {
            // A link shows whose id it is. Through a tunnel, anyone can claim one.
            if self.contact(id).is_some()
                && self.paths.get(&id).is_none_or(|it| is_tunnel(Some(it)))
            {
                self.paths.insert(id, path);
            }
        }
        for id in room.take_departures().into_iter().map(PeerId) {
            self.paths.remove(&id);
            if let Some(contact) = self.contacts.get_mut(&id) {
                contact.present = false;
                contact.clear();
                self.events.push(IntroducerEvent::Left(id));
            }
        }
        for event in room.take_introductions().iter().flat_map(|text| serde_json::from_str(text)) {
            self.receive(&event);
        }
        let due = self
            .contacts
            .iter_mut()
            .filter(|(id, it)| it.is_due(self.now) && is_tunnel(self.paths.get(id)));
        let parts =
            Vec::from_iter(due.map(|(id, it)| (*id, it.next_part(self.now, id.0.to_be_bytes()))));
        for (id, part) in parts {
            let event = self.seal(&Content { announce: false, parts: vec![part] });
            let text = serde_json::to_string(&event).expect("an event is plain data");
            room.send_to_id(id.0, &Message::Introduction(text));
        }
    }
}
