//! What a player can ask of a room.

use std::collections::BTreeMap;
use std::sync::Arc;

use peercade_sim::{Command, Level, Seat, Settings, SyncMode, Tick};
use serde::{Deserialize, Serialize};

use crate::cup::Cup;
use crate::{LocalId, PlayerId, PlayerKey, Timeline};

/// What a player can ask of a room. One that cannot be done gives [`Event::Refused`](crate::Event::Refused).
#[derive(Clone, Debug)]
pub enum Action {
    /// Changes the player's name.
    Rename(String),
    /// Says whether the player wants the next match to begin. It begins when the host and all who
    /// have a seat are ready, so this is the guest's Ready, the host's Start and everyone's Rematch.
    /// It lapses when another game is picked, and when the player comes to host.
    Ready(bool),
    /// Says whether the screen's owner only wants to watch the next match. Its other players play on.
    Spectate(bool),
    /// Adds a player at this screen, or renames one. An empty name is replaced by a numbered one.
    AddPlayer(LocalId, String),
    /// Takes a player off this screen, from the next match on.
    RemovePlayer(LocalId),
    /// Replaces this screen's players by so many, numbered from its owner. With 0 it only watches.
    LocalPlayers(u8),
    /// Names the game that a local player would like next, by its id. It lapses as a match begins.
    Vote(LocalId, Option<String>),
    /// Shows a local player's reaction to the room. One past the rate limit is dropped.
    React(LocalId, Reaction),
    /// Sends a chat line.
    Say(String),
    /// Sends a chat line to the player's team in the running match, and to nobody else.
    SayToTeam(String),
    /// Hides or shows a member's chat and reactions, on this screen only.
    Mute(PlayerKey, bool),
    /// Sets the buttons that a local seat holds. A press counts for a tick however short it was.
    Buttons(Seat, u8),
    /// Queues a local seat's command.
    Command(Seat, Command),
    /// Replaces what a local seat keeps from the others, for
    /// [`Simulation::disclose`](peercade_sim::Simulation::disclose).
    Secret(Seat, Vec<u8>),
    /// Has a stand-in steer a local seat, or gives it back, as when its controller has lost touch.
    StandIn(Seat, bool),
    /// Says whether this screen wants the match's pause to go on past its time. It does for as long as
    /// all players want that. The wish ends with the pause.
    KeepPause(bool),
    /// Stops or starts the clock of an offline match. Online, send [`Command::PAUSE`].
    Suspend(bool),
    /// Says that nobody is looking, as in a hidden tab. Online a bot steers meanwhile; offline the
    /// clock stops.
    Away(bool),
    /// Says that the page is being closed or reloaded, with no time to leave properly. The others'
    /// result can then count without this player, unless they come back and play.
    Closing,
    /// Lets a bot choose the local seats' inputs, which travel like anyone's.
    Autopilot(Option<Level>),
    /// Stops waiting for the others under [`Hold::CutOff`](crate::Hold::CutOff).
    GoOnWithBots,
    /// Plays a recorded match on from its end. Online, only a host who is alone can.
    Resume(Resume),
    /// Lets whoever shows this ticket take the player's place, once the player has gone.
    IssueTicket(Ticket),
    /// Asks for the place, with its seat and wins, that this ticket was issued for. Do it first.
    ShowTicket(Ticket),
    /// Offers the wins that this player remembers of a kept room. The higher count of each is taken.
    RecallWins(Wins),
    /// Something that only the host may do.
    Host(HostAction),
    /// Says goodbye. Keep the room running until its status is closed.
    Leave,
}

/// Random bytes by which a player comes back under another key, as a page must at another address.
pub type Ticket = [u8; 16];

/// The matches that each player has won in a room.
pub type Wins = BTreeMap<PlayerId, u32>;

/// What a player shows the others without typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    /// One of the [`EMOTES`](crate::limits::EMOTES), from 0.
    Emote(u8),
    /// Points at something in the running match, which the game numbers. A player's team alone sees it.
    Ping(u16),
}

/// Who plays when more want to than there are seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rotation {
    /// Those who have waited longest.
    #[default]
    LongestWait,
    /// The last match's winners, and then those who have waited longest.
    WinnerStays,
    /// Those whom the host picks.
    ByHand,
}

/// A recorded match to play on from.
#[derive(Clone, Debug)]
pub struct Resume {
    /// What has been played.
    pub timeline: Arc<Timeline>,
    /// The seats to play at this screen. Offline, bots take the others.
    pub seats: Vec<Seat>,
    /// The [`Recording::id`](crate::Recording::id) to keep; none makes it a match of its own.
    pub id: Option<u64>,
    /// Whether its result must not count.
    pub practice: bool,
}

/// What only the host may do. Choices apply from the next match.
#[derive(Clone, Debug)]
pub enum HostAction {
    /// Picks a game by its id, with its default settings and sync mode.
    Game(String),
    /// Replaces the game's settings.
    Settings(Settings),
    /// Picks the sync mode.
    Mode(SyncMode),
    /// Fixes the input delay in ticks, or leaves it to the measured ping.
    InputDelay(Option<u8>),
    /// Sets the most players, bots included. Any further players wait their turn.
    MaxPlayers(u8),
    /// Seats a bot.
    AddBot(Level),
    /// Removes the bot at this position of [`LobbyView::bots`](crate::LobbyView::bots).
    RemoveBot(usize),
    /// Sets who plays when more want to than there are seats.
    Rotation(Rotation),
    /// Gives a player a seat, or takes it, under [`Rotation::ByHand`].
    Pick(PlayerId, bool),
    /// Has every member remember the room and its wins for another day, or forget them.
    Keep(bool),
    /// Begins a cup with a round of each of these games, by their ids.
    StartCup(Vec<String>),
    /// Goes on with a cup that was cut short, with its bots and this screen's players.
    ResumeCup(Arc<Cup>),
    /// Puts the cup away.
    EndCup,
    /// Fixes the seed, or draws a new one for each match.
    Seed(Option<u64>),
    /// Ends each match at this tick at the latest.
    MaxTicks(Option<Tick>),
    /// Sends a member away for as long as the room lives.
    Kick(PlayerKey),
    /// Keeps newcomers out, or lets them in. Players of the running match may always return.
    Lock(bool),
    /// Gives a bot's seat in the running match to a spectator.
    GiveSeat(Seat, PlayerId),
    /// Drops the running match and begins a new one at once.
    Restart,
    /// Drops the running match, or puts a finished one away.
    EndMatch,
}
