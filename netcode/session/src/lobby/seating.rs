//! Who sits in the next match, and whether it can begin.

use std::time::Duration;

use peercade_sim::{Level, Setup};

use super::Lobby;
use crate::connections::Connections;
use crate::protocol::{MatchConfig, MatchId, Person};
use crate::{Blocker, Header, Player, limits};

pub(super) struct Seating<'a> {
    /// One entry a seat, so a shared screen's person comes several times.
    pub people: Vec<&'a Person>,
    /// The bots that still fit, since people come first.
    pub bots: &'a [Level],
}

impl Seating<'_> {
    pub fn len(&self) -> u8 {
        (self.people.len() + self.bots.len()) as u8
    }
}

impl Lobby {
    pub(super) fn seat_limit(&self) -> u8 {
        let allowed = self.game.seats(&self.state.settings);
        self.state.max_players.clamp(*allowed.start(), *allowed.end())
    }

    pub(super) fn seating(&self) -> Seating<'_> {
        let limit = usize::from(self.seat_limit());
        let willing = self.state.here().filter(|person| !person.spectate);
        let seats =
            willing.flat_map(|person| std::iter::repeat_n(person, self.local_players.into()));
        let people: Vec<_> = seats.take(limit).collect();
        let bots = &self.state.bots;
        Seating { bots: &bots[..bots.len().min(limit - people.len())], people }
    }

    pub(super) fn blocker(&self, connections: &Connections) -> Option<Blocker> {
        match self.state.running() {
            Some(_) => Some(Blocker::Running),
            None => self.seating_blocker(connections).or_else(|| {
                let people = self.seating().people.into_iter();
                let waiting =
                    people.filter(|person| !person.ready && person.key != self.state.host);
                let names: Vec<_> = waiting.map(|person| person.name.clone()).collect();
                (!names.is_empty()).then_some(Blocker::NotReady(names))
            }),
        }
    }

    pub(super) fn seating_blocker(&self, connections: &Connections) -> Option<Blocker> {
        let seating = self.seating();
        let fewest = *self.game.seats(&self.state.settings).start();
        // Online, somebody has to run the match.
        let missing = fewest
            .saturating_sub(seating.len())
            .max((self.online && seating.people.is_empty()).into());
        if missing > 0 {
            return Some(Blocker::TooFew(missing));
        }
        let (one, other) = self.pair_without_path(connections)?;
        Some(match self.apart {
            Some((_, true)) => Blocker::Unreachable(one, other),
            _ => Blocker::Connecting(one, other),
        })
    }

    pub fn review_paths(&mut self, now: Duration, connections: &Connections) {
        let since = self.apart.map_or(now, |(since, _)| since);
        let pair = self.pair_without_path(connections);
        self.apart = pair.map(|_| (since, now >= since + limits::NO_PATH_AFTER));
    }

    /// The names of two whom the next match needs, and who do not reach each other.
    fn pair_without_path(&self, connections: &Connections) -> Option<(String, String)> {
        let (seating, host) = (self.seating(), self.state.person(self.state.host));
        let needed = || seating.people.iter().copied().chain(host);
        let lacks_link = |one: &Person, other: &Person| match connections.peer(one.key) {
            Some(peer) => !peer.status.reachable.contains(&other.key),
            None => one.key == self.me && connections.peer(other.key).is_none(),
        };
        needed()
            .flat_map(|one| needed().map(move |other| (one, other)))
            .find(|(one, other)| one.key != other.key && lacks_link(one, other))
            .map(|(one, other)| (one.name.clone(), other.name.clone()))
    }

    /// As the host, begins the next match if everyone is ready for it.
    pub fn start_if_ready(&mut self, connections: &Connections, entropy: u64) {
        if self.ready == Some(self.state.round) && self.blocker(connections).is_none() {
            self.start(entropy);
        }
    }

    pub(super) fn start(&mut self, entropy: u64) {
        let seating = self.seating();
        let people = (1..).zip(&seating.people).map(|(number, person)| Player::Person {
            key: person.key,
            name: match number {
                2.. if !self.online => format!("Player {number}"),
                _ => person.name.clone(),
            },
        });
        let header = Header {
            game: self.game.info.id.to_owned(),
            version: self.game.info.version,
            setup: Setup {
                // Short enough to read out, and for JSON to carry exactly.
                seed: self.state.seed.unwrap_or(entropy >> 32),
                seats: seating.len(),
                settings: self.state.settings.clone(),
            },
            players: people.chain(seating.bots.iter().map(|&level| Player::Bot(level))).collect(),
        };
        let owners = header.players.clone();
        self.announce(header, owners, entropy);
    }

    /// Makes `header` the running match.
    pub fn announce(&mut self, header: Header, owners: Vec<Player>, id: MatchId) {
        self.next_round();
        let state = &mut self.state;
        state.matches = state.matches.wrapping_add(1);
        state.current = Some(MatchConfig {
            id,
            owners,
            header,
            mode: state.mode,
            input_delay: state.input_delay,
            max_ticks: state.max_ticks,
            over: false,
        });
    }
}
