//! The room's chat.

use peercade_session::Action;
use peercade_session::limits::CHAT_CHARS;
use peercade_ui::{Button, Field, Rect, Text, Ui, theme};

use crate::room::RoomClient;
use crate::screens::words::capitalised;

/// The name of its text box.
pub const FIELD: &str = "chat";

/// The chat, and the line being typed.
#[derive(Default)]
pub struct Chat {
    typed: String,
}

impl Chat {
    /// Draws it in `area`.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, client: &RoomClient) {
        let mut entry = area.cut_bottom(42.0);
        area.cut_bottom(theme::GAP);
        ui.caption(&mut area, "Chat");
        ui.log("chat", area.pad(0.0, 4.0), |ui, column| {
            let mut speaker = None;
            for line in client.view.chat.iter() {
                let height = match &line.from {
                    Some((key, name)) => {
                        if speaker != Some(key) {
                            let seated = client.view.lobby.members.iter().filter(|it| it.seated);
                            let seat = seated.into_iter().position(|it| it.key == *key);
                            let color = seat.map_or(theme::MUTED, |seat| ui.seat_color(seat));
                            ui.label(name, column.cut_top(19.0), Text::SMALL.bold().color(color));
                        }
                        ui.paragraph(&line.text, *column, Text::new(15.0))
                    }
                    None => ui.paragraph(&capitalised(&line.text), *column, Text::SMALL),
                };
                speaker = line.from.as_ref().map(|(key, _)| key);
                column.cut_top(height + 4.0);
            }
        });

        let send = entry.cut_right(42.0);
        entry.cut_right(6.0);
        let field = Field { id: FIELD, hint: "Say something", max_chars: CHAT_CHARS };
        let entered = ui.field(entry, field, &mut self.typed).submitted;
        if (ui.button(send, Button::symbol("send", "ui/right")) || entered)
            && !self.typed.trim().is_empty()
        {
            client.act(Action::Say(std::mem::take(&mut self.typed)));
            if entered && ui.device() != peercade_ui::Device::Pad {
                ui.start_typing(FIELD);
            }
        }
    }
}
