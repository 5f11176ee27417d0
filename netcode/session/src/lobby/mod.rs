//! Who is in the room, who hosts it, and what is played next.

mod charter;
mod controls;
mod seating;
mod succession;

use std::time::Duration;

use peercade_sim::Game;

use self::charter::Person;
pub(crate) use self::charter::{Allegiance, Charter};
use crate::mesh::Mesh;
use crate::play::Seats;
use crate::{Closed, Config, Entry, LobbyView, MemberView, PlayerKey, limits, text};

pub(crate) struct Lobby {
    games: &'static [Game],
    /// The game that the charter names.
    game: &'static Game,
    me: PlayerKey,
    online: bool,
    local_players: u8,
    pub charter: Charter,
    authority: Authority,
    pub name: String,
    pub spectate: bool,
    /// See [`Status::ready`](crate::wire::Status::ready).
    pub ready: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Authority {
    /// No host has been heard yet, and the charter is a blank.
    Unknown,
    Mine,
    Followed,
    /// The host has not been heard since then.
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
            charter: Charter::found(Person::new(me, &name), claim, game),
            authority: match config.entry {
                Entry::Join => Authority::Unknown,
                Entry::Create | Entry::Offline => Authority::Mine,
            },
            name,
            spectate: config.spectate,
            ready: None,
        }
    }

    pub fn is_hosting(&self) -> bool {
        self.authority == Authority::Mine
    }

    pub fn is_admitted(&self) -> bool {
        self.authority != Authority::Unknown && self.charter.person(self.me).is_some()
    }

    pub fn allegiance(&self) -> Option<Allegiance> {
        matches!(self.authority, Authority::Mine | Authority::Followed)
            .then(|| self.charter.allegiance())
    }

    /// Why the host keeps this player out.
    pub fn refusal(&self) -> Option<Closed> {
        let refusal = self.charter.refusal(self.me, self.seat_limit());
        refusal.filter(|_| self.authority == Authority::Followed)
    }

    pub fn set_ready(&mut self, ready: bool) {
        self.ready = ready.then_some(self.charter.round);
    }

    /// As the host, lets everyone's Ready lapse.
    fn next_round(&mut self) {
        self.charter.round = self.charter.round.wrapping_add(1);
        self.charter.people.iter_mut().for_each(|person| person.ready = false);
    }

    /// As the host, lets people in and notes what each says of themselves.
    pub fn take_attendance(&mut self, mesh: &Mesh) {
        let claim = self.charter.claim;
        for peer in mesh.peers() {
            let knocking = peer.status.follows.is_some_and(|follows| follows.claim == claim);
            if knocking && self.charter.refusal(peer.key, self.seat_limit()).is_none() {
                self.admit(peer.key);
            }
        }
        let round = Some(self.charter.round);
        for person in &mut self.charter.people {
            let (name, spectate, ready) = if person.key == self.me {
                person.here = true;
                (&self.name, self.spectate, self.ready)
            } else if let Some(peer) = mesh.peer(person.key) {
                (&peer.status.name, peer.status.spectate, peer.status.ready)
            } else {
                // One whom only the others hear stays, so that the missing link gets named.
                let heard = mesh.peers().any(|peer| peer.status.hears.contains(&person.key));
                // The host asked for a match with them, and not for one without.
                if person.here && !heard && !person.spectate && !mesh.has_departed(person.key) {
                    self.ready = None;
                }
                person.here &= heard;
                continue;
            };
            person.name.clone_from(name);
            (person.spectate, person.ready) = (spectate, ready == round);
        }
    }

    fn admit(&mut self, key: PlayerKey) {
        let Charter { people, plan, .. } = &mut self.charter;
        if let Some(person) = people.iter_mut().find(|person| person.key == key) {
            person.here = true;
            return;
        }
        if people.len() >= limits::KNOWN_PEOPLE {
            let seated = |key| plan.as_ref().is_some_and(|plan| !plan.seats_of(key).is_empty());
            let spare = people.iter().position(|person| !person.here && !seated(person.key));
            let Some(oldest) = spare else { return };
            people.remove(oldest);
        }
        people.push(Person::new(key, &text::name("")));
    }

    /// As the host, counts the running match's result, once.
    pub fn tally(&mut self, winners: Seats) {
        let Some(plan) = self.charter.plan.as_mut().filter(|plan| !plan.over) else { return };
        plan.over = true;
        for person in &mut self.charter.people {
            // Further seats at one screen are guests', whose wins are not this person's.
            let won = plan.seats_of(person.key).first().is_some_and(|seat| winners.contains(seat));
            person.wins = person.wins.saturating_add(won.into());
        }
    }

    pub fn view(&self, mesh: &Mesh, muted: &[PlayerKey]) -> LobbyView {
        let charter = &self.charter;
        let seating = self.seating();
        let members = charter.here().map(|person| {
            let me = person.key == self.me;
            MemberView {
                key: person.key,
                name: if me { &self.name } else { &person.name }.clone(),
                me,
                host: person.key == charter.host,
                ready: if me { self.ready == Some(charter.round) } else { person.ready },
                seated: seating.people.iter().any(|seated| seated.key == person.key),
                spectating: if me { self.spectate } else { person.spectate },
                muted: muted.contains(&person.key),
                link: mesh.peer(person.key).map(|peer| peer.quality),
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
            settings: charter.settings.clone(),
            mode: charter.mode,
            input_delay: charter.input_delay,
            max_players: self.seat_limit(),
            locked: charter.locked,
            blocker: self.blocker(mesh),
        }
    }
}
