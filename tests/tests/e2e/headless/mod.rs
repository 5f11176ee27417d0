//! Peers without a window, over real WebRTC. These tests mostly wait, so several run at once.

pub mod drivers;
mod forwarding;
mod guest;
mod joining;
mod loss;
mod matchbox;
mod outages;
mod playing;
mod reach;
mod relays;
mod watching;
