//! What the lists of matches and of scores share.

use peercade_ui::{Rect, Text, Ui, theme};

use crate::games;

/// Says what an empty list will hold.
pub fn nothing_yet(ui: &mut Ui, area: Rect, icon: &str, text: &str) {
    let mut middle = area.at_most(320.0, 130.0);
    ui.icon(icon, middle.row(56.0).center(), 48.0, theme::LINE);
    ui.paragraph(text, middle, Text::BODY.color(theme::MUTED).center());
}

/// The ground of a row, which leads to a replay if it has an `id`. Says whether it was chosen, and
/// takes the room for its play sign off `row`.
pub fn replay_row(ui: &mut Ui, row: &mut Rect, id: Option<&str>) -> bool {
    let response = id.map(|id| ui.hotspot(id, *row)).unwrap_or_default();
    ui.round_rect(*row, 11.0, if response.hovered { theme::RAISED } else { theme::PANEL });
    ui.focus_ring(row.inset(2.0), 9.0, response);
    let sign = row.cut_right(40.0).center();
    if id.is_some() {
        ui.icon("ui/play", sign, 18.0, if response.hovered { theme::GOLD } else { theme::MUTED });
    }
    response.clicked
}

/// Draws the icon of the game with this id.
pub fn game_icon(ui: &mut Ui, frame: Rect, game: &str) {
    if let Some((_, entry)) = games::find(game) {
        ui.art(entry.card.icon, frame.at_most(40.0, 40.0));
    }
}
