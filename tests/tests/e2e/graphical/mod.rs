//! Tests with a window or a browser. Drawing in software takes the whole processor, so they run one
//! at a time.

mod atoms;
mod conquest;
mod crossplay;
mod gamepad;
mod history;
mod loss;
mod maze;
mod profile;
mod screens;
mod tabs;
