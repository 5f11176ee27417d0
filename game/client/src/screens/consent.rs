//! Asks before the first contact with relays and STUN servers, and before a first room for the internet.

use std::collections::BTreeSet;

use peercade_transport::{Invite, Meeting};
use peercade_ui::{Button, Key, Ui, theme};

use super::dialog::Message;

const RELAYS: &str = "Friends find each other over the internet through public relays and a public \
    STUN server. Those will see your IP address, and nothing of the room.";
const PORT_AND_RELAYS: &str = "While the room is open, the game has your router open a port. The link \
    shows your IP address, and anyone can load the game's page there, but only the link lets them \
    in. Public relays and STUN servers help too, and will see your IP address.";

/// What the player is asked.
#[derive(Clone)]
pub struct Question {
    /// Names who would be contacted.
    pub relays: Invite,
    /// Whether a port would be opened too, which also works without them.
    pub opens_port: bool,
}

/// What the player has agreed to.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Nothing,
    OnlyPort,
    All,
}

/// Shows the question, and gives the player's answer once there is one.
pub fn ask(ui: &mut Ui, question: &Question) -> Option<Answer> {
    let names = match &question.relays.meeting {
        Meeting::Relays { relays, stun, .. } => {
            let urls = relays.urls().iter().chain(stun.urls());
            Vec::from_iter(BTreeSet::from_iter(urls.map(|url| host(url)))).join(", ")
        }
        Meeting::Server(server) => server.to_string(),
    };
    let text = if question.opens_port { PORT_AND_RELAYS } else { RELAYS };
    let message =
        Message { title: "Play over the internet?", text, detail: &names, is_waiting: false };
    let row = message.show(ui, theme::ROW);
    let agree = Button::new("Agree").id("agree").color(theme::GOLD).irreversible();
    let buttons = [
        Some((Button::new("Not now").id("refuse").key(Key::Escape), Answer::Nothing)),
        question
            .opens_port
            .then(|| (Button::new("No relays").id("only-port").irreversible(), Answer::OnlyPort)),
        Some((if question.opens_port { agree } else { agree.icon("ui/check") }, Answer::All)),
    ];
    let cells = row.grid(buttons.iter().flatten().count(), 1, 8.0);
    let pressed = buttons
        .into_iter()
        .flatten()
        .zip(cells)
        .map(|((button, answer), cell)| ui.button(cell, button).then_some(answer));
    pressed.fold(None, Option::or)
}

fn host(url: &str) -> &str {
    let rest = url.split_once(':').map_or(url, |(_, rest)| rest).trim_start_matches('/');
    rest.rsplit_once(':').map_or(rest, |(host, _)| host)
}
