//! Who is in a room and what they will play next, as a screen shows it.

use std::sync::Arc;

use peercade_sim::{Game, Level, Seat, Settings, SyncMode};

use crate::cup::Cup;
use crate::{LinkQuality, LocalId, PATH_ADVICE, PlayerId, PlayerKey, Rotation, Wins};

/// Who is in a room, and what they will play next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbyView {
    /// Whether others can join.
    pub online: bool,
    /// Whether this player has the host's controls.
    pub hosting: bool,
    /// Everyone, in order of arrival.
    pub members: Vec<MemberView>,
    /// The bots, seated after the people.
    pub bots: Vec<Level>,
    /// The players of this screen, its owner first. Those who were just added are here at once.
    pub local_players: Vec<LocalId>,
    /// Who plays when more want to than there are seats.
    pub rotation: Rotation,
    /// The cup that is being played, or has just ended.
    pub cup: Option<CupView>,
    /// Of a room that is kept: the wins of everyone who has played in it.
    pub kept: Option<Wins>,
    /// The next game.
    pub game: &'static Game,
    /// Its settings.
    pub settings: Settings,
    /// Its sync mode.
    pub mode: SyncMode,
    /// The input delay in ticks, if the host fixed it.
    pub input_delay: Option<u8>,
    /// The most players, bots included.
    pub max_players: u8,
    /// Whether newcomers are kept out.
    pub locked: bool,
    /// What keeps the host from starting.
    pub blocker: Option<Blocker>,
}

impl LobbyView {
    /// Every player, screen by screen.
    pub fn players(&self) -> impl Iterator<Item = &PlayerView> + Clone {
        self.members.iter().flat_map(|member| &member.players)
    }

    /// Those who want to play, whether they have a seat or wait for one.
    pub fn willing(&self) -> impl Iterator<Item = &PlayerView> {
        self.players().filter(|player| player.place != Place::Watching)
    }

    /// How many have voted for the game with this id.
    pub fn votes_for(&self, game: &str) -> usize {
        self.players().filter(|player| player.vote == Some(game)).count()
    }

    /// Those with a seat in the next match, by seat.
    pub fn seated(&self) -> impl Iterator<Item = &PlayerView> {
        self.players().filter(|player| player.seat().is_some())
    }

    /// Those who wait for a seat, the next first.
    pub fn queue(&self) -> Vec<&PlayerView> {
        let mut queue =
            Vec::from_iter(self.players().filter(|it| matches!(it.place, Place::Queue(_))));
        queue.sort_by_key(|player| player.place);
        queue
    }

    /// The cup, unless it is over.
    pub fn running_cup(&self) -> Option<&CupView> {
        self.cup.as_ref().filter(|it| !it.cup.is_over())
    }
}

/// A room's cup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CupView {
    /// What has been played.
    pub cup: Arc<Cup>,
    /// Which heat of its round the next match is, from 1, and of how many.
    pub heat: (u8, u8),
    /// The bots in that heat, seated after its people.
    pub bots: Vec<Level>,
    /// The game that this round leaves out, because it has too few seats.
    pub left_out: Option<&'static str>,
}

/// What keeps a match from starting. The text is meant for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Blocker {
    /// The game needs this many more.
    #[error("{0} more to play: invite a friend or add a bot")]
    TooFew(u8),
    /// These people are not ready.
    #[error("waiting for {}", .0.join(", "))]
    NotReady(Vec<String>),
    /// These two have no path yet, as a newcomer has none for a moment.
    #[error("connecting {0} and {1}…")]
    Connecting(String, String),
    /// These two have found no path.
    #[error("{0} and {1} cannot reach each other; {PATH_ADVICE}")]
    Unreachable(String, String),
    /// A match is running.
    #[error("a match is running")]
    Running,
}

/// One peer in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberView {
    /// Who.
    pub key: PlayerKey,
    /// Their name.
    pub name: String,
    /// Whether it is this player.
    pub me: bool,
    /// Whether they have the host's controls.
    pub host: bool,
    /// Whether they want the next match to begin.
    pub ready: bool,
    /// Whether any of their players has a seat in the next match.
    pub seated: bool,
    /// Whether this player muted them.
    pub muted: bool,
    /// The link to them; none for this player, and for one who is unreachable just now.
    pub link: Option<LinkQuality>,
    /// Who plays at their screen. The first is its owner.
    pub players: Vec<PlayerView>,
}

/// One player in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerView {
    /// Who.
    pub id: PlayerId,
    /// Their name.
    pub name: String,
    /// What they do in the next match.
    pub place: Place,
    /// The matches that they won in this room.
    pub wins: u32,
    /// The id of the game that they would like next.
    pub vote: Option<&'static str>,
}

impl PlayerView {
    /// Their seat in the next match.
    pub fn seat(&self) -> Option<Seat> {
        if let Place::Seat(seat) = self.place { Some(seat) } else { None }
    }
}

/// What a player does in the next match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// They play.
    Seat(Seat),
    /// They wait for a seat, behind this many others.
    Queue(u8),
    /// They chose to watch.
    Watching,
}
