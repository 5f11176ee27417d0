//! The menu over a match. Offline it stops the clock; online the match goes on under it.

use peercade_session::{Action, HostAction, PlayView};
use peercade_sim::{Command, Seat};
use peercade_ui::{Button, Key, Text, Ui, theme};

use super::{Exit, MatchScreen, Overlay};
use crate::games::Page;
use crate::keep::{self, Keep};
use crate::visit::{self, Visit};

/// The open menu.
#[derive(Default)]
pub struct Menu {
    /// The item that was pressed once, and must be pressed again.
    confirming: Option<&'static str>,
}

#[derive(Clone, Copy)]
enum Item {
    Pause(Seat, u8),
    Rules,
    Page(&'static Page),
    Settings,
    Room,
    Network,
    Surrender(Seat),
    Restart,
    End,
    Leave,
}

impl Item {
    /// Its id, label and icon.
    fn look(self, online: bool) -> (&'static str, String, &'static str) {
        match self {
            Item::Pause(_, left) => ("pause", format!("Pause all ({left} left)"), "ui/pause"),
            Item::Rules => ("rules", "Rules".into(), "ui/help"),
            Item::Page(page) => ("page", page.title.into(), "ui/eye"),
            Item::Settings => ("settings", "Settings".into(), "ui/settings"),
            Item::Room => ("room", "Room and chat".into(), "ui/chat"),
            Item::Network => ("network", "Connections".into(), "ui/signal"),
            Item::Surrender(_) => ("give-up", "Give up".into(), "ui/flag"),
            Item::Restart => ("restart", "Restart".into(), "ui/again"),
            Item::End if !online => ("end-match", "Quit to options".into(), "ui/close"),
            Item::Leave if !online => ("leave", "Quit to home".into(), "ui/left"),
            Item::End => ("end-match", "End match".into(), "ui/close"),
            Item::Leave => ("leave", "Leave".into(), "ui/left"),
        }
    }

    /// Whether it cannot be undone.
    fn is_grave(self) -> bool {
        matches!(self, Item::Surrender(_) | Item::Restart | Item::End | Item::Leave)
    }
}

impl MatchScreen {
    pub(super) fn show_menu(
        &mut self,
        ui: &mut Ui,
        visit: &Visit,
        play: &PlayView,
        keep: &mut Keep,
    ) -> Option<Exit> {
        let (online, items) = (visit.view.lobby.online, self.items(visit, play));
        let Some(Overlay::Menu(menu)) = &mut self.overlay else { return None };
        let rows = items.len().div_ceil(2);
        let mut room = ui.dialog(400.0, 100.0 + rows as f32 * (theme::ROW + 8.0));
        let title = if online { "The match goes on" } else { "Paused" };
        ui.label(title, room.row(34.0), Text::new(26.0).title().center());
        let resume = Button::new("Resume").icon("ui/play").primary().key(Key::Escape);
        if ui.button(room.row(theme::ROW + 4.0), resume) || ui.key(Key::Char('p')) {
            self.overlay = None;
            return None;
        }

        let mut chosen = None;
        for (item, cell) in items.into_iter().zip(room.grid(2, rows, 8.0)) {
            let (id, label, icon) = item.look(online);
            let asks = online && item.is_grave();
            let sure = menu.confirming == Some(id);
            let button = if sure {
                Button::new("Sure? Press again").color(theme::BAD)
            } else {
                Button::new(&label).icon(icon)
            };
            if ui.button(cell, button.id(id).enabled(!matches!(item, Item::Pause(_, 0)))) {
                menu.confirming = asks.then_some(id);
                chosen = (sure || !asks).then_some(item);
            }
        }

        let chosen = chosen?;
        self.overlay = None;
        match chosen {
            Item::Pause(seat, _) => visit.act(Action::Command(seat, Command::PAUSE)),
            Item::Surrender(seat) => visit.act(Action::Command(seat, Command::SURRENDER)),
            Item::Rules => self.overlay = Some(Overlay::Rules),
            Item::Page(page) => self.overlay = Some(Overlay::Page(page)),
            Item::Settings => {
                self.overlay = Some(Overlay::Menu(Menu::default()));
                keep.open(keep::Page::Settings);
            }
            Item::Network => self.shows_network ^= true,
            Item::Restart => visit.host(HostAction::Restart),
            Item::End => visit.host(HostAction::EndMatch),
            Item::Room => return Some(Exit::Lobby),
            Item::Leave => return Some(Exit::Leave),
        }
        None
    }

    fn items(&self, visit: &Visit, play: &PlayView) -> Vec<Item> {
        let lobby = &visit.view.lobby;
        // Of several at one screen, only the one whose turn it is can be meant.
        let due = visit::local_seats(play).find(|&seat| play.drawn.awaits(seat));
        let alone = visit::own_seat(play).filter(|_| visit::local_seats(play).count() == 1);
        let seat = due.or(alone).filter(|_| play.result.is_none());
        let mut items = Vec::new();
        items.extend(
            seat.filter(|_| lobby.online)
                .map(|seat| Item::Pause(seat, play.drawn.pauses_left(seat))),
        );
        items.push(Item::Rules);
        items.extend(self.cabinet.pages.iter().map(Item::Page));
        items.push(Item::Settings);
        if lobby.online {
            items.extend([Item::Room, Item::Network]);
        }
        items.extend(seat.map(Item::Surrender));
        if lobby.hosting {
            items.extend([Item::Restart, Item::End]);
        }
        items.push(Item::Leave);
        items
    }
}
