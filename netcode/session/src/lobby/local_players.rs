//! The players at this screen.

use peercade_sim::Game;

use super::refusal::{Refusal, within};
use super::{HostRole, Lobby};
use crate::limits::{LOCAL_PLAYERS, PLAYERS};
use crate::protocol::LocalPlayer;
use crate::{LocalId, Player, text};

impl Lobby {
    /// The name of the screen's owner.
    pub fn name(&self) -> &str {
        &self.players[0].name
    }

    /// Adds a player, or renames one.
    pub fn add_player(&mut self, id: LocalId, name: &str) -> Result<(), Refusal> {
        let known = self.players.iter().position(|player| player.id == id);
        let name = match text::clean(name, 1).is_empty() && id != LocalId::OWNER {
            true => self.numbered_name(known.unwrap_or(self.players.len())),
            false => text::name(name),
        };
        match known {
            Some(at) => self.players[at].name = name,
            None => {
                self.check_room_for_one_more()?;
                self.players.push(LocalPlayer::new(id, &name));
            }
        }
        Ok(())
    }

    pub fn remove_player(&mut self, id: LocalId) {
        self.players.retain(|player| player.id != id || id == LocalId::OWNER);
    }

    pub fn set_spectate(&mut self, spectate: bool) -> Result<(), Refusal> {
        if self.spectate && !spectate && self.playing_here() >= LOCAL_PLAYERS.into() {
            return Err(Refusal::ScreenFull);
        }
        self.spectate = spectate;
        Ok(())
    }

    pub fn set_local_players(&mut self, count: u8) -> Result<(), Refusal> {
        self.spectate = within("the number of players", count, 0, LOCAL_PLAYERS)? == 0;
        self.players.truncate(1);
        (1..count).try_for_each(|id| self.add_player(LocalId(id.into()), ""))
    }

    /// Makes this screen's players those that have its seats among `owners`, and gives them by seat. A
    /// record has only their names, so a seat goes to the player of that name, or else to a new one.
    pub fn seat_locally(&mut self, owners: &[Player]) -> Vec<LocalId> {
        let mut known = self.players.split_off(1);
        let mut taken = Vec::from_iter(known.iter().map(|player| player.id));
        self.spectate = true;
        let seat = |owner: &Player| {
            let Some(name) = owner.name().filter(|_| owner.key() == Some(self.me)) else {
                // Another screen's players take their seats by the same numbers.
                let earlier = owners.iter().take_while(|it| !std::ptr::eq(*it, owner));
                return LocalId(earlier.filter(|it| it.key() == owner.key()).count() as u64);
            };
            let id = known.extract_if(.., |player| player.name == name).next().map(|it| it.id);
            let id =
                id.or((0..).map(LocalId).find(|id| !taken.contains(id))).unwrap_or(LocalId::OWNER);
            taken.push(id);
            match id {
                LocalId::OWNER => self.spectate = false,
                _ => self.players.push(LocalPlayer::new(id, name)),
            }
            id
        };
        owners.iter().map(seat).collect()
    }

    pub fn vote(&mut self, id: LocalId, game: Option<String>) -> Result<(), Refusal> {
        let position = |id: String| {
            let game = Game::newest(self.games, &id).ok_or(Refusal::UnknownGame(id))?;
            Ok::<_, Refusal>(self.games.iter().take_while(|it| *it != game).count())
        };
        let vote = game.map(position).transpose()?.map(|at| at as u8);
        self.players.iter_mut().find(|player| player.id == id).ok_or(Refusal::Nobody)?.vote = vote;
        Ok(())
    }

    /// Lets the votes lapse as a match begins. A peer that was restarted takes back the players that
    /// the room remembers of it.
    pub fn review_local_players(&mut self) {
        if std::mem::replace(&mut self.voted_after, self.state.matches) != self.state.matches {
            self.players.iter_mut().for_each(|player| player.vote = None);
        }
        if self.role != HostRole::Followed || std::mem::replace(&mut self.has_followed, true) {
            return;
        }
        let former = self.state.person(self.issuer(self.me, self.shown).unwrap_or(self.me));
        if let Some(former) = former.filter(|it| it.players.len() > 1 && self.players.len() == 1) {
            self.players.extend(former.players[1..].iter().map(|player| player.said.clone()));
            self.spectate = former.spectate;
        }
    }

    fn playing_here(&self) -> usize {
        self.players.len() - usize::from(self.spectate)
    }

    fn check_room_for_one_more(&self) -> Result<(), Refusal> {
        let elsewhere = self.state.willing().filter(|(id, _)| id.key != self.me).count();
        match self.playing_here() {
            here if here >= LOCAL_PLAYERS.into() => Err(Refusal::ScreenFull),
            here if here + elsewhere >= PLAYERS => Err(Refusal::RoomFull),
            _ => Ok(()),
        }
    }

    /// The first such name from the one for `position` on that nobody else here has.
    fn numbered_name(&self, position: usize) -> String {
        let owner = self.online.then(|| self.name());
        let is_free = |name: &String| {
            self.players.iter().enumerate().all(|(at, it)| at == position || it.name != *name)
        };
        let mut names = (position as u64 + 1..).map(|number| text::numbered_name(owner, number));
        names.find(is_free).unwrap_or_default()
    }
}
