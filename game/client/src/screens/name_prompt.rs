//! Asks a first-time guest for their name.

use peercade_profile::Profile;
use peercade_session::limits::NAME_CHARS;
use peercade_session::text;
use peercade_ui::{Button, Field, Key, Ui, theme};

use super::dialog::Message;

const FIELD: &str = "name";

/// The one step between a link and its room.
#[derive(Default)]
pub struct NamePrompt {
    typed: String,
    has_begun: bool,
}

impl NamePrompt {
    /// Draws it, and once it is answered says whether the player goes on. Their name is then saved.
    pub fn show(&mut self, ui: &mut Ui, profile: &Profile) -> Option<bool> {
        let text = "Your friends will see it in the room.";
        let message = Message { title: "What is your name?", text, ..Message::default() };
        let mut room = message.show(ui, 2.0 * theme::ROW + theme::GAP);
        let made_up = profile.settings().name;
        let field = Field::new(FIELD, "Your name", NAME_CHARS).hint(&made_up);
        let entered = ui.field(room.row(theme::ROW), field, &mut self.typed);
        if !std::mem::replace(&mut self.has_begun, true) {
            ui.start_typing(FIELD);
        }
        let [cancel, join] = room.columns(theme::GAP);
        let cancelled = ui.button(cancel, Button::new("Cancel").key(Key::Escape).irreversible());
        let joined =
            ui.button(join, Button::new("Join").id("join-room").primary()) || entered.submitted;
        if joined {
            profile.choose_name(&text::clean(&self.typed, NAME_CHARS));
        }
        (joined || cancelled).then_some(joined)
    }
}
