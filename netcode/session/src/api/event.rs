//! What a room reports as it happens.

use std::sync::Arc;

use peercade_sim::{Game, GameEvent, Seat, Tick};

use crate::{ChatLine, Checkpoint, Closed, MatchResult, Player, PlayerId, Reaction, Timeline};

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
    /// The match as it stands, to save in place of any earlier one with its id. It comes every few
    /// seconds, after an order that only this peer knows, when the player looks away, and when the
    /// match is cut short or has finished. It may be late or missing for one who joined near the end.
    Recorded(Arc<Recording>),
    /// A line was added to the chat.
    Chat(ChatLine),
    /// A player who is not muted has reacted.
    Reacted(PlayerId, Reaction),
    /// An action could not be done, for this reason.
    Refused(String),
    /// The room is over for this player.
    Closed(Closed),
}

/// A match as this screen took part in it, finished or so far.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The same at every peer, and after a reload.
    pub id: u64,
    /// Its rules.
    pub game: &'static Game,
    /// Whether it was played in a room that others could join.
    pub online: bool,
    /// What happened.
    pub timeline: Timeline,
    /// Whose each seat is now, which for one that changed hands is not who began in it.
    pub players: Vec<Player>,
    /// The seats of this screen; none for a spectator.
    pub seats: Vec<Seat>,
    /// How it stands.
    pub result: MatchResult,
    /// Whether the match goes on here, so that a later recording will take this one's place.
    pub is_running: bool,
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
