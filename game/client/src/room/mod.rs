//! The client's side of one room, online or off.

mod address;
mod client;
mod last_room;

pub use address::{Address, new_relays};
pub use client::{RoomClient, is_due, local_seats, own_seat, title};
