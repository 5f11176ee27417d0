//! The menu over a match. Offline it stops the clock; online the match goes on under it.

use peercade_session::{Action, HostAction, PlayView};
use peercade_sim::{Command, Seat};
use peercade_ui::{Button, Key, Text, Ui, theme};

use super::state::Menu;
use super::{Exit, MatchScreen, Overlay};
use crate::games::Page;
use crate::room::{self, RoomClient};
use crate::screens::navigation::{Destination, Request};

#[derive(Clone, Copy)]
enum Item {
    Pause(Seat, u8),
    Rules,
    Page(&'static Page),
    Settings,
    Room,
    Network,
    Surrender(Seat),
    AskWho,
    /// The answer to that.
    SurrenderOf(Seat),
    Restart,
    End,
    Leave,
}

impl Item {
    /// Its id, label and icon.
    fn look(self, online: bool, play: &PlayView) -> (String, String, &'static str) {
        let (id, label, icon) = match self {
            Item::SurrenderOf(seat) => {
                let name = play.seats[seat.index()].name.clone();
                return (format!("give-up-{}", seat.0), name, "ui/flag");
            }
            Item::Pause(_, left) => ("pause", format!("Pause all ({left} left)"), "ui/pause"),
            Item::Rules => ("rules", "Rules".into(), "ui/help"),
            Item::Page(page) => ("page", page.title.into(), "ui/eye"),
            Item::Settings => ("settings", "Settings".into(), "ui/settings"),
            Item::Room => ("room", "Room and chat".into(), "ui/chat"),
            Item::Network => ("network", "Connections".into(), "ui/signal"),
            Item::Surrender(_) | Item::AskWho => ("give-up", "Give up".into(), "ui/flag"),
            Item::Restart => ("restart", "Restart".into(), "ui/again"),
            Item::End if !online => ("end-match", "Quit to options".into(), "ui/close"),
            Item::Leave if !online => ("leave", "Quit to home".into(), "ui/left"),
            Item::End => ("end-match", "End match".into(), "ui/close"),
            Item::Leave => ("leave", "Leave".into(), "ui/left"),
        };
        (id.into(), label, icon)
    }

    /// Whether it cannot be undone.
    fn is_final(self) -> bool {
        matches!(self, Item::Surrender(_) | Item::Restart | Item::End | Item::Leave)
    }
}

impl MatchScreen {
    pub(super) fn show_menu(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        play: &PlayView,
    ) -> Option<Exit> {
        let (online, mut items) = (client.view.lobby.online, self.items(client, play));
        let Some(Overlay::Menu(menu)) = &mut self.overlay else { return None };
        let mut title = if online { "The match goes on" } else { "Paused" };
        if menu.asks_who {
            (title, items) = ("Who gives up?", still_in(play).map(Item::SurrenderOf).collect());
        }
        let rows = items.len().div_ceil(2);
        let mut room = ui.dialog(400.0, 100.0 + rows as f32 * (theme::ROW + 8.0));
        ui.label(title, room.row(34.0), Text::new(26.0).title().center());
        let resume = Button::new("Resume").icon("ui/play").primary().key(Key::Escape);
        if ui.button(room.row(theme::ROW + 4.0), resume) || ui.key(Key::Char('p')) {
            self.overlay = None;
            return None;
        }

        let mut chosen = None;
        for (item, cell) in items.into_iter().zip(room.grid(2, rows, 8.0)) {
            let (id, label, icon) = item.look(online, play);
            let asks = online && item.is_final();
            let sure = menu.confirming.as_ref() == Some(&id);
            let button = if sure {
                Button::new("Sure? Press again").color(theme::BAD)
            } else {
                Button::new(&label).icon(icon)
            };
            if ui.button(cell, button.id(&id).enabled(!matches!(item, Item::Pause(_, 0)))) {
                menu.confirming = asks.then_some(id);
                chosen = (sure || !asks).then_some(item);
            }
        }

        let chosen = chosen?;
        self.overlay = None;
        match chosen {
            Item::Pause(seat, _) => client.act(Action::Command(seat, Command::PAUSE)),
            Item::Surrender(seat) | Item::SurrenderOf(seat) => {
                client.act(Action::Command(seat, Command::SURRENDER));
            }
            Item::AskWho => {
                self.overlay = Some(Overlay::Menu(Menu { asks_who: true, confirming: None }));
            }
            Item::Rules => self.overlay = Some(Overlay::Rules),
            Item::Page(page) => self.overlay = Some(Overlay::Page(page)),
            Item::Settings => {
                self.overlay = Some(Overlay::Menu(Menu::default()));
                return Some(Exit::App(Request::Open(Destination::Settings)));
            }
            Item::Network => self.shows_network ^= true,
            Item::Restart => client.host(HostAction::Restart),
            Item::End => client.host(HostAction::EndMatch),
            Item::Room => return Some(Exit::Lobby),
            Item::Leave => return Some(Exit::App(Request::Leave)),
        }
        None
    }

    fn items(&self, client: &RoomClient, play: &PlayView) -> Vec<Item> {
        let lobby = &client.view.lobby;
        let seat = room::own_seat(play).filter(|_| play.result.is_none());
        let mut items = Vec::new();
        items.extend(
            seat.filter(|_| lobby.online)
                .map(|seat| Item::Pause(seat, play.drawn.pauses_left(seat))),
        );
        items.push(Item::Rules);
        items.extend(self.entry.pages.iter().map(Item::Page));
        items.push(Item::Settings);
        if lobby.online {
            items.extend([Item::Room, Item::Network]);
        }
        // Of several at one screen, the one whose turn it is is meant.
        let due = still_in(play).find(|&seat| play.drawn.awaits(seat));
        items.extend(match (due, &still_in(play).collect::<Vec<_>>()[..]) {
            (_, []) => None,
            (Some(seat), _) | (None, &[seat]) => Some(Item::Surrender(seat)),
            (None, _) => Some(Item::AskWho),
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
