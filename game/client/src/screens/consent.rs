//! Asks before the first contact with relays and STUN servers.

use std::collections::BTreeSet;

use peercade_transport::{Invite, Meeting};
use peercade_ui::{Button, Key, Text, Ui, theme};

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
    let (width, small) = ((ui.screen().w - 48.0).min(440.0), Text::new(12.0).color(theme::MUTED));
    let heights =
        ui.paragraph_height(WHAT, width, Text::BODY) + ui.paragraph_height(&names, width, small);
    let mut body = ui.dialog(width, 32.0 + heights + theme::ROW + 4.0 * theme::GAP);
    let [refuse, agree] = body.cut_bottom(theme::ROW).columns(theme::GAP);
    ui.label("Play over the internet?", body.row(32.0), Text::new(24.0).title());
    ui.prose(&mut body, WHAT, Text::BODY);
    ui.paragraph(&names, body, small);
    let refused = ui.button(refuse, Button::new("Not now").id("refuse").key(Key::Escape));
    let agreed = ui.button(agree, Button::new("Agree").id("agree").icon("ui/check").primary());
    (refused || agreed).then_some(agreed)
}

fn host(url: &str) -> &str {
    let rest = url.split_once(':').map_or(url, |(_, rest)| rest).trim_start_matches('/');
    rest.rsplit_once(':').map_or(rest, |(host, _)| host)
}
