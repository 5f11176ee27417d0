//! Whole rooms in virtual time, on a game that exists only to be synchronised.

mod chaos;
mod forwarding;
mod hostile;
mod lobby;
mod lying;
mod offline;
mod party;
mod playing;
mod readiness;
mod relays;
mod results;
mod saving;
mod sockets;
mod surviving;
mod tickets;
mod toy;
mod traffic;
