//! What a match's menu offers.

use peercade_session::PlayView;
use peercade_sim::Seat;

use crate::games::Page;

#[derive(Clone, Copy)]
pub enum Item {
    Pause(Seat, u8),
    Rules,
    Page(&'static Page),
    HideTips,
    Settings,
    Chat,
    Room,
    Network,
    /// From the game that serves the room now.
    Reload,
    Surrender(Seat),
    AskWho,
    /// The answer to that.
    SurrenderOf(Seat),
    Restart,
    End,
    Leave,
}

impl Item {
    /// Its id, label and icon.
    pub fn look(self, online: bool, play: &PlayView) -> (String, String, &'static str) {
        let (id, label, icon) = match self {
            Item::SurrenderOf(seat) => {
                let name = play.seats[seat.index()].name.clone();
                return (format!("give-up-{}", seat.0), name, "ui/flag");
            }
            Item::Pause(_, left) => ("pause", format!("Pause all ({left} left)"), "ui/pause"),
            Item::Rules => ("rules", "Rules".into(), "ui/help"),
            Item::Page(page) => ("page", page.title.into(), "ui/eye"),
            Item::HideTips => ("hide-tips", "No more tips".into(), "ui/close"),
            Item::Settings => ("settings", "Settings".into(), "ui/settings"),
            Item::Chat => ("say", "Chat".into(), "ui/chat"),
            Item::Room => ("room", "Lobby".into(), "ui/person"),
            Item::Network => ("network", "Connections".into(), "ui/signal"),
            Item::Surrender(_) | Item::AskWho => ("give-up", "Give up".into(), "ui/flag"),
            Item::Reload => ("reload", "Reload".into(), "ui/again"),
            Item::Restart => ("restart", "Restart".into(), "ui/again"),
            Item::End if !online => ("end-match", "Quit to options".into(), "ui/close"),
            Item::Leave if !online => ("leave", "Quit to home".into(), "ui/left"),
            Item::End => ("end-match", "End match".into(), "ui/close"),
            Item::Leave => ("leave", "Leave".into(), "ui/left"),
        };
        (id.into(), label, icon)
    }

    /// Whether choosing it in the menu needs a yes. An offline match that is quit is only put aside.
    pub fn needs_answer(self, online: bool) -> bool {
        match self {
            Item::Surrender(_) | Item::SurrenderOf(_) | Item::Restart | Item::Reload => true,
            Item::End | Item::Leave => online,
            _ => false,
        }
    }

    /// The title and the text of its question, and the label of the yes.
    pub fn question(self, online: bool, play: &PlayView) -> (&'static str, String, &'static str) {
        let is_seated = crate::room::own_seat(play).is_some();
        match self {
            Item::Surrender(seat) | Item::SurrenderOf(seat) => {
                let name = &play.seats[seat.index()].name;
                ("Give up?", format!("{name} is then out of this match for good."), "Give up")
            }
            Item::Restart => (
                "Restart the match?",
                "This one ends without a result, and a new one begins.".into(),
                "Restart",
            ),
            Item::Reload => (
                "Reload the page?",
                "It loads from the room's new link. A bot plays for you meanwhile.".into(),
                "Reload",
            ),
            Item::End if online => {
                ("End the match?", "It ends for everyone, without a result.".into(), "End match")
            }
            _ => {
                let text = match (online, is_seated) {
                    (true, true) => "A bot plays for you. The room's link leads back to your seat.",
                    (true, false) => "The room's link leads back to it.",
                    (false, _) => "It is saved, and you can continue it from the home screen.",
                };
                ("Leave the match?", text.into(), "Leave")
            }
        }
    }
}
