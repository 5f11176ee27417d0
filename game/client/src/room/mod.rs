//! The client's side of one room, online or off.

mod address;
mod client;
mod players;
mod writer;

pub use address::{Address, new_relays};
pub use client::{RoomClient, title};
pub use players::{
    active_players, is_due, local_players, local_seats, own_seat, owner_watches, players_here,
};
