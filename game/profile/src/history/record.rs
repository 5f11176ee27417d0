//! What the history keeps of one match.

use std::fmt;
use std::ops::Not;

use peercade_session::limits::NAME_CHARS;
use peercade_session::{Player, PlayerKey, Recording, replay, text};
use peercade_sim::{Game, Hash, Seat, Setting, codec};
use serde::{Deserialize, Serialize};

use crate::clock::now_ms;
use crate::document::Document;

/// Names a match's files. It displays as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchId(#[serde(with = "hex")] [u8; 8]);

impl MatchId {
    /// That of the match `id`. Online it goes by the key that took part, since two windows on one
    /// profile are two players.
    pub(crate) fn of(id: u64, online: Option<PlayerKey>) -> MatchId {
        MatchId(online.map_or(id, |key| Hash::of(&codec::encode(&(id, key))).0).to_be_bytes())
    }

    pub(super) fn number(self) -> u64 {
        u64::from_be_bytes(self.0)
    }

    /// That of a second way in which the same match went on.
    pub(super) fn next(self) -> MatchId {
        MatchId(Hash::of(&self.0).0.to_be_bytes())
    }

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

/// What the history keeps of one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchRecord {
    /// Its name in the profile.
    pub id: MatchId,
    /// When it was last played, since 1970.
    pub played_at_ms: u64,
    /// The game's id.
    pub game: String,
    /// The version of its rules.
    #[serde(default = "first_rules", skip_serializing_if = "is_first_rules")]
    pub rules: u16,
    /// The value of the game's `mode` setting; empty if it has none.
    pub mode: String,
    /// Whether its scores go on a board.
    pub scored: bool,
    /// Whether others could join.
    pub online: bool,
    /// How long it ran.
    pub seconds: u32,
    /// Whether it has a result.
    pub finished: bool,
    /// See [`MatchResult::people_out`](peercade_session::MatchResult::people_out).
    #[serde(default, skip_serializing_if = "Not::not")]
    pub people_out: bool,
    /// See [`MatchResult::counts`](peercade_session::MatchResult::counts).
    pub counts: bool,
    /// Who played, and how they did.
    pub seats: Vec<SeatRecord>,
    pub(crate) replay_bytes: u32,
    /// In a record of format 1: a hash of the setup and the local seats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<String>,
}

/// What a record without a `rules` field was played by.
fn first_rules() -> u16 {
    1
}

fn is_first_rules(rules: &u16) -> bool {
    *rules == first_rules()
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
    /// Whether its person was gone at the end, so that its score and its win are not theirs.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub left: bool,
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
    /// Others won, or were still in when they were all out.
    Lost,
    /// Nobody won, or some of them beat the rest.
    Played,
    /// It was cut short.
    Unfinished,
    /// It was finished without them.
    Left,
    /// It was taken over from a replay, or too few of its players signed its end.
    Practice,
    /// They had no seat.
    Watched,
}

impl Document for MatchRecord {
    const VERSION: u32 = 2;
}

impl MatchRecord {
    pub(super) fn new(recording: &Recording, me: PlayerKey) -> MatchRecord {
        let Recording { game: Game { info, .. }, online, timeline, result, .. } = recording;
        let seat = |(seat, player): (Seat, &Player)| {
            let who = player.key().map_or(Who::Bot, |key| Who::Friend(key.to_string()));
            SeatRecord {
                name: timeline.header.name(seat, player),
                who: if recording.seats.contains(&seat) { Who::Local } else { who },
                score: result.scores.get(seat.index()).copied().unwrap_or_default(),
                won: result.winners.contains(&seat),
                left: result.left.contains(&seat),
            }
        };
        let mode = |mode: &Setting| mode.show(timeline.header.setup.settings.get(mode));
        MatchRecord {
            id: MatchId::of(recording.id, online.then_some(me)),
            played_at_ms: now_ms(),
            game: info.id.to_owned(),
            rules: info.version,
            mode: Setting::find(info.settings, "mode").map(mode).unwrap_or_default(),
            scored: info.high_scores,
            online: *online,
            seconds: result.ticks.0 / info.ticks_per_second,
            finished: result.is_decided(),
            people_out: result.people_out,
            counts: result.counts,
            seats: (0..).map(Seat).zip(&recording.players).map(seat).collect(),
            replay_bytes: 0,
            origin: None,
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
        } else if self.local_seats().any(|(_, seat)| seat.left) {
            Outcome::Left
        } else if !self.counts {
            Outcome::Practice
        } else if !won.contains(&false) {
            Outcome::Won
        } else if self.people_out || !won.contains(&true) && self.seats.iter().any(|it| it.won) {
            Outcome::Lost
        } else {
            Outcome::Played
        }
    }

    /// Whether anybody played from elsewhere.
    pub fn has_friends(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat.who, Who::Friend(_)))
    }

    /// Whether nothing that is played later may replace it.
    pub(super) fn is_final(&self) -> bool {
        self.finished && self.counts
    }

    /// Whether it is a later state of the match than `old`.
    pub(super) fn supersedes(&self, old: &MatchRecord) -> bool {
        let progress = |it: &MatchRecord| (it.is_final(), it.finished, it.played_at_ms);
        !old.is_final() && progress(self) > progress(old)
    }

    pub(super) fn is_ranked(&self) -> bool {
        matches!(self.outcome(), Outcome::Won | Outcome::Lost | Outcome::Played)
    }
}
