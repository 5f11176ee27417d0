//! Where a room is: its code, its server or relays, and the link that holds them.

mod code;
mod defaults;
mod error;
mod invite;
mod near;
mod page;
mod pasted;
mod relays;
mod server;

pub use code::RoomCode;
pub use error::AddressError;
pub use invite::{Invite, Meeting};
pub(crate) use near::nearest;
pub use page::Page;
pub use relays::RelayList;
pub use server::Server;
