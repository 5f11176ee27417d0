//! The strip beside a match: its menu, its pages, and how the links are doing.

use peercade_session::{Control, LobbyView, PlayView, SeatView};
use peercade_ui::{Button, Color, Key, Rect, Text, Ui, theme, vec2};

use super::{Exit, MatchScreen, Menu, Overlay};
use crate::room::{self, RoomClient};
use crate::screens::lobby::link_color;
use crate::screens::words::{self, capitalised, listed};

const THICKNESS: f32 = 44.0;

/// Takes the strip off the top of `area`, or off the side of a low window.
pub fn make_room(area: &mut Rect) -> Rect {
    if area.h < 480.0 && !area.is_upright() {
        area.cut_left(THICKNESS)
    } else {
        area.cut_top(THICKNESS)
    }
}

impl MatchScreen {
    pub(super) fn show_bar(
        &mut self,
        ui: &mut Ui,
        bar: Rect,
        client: &RoomClient,
        play: &PlayView,
    ) -> Option<Exit> {
        let mut exit = None;
        ui.scope(|ui| {
            ui.set_navigable(false);
            let (mut rest, rail) = (bar.inset(3.0), bar.is_upright());
            let mut next =
                |width: f32| if rail { rest.cut_top(THICKNESS) } else { rest.cut_right(width) };
            let menu = ui
                .button(next(THICKNESS), Button::symbol("menu", "ui/menu").flat().key(Key::Escape));
            if menu || ui.key(Key::Menu) || ui.key(Key::Char('p')) {
                self.overlay = Some(Overlay::Menu(Menu::default()));
            }
            if ui.button(next(THICKNESS), Button::symbol("rules", "ui/help").flat()) {
                self.overlay = Some(Overlay::Rules);
            }
            if client.view.lobby.online {
                let network =
                    Button::symbol("network", "ui/signal").flat().selected(self.shows_network);
                self.shows_network ^= ui.button(next(THICKNESS), network);
                exit = ui
                    .button(next(THICKNESS), Button::symbol("open-chat", "ui/chat").flat())
                    .then_some(Exit::Chat);
            }
            for page in self.entry.pages {
                let label = format!("{} ({})", page.title, page.key.to_ascii_uppercase());
                let width = ui.measure(&label, Text::new(15.0).bold()) + 24.0;
                let pressed = bar.w > 760.0 && ui.button(next(width), Button::new(&label).flat());
                if pressed || ui.key(Key::Char(page.key)) {
                    self.overlay = Some(Overlay::Page(page));
                }
            }

            let notice = notice(client, play);
            if !rail && (notice.is_none() || rest.w > 520.0) {
                ui.art(self.entry.card.icon, rest.cut_left(THICKNESS).inset(6.0));
                let style = Text::HEADING.color(self.entry.card.color);
                ui.label(play.drawn.game().info.name, rest.cut_left(110.0), style);
            }
            if let Some((text, color)) = notice {
                let room = if rail { ui.screen().cut_bottom(30.0) } else { rest };
                let style = Text::new(13.0).bold().center().color(color);
                let pill = room.at_most(ui.measure(&text, style) + 24.0, 26.0);
                ui.round_rect(pill, 13.0, theme::PANEL.mix(color, 0.15).alpha(0.92));
                ui.label(&text, pill.pad(8.0, 0.0), style);
            }
        });
        exit
    }
}

/// The most pressing thing that is true of the match's people.
fn notice(client: &RoomClient, play: &PlayView) -> Option<(String, Color)> {
    let those = |test: fn(&SeatView) -> bool| {
        let names =
            listed(play.seats.iter().filter(|seat| test(seat)).map(|seat| seat.name.as_str()));
        (!names.is_empty() && play.result.is_none()).then_some(names)
    };
    let returning = those(|it| it.control == Control::Returning)
        .map(|it| (format!("Catching up: {it}"), theme::INFO));
    let lagging = those(|it| it.lagging).map(|it| (format!("Slow connection: {it}"), theme::GOLD));
    let absent = those(|it| it.control == Control::Absent)
        .map(|it| (format!("A bot plays for {it}"), theme::GOLD));
    let server = client
        .view
        .signaling_down
        .as_ref()
        .filter(|_| play.hold.is_none())
        .map(|_| ("Nobody new can join; play goes on".into(), theme::MUTED));
    let watching =
        room::own_seat(play).is_none().then(|| ("You are watching".into(), theme::MUTED));
    returning.or(lagging).or(absent).or(server).or(watching)
}

/// Draws each player's path, ping, loss and rollbacks in the corner of `area`.
pub fn network(ui: &mut Ui, area: Rect, play: &PlayView, lobby: &LobbyView) {
    const LINE: f32 = 20.0;
    let size = vec2(400.0_f32.min(area.w - 12.0), LINE * (play.seats.len() as f32 + 2.0) + 14.0);
    let corner = area.at(1.0, 0.0) + vec2(-6.0, 4.0);
    let panel = Rect::between(corner, corner + size * vec2(-1.0, 1.0));
    ui.round_rect(panel, 10.0, theme::PANEL);
    ui.border(panel, 10.0, 1.0, theme::LINE);
    let mut column = panel.pad(10.0, 7.0);
    let summary =
        format!("{} · input delay {} · {} rollbacks", play.mode, play.input_delay, play.rollbacks);
    ui.label(&capitalised(&summary), column.cut_top(LINE), Text::new(12.0).bold());
    let mut line = |ui: &mut Ui,
                    seat: Option<usize>,
                    name: &str,
                    [path, cells @ ..]: [String; 4],
                    color: Color| {
        let (mut row, style) = (column.cut_top(LINE), Text::new(12.0).color(color));
        for (text, width) in cells.iter().zip([52.0, 40.0, 66.0]).rev() {
            ui.label(text, row.cut_right(width), style.right());
        }
        ui.label(&path, row.cut_right(row.w * 0.45), style.right());
        if let Some(seat) = seat {
            ui.badge(seat, row.cut_left(19.0).at(0.4, 0.5), 14.0);
        }
        ui.label(name, row, Text::new(12.0));
    };
    line(ui, None, "", ["Path", "Ping", "Loss", "Rollbacks"].map(String::from), theme::MUTED);
    for (index, seat) in play.seats.iter().enumerate() {
        let place = match seat.control {
            Control::Local(_) => "here",
            Control::Bot(_) => "bot",
            Control::Remote | Control::Absent | Control::Returning => "away",
        };
        let cells =
            seat.link.map_or([place.into(), String::new(), String::new(), String::new()], |link| {
                [
                    words::path(link.path, lobby),
                    format!("{} ms", link.ping_ms),
                    format!("{}%", link.loss_percent),
                    seat.rollbacks.to_string(),
                ]
            });
        line(ui, Some(index), &seat.name, cells, seat.link.map_or(theme::MUTED, link_color));
    }
}
