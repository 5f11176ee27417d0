//! The lobby as a screen shows it.

use peercade_sim::Seat;

use super::Lobby;
use super::seating::Seating;
use crate::connections::Connections;
use crate::protocol::{Person, PlayerState};
use crate::{LobbyView, MemberView, Place, PlayerId, PlayerKey, PlayerView};

impl Lobby {
    pub fn view(&self, connections: &Connections, muted: &[PlayerKey]) -> LobbyView {
        let (state, seating) = (&self.state, self.seating());
        let member = |person: &Person| {
            let me = person.key == self.me;
            let players = Vec::from_iter(person.players().map(|it| self.player_view(it, &seating)));
            MemberView {
                key: person.key,
                name: players[0].name.clone(),
                me,
                host: person.key == state.host,
                ready: if me { self.ready == Some(state.round) } else { person.ready },
                seated: players.iter().any(|player| player.seat().is_some()),
                muted: muted.contains(&person.key),
                link: connections.peer(person.key).map(|peer| peer.quality),
                players,
            }
        };
        LobbyView {
            online: self.online,
            hosting: self.is_hosting(),
            members: state.here().map(member).collect(),
            bots: self.fitting_bots().to_vec(),
            local_players: self.players.iter().map(|player| player.id).collect(),
            rotation: state.rotation,
            cup: self.cup_view(seating.heat.as_ref()),
            kept: state.kept.then(|| state.wins.clone()),
            game: self.game,
            settings: state.settings.clone(),
            mode: state.mode,
            input_delay: state.input_delay,
            max_players: self.seat_limit(),
            locked: state.locked,
            blocker: self.blocker(&seating, connections),
        }
    }

    /// What this screen's own players have said shows at once, and not only when the host has it.
    fn player_view(&self, (id, player): (PlayerId, &PlayerState), seating: &Seating) -> PlayerView {
        let own = self.players.iter().find(|it| id.key == self.me && it.id == id.local);
        let said = own.unwrap_or(&player.said);
        let position =
            |among: &[PlayerId]| among.iter().position(|&it| it == id).map(|at| at as u8);
        let seat = position(&seating.people).map(|at| Place::Seat(Seat(at)));
        PlayerView {
            id,
            name: said.name.clone(),
            place: seat.or(position(&seating.queue).map(Place::Queue)).unwrap_or(Place::Watching),
            wins: self.wins_of(id),
            vote: said.vote.and_then(|at| self.games.get(usize::from(at))).map(|game| game.info.id),
        }
    }
}
