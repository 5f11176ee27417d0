//! A browser: the page's address, title and clipboard. Its half is `assets/web/page.js`.

use std::error::Error;

use peercade_transport::{AddressError, Invite, Meeting, OwnServer, Page, RoomCode, Server};
use wasm_bindgen::prelude::*;

pub use super::page_text::text_engine;
use super::{Activity, Launch, NearbyRoom, Wake};
use crate::controls::KeyboardLayout;

/// Whether this is a browser.
pub const IS_WEB: bool = true;

#[wasm_bindgen(js_namespace = peercadePage)]
extern "C" {
    fn address() -> String;
    fn option(name: &str) -> Option<String>;
    fn show_fragment(fragment: Option<String>);
    fn has_server() -> bool;
    fn set_activity(in_room: bool, watching: bool, takes_gestures: bool, can_go_back: bool);
    fn set_new_page(is_gone: bool, page: Option<Vec<String>>);
    /// Loads the page again, and with it the newest release. One whose game has gone goes to the new one.
    pub fn reload();
    /// Whether the system has a sheet to send a link from.
    pub fn can_share() -> bool;
    /// Opens that sheet.
    pub fn share(link: &str);
    /// Puts text on the clipboard, and says whether that worked.
    pub fn copy(text: &str) -> bool;
    /// Whether the system asks for less motion.
    pub fn reduces_motion() -> bool;
    /// How far the player has zoomed the page; 1 for not at all.
    pub fn zoom() -> f32;
    /// Whether the browser may clear what is saved, after a week without a visit.
    pub fn may_clear_storage() -> bool;
    /// Whether the browser has ended full screen by itself since the last call, as on Escape.
    pub fn take_left_full_screen() -> bool;
    /// Sets the tab's title, also while it is hidden.
    pub fn show_title(title: &str);
    /// Whether the tab is out of sight, and so draws nothing.
    pub fn is_hidden() -> bool;
    /// Lets a hidden tab be heard for a moment.
    pub fn sound_while_hidden();
    /// Hands tests what is on the screen.
    pub fn publish(report: &str);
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
        offered_name: option("name"),
        broken_link: invite.clone().err().filter(|_| has_fragment).map(|error| (address, error)),
        invite: invite.ok(),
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
    let Activity { in_room, watching, takes_gestures, can_go_back, page_is_gone, new_page } =
        activity;
    set_activity(in_room, watching, takes_gestures, can_go_back);
    let parts =
        |(link, ticket, name)| vec![link, format!("{:x}", u128::from_be_bytes(ticket)), name];
    set_new_page(page_is_gone, new_page.map(parts));
}

/// The page's text boxes paste by themselves.
pub fn paste() -> String {
    String::new()
}

/// The page reports the keys by itself, where the browser names them.
pub fn read_layout(_: &mut KeyboardLayout) {}

/// Keeps the room in the address, so that a reload comes back to it.
pub fn show_room(invite: Option<&Invite>) {
    show_fragment(invite.map(Invite::fragment));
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

/// A page can serve nobody.
pub fn take_phones(
    _: &OwnServer,
    _: &str,
    _: String,
    _: Wake,
) -> Result<Box<dyn crate::phones::Port>, String> {
    Err("only the desktop game takes them".into())
}
