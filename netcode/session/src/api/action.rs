//! What a player can ask of a room.

use std::sync::Arc;

use peercade_sim::{Command, Level, Seat, Settings, SyncMode, Tick};

use crate::{PlayerKey, Timeline};

/// What a player can ask of a room. One that cannot be done gives [`Event::Refused`](crate::Event::Refused).
#[derive(Clone, Debug)]
pub enum Action {
    /// Changes the player's name.
    Rename(String),
    /// Says whether the player wants the next match to begin. It begins when the host and all who
    /// have a seat are ready, so this is the guest's Ready, the host's Start and everyone's Rematch.
    /// It lapses when another game is picked, and when the player comes to host.
    Ready(bool),
    /// Says whether the player only wants to watch the next match.
    Spectate(bool),
    /// Sends a chat line.
    Say(String),
    /// Sends a chat line to the player's team in the running match, and to nobody else.
    SayToTeam(String),
    /// Hides or shows a member's chat, on this screen only.
    Mute(PlayerKey, bool),
    /// Sets the buttons that a local seat holds. A press counts for a tick however short it was.
    Buttons(Seat, u8),
    /// Queues a local seat's command.
    Command(Seat, Command),
    /// Replaces what a local seat keeps from the others, for
    /// [`Simulation::disclose`](peercade_sim::Simulation::disclose).
    Secret(Seat, Vec<u8>),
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
    /// Something that only the host may do.
    Host(HostAction),
    /// Says goodbye. Keep the room running until its status is closed.
    Leave,
}

/// Random bytes by which a player comes back under another key, as a page must at another address.
pub type Ticket = [u8; 16];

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
    /// Sets the most players, bots included. Later arrivals watch.
    MaxPlayers(u8),
    /// Seats a bot.
    AddBot(Level),
    /// Removes the bot at this position of [`LobbyView::bots`](crate::LobbyView::bots).
    RemoveBot(usize),
    /// Sets how many play at this screen, offline. With 0, bots play alone.
    LocalPlayers(u8),
    /// Fixes the seed, or draws a new one for each match.
    Seed(Option<u64>),
    /// Ends each match at this tick at the latest.
    MaxTicks(Option<Tick>),
    /// Sends a member away for as long as the room lives.
    Kick(PlayerKey),
    /// Keeps newcomers out, or lets them in. Players of the running match may always return.
    Lock(bool),
    /// Gives a bot's seat in the running match to a spectator.
    GiveSeat(Seat, PlayerKey),
    /// Drops the running match and begins a new one at once.
    Restart,
    /// Drops the running match, or puts a finished one away.
    EndMatch,
}
