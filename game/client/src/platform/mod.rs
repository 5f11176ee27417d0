//! What differs between the desktop and a browser. `desktop.rs` and `browser.rs` offer the screens the
//! same items.

#[cfg(not(target_arch = "wasm32"))]
mod flags;
#[cfg(target_arch = "wasm32")]
mod page_text;
#[cfg(not(target_arch = "wasm32"))]
mod phone_port;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod system;

use std::path::PathBuf;
use std::sync::Arc;

use peercade_session::{Action, Ticket};
use peercade_transport::{AddressError, Invite, Server};
pub use system::*;

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// What the program was started to do.
#[derive(Default)]
pub struct Launch {
    /// The room to join.
    pub invite: Option<Invite>,
    /// The ticket to show there.
    pub ticket: Option<Ticket>,
    /// The replay to open.
    pub file: Option<PathBuf>,
    /// Whether to create a room.
    pub create: bool,
    /// What to ask of that room, or else of an offline one.
    pub setup: Vec<Action>,
    /// A name that overrides the player's.
    pub name: Option<String>,
    /// A name for a player who has chosen none, which a link may carry.
    pub offered_name: Option<String>,
    /// A server that overrides the one in the settings.
    pub server: Option<Server>,
    /// The window's size in logical pixels.
    #[cfg(not(target_arch = "wasm32"))]
    pub size: [u32; 2],
    /// The most frames a second.
    pub max_fps: Option<u32>,
    /// The page's address, if it is a link that cannot be read, and why not.
    pub broken_link: Option<(String, AddressError)>,
    /// Whether tests want to know what is on the screen.
    pub probe: bool,
}

/// What the player is doing, as far as a browser has to know.
#[derive(Clone)]
#[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a page reads it"))]
pub struct Activity {
    /// A room is open, so a new release of the page must wait.
    pub in_room: bool,
    /// They may look on for long without touching anything, so the screen must stay on.
    pub watching: bool,
    /// A board shows, to which pinching and the wheel belong. Otherwise they may zoom the page.
    pub takes_gestures: bool,
    /// Back leads to another screen, and not off the page.
    pub can_go_back: bool,
    /// The game that the page came from has gone, so a reload would lose the room.
    pub page_is_gone: bool,
    /// The link to load in place of that, with the player's ticket and name.
    pub new_page: Option<(String, Ticket, String)>,
}

/// A room that somebody hosts on this network.
pub struct NearbyRoom {
    /// Where it is.
    pub invite: Invite,
    /// Who hosts it, what they play, and how many they are.
    pub label: String,
}
