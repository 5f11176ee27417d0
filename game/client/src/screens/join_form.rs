//! The box for a room's code or link. It keeps what was typed until that has led into a room.

use peercade_transport::{AddressError, Invite, RoomCode, Server};
use peercade_ui::{Field, FieldResponse, Rect, Text, Ui, theme};

use super::dialog::{Message, is_low};
use super::words::sentence;
use crate::platform::NearbyRoom;

/// The name of its text box.
pub const FIELD: &str = "code";
/// The most characters of a pasted invitation.
const INVITE_CHARS: usize = 1500;

/// What is typed, and what is wrong with it.
#[derive(Default)]
pub struct JoinForm {
    typed: String,
    fault: Option<String>,
    /// The room that the text was last read as.
    read_as: Option<RoomCode>,
}

impl JoinForm {
    /// Holding a link that cannot be read.
    pub fn broken(link: String, error: &AddressError) -> JoinForm {
        JoinForm { typed: link, fault: Some(sentence(&error.to_string())), read_as: None }
    }

    /// Makes it name the room that is being joined, unless that is what was typed.
    pub fn name_room(&mut self, invite: &Invite) {
        if self.read_as.as_ref() != Some(&invite.code) {
            let typed =
                if invite.uses_relays() { invite.to_string() } else { invite.code.spaced() };
            *self = JoinForm { typed, fault: None, read_as: Some(invite.code.clone()) };
        }
    }

    /// Whether it has been changed since it named a room.
    pub fn is_edited(&self) -> bool {
        self.read_as.is_none()
    }

    /// Begins a dialog of `message`, the box and what is wrong with it. Gives the places of two
    /// buttons, and what the player did to the box.
    pub fn show(&mut self, ui: &mut Ui, message: Message) -> ([Rect; 2], FieldResponse) {
        let width = Message::width(ui);
        let style = Text::SMALL.color(theme::BAD);
        let style = if is_low(ui) { style } else { ui.enlarge(style) };
        let fault = self.fault.as_ref().map(|it| ui.paragraph_height(it, width, style) + 4.0);
        let mut room = message.show(ui, 2.0 * theme::ROW + fault.unwrap_or(0.0) + theme::GAP);
        let buttons = room.cut_bottom(theme::ROW).columns(theme::GAP);
        let field = Field::new(FIELD, "Room code or link", INVITE_CHARS).correcting();
        let response = ui.field(room.cut_top(theme::ROW), field, &mut self.typed);
        if response.changed {
            (self.fault, self.read_as) = (None, None);
        }
        room.cut_top(4.0);
        if let Some(fault) = &self.fault {
            ui.status(FIELD, fault);
            ui.paragraph(fault, room, style);
        }
        (buttons, response)
    }

    /// The room that it names. A code alone is looked for `nearby`, and then on `server`.
    pub fn read(&mut self, nearby: &[NearbyRoom], server: Option<&Server>) -> Option<Invite> {
        let invite = Invite::parse(&self.typed, server);
        // Not every router lets its own network in by the outside address that a link may name.
        let code =
            invite.as_ref().map(|it| it.code.clone()).or_else(|_| self.typed.parse::<RoomCode>());
        let near = nearby.iter().find(|room| Ok(&room.invite.code) == code.as_ref());
        let invite = near.map_or(invite, |it| Ok(it.invite.clone()));
        self.fault = invite.as_ref().err().map(|error| sentence(&error.to_string()));
        self.read_as = invite.as_ref().ok().map(|it| it.code.clone());
        invite.ok()
    }
}
