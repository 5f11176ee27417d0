//! The line beside a match that counts down, names the controls and gives the news. None of that
//! ever lies over the game.

use peercade_session::{Control, Hold, LocalId, PlayView, SeatView};
use peercade_sim::Seat;
use peercade_ui::{Color, Device, Rect, Text, Ui, Vec2, ease_back, isolate, theme};

use crate::controls::Devices;
use crate::games::Hint;
use crate::phones::is_phone;
use crate::room::{self, RoomClient};
use crate::screens::context::Context;
use crate::screens::words::few;
use crate::screens::{decor, hints};
use crate::sounds;

/// How long each line of hints shows, and how often all of them do.
const HINT_SECONDS: f32 = 3.5;
const HINT_ROUNDS: usize = 3;
/// A wait shorter than this is not worth a notice.
const PATIENCE_SECONDS: f32 = 0.4;

/// The status line of one match.
#[derive(Default)]
pub struct StatusLine {
    /// The number being counted, and since when.
    count: Option<(u32, f32)>,
    waiting_since: Option<f32>,
    hinted_seconds: f32,
    /// Whether the hints have had their time, and need no laying out any more.
    has_hinted: bool,
}

impl StatusLine {
    /// Takes room for the number being counted off `line`, and frames the game's `area` meanwhile.
    pub fn count_down(&mut self, ui: &mut Ui, line: &mut Rect, area: Rect, count: Option<u32>) {
        if self.count.map(|(number, _)| number) != count {
            ui.play(if count.is_some() { sounds::COUNT } else { sounds::GO });
            ui.announce(&count.map_or("Go".into(), |number| number.to_string()));
            self.count = count.map(|number| (number, ui.time()));
        }
        let Some((number, since)) = self.count else { return };
        let age = if ui.prefs.reduced_motion { 1.0 } else { ui.time() - since };
        ui.animate();
        let glow = if ui.prefs.reduced_flashing { 0.6 } else { (1.0 - 0.6 * age).max(0.4) };
        ui.border(area, theme::RADIUS, 3.0, theme::GOLD.alpha(glow));
        let plate = line.cut_left(line.h * 1.7 + 6.0).pad(3.0, 1.0);
        ui.round_rect(plate, plate.h, theme::GOLD);
        ui.scope(|ui| {
            ui.translate(plate.center());
            ui.scale(0.5 + 0.5 * ease_back(age * 4.0));
            let style = Text::new((plate.h * 0.85).round()).title().center().color(theme::INK);
            ui.text(&number.to_string(), Vec2::NEG_X, style);
        });
    }

    /// Draws the most pressing thing there is to say.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        line: Rect,
        (client, play): (&RoomClient, &PlayView),
        hints: &[Hint],
        cx: &mut Context,
    ) {
        let toast = cx.toasts.take_line(ui);
        if let Some(wait) = self.wait(ui, play) {
            let mut room = pill(ui, line, &wait, theme::INFO, 26.0);
            decor::spinner(ui, room.cut_left(26.0).at(0.4, 0.5), 5.5);
            ui.status("match", &wait);
            ui.label(&wait, room, style(theme::INFO));
        } else if let Some((text, color)) = toast {
            let room = pill(ui, line, &text, color, 0.0);
            ui.excerpt(&text, room, style(color));
        } else if let Some((text, color)) = notice(client, play, cx.devices) {
            let room = pill(ui, line, &text, color, 0.0);
            ui.status("match", &text);
            ui.label(&text, room, style(color));
        } else if play.result.is_none() && !self.has_hinted {
            self.hint(ui, line, hints, (cx.devices, &room::local_players(play)));
        }
    }

    fn wait(&mut self, ui: &Ui, play: &PlayView) -> Option<String> {
        let name = |seat: &Seat| play.seats.get(seat.index()).map_or("", |it| &it.name);
        let wait = match &play.hold {
            Some(Hold::Syncing) => Some("Getting everyone in step…".to_owned()),
            Some(Hold::WaitingFor(seats)) => {
                Some(format!("Waiting for {}…", few(seats.iter().map(name))))
            }
            _ => None,
        };
        self.waiting_since = wait.as_ref().map(|_| self.waiting_since.unwrap_or(ui.time()));
        wait.filter(|_| {
            self.waiting_since.is_some_and(|since| ui.time() > since + PATIENCE_SECONDS)
        })
    }

    /// Shows the controls as the match begins, a line at a time.
    fn hint(
        &mut self,
        ui: &mut Ui,
        line: Rect,
        hints: &[Hint],
        players: (&Devices, &[(Seat, LocalId)]),
    ) {
        let lines = hints::lines(ui, hints, players, line.w, true);
        let turn = (self.hinted_seconds / HINT_SECONDS) as usize;
        self.has_hinted = turn >= HINT_ROUNDS * lines.len();
        if !self.has_hinted {
            let shown = &lines[turn % lines.len()];
            shown.show(ui, line.at_most(shown.width(ui), line.h));
            self.hinted_seconds += if ui.listens() { ui.dt() } else { 0.0 };
        }
    }
}

fn style(color: Color) -> Text {
    Text::new(13.0).bold().center().color(color)
}

/// Draws the ground for `text` and `more` beside it, and gives the room on it.
fn pill(ui: &mut Ui, line: Rect, text: &str, color: Color, more: f32) -> Rect {
    let pill = line.at_most(ui.measure(text, style(color)) + more + 20.0, 28.0);
    ui.round_rect(pill, 14.0, theme::PANEL.mix(color, 0.15));
    pill.pad(9.0, 0.0)
}

/// The most pressing thing that is true of the match's people.
fn notice(client: &RoomClient, play: &PlayView, devices: &Devices) -> Option<(String, Color)> {
    let those = |test: fn(&SeatView) -> bool| {
        let names = few(play.seats.iter().filter(|seat| test(seat)).map(|seat| seat.name.as_str()));
        (!names.is_empty() && play.result.is_none()).then_some(names)
    };
    let unplugged = devices
        .missing_pad()
        .filter(|_| client.view.lobby.online)
        .filter(|&player| {
            devices.device_of(player) == Device::Pad || room::local_seats(play).count() > 1
        })
        .map(|_| ("Your gamepad is unplugged".into(), theme::BAD));
    let mut phones = room::local_players(play).into_iter().filter(|it| is_phone(it.1));
    let lost = phones.find(|it| !devices.phones.is_connected(it.1) && play.result.is_none());
    let lost = lost.map(|(seat, _)| {
        (format!("A bot plays for {}", isolate(&play.seats[seat.index()].name)), theme::GOLD)
    });
    let returning = those(|it| it.control == Control::Returning)
        .map(|it| (format!("Catching up: {it}"), theme::INFO));
    let lagging = those(|it| it.lagging).map(|it| (format!("Slow connection: {it}"), theme::GOLD));
    let absent = those(|it| it.control == Control::Absent)
        .map(|it| (format!("A bot plays for {it}"), theme::GOLD));
    let is_gone = client.address.as_ref().is_some_and(|it| it.invitations.first_is_gone);
    let text = if is_gone {
        "Nobody can join or reload; play goes on"
    } else {
        "Nobody new can join; play goes on"
    };
    let server =
        client.outage().filter(|_| play.hold.is_none()).map(|_| (text.into(), theme::MUTED));
    let watching =
        room::own_seat(play).is_none().then(|| ("You are watching".into(), theme::MUTED));
    unplugged.or(returning).or(lagging).or(absent).or(lost).or(server).or(watching)
}
