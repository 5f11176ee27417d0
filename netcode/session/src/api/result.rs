//! How a match ended.

use peercade_sim::{Hash, Match, Seat, Stat, Tick};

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
    /// Whether it ended, offline, because everyone at the screen was out and only bots were left.
    pub people_out: bool,
    /// The seats whose person was gone at the end, so that what they came to is not that person's.
    pub left: Vec<Seat>,
    /// The seats that were out of it at the end.
    pub out: Vec<Seat>,
    /// Who won.
    pub winners: Vec<Seat>,
    /// Each seat's score.
    pub scores: Vec<i64>,
    /// The game's own figures.
    pub stats: Vec<(&'static str, Stat)>,
    /// Whether it may be recorded as a win, a loss or a high score. Online, most of the players who
    /// had not said goodbye must have signed this end. Offline, it must not be practice.
    pub counts: bool,
}

impl MatchResult {
    /// Whether the match came to a result, and was not just cut short.
    pub fn is_decided(&self) -> bool {
        self.finished || self.people_out
    }

    /// The winners that a person played to the end, or that were a bot's own.
    pub fn earned_wins(&self) -> impl Iterator<Item = Seat> {
        self.winners.iter().copied().filter(|seat| !self.left.contains(seat))
    }
}

impl From<&Match> for MatchResult {
    fn from(last: &Match) -> MatchResult {
        MatchResult {
            game: last.game().info.id,
            seed: last.setup().seed,
            ticks: last.tick(),
            hash: last.hash(),
            finished: last.is_over(),
            people_out: false,
            left: Vec::new(),
            out: Seat::all(last.setup().seats).filter(|&seat| last.is_out(seat)).collect(),
            winners: last.winners().unwrap_or_default(),
            scores: last.scores(),
            stats: last.stats(),
            counts: true,
        }
    }
}
