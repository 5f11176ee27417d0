//! All that a screen shows of a room.

use std::sync::Arc;
use std::time::Duration;

use peercade_sim::{Level, Match, Seat, SyncMode};

use crate::{LobbyView, MatchResult, PlayerId, PlayerKey};

/// All that a screen shows of a room, at one moment.
#[derive(Clone, Debug)]
pub struct View {
    /// How far the player has got.
    pub status: Status,
    /// Who is there and what is next. It means little until the status is open.
    pub lobby: LobbyView,
    /// The latest lines, oldest first, without muted members'.
    pub chat: Arc<[ChatLine]>,
    /// The running match, or the last one until the next begins or the host puts it away.
    pub play: Option<PlayView>,
    /// Why the signaling server, or every relay, is out of reach. Play goes on, but nobody new can get in.
    pub signaling_down: Option<String>,
}

/// How far a player has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Reaching the server, then the people.
    Connecting,
    /// Nobody is there to let the player in. Only under [`Entry::JoinOrWait`](crate::Entry::JoinOrWait).
    Waiting,
    /// In the room.
    Open,
    /// Out of it for good.
    Closed(Closed),
}

/// Why a room is over for a player. The text is meant for them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Closed {
    /// They left.
    #[error("you left the room")]
    Left,
    /// The program has a fault, which this is the text of.
    #[error("Peercade ran into a fault of its own, and had to leave the room ({0})")]
    Fault(String),
    /// The transport gave this reason.
    #[error("{0}")]
    Network(String),
    /// The server did not answer in time.
    #[error("the server does not answer; check your connection, and try again")]
    NoServer,
    /// Nobody is in a room of that code.
    #[error("nobody is in that room; check the code, or ask for a new link")]
    NoSuchRoom,
    /// Somebody is there, but nobody who can let the player in answers.
    #[error("the room's host does not answer; ask them to bring Peercade to the front")]
    HostAway,
    /// Somebody is there, but no link to them opened.
    #[error(
        "the room is there, but routers or a firewall allow no direct connection to it; {PATH_ADVICE}"
    )]
    Unreachable,
    /// The same, and no STUN server answers either.
    #[error(
        "the room is there, but your network seems to block UDP, which games need; try another, such as mobile data or a phone's hotspot"
    )]
    NoUdp,
    /// The room holds as many as it can.
    #[error("the room is full; try again when somebody has left")]
    Full,
    /// The host keeps newcomers out.
    #[error("the host has locked the room; ask them to unlock it, and try again")]
    Locked,
    /// The host sent them away.
    #[error("the host removed you from the room; you can still create one of your own")]
    Kicked,
    /// Their build is older than the room's.
    #[error("your Peercade is older than the room's; update it, or reload the page")]
    Outdated,
    /// Their build is newer than the room's.
    #[error("the room runs an older Peercade; ask its host to update it, or to reload their page")]
    RoomOutdated,
}

/// How good a link is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkQuality {
    /// The round trip.
    pub ping_ms: u32,
    /// The share of packets lost on the way here.
    pub loss_percent: u8,
    /// The share of packets that came after a later one.
    pub reordered_percent: u8,
    /// Which way they go.
    pub path: Path,
}

/// The way that packets take between two peers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Path {
    /// Straight from one to the other.
    #[default]
    Direct,
    /// Through a TURN server.
    Turn,
    /// Sealed, through the WebSocket of the server in a player's program.
    Socket,
    /// Through this peer, who cannot read them.
    Player(PlayerKey),
}

/// What to tell two who have no path.
pub(crate) const PATH_ADVICE: &str =
    "another network would help, or a friend in the room whom both can reach";

/// One line of chat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// The speaker's key and name; none for a notice from the room.
    pub from: Option<(PlayerKey, String)>,
    /// Whom it was for.
    pub to: Audience,
    /// What was said.
    pub text: String,
}

/// Who is sent a [`ChatLine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Audience {
    /// Everyone in the room.
    Room,
    /// The speaker's team in the running match.
    Team,
}

/// A match as a screen shows it.
#[derive(Clone, Debug)]
pub struct PlayView {
    /// Differs from match to match.
    pub id: u64,
    /// The state to draw: predicted under rollback, confirmed under lockstep.
    pub drawn: Arc<Match>,
    /// The state one tick before it, to draw between the two.
    pub previous: Arc<Match>,
    /// When `drawn` fell due, on the driver's clock.
    pub drawn_at: Duration,
    /// The latest state that no rollback can change.
    pub confirmed: Arc<Match>,
    /// Who sits where.
    pub seats: Vec<SeatView>,
    /// The sync mode.
    pub mode: SyncMode,
    /// The ticks between a press and its effect.
    pub input_delay: u8,
    /// How many corrections there have been. When it grows, the drawn state may have jumped.
    pub rollbacks: u32,
    /// Why the match stands still. A [`Pause`](peercade_sim::Pause) is part of the state instead.
    pub hold: Option<Hold>,
    /// How it ended, once everyone agrees.
    pub result: Option<MatchResult>,
}

impl PlayView {
    /// How far to draw from `previous` towards `drawn` at `now`, from 0 to 1.
    pub fn blend(&self, now: Duration) -> f32 {
        let rate = self.drawn.game().info.ticks_per_second as f32;
        (now.saturating_sub(self.drawn_at).as_secs_f32() * rate).min(1.0)
    }
}

/// One seat of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatView {
    /// Its player's name, or its bot's.
    pub name: String,
    /// Whose seat it is; none for a bot's own.
    pub player: Option<PlayerId>,
    /// Who steers it.
    pub control: Control,
    /// The link to its player, if they are elsewhere and reachable.
    pub link: Option<LinkQuality>,
    /// How many corrections its inputs have caused.
    pub rollbacks: u32,
    /// Whether its link is slow enough to be felt.
    pub lagging: bool,
    /// Whether its player wants the pause to go on past its time.
    pub keeps_pause: bool,
}

impl SeatView {
    /// A seat outside any room, as in a replay.
    pub fn new(name: String, control: Control) -> SeatView {
        SeatView {
            name,
            player: None,
            control,
            link: None,
            rollbacks: 0,
            lagging: false,
            keeps_pause: false,
        }
    }
}

/// Who steers a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Somebody at this screen: the first, the second, and so on from 0.
    Local(u8),
    /// Somebody elsewhere.
    Remote,
    /// A bot, for a person who is gone.
    Absent,
    /// A bot, for a person who is back and catching up.
    Returning,
    /// A bot of its own.
    Bot(Level),
}

/// Why a match stands still.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hold {
    /// The offline clock is stopped.
    Suspended,
    /// All players have agreed to stay paused, and the pause does not run down.
    KeptPause,
    /// The players are agreeing on where to go on from.
    Syncing,
    /// Play goes on in this many seconds.
    Countdown(u8),
    /// These seats' inputs are overdue.
    WaitingFor(Vec<Seat>),
    /// This player is fetching the match, and has this percentage.
    CatchingUp(u8),
    /// This player has lost the others for this long, and may go on with bots.
    CutOff(Duration),
}
