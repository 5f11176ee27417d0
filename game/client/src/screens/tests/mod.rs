//! The screens, driven frame by frame with no window.

mod layout;
mod links;
mod picture;
mod presses;
mod rig;
mod rooms;
