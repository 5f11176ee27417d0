//! The screens, driven frame by frame with no window.

mod layout;
mod picture;
mod presses;
mod rig;
mod rooms;
