//! The screens around the games. Each draws itself, and answers with its name and what the player wants.

mod choice;
mod decor;
mod demo;
mod door;
mod hints;
mod home;
mod lobby;
mod play;
mod rules;
mod toasts;

pub use decor::backdrop;
pub use home::Home;
use peercade_profile::Profile;
use peercade_session::{Action, HostAction, Status};
use peercade_transport::Invite;
use peercade_ui::Ui;
pub use toasts::Toasts;

use self::lobby::Lobby;
use self::play::{Exit, MatchScreen};
use crate::controls::Devices;
use crate::keep::Keep;
use crate::visit::Visit;

/// What a screen asks of the program.
pub enum Wish {
    /// Open an offline room, and ask this of it.
    Play(Vec<Action>),
    /// Create an online room, and ask this of it.
    Create(Vec<Action>),
    /// Join a room.
    Join(Invite),
    /// Go back to the room that a crash or a reload cut short, if there is one.
    Return,
    /// Try a closed room again.
    Retry,
    /// Open the settings.
    Settings,
    /// Go home.
    Leave,
}

/// The name of what was shown, and the player's wish.
pub type Shown = (&'static str, Option<Wish>);

/// The screens of one room.
#[derive(Default)]
pub struct RoomScreens {
    lobby: Lobby,
    play: Option<MatchScreen>,
    /// The match that the player has turned away from, to see the lobby.
    aside: Option<u64>,
}

impl RoomScreens {
    /// Shows whichever screen the room calls for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        devices: &mut Devices,
        profile: &Profile,
        keep: &mut Keep,
    ) -> Shown {
        match &visit.view.status {
            Status::Connecting => return door::connecting(ui, visit),
            Status::Closed(why) => return door::closed(ui, visit, why),
            Status::Open => {}
        }
        let play = visit.view.play.as_ref();
        if self.play.as_ref().map(|screen| screen.id) != play.map(|play| play.id) {
            self.play = play.and_then(MatchScreen::new);
            self.lobby.close_pages();
            ui.stop_typing();
        }
        if visit.running().is_none() && self.lobby.beside_match {
            self.aside = None;
        }
        if let (Some(play), Some(screen)) = (play, &mut self.play) {
            if self.aside != Some(play.id) {
                let (name, exit) = screen.show(ui, visit, play, devices, keep);
                match exit {
                    Some(Exit::Leave) => return (name, Some(Wish::Leave)),
                    Some(Exit::Lobby) if !visit.view.lobby.online => {
                        visit.host(HostAction::EndMatch)
                    }
                    Some(Exit::Lobby) => self.aside = Some(play.id),
                    Some(Exit::Chat) => {
                        self.aside = Some(play.id);
                        self.lobby.open_chat(ui);
                    }
                    None => {}
                }
                self.lobby.beside_match = self.aside == Some(play.id) && play.result.is_none();
                return (name, None);
            }
            screen.show_unseen(ui, visit, play);
        }
        self.lobby.show(ui, visit, profile, devices, &mut self.aside)
    }

    /// Keeps up with the match while a screen that is not the room's shows.
    pub fn show_unseen(&mut self, ui: &mut Ui, visit: &Visit) {
        if let (Some(play), Some(screen)) = (&visit.view.play, &mut self.play)
            && screen.id == play.id
        {
            screen.show_unseen(ui, visit, play);
        }
    }

    /// Whether the lobby, when it shows, has the chat in view.
    pub fn shows_chat(&self) -> bool {
        self.lobby.shows_chat
    }

    /// What the game's view shows to tests.
    pub fn game_facts(&self) -> serde_json::Value {
        self.play.as_ref().map_or(serde_json::Value::Null, |screen| screen.facts.to_json())
    }
}

/// `text` with a capital first letter.
fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `Ada`, `Ada and Bo`, or `Ada, Bo and Cy`.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    match names.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.to_owned(),
        [ref others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
