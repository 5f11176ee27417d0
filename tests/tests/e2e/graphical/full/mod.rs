//! Tests that play for about a minute.

mod atoms;
mod devices;
mod history;
mod networks;
mod wayland;
