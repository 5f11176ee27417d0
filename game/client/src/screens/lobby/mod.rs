//! A room between matches: who plays, and what.

mod chat;
mod footer;
mod invite;
mod layout;
mod people;
mod reach;
mod setup;

use peercade_profile::Profile;
use peercade_session::{Blocker, HostAction};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use self::chat::Chat;
use self::invite::Inviting;
use self::layout::Layout;
use self::people::People;
pub use self::people::link_color;
use super::cards::Cards;
use super::demo::Demo;
use super::navigation::{Destination, Request, Screen, Shown};
use super::words::sentence;
use super::{dialog, rules};
use crate::controls::Devices;
use crate::games::{self, ViewEntry};
use crate::room::RoomClient;

const TABS: [&str; 3] = ["Players", "Options", "Messages"];
const CHAT_TAB: usize = 2;

/// The lobby. Offline it is the page before a match.
#[derive(Default)]
pub struct Lobby {
    page: Option<Page>,
    tab: usize,
    inviting: Inviting,
    people: People,
    chat: Chat,
    asks_to_leave: bool,
    demo: Option<Demo>,
    /// Whether the last frame showed the chat.
    pub shows_chat: bool,
    /// Whether it was opened from a running match, whose result is then still to be shown.
    pub beside_match: bool,
}

enum Page {
    Games(Cards),
    Rules,
}

impl Lobby {
    /// Closes whatever lies over the lobby.
    pub fn close_pages(&mut self) {
        (self.page, self.inviting, self.asks_to_leave) = (None, Inviting::default(), false);
    }

    /// Readies the chat for typing.
    pub fn open_chat(&mut self, ui: &mut Ui) {
        self.tab = CHAT_TAB;
        ui.start_typing(chat::FIELD);
    }

