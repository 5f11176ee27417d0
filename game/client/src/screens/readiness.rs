//! What the room is waiting for, and the button that moves it on.

use peercade_session::{Action, Blocker};
use peercade_ui::{Button, Rect, Text, Ui, theme};

use crate::room::RoomClient;
use crate::screens::words;

/// Says in `place` what the room is waiting for. A warning stands in full in the list of players,
/// and is pointed to unless that is `in_view`.
pub fn status(ui: &mut Ui, place: Rect, style: Text, client: &RoomClient, in_view: bool) {
    let lobby = &client.view.lobby;
    let is_asked = client.me().is_some_and(|me| me.seated && !me.host && !me.ready);
    let (text, color) = match &lobby.blocker {
        Some(blocker @ Blocker::Unreachable(..)) => (words::blocker(blocker), theme::BAD),
        _ if !in_view && client.warning().is_some() => {
            ("Network trouble: see Players".into(), theme::BAD)
        }
        Some(Blocker::NotReady(_)) if is_asked => ("Press Ready to play".into(), theme::GOLD),
        Some(blocker) => (words::blocker(blocker), theme::GOLD),
        None if lobby.hosting => ("Everyone is ready".into(), theme::GOOD),
        None => ("Waiting for the host to start".into(), theme::GOOD),
    };
    ui.status("lobby", &text);
    ui.label(&text, place, style.color(color));
}

/// The host's Start and a guest's Ready, either of which can be taken back.
pub fn start_button(ui: &mut Ui, rect: Rect, client: &RoomClient) {
    let lobby = &client.view.lobby;
    let ready = client.me().is_some_and(|me| me.ready);
    let button = match (lobby.hosting, ready) {
        (true, false) => {
            let enough = !matches!(lobby.blocker, Some(Blocker::TooFew(_)));
            Button::new("Start").icon("ui/play").primary().enabled(enough)
        }
        (false, false) => Button::new("Ready").icon("ui/check").primary(),
        (true, true) => {
            Button::new("Starts when all are ready").id("unready").primary().color(theme::GOOD)
        }
        (false, true) => {
            Button::new("You are ready").id("unready").icon("ui/check").primary().color(theme::GOOD)
        }
    };
    if ui.button(rect, button) {
        client.act(Action::Ready(!ready));
    }
}
