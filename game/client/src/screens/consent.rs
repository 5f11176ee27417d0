//! Asks before the first contact with relays and STUN servers.

use std::collections::BTreeSet;

use peercade_transport::{Invite, Meeting};
use peercade_ui::{Button, Key, Ui, theme};

use super::dialog::Message;

const WHAT: &str = "Friends find each other over the internet through public relays and a public \
    STUN server. Those will see your IP address, and nothing of the room.";

/// Names who would be contacted for `invite`, and gives the player's answer once there is one.
pub fn ask(ui: &mut Ui, invite: &Invite) -> Option<bool> {
    let names = match &invite.meeting {
        Meeting::Relays { relays, stun, .. } => {
            let urls = relays.urls().iter().chain(stun.urls());
            Vec::from_iter(BTreeSet::from_iter(urls.map(|url| host(url)))).join(", ")
        }
        Meeting::Server(server) => server.to_string(),
    };
    let message =
        Message { title: "Play over the internet?", text: WHAT, detail: &names, is_waiting: false };
    let [refuse, agree] = message.show(ui, theme::ROW).columns(theme::GAP);
    let refused = ui.button(refuse, Button::new("Not now").id("refuse").key(Key::Escape));
    let agreed = ui.button(
        agree,
        Button::new("Agree").id("agree").icon("ui/check").color(theme::GOLD).irreversible(),
    );
    (refused || agreed).then_some(agreed)
}

fn host(url: &str) -> &str {
    let rest = url.split_once(':').map_or(url, |(_, rest)| rest).trim_start_matches('/');
    rest.rsplit_once(':').map_or(rest, |(host, _)| host)
}
