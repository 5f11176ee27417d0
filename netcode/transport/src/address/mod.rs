//! Where a room is: its code, its server, and the link that holds both.

mod code;
mod error;
mod invite;
mod server;

pub use code::RoomCode;
pub use error::AddressError;
pub use invite::Invite;
pub use server::Server;
