//! Which screen shows, and how one leads to another.

use peercade_profile::{CupRecord, LastRoom, MatchId};
use peercade_session::{Action, Resume};
use peercade_transport::Invite;
use serde::Serialize;

use super::files::{File, Kind};

/// What a frame showed. Tests know it by its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Screen {
    Home,
    Join,
    /// A first-time guest is asked for theirs.
    Name,
    Consent,
    Connecting,
    /// For a host who is away.
    Waiting,
    Closed,
    Lobby,
    Games,
    Rules,
    /// One of a game's own pages.
    Page,
    Match,
    Pause,
    Result,
    /// The card before a round of a cup.
    Round,
    Standings,
    Podium,
    Settings,
    History,
    Replay,
}

impl Screen {
    /// What a screen reader says as it opens. A dialog is read out whole, and has no such name.
    pub fn spoken(self) -> &'static str {
        match self {
            Screen::Home => "Home",
            Screen::Lobby => "Lobby",
            Screen::Games => "Choose a game",
            Screen::Rules => "Rules",
            Screen::Match => "Match",
            Screen::Round => "Next round",
            Screen::Standings => "Standings",
            Screen::Podium => "Podium",
            Screen::Settings => "Settings",
            Screen::History => "History",
            Screen::Replay => "Replay",
            _ => "",
        }
    }
}

/// What a screen asks of the app.
pub enum Request {
    /// Open an offline room, and ask this of it.
    Play(Vec<Action>),
    /// Create an online room, and ask this of it.
    Create(Vec<Action>),
    /// Join a room.
    Join(Invite),
    /// Go back to the room that a crash or a reload cut short, if there is one.
    Return,
    /// Go to a room that is kept.
    Reopen(Box<LastRoom>),
    /// Open an offline room, and set a cup up in it.
    PlanCup,
    /// Let phones connect as controllers.
    TakePhones,
    /// Try a closed room again.
    Retry,
    /// Put the room on relays too.
    AddRelays,
    /// Load the page again.
    Reload,
    /// Open a screen over the home screen or the room.
    Open(Destination),
    /// Go home.
    Leave,
}

/// A screen that opens over the others.
#[derive(Clone, Copy)]
pub enum Destination {
    Settings,
    History,
    Scores,
    Replay(MatchId),
}

/// What was shown, and what the player asked for there.
pub type Shown = (Screen, Option<Request>);

/// What a screen on the stack asks of it.
pub enum StackRequest {
    Back,
    Watch(MatchId),
    Pick(Kind),
    Save(File),
    Continue(MatchId),
    ContinueCup(CupRecord),
    Resume(Resume),
}
