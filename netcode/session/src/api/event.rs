//! What a room reports as it happens.

use std::sync::Arc;

use peercade_sim::{GameEvent, Hash, Match, Seat, Stat, Tick};

use crate::{ChatLine, Checkpoint, Closed, Timeline};

/// What a room reports as it happens.
#[derive(Clone, Debug)]
pub enum Event {
    /// The player is in the lobby.
    Joined,
    /// The player begins, or resumes, to play or watch.
    Started {
        /// The first local seat; none for a spectator.
        seat: Option<Seat>,
        /// From when.
        tick: Tick,
    },
    /// A whole second of the match is confirmed.
    Checkpoint(Checkpoint),
    /// A bot took a person's seat over.
    Left(Seat, Tick),
    /// A person took a seat back, or was given one.
    Rejoined(Seat, Tick),
    /// Something happened in the drawn match. A rollback does not repeat it, but may undo it.
    Drawn(GameEvent),
    /// Something happened for good. It has been or will be reported as drawn, too.
    Confirmed(GameEvent),
    /// Peers' states differ. Those in the minority are restored.
    Desync(DesyncReport),
    /// The match ended the same way for everyone.
    Finished(MatchResult),
    /// The record of a match that finished or was cut short. It follows [`Event::Finished`], and
    /// may be late or missing for a player who joined near the end.
    Recorded(Arc<Timeline>, MatchResult),
    /// A line was added to the chat.
    Chat(ChatLine),
    /// An action could not be done, for this reason.
    Refused(String),
    /// The room is over for this player.
    Closed(Closed),
}

/// How a match stood at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult {
    /// The game's id.
    pub game: &'static str,
    /// The match's seed.
    pub seed: u64,
    /// Its last tick.
    pub ticks: Tick,
    /// The hash of its last state.
    pub hash: Hash,
    /// Whether the rules ended it.
    pub finished: bool,
    /// Who won.
    pub winners: Vec<Seat>,
    /// Each seat's score.
    pub scores: Vec<i64>,
    /// The game's own figures.
    pub stats: Vec<(&'static str, Stat)>,
    /// False if the player went on with bots while cut off, or took a replay over. Such a result
    /// is not recorded as a win or a high score.
    pub counts: bool,
}

impl From<&Match> for MatchResult {
    fn from(last: &Match) -> MatchResult {
        MatchResult {
            game: last.game().info.id,
            seed: last.setup().seed,
            ticks: last.tick(),
            hash: last.hash(),
            finished: last.is_over(),
            winners: last.winners().unwrap_or_default(),
            scores: last.scores(),
            stats: last.stats(),
            counts: true,
        }
    }
}

/// Where and how peers' states came apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DesyncReport {
    /// The first tick on which they differ.
    pub tick: Tick,
    /// The seats that differ from the believed one.
    pub seats: Vec<Seat>,
    /// Whose state everyone takes: the lowest seat of the largest group that agrees.
    pub believed: Seat,
    /// The fields that differ, such as `state.life[1]: 80 here, 100 there`. Only a peer that was
    /// restored has both states to compare.
    pub fields: Vec<String>,
}
