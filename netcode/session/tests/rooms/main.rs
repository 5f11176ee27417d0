//! Whole rooms in virtual time, on a game that exists only to be synchronised.

mod chaos;
mod cups;
mod forwarding;
mod hostile;
mod kept;
mod lobby;
mod local_players;
mod lying;
mod offline;
mod party;
mod pauses;
mod playing;
mod reactions;
mod readiness;
mod relays;
mod results;
mod rotation;
mod saving;
mod sockets;
mod surviving;
mod tickets;
mod toy;
mod traffic;
mod waits;
