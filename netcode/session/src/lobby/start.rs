//! Whether the next match can begin, and its beginning.

use std::time::Duration;

use peercade_sim::Setup;

use super::Lobby;
use super::seating::Seating;
use crate::connections::Connections;
use crate::protocol::{MatchConfig, MatchId, Person};
use crate::{Blocker, Header, LocalId, Player, limits};

impl Lobby {
    pub(super) fn blocker(&self, seating: &Seating, connections: &Connections) -> Option<Blocker> {
        match self.state.running() {
            Some(_) => Some(Blocker::Running),
            None => self.seating_blocker(seating, connections).or_else(|| {
                let waiting = self.seated_members(seating);
                let waiting = waiting.filter(|it| !it.ready && it.key != self.state.host);
                let names = Vec::from_iter(waiting.map(|person| person.name().to_owned()));
                (!names.is_empty()).then_some(Blocker::NotReady(names))
            }),
        }
    }

    pub(super) fn seating_blocker(
        &self,
        seating: &Seating,
        connections: &Connections,
    ) -> Option<Blocker> {
        // Nobody wins a cup alone.
        let fewest = if seating.heat.is_some() { 2 } else { 0 };
        let fewest = fewest.max(*self.game.seats(&self.state.settings).start());
        // Online, somebody has to run the match.
        let missing = fewest
            .saturating_sub(seating.len())
            .max((self.online && seating.people.is_empty()).into());
        if missing > 0 {
            return Some(Blocker::TooFew(missing));
        }
        let (one, other) = self.pair_without_path(seating, connections)?;
        Some(match self.apart {
            Some((_, true)) => Blocker::Unreachable(one, other),
            _ => Blocker::Connecting(one, other),
        })
    }

    fn seated_members(&self, seating: &Seating) -> impl Iterator<Item = &Person> + Clone {
        self.state.here().filter(|person| seating.people.iter().any(|id| id.key == person.key))
    }

    pub fn review_paths(&mut self, now: Duration, connections: &Connections) {
        let since = self.apart.map_or(now, |(since, _)| since);
        let pair = self.pair_without_path(&self.seating(), connections);
        self.apart = pair.map(|_| (since, now >= since + limits::NO_PATH_AFTER));
    }

    /// The names of two whom the next match needs, and who do not reach each other.
    fn pair_without_path(
        &self,
        seating: &Seating,
        connections: &Connections,
    ) -> Option<(String, String)> {
        let needed = self.seated_members(seating).chain(self.state.person(self.state.host));
        let needed = Vec::from_iter(needed);
        let lacks_link = |one: &Person, other: &Person| match connections.peer(one.key) {
            Some(peer) => !peer.status.reachable.contains(&other.key),
            None => one.key == self.me && connections.peer(other.key).is_none(),
        };
        let mut pairs = needed.iter().flat_map(|one| needed.iter().map(move |other| (one, other)));
        pairs
            .find(|(one, other)| one.key != other.key && lacks_link(one, other))
            .map(|(one, other)| (one.name().to_owned(), other.name().to_owned()))
    }

    /// As the host, begins the next match if everyone is ready for it.
    pub fn start_if_ready(&mut self, connections: &Connections, entropy: u64) {
        let seating = (self.ready == Some(self.state.round)).then(|| self.seating());
        if let Some(seating) = seating.filter(|it| self.blocker(it, connections).is_none()) {
            self.start(seating, entropy);
        }
    }

    pub(super) fn start(&mut self, seating: Seating, entropy: u64) {
        let people = seating.people.iter().filter_map(|&id| {
            Some(Player::Person { key: id.key, name: self.state.player(id)?.said.name.clone() })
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
        self.start_heat(&seating, entropy);
        let (owners, locals) = (header.players.clone(), seating.people.iter().map(|id| id.local));
        self.announce(header, owners, locals.collect(), entropy);
    }

    /// Makes `header` the running match. `locals` has an entry for each seat up to the last person's.
    pub fn announce(
        &mut self,
        header: Header,
        owners: Vec<Player>,
        mut locals: Vec<LocalId>,
        id: MatchId,
    ) {
        self.next_round();
        locals.resize(owners.len(), LocalId::OWNER);
        let state = &mut self.state;
        let config = MatchConfig {
            id,
            owners,
            locals,
            header,
            mode: state.mode,
            input_delay: state.input_delay,
            max_ticks: state.max_ticks,
            over: false,
        };
        let matches = state.matches.wrapping_add(1);
        for (id, player) in state.players_mut() {
            player.won_last = false;
            if config.seat_of(id).is_some() {
                (player.waiting_since, player.played) = (matches, player.played.saturating_add(1));
            }
        }
        (state.matches, state.current) = (matches, Some(config));
    }
}
