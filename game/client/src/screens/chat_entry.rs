//! The box in which a chat line is typed, in the lobby and over a match.

use peercade_session::limits::CHAT_CHARS;
use peercade_session::{Action, Event};
use peercade_ui::{Field, FieldResponse, Rect, Ui, theme};

use crate::room::{self, RoomClient};

/// The name of its text box.
pub const FIELD: &str = "chat";

/// The line being typed.
#[derive(Default)]
pub struct ChatEntry {
    typed: String,
    /// Whether lines go to everyone, although the player is in a team.
    to_all: bool,
    /// The line that was last sent, until the room has taken it.
    unconfirmed: Option<String>,
}

impl ChatEntry {
    /// The height that it takes.
    pub fn height(client: &RoomClient) -> f32 {
        if has_team(client) { 2.0 * theme::ROW + theme::GAP } else { theme::ROW }
    }

    /// Whether nothing is typed.
    pub fn is_empty(&self) -> bool {
        self.typed.is_empty()
    }

    /// Draws it in `area`, and sends what is submitted.
    pub fn show(&mut self, ui: &mut Ui, mut area: Rect, client: &RoomClient) -> FieldResponse {
        let entry = area.cut_bottom(theme::ROW);
        if has_team(client) {
            let mut chosen = usize::from(self.to_all);
            ui.tabs(area.cut_top(theme::ROW), &["To my team", "To all"], &mut chosen);
            self.to_all = chosen == 1;
        }
        let field = Field::new(FIELD, "Say something", CHAT_CHARS).sending();
        let response = ui.field(entry, field, &mut self.typed);
        if response.submitted && !self.typed.trim().is_empty() {
            self.unconfirmed = Some(self.typed.clone());
            let say =
                if has_team(client) && !self.to_all { Action::SayToTeam } else { Action::Say };
            client.act(say(std::mem::take(&mut self.typed)));
        }
        response
    }

    /// Puts a line that the room has refused back into the box. Call it in every frame.
    pub fn follow(&mut self, client: &RoomClient) {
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

/// Whether all who play at this screen are in one team.
fn has_team(client: &RoomClient) -> bool {
    client.running().is_some_and(|play| {
        let mut teams = room::local_seats(play).map(|seat| play.confirmed.team(seat));
        teams.next().is_some_and(|first| first.is_some() && teams.all(|team| team == first))
    })
}
