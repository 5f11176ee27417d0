//! The lobby as its host keeps it. Everyone holds a copy, so that anyone can take over.

use std::collections::BTreeSet;
use std::sync::Arc;

use peercade_sim::{Game, Level, MAX_SEATS, Settings, SyncMode, Tick};
use serde::{Deserialize, Serialize};

use super::match_config::MatchConfig;
use crate::cup::Cup;
use crate::{LocalId, PlayerId, PlayerKey, Rotation, Ticket, Wins, limits, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LobbyState {
    pub host: PlayerKey,
    /// Drawn whenever somebody becomes the host, so that a restarted host is a new claimant.
    pub claim: u64,
    /// How often the host has changed.
    pub term: u32,
    /// Everyone who has been here, in order of arrival.
    pub people: Vec<Person>,
    pub kicked: Vec<PlayerKey>,
    pub locked: bool,
    /// Whether members remember the room for another day.
    pub kept: bool,
    pub wins: Wins,
    pub rotation: Rotation,
    pub cup: Option<Arc<Cup>>,
    pub game: String,
    pub settings: Settings,
    pub mode: SyncMode,
    pub input_delay: Option<u8>,
    pub max_players: u8,
    pub bots: Vec<Level>,
    pub seed: Option<u64>,
    pub max_ticks: Option<Tick>,
    /// How many matches have been started.
    pub matches: u32,
    /// Counts up with each match and each change of game. A Ready holds for one round.
    pub round: u32,
    /// The running or last match.
    pub current: Option<MatchConfig>,
}

/// A member, with the players at its screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub key: PlayerKey,
    /// The owner of the screen first.
    pub players: Vec<PlayerState>,
    pub here: bool,
    /// Whether the owner only watches.
    pub spectate: bool,
    pub ready: bool,
    /// See [`PeerStatus::issued`](super::PeerStatus::issued).
    pub issued: Option<Ticket>,
}

impl Person {
    /// One who arrives when so many `matches` have been started.
    pub fn new(key: PlayerKey, name: &str, matches: u32) -> Person {
        let players = vec![PlayerState::new(LocalPlayer::new(LocalId::OWNER, name), matches)];
        Person { key, players, here: true, spectate: false, ready: false, issued: None }
    }

    pub fn name(&self) -> &str {
        &self.players[0].said.name
    }

    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &PlayerState)> {
        self.players.iter().map(|it| (PlayerId { key: self.key, local: it.said.id }, it))
    }
}

/// A player, as their peer describes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LocalPlayer {
    pub id: LocalId,
    pub name: String,
    /// The game that they would like next, as a position in the build's list.
    pub vote: Option<u8>,
}

impl LocalPlayer {
    pub fn new(id: LocalId, name: &str) -> LocalPlayer {
        LocalPlayer { id, name: text::name(name), vote: None }
    }

    /// Whether they can be the players of one screen.
    pub fn are_valid<'a>(players: impl Iterator<Item = &'a LocalPlayer>) -> bool {
        let (mut players, mut ids) = (players.peekable(), BTreeSet::new());
        players.peek().is_some_and(|first| first.id == LocalId::OWNER)
            && players.all(|player| text::is_name(&player.name) && ids.insert(player.id))
            // An owner who watches leaves room for one more.
            && ids.len() <= usize::from(limits::LOCAL_PLAYERS) + 1
    }
}

/// A player, and what their place in the queue goes by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerState {
    pub said: LocalPlayer,
    /// How many matches had been started when they last got a seat, or else when they came.
    pub waiting_since: u32,
    /// How many seats they have had.
    pub played: u32,
    pub won_last: bool,
    /// Whether the host has seated them by hand.
    pub picked: bool,
}

impl PlayerState {
    pub fn new(said: LocalPlayer, matches: u32) -> PlayerState {
        PlayerState { said, waiting_since: matches, played: 0, won_last: false, picked: false }
    }
}

/// How much a room has to lose. Nobody gives a room up for a lesser one, such as the empty room
/// that its creator opens on restarting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum RoomStage {
    Empty,
    Visited,
    Played,
}

/// A peer's claim to be the host, as those who follow it name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HostClaim {
    pub claim: u64,
    pub stage: RoomStage,
}

impl LobbyState {
    pub fn new(host: Person, claim: u64, game: &Game) -> LobbyState {
        LobbyState {
            host: host.key,
            claim,
            term: 0,
            people: vec![host],
            kicked: Vec::new(),
            locked: false,
            kept: false,
            wins: Wins::new(),
            rotation: Rotation::default(),
            cup: None,
            game: game.info.id.to_owned(),
            settings: Settings::default(),
            mode: game.info.default_mode,
            input_delay: None,
            max_players: MAX_SEATS,
            bots: Vec::new(),
            seed: None,
            max_ticks: None,
            matches: 0,
            round: 0,
            current: None,
        }
    }

    pub fn host_claim(&self) -> HostClaim {
        let stage = match (self.matches, self.people.len() + self.kicked.len()) {
            (0, 0..=1) => RoomStage::Empty,
            (0, _) => RoomStage::Visited,
            _ => RoomStage::Played,
        };
        HostClaim { claim: self.claim, stage }
    }

    pub fn person(&self, key: PlayerKey) -> Option<&Person> {
        self.people.iter().find(|person| person.key == key)
    }

    pub fn here(&self) -> impl Iterator<Item = &Person> + Clone {
        self.people.iter().filter(|person| person.here)
    }

    /// Everyone who is here and wants to play, in order of arrival.
    pub fn willing(&self) -> impl Iterator<Item = (PlayerId, &PlayerState)> {
        self.here().flat_map(|person| person.players().skip(person.spectate.into()))
    }

    pub fn player(&self, id: PlayerId) -> Option<&PlayerState> {
        self.person(id.key)?.players.iter().find(|player| player.said.id == id.local)
    }

    pub fn players_mut(&mut self) -> impl Iterator<Item = (PlayerId, &mut PlayerState)> {
        self.people.iter_mut().flat_map(|Person { key, players, .. }| {
            players.iter_mut().map(|it| (PlayerId { key: *key, local: it.said.id }, it))
        })
    }

    /// How many players it knows beside the owners of the screens.
    pub fn further_players(&self) -> usize {
        self.people.iter().map(|person| person.players.len().saturating_sub(1)).sum()
    }

    pub fn running(&self) -> Option<&MatchConfig> {
        self.current.as_ref().filter(|config| !config.over)
    }

    /// Whether its sizes and texts are within limits.
    pub fn is_valid(&self, sender: PlayerKey) -> bool {
        self.host == sender
            && self.people.len() <= limits::KNOWN_PEOPLE
            && self
                .people
                .iter()
                .all(|it| LocalPlayer::are_valid(it.players.iter().map(|it| &it.said)))
            && self.further_players() <= limits::KNOWN_FURTHER_PLAYERS
            && self.wins.len() <= limits::KNOWN_WINNERS
            && self.kicked.len() <= limits::IGNORED_KEYS
            && self.bots.len() <= MAX_SEATS.into()
            && (1..=MAX_SEATS).contains(&self.max_players)
            && self.input_delay <= Some(limits::INPUT_DELAY_TICKS)
    }

    /// Its next game, if this build can play that and the running match as they are set up.
    pub fn checked_game(&self, games: &'static [Game]) -> Option<&'static Game> {
        let game = Game::newest(games, &self.game)?;
        let playable = self.current.as_ref().is_none_or(|config| config.is_valid(games))
            && self.cup.as_ref().is_none_or(|cup| cup.is_valid(games));
        (playable && self.settings.check(game.info.settings).is_ok()).then_some(game)
    }
}
