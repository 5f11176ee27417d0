//! Four games that friends play together from one link.

mod arcade;
mod assets;
mod bookmark;
mod controls;
mod engine;
mod games;
mod keep;
mod music;
mod platform;
mod probe;
mod screens;
mod sounds;
mod visit;

fn main() -> bevy::app::AppExit {
    engine::run(platform::launch())
}
