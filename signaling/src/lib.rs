//! Introduces peers to each other and serves the browser client.
//!
//! [`Server`] speaks the matchbox signaling protocol at `/ws/<room>`, and answers STUN. No game
//! traffic passes through it. The desktop client runs one as a [`LanHost`], and finds those of
//! others with a [`LanBrowser`].

mod addresses;
mod config;
mod connection;
mod error;
mod files;
mod http;
mod ice;
mod lan;
mod metrics;
mod peer;
mod queue;
mod rooms;
mod routes;
mod server;
mod shared;
mod site;
mod stream;
mod stun;
mod wire;

pub use config::{Config, DEFAULT_PORT, IceConfig, Limits};
pub use error::Error;
pub use lan::{LanBrowser, LanHost, LanRoom, Listing, lan_address};
pub use server::Server;
pub use site::is_web_building;
