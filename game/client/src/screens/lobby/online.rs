//! The lobby of a room that others can join.

use peercade_profile::Profile;
use peercade_session::{Action, Blocker, LobbyView, Place};
use peercade_ui::{Button, Key, Rect, Text, Ui, theme};

use super::layout::Layout;
use super::state::{CHAT_TAB, Lobby, Page, Question, TABS};
use super::{bots, chat, reach};
use crate::controls::Devices;
use crate::games::{self, ViewEntry};
use crate::platform;
use crate::room::{self, Address, RoomClient};
use crate::screens::cards::Cards;
use crate::screens::navigation::{Destination, Request};
use crate::screens::words::sentence;
use crate::screens::{chat_entry, readiness};

impl Lobby {
    pub(super) fn online(
        &mut self,
        ui: &mut Ui,
        client: &RoomClient,
        (entry, profile): (&ViewEntry, &Profile),
        devices: &mut Devices,
        in_lobby_for: &mut Option<u64>,
    ) -> Option<Request> {
        let address = client.address.as_ref()?;
        ui.reserve_space();
        if ui.catch_typing(chat_entry::FIELD) {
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
            self.question = (!is_playing).then_some(Question::Leave);
            in_lobby_for.take_if(|_| is_playing);
        }
        layout.head.cut_left(theme::GAP);
        if layout.is_wide && !platform::IS_WEB {
            request = self.this_screen.phones_button(ui, layout.head.cut_right(120.0), "Phones");
            layout.head.cut_right(8.0);
        }
        self.inviting.header(ui, layout.head, address);
        self.game_strip(ui, layout.game, &client.view.lobby, entry);
        if let Some(tabs) = layout.tabs {
            ui.tabs(tabs, &TABS, &mut self.tab);
        }
        if let Some(panel) = layout.invitation {
            self.inviting.panel(ui, panel, address, &devices.phones);
        }
        let [people, options, talk] = layout.panels;
        for panel in [people, options, talk].into_iter().flatten() {
            ui.panel(panel);
        }
        if let Some(panel) = people {
            ui.scroll("people", panel.inset(12.0), |ui, column| {
                request = self
                    .warnings(ui, column, (client, address), layout.invitation.is_some())
                    .or(request.take());
                self.people.show(ui, column, client);
                bots::show(ui, column, client);
                reach::note(ui, column, address);
                if address.invitations.links.len() > 1 {
                    let others = Button::new("Other links").icon("ui/qr");
                    self.inviting.enlarged |= ui.button(column.row(theme::ROW), others);
                }
                request = self.own_part(ui, column, client, profile, devices).or(request.take());
            });
        }
        if let Some(panel) = options {
            ui.scroll(self.scroll_id(client), panel.inset(12.0), |ui, column| {
                self.options(ui, column, client)
            });
        }
        self.shows_chat = talk.is_some();
        if let Some(panel) = talk {
            chat::show(ui, panel.inset(12.0), client, &mut self.chat);
        }
        let style = if layout.is_wide { Text::BODY.right() } else { Text::BODY.center() };
        if self.plan.is_none() {
            readiness::status(ui, layout.status, style, client, people.is_some());
        }
        if !is_playing {
            self.next_button(ui, layout.button, client);
        } else if ui.button(layout.button, Button::new("Back to the match").id("resume").primary())
        {
            *in_lobby_for = None;
        }
        self.inviting.dialog(ui, address, &devices.phones);
        self.people.dialog(ui, client);
        request
    }

