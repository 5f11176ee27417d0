//! Peers without a window, over real WebRTC. These tests mostly wait, so several run at once.

mod addresses;
mod controllers;
pub mod domain;
pub mod drivers;
mod forwarding;
mod full;
mod guest;
mod joining;
mod loss;
mod matchbox;
mod outages;
mod playing;
mod reach;
mod relays;
mod router;
mod takeover;
pub mod turn;
mod watching;
