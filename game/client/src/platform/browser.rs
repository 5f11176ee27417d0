//! A browser: the page's address, title, clipboard and text boxes. Its half is `assets/web/page.js`.

use std::error::Error;
use std::path::PathBuf;

use peercade_transport::{AddressError, Invite, Meeting, OwnServer, Page, RoomCode, Server};
use peercade_ui::{Bitmap, Device, InputEvent, Key, Output, Rect, Ui};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Activity, Launch, NearbyRoom, Wake};

/// Whether this is a browser.
pub const IS_WEB: bool = true;

#[wasm_bindgen(js_namespace = peercadePage)]
extern "C" {
    fn address() -> String;
    fn option(name: &str) -> Option<String>;
    fn on_event(wake: JsValue);
    fn take_events() -> String;
    fn show_fields(fields: &str);
    fn show_fragment(fragment: Option<String>);
    fn width() -> u32;
    fn height() -> u32;
    fn has_server() -> bool;
    fn set_activity(in_room: bool, watching: bool, can_go_back: bool);
    fn set_new_page(is_gone: bool, page: Option<Vec<String>>);
    fn take_drop() -> bool;
    /// Loads the page again, and with it the newest release. One whose game has gone goes to the new one.
    pub fn reload();
    /// Whether the system has a sheet to send a link from.
    pub fn can_share() -> bool;
    /// Opens that sheet.
    pub fn share(link: &str);
    /// Puts text on the clipboard, and says whether that worked.
    pub fn copy(text: &str) -> bool;
    fn draw_glyph(character: &str, pixels: u32) -> Vec<u8>;
    fn set_full_screen(full: bool);
    /// Whether the browser has ended full screen by itself since the last call, as on Escape.
    pub fn take_left_full_screen() -> bool;
    /// Sets the tab's title, also while it is hidden.
    pub fn show_title(title: &str);
    /// Whether the tab is out of sight, and so draws nothing.
    pub fn is_hidden() -> bool;
    /// Tells the player that the game has stopped.
    pub fn stopped();
    /// Hands tests what is on the screen.
    pub fn publish(report: &str);
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum PageEvent {
    Focused { id: String },
    Blurred,
    Edited { id: String, text: String, submitted: bool },
    TouchScreen,
    Back,
}

/// Reads the page's address.
pub fn launch() -> Launch {
    let address = address();
    let invite = Invite::parse(&address, None).and_then(|invite| {
        match (&invite.meeting, default_server()) {
            (Meeting::Server(_), Some(server)) => Ok(Invite::on_server(server, invite.code)),
            // A static host has only links to relays.
            (Meeting::Server(_), None) => Err(AddressError::Damaged),
            (Meeting::Relays { .. }, _) => Ok(invite),
        }
    });
    let has_fragment = address.split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty());
    let ticket = option("ticket").and_then(|hex| u128::from_str_radix(&hex, 16).ok());
    Launch {
        ticket: ticket.map(u128::to_be_bytes),
        name: ticket.and_then(|_| option("name")),
        broken_link: invite.clone().err().filter(|_| has_fragment).map(|error| (address, error)),
        invite: invite.ok(),
        size: [width(), height()],
        max_fps: option("fps").and_then(|fps| fps.parse().ok()),
        probe: option("probe").is_some(),
        ..Launch::default()
    }
}

/// The server for a player who names none: the one that the page came from, unless that is a
/// static host.
pub fn default_server() -> Option<Server> {
    match option_env!("PEERCADE_SERVER") {
        Some(server) => server.parse().ok(),
        None => address().parse().ok().filter(|_| has_server()),
    }
}

/// The page for the links that are handed out here.
pub fn own_page() -> Option<Page> {
    address().parse().ok()
}

/// Tells the page what the player is doing.
pub fn show_activity(activity: Activity) {
    let Activity { in_room, watching, can_go_back, page_is_gone, new_page } = activity;
    set_activity(in_room, watching, can_go_back);
    let parts =
        |(link, ticket, name)| vec![link, format!("{:x}", u128::from_be_bytes(ticket)), name];
    set_new_page(page_is_gone, new_page.map(parts));
}

/// Something, once a file has been dropped on the page. The page keeps the file, and gives no path.
pub fn take_dropped_file() -> Option<PathBuf> {
    take_drop().then(PathBuf::new)
}

/// Has the page's own events ask for a frame.
pub fn wake_with(wake: Wake) {
    on_event(Closure::<dyn Fn()>::new(move || wake()).into_js_value());
}

/// Passes on what happened in the page's text boxes.
pub fn before_frame(ui: &mut Ui) {
    for event in serde_json::from_str::<Vec<PageEvent>>(&take_events()).unwrap_or_default() {
        ui.push(match event {
            PageEvent::Focused { id } => InputEvent::Typing(Some(id)),
            PageEvent::Blurred => InputEvent::Typing(None),
            PageEvent::Edited { id, text, submitted } => InputEvent::Edited { id, text, submitted },
            PageEvent::Back => InputEvent::Key(Key::Back, ui.device()),
            PageEvent::TouchScreen => InputEvent::Used(Device::Touch),
        });
    }
}

/// Does what a frame asked of the page.
pub fn after_frame(ui: &Ui, output: &Output, density: f32) {
    let css_box = |rect: Rect| [rect.x, rect.y, rect.w, rect.h].map(|pixels| pixels / density);
    // Until all typing has been taken in, the boxes know their text better.
    if !ui.is_behind() {
        let fields = output.fields.iter().map(|field| {
            json!({
                "id": field.id,
                "box": css_box(field.rect),
                "text": field.text,
                "hint": field.hint,
                "maxLength": field.max_chars,
                "typing": field.typing,
                "selects": field.selects,
                "send": field.send.map(css_box),
            })
        });
        show_fields(&serde_json::Value::from_iter(fields).to_string());
    }
}

/// The page's text boxes paste by themselves.
pub fn paste() -> String {
    String::new()
}

/// A character that the built-in font lacks, from the browser's fonts.
pub fn glyph(character: char, pixels: u32) -> Option<Bitmap> {
    Some(Bitmap { size: [pixels; 2], rgba: draw_glyph(&character.to_string(), pixels) })
}

/// Keeps the room in the address, so that a reload comes back to it.
pub fn show_room(invite: Option<&Invite>) {
    show_fragment(invite.map(Invite::fragment));
}

/// Whether the system fills the screen by itself. The page does, so that its text boxes come along.
pub fn fill_screen(full: bool) -> bool {
    set_full_screen(full);
    true
}

/// Always fails.
pub fn open_room(
    _: &OwnServer,
    _: RoomCode,
    _port: Option<u16>,
    _outside: Option<(Option<u16>, &str)>,
) -> Result<Invite, Box<dyn Error>> {
    Err("a page cannot run a server".into())
}

/// Only the desktop builds a page while it runs.
pub fn is_web_building() -> bool {
    false
}

/// A page has no port to forward, and shows no such setting.
pub type PublicAddress = String;

/// A page cannot look for rooms.
#[derive(Default)]
pub struct Lan {}

impl Lan {
    /// None.
    pub fn rooms(&mut self) -> Vec<NearbyRoom> {
        Vec::new()
    }

    /// Does nothing.
    pub fn stop_looking(&mut self) {}
}
