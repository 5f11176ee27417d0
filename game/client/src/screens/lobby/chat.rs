//! The room's chat.

use peercade_ui::{Rect, Text, Ui, theme};

use crate::room::RoomClient;
use crate::screens::chat_entry::ChatEntry;
use crate::screens::words::speaker_of;

/// Draws it in `area`.
pub fn show(ui: &mut Ui, mut area: Rect, client: &RoomClient, entry: &mut ChatEntry) {
    entry.follow(client);
    let foot = area.cut_bottom(ChatEntry::height(client));
    area.cut_bottom(theme::GAP);
    ui.caption(&mut area, "Chat");
    ui.log("chat", area.pad(0.0, 4.0), |ui, column| {
        let mut speaker = None;
        for line in client.view.chat.iter() {
            let height = match &line.from {
                Some((key, _)) => {
                    if speaker != Some((key, line.to)) {
                        let own = client.view.lobby.players().find(|it| it.id == (*key).into());
                        let seat = own.and_then(|player| player.seat());
                        let color = seat.map_or(theme::MUTED, |seat| ui.seat_color(seat.index()));
                        let style = Text::SMALL.bold().color(color);
                        let height = ui.paragraph(&speaker_of(line), *column, style);
                        column.cut_top(height + 1.3);
                    }
                    ui.paragraph(&line.text, *column, Text::new(15.0).typed())
                }
                None => ui.paragraph(&line.text, *column, Text::SMALL),
            };
            speaker = line.from.as_ref().map(|(key, _)| (key, line.to));
            column.cut_top(height + 4.0);
        }
    });
    entry.show(ui, foot, client);
}