    /// Takes what may keep friends out off the top of `column`. The invitation may be `in_view` elsewhere.
    fn warnings(
        &self,
        ui: &mut Ui,
        column: &mut Rect,
        (client, address): (&RoomClient, &Address),
        in_view: bool,
    ) -> Option<Request> {
        let blocker = client.view.lobby.blocker.as_ref();
        let apart = blocker.filter(|it| matches!(it, Blocker::Unreachable(..)));
        for warning in client.warning().into_iter().chain(apart.map(Blocker::to_string)) {
            ui.prose(column, &sentence(&warning), Text::new(12.0).color(theme::BAD));
        }
        let (request, link) = (reach::offers(ui, column, address), self.inviting.link(address));
        let is_plain = address.invitations.own_port.is_none() && link.is_none_or(|it| it.has_page);
        if !in_view && !is_plain {
            let text = reach::sentence(ui, address, link);
            ui.prose(column, text, Text::new(12.0).color(theme::INFO));
        }
        request
    }

    /// Takes what only concerns this screen off the top of `column`.
    fn own_part(
        &mut self,
        ui: &mut Ui,
        column: &mut Rect,
        client: &RoomClient,
        profile: &Profile,
        devices: &mut Devices,
    ) -> Option<Request> {
        let owner = room::players_here(&client.view.lobby).first()?;
        ui.caption(column, "You");
        self.name.show(ui, column.row(theme::ROW), profile);
        let mut watching = owner.place == Place::Watching;
        if ui.toggle(column.cut_top(theme::ROW), "Only watch", &mut watching) {
            client.act(Action::Spectate(watching));
        }
        let request = self.this_screen.show(ui, column, client, devices);
        let settings =
            ui.button(column.cut_top(theme::ROW), Button::new("Settings").icon("ui/settings"));
        request.or(settings.then_some(Request::Open(Destination::Settings)))
    }

    fn game_strip(&mut self, ui: &mut Ui, strip: Rect, lobby: &LobbyView, entry: &ViewEntry) {
        let is_cup = self.plan.is_some() || lobby.running_cup().is_some();
        let color = if is_cup { theme::GOLD } else { entry.card.color };
        ui.round_rect(strip, theme::RADIUS, theme::PANEL.mix(color, 0.2));
        ui.border(strip, theme::RADIUS, 1.5, color.alpha(0.6));
        let mut inner = strip.inset((strip.h - theme::ROW) / 2.0);
        match (strip.w > 250.0).then(|| inner.cut_left(inner.h)) {
            Some(icon) if is_cup => ui.icon("ui/podium", icon.center(), 32.0, color),
            Some(icon) => ui.art(entry.card.icon, icon),
            None => {}
        }
        inner.cut_left(8.0);
        inner = inner.at_most(inner.w, theme::ROW);
        let rules = Button::symbol("rules", "ui/help", "Rules");
        if self.plan.is_none() && ui.button(inner.cut_right(theme::ROW), rules) {
            self.page = Some(Page::Rules);
        }
        inner.cut_right(6.0);
        let (width, button) = match (lobby.hosting, strip.w > 270.0) {
            (true, true) => (74.0, Button::new("Change").spoken("Change the game")),
            (true, false) => (theme::ROW, Button::symbol("", "ui/right", "Change the game")),
            (false, _) => (56.0, Button::new("Vote").spoken("Vote for the next game")),
        };
        if lobby.running_cup().is_none() && ui.button(inner.cut_right(width), button.id("game")) {
            self.page = Some(Page::Games(Cards::default()));
        }
        inner.cut_right(4.0);
        if let Some(votes) = favourite(lobby).filter(|_| !is_cup) {
            ui.status("votes", &votes);
            ui.whole_label(
                &votes,
                inner.cut_bottom(16.0),
                Text::new(12.0).bold().color(theme::GOLD),
            );
        }
        let name = if is_cup { "Cup" } else { lobby.game.info.name };
        ui.label(name, inner, Text::new(23.0).title().color(color));
    }
}

/// The game with the most votes, and how many it has.
fn favourite(lobby: &LobbyView) -> Option<String> {
    let tallies =
        games::playable().map(|(game, _)| (lobby.votes_for(game.info.id), game.info.name));
    let (count, name) = tallies.max_by_key(|it| it.0).filter(|it| it.0 > 0)?;
    Some(format!("{count} for {name}"))
}
