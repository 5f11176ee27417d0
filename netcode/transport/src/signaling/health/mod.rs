//! Finds out why a server's WebSocket does not open, by asking for its `/health` over plain HTTP.

#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

use crate::Server;

/// What the address says over plain HTTP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Health {
    Running,
    /// Something else answers there.
    Other,
    /// Nothing answers, or a proxy says that nothing is behind it.
    Silent,
}

pub(super) async fn check(server: Server) -> Health {
    match platform::get(server.health_url()).await {
        Some((200, body)) if matches!(body.trim(), "ok" | "") => Health::Running,
        Some((..500, _)) => Health::Other,
        _ => Health::Silent,
    }
}

/// What to tell a player who has not got in. `cause` is what the WebSocket gave.
pub(super) fn advice(server: &Server, health: Health, cause: &str) -> String {
    let advice = match health {
        Health::Silent if cause.contains("certificate") => {
            "this computer does not trust the server's certificate; check your clock, or add the server's authority to the system's store"
        }
        Health::Running | Health::Other if !server.is_peercade() => {
            "this is not where it takes players: a Peercade server's address ends in /ws"
        }
        Health::Running => {
            "the server is running, but a proxy or a filter on the way blocks WebSockets; try another network, such as mobile data, or tell whoever runs the server"
        }
        Health::Other => {
            "no Peercade server is at that address; the link may be cut short, so ask for it again"
        }
        Health::Silent if server.is_local() => {
            "the server does not answer: it has stopped, or you are on another network; join the host's Wi-Fi, or ask them for a new link"
        }
        Health::Silent if server.socket_address().is_some_and(|it| !it.ip().is_loopback()) => {
            "the server does not answer: it has stopped, you are offline, or you are on its own network, which may have a link of its own; ask the host"
        }
        Health::Silent => {
            "the server does not answer: it has stopped, or you are offline; check your connection, and try again in a while"
        }
    };
    format!("{advice} ({server}: {cause})")
}
