//! The screens, driven frame by frame with no window.

mod layout;
mod layout_of_evenings;
mod layout_of_games;
mod links;
mod picture;
mod presses;
mod rig;
mod rooms;
