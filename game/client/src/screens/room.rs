//! Whichever screen a room calls for: connecting, the lobby, the match or the cup.

use peercade_session::{Event, HostAction, Status};
use peercade_sim::Level;
use peercade_ui::Ui;

use super::connecting;
use super::context::Context;
use super::cup::{self, CupScreens, Plan};
use super::link_news::LinkNews;
use super::lobby::Lobby;
use super::navigation::{Screen, Shown};
use super::play::{Exit, MatchScreen};
use super::toasts::Toasts;
use crate::controls::Devices;
use crate::room::{self, RoomClient};

/// The bots that a cup at one screen begins with.
const CUP_BOTS: usize = 3;

/// The screens of one room.
#[derive(Default)]
pub struct RoomScreens {
    lobby: Lobby,
    play: Option<MatchScreen>,
    cup: CupScreens,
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
        cx.devices.set_players(room::active_players(&client.view));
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
                    Some(Exit::Lobby) => {
                        (self.in_lobby_for, self.lobby.beside_cup) = (Some(play.id), true)
                    }
                    Some(Exit::Cup) => {
                        (self.in_lobby_for, self.lobby.beside_cup) = (Some(play.id), false)
                    }
                    None => {}
                }
                self.lobby.beside_match =
                    self.in_lobby_for == Some(play.id) && play.result.is_none();
                return (shown, None);
            }
            screen.show_unseen(ui, client, play, cx.devices);
        }
        if let Some(view) = client.view.lobby.cup.as_ref().filter(|_| client.running().is_none()) {
            self.lobby.beside_cup &= !self.cup.follow(&view.cup);
            if !self.lobby.beside_cup {
                let (shown, exit) = self.cup.show(ui, client, view, cx.devices);
                self.lobby.beside_cup = exit.is_some();
                if exit == Some(cup::Exit::NewCup) {
                    self.lobby.plan_cup(client, Plan::for_room(&client.view.lobby));
                }
                return (shown, None);
            }
        }
        self.lobby.show(ui, client, cx.profile, cx.devices, &mut self.in_lobby_for)
    }

    /// Keeps up with the match while a screen that is not the room's shows.
    pub fn show_unseen(&mut self, ui: &mut Ui, client: &RoomClient, devices: &mut Devices) {
        if let (Some(play), Some(screen)) = (&client.view.play, &mut self.play)
            && screen.id == play.id
        {
            screen.show_unseen(ui, client, play, devices);
        }
    }

    /// Has the player of a new offline room set a cup up.
    pub fn plan_cup_with_bots(&mut self, client: &RoomClient) {
        self.lobby.plan_cup(client, Plan::against_bots(CUP_BOTS));
        (0..CUP_BOTS).for_each(|_| client.host(HostAction::AddBot(Level::Medium)));
    }

    /// Says when the room loses its link, or gets another.
    pub fn tell_of_links(&mut self, ui: &mut Ui, client: &RoomClient, toasts: &mut Toasts) {
        if let Some(address) =
            client.address.as_ref().filter(|_| client.view.status == Status::Open)
        {
            self.link_news.follow(ui, address, toasts);
        }
    }

    /// Whether `screen` shows an event in its chat, which then needs no notice.
    pub fn shows(&self, event: &Event, screen: Screen) -> bool {
        let Event::Chat(line) = event else { return false };
        match screen {
            Screen::Lobby => self.lobby.shows_chat,
            Screen::Match | Screen::Pause | Screen::Result => line.from.is_some(),
            _ => false,
        }
    }

    /// What the game's view shows to tests.
    pub fn game_facts(&self) -> serde_json::Value {
        self.play.as_ref().map_or(serde_json::Value::Null, |screen| screen.facts.to_json())
    }
}
