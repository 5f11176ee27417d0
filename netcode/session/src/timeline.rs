//! The record of a match, which serves spectators, returning players and replays alike.

use peercade_sim::{Game, Hash, Input, Level, Seat, Setup, Tick};
use serde::{Deserialize, Serialize};

use crate::{PlayerKey, text};

/// What is played, and by whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The game's id.
    pub game: String,
    /// The version of its rules.
    pub version: u16,
    /// What the match starts from.
    pub setup: Setup,
    /// Who starts in each seat.
    pub players: Vec<Player>,
}

impl Header {
    /// What to call `owner`, whose `seat` is. A bot keeps its name when other seats change hands.
    pub fn name(&self, seat: Seat, owner: &Player) -> String {
        let level =
            |player: &Player| if let Player::Bot(level) = player { Some(*level) } else { None };
        match owner {
            Player::Person { name, .. } => name.clone(),
            Player::Bot(own) => {
                text::bot_name(*own, self.players.iter().take(seat.index()).filter_map(level))
            }
        }
    }

    /// Whether one of `games` can start from it.
    pub(crate) fn is_valid(&self, games: &'static [Game]) -> bool {
        let named = |player: &Player| match player {
            Player::Person { name, .. } => text::is_name(name),
            Player::Bot(_) => true,
        };
        Game::find(games, &self.game, self.version)
            .is_some_and(|game| game.check(&self.setup).is_ok())
            && self.players.len() == usize::from(self.setup.seats)
            && self.players.iter().all(named)
    }
}

/// Who a seat belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    /// A person. Several at one screen share a key.
    Person {
        /// Who.
        key: PlayerKey,
        /// Their name at the time.
        name: String,
    },
    /// A bot.
    Bot(Level),
}

impl Player {
    /// Who it is, unless it is a bot.
    pub fn key(&self) -> Option<PlayerKey> {
        match self {
            Player::Person { key, .. } => Some(*key),
            Player::Bot(_) => None,
        }
    }

    /// Their name, unless it is a bot.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Player::Person { name, .. } => Some(name),
            Player::Bot(_) => None,
        }
    }
}

/// The hash of a match at a whole second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// When.
    pub tick: Tick,
    /// The confirmed match's hash then.
    pub hash: Hash,
}

/// A bot took over a person's seat, or a person a bot's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatChange {
    /// When.
    pub tick: Tick,
    /// Which seat.
    pub seat: Seat,
    /// Whether a person plays it from then on.
    pub present: bool,
}

/// Every seat's confirmed inputs from tick 0. The bots' are included, so that better bots never
/// break an old replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    /// What is played, and by whom.
    pub header: Header,
    /// A hash for each whole second, in order.
    pub checkpoints: Vec<Checkpoint>,
    /// Who left and came back, in order.
    pub changes: Vec<SeatChange>,
    inputs: Vec<Input>,
}

impl Timeline {
    /// A record of no ticks yet.
    pub fn new(header: Header) -> Timeline {
        Timeline { header, checkpoints: Vec::new(), changes: Vec::new(), inputs: Vec::new() }
    }

    /// The tick that its inputs lead to.
    pub fn end(&self) -> Tick {
        Tick((self.inputs.len() / self.width()) as u32)
    }

    /// The inputs, by seat, that lead on from `tick`.
    pub fn inputs(&self, tick: Tick) -> Option<&[Input]> {
        self.inputs.chunks_exact(self.width()).nth(tick.0 as usize)
    }

    /// Adds one tick, given inputs by seat; missing ones are empty.
    pub fn push(&mut self, inputs: &[Input]) {
        let padded = inputs.iter().copied().chain(std::iter::repeat(Input::NONE));
        self.inputs.extend(padded.take(self.width()));
    }

    /// Forgets everything after `end`.
    pub fn truncate(&mut self, end: Tick) {
        self.inputs.truncate((end.0 as usize).saturating_mul(self.width()));
        self.checkpoints.retain(|checkpoint| checkpoint.tick <= end);
        self.changes.retain(|change| change.tick <= end);
    }

    fn width(&self) -> usize {
        self.header.setup.seats.max(1).into()
    }
}
