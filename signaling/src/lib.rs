//! Introduces peers to each other and serves the browser client.
//!
//! [`Server`] speaks the matchbox signaling protocol at `/ws/<room>`, and answers STUN. No game
//! traffic passes through it. The desktop client runs one as a [`GameServer`], which can also ask
//! the router for a port, carry its own player's packets and take phones as controllers, and finds those of others with a
//! [`LanBrowser`].

mod addresses;
mod config;
mod connection;
mod error;
mod files;
mod game;
mod http;
mod ice;
mod interfaces;
mod lan;
mod metrics;
mod peer;
mod ports;
mod public;
mod queue;
mod rooms;
mod router;
mod routes;
mod server;
mod shared;
mod site;
mod stream;
mod tls;
mod udp;
mod wire;

pub use config::{Config, DEFAULT_PORT, IceConfig, Limits, TlsConfig};
pub use error::Error;
pub use game::{Controller, ControllerPort, Exposure, GameServer, Outside, Owner, ServedRoom};
pub use interfaces::{Address, own_addresses};
pub use lan::{LanBrowser, LanRoom, Listing};
pub use public::PublicAddress;
pub use router::PortError;
pub use server::Server;
pub use site::is_web_building;
pub use tls::{CertificateError, ciphers};
pub use udp::SharedPort;
