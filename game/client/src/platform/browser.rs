//! A browser: the page's address, title, clipboard and text boxes. Its half is `assets/web/page.js`.

use std::error::Error;

use peercade_session::LobbyView;
use peercade_transport::{Invite, Meeting, Page, RoomCode, Server};
use peercade_ui::{Bitmap, Device, InputEvent, Output, Ui};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Hosted, Launch, NearbyRoom, Wake};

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
    fn has_server() -> bool;
    /// Says whether a room is open, during which a new release of the page must wait.
    pub fn keep_release(keep: bool);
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
}

/// Reads the page's address.
pub fn launch() -> Launch {
    let address = address();
    let code = address.split_once('#').map(|(_, code)| code).filter(|code| !code.is_empty());
    let invite = code.map(|_| Invite::parse(&address, None));
    Launch {
        fault: invite
            .clone()
            .and_then(Result::err)
            .map(|error| format!("this link is broken: {error}")),
        invite: invite.and_then(Result::ok).map(|invite| {
            match (&invite.meeting, default_server()) {
                (Meeting::Server(_), Some(server)) => Invite::on_server(server, invite.code),
                _ => invite,
            }
        }),
        size: [640, 480],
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
            PageEvent::TouchScreen => InputEvent::Used(Device::Touch),
        });
    }
}

/// Does what a frame asked of the page.
pub fn after_frame(ui: &Ui, output: &Output, density: f32) {
    // Until all typing has been taken in, the boxes know their text better.
    if !ui.is_behind() {
        let fields = output.fields.iter().map(|field| {
            let rect = field.rect;
            json!({
                "id": field.id,
                "box": ([rect.x, rect.y, rect.w, rect.h].map(|pixels| pixels / density)),
                "text": field.text,
                "hint": field.hint,
                "maxLength": field.max_chars,
                "typing": field.typing,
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

/// A page can neither host nor look for rooms.
#[derive(Default)]
pub struct Lan {}

impl Lan {
    /// A page runs no server.
    pub fn web_client(&self) -> Option<super::WebClient> {
        None
    }

    /// Always fails.
    pub fn host(&mut self, _: RoomCode, _port: Option<u16>) -> Result<Hosted, Box<dyn Error>> {
        Err("a page cannot run a server".into())
    }

    /// Does nothing.
    pub fn announce(&self, _: Option<(&RoomCode, &LobbyView)>) {}

    /// None.
    pub fn rooms(&mut self) -> Vec<NearbyRoom> {
        Vec::new()
    }

    /// Does nothing.
    pub fn stop_looking(&mut self) {}
}
