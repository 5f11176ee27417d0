//! The public relays and STUN servers, and what a build puts in their place.

/// Each with the letter that stands for it in a link. A letter keeps its meaning for good.
pub(super) const PUBLIC: [(char, &str); 7] = [
    ('A', "wss://nos.lol"),
    ('B', "wss://relay.primal.net"),
    ('C', "wss://nostr.sathoarder.com"),
    ('D', "wss://nostr.data.haus"),
    ('E', "wss://nostr.mom"),
    ('S', "stun:stun.cloudflare.com:3478"),
    ('T', "stun:stun.l.google.com:19302"),
];

/// The relays for a player who names none, as they would be typed.
pub(super) fn relays() -> String {
    built_in(option_env!("PEERCADE_RELAYS")).map_or_else(|| public("wss:"), str::to_owned)
}

/// The same for STUN and TURN servers.
pub(super) fn ice() -> String {
    built_in(option_env!("PEERCADE_ICE")).map_or_else(|| public("stun:"), str::to_owned)
}

/// The same for the page that guests' links open.
pub(super) fn page() -> Option<&'static str> {
    built_in(option_env!("PEERCADE_PAGE"))
}

fn built_in(variable: Option<&'static str>) -> Option<&'static str> {
    variable.filter(|value| !value.trim().is_empty())
}

fn public(scheme: &str) -> String {
    Vec::from_iter(PUBLIC.iter().map(|(_, url)| *url).filter(|url| url.starts_with(scheme)))
        .join(",")
}
