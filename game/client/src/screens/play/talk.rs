//! Answering without leaving a match: the chat's box, the tray of emotes, and pings.

use peercade_profile::Control;
use peercade_session::{Action, LocalId, PlayView, Reaction};
use peercade_ui::{Button, Device, Key, Rect, Sprite, Text, Ui, theme};

use super::feed::Feed;
use crate::controls::{Devices, PING_BUTTON};
use crate::emotes;
use crate::games::{Pinging, Reply};
use crate::room::{self, RoomClient};
use crate::screens::chat_entry::{self, ChatEntry};

const CHAT_KEY: char = 'c';
const PING_KEY: char = 'g';
const CELL: f32 = 48.0;

/// What the players at this screen are saying in one match.
#[derive(Default)]
pub struct Talk {
    pub feed: Feed,
    entry: ChatEntry,
    /// Whether the chat's box shows.
    pub is_writing: bool,
    /// The box waits for the next frame, or it would take what was typed before it was asked for.
    has_just_begun: bool,
    /// Whether the emotes' buttons show.
    pub shows_tray: bool,
    /// Who is about to ping, and how.
    pinging: Option<(LocalId, Pinging)>,
}

impl Talk {
    /// Shows the chat's box, and gives it the keyboard.
    pub fn begin_writing(&mut self, ui: &mut Ui) {
        (self.is_writing, self.has_just_begun, self.shows_tray) = (true, true, false);
        ui.start_typing(chat_entry::FIELD);
        ui.animate();
    }

    /// The same, or puts the box away if it shows.
    pub fn toggle_writing(&mut self, ui: &mut Ui) {
        if std::mem::take(&mut self.is_writing) { ui.stop_typing() } else { self.begin_writing(ui) }
    }

    /// Takes the keys and buttons that ask for a ping, and says how one is asked for. Call it before the game.
    pub fn pinging(&mut self, ui: &mut Ui, devices: &Devices) -> Option<Pinging> {
        self.pinging.take_if(|(_, how)| *how == Pinging::AtOnce);
        let by_key = ui.key(Key::Char(PING_KEY)).then(|| devices.first_player());
        self.pinging =
            by_key.or(devices.pinger()).map(|who| (who, Pinging::AtOnce)).or(self.pinging);
        self.pinging.map(|(_, how)| how)
    }

    /// Sends the ping that the game has answered with.
    pub fn send_ping(&mut self, client: &RoomClient, play: &PlayView, reply: &Reply) {
        let Some((place, seat)) = reply.ping.get() else { return };
        let seated = room::local_players(play).into_iter().find(|it| Some(it.0) == seat);
        if let Some(player) = seated.map(|it| it.1).or_else(|| Some(self.pinging.take()?.0)) {
            client.act(Action::React(player, Reaction::Ping(place)));
        }
    }

    /// Draws it all over the game's `area`, and sends what is said. Call it last, so that it works over a dialog too.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        client: &RoomClient,
        devices: &Devices,
        pings: bool,
    ) {
        let mut area = area.inset(6.0);
        ui.set_floating();
        if client.view.lobby.online {
            self.listen(ui, client, devices);
        }
        if self.is_writing && !std::mem::take(&mut self.has_just_begun) {
            self.write(ui, &mut area, client);
        } else if self.shows_tray || devices.is_choosing_emote() && client.view.lobby.online {
            self.tray(ui, &mut area, client, devices, pings);
        }
        let room = Rect { h: area.h * if self.is_writing { 0.6 } else { 0.3 }, ..area };
        ui.scope(|ui| self.feed.show(ui, room, self.is_writing));
    }

    fn listen(&mut self, ui: &mut Ui, client: &RoomClient, devices: &Devices) {
        let was_empty = self.entry.is_empty();
        self.entry.follow(client);
        // A line that was refused comes back.
        if ui.key(Key::Char(CHAT_KEY)) || was_empty && !self.entry.is_empty() {
            self.begin_writing(ui);
        }
        let keys = (0..).zip(&emotes::ALL).filter(|(_, emote)| ui.key(Key::Char(emote.key)));
        for (player, emote) in
            keys.map(|(at, _)| (devices.first_player(), at)).chain(devices.emotes())
        {
            client.act(Action::React(player, Reaction::Emote(emote)));
        }
    }

    fn write(&mut self, ui: &mut Ui, area: &mut Rect, client: &RoomClient) {
        let row = area.cut_top(ChatEntry::height(client) + 16.0);
        let panel = Rect { w: row.w.min(460.0), h: row.h - 4.0, ..row };
        ui.panel(panel);
        let mut inner = panel.inset(6.0);
        ui.set_navigable(ui.device() == Device::Pad);
        let close = inner.cut_right(theme::ROW).cut_bottom(theme::ROW);
        let response = self.entry.show(ui, inner, client);
        let close = ui.button(
            close,
            Button::symbol("close-chat", "ui/close", "Close the chat").flat().key(Key::Escape),
        );
        if response.submitted || response.escaped || close {
            self.toggle_writing(ui);
        }
    }

    fn tray(
        &mut self,
        ui: &mut Ui,
        area: &mut Rect,
        client: &RoomClient,
        devices: &Devices,
        pings: bool,
    ) {
        let count = emotes::ALL.len() + usize::from(pings);
        let columns = if area.w < count as f32 * CELL + 8.0 { count.div_ceil(2) } else { count };
        let (rows, device) = (count.div_ceil(columns), ui.device());
        let height = CELL + if device == Device::Touch { 0.0 } else { 16.0 };
        let panel = area
            .cut_top(rows as f32 * height + 12.0)
            .pad(0.0, 2.0)
            .cut_right(columns as f32 * CELL + 8.0);
        ui.panel(panel);
        ui.set_navigable(false);
        let key_name = |at: usize| match device {
            Device::Touch => String::new(),
            Device::Pad => devices
                .layout
                .label(Control::ALL.get(at).map_or(PING_BUTTON, |&it| devices.preferences.pad[it])),
            _ => emotes::ALL.get(at).map_or(PING_KEY, |emote| emote.key).to_uppercase().collect(),
        };
        for (at, mut cell) in panel.inset(4.0).grid(columns, rows, 0.0).take(count).enumerate() {
            let (face, player) = (cell.cut_top(CELL), devices.first_player());
            ui.whole_label(
                &key_name(at),
                cell,
                Text::new(11.0).bold().center().color(theme::MUTED),
            );
            let Some(emote) = emotes::ALL.get(at) else {
                if ui.button(face, Button::symbol("ping", "ui/pin", "Ping the map").flat()) {
                    (self.pinging, self.shows_tray) = (Some((player, Pinging::OnClick)), false);
                }
                continue;
            };
            if ui.button(face, Button::new("").id(&format!("emote-{at}")).spoken(emote.name).flat())
            {
                client.act(Action::React(player, Reaction::Emote(at as u8)));
                self.shows_tray = false;
            }
            ui.sprite(Sprite::within(emote.art, face.inset(6.0)));
        }
    }

    /// Shows the emotes' buttons or hides them. Either calls off a ping that was about to be made.
    pub fn toggle_tray(&mut self, ui: &mut Ui) {
        (self.shows_tray, self.is_writing, self.pinging) = (!self.shows_tray, false, None);
        ui.stop_typing();
    }
}
