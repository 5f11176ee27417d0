//! The way by which phones reach this program.

use std::net::SocketAddr;

/// Takes phones' connections.
pub trait Port: Send + Sync {
    /// Where a phone finds it, if this machine is on a network.
    fn address(&self) -> Option<SocketAddr>;
    /// Those that have connected since the last call.
    fn accept(&mut self) -> Vec<Box<dyn Link>>;
}

/// One phone's connection.
pub trait Link: Send + Sync {
    /// What it has sent since the last call; none once it has gone.
    fn receive(&mut self) -> Option<Vec<String>>;
    /// Sends a text, unless that was the last.
    fn show(&mut self, text: String);
}
