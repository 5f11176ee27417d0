//! Handing the confirmed match to whoever lacks it.

mod client;
mod server;
#[cfg(test)]
mod tests;

pub(super) use self::client::CatchUpClient;
pub(super) use self::server::CatchUpServer;
