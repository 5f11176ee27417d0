//! The menu over a match. Offline it stops the clock; online the match goes on under it.

use peercade_profile::Profile;
use peercade_session::{Action, HostAction, PlayView};
use peercade_sim::{Command, Seat};
use peercade_ui::{Button, Key, Text, Ui, theme};

use super::exit::Exit;
use super::item::Item;
use super::state::{MatchScreen, Menu, Overlay};
use crate::room::{self, RoomClient};
use crate::screens::dialog;
use crate::screens::navigation::{Destination, Request};

impl MatchScreen {
    pub(super) fn show_menu(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
        profile: &Profile,
    ) -> Option<Exit> {
        let Some(Overlay::Menu(menu)) = self.overlay else { return None };
        let online = client.view.lobby.online;
        let chosen = match menu {
            Menu::Items => {
                let title = if online { "The match goes on" } else { "Paused" };
                self.choose(
                    ui,
                    title,
                    self.items(client, play, ui.screen().h > 600.0),
                    online,
                    play,
                )?
            }
            Menu::AskingWho => {
                let items = still_in(play).map(Item::SurrenderOf).collect();
                self.choose(ui, "Who gives up?", items, online, play)?
            }
            Menu::Confirming(item, from_menu) => {
                let (title, text, deed) = item.question(online, play);
                let agreed = dialog::confirm(ui, title, &text, deed)?;
                self.overlay = from_menu.then_some(Overlay::Menu(Menu::Items));
                agreed.then_some(item)?
            }
        };
        self.overlay = None;
        match chosen {
            Item::Pause(seat, _) => {
                client.act(Action::Command(seat, Command::PAUSE));
                client.act(Action::KeepPause(true));
            }
            Item::Surrender(seat) | Item::SurrenderOf(seat) => {
                client.act(Action::Command(seat, Command::SURRENDER));
            }
            Item::AskWho => {
                self.overlay = Some(Overlay::Menu(Menu::AskingWho));
            }
            Item::Rules => self.overlay = Some(Overlay::Rules),
            Item::Page(page) => self.overlay = Some(Overlay::Page(page)),
            Item::HideTips => _ = profile.change_settings(|settings| settings.tips = false),
            Item::Settings => {
                self.overlay = Some(Overlay::Menu(Menu::Items));
                return Some(Exit::App(Request::Open(Destination::Settings)));
            }
            Item::Network => self.shows_network ^= true,
            Item::Reload => return Some(Exit::App(Request::Reload)),
            Item::Restart => client.host(HostAction::Restart),
            Item::End => client.host(HostAction::EndMatch),
            Item::Chat => self.talk.begin_writing(ui),
            Item::Room => return Some(Exit::Lobby),
            Item::Leave => return Some(Exit::App(Request::Leave)),
        }
        None
    }

    /// Draws the items, and gives one that is chosen and needs no question.
    fn choose(
        &mut self,
        ui: &mut Ui,
        title: &str,
        items: Vec<Item>,
        online: bool,
        play: &PlayView,
    ) -> Option<Item> {
        let (columns, width) =
            if dialog::is_low(ui) && items.len() > 6 { (4, 580.0) } else { (2, 400.0) };
        let rows = items.len().div_ceil(columns);
        let mut room = ui.dialog(width, 94.0 + rows as f32 * (theme::ROW + 8.0));
        ui.label(title, room.row(34.0), Text::new(26.0).title().center());
        let resume = Button::new("Resume").icon("ui/play").primary().key(Key::Escape);
        if ui.button(room.row(theme::ROW + 4.0), resume) || ui.key(Key::Char('p')) {
            self.overlay = None;
        }
        let mut chosen = None;
        for (item, cell) in items.into_iter().zip(room.grid(columns, rows, 8.0)) {
            let (id, label, icon) = item.look(online, play);
            let button =
                Button::new(&label).icon(icon).id(&id).enabled(!matches!(item, Item::Pause(_, 0)));
            let is_exit = matches!(item, Item::End | Item::Leave);
            if ui.button(cell, if is_exit { button.irreversible() } else { button }) {
                chosen = Some(item);
            }
        }
        if let Some(item) = chosen.take_if(|item| item.needs_answer(online)) {
            self.overlay = Some(Overlay::Menu(Menu::Confirming(item, true)));
        }
        chosen
    }

    fn items(&self, client: &RoomClient, play: &PlayView, is_roomy: bool) -> Vec<Item> {
        let lobby = &client.view.lobby;
        let seat = room::own_seat(play).filter(|_| play.result.is_none());
        let mut items = Vec::new();
        // The players at one screen pause together, and so no more often than one alone.
        let pausing = seat.filter(|_| lobby.online);
        items.extend(pausing.map(|seat| Item::Pause(seat, play.drawn.pauses_left(seat))));
        items.push(Item::Rules);
        items.extend(self.entry.pages.iter().map(Item::Page));
        items.extend(seat.and(self.tips.as_ref()).map(|_| Item::HideTips));
        items.push(Item::Settings);
        if lobby.online {
            // For a gamepad, which cannot reach the button beside the match.
            items.extend(is_roomy.then_some(Item::Chat));
            items.extend([Item::Room, Item::Network]);
        }
        items.extend(client.address.as_ref().and_then(|it| it.new_page()).map(|_| Item::Reload));
        // Of several at one screen, the one whose turn it is is meant.
        let due = Vec::from_iter(still_in(play).filter(|&seat| play.drawn.awaits(seat)));
        items.extend(match (&due[..], &still_in(play).collect::<Vec<_>>()[..]) {
            (_, []) => None,
            (&[seat], _) | (_, &[seat]) => Some(Item::Surrender(seat)),
            _ => Some(Item::AskWho),
        });
        if lobby.hosting {
            items.extend([Item::Restart, Item::End]);
        }
        items.push(Item::Leave);
        items
    }
}

/// The seats at this screen that have a match to give up.
fn still_in(play: &PlayView) -> impl Iterator<Item = Seat> {
    room::local_seats(play).filter(|&seat| play.result.is_none() && !play.drawn.is_out(seat))
}
