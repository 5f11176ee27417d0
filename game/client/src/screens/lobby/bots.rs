//! The bots in a room.

use peercade_session::{HostAction, text};
use peercade_sim::Level;
use peercade_ui::{Button, Color, Rect, Text, Ui, theme};

use super::rows::{ROW, begin_row, most_players, place_of_bot, row};
use crate::room::RoomClient;

/// Takes their rows off the top of `column`, and the button that adds one.
pub fn show(ui: &mut Ui, column: &mut Rect, client: &RoomClient) {
    let lobby = &client.view.lobby;
    (0..lobby.bots.len()).for_each(|index| bot(ui, row(column, ROW), client, index));
    let people = match lobby.running_cup() {
        Some(_) => lobby.willing().count(),
        None => lobby.seated().count(),
    };
    let add = Button::new("Add a bot").id("add-bot").icon("ui/bot");
    let has_room = people + lobby.bots.len() < most_players(lobby);
    if lobby.hosting && has_room && ui.button(column.row(theme::ROW), add) {
        client.host(HostAction::AddBot(lobby.bots.last().copied().unwrap_or(Level::Medium)));
    }
}

fn bot(ui: &mut Ui, row: Rect, client: &RoomClient, index: usize) {
    let lobby = &client.view.lobby;
    let mut inner = begin_row(ui, row, lobby, place_of_bot(lobby, index), false);
    let level = lobby.bots[index];
    let name = text::bot_name(level, lobby.bots[..index].iter().copied());
    if !lobby.hosting {
        return ui.label(&name, inner, Text::BODY.bold());
    }
    let (remove, change) = (format!("Remove {name}"), format!("{name}: change its level"));
    if ui.button(
        inner.cut_right(theme::ROW),
        Button::symbol("remove-bot", "ui/close", &remove).flat(),
    ) {
        client.host(HostAction::RemoveBot(index));
    }
    inner.cut_right(4.0);
    let button = Button::new(&name).id("bot-level").icon("ui/again").color(level_color(level));
    if ui.button(inner, button.spoken(&change)) {
        // The bots after it are seated again too, to keep their order.
        let mut levels = lobby.bots[index..].to_vec();
        levels[0] = Level::ALL[(levels[0].rank() + 1) % Level::ALL.len()];
        levels.iter().for_each(|_| client.host(HostAction::RemoveBot(index)));
        levels.into_iter().for_each(|level| client.host(HostAction::AddBot(level)));
    }
}

fn level_color(level: Level) -> Color {
    match level {
        Level::Novice => theme::TEXT,
        Level::Easy => theme::GOOD,
        Level::Medium => theme::INFO,
        Level::Hard => theme::GOLD,
        Level::Expert => theme::BAD,
    }
}
