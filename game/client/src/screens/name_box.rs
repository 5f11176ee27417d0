//! The text box for the player's name.

use peercade_profile::Profile;
use peercade_session::limits::NAME_CHARS;
use peercade_session::text;
use peercade_ui::{Field, Rect, Ui};

/// A text box for the player's name, which is saved when they leave it.
#[derive(Default)]
pub struct NameBox {
    pub(super) typed: Option<String>,
}

impl NameBox {
    /// Draws the box.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, profile: &Profile) {
        let mut name = self.typed.clone().unwrap_or_else(|| profile.settings().name);
        if ui.field(rect, Field::new("name", "Your name", NAME_CHARS), &mut name).changed {
            self.typed = Some(name);
        }
        if let Some(name) = self.typed.take_if(|_| !ui.is_typing_in("name")) {
            profile.change_settings(|it| it.name = text::clean(&name, NAME_CHARS));
        }
    }
}
