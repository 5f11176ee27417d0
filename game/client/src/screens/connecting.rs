//! On the way into a room, waiting for its host, and shut out of it.

use peercade_session::{Closed, Entry};
use peercade_ui::{Button, FieldResponse, Key, Ui, theme};

use super::dialog::Message;
use super::join_form::JoinForm;
use super::navigation::{Request, Screen, Shown};
use super::words::sentence;
use crate::platform;
use crate::room::{Address, RoomClient};

/// Shows that the room is being reached.
pub fn connecting(ui: &mut Ui, client: &RoomClient) -> Shown {
    let verb = if client.entry == Entry::JoinOrWait { "Joining" } else { "Opening" };
    let title = &format!("{verb} {}", name(client));
    let message = Message { title, text: "Finding the others…", detail: "", is_waiting: true };
    let row = message.show(ui, theme::ROW);
    let cancelled = ui.button(row, leave("Cancel"));
    (Screen::Connecting, cancelled.then_some(Request::Leave))
}

/// Shows that nobody is there yet, with the code to correct.
pub fn waiting(ui: &mut Ui, client: &RoomClient, form: &mut JoinForm) -> Shown {
    let text = &format!(
        "Nobody answers in {} just now. If your friend is in another app, you get in as soon as \
         they are back. If this is not their room, correct it here.",
        name(client)
    );
    let detail = &client.view.signaling_down.as_deref().map(sentence).unwrap_or_default();
    let message = Message { title: "Waiting for the host", text, detail, is_waiting: true };
    let ([cancel, join], FieldResponse { submitted, .. }) = form.show(ui, message);
    let cancelled = ui.button(cancel, leave("Cancel")).then_some(Request::Leave);
    let button = Button::new("Join").id("join-room").primary().enabled(form.is_edited());
    let asked = (ui.button(join, button) || submitted) && form.is_edited();
    (Screen::Waiting, cancelled.or(asked.then(|| corrected(client, form)).flatten()))
}

/// Shows why the room is over for this player, and what they can do.
pub fn closed(ui: &mut Ui, client: &RoomClient, why: &Closed, form: &mut JoinForm) -> Shown {
    if *why == Closed::Left {
        return (Screen::Closed, Some(Request::Leave));
    }
    let reason = why.to_string();
    // What stands in brackets at the end is for whoever is asked to help.
    let (text, detail) =
        reason.strip_suffix(')').and_then(|it| it.split_once(" (")).unwrap_or((&reason, ""));
    let title = &match (why, client.entry) {
        (Closed::Kicked, _) => "Removed from the room".to_owned(),
        (_, Entry::JoinOrWait) => format!("Cannot join {}", name(client)),
        _ => "Cannot open the room".to_owned(),
    };
    let message = Message { title, text: &sentence(text), detail, is_waiting: false };
    let may_be_mistyped =
        client.entry == Entry::JoinOrWait && matches!(why, Closed::Network(_) | Closed::NoServer);
    let ([home, next], FieldResponse { submitted, .. }) = match may_be_mistyped {
        true => form.show(ui, message),
        false => (message.show(ui, theme::ROW).columns(theme::GAP), FieldResponse::default()),
    };
    let left = ui.button(home, leave("Home")).then_some(Request::Leave);
    let label = match why {
        Closed::Kicked => "Create a room",
        Closed::Outdated if platform::IS_WEB => "Reload",
        _ => "Try again",
    };
    let pressed = ui.button(next, Button::new(label).primary()) || submitted;
    let request = match why {
        _ if !pressed => None,
        Closed::Kicked => Some(Request::Create(Vec::new())),
        Closed::Outdated if platform::IS_WEB => Some(Request::Reload),
        _ if may_be_mistyped && form.is_edited() => corrected(client, form),
        _ => Some(Request::Retry),
    };
    (Screen::Closed, left.or(request))
}

/// Another code is looked for on the same server.
fn corrected(client: &RoomClient, form: &mut JoinForm) -> Option<Request> {
    let server = client.address.as_ref()?.invite.server();
    form.read(&[], server).map(Request::Join)
}

fn leave(label: &str) -> Button<'_> {
    Button::new(label).key(Key::Escape).irreversible()
}

fn name(client: &RoomClient) -> String {
    let code = client.address.as_ref().and_then(Address::spoken_code);
    code.filter(|code| code.len() < 15).map_or("the room".to_owned(), |code| format!("room {code}"))
}