    /// Draws the lobby. It clears `in_lobby_for` to go back to the match.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        profile: &Profile,
        devices: &Devices,
        in_lobby_for: &mut Option<u64>,
    ) -> Shown {
        let game = client.view.lobby.game;
        let Some(entry) = games::view_of(game) else {
            return (Screen::Lobby, Some(Request::Leave));
        };
        match &mut self.page {
            Some(Page::Games(cards)) => {
                let (body, back) = ui.page("Choose a game", 1180.0);
                let picked = cards.show(ui, body, "pick");
                if let Some((picked, _)) = picked.filter(|(it, _)| it.info.id != game.info.id) {
                    client.host(HostAction::Game(picked.info.id.into()));
                }
                self.page.take_if(|_| back || picked.is_some());
                (Screen::Games, None)
            }
            Some(Page::Rules) => {
                self.page.take_if(|_| rules::rules(ui, game, entry, devices));
                (Screen::Rules, None)
            }
            None if client.view.lobby.online => {
                (Screen::Lobby, self.online(ui, client, entry, profile, in_lobby_for))
            }
            None => (Screen::Lobby, self.offline(ui, client, entry, devices)),
        }
    }

    fn offline(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        entry: &'static ViewEntry,
        devices: &Devices,
    ) -> Option<Request> {
        let game = client.view.lobby.game;
        let (mut body, back) = ui.page(game.info.name, 1180.0);
        let (mut side, _gap) = match body.is_upright() {
            true => {
                (body.cut_bottom((body.h - 290.0).max(body.h * 0.5)), body.cut_bottom(theme::GAP))
            }
            false => {
                (body.cut_right((body.w * 0.42).clamp(290.0, 400.0)), body.cut_right(theme::GAP))
            }
        };
        ui.panel(body);
        if let Some(opening) = entry.opening {
            ui.scope(|ui| opening(ui, body.inset(8.0)));
        } else {
            let mut inner = body.inset(8.0);
            ui.label(
                entry.card.tagline,
                inner.cut_bottom(32.0),
                Text::BODY.center().color(entry.card.color),
            );
            self.demo.take_if(|demo| demo.game.info.id != game.info.id);
            self.demo.get_or_insert_with(|| Demo::new(game, entry)).show(ui, inner);
        }

        let mut buttons = side.cut_bottom(52.0);
        side.cut_bottom(theme::GAP);
        ui.panel(side);
        ui.scroll("solo", side.inset(12.0), |ui, column| {
            people::at_this_screen(ui, column, client, devices);
            setup::show(ui, column, client);
            if let Some(blocker @ Blocker::TooFew(_)) = &client.view.lobby.blocker {
                ui.prose(column, &blocker.to_string(), Text::SMALL.color(theme::GOLD));
            }
        });
        if ui.button(buttons.cut_left(buttons.w * 0.38), Button::new("Rules").icon("ui/help")) {
            self.page = Some(Page::Rules);
        }
        buttons.cut_left(theme::GAP);
        footer::start_button(ui, buttons, client);
        back.then_some(Request::Leave)
    }

    fn online(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        entry: &ViewEntry,
        profile: &Profile,
        in_lobby_for: &mut Option<u64>,
    ) -> Option<Request> {
        let address = client.address.as_ref()?;
        ui.reserve_space();
        if ui.catch_typing(chat::FIELD) {
            self.tab = CHAT_TAB;
        }
        let mut layout = Layout::new(ui.screen(), self.tab, client.view.lobby.hosting);
        let (is_playing, mut request) = (client.running().is_some(), None);
        // Beside a match the arrow leads back to it, as on any other page.
        let (id, label) = if is_playing { ("back", "Match") } else { ("leave", "Leave") };
        let back = if layout.is_wide {
            Button::new(label).icon("ui/left")
        } else {
            Button::symbol(id, "ui/left", label)
        };
        let place = layout.head.cut_left(if layout.is_wide { 104.0 } else { theme::ROW });
        if ui.button(place, back.id(id).key(Key::Escape).irreversible()) {
            self.asks_to_leave = !is_playing;
            in_lobby_for.take_if(|_| is_playing);
        }
        layout.head.cut_left(theme::GAP);
        self.inviting.header(ui, layout.head, address);
        self.game_strip(ui, layout.game, client, entry);
        if let Some(tabs) = layout.tabs {
            ui.tabs(tabs, &TABS, &mut self.tab);
        }
        if let Some(panel) = layout.invitation {
            self.inviting.panel(ui, panel, address);
        }
        let ([people, options, talk], invites) = (layout.panels, layout.invitation.is_some());
        for panel in [people, options, talk].into_iter().flatten() {
            ui.panel(panel);
        }
        if let Some(panel) = people {
            ui.scroll("people", panel.inset(12.0), |ui, column| {
                let apart = client
                    .view
                    .lobby
                    .blocker
                    .as_ref()
                    .filter(|it| matches!(it, Blocker::Unreachable(..)));
                for warning in client.warning().into_iter().chain(apart.map(Blocker::to_string)) {
                    ui.prose(column, &sentence(&warning), Text::new(12.0).color(theme::BAD));
                }
                request = reach::offers(ui, column, address);
                let link = self.inviting.link(address);
                let is_plain =
                    address.invitations.own_port.is_none() && link.is_none_or(|it| it.has_page);
                if !invites && !is_plain {
                    let text = reach::sentence(ui, address, link);
                    ui.prose(column, text, Text::new(12.0).color(theme::INFO));
                }
                self.people.show(ui, column, client, profile);
                column.cut_top(6.0);
                reach::note(ui, column, address);
                if address.invitations.links.len() > 1 {
                    let others = Button::new("Other links").icon("ui/qr");
                    self.inviting.enlarged |= ui.button(column.row(theme::ROW), others);
                }
                if ui
                    .button(column.cut_top(theme::ROW), Button::new("Settings").icon("ui/settings"))
                {
                    request = Some(Request::Open(Destination::Settings));
                }
            });
        }
        if let Some(panel) = options {
            ui.scroll("options", panel.inset(12.0), |ui, column| setup::show(ui, column, client));
        }
        self.shows_chat = talk.is_some();
        if let Some(panel) = talk {
            self.chat.show(ui, panel.inset(12.0), client);
        }
        let style = if layout.is_wide { Text::BODY.right() } else { Text::BODY.center() };
        footer::status(ui, layout.status, style, client, people.is_some());
        if !is_playing {
            footer::start_button(ui, layout.button, client);
        } else if ui.button(layout.button, Button::new("Back to the match").id("resume").primary())
        {
            *in_lobby_for = None;
        }
        self.inviting.dialog(ui, address);
        self.people.dialog(ui, client);
        request.or(self.ask_to_leave(ui, client))
    }

    fn ask_to_leave(&mut self, ui: &mut Ui, client: &RoomClient) -> Option<Request> {
        let text = match client.view.lobby.members.len() {
            _ if !self.asks_to_leave => return None,
            1 => "Nobody else is here, so the room closes, and its link stops working.",
            _ => "The others stay, and the room's link leads back to them.",
        };
        let agreed = dialog::confirm(ui, "Leave the room?", text, "Leave")?;
        self.asks_to_leave = false;
        agreed.then_some(Request::Leave)
    }

    fn game_strip(&mut self, ui: &mut Ui, strip: Rect, client: &RoomClient, entry: &ViewEntry) {
        let (lobby, color) = (&client.view.lobby, entry.card.color);
        ui.round_rect(strip, theme::RADIUS, theme::PANEL.mix(color, 0.2));
        ui.border(strip, theme::RADIUS, 1.5, color.alpha(0.6));
        let mut inner = strip.inset((strip.h - theme::ROW) / 2.0);
        if strip.w > 250.0 {
            ui.art(entry.card.icon, inner.cut_left(inner.h));
        }
        inner.cut_left(8.0);
        inner = inner.at_most(inner.w, theme::ROW);
        if ui.button(inner.cut_right(theme::ROW), Button::symbol("rules", "ui/help", "Rules")) {
            self.page = Some(Page::Rules);
        }
        inner.cut_right(6.0);
        let change = if strip.w > 270.0 {
            (74.0, Button::new("Change"))
        } else {
            (theme::ROW, Button::new("").icon("ui/right"))
        };
        if lobby.hosting
            && ui.button(inner.cut_right(change.0), change.1.id("game").spoken("Change the game"))
        {
            self.page = Some(Page::Games(Cards::new()));
        }
        inner.cut_right(4.0);
        ui.label(lobby.game.info.name, inner, Text::new(23.0).title().color(color));
    }
}
