//! A room between matches: who plays, and what.

mod bots;
mod chat;
mod invite;
mod layout;
mod next;
mod offline;
mod online;
mod people;
mod picker;
mod reach;
mod rows;
mod setup;
mod state;
mod this_screen;

use peercade_profile::Profile;
use peercade_ui::Ui;

pub use self::people::link_color;
use self::picker::Picked;
pub use self::state::Lobby;
use self::state::{OPTIONS_TAB, Page};
use super::cup::Plan;
use super::navigation::{Request, Screen, Shown};
use super::rules;
use crate::controls::Devices;
use crate::games;
use crate::room::RoomClient;

impl Lobby {
    /// Closes whatever lies over the lobby.
    pub fn close_pages(&mut self) {
        (self.page, self.inviting, self.question) = Default::default();
        self.this_screen.shows_code = false;
    }

    /// Has the host set a cup up.
    pub fn plan_cup(&mut self, client: &RoomClient, plan: Plan) {
        Plan::make_room().into_iter().for_each(|action| client.host(action));
        (self.plan, self.tab) = (Some(plan), OPTIONS_TAB);
    }

    /// Draws the lobby. It clears `in_lobby_for` to go back to the match.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        profile: &Profile,
        devices: &mut Devices,
        in_lobby_for: &mut Option<u64>,
    ) -> Shown {
        let lobby = &client.view.lobby;
        let Some(entry) = games::view_of(lobby.game) else {
            return (Screen::Lobby, Some(Request::Leave));
        };
        self.plan.take_if(|_| !lobby.hosting);
        match &mut self.page {
            Some(Page::Games(cards)) => {
                match picker::show(ui, cards, client) {
                    None => return (Screen::Games, None),
                    Some(Picked::Cup) => self.plan_cup(client, Plan::for_room(lobby)),
                    Some(Picked::Game) => self.plan = None,
                    Some(Picked::Nothing) => {}
                }
                self.page = None;
                (Screen::Games, None)
            }
            Some(Page::Rules) => {
                self.page.take_if(|_| rules::rules(ui, lobby.game, entry, devices));
                (Screen::Rules, None)
            }
            None => {
                if !self.beside_match {
                    this_screen::let_gamepad_join(ui, client, devices);
                }
                let request = match lobby.online {
                    true => self.online(ui, client, (entry, profile), devices, in_lobby_for),
                    false => self.offline(ui, client, entry, devices),
                };
                self.this_screen.dialog(ui, client, devices);
                (Screen::Lobby, request.or(self.ask(ui, client)))
            }
        }
    }
}
