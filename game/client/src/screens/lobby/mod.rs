//! A room between matches: who plays, and what.

mod chat;
mod invite;
mod people;
mod setup;

use peercade_profile::Profile;
use peercade_session::{Action, Blocker, HostAction};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use self::chat::Chat;
use self::invite::Invitation;
use self::people::People;
pub use self::people::link_color;
use super::cards::Cards;
use super::demo::Demo;
use super::navigation::{Destination, Request, Screen, Shown};
use super::rules;
use super::words::capitalised;
use crate::controls::Devices;
use crate::games::{self, ViewEntry};
use crate::platform::WebClient;
use crate::room::RoomClient;

const TABS: [&str; 3] = ["Players", "Options", "Messages"];

/// The lobby. Offline it is the page before a match.
#[derive(Default)]
pub struct Lobby {
    page: Option<Page>,
    tab: usize,
    invitation: Invitation,
    people: People,
    chat: Chat,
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
        (self.page, self.invitation) = (None, Invitation::default());
    }

    /// Readies the chat for typing.
    pub fn open_chat(&mut self, ui: &mut Ui) {
        self.tab = 2;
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
            None => (Screen::Lobby, self.offline(ui, client, entry, profile)),
        }
    }

    fn offline(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        entry: &'static ViewEntry,
        profile: &Profile,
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
            self.people.show(ui, column, client, profile);
            setup::show(ui, column, client);
            if let Some(blocker @ Blocker::TooFew(_)) = &client.view.lobby.blocker {
                ui.prose(column, &blocker.to_string(), Text::SMALL.color(theme::GOLD));
            }
        });
        if ui.button(buttons.cut_left(buttons.w * 0.38), Button::new("Rules").icon("ui/help")) {
            self.page = Some(Page::Rules);
        }
        buttons.cut_left(theme::GAP);
        start_button(ui, buttons, client);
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
        let roomy = ui.screen().size().min_element() >= 500.0;
        let mut body = ui.screen().inset(if roomy { 20.0 } else { 10.0 }).at_most(1240.0, 900.0);
        let wide = body.w >= 740.0;
        let mut head = body.row(theme::ROW);
        let leave = if wide {
            Button::new("Leave").icon("ui/left")
        } else {
            Button::symbol("leave", "ui/left")
        };
        let mut request = ui
            .button(head.cut_left(if wide { 104.0 } else { theme::ROW }), leave)
            .then_some(Request::Leave);
        head.cut_left(12.0);
        self.invitation.header(ui, head, address);
        let foot = body.cut_bottom(if body.w < 560.0 {
            84.0
        } else if roomy {
            52.0
        } else {
            theme::ROW
        });
        body.cut_bottom(theme::GAP);

        let invites = if wide {
            body.h > 380.0
        } else {
            self.tab == 0 && body.h > 520.0 && client.view.lobby.hosting
        };
        let [people, options, talk] = if wide {
            let side = body.w * 0.31;
            let (people, mut talk) = (body.cut_left(side), body.cut_right(side));
            let mut options = body.pad(theme::GAP, 0.0);
            self.game_strip(ui, options.row(64.0), client, entry);
            if invites {
                self.invitation.panel(ui, talk.row(160.0), address);
            }
            [people, options, talk].map(Some)
        } else {
            let [strip, tabs] = match body.is_upright() {
                true => [body.row(64.0), body.row(40.0)],
                false => body.row(52.0).columns(theme::GAP),
            };
            self.game_strip(ui, strip, client, entry);
            ui.tabs(tabs.at_most(tabs.w, 40.0), &TABS, &mut self.tab);
            if invites {
                self.invitation.panel(ui, body.row(150.0), address);
            }
            [0, 1, 2].map(|tab| (tab == self.tab).then_some(body))
        };
        for panel in [people, options, talk].into_iter().flatten() {
            ui.panel(panel);
        }
        if let Some(panel) = people {
            ui.scroll("people", panel.inset(12.0), |ui, column| {
                if !invites && (address.own_port.is_some() || address.web == WebClient::Absent) {
                    ui.prose(column, invite::reach(address), Text::new(12.0).color(theme::INFO));
                }
                self.people.show(ui, column, client, profile);
                column.cut_top(6.0);
                if ui.button(column.cut_top(40.0), Button::new("Settings").icon("ui/settings")) {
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
        footer(ui, foot, client, in_lobby_for);
        self.invitation.dialog(ui, address);
        request
    }

    fn game_strip(&mut self, ui: &mut Ui, strip: Rect, client: &RoomClient, entry: &ViewEntry) {
        let (lobby, color) = (&client.view.lobby, entry.card.color);
        ui.round_rect(strip, theme::RADIUS, theme::PANEL.mix(color, 0.2));
        ui.border(strip, theme::RADIUS, 1.5, color.alpha(0.6));
        let mut inner = strip.inset(8.0);
        ui.art(entry.card.icon, inner.cut_left(inner.h));
        inner.cut_left(8.0);
        inner = inner.at_most(inner.w, 40.0);
        if ui.button(inner.cut_right(40.0), Button::symbol("rules", "ui/help")) {
            self.page = Some(Page::Rules);
        }
        inner.cut_right(6.0);
        let change = if strip.w > 270.0 {
            (74.0, Button::new("Change"))
        } else {
            (40.0, Button::symbol("", "ui/right"))
        };
        if lobby.hosting && ui.button(inner.cut_right(change.0), change.1.id("game")) {
            self.page = Some(Page::Games(Cards::new()));
        }
        ui.label(lobby.game.info.name, inner, Text::new(23.0).title().color(color));
    }
}

/// What the room is waiting for, and the button that moves it on.
fn footer(ui: &mut Ui, mut foot: Rect, client: &RoomClient, in_lobby_for: &mut Option<u64>) {
    let stacked = foot.h > 60.0;
    let button =
        if stacked { foot.cut_bottom(50.0) } else { foot.cut_right((foot.w * 0.31).max(220.0)) };
    let lobby = &client.view.lobby;
    let status = match (client.warning(), &lobby.blocker) {
        (Some(warning), _) => (warning, theme::BAD),
        (_, Some(blocker @ Blocker::Unreachable(..))) => (blocker.to_string(), theme::BAD),
        (_, Some(Blocker::NotReady(_)))
            if client.me().is_some_and(|me| me.seated && !me.host && !me.ready) =>
        {
            ("Press Ready to play".into(), theme::GOLD)
        }
        (_, Some(blocker)) => (blocker.to_string(), theme::GOLD),
        (_, None) if lobby.hosting => ("Everyone is ready".into(), theme::GOOD),
        (_, None) => ("Waiting for the host to start".into(), theme::GOOD),
    };
    let (text, room) = (capitalised(&status.0), foot.pad(if stacked { 0.0 } else { 12.0 }, 0.0));
    let style = Text::new(if text.len() > 60 { 12.0 } else { 16.0 }).color(status.1);
    let style = if stacked { style.center() } else { style.right() };
    ui.paragraph(&text, room.centered(room.w, ui.paragraph_height(&text, room.w, style)), style);

    if client.running().is_none() {
        start_button(ui, button, client);
    } else if ui
        .button(button, Button::new("Back to the match").id("resume").primary().key(Key::Escape))
    {
        *in_lobby_for = None;
    }
}

/// The host's Start and a guest's Ready, either of which can be taken back.
fn start_button(ui: &mut Ui, rect: Rect, client: &RoomClient) {
    let lobby = &client.view.lobby;
    let ready = client.me().is_some_and(|me| me.ready);
    let button = match (lobby.hosting, ready) {
        (true, false) => {
            let enough = !matches!(lobby.blocker, Some(Blocker::TooFew(_)));
            Button::new("Start").icon("ui/play").primary().enabled(enough)
        }
        (false, false) => Button::new("Ready").icon("ui/check").primary(),
        (true, true) => {
            Button::new("Starts when all are ready").id("unready").primary().color(theme::GOOD)
        }
        (false, true) => {
            Button::new("You are ready").id("unready").icon("ui/check").primary().color(theme::GOOD)
        }
    };
    if ui.button(rect, button) {
        client.act(Action::Ready(!ready));
    }
}
