//! The players at this screen: adding them, naming them, and their phones.

use peercade_session::limits::{LOCAL_PLAYERS, NAME_CHARS};
use peercade_session::{Action, LocalId, Place, PlayerView};
use peercade_ui::{Button, Field, Key, Rect, Text, Ui, sound, theme};

use super::rows::{self, FACTS, ROW, begin_row, row};
use crate::controls::{Devices, SOCIAL_BUTTON};
use crate::phones::is_phone;
use crate::room::{self, RoomClient};
use crate::screens::navigation::Request;
use crate::screens::qr::Qr;
use crate::screens::{dialog, words};
use crate::{games, platform};

/// The most players at keys and gamepads in an online room, which is as many as there are sets of keys.
const ONLINE_PLAYERS: usize = 4;

#[derive(Default)]
pub struct ThisScreen {
    /// The name that is being typed, and whose it is.
    typed: Option<(LocalId, String)>,
    /// Whether the code for phones is shown.
    pub shows_code: bool,
    qr: Qr,
}

/// Adds the player who has pressed the button for that on a free gamepad.
pub fn let_gamepad_join(ui: &mut Ui, client: &RoomClient, devices: &mut Devices) {
    if devices.is_joining() {
        match next_id(client) {
            Some(player) => add(ui, client, devices, player),
            None => ui.play(sound::REFUSE),
        }
    }
}

/// Those who play with keys or gamepads.
fn at_the_keys(client: &RoomClient) -> Vec<LocalId> {
    let playing =
        room::players_here(&client.view.lobby).iter().filter(|it| it.place != Place::Watching);
    playing.map(|player| player.id.local).filter(|&player| !is_phone(player)).collect()
}

/// The id for one more player beside the owner, if there is room.
fn next_id(client: &RoomClient) -> Option<LocalId> {
    let lobby = &client.view.lobby;
    let most = if lobby.online { ONLINE_PLAYERS } else { LOCAL_PLAYERS.into() };
    let free = (1..).map(LocalId).find(|id| !lobby.local_players.contains(id));
    free.filter(|_| at_the_keys(client).len() < most)
}

/// The same, or the owner if they only watch.
fn newcomer(client: &RoomClient) -> Option<LocalId> {
    let watches = !at_the_keys(client).contains(&LocalId::OWNER);
    next_id(client).map(|id| if watches { LocalId::OWNER } else { id })
}

fn add(ui: &mut Ui, client: &RoomClient, devices: &mut Devices, player: LocalId) {
    devices.admit(player);
    client.act(match player {
        LocalId::OWNER => Action::Spectate(false),
        _ => Action::AddPlayer(player, String::new()),
    });
    ui.play(crate::sounds::ARRIVAL);
}

