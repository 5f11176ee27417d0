//! Four games that friends play together from one link.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod app;
mod assets;
mod controls;
mod emotes;
mod engine;
mod games;
mod music;
mod phones;
mod platform;
mod probe;
mod recorder;
mod room;
mod screens;
mod sounds;

fn main() -> std::process::ExitCode {
    engine::run(platform::launch())
}
