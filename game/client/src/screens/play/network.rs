//! The panel that says how the links are doing.

use peercade_session::{Control, LobbyView, PlayView};
use peercade_ui::{Color, Rect, Text, Ui, theme, vec2};

use crate::screens::lobby::link_color;
use crate::screens::words::{self, capitalised};

/// Draws each player's path, ping, loss and rollbacks in the corner of `area`.
pub fn show(ui: &mut Ui, area: Rect, play: &PlayView, lobby: &LobbyView) {
    const LINE: f32 = 23.0;
    ui.set_floating();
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
        for (text, width) in cells.iter().zip([46.0, 34.0, 58.0]).rev() {
            ui.label(text, row.cut_right(width), style.right());
        }
        ui.name(&path, row.cut_right(row.w * 0.5), style.right());
        if let Some(seat) = seat {
            ui.badge(seat, row.cut_left(19.0).at(0.4, 0.5), 14.0);
        }
        ui.name(name, row, Text::new(12.0));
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
