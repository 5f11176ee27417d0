//! The room's chat.

use peercade_session::limits::CHAT_CHARS;
use peercade_session::{Action, Event};
use peercade_ui::{Field, Rect, Text, Ui, theme};

use crate::room::{self, RoomClient};
use crate::screens::words::speaker_of;

/// The name of its text box.
pub const FIELD: &str = "chat";

/// The chat, and the line being typed.
#[derive(Default)]
pub struct Chat {
    typed: String,
    /// Whether lines go to everyone, although the player is in a team.
    to_all: bool,
    /// The line that was last sent, until the room has taken it.
    unconfirmed: Option<String>,
}

impl Chat {
    /// Draws it in `area`.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, client: &RoomClient) {
        self.follow(client);
        let entry = area.cut_bottom(theme::ROW);
        area.cut_bottom(theme::GAP);
        let team = client.running().and_then(|play| play.confirmed.team(room::own_seat(play)?));
        if team.is_some() {
            let mut chosen = usize::from(self.to_all);
            ui.tabs(area.cut_bottom(theme::ROW), &["To my team", "To all"], &mut chosen);
            self.to_all = chosen == 1;
            area.cut_bottom(theme::GAP);
        }
        ui.caption(&mut area, "Chat");
        ui.log("chat", area.pad(0.0, 4.0), |ui, column| {
            let mut speaker = None;
            for line in client.view.chat.iter() {
                let height = match &line.from {
                    Some((key, _)) => {
                        if speaker != Some((key, line.to)) {
                            let seated = client.view.lobby.members.iter().filter(|it| it.seated);
                            let seat = seated.into_iter().position(|it| it.key == *key);
                            let color = seat.map_or(theme::MUTED, |seat| ui.seat_color(seat));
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

        let field = Field::new(FIELD, "Say something", CHAT_CHARS).sending();
        if ui.field(entry, field, &mut self.typed).submitted && !self.typed.trim().is_empty() {
            self.unconfirmed = Some(self.typed.clone());
            let say = if team.is_some() && !self.to_all { Action::SayToTeam } else { Action::Say };
            client.act(say(std::mem::take(&mut self.typed)));
        }
    }

    /// Puts a line that the room has refused back into the box.
    fn follow(&mut self, client: &RoomClient) {
        let me = client.me().map(|me| me.key);
        for event in &client.events {
            match event {
                Event::Chat(line) if line.from.as_ref().map(|it| it.0) == me => {
                    self.unconfirmed = None
                }
                Event::Refused(_) => {
                    self.typed.insert_str(0, &self.unconfirmed.take().unwrap_or_default())
                }
                _ => {}
            }
        }
    }
}
