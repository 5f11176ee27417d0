//! Tests that play for about a minute, or need further programs.

mod atoms;
mod cup;
mod devices;
mod history;
mod networks;
mod screen_reader;
mod wayland;
mod webkit;
mod windows;
