//! Who is in the room, who hosts it, and what is played next.

mod host_actions;
mod host_migration;
mod seating;
mod tickets;

use std::time::Duration;

use peercade_sim::Game;

use crate::connections::Connections;
use crate::protocol::{HostClaim, LobbyState, Person, Seats};
use crate::{Closed, Config, Entry, LobbyView, MemberView, PlayerKey, Ticket, limits, text};

pub(crate) struct Lobby {
    games: &'static [Game],
    /// The game that the state names.
    game: &'static Game,
    me: PlayerKey,
    online: bool,
    local_players: u8,
    pub state: LobbyState,
    role: HostRole,
    /// Since when some pair has had no path, and whether that is too long.
    apart: Option<(Duration, bool)>,
    pub name: String,
    pub spectate: bool,
    /// See [`PeerStatus::ready`](crate::protocol::PeerStatus::ready).
    pub ready: Option<u32>,
    /// See [`PeerStatus::issued`](crate::protocol::PeerStatus::issued).
    pub issued: Option<Ticket>,
    pub shown: Option<Ticket>,
}

#[derive(Clone, Copy, PartialEq)]
enum HostRole {
    /// No host has been reached yet, and the state is blank.
    Unknown,
    Mine,
    Followed,
    /// The host has been unreachable since then.
    Vacant(Duration),
}

impl Lobby {
    pub fn new(config: &Config, claim: u64) -> Lobby {
        let (me, name) = (config.identity.key(), text::name(&config.name));
        let first = &config.games[0];
        let game = Game::newest(config.games, first.info.id).unwrap_or(first);
        Lobby {
            games: config.games,
            game,
            me,
            online: config.entry != Entry::Offline,
            local_players: 1,
            state: LobbyState::new(Person::new(me, &name), claim, game),
            role: match config.entry {
                Entry::Join | Entry::JoinOrWait => HostRole::Unknown,
                Entry::Create | Entry::Offline => HostRole::Mine,
            },
            apart: None,
            name,
            spectate: config.spectate,
            ready: None,
            issued: None,
            shown: None,
        }
    }

    pub fn is_hosting(&self) -> bool {
        self.role == HostRole::Mine
    }

    pub fn is_admitted(&self) -> bool {
        self.role != HostRole::Unknown && self.state.person(self.me).is_some()
    }

    pub fn followed_claim(&self) -> Option<HostClaim> {
        matches!(self.role, HostRole::Mine | HostRole::Followed).then(|| self.state.host_claim())
    }

    /// Why the host keeps this player out.
    pub fn refusal(&self) -> Option<Closed> {
        let has_ticket = self.issuer(self.me, self.shown).is_some();
        self.refusal_of(self.me).filter(|_| self.role == HostRole::Followed && !has_ticket)
    }

    /// Why `key` may not come in. The host and the newcomer both go by this.
    fn refusal_of(&self, key: PlayerKey) -> Option<Closed> {
        let state = &self.state;
        let person = state.person(key);
        let seated = state.running().is_some_and(|config| !config.seats_of(key).is_empty());
        if state.kicked.contains(&key) {
            Some(Closed::Kicked)
        } else if seated || person.is_some_and(|person| person.here) {
            None
        } else if state.locked && person.is_none() {
            Some(Closed::Locked)
        } else {
            let full = state.here().count() >= usize::from(self.seat_limit()) + limits::SPECTATORS;
            full.then_some(Closed::Full)
        }
    }

    pub fn set_ready(&mut self, ready: bool) {
        self.ready = ready.then_some(self.state.round);
    }

    /// As the host, lets everyone's Ready lapse.
    fn next_round(&mut self) {
        self.state.round = self.state.round.wrapping_add(1);
        self.state.people.iter_mut().for_each(|person| person.ready = false);
    }

    /// As the host, lets people in and notes what each says of themselves.
    pub fn update_members(&mut self, connections: &Connections) {
        let claim = self.state.claim;
        for peer in connections.peers() {
            let joining = peer.status.follows.is_some_and(|follows| follows.claim == claim);
            match self.issuer(peer.key, peer.status.shown) {
                Some(issuer) if joining => self.redeem(issuer, peer.key, connections),
                None if joining && self.refusal_of(peer.key).is_none() => self.admit(peer.key),
                _ => {}
            }
        }
        let round = Some(self.state.round);
        for person in &mut self.state.people {
            let (name, spectate, ready) = if person.key == self.me {
                (person.here, person.issued) = (true, self.issued);
                (&self.name, self.spectate, self.ready)
            } else if let Some(peer) = connections.peer(person.key) {
                person.issued = peer.status.issued;
                (&peer.status.name, peer.status.spectate, peer.status.ready)
            } else {
                // One whom only the others reach stays, so that the missing link gets named.
                let reachable =
                    connections.peers().any(|peer| peer.status.reachable.contains(&person.key));
                // The host asked for a match with them, and not for one without.
                if person.here
                    && !reachable
                    && !person.spectate
                    && !connections.has_departed(person.key)
                {
                    self.ready = None;
                }
                person.here &= reachable;
                continue;
            };
            person.name.clone_from(name);
            (person.spectate, person.ready) = (spectate, ready == round);
        }
    }

    fn admit(&mut self, key: PlayerKey) {
        let LobbyState { people, current, .. } = &mut self.state;
        if let Some(person) = people.iter_mut().find(|person| person.key == key) {
            person.here = true;
            return;
        }
        if people.len() >= limits::KNOWN_PEOPLE {
            let seated =
                |key| current.as_ref().is_some_and(|config| !config.seats_of(key).is_empty());
            let spare = people.iter().position(|person| !person.here && !seated(person.key));
            let Some(oldest) = spare else { return };
            people.remove(oldest);
        }
        people.push(Person::new(key, &text::name("")));
    }

    /// As the host, counts the running match's result, once.
    pub fn tally(&mut self, winners: Seats) {
        let Some(config) = self.state.current.as_mut().filter(|config| !config.over) else {
            return;
        };
        config.over = true;
        for person in &mut self.state.people {
            // Further seats at one screen are guests', whose wins are not this person's.
            let won =
                config.seats_of(person.key).first().is_some_and(|seat| winners.contains(seat));
            person.wins = person.wins.saturating_add(won.into());
        }
    }

    pub fn view(&self, connections: &Connections, muted: &[PlayerKey]) -> LobbyView {
        let state = &self.state;
        let seating = self.seating();
        let members = state.here().map(|person| {
            let me = person.key == self.me;
            MemberView {
                key: person.key,
                name: if me { &self.name } else { &person.name }.clone(),
                me,
                host: person.key == state.host,
                ready: if me { self.ready == Some(state.round) } else { person.ready },
                seated: seating.people.iter().any(|seated| seated.key == person.key),
                spectating: if me { self.spectate } else { person.spectate },
                muted: muted.contains(&person.key),
                link: connections.peer(person.key).map(|peer| peer.quality),
                wins: person.wins,
            }
        });
        LobbyView {
            online: self.online,
            hosting: self.is_hosting(),
            members: members.collect(),
            bots: seating.bots.to_vec(),
            local_players: self.local_players,
            game: self.game,
            settings: state.settings.clone(),
            mode: state.mode,
            input_delay: state.input_delay,
            max_players: self.seat_limit(),
            locked: state.locked,
            blocker: self.blocker(connections),
        }
    }
}
