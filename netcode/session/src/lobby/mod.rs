//! Who is in the room, who hosts it, and what is played next.

mod heats;
mod host_actions;
mod host_migration;
mod local_players;
mod refusal;
mod seating;
mod start;
mod tickets;
mod view;
mod wins;

use std::time::Duration;

use peercade_sim::Game;

use crate::connections::{Connections, Peer};
use crate::protocol::{HostClaim, LobbyState, LocalPlayer, Person, PlayerState};
use crate::{Closed, Config, Entry, LocalId, PlayerKey, Ticket, Wins, limits};

pub(crate) struct Lobby {
    games: &'static [Game],
    /// The game that the state names.
    game: &'static Game,
    me: PlayerKey,
    online: bool,
    pub state: LobbyState,
    role: HostRole,
    /// Since when some pair has had no path, and whether that is too long.
    apart: Option<(Duration, bool)>,
    /// Who plays at this screen, its owner first.
    pub players: Vec<LocalPlayer>,
    /// Whether the owner only watches.
    pub spectate: bool,
    /// How many matches had been started when their votes were cast.
    voted_after: u32,
    /// Whether this peer has ever followed another as the host.
    has_followed: bool,
    /// The wins that this peer remembers of the room.
    recalled: Wins,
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
        let (me, name) = (config.identity.key(), &config.name);
        let first = &config.games[0];
        let game = Game::newest(config.games, first.info.id).unwrap_or(first);
        Lobby {
            games: config.games,
            game,
            me,
            online: config.entry != Entry::Offline,
            state: LobbyState::new(Person::new(me, name, 0), claim, game),
            role: match config.entry {
                Entry::Join | Entry::JoinOrWait => HostRole::Unknown,
                Entry::Create | Entry::Offline => HostRole::Mine,
            },
            apart: None,
            players: vec![LocalPlayer::new(LocalId::OWNER, name)],
            spectate: config.spectate,
            voted_after: 0,
            has_followed: false,
            recalled: Wins::new(),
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
        for at in 0..self.state.people.len() {
            let person = &mut self.state.people[at];
            let (players, spectate) = if person.key == self.me {
                (person.here, person.issued, person.ready) =
                    (true, self.issued, self.ready == round);
                (&self.players.clone(), self.spectate)
            } else if let Some(Peer { status, .. }) = connections.peer(person.key) {
                (person.issued, person.ready) = (status.issued, status.ready == round);
                // One that was restarted learns from this lobby who its players were.
                if status.follows.is_none_or(|follows| follows.claim != claim) {
                    continue;
                }
                (&status.players, status.spectate)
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
            person.spectate = spectate;
            self.update_players(at, players);
        }
    }

    fn admit(&mut self, key: PlayerKey) {
        let LobbyState { people, current, matches, .. } = &mut self.state;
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
        people.push(Person::new(key, "", *matches));
    }

    /// As the host, notes who plays at a member's screen. Those who are new wait from now on.
    fn update_players(&mut self, at: usize, said: &[LocalPlayer]) {
        let state = &mut self.state;
        if state.people[at].players.iter().map(|player| &player.said).eq(said) {
            return;
        }
        let known = std::mem::take(&mut state.people[at].players);
        if state.further_players() + said.len() > limits::KNOWN_FURTHER_PLAYERS {
            state.people.iter_mut().filter(|it| !it.here).for_each(|it| it.players.truncate(1));
        }
        let room = 1 + limits::KNOWN_FURTHER_PLAYERS.saturating_sub(state.further_players());
        let player = |said: &LocalPlayer| match known.iter().find(|it| it.said.id == said.id) {
            Some(known) => PlayerState { said: said.clone(), ..*known },
            None => PlayerState::new(said.clone(), state.matches),
        };
        state.people[at].players = said.iter().take(room).map(player).collect();
    }
}
