//! What the history keeps of one match.

use std::fmt;

use peercade_session::limits::NAME_CHARS;
use peercade_session::{MatchResult, Player, Timeline, replay, text};
use peercade_sim::{Game, Hash, Seat, Setting, SyncMode, codec};
use serde::{Deserialize, Serialize};

use crate::keys::{entropy, now_ms};

/// Names a match's files. It displays as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchId(#[serde(with = "hex")] [u8; 8]);

impl MatchId {
    pub(crate) fn parse(name: &str) -> Option<MatchId> {
        hex::FromHex::from_hex(name).ok().map(MatchId)
    }

    pub(crate) fn record_file(self) -> String {
        format!("matches/{self}.json")
    }

    pub(crate) fn replay_file(self) -> String {
        format!("replays/{self}.{}", replay::EXTENSION)
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A match as this screen took part in it, finished or so far.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    /// Its rules.
    pub game: &'static Game,
    /// What happened.
    pub timeline: &'a Timeline,
    /// How it stands.
    pub result: &'a MatchResult,
    /// The seats played at this screen; none for a spectator.
    pub seats: &'a [Seat],
    /// Whether it was played in a room that others could join.
    pub online: bool,
}

/// What the history keeps of one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRecord {
    /// Its name in the profile.
    pub id: MatchId,
    /// When it was last played, since 1970.
    pub played_at_ms: u64,
    /// The game's id.
    pub game: String,
    /// The value of the game's `mode` setting; empty if it has none.
    pub mode: String,
    /// Whether its scores go on a board, as a real-time game's do.
    pub scored: bool,
    /// Whether others could join.
    pub online: bool,
    /// How long it ran.
    pub seconds: u32,
    /// Whether the rules ended it.
    pub finished: bool,
    /// See [`MatchResult::counts`].
    pub counts: bool,
    /// Who played, and how they did.
    pub seats: Vec<SeatRecord>,
    pub(crate) replay_bytes: u32,
    /// The same for every record of one setup played from the same seats.
    pub(crate) origin: String,
}

/// One seat of a [`MatchRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatRecord {
    /// Its player's name, or the one entered on the high-score board.
    pub name: String,
    /// Whose it was.
    pub who: Who,
    /// Its score.
    pub score: i64,
    /// Whether it won.
    pub won: bool,
}

/// Whose a seat was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    /// Somebody's at this screen.
    Local,
    /// Somebody's elsewhere, whose public key this is.
    Friend(String),
    /// A bot's.
    Bot,
}

/// What a match came to for the people at this screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// They all won.
    Won,
    /// Others won.
    Lost,
    /// Nobody won, or some of them beat the rest.
    Played,
    /// It was cut short.
    Unfinished,
    /// It was taken over from a replay, or finished against bots while cut off.
    Practice,
    /// They had no seat.
    Watched,
}

impl MatchRecord {
    pub(super) fn new(played: Played, replay_bytes: usize) -> MatchRecord {
        let Played { game: Game { info, .. }, timeline, result, seats, online } = played;
        let header = &timeline.header;
        let seat = |(seat, player): (Seat, &Player)| {
            let (name, who) = match player {
                Player::Person { name, key } => (name.clone(), Who::Friend(key.to_string())),
                Player::Bot(level) => (format!("{level:?} bot"), Who::Bot),
            };
            SeatRecord {
                name,
                who: if seats.contains(&seat) { Who::Local } else { who },
                score: result.scores.get(seat.index()).copied().unwrap_or_default(),
                won: result.winners.contains(&seat),
            }
        };
        let mode = |mode: &Setting| mode.show(header.setup.settings.get(mode));
        let origin = codec::encode(&(&header.game, header.version, &header.setup, seats));
        MatchRecord {
            id: MatchId(Hash::of(&entropy()).0.to_le_bytes()),
            played_at_ms: now_ms(),
            game: info.id.to_owned(),
            mode: Setting::find(info.settings, "mode").map(mode).unwrap_or_default(),
            scored: info.default_mode == SyncMode::Rollback,
            online,
            seconds: result.ticks.0 / info.ticks_per_second,
            finished: result.finished,
            counts: result.counts,
            seats: Seat::all(header.setup.seats).zip(&header.players).map(seat).collect(),
            replay_bytes: replay_bytes as u32,
            origin: Hash::of(&origin).to_string(),
        }
    }

    /// Makes a record from a file safe to show.
    pub(crate) fn tidy(mut self) -> MatchRecord {
        self.seats.truncate(peercade_sim::MAX_SEATS.into());
        let names = self.seats.iter_mut().map(|seat| &mut seat.name);
        for shown in names.chain([&mut self.game, &mut self.mode]) {
            *shown = text::clean(shown, NAME_CHARS);
        }
        self
    }

    /// The seats that were played at this screen.
    pub fn local_seats(&self) -> impl Iterator<Item = (Seat, &SeatRecord)> {
        (0..).map(Seat).zip(&self.seats).filter(|(_, seat)| seat.who == Who::Local)
    }

    /// What it came to for the people at this screen.
    pub fn outcome(&self) -> Outcome {
        let won: Vec<_> = self.local_seats().map(|(_, seat)| seat.won).collect();
        if won.is_empty() {
            Outcome::Watched
        } else if !self.finished {
            Outcome::Unfinished
        } else if !self.counts {
            Outcome::Practice
        } else if !won.contains(&false) {
            Outcome::Won
        } else if !won.contains(&true) && self.seats.iter().any(|seat| seat.won) {
            Outcome::Lost
        } else {
            Outcome::Played
        }
    }

    pub(super) fn is_ranked(&self) -> bool {
        matches!(self.outcome(), Outcome::Won | Outcome::Lost | Outcome::Played)
    }
}
