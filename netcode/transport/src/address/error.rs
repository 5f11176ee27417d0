//! What is wrong with a typed address.

/// The most characters in a room code.
pub(super) const CODE_CHARS: usize = 64;
/// The most relays of a room.
pub(super) const MOST_RELAYS: usize = 8;

/// Why typed text names no room or server. The text is meant for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    /// Nothing was typed, or a link was cut short.
    #[error("the room code is missing; in a link it follows the #, so copy all of the link")]
    NoCode,
    /// A character that no code has.
    #[error("a room code has only the letters A to Z and digits, not {0:?}")]
    CodeCharacter(char),
    /// Too many characters.
    #[error("a room code has at most {CODE_CHARS} characters")]
    CodeLength,
    /// A code alone, with no server to look for it on.
    #[error("no room of that code is known here; check the code, or paste the whole link")]
    NoServer,
    /// Not an address.
    #[error("that is not a server's address ({0}); one looks like ws://HOST:PORT/ws")]
    Server(url::ParseError),
    /// An address of another kind.
    #[error("a server's address begins with ws://, wss://, http:// or https://")]
    Scheme,
    /// Not a STUN or TURN address.
    #[error(
        "{0:?} is not a STUN or TURN address; those look like stun:HOST:PORT and turn:USER:PASSWORD@HOST:PORT"
    )]
    Ice(String),
    /// Not a relay's address.
    #[error("{0:?} is not a relay's address; one looks like wss://HOST/PATH")]
    Relay(String),
    /// No relay, or too many.
    #[error("a room needs 1 to {MOST_RELAYS} relays")]
    RelayCount,
    /// A link to relays that lacks part of its code or all of its relays.
    #[error("the link is cut short, changed, or from a newer Peercade; ask for it again")]
    Damaged,
    /// Not a page's address.
    #[error("that is not a page's address; one looks like https://HOST/PATH/")]
    Page,
}