impl ThisScreen {
    /// Takes it all off the top of `column`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        column: &mut Rect,
        client: &RoomClient,
        devices: &mut Devices,
    ) -> Option<Request> {
        let lobby = &client.view.lobby;
        let players = room::players_here(lobby);
        stepper(ui, column, client, devices);
        for player in
            players.iter().skip(lobby.online.into()).filter(|it| it.place != Place::Watching)
        {
            if players.len() > 1 {
                self.player(ui, row(column, ROW), client, devices, player);
            }
            if !lobby.online {
                rows::pick_button(ui, column, client, player);
            }
        }
        let seated = players.iter().filter(|player| player.seat().is_some()).count();
        let note = games::view_of(lobby.game)
            .and_then(|it| (it.shared_screen)(&lobby.settings, lobby.online));
        if let Some(note) = note.filter(|_| seated > 1) {
            ui.prose(column, note, FACTS.color(theme::GOLD));
        }
        let place = (!platform::IS_WEB).then(|| column.row(theme::ROW))?;
        self.phones_button(ui, place, "Phones as controllers")
    }

    /// Draws a button that shows the code for phones.
    pub fn phones_button(&mut self, ui: &mut Ui, place: Rect, label: &str) -> Option<Request> {
        let asked = ui.button(place, Button::new(label).id("phones").icon("ui/phone"));
        self.shows_code |= asked;
        asked.then_some(Request::TakePhones)
    }

    fn player(
        &mut self,
        ui: &mut Ui,
        row: Rect,
        client: &RoomClient,
        devices: &mut Devices,
        player: &PlayerView,
    ) {
        let (mut inner, id) =
            (begin_row(ui, row, &client.view.lobby, player.place, false), player.id.local);
        if id == LocalId::OWNER {
            return ui.label(&player.name, inner, Text::BODY.bold());
        }
        let spoken = format!("Remove {}", player.name);
        let remove = Button::symbol("remove-player", "ui/close", &spoken).flat().irreversible();
        if ui.button(inner.cut_right(theme::ROW), remove) {
            if is_phone(id) {
                devices.phones.remove(id)
            } else {
                client.act(Action::RemovePlayer(id))
            }
        }
        if is_phone(id) {
            let (text, color) = match devices.phones.is_connected(id) {
                true => ("on a phone", theme::MUTED),
                false => ("phone out of touch", theme::BAD),
            };
            ui.label(&player.name, inner.cut_top(inner.h * 0.6), Text::BODY.bold());
            return ui.label(text, inner, FACTS.color(color));
        }
        let (field, label) = (format!("name-{}", id.0), format!("The name of player {}", id.0 + 1));
        let typed = self.typed.as_ref().filter(|(whose, _)| *whose == id).map(|(_, name)| name);
        let mut name = typed.unwrap_or(&player.name).clone();
        if ui.field(inner, Field::new(&field, &label, NAME_CHARS), &mut name).changed {
            self.typed = Some((id, name));
        }
        if let Some((_, name)) = self.typed.take_if(|it| it.0 == id && !ui.is_typing_in(&field)) {
            client.act(Action::AddPlayer(id, name));
        }
    }

    /// Draws the code that phones scan, if that was asked for.
    pub fn dialog(&mut self, ui: &mut Ui, client: &RoomClient, devices: &Devices) {
        if !self.shows_code {
            return;
        }
        let Some(link) = devices.phones.link() else {
            let text =
                "They must be on the same network as this computer, which is on none just now.";
            self.shows_code = !dialog::notice(ui, "Phones as controllers", text);
            return;
        };
        let upright = ui.screen().is_upright();
        let mut room = if upright { ui.dialog(340.0, 540.0) } else { ui.dialog(700.0, 320.0) };
        let square = match upright {
            true => room.row((room.h - 250.0).min(280.0)),
            false => room.cut_left(room.h.min(room.w * 0.45) + 14.0).pad(7.0, 0.0),
        };
        self.qr.show(ui, square, &link);
        let done = room.cut_bottom(theme::ROW);
        ui.label("Phones as controllers", room.cut_top(34.0), Text::new(22.0).title());
        ui.scroll("phones", room.pad(0.0, 6.0), |ui, column| {
            let text =
                "Scan this with a phone on the same network. The match stays on this screen.";
            ui.prose(column, text, Text::new(15.0));
            ui.prose(column, &link, Text::SMALL.color(theme::INFO));
            let phones =
                room::players_here(&client.view.lobby).iter().filter(|it| is_phone(it.id.local));
            let names = words::listed(phones.map(|player| player.name.as_str()));
            if !names.is_empty() {
                ui.status("phones", &format!("In: {names}"));
                ui.prose(column, &format!("In: {names}"), Text::BODY.bold().color(theme::GOOD));
            }
        });
        self.shows_code = !ui.button(done, Button::new("Done").primary().key(Key::Escape));
    }
}

/// Takes the number of players at keys and gamepads off the top of `column`.
fn stepper(ui: &mut Ui, column: &mut Rect, client: &RoomClient, devices: &mut Devices) {
    let (players, newcomer) = (at_the_keys(client), newcomer(client));
    // Those who take turns can pass one device round.
    let is_equipped = |&id: &LocalId| !client.view.lobby.game.info.real_time || devices.can_add(id);
    let able = newcomer.filter(is_equipped);
    match (ui.stepper(column.row(theme::ROW), "At this screen", &players.len().to_string()), able) {
        (1, Some(player)) => add(ui, client, devices, player),
        (1, None) => ui.play(sound::REFUSE),
        (-1, _) => match players.last() {
            Some(&LocalId::OWNER) => client.act(Action::Spectate(true)),
            Some(&last) => client.act(Action::RemovePlayer(last)),
            None => {}
        },
        _ => {}
    }
    let button = devices.layout.label(SOCIAL_BUTTON);
    let advice = match (newcomer, able) {
        (None, _) => return,
        (_, Some(_)) => format!("To join with a gamepad, press {button} on it."),
        (_, None) => {
            format!("Each further player needs a keyboard, or a gamepad: press {button} on it.")
        }
    };
    ui.prose(column, &advice, FACTS.color(theme::MUTED));
}
