//! What differs between the desktop and a browser. Both files offer the same items.

#[cfg(not(target_arch = "wasm32"))]
mod flags;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod system;

use std::path::PathBuf;
use std::sync::Arc;

use peercade_session::Action;
use peercade_transport::{AddressError, Invite, Server};
pub use system::*;

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// What the program was started to do.
#[derive(Default)]
pub struct Launch {
    /// The room to join.
    pub invite: Option<Invite>,
    /// The replay to open.
    pub file: Option<PathBuf>,
    /// Whether to create a room.
    pub create: bool,
    /// What to ask of that room, or else of an offline one.
    pub setup: Vec<Action>,
    /// A name that overrides the player's.
    pub name: Option<String>,
    /// A server that overrides the one in the settings.
    pub server: Option<Server>,
    /// The window's size in logical pixels.
    pub size: [u32; 2],
    /// The most frames a second.
    pub max_fps: Option<u32>,
    /// The page's address, if it is a link that cannot be read, and why not.
    pub broken_link: Option<(String, AddressError)>,
    /// Whether tests want to know what is on the screen.
    pub probe: bool,
}

/// What the player is doing, as far as a browser has to know.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a page reads it"))]
pub struct Activity {
    /// A room is open, so a new release of the page must wait.
    pub in_room: bool,
    /// They may look on for long without touching anything, so the screen must stay on.
    pub watching: bool,
    /// Back leads to another screen, and not off the page.
    pub can_go_back: bool,
}

/// A room that somebody hosts on this network.
pub struct NearbyRoom {
    /// Where it is.
    pub invite: Invite,
    /// Who hosts it, what they play, and how many they are.
    pub label: String,
}

/// A room on the server inside this program.
pub struct Hosted {
    /// The room, as this program reaches it.
    pub invite: Invite,
    /// The server's port.
    pub port: u16,
    /// The link that others reach it by.
    pub link: String,
    /// Whether that link opens in a browser.
    pub web: WebClient,
}

/// Whether a server has a browser client for guests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WebClient {
    Ready,
    /// `cargo xtask play` is still at it.
    Building,
    Absent,
}
