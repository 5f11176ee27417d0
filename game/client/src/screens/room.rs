//! Whichever screen a room calls for: connecting, the lobby or the match.

use peercade_session::{HostAction, Status};
use peercade_ui::Ui;

use super::connecting;
use super::context::Context;
use super::link_news::LinkNews;
use super::lobby::Lobby;
use super::navigation::Shown;
use super::play::{Exit, MatchScreen};
use super::toasts::Toasts;
use crate::room::RoomClient;

/// The screens of one room.
#[derive(Default)]
pub struct RoomScreens {
    lobby: Lobby,
    play: Option<MatchScreen>,
    /// The match that the player has turned away from, to see the lobby.
    in_lobby_for: Option<u64>,
    link_news: LinkNews,
}

impl RoomScreens {
    /// Shows whichever screen the room calls for.
    pub fn show(&mut self, ui: &mut Ui, client: &RoomClient, cx: Context) -> Shown {
        match &client.view.status {
            Status::Connecting => return connecting::connecting(ui, client),
            Status::Waiting => return connecting::waiting(ui, client, cx.join_form),
            Status::Closed(why) => return connecting::closed(ui, client, why, cx.join_form),
            Status::Open => {}
        }
        let play = client.view.play.as_ref();
        if self.play.as_ref().map(|screen| screen.id) != play.map(|play| play.id) {
            self.play = play.and_then(|play| MatchScreen::new(play, cx.profile));
            self.lobby.close_pages();
            ui.stop_typing();
        }
        if client.running().is_none() && self.lobby.beside_match {
            self.in_lobby_for = None;
        }
        if let (Some(play), Some(screen)) = (play, &mut self.play) {
            if self.in_lobby_for != Some(play.id) {
                let (shown, exit) = screen.show(ui, client, play, cx);
                match exit {
                    Some(Exit::App(request)) => return (shown, Some(request)),
                    Some(Exit::Lobby) if !client.view.lobby.online => {
                        client.host(HostAction::EndMatch)
                    }
                    Some(Exit::Lobby) => self.in_lobby_for = Some(play.id),
                    Some(Exit::Chat) => {
                        self.in_lobby_for = Some(play.id);
                        self.lobby.open_chat(ui);
                    }
                    None => {}
                }
                self.lobby.beside_match =
                    self.in_lobby_for == Some(play.id) && play.result.is_none();
                return (shown, None);
            }
            screen.show_unseen(ui, client, play);
        }
        self.lobby.show(ui, client, cx.profile, cx.devices, &mut self.in_lobby_for)
    }

    /// Keeps up with the match while a screen that is not the room's shows.
    pub fn show_unseen(&mut self, ui: &mut Ui, client: &RoomClient) {
        if let (Some(play), Some(screen)) = (&client.view.play, &mut self.play)
            && screen.id == play.id
        {
            screen.show_unseen(ui, client, play);
        }
    }

    /// Says when the room loses its link, or gets another.
    pub fn tell_of_links(&mut self, ui: &mut Ui, client: &RoomClient, toasts: &mut Toasts) {
        if let Some(address) =
            client.address.as_ref().filter(|_| client.view.status == Status::Open)
        {
            self.link_news.follow(ui, address, toasts);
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
