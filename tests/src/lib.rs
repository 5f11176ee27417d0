//! Drives real processes, windows and browsers for the tests that cross crates.
//!
//! A test runs inside [`isolated`], on a network of its own that leads nowhere. There it starts a
//! [`Server`] or a [`Relay`], headless [`Peer`]s, and [`Desktop`] and [`Browser`] clients, and plays those through
//! [`Player`]. All of it is synchronous, and panics with the cause. It needs Linux, and the programs
//! and browser client that `cargo xtask test` builds.
#![cfg(target_os = "linux")]

mod bidi;
mod browser;
mod controller;
mod coturn;
mod desktop;
mod folders;
mod lost_gpu;
mod miniupnpd;
mod network;
mod pebble;
mod peer;
mod player;
mod process;
mod proxy;
mod relay;
mod sandbox;
mod server;
mod session_bus;
mod site;
pub mod tables;
mod uplink;
mod wayland;
mod webkit;
mod wine;

pub use browser::Browser;
pub use controller::Controller;
pub use desktop::Desktop;
pub use folders::{artifacts, scratch, write_settings};
pub use miniupnpd::{Protocol, RouterDaemon};
pub use network::Host;
pub use pebble::{Pebble, name_host};
pub use peer::Peer;
pub use player::{Key, Page, Player};
pub use process::{PATIENCE, Process, program, wait_for};
pub use proxy::Upgrade;
pub use relay::Relay;
pub use sandbox::{isolated, isolated_internet};
pub use server::Server;
pub use session_bus::SessionBus;
pub use site::Site;
pub use uplink::{Conditions, Uplink};
pub use wayland::WaylandDesktop;
pub use webkit::WebKit;
