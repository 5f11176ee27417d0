//! On the way into a room, and shut out of it.

use peercade_session::{Closed, Entry};
use peercade_ui::{Button, Key, Text, Ui, theme};

use super::decor;
use super::navigation::{Request, Screen, Shown};
use super::words::capitalised;
use crate::room::{Address, RoomClient};

/// Shows that the room is being reached.
pub fn connecting(ui: &mut Ui, client: &RoomClient) -> Shown {
    let mut room = ui.dialog(380.0, 230.0);
    decor::spinner(ui, room.row(64.0).center(), 17.0);
    let verb = if client.entry == Entry::Join { "Joining" } else { "Opening" };
    ui.label(&format!("{verb} {}", name(client)), room.row(30.0), Text::HEADING.center());
    let cancelled = ui.button(room.cut_bottom(theme::ROW), Button::new("Cancel").key(Key::Escape));
    let note = client.warning().unwrap_or("Finding the others…".into());
    ui.paragraph(&capitalised(&note), room, Text::SMALL.center());
    (Screen::Connecting, cancelled.then_some(Request::Leave))
}

/// Shows why the room is over for this player.
pub fn closed(ui: &mut Ui, client: &RoomClient, why: &Closed) -> Shown {
    if *why == Closed::Left {
        return (Screen::Closed, Some(Request::Leave));
    }
    let style = Text::BODY.center();
    let reason = capitalised(&format!("{}.", why.to_string().trim_end_matches('.')));
    let height = ui.paragraph_height(&reason, (ui.screen().w - 48.0).min(400.0), style);
    let mut room = ui.dialog(400.0, height + 160.0);
    let icon = if matches!(why, Closed::Locked | Closed::Kicked | Closed::Full) {
        "ui/lock"
    } else {
        "ui/signal"
    };
    ui.icon(icon, room.row(44.0).center(), 40.0, theme::BAD);
    ui.label(&capitalised(&name(client)), room.row(30.0), Text::HEADING.center());
    ui.paragraph(&reason, room, style);
    let [home, again] = room.cut_bottom(theme::ROW).columns(theme::GAP);
    let left = ui.button(home, Button::new("Home").key(Key::Escape)).then_some(Request::Leave);
    let retry =
        ui.button(again, Button::new("Try again").primary().enabled(*why != Closed::Kicked));
    (Screen::Closed, left.or(retry.then_some(Request::Retry)))
}

fn name(client: &RoomClient) -> String {
    let code = client.address.as_ref().and_then(Address::spoken_code);
    code.map_or("the room".to_owned(), |code| format!("room {code}"))
}
