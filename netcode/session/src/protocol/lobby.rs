//! The lobby as its host keeps it. Everyone holds a copy, so that anyone can take over.

use peercade_sim::{Game, Level, MAX_SEATS, Settings, SyncMode, Tick};
use serde::{Deserialize, Serialize};

use super::match_config::MatchConfig;
use crate::{PlayerKey, Ticket, limits, text};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub key: PlayerKey,
    pub name: String,
    pub here: bool,
    pub spectate: bool,
    pub ready: bool,
    pub wins: u32,
    /// See [`PeerStatus::issued`](super::PeerStatus::issued).
    pub issued: Option<Ticket>,
}

impl Person {
    pub fn new(key: PlayerKey, name: &str) -> Person {
        Person {
            key,
            name: name.to_owned(),
            here: true,
            spectate: false,
            ready: false,
            wins: 0,
            issued: None,
        }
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

    pub fn running(&self) -> Option<&MatchConfig> {
        self.current.as_ref().filter(|config| !config.over)
    }

    /// Whether its sizes and texts are within limits.
    pub fn is_valid(&self, sender: PlayerKey) -> bool {
        self.host == sender
            && self.people.len() <= limits::KNOWN_PEOPLE
            && self.people.iter().all(|person| text::is_name(&person.name))
            && self.kicked.len() <= limits::IGNORED_KEYS
            && self.bots.len() <= MAX_SEATS.into()
            && (1..=MAX_SEATS).contains(&self.max_players)
            && self.input_delay <= Some(limits::INPUT_DELAY_TICKS)
    }

    /// Its next game, if this build can play that and the running match as they are set up.
    pub fn checked_game(&self, games: &'static [Game]) -> Option<&'static Game> {
        let game = Game::newest(games, &self.game)?;
        let playable = self.current.as_ref().is_none_or(|config| config.is_valid(games));
        (playable && self.settings.check(game.info.settings).is_ok()).then_some(game)
    }
}
